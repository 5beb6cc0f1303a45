//! The page that goes through the player's folders, for a map or a replay.

use super::builder::{MenuAction, PageBuilder};
use crate::stored::{Folder, FolderEntry, Sought};
use crate::words;

const MAX_PATH_CHARS: usize = 1_024;

#[derive(Default)]
pub struct FileSearch {
    pub sought: Sought,
    pub folder: Folder,
}

pub fn files(
    page: &mut PageBuilder,
    FileSearch { sought, folder }: &mut FileSearch,
) -> &'static str {
    if page.text_field("Folder", &mut folder.path, MAX_PATH_CHARS, "") {
        page.act(MenuAction::Open(*sought, folder.path.trim().trim_matches('"').into()));
    }
    page.help("Type or paste the path of a folder or a file, and press Enter.");
    for FolderEntry { name, path, age } in &folder.entries {
        if page.button(name, &age.map_or(">".into(), words::ago)) {
            page.act(MenuAction::Open(*sought, path.clone()));
        }
    }
    if folder.entries.iter().all(|it| it.age.is_none()) {
        page.note(match sought {
            Sought::Map => "No .cub file or zip is in this folder.",
            Sought::Replay => "None is here. To make one, start a game with Record on.",
        });
    }
    page.back();
    match sought {
        Sought::Map => "Open a map",
        Sought::Replay => "Replays",
    }
}
