//! The settings file.
//!
//! Only what the player changed in this window is written, into the file as it then stands. So a
//! flag's value is never saved, and two windows do not undo each other's changes.

use super::Settings;
use cub3d_transport::{DataDir, StorageError};
use toml::{Table, Value};

const FILE: &str = "settings.toml";

pub struct Store {
    data: DataDir,
    /// What needs no saving.
    known: Table,
}

impl Store {
    /// A file that cannot be read gives the defaults, and the reason.
    pub fn open(
        data: DataDir,
        apply_flags: impl FnOnce(&mut Settings),
    ) -> (Store, Settings, Option<StorageError>) {
        let (mut settings, fault) = match data.read_config(FILE) {
            Ok(settings) => (settings.unwrap_or_default(), None),
            Err(fault) => (Settings::default(), Some(fault)),
        };
        apply_flags(&mut settings);
        (Store { data, known: table(&settings) }, settings, fault)
    }

    pub fn save(&mut self, settings: &Settings) -> Result<(), StorageError> {
        let now = table(settings);
        if now != self.known {
            // One that makes no sense is the player's to repair, and is not written over.
            self.data.read_config::<Settings>(FILE)?;
            let mut file = self.data.read_config(FILE)?.unwrap_or_default();
            copy_changes(&self.known, &now, &mut file);
            self.data.write_config(FILE, &file)?;
            self.known = now;
        }
        Ok(())
    }
}

fn table(settings: &Settings) -> Table {
    Table::try_from(settings).expect("the settings are a table")
}

fn copy_changes(old: &Table, new: &Table, file: &mut Table) {
    for (key, value) in new.iter().filter(|(key, value)| old.get(*key) != Some(value)) {
        match (old.get(key), value, file.entry(key).or_insert(Table::new().into())) {
            (Some(Value::Table(old)), Value::Table(new), Value::Table(file)) => {
                copy_changes(old, new, file);
            }
            (.., stored) => *stored = value.clone(),
        }
    }
}
