//! Reads all that makes sense in a settings file, so that a mistake costs only its own value.

use super::Settings;
use cub3d_cli::storage::{self, line_at};
use toml::{Table, Value};

/// A file with more lines that are not TOML is not read at all.
const MAX_BROKEN_LINES: usize = 20;
/// The start of the key that holds a broken line's place.
const STAND_IN: &str = "cub3d-broken-line-";

pub struct Salvage {
    /// The values that make sense.
    pub good: Table,
    /// What is wrong with each of the others.
    pub faults: Vec<String>,
    /// The text as valid TOML.
    mended: String,
    /// Each stand-in in `mended`, and the line that was there.
    broken: Vec<(String, String)>,
}

impl Salvage {
    pub fn of(text: &str) -> Result<Salvage, String> {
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
    pub fn text_with(&self, new: &Table) -> Result<String, String> {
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
        match (path.iter().rfold(alone, nest).try_into::<Settings>(), value) {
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
