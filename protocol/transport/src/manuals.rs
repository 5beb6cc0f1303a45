//! Manual pages and shell completions, which each program writes from its own flags.

use clap::{Arg, Command, FromArgMatches};
use clap_complete::Shell;
use std::path::{Path, PathBuf};
use std::{fs, io, process};

const FLAG: &str = "write-manuals";

/// Parses the command line, with `--write-manuals DIR` added for those who package the program.
pub fn parse_flags<T: FromArgMatches>(command: Command) -> T {
    let flag = Arg::new(FLAG).long(FLAG).value_parser(clap::value_parser!(PathBuf));
    let matches = command.clone().arg(flag.exclusive(true).hide(true)).get_matches();
    let Some(folder) = matches.get_one::<PathBuf>(FLAG) else {
        return T::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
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
