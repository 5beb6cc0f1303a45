//! The settings file.
//!
//! Only what the player changed in this window is written, into the file as it then stands. So a
//! flag's value is never saved, and two windows do not undo each other's changes.

use super::Settings;
use super::salvage::Salvage;
use cub3d_cli::{DataDir, StorageError, storage};
use std::path::PathBuf;
use toml::{Table, Value};

const MAX_FAULTS_TOLD: usize = 5;

pub struct Store {
    path: PathBuf,
    /// What needs no saving.
    known: Settings,
}

impl Store {
    /// What cannot be read has its default, and the last result says what that was.
    pub fn open(
        data: DataDir,
        apply_flags: impl FnOnce(&mut Settings),
    ) -> (Store, Settings, Option<String>) {
        let path = data.config_file("settings.toml");
        let (mut settings, fault) = match storage::read_with(&path, Salvage::of) {
            Ok(Some(Salvage { good, mut faults, .. })) => {
                if faults.len() > MAX_FAULTS_TOLD {
                    let more = faults.drain(MAX_FAULTS_TOLD..).count();
                    faults.push(format!("and {more} more"));
                }
                let told = format!("ignored in {}: {}", path.display(), faults.join("; "));
                (settings_of(good), (!faults.is_empty()).then_some(told))
            }
            Ok(None) => (Settings::default(), None),
            Err(fault) => (Settings::default(), Some(fault.to_string())),
        };
        apply_flags(&mut settings);
        (Store { path, known: settings.clone() }, settings, fault)
    }

    pub fn save(&mut self, settings: &Settings) -> Result<(), StorageError> {
        if *settings != self.known {
            storage::rewrite(&self.path, |text| Ok((self.changed(text, settings)?, ())))?;
            self.known = settings.clone();
        }
        Ok(())
    }

    fn changed(&self, text: &str, settings: &Settings) -> Result<String, String> {
        let (file, mut now) = (Salvage::of(text)?, settings.clone());
        let (known, recent) = (&self.known.recent_servers, &settings.recent_servers);
        if recent != known {
            // The servers joined from here go before those that another window has added.
            now.recent_servers = settings_of(file.good.clone()).recent_servers;
            let joined = recent.iter().filter(|it| !known.contains(it) || **it == recent[0]);
            joined.rev().for_each(|address| now.remember_server(address.clone()));
        }
        let mut values = file.good.clone();
        copy_changes(&table(&self.known), &table(&now), &mut values);
        file.text_with(&values)
    }
}

fn settings_of(good: Table) -> Settings {
    good.try_into().expect("values that make sense alone make sense together")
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
