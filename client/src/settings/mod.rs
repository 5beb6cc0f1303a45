//! What a player chooses once, and finds the same the next time.

mod salvage;
mod store;
#[cfg(test)]
mod tests;
mod values;

pub use store::Store;
pub use values::{Colour, Name, Size, Within};

use crate::input::Bindings;
use serde::{Deserialize, Serialize};

/// The setting at which a map's own field of view is unchanged.
pub const USUAL_FIELD_OF_VIEW: u16 = 66;

const MAX_RECENT_SERVERS: usize = 4;

/// Whatever the file leaves out has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub field_of_view: Within<50, 110>,
    pub effects_volume: Within<0, 100>,
    pub music_volume: Within<0, 100>,
    pub window: Size,
    /// Until the player has chosen, a map may.
    pub fullscreen: Option<bool>,
    /// In frames a second; 0 is no cap.
    pub frame_cap: Within<0, 1000>,
    pub bob: bool,
    pub flashes: bool,
    /// Newest first.
    pub recent_servers: Vec<String>,
    player1: Player,
    player2: Player,
    player3: Player,
    player4: Player,
    pub bindings: Bindings,
}

/// Whoever takes one seat of the screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Player {
    pub name: Name,
    pub colour: Colour,
    /// In percent. It scales all turning.
    pub sensitivity: Within<5, 400>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            field_of_view: Within::clamped(USUAL_FIELD_OF_VIEW.into()),
            effects_volume: Within::clamped(100),
            music_volume: Within::clamped(100),
            window: Size(1280, 720),
            fullscreen: None,
            frame_cap: Within::clamped(120),
            bob: true,
            flashes: true,
            recent_servers: Vec::new(),
            player1: Player::default(),
            player2: Player::default(),
            player3: Player::default(),
            player4: Player::default(),
            bindings: Bindings::default(),
        }
    }
}

impl Default for Player {
    fn default() -> Player {
        Player { name: Name::default(), colour: Colour(None), sensitivity: Within::clamped(100) }
    }
}

impl Settings {
    pub fn player(&self, seat: u8) -> &Player {
        [&self.player1, &self.player2, &self.player3, &self.player4][usize::from(seat)]
    }

    pub fn player_mut(&mut self, seat: u8) -> &mut Player {
        match seat {
            0 => &mut self.player1,
            1 => &mut self.player2,
            2 => &mut self.player3,
            _ => &mut self.player4,
        }
    }

    /// A server numbers a name that is taken, so the first seat's has no number of its own.
    pub fn name(&self, seat: u8) -> String {
        match (self.player(seat).name.0.trim(), seat) {
            ("", 0) => "Player".into(),
            ("", _) => format!("Player {}", seat + 1),
            (name, _) => name.to_owned(),
        }
    }

    /// A size that the file may not hold is passed over.
    pub fn remember_window(&mut self, (width, height): (usize, usize)) {
        self.window = Size::try_from(String::from(Size(width, height))).unwrap_or(self.window);
    }

    pub fn remember_server(&mut self, address: String) {
        self.recent_servers.retain(|known| *known != address);
        self.recent_servers.insert(0, address);
        self.recent_servers.truncate(MAX_RECENT_SERVERS);
    }
}
