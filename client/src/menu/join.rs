//! Finding a server: by its address, on the local network, or among those last joined.

use super::form::{Form, Outcome};
use super::{Order, Situation};
use crate::settings::Settings;
use crate::words;
use cub3d_protocol::limits::MAX_PASSWORD_CHARS;
use cub3d_transport::{Listing, ServerAddress};

/// The longest name of a machine, with a port and a key.
const MAX_ADDRESS_CHARS: usize = 330;

const PASSWORD_ROW: usize = 1;

#[derive(Default)]
pub struct Draft {
    address: String,
    password: String,
}

pub fn page(
    form: &mut Form,
    draft: &mut Draft,
    settings: &Settings,
    situation: &Situation,
) -> &'static str {
    let mut chosen =
        form.entry("Address", &mut draft.address, MAX_ADDRESS_CHARS, "example.org:4242");
    form.help("Type or paste the address that the host gave you, and press Enter.");
    chosen |= form.entry("Password", &mut draft.password, MAX_PASSWORD_CHARS, "If there is one");
    chosen |= form.goal("Join");
    // It stays in the entry, in case a password has to follow.
    let mut is_locked = false;
    let mut pick = |address: &ServerAddress| (draft.address, chosen) = (address.to_string(), true);

    // These come first because they stay still, and the others come and go.
    let recent: Vec<ServerAddress> =
        settings.recent_servers.iter().flat_map(|it| it.parse()).collect();
    if !recent.is_empty() {
        form.heading("Recent");
    }
    for address in &recent {
        if form.button(&address.to_string(), "") {
            pick(address);
        }
    }
    form.heading("On your network");
    if situation.nearby.is_empty() {
        form.remark("Looking for games…");
    }
    for server in &situation.nearby {
        let Listing { name, map, mode, players, max_players, has_password } = &server.listing;
        let mode = mode.parse().map_or(mode.as_str(), |it: cub3d_world::Ruleset| it.title);
        if form.button(name, &format!("{} · {mode}", words::map(map))) {
            pick(&server.address.into());
            is_locked = *has_password;
        }
        let hurdle = match (server.is_compatible, has_password) {
            (false, _) => "\nIt runs another version of the game.",
            (_, true) => "\nIt needs a password.",
            _ => "",
        };
        let (address, ping) = (server.address, server.ping.as_millis());
        form.help(format!("{players} of {max_players} players · {ping} ms · {address}{hurdle}"));
    }
    form.back();
    if is_locked && draft.password.is_empty() {
        form.outcome =
            Some(Outcome::Warn("That game has a password. Type it, and press Enter.".into()));
        form.select(PASSWORD_ROW);
    } else if chosen {
        form.outcome = Some(match draft.address.parse() {
            Ok(address) => {
                Outcome::Order(Order::Join { address, password: draft.password.clone() })
            }
            Err(fault) => Outcome::Warn(words::sentence(&fault)),
        });
    }
    "Join a game"
}
