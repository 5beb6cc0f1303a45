//! The page that the program starts at, and the way from it to other people.

use super::builder::{MenuAction, Page, PageBuilder};
use super::game_pages::MenuContext;
use crate::IS_IN_BROWSER;
use crate::stored::{ListedSave, Sought};

pub fn title(page: &mut PageBuilder, context: &MenuContext) -> &'static str {
    super::game_pages::rejoin_row(page, context);
    if let Some(latest @ ListedSave { contents: Ok(contents), .. }) = context.saves.first() {
        page.action("Continue", &contents.level, MenuAction::Load(latest.id.clone()));
        page.help(latest.description());
    }
    page.set_up("New game", false, None);
    page.help("The campaign from its start, or a match against bots.");
    if !context.saves.is_empty() {
        page.link("Load a game", Page::Load);
    }
    page.link("Play with friends", if IS_IN_BROWSER { Page::Join } else { Page::Together });
    page.help(match IS_IN_BROWSER {
        true => "Join their game by its link.",
        false => "Host a game and send them a link, or join theirs.",
    });
    page.action("Open a map", ">", MenuAction::Seek(Sought::Map));
    page.help("Play a .cub file or a zip of your own. You can also drop one on the game.");
    if !IS_IN_BROWSER {
        page.action("Replays", ">", MenuAction::Seek(Sought::Replay));
        page.help("Watch a game that was recorded.");
    }
    super::game_pages::last_rows(page);
    "cub3d"
}

pub fn together(page: &mut PageBuilder, context: &MenuContext) -> &'static str {
    if let Some(ListedSave { id, contents: Ok(contents), .. }) = context.saves.first() {
        page.set_up("Continue together", true, Some(id));
        page.help(format!(
            "Host your game in {}. Each friend gets their own things back.",
            contents.level
        ));
    }
    page.set_up("Host a game", true, None);
    page.help("Pick a map and a mode. You get a link and an address to send.");
    page.link("Join a game", Page::Join);
    page.help("By a friend's code or address, or from a list.");
    page.action("Share this screen", "", MenuAction::AddPlayer);
    page.help("A second player gets the arrow keys. A gamepad joins by its Start button.");
    page.back();
    "Play with friends"
}
