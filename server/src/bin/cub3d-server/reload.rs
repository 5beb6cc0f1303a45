//! Judges the config file, and reads it again for a running server: which of its keys have
//! changed, and when each takes hold.

use crate::flags::HostFlags;
use crate::{Args, config};
use anyhow::anyhow;
use clap::{CommandFactory, FromArgMatches};
use cub3d_cli::{DataDir, output};
use cub3d_server::{Config, Server};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

const AT_ONCE: [&str; 13] = [
    "admins",
    "allowed",
    "bots",
    "elevators",
    "greeting",
    "max-players",
    "min-players",
    "name",
    "no-vote",
    "password",
    "results",
    "rotation",
    "skill",
];
/// Every key that is in neither list needs a restart.
const NEXT_ROUND: [&str; 5] = ["capture-limit", "difficulty", "frag-limit", "mode", "time-limit"];

/// Each key's value, as the file and the command line give it together.
type Values = BTreeMap<String, Vec<OsString>>;

pub struct ConfigFile {
    path: PathBuf,
    at_start: Values,
    last_read: Values,
}

impl ConfigFile {
    pub fn open(path: PathBuf) -> anyhow::Result<(HostFlags, ConfigFile)> {
        let (flags, values) = read(&path)?;
        Ok((flags, ConfigFile { path, at_start: values.clone(), last_read: values }))
    }

    pub fn check(&self, flags: &HostFlags) -> anyhow::Result<()> {
        judge(flags)?;
        Ok(writeln!(output(), "{}: ok", self.path.display())?)
    }

    /// The config, and a report for the host. A file that could not start a server is refused.
    pub fn reload(&mut self) -> anyhow::Result<(Config, String)> {
        let (flags, values) = read(&self.path)?;
        let config = judge(&flags)?;
        let changed = |since: &Values, is_meant: fn(&&str) -> bool| {
            let keys = values.iter().filter(|(key, value)| since.get(*key) != Some(value));
            keys.map(|(key, _)| key.as_str()).filter(is_meant).collect::<Vec<_>>().join(", ")
        };
        let needs_a_restart = |key: &&str| !AT_ONCE.contains(key) && !NEXT_ROUND.contains(key);
        let lines = [
            ("changed now", changed(&self.last_read, |key| AT_ONCE.contains(key))),
            (
                "changed from the next round",
                changed(&self.last_read, |key| NEXT_ROUND.contains(key)),
            ),
            ("not changed, since they need a restart", changed(&self.at_start, needs_a_restart)),
        ];
        let lines = lines.iter().filter(|(_, keys)| !keys.is_empty());
        let mut report: String = lines.map(|(when, keys)| format!("\n{when}: {keys}")).collect();
        if report.is_empty() {
            report = "; no setting has changed".to_owned();
        }
        self.last_read = values;
        Ok((config, format!("reloaded the config file{report}")))
    }
}

fn read(path: &Path) -> anyhow::Result<(HostFlags, Values)> {
    let command = config::apply(path, Args::command())?;
    let matches = command.clone().try_get_matches()?;
    let values = config::keys(&command).map(|(key, flag)| {
        let words = matches.get_raw(flag.get_id().as_str()).into_iter().flatten();
        (key.to_owned(), words.map(Into::into).collect())
    });
    Ok((Args::from_arg_matches(&matches)?.host, values.collect()))
}

fn judge(flags: &HostFlags) -> anyhow::Result<Config> {
    flags.check_listing().map_err(|mistake| anyhow!(mistake))?;
    let config = flags.config(&DataDir::new(flags.data_dir.as_deref())?)?;
    Server::check(&flags.first_map(&config)?, &config)?;
    Ok(config)
}
