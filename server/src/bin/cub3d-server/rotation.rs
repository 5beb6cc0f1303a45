//! An entry of the rotation, as it is typed: `duel.cub,mode=ctf,capture-limit=5`. In the config
//! file it may be a table with the same keys, and `map`.

use cub3d_host::RoundRules;
use cub3d_server::parse_minutes;
use std::ffi::OsString;
use std::path::PathBuf;
use toml::{Table, Value};

#[derive(Clone)]
pub struct TypedEntry {
    pub map: PathBuf,
    pub rules: RoundRules,
}

/// The name of a file that exists is taken whole, whatever commas it has.
pub fn parse(word: OsString) -> Result<TypedEntry, String> {
    let mut entry = TypedEntry { map: word.into(), rules: RoundRules::default() };
    while !entry.map.exists()
        && let Some((map, rule)) = entry.map.to_str().and_then(|it| it.rsplit_once(','))
        && let Some((key, value)) = rule.split_once('=').filter(|_| !rule.contains(['/', '\\']))
    {
        set(&mut entry.rules, key.trim(), value.trim()).map_err(|it| format!("{key}: {it}"))?;
        entry.map = map.into();
    }
    Ok(entry)
}

fn set(rules: &mut RoundRules, key: &str, value: &str) -> Result<(), String> {
    let count = || value.parse().or(Err("give a whole number, or 0 for no limit"));
    match key {
        "mode" => rules.ruleset = Some(value.parse()?),
        "difficulty" => rules.difficulty = Some(value.parse()?),
        "frag-limit" => rules.frag_limit = Some(count()?),
        "capture-limit" => rules.capture_limit = Some(count()?),
        "time-limit" => rules.time_limit_minutes = Some(parse_minutes(value)?),
        _ => {
            let keys = "mode, difficulty, frag-limit, capture-limit and time-limit";
            return Err(format!("an entry has no such key; it may have {keys}"));
        }
    }
    Ok(())
}

/// The table's map, and what follows that when it is typed.
pub fn spell(entry: &Table) -> Result<(&str, String), String> {
    let map = entry.get("map").and_then(Value::as_str).ok_or("give each entry a map, in quotes")?;
    let rules = entry.iter().filter(|(key, _)| *key != "map").map(|(key, value)| {
        let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        set(&mut RoundRules::default(), key, &value).map_err(|it| format!("{map}: {key}: {it}"))?;
        Ok(format!(",{key}={value}"))
    });
    Ok((map, rules.collect::<Result<_, String>>()?))
}
