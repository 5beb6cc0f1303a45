//! What the game says to a player.

use cub3d_core::Usable;
use cub3d_protocol::level::Level;
use cub3d_protocol::{EventKind, Objective, Route};
use std::time::Duration;

pub const POINTER_HINT: &str = "Click to look with the mouse. Esc opens the menu";
pub const COPIED: &str = "Copied. A friend pastes it under Join a game.";
pub const NOT_SAVED: &str = match crate::IS_IN_BROWSER {
    true => "Your settings cannot be saved, since this browser lets the page store nothing",
    false => "Your settings cannot be saved; the terminal says why",
};

pub fn title(level: &Level) -> String {
    format!("cub3d - {}", level.title.as_ref().unwrap_or(&level.name))
}

pub fn route(route: Route) -> &'static str {
    match route {
        Route::Direct => "Connected directly to the host",
        Route::Relayed => "Connected through the relay: there is no direct way to the host",
    }
}

pub fn prompt(usable: Usable, level: &Level, key: &str) -> String {
    let verb = match usable {
        Usable::Door { open: false } => "open",
        Usable::Door { open: true } => "close",
        Usable::Locked(item) => {
            let key = level.item(item).name.as_deref().unwrap_or("key");
            return format!("Needs the {}", key.to_lowercase());
        }
        Usable::Sealed => return "This opens from elsewhere".into(),
        Usable::Switch => "use",
        Usable::PushWall => "push",
        Usable::Elevator => "ride",
        Usable::TeamMate => "revive",
    };
    format!("Press {key} to {verb}")
}

/// The words for what happened to one of our own players.
pub fn cue_notice(level: &Level, what: EventKind) -> Option<String> {
    match what {
        EventKind::FoundSecret => Some("You found a secret!".into()),
        EventKind::Stored(item) if level.item(item).is_key() => {
            Some(format!("You have the {}", level.item(item).name.as_deref().unwrap_or("key")))
        }
        _ => None,
    }
}

/// What lies ahead of a dead player.
pub struct Prospects<'a> {
    pub can_be_revived: bool,
    /// Given once it would work.
    pub respawn_key: Option<&'a str>,
    /// Alone in a campaign, the game itself goes back.
    pub returns_to_save: bool,
    pub objective: Objective,
}

pub fn death_notice(killer: Option<&str>, prospects: Prospects) -> String {
    let killer = killer.map(|name| format!("Killed by {name}"));
    let revive = prospects.can_be_revived.then(|| "A team-mate can revive you".to_owned());
    let verb = if prospects.returns_to_save { "return to your last save" } else { "respawn" };
    let wait = match prospects.objective {
        Objective::Wave(wave) if wave.starts_in_seconds.is_none() => {
            Some("You can respawn after this wave")
        }
        Objective::Flags(_) => Some("The wait grows while nobody captures"),
        _ => None,
    };
    let wait = wait.map(str::to_owned);
    let respawn = prospects.respawn_key.map(|key| format!("Press {key} to {verb}")).or(wait);
    [killer, revive, respawn].into_iter().flatten().collect::<Vec<_>>().join("\n")
}

pub fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A map's name for a player, from its file name.
pub fn map(name: &str) -> String {
    let spaced = name.strip_suffix(".cub").map(|stem| stem.replace(['-', '_'], " "));
    capitalised(spaced.as_deref().unwrap_or(name))
}

pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn ago(age: Duration) -> String {
    let (count, unit) = match age.as_secs() / 60 {
        0 => return "just now".into(),
        minutes @ ..60 => (minutes, "minute"),
        minutes @ ..1_440 => (minutes / 60, "hour"),
        minutes => (minutes / 1_440, "day"),
    };
    format!("{count} {unit}{} ago", if count == 1 { "" } else { "s" })
}

pub fn download(done: u64, total: u64) -> String {
    let [done, total] = [done, total].map(|bytes| bytes as f64 / 1e6);
    format!("Downloading: {done:.1} of {total:.1} MB")
}

/// A reason is written to follow a colon in a terminal, and here it stands alone.
pub fn sentence(reason: &str) -> String {
    capitalised(reason.trim_end().trim_end_matches('.')) + "."
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::map;

    #[test]
    fn the_window_bears_the_maps_title_or_else_its_name() {
        let titles = ["TITLE The keep", ""].map(|keys| title(&map(keys).level));
        assert_eq!(titles, ["cub3d - The keep", "cub3d - test.cub"]);
    }
}
