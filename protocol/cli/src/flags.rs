//! The flags that several programs take, and the manuals that each writes from its own.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command, FromArgMatches};
use clap_complete::Shell;
use cub3d_protocol::limits::MAX_PASSWORD_CHARS;
use cub3d_transport::Faults;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;
use std::{fs, io, process};

/// Flags for trying the game on a bad link.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "A bad link on purpose")]
pub struct FaultFlags {
    /// Add this many milliseconds to the round trip (at most 2000)
    #[arg(long = "latency", value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=2000))]
    latency_ms: u32,
    /// Make each packet up to this many milliseconds early or late (at most 1000)
    #[arg(long = "jitter", value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=1000))]
    jitter_ms: u32,
    /// Lose this percentage of the packets, each way
    #[arg(long = "loss", value_name = "PERCENT", default_value_t = 0.0, value_parser = percentage)]
    loss_percent: f64,
    /// Deliver this percentage of the packets twice
    #[arg(long = "duplicates", value_name = "PERCENT", default_value_t = 0.0, value_parser = percentage)]
    duplicate_percent: f64,
}

impl From<FaultFlags> for Faults {
    fn from(flags: FaultFlags) -> Faults {
        let FaultFlags { latency_ms, jitter_ms, loss_percent, duplicate_percent } = flags;
        Faults { latency_ms, jitter_ms, loss_percent, duplicate_percent }
    }
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("give a number from 0 to 100")
}

/// A flag whose choices `--help` and the shells' completions list.
pub fn one_of<T>(choices: impl Into<PossibleValuesParser>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::fmt::Display> + Clone + Send + Sync + 'static,
{
    choices.into().try_map(|name| name.parse().map_err(|fault: T::Err| fault.to_string()))
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 30 or 0.5")
}

pub fn parse_password(text: &str) -> Result<String, String> {
    let fits = text.chars().count() <= MAX_PASSWORD_CHARS;
    fits.then(|| text.to_owned())
        .ok_or(format!("it may have {MAX_PASSWORD_CHARS} characters at most"))
}

const FLAG: &str = "write-manuals";

/// Parses the command line, with `--write-manuals DIR` added for those who package the program.
pub fn parse_flags<T: FromArgMatches>(command: Command) -> T {
    try_parse_flags(command).unwrap_or_else(|error| error.exit())
}

/// `--help` and `--version` are errors too, as they are in clap.
pub fn try_parse_flags<T: FromArgMatches>(command: Command) -> Result<T, clap::Error> {
    let flag = Arg::new(FLAG).long(FLAG).value_parser(clap::value_parser!(PathBuf));
    let matches = command.clone().arg(flag.exclusive(true).hide(true)).try_get_matches()?;
    let Some(folder) = matches.get_one::<PathBuf>(FLAG) else {
        return T::from_arg_matches(&matches);
    };
    if let Err(error) = write_manuals(command, folder) {
        crate::note!("cannot write in {}: {error}", folder.display());
        process::exit(1);
    }
    process::exit(0)
}

/// `folder` is laid out as `/usr/share` is.
fn write_manuals(mut command: Command, folder: &Path) -> io::Result<()> {
    let subfolder = |name| fs::create_dir_all(folder.join(name)).map(|()| folder.join(name));
    clap_mangen::generate_to(command.clone(), subfolder("man/man1")?)?;
    let program = command.get_name().to_owned();
    for (shell, name) in [
        (Shell::Bash, "bash-completion/completions"),
        (Shell::Fish, "fish/vendor_completions.d"),
        (Shell::Zsh, "zsh/vendor-completions"),
    ] {
        clap_complete::generate_to(shell, &mut command, &program, subfolder(name)?)?;
    }
    Ok(())
}
