//! What a shell keeps, as the menu lists it: saved games, and the files in a folder.

use crate::words;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub enum SaveName {
    /// The game made it by itself.
    Auto,
    Quick,
    Given(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ListedSave {
    /// What the shell finds it by.
    pub id: String,
    pub name: SaveName,
    /// Or why it cannot be opened.
    pub contents: Result<SaveContents, String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SaveContents {
    pub level: String,
    pub seconds_played: u32,
    pub difficulty: String,
    pub players: Vec<String>,
    pub age: Duration,
}

impl ListedSave {
    pub(crate) fn label(&self) -> String {
        let name = match &self.name {
            SaveName::Auto => "Autosave",
            SaveName::Quick => "Quick save",
            SaveName::Given(name) => name,
        };
        self.contents.as_ref().map_or(name.to_owned(), |it| format!("{name}: {}", it.level))
    }

    pub(crate) fn age(&self) -> String {
        self.contents.as_ref().map_or("Cannot be opened".into(), |it| words::ago(it.age))
    }

    pub(crate) fn description(&self) -> String {
        words::sentence(&match &self.contents {
            Ok(SaveContents { level, seconds_played, difficulty, players, age }) => format!(
                "{level}, {} in, on {difficulty}. Saved {}, with {}",
                words::clock(*seconds_played),
                words::ago(*age),
                players.join(", "),
            ),
            Err(fault) => fault.clone(),
        })
    }
}

/// What the player is looking for among their files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sought {
    #[default]
    Map,
    Replay,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Folder {
    pub path: String,
    /// The ways out of it, then the files that are sought, then its folders.
    pub entries: Vec<FolderEntry>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FolderEntry {
    pub name: String,
    pub path: PathBuf,
    /// None for a folder.
    pub age: Option<Duration>,
}
