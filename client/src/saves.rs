//! The folder of saved games.

use cub3d_app::stored::SaveName;
use cub3d_catalog::{SaveStore, Saves};
use cub3d_cli::DataDir;
use cub3d_server::{Kept, SavedGame, Saving, save_file};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

const ENDING: &str = ".save";

#[derive(Clone)]
pub struct SaveFolder(PathBuf);

pub fn within(data: &DataDir) -> Saves<SaveFolder> {
    Saves(SaveFolder(data.file("saves")))
}

/// Has a server keep each of its campaigns here.
pub fn saving(saves: Saves<SaveFolder>, resumes: Option<SavedGame>) -> Saving {
    let store = Arc::new(move |game| saves.save(game, SaveName::Auto));
    Saving { resumes, kept: Kept::All, store }
}

impl SaveFolder {
    fn path(&self, id: &str) -> PathBuf {
        self.0.join(format!("{id}{ENDING}"))
    }
}

impl SaveStore for SaveFolder {
    fn ids(&self) -> Vec<String> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten();
        files.filter_map(|it| Some(it.file_name().to_str()?.strip_suffix(ENDING)?.into())).collect()
    }

    fn read(&self, id: &str) -> Result<String, String> {
        save_file::read(&self.path(id)).map_err(|error| error.to_string())
    }

    fn write(&self, id: &str, text: &str) -> Result<(), String> {
        save_file::write(&self.path(id), text)
    }

    fn remove(&self, id: &str) -> Result<(), String> {
        fs::remove_file(self.path(id)).map_err(|error| format!("it was not deleted: {error}"))
    }

    fn now(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }
}
