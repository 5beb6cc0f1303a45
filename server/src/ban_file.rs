//! Keeps the bans and the mutes between runs.

use cub3d_cli::storage::{self, StorageError};
use cub3d_host::{Ban, MAX_REASON_CHARS, Penalty, Target};
use cub3d_protocol::limits::MAX_NAME_CHARS;
use cub3d_protocol::plain_text;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};
use toml::{Table, Value};

pub struct BanFile(PathBuf);

/// Under each key, address or range is the name that it played under, or else a table of `name`,
/// `reason` and `until`.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Content {
    #[serde(default)]
    bans: Table,
    #[serde(default)]
    mutes: Table,
}

impl Content {
    fn list(&self) -> Result<Vec<Ban>, String> {
        let bans = self.bans.iter().map(|entry| (Penalty::Ban, entry));
        let all = bans.chain(self.mutes.iter().map(|entry| (Penalty::Mute, entry)));
        let read = |(penalty, (target, value)): (_, (&String, _))| {
            read(penalty, target, value).map_err(|cause| format!("{target:?}: {cause}"))
        };
        all.map(read).collect()
    }

    fn table(&mut self, penalty: Penalty) -> &mut Table {
        if penalty == Penalty::Ban { &mut self.bans } else { &mut self.mutes }
    }

    /// Those that have ended go too. It fails on a file that is not understood, wherever the fault is.
    fn remove(&mut self, is_unwanted: impl Fn(&Ban) -> bool) -> Result<(), String> {
        self.list()?;
        let date = UNIX_EPOCH.elapsed().unwrap_or_default();
        for penalty in [Penalty::Ban, Penalty::Mute] {
            self.table(penalty).retain(|target, value| {
                !read(penalty, target, value).is_ok_and(|it| it.has_ended(date) || is_unwanted(&it))
            });
        }
        Ok(())
    }
}

fn read(penalty: Penalty, target: &str, value: &Value) -> Result<Ban, String> {
    let mut ban = Ban::new(penalty, target.trim().parse::<Target>()?, "");
    let only_a_name = Table::from_iter([("name".to_owned(), value.clone())]);
    for (key, value) in value.as_table().unwrap_or(&only_a_name) {
        let text =
            value.as_str().map(str::to_owned).or(value.as_datetime().map(ToString::to_string));
        let text = text.ok_or(format!("put its {key} in quotes"))?;
        match key.as_str() {
            "name" => ban.name = plain_text(&text, MAX_NAME_CHARS),
            "reason" => ban.reason = plain_text(&text, MAX_REASON_CHARS),
            "until" => {
                let end = humantime::parse_rfc3339_weak(text.trim());
                let end =
                    end.or(Err("until is a time in UTC, such as \"2030-01-31T18:00:00Z\""))?;
                ban.until = Some(end.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs());
            }
            _ => return Err(format!("there is no {key:?}; there are name, reason and until")),
        }
    }
    Ok(ban)
}

fn write(Ban { name, reason, until, .. }: &Ban) -> Value {
    if reason.is_empty() && until.is_none() {
        return name.as_str().into();
    }
    let until = until.map(|it| humantime::format_rfc3339(UNIX_EPOCH + Duration::from_secs(it)));
    let until = until.map(|it| it.to_string()).unwrap_or_default();
    let fields = [("name", name), ("reason", reason), ("until", &until)].into_iter();
    let fields = fields.filter(|(_, text)| !text.is_empty());
    Value::Table(fields.map(|(key, text)| (key.to_owned(), text.as_str().into())).collect())
}

impl BanFile {
    pub fn at(path: PathBuf) -> BanFile {
        BanFile(path)
    }

    pub fn load(&self) -> Result<Vec<Ban>, StorageError> {
        let bans = storage::read_with(&self.0, |text| storage::parse::<Content>(text)?.list())?;
        Ok(bans.unwrap_or_default())
    }

    /// Returns the whole list as it now is on disk. One that is there already keeps its line.
    pub fn add(&self, ban: &Ban) -> Result<Vec<Ban>, StorageError> {
        storage::update(&self.0, |content: &mut Content| {
            content.remove(|known| ban.replaces(known) && known != ban)?;
            if !content.list()?.contains(ban) {
                content.table(ban.penalty).insert(ban.target.to_string(), write(ban));
            }
            content.list()
        })
    }

    /// Returns the whole list as it now is on disk.
    pub fn remove(&self, ban: &Ban) -> Result<Vec<Ban>, StorageError> {
        storage::update(&self.0, |content: &mut Content| {
            content.remove(|known| ban.replaces(known))?;
            content.list()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_protocol::Hash;
    use std::fs;

    fn ban(name: &str) -> Ban {
        Ban::new(Penalty::Ban, Target::Key(Hash::of(name.as_bytes())), name)
    }

    #[test]
    fn a_change_is_made_to_what_is_on_disk_and_keeps_the_comments() {
        let folder = tempfile::tempdir().unwrap();
        let file = BanFile::at(folder.path().join("bans.toml"));
        let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(ban);
        assert_eq!(file.add(&cy).unwrap(), std::slice::from_ref(&cy));

        let (head, shouted) =
            ("# Ours\nversion = 1\n\n[bans]\n", ada.target.to_string().to_uppercase());
        let bos = format!("{}   = 'Bo' # twice\n", bo.target);
        fs::write(&file.0, format!("{head}# May\n{shouted} = 'Ada'\n{bos}")).unwrap();
        assert_eq!([&ada, &cy].map(|ban| file.add(ban).unwrap().len()), [2, 3]);
        assert_eq!(file.remove(&ada).unwrap(), file.load().unwrap());
        let text = || fs::read_to_string(&file.0).unwrap();
        assert_eq!(text(), format!("{head}# May\n{bos}{} = \"Cy\"\n", cy.target));
        assert_eq!([cy, bo].map(|ban| file.remove(&ban).unwrap().len()), [1, 0]);
        assert_eq!(text(), format!("{head}# May\n"));
    }

    #[test]
    fn new_terms_replace_the_old_and_what_has_ended_is_cleared_away() {
        let folder = tempfile::tempdir().unwrap();
        let file = BanFile::at(folder.path().join("bans.toml"));
        fs::write(&file.0, "[bans]\n'10.1.2.3/8' = { until = 2001-01-01T00:00:00Z }").unwrap();
        assert_eq!(file.load().unwrap()[0].until, Some(978_307_200));
        let timed = Ban { until: Some(9_000_000_000), reason: "a \"wall\"".into(), ..ban("Ada") };
        for ada in [ban("Ada"), timed.clone(), Ban { until: None, ..timed }, ban("Ada")] {
            file.add(&ada).unwrap();
            assert_eq!(file.load().unwrap(), [ada]);
        }
    }

    #[test]
    fn an_unfinished_edit_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = BanFile::at(folder.path().join("bans.toml"));
        fs::write(&file.0, "[bans]\nabc = 'Ada'").unwrap();
        assert!(file.add(&ban("Bo")).is_err() && file.remove(&ban("Bo")).is_err());
        assert_eq!(fs::read_to_string(&file.0).unwrap(), "[bans]\nabc = 'Ada'");
    }
}
