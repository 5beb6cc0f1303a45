//! Who can join the game that we host, in words for the menu.

use cub3d_app::connection::{Audience, Invite, Step};
use cub3d_server::Reach;
use cub3d_transport::{Outcome, is_private};

pub fn audience(reach: &Reach) -> Audience {
    let (join_code, forward, invitations) =
        (reach.join_code(), reach.forward(), reach.invitations());
    let code = join_code.clone().flatten().and_then(Result::ok);
    let addresses = || invitations.iter().map(|invitation| invitation.address().ip());
    let who = match (&code, &forward) {
        (Some(_), _) if reach.is_public => "Anyone, anywhere: your game is on the public list.",
        (Some(_), Some(Some(Ok(_)))) => "Anyone, anywhere, who has your code or address.",
        (Some(_), _) => "Anyone, anywhere, who has your join code.",
        (_, Some(Some(Ok(_)))) => "Anyone, anywhere, who has your first address.",
        _ if addresses().all(|ip| ip.is_loopback()) => "Only players on this machine.",
        _ if addresses().all(is_private) => "Only people on your own network.",
        _ => "Your own network; others if your firewall allows.",
    };
    let registration = step("Meeting point", join_code, "None", "Connected", |_| {
        "friends get in by your join code, whatever router you are behind".into()
    });
    let port = step("Router's port", forward, "Not asked", "Open", |address| {
        format!("your router passes {address} on to this game, until you stop hosting")
    });
    let invites = invitations.iter().map(|invitation| Invite {
        address: invitation.address().to_string(),
        label: invitation.label(),
        text: invitation.to_string(),
    });
    let (who, code) = (who.to_owned(), code.map(|code| code.to_string()));
    Audience { who, steps: vec![registration, port], code, invites: invites.collect() }
}

fn step<T>(
    name: &'static str,
    outcome: Option<Outcome<T>>,
    unused: &'static str,
    done: &'static str,
    explain: fn(T) -> String,
) -> Step {
    let (state, detail) = match outcome {
        None => (unused, "for friends elsewhere, set this under Host a game".into()),
        Some(None) => ("Asking…", "this takes a few seconds".into()),
        Some(Some(Ok(result))) => (done, explain(result)),
        Some(Some(Err(why))) => ("Failed", why),
    };
    Step { name, state, detail }
}
