//! The game modes. Each is one file that holds a `RULESET`.

use crate::ruleset::Ruleset;
use std::str::FromStr;

macro_rules! modes {
    ($($mode:ident,)*) => {
        $(pub mod $mode;)*

        /// The modes, in the order of the menu. The first is the default.
        pub const ALL: &[Ruleset] = &[$($mode::RULESET),*];
    };
}

modes! {
    coop,
    deathmatch,
    teams,
    ctf,
    survival,
}

impl Default for Ruleset {
    fn default() -> Ruleset {
        ALL[0]
    }
}

impl FromStr for Ruleset {
    type Err = String;
    fn from_str(name: &str) -> Result<Ruleset, String> {
        ALL.iter().find(|ruleset| ruleset.name.eq_ignore_ascii_case(name)).copied().ok_or_else(
            || {
                let mut names: Vec<_> = ALL.iter().map(|ruleset| ruleset.name).collect();
                let last = names.pop().unwrap_or_default();
                format!("the modes are {} and {last}", names.join(", "))
            },
        )
    }
}
