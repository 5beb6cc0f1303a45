//! What a player chooses once, and finds the same the next time. Each kind of value refuses a wrong
//! one in plain words.

use crate::input::Bindings;
use crate::teams::Teams;
use cub3d_hud::Crosshair;
use cub3d_protocol::level::Rgb;
use cub3d_protocol::limits::MAX_NAME_CHARS;
use cub3d_protocol::{UserInfo, plain_text};
use serde::{Deserialize, Serialize};

/// The setting at which a map's own field of view is unchanged.
pub const USUAL_FIELD_OF_VIEW: u16 = 66;

const MAX_RECENT_SERVERS: usize = 4;
const MAX_SIDE: usize = 8192;

/// Whatever the file leaves out has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UserSettings {
    pub field_of_view: Within<50, 110>,
    pub effects_volume: Within<0, 100>,
    pub music_volume: Within<0, 100>,
    pub window: WindowSize,
    /// None until the player has chosen, which lets a map choose.
    pub fullscreen: Option<bool>,
    /// In frames a second; 0 is no cap.
    pub frame_cap: Within<0, 1000>,
    pub resolution: Resolution,
    pub bob: bool,
    pub flashes: bool,
    /// A percentage.
    pub hud_size: Within<50, 150>,
    pub crosshair: CrosshairShape,
    pub crosshair_colour: Colour,
    pub colour_blind_teams: bool,
    pub switch_to_new_weapon: bool,
    /// Newest first.
    pub recent_servers: Vec<String>,
    /// Where hosted games register and public ones are listed. Empty is none.
    pub meeting_point: String,
    player1: PlayerSettings,
    player2: PlayerSettings,
    player3: PlayerSettings,
    player4: PlayerSettings,
    pub bindings: Bindings,
}

/// The settings of whoever takes one seat of the screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerSettings {
    pub name: PlayerName,
    pub colour: Colour,
    /// A percentage that scales all turning.
    pub sensitivity: Within<5, 400>,
    /// The sprint key then walks.
    pub always_run: bool,
    pub look_up_and_down: bool,
    /// Pushing forward then looks down.
    pub invert_look: bool,
}

impl Default for UserSettings {
    fn default() -> UserSettings {
        UserSettings {
            field_of_view: Within::clamped(USUAL_FIELD_OF_VIEW.into()),
            effects_volume: Within::clamped(100),
            music_volume: Within::clamped(100),
            window: WindowSize(1280, 720),
            fullscreen: None,
            frame_cap: Within::clamped(120),
            resolution: Resolution(None),
            bob: true,
            flashes: true,
            hud_size: Within::clamped(100),
            crosshair: CrosshairShape::default(),
            crosshair_colour: Colour(None),
            colour_blind_teams: false,
            switch_to_new_weapon: true,
            recent_servers: Vec::new(),
            meeting_point: String::new(),
            player1: PlayerSettings::default(),
            player2: PlayerSettings::default(),
            player3: PlayerSettings::default(),
            player4: PlayerSettings::default(),
            bindings: Bindings::default(),
        }
    }
}

impl Default for PlayerSettings {
    fn default() -> PlayerSettings {
        PlayerSettings {
            name: PlayerName::default(),
            colour: Colour(None),
            sensitivity: Within::clamped(100),
            always_run: false,
            look_up_and_down: true,
            invert_look: false,
        }
    }
}

impl UserSettings {
    pub fn player(&self, seat: u8) -> &PlayerSettings {
        [&self.player1, &self.player2, &self.player3, &self.player4][usize::from(seat)]
    }

    pub fn player_mut(&mut self, seat: u8) -> &mut PlayerSettings {
        let UserSettings { player1, player2, player3, player4, .. } = self;
        [player1, player2, player3, player4].into_iter().nth(seat.into()).expect("a seat is 0 to 3")
    }

    /// A server numbers a name that is taken, so the first seat's has no number of its own.
    pub fn name(&self, seat: u8) -> String {
        match (self.player(seat).name.0.trim(), seat) {
            ("", 0) => "Player".into(),
            ("", _) => format!("Player {}", seat + 1),
            (name, _) => name.to_owned(),
        }
    }

    pub fn user_info(&self, seat: u8) -> UserInfo {
        UserInfo { seat, name: self.name(seat), colour: self.player(seat).colour.0 }
    }

    pub(crate) fn teams(&self) -> Teams {
        Teams { is_colour_blind: self.colour_blind_teams }
    }

    /// A size that the file may not hold is passed over.
    pub fn remember_window(&mut self, (width, height): (usize, usize)) {
        self.window =
            WindowSize::try_from(String::from(WindowSize(width, height))).unwrap_or(self.window);
    }

    pub fn remember_server(&mut self, address: String) {
        self.recent_servers.retain(|known| *known != address);
        self.recent_servers.insert(0, address);
        self.recent_servers.truncate(MAX_RECENT_SERVERS);
    }
}

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Within<const LEAST: u16, const MOST: u16>(u16);

impl<const LEAST: u16, const MOST: u16> Within<LEAST, MOST> {
    pub fn clamped(number: i64) -> Self {
        Within(number.clamp(LEAST.into(), MOST.into()) as u16)
    }

    pub fn get(self) -> u16 {
        self.0
    }

    /// A percentage, as a factor.
    pub fn factor(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl<const MOST: u16> Default for Within<0, MOST> {
    fn default() -> Self {
        Within(0)
    }
}

impl<const LEAST: u16, const MOST: u16> TryFrom<i64> for Within<LEAST, MOST> {
    type Error = String;
    fn try_from(number: i64) -> Result<Self, String> {
        let nearest = Some(Self::clamped(number)).filter(|it| i64::from(it.0) == number);
        nearest.ok_or(format!("{number} is not from {LEAST} to {MOST}"))
    }
}

/// `UserSettings::name` stands in for an empty one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct PlayerName(pub String);

impl From<String> for PlayerName {
    fn from(text: String) -> PlayerName {
        PlayerName(plain_text(&text, MAX_NAME_CHARS))
    }
}

/// With none, the game picks one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub Option<Rgb>);

impl TryFrom<String> for Colour {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Colour, Self::Error> {
        if text.eq_ignore_ascii_case("any") {
            return Ok(Colour(None));
        }
        let mut rgb = [0; 3];
        hex::decode_to_slice(text.trim_start_matches('#'), &mut rgb)
            .map_err(|_| r##"write a colour as "#3c8cff", or "any""##)?;
        Ok(Colour(Some(Rgb(rgb[0], rgb[1], rgb[2]))))
    }
}

impl From<Colour> for String {
    fn from(Colour(colour): Colour) -> String {
        colour.map_or("any".into(), |rgb| format!("#{}", hex::encode([rgb.0, rgb.1, rgb.2])))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct CrosshairShape(pub Crosshair);

impl CrosshairShape {
    pub const ALL: [CrosshairShape; 4] = {
        use Crosshair::*;
        [CrosshairShape(Cross), CrosshairShape(Bold), CrosshairShape(Dot), CrosshairShape(None)]
    };

    pub fn name(self) -> &'static str {
        match self.0 {
            Crosshair::Cross => "Cross",
            Crosshair::Bold => "Bold",
            Crosshair::Dot => "Dot",
            Crosshair::None => "None",
        }
    }
}

impl TryFrom<String> for CrosshairShape {
    type Error = &'static str;
    fn try_from(text: String) -> Result<CrosshairShape, Self::Error> {
        let named = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or(r#"a crosshair is "cross", "bold", "dot" or "none""#)
    }
}

impl From<CrosshairShape> for String {
    fn from(shape: CrosshairShape) -> String {
        shape.name().to_lowercase()
    }
}

/// The percentage of the window's columns and rows that the world is drawn with. With none, it gets
/// as many as hold the frame rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Resolution(pub Option<u8>);

impl Resolution {
    pub fn scale(self) -> Option<f64> {
        self.0.map(|percent| f64::from(percent) / 100.0)
    }
}

impl TryFrom<String> for Resolution {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Resolution, Self::Error> {
        let text = text.trim();
        if ["auto", "automatic"].iter().any(|it| it.eq_ignore_ascii_case(text)) {
            return Ok(Resolution(None));
        }
        match text.trim_end_matches(['%', ' ']).parse() {
            Ok(percent @ 25..=100) => Ok(Resolution(Some(percent))),
            _ => Err(r#"a resolution is "auto", or from "25%" to "100%""#),
        }
    }
}

impl From<Resolution> for String {
    fn from(Resolution(percent): Resolution) -> String {
        percent.map_or("auto".into(), |percent| format!("{percent}%"))
    }
}

/// Width and height in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct WindowSize(pub usize, pub usize);

impl std::str::FromStr for WindowSize {
    type Err = String;
    fn from_str(text: &str) -> Result<WindowSize, String> {
        let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
        let size = text.split_once('x').and_then(|(x, y)| Some(WindowSize(side(x)?, side(y)?)));
        size.ok_or_else(|| format!("write it as 1280x720, with each side from 1 to {MAX_SIDE}"))
    }
}

impl TryFrom<String> for WindowSize {
    type Error = String;
    fn try_from(text: String) -> Result<WindowSize, String> {
        text.parse()
    }
}

impl From<WindowSize> for String {
    fn from(WindowSize(width, height): WindowSize) -> String {
        format!("{width}x{height}")
    }
}
