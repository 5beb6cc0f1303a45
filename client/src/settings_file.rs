//! The settings file.
//!
//! Only what the player changed in this window is written, into the file as it then stands. So a
//! flag's value is never saved, and two windows do not undo each other's changes.

use cub3d_app::settings::UserSettings;
use cub3d_cli::storage::{self, line_at};
use cub3d_cli::{DataDir, StorageError};
use std::path::PathBuf;
use toml::{Table, Value};

#[cfg(test)]
mod tests;

const MAX_FAULTS_TOLD: usize = 5;

pub struct SettingsFile {
    path: PathBuf,
    /// The settings as last read or saved.
    known: UserSettings,
}

impl SettingsFile {
    /// What cannot be read has its default, and the log and the last result say what that was.
    pub fn open(
        data: DataDir,
        apply_flags: impl FnOnce(&mut UserSettings),
    ) -> (SettingsFile, UserSettings, Option<String>) {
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
            Ok(None) => (UserSettings::default(), None),
            Err(fault) => (UserSettings::default(), Some(fault.to_string())),
        };
        fault.iter().for_each(|fault| tracing::warn!("{fault}"));
        apply_flags(&mut settings);
        (SettingsFile { path, known: settings.clone() }, settings, fault)
    }

    pub fn save(&mut self, settings: &UserSettings) -> Result<(), StorageError> {
        if *settings != self.known {
            storage::rewrite(&self.path, |text| Ok((self.changed(text, settings)?, ())))?;
            self.known = settings.clone();
        }
        Ok(())
    }

    fn changed(&self, text: &str, settings: &UserSettings) -> Result<String, String> {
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

fn settings_of(good: Table) -> UserSettings {
    good.try_into().expect("values that make sense alone make sense together")
}

fn table(settings: &UserSettings) -> Table {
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

/// A file with more lines that are not TOML is not read at all.
const MAX_BROKEN_LINES: usize = 20;
/// The start of the key that holds a broken line's place.
const STAND_IN: &str = "cub3d-broken-line-";

/// All that makes sense in a settings file, so that a mistake costs only its own value.
struct Salvage {
    /// The values that make sense.
    good: Table,
    /// What is wrong with each of the others.
    faults: Vec<String>,
    /// The text as valid TOML.
    mended: String,
    /// Each stand-in in `mended`, and the line that was there.
    broken: Vec<(String, String)>,
}

impl Salvage {
    fn of(text: &str) -> Result<Salvage, String> {
        let mut salvage =
            Salvage { good: Table::new(), faults: vec![], mended: text.into(), broken: vec![] };
        let table = match salvage.mend() {
            Some(()) => storage::parse(&salvage.mended)?,
            None => storage::parse(text)?,
        };
        salvage.good = sift(table, &[], &mut salvage.faults);
        Ok(salvage)
    }

    /// The file's text with `new` in place of the good values, and the mistakes where they were.
    fn text_with(&self, new: &Table) -> Result<String, String> {
        let text = storage::patch(&self.mended, &self.good, new)?;
        Ok(self.broken.iter().fold(text, |text, (stand_in, line)| text.replace(stand_in, line)))
    }

    /// Sets aside lines such as `name = Ada`. A broken `[heading]` cannot be, since the values
    /// below it would pass to the table above.
    fn mend(&mut self) -> Option<()> {
        while let Err(error) = self.mended.parse::<Table>() {
            let number = line_at(&self.mended, error.span()?.start);
            let mut lines: Vec<_> = self.mended.split('\n').collect();
            let stand_in = format!("{STAND_IN}{number} = 0");
            let line = std::mem::replace(lines.get_mut(number - 1)?, &stand_in);
            let key = line.split_once('=')?.0.trim();
            if key.starts_with('[') || self.broken.len() == MAX_BROKEN_LINES {
                return None;
            }
            self.faults.push(format!("{key}, on line {number}: {}", error.message()));
            self.broken.push((stand_in.clone(), line.to_owned()));
            self.mended = lines.join("\n");
        }
        Some(())
    }
}

/// Tries each value of the table at `path` as if it were alone in the file.
fn sift(table: Table, path: &[&str], faults: &mut Vec<String>) -> Table {
    let mut good = Table::new();
    for (key, value) in table.into_iter().filter(|(key, _)| !key.starts_with(STAND_IN)) {
        let path = [path, &[&key]].concat();
        let alone = if value.is_table() { Table::new().into() } else { value.clone() };
        let nest = |inner, key: &&str| Value::Table(Table::from_iter([(key.to_string(), inner)]));
        match (path.iter().rfold(alone, nest).try_into::<UserSettings>(), value) {
            (Ok(_), Value::Table(inner)) => {
                good.insert(key.clone(), sift(inner, &path, faults).into());
            }
            (Ok(_), value) => _ = good.insert(key, value),
            (Err(error), _) => {
                let is_unknown = error.message().starts_with("unknown field");
                let cause = if is_unknown { "there is no such setting" } else { error.message() };
                faults.push(format!("{}: {cause}", path.join(".")));
            }
        }
    }
    good
}
