//! The page that joins a game: by its code or address, or from a list.

use super::MenuContext;
use super::builder::{MenuAction, PageBuilder, PageResult};
use crate::connection::{Destination, JoinTarget, ListedGame};
use crate::settings::UserSettings;
use crate::words;
use cub3d_protocol::limits::MAX_PASSWORD_CHARS;

/// A code, the longest name of a machine, a port and a key.
pub const MAX_ADDRESS_CHARS: usize = 380;

const MAX_LINK_CHARS: usize = 1_000;
const PASSWORD_ROW: usize = 1;

/// What has been found since the page was opened.
#[derive(Default)]
pub struct GameLists {
    pub nearby: Vec<ListedGame>,
    /// The meeting point that is asked. It waits for Enter, or each part of a name would be asked.
    pub listed_at: Option<String>,
    pub public: Option<Result<Vec<ListedGame>, String>>,
}

/// A browser joins by links alone.
pub fn join_by_link(page: &mut PageBuilder, form: &mut JoinTarget) -> &'static str {
    let mut chosen = page.text_field("Link", &mut form.address, MAX_LINK_CHARS, "https://…");
    page.help("Paste the link that the host gave you, and press Enter.");
    chosen |=
        page.text_field("Password", &mut form.password, MAX_PASSWORD_CHARS, "If there is one");
    chosen |= page.main_button("Join");
    page.back();
    if chosen {
        page.act(MenuAction::Connect(Destination::Join(form.clone())));
    }
    "Join a game"
}

pub fn join(
    page: &mut PageBuilder,
    form: &mut JoinTarget,
    settings: &mut UserSettings,
    lists: &mut GameLists,
    context: &MenuContext,
) -> &'static str {
    let mut chosen =
        page.text_field("Address", &mut form.address, MAX_ADDRESS_CHARS, "Or a join code");
    page.help(
        "Type or paste the join code or the address that the host gave you, and press Enter.",
    );
    chosen |=
        page.text_field("Password", &mut form.password, MAX_PASSWORD_CHARS, "If there is one");
    chosen |= page.main_button("Join");
    let mut is_locked = false;
    // A picked address stays in its field, in case a password has to follow.
    let mut pick = |address: &str, has_password| {
        (form.address, chosen, is_locked) = (address.to_owned(), true, has_password);
    };

    // Rows that stay still come before the games, which come and go.
    if !settings.recent_servers.is_empty() {
        page.heading("Recent");
    }
    for address in &settings.recent_servers {
        if page.button(address, "") {
            pick(address, false);
        }
    }
    page.heading("Public games");
    let public = public_games(page, &mut settings.meeting_point, lists);
    game_rows(page, public, context, &mut pick);
    page.heading("On your network");
    if lists.nearby.is_empty() {
        page.note("Looking for games…");
    }
    game_rows(page, &lists.nearby, context, &mut pick);
    page.back();
    if is_locked && form.password.is_empty() {
        page.result =
            Some(PageResult::Warn("That game has a password. Type it, and press Enter.".into()));
        page.select(PASSWORD_ROW);
    } else if chosen {
        page.act(MenuAction::Connect(Destination::Join(form.clone())));
    }
    "Join a game"
}

/// Lists the meeting point's row, and says why it has no games if it has none.
fn public_games<'a>(
    page: &mut PageBuilder,
    meeting_point: &mut String,
    lists: &'a mut GameLists,
) -> &'a [ListedGame] {
    let is_entered = page.text_field("Meeting point", meeting_point, MAX_ADDRESS_CHARS, "None");
    page.help("Whose list to show, and where your own games register. A join code needs none.");
    let typed = meeting_point.trim();
    if lists.listed_at.as_deref().is_none_or(|asked| is_entered && asked != typed) {
        (lists.listed_at, lists.public) = (Some(typed.to_owned()), None);
    }
    match &lists.public {
        _ if typed.is_empty() => {}
        _ if lists.listed_at.as_deref() != Some(typed) => {
            page.note("Press Enter to list its games.")
        }
        None => page.note("Asking for its games…"),
        Some(Err(why)) => {
            page.button("It gives no list", "Why?");
            page.help(words::sentence(why));
        }
        Some(Ok(games)) if games.is_empty() => page.note("No game is listed there now."),
        Some(Ok(games)) => return games,
    }
    &[]
}

fn game_rows(
    page: &mut PageBuilder,
    games: &[ListedGame],
    context: &MenuContext,
    pick: &mut impl FnMut(&str, bool),
) {
    for game in games {
        let ListedGame { address, name, map, mode, players, max_players, has_password, .. } = game;
        let known = context.catalog.modes.iter().find(|it| it.name == *mode);
        let mode = known.map_or(mode, |it| &it.title);
        let ping = game.ping.as_millis();
        if page.button(name, &format!("{players}/{max_players} · {ping} ms")) {
            pick(address, *has_password);
        }
        let hurdle = match (game.is_compatible, has_password) {
            (false, _) => "\nIt runs another version of the game.",
            (_, true) => "\nIt needs a password.",
            _ => "",
        };
        let place = address.split('@').next().unwrap_or_default();
        page.help(format!("{players} of {max_players} players · {place}{hurdle}"));
        page.note(&format!("{} · {mode}", words::map(map)));
    }
}
