//! The config file. Its keys are the flags' names and its values become their defaults, so a flag
//! wins, both are judged by the same code, and no flag can be missing from the file.

use anyhow::{Context, anyhow};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Command, ValueHint};
use cub3d_cli::storage::{line_at, read_text};
use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsString;
use std::path::Path;
use toml::{Spanned, Value};

const MAX_MIB: u64 = 1;

pub fn apply(path: &Path, mut command: Command) -> anyhow::Result<Command> {
    let text =
        read_text(path, MAX_MIB).with_context(|| format!("cannot read {}", path.display()))?;
    // No message quotes its line, which may hold the password.
    let mistake =
        |offset, cause: &str| anyhow!("{}:{}: {cause}", path.display(), line_at(&text, offset));
    let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&text)
        .map_err(|error| mistake(error.span().map_or(0, |span| span.start), error.message()))?;
    let (folder, plain) = (path.parent().unwrap_or(path), command.clone());
    for (key, value) in table {
        let (offset, key) = (key.span().start, key.into_inner());
        let flag = find(&plain, &key).map_err(|cause| mistake(offset, &cause))?;
        let values = words(flag, &value, folder)
            .and_then(|words| judge(&plain, flag, words))
            .map_err(|cause| mistake(offset, &format!("{key}: {cause}")))?;
        if value != Value::Boolean(false) {
            command = command.mut_arg(flag.get_id(), |flag| flag.default_values(values));
        }
    }
    Ok(command)
}

pub fn keys(command: &Command) -> impl Iterator<Item = (&str, &Arg)> {
    let flags = command.get_arguments();
    let flags = flags.filter(|flag| !["config", "check_config"].contains(&flag.get_id().as_str()));
    flags.map(|flag| (flag.get_long().unwrap_or(flag.get_id().as_str()), flag))
}

fn find<'a>(command: &'a Command, key: &str) -> Result<&'a Arg, String> {
    let distance = |name| strsim::damerau_levenshtein(name, key);
    match keys(command).min_by_key(|(name, _)| distance(name)) {
        Some((name, flag)) if name == key => Ok(flag),
        Some((name, _)) if distance(name) <= 2 => {
            Err(format!("there is no setting {key:?}; did you mean {name:?}?"))
        }
        _ => Err(format!("there is no setting {key:?}; they are the flags that --help lists")),
    }
}

/// The value, as it would be typed on a command line.
fn words(flag: &Arg, value: &Value, folder: &Path) -> Result<Vec<OsString>, String> {
    let spelled = |text: &str| {
        let mut word = OsString::from(flag.get_long().map_or("".into(), |it| format!("--{it}=")));
        // A path is from the file's folder, unless only a built-in file has that name.
        let path = folder.join(text);
        let name = text.split(',').next().unwrap_or(text);
        let is_path = matches!(flag.get_value_hint(), ValueHint::AnyPath | ValueHint::DirPath)
            && (path.exists() || cub3d_assets::builtin::file(name).is_none());
        word.push(if is_path { path.as_os_str() } else { text.as_ref() });
        word
    };
    let takes_a_list = matches!(flag.get_action(), ArgAction::Append);
    match (value, flag.get_long()) {
        (Value::String(text), None) => Ok(vec!["--".into(), spelled(text)]),
        (Value::String(text), _) => Ok(vec![spelled(text)]),
        (Value::Integer(number), Some(_)) => Ok(vec![spelled(&number.to_string())]),
        (Value::Float(number), Some(_)) => Ok(vec![spelled(&number.to_string())]),
        (Value::Boolean(_), Some(long)) => Ok(vec![format!("--{long}").into()]),
        (Value::Array(items), _) if takes_a_list => {
            let items = items.iter().map(|item| match item {
                Value::String(text) => Ok(spelled(text)),
                Value::Table(entry) if flag.get_id() == "rotation" => {
                    let (map, rules) = crate::rotation::spell(entry)?;
                    Ok([spelled(map), rules.into()].into_iter().collect())
                }
                _ => Err("put each item in quotes".to_owned()),
            });
            items.collect()
        }
        _ => Err(format!("this cannot be of type {}", value.type_str())),
    }
}

/// The flag's values, if it accepts them.
fn judge(command: &Command, flag: &Arg, words: Vec<OsString>) -> Result<Vec<OsString>, String> {
    let matches = command.clone().no_binary_name(true).try_get_matches_from(words);
    let matches = matches.map_err(|error| {
        let choices = flag.get_possible_values();
        let choices: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
        match (error.source(), error.kind()) {
            (Some(cause), _) => cause.to_string(),
            (_, ErrorKind::TooManyValues) => "write true or false, with no quotes".to_owned(),
            _ if choices.is_empty() => "this needs a value, and not true, false or \"\"".to_owned(),
            _ => format!("the choices are {}", choices.join(", ")),
        }
    })?;
    Ok(matches.get_raw(flag.get_id().as_str()).into_iter().flatten().map(Into::into).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::CommandFactory;

    #[test]
    fn the_example_has_a_valid_line_for_every_flag() {
        let example = include_str!("../../../../packaging/server.toml");
        let settings = example.lines().filter_map(|line| line.strip_prefix('#'));
        let settings: Vec<_> =
            settings.filter(|line| line.starts_with(char::is_alphabetic)).collect();
        let command = crate::Args::command();
        for (key, _) in keys(&command) {
            let is_shown = settings.iter().any(|line| line.starts_with(&format!("{key} = ")));
            assert!(is_shown, "add {key} to packaging/server.toml");
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("server.toml");
        std::fs::write(&path, settings.join("\n")).unwrap();
        apply(&path, command).unwrap();
    }
}
