//! Who can join the game that we host, in words for the menu.

use cub3d_app::connection::{Audience, Invite, Step};
use cub3d_server::{Reach, WebLink};
use cub3d_transport::{Outcome, is_private};
use std::time::SystemTime;

pub fn audience(reach: &Reach) -> Audience {
    let (join_code, forward, invitations) =
        (reach.join_code(), reach.forward(), reach.invitations());
    let code = join_code.clone().flatten().and_then(Result::ok);
    let addresses = || invitations.iter().map(|invitation| invitation.address().ip());
    let (links, no_link) = links(reach);
    let has_relayed_link = matches!(reach.relayed_link(), Some(Some(Ok(_))));
    let who = match (&code, &forward) {
        (Some(_), _) if reach.is_public => "Anyone, anywhere: your game is on the public list.",
        (Some(_), Some(Some(Ok(_)))) => "Anyone, anywhere, who has your code or address.",
        (Some(_), _) if has_relayed_link => "Anyone, anywhere, who has your code or link.",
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
    let steps = [registration, port].into_iter().chain(no_link).collect();
    Audience { who, steps, code, links, invites: invites.collect() }
}

/// Or, if there is none, why not.
fn links(reach: &Reach) -> (Vec<Invite>, Option<Step>) {
    let relayed = reach.relayed_link().flatten().and_then(Result::ok);
    let relayed = relayed.map(|link| invite("Through the meeting point", "from anywhere", &link));
    let direct = reach.direct_link().map(|link| match link.fragment {
        Some(_) => invite("Straight to your game", "wherever your first address does", &link),
        None => invite(&link.to_string(), "on your own network", &link),
    });
    let links: Vec<_> = relayed.into_iter().chain(direct).collect();
    let (state, detail) = match reach.relayed_link() {
        Some(None) => ("Asking…", "this takes a few seconds".into()),
        Some(Some(Err(why))) => ("None", why),
        _ => ("None", "turn it on under Host a game. It needs the web folder beside the game, or a meeting point that serves the page".into()),
    };
    let no_link = links.is_empty().then_some(Step { name: "Link for browsers", state, detail });
    (links, no_link)
}

fn invite(name: &str, reach: &str, link: &WebLink) -> Invite {
    let remark = match &link.fragment {
        Some(fragment) => {
            let left = fragment.until.duration_since(SystemTime::now()).unwrap_or_default();
            format!(", whenever you host in the next {} days", left.as_secs() / (24 * 3_600))
        }
        None => ". If the browser warns of its certificate, your friend chooses to go on".into(),
    };
    Invite {
        address: name.into(),
        label: format!("it works {reach}{remark}"),
        text: link.to_string(),
    }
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
