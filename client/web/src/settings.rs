//! The player's settings, which the browser keeps as JSON.

use cub3d_app::settings::{PlayerName, UserSettings};

const TRAITS: [&str; 16] = [
    "Amber", "Bold", "Brisk", "Calm", "Clever", "Dusty", "Eager", "Fuzzy", "Jolly", "Keen",
    "Lucky", "Nimble", "Quiet", "Rusty", "Swift", "Wily",
];
const ANIMALS: [&str; 16] = [
    "Badger", "Bison", "Crane", "Ferret", "Finch", "Gecko", "Heron", "Ibex", "Koala", "Lynx",
    "Marten", "Moose", "Newt", "Otter", "Raven", "Yak",
];

/// Also returns why the stored ones were ignored. A newcomer gets a made-up name.
pub fn read(stored: Option<&str>, seed: u64) -> (UserSettings, Option<String>) {
    let parsed = stored.map(serde_json::from_str).transpose();
    let fault = parsed.as_ref().err().map(|it| format!("the stored settings are ignored: {it}"));
    let settings = parsed.ok().flatten().unwrap_or_else(|| {
        let [first, second, ..] = seed.to_le_bytes().map(usize::from);
        let name = format!("{} {}", TRAITS[first % TRAITS.len()], ANIMALS[second % ANIMALS.len()]);
        let mut settings = UserSettings::default();
        settings.player_mut(0).name = PlayerName::from(name);
        settings
    });
    (settings, fault)
}

pub fn write(settings: &UserSettings) -> String {
    serde_json::to_string(settings).expect("the settings are plain data")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_made_up_name_is_remembered_and_damaged_settings_are_told_of() {
        let (first, fault) = read(None, 0x0D_04);
        assert_eq!((first.name(0).as_str(), fault), ("Clever Otter", None));
        assert_eq!(read(Some(&write(&first)), 7), (first, None));
        let (_, fault) = read(Some(r#"{"music_volume":900}"#), 0);
        assert!(fault.unwrap().contains("900 is not from 0 to 100"));
    }
}
