//! What the HUD is told about one player.

use super::DebugOverlay;
use cub3d_protocol::level::{self, Rgb};
use cub3d_sim::{Hands, KeyRing};

/// Which parts are drawn. A map gives the first setting, and the player may change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HudLayers {
    /// Off hides everything, the held item included.
    pub shown: bool,
    pub status: bool,
    pub prompt: bool,
    pub minimap: bool,
    pub debug: bool,
}

impl From<&level::HudOptions> for HudLayers {
    fn from(hud: &level::HudOptions) -> HudLayers {
        let level::HudOptions { shown, status_bar, prompt, minimap, debug, .. } = *hud;
        HudLayers { shown, status: status_bar, prompt, minimap, debug }
    }
}

/// Damage that the player took.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    /// The yaw that would face what did it.
    pub from_degrees: f64,
    pub seconds_ago: f64,
}

/// Each `since_` is the seconds since something last happened, or none if it never has. The HUD
/// knows how long to show it for.
#[derive(Clone, Copy, Debug)]
pub struct HudState<'a> {
    pub layers: HudLayers,
    /// At 0, the player is dead.
    pub health: u32,
    pub max_health: u32,
    pub armor: u32,
    pub score: u32,
    pub hands: Hands,
    pub keys: KeyRing,
    /// Shown beside the health, to tell split views apart.
    pub name: Option<&'a str>,
    pub colour: Option<Rgb>,
    pub cheated: bool,
    /// How fast the player moves, in cells a second. It sways the held item.
    pub speed: f64,
    /// Off, nothing tints the whole view red or white.
    pub flashes: bool,
    /// The held item was used.
    pub since_use: Option<f64>,
    /// Another item was taken in hand.
    pub since_switch: Option<f64>,
    pub since_hurt: Option<f64>,
    pub since_pickup: Option<f64>,
    /// The player's shot hit somebody.
    pub since_hit: Option<f64>,
    pub blows: [Option<Blow>; 4],
    /// What the action key would do, with the key's name.
    pub prompt: Option<&'a str>,
    /// Shown while dead: who did it, or how to return. It may have several lines.
    pub death_notice: &'a str,
    /// The map fills the view, whether or not the minimap is on.
    pub large_map: bool,
    pub map_zoom: f64,
    pub debug: DebugOverlay<'a>,
}

impl HudState<'_> {
    pub const DEFAULT_MAP_ZOOM: f64 = 5.0;

    /// A healthy player with empty hands, to whom nothing has happened.
    pub fn new(layers: HudLayers) -> Self {
        HudState {
            layers,
            health: 100,
            max_health: 100,
            armor: 0,
            score: 0,
            hands: Hands::default(),
            keys: KeyRing::default(),
            name: None,
            colour: None,
            cheated: false,
            speed: 0.0,
            flashes: true,
            since_use: None,
            since_switch: None,
            since_hurt: None,
            since_pickup: None,
            since_hit: None,
            blows: [None; 4],
            prompt: None,
            death_notice: "",
            large_map: false,
            map_zoom: HudState::DEFAULT_MAP_ZOOM,
            debug: DebugOverlay::default(),
        }
    }

    pub(super) fn is_dead(&self) -> bool {
        self.health == 0
    }
}

/// From 1 when something happens, down to 0 after `seconds`.
pub(super) fn fading(since: Option<f64>, seconds: f64) -> f64 {
    since.map_or(0.0, |since| (1.0 - since / seconds).clamp(0.0, 1.0))
}
