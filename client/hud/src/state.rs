//! What the HUD is told about one player.

use crate::ui::MapFont;
use crate::{Crosshair, Waypoint};
use cub3d_protocol::level::{self, Font, Item, ItemEffect, Level, Power, Rgb, Sprite};
use cub3d_render::{Art, Camera, Light, Scene, Texture};
use cub3d_sim::{Handling, Hands, KeyRing};

/// A use shows for at least this long, and a repeating one this much past its delay, so that
/// the animation does not blink between two shots.
pub const SHORTEST_USE_SECONDS: f64 = 0.1;
const USE_GRACE_SECONDS: f64 = 0.04;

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
    /// The yaw that would face the attacker.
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
    /// With the seconds that are left of it.
    pub power: Option<(Power, u8)>,
    /// How fast the player moves, in cells a second, which sways the held item.
    pub speed: f64,
    /// What falls on the held item, as drawing the view returned it.
    pub light: Light,
    /// Off, nothing tints the whole view red or white.
    pub flashes: bool,
    pub crosshair: Crosshair,
    pub crosshair_colour: Option<Rgb>,
    /// The held item was used.
    pub since_use: Option<f64>,
    /// Another item was taken in hand.
    pub since_switch: Option<f64>,
    pub since_hurt: Option<f64>,
    /// The health and armour that the player has lately lost.
    pub recent_harm: f64,
    pub since_pickup: Option<f64>,
    /// The player's shot hit somebody.
    pub since_hit: Option<f64>,
    pub since_kill: Option<f64>,
    pub blows: [Option<Blow>; 4],
    /// What the action key would do, with the key's name.
    pub prompt: Option<&'a str>,
    /// Shown while dead: who did it, or how to return, on one line or several.
    pub death_notice: &'a str,
    /// The map fills the view, whether or not the minimap is on.
    pub large_map: bool,
    pub map_zoom: f64,
    /// Shown on the map, even where nothing has been seen.
    pub waypoints: &'a [Waypoint],
    pub debug: DebugOverlay<'a>,
}

impl HudState<'_> {
    pub const DEFAULT_MAP_ZOOM: f64 = 5.0;
    /// This much gives the full red flash.
    pub const HEAVY_HARM: f64 = 30.0;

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
            power: None,
            speed: 0.0,
            light: Light::default(),
            flashes: true,
            crosshair: Crosshair::default(),
            crosshair_colour: None,
            since_use: None,
            since_switch: None,
            since_hurt: None,
            recent_harm: HudState::HEAVY_HARM,
            since_pickup: None,
            since_hit: None,
            since_kill: None,
            blows: [None; 4],
            prompt: None,
            death_notice: "",
            large_map: false,
            map_zoom: HudState::DEFAULT_MAP_ZOOM,
            waypoints: &[],
            debug: DebugOverlay::default(),
        }
    }

    pub(super) fn is_dead(&self) -> bool {
        self.health == 0
    }
}

/// An opacity that falls from 1 when something happens to 0 after `seconds`.
pub(super) fn fading(since: Option<f64>, seconds: f64) -> f64 {
    since.map_or(0.0, |since| (1.0 - since / seconds).clamp(0.0, 1.0))
}

/// One snapshot, received or not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NetSample {
    /// The bar's height.
    pub delay_ms: f32,
    /// The snapshot never came: a full red bar.
    pub lost: bool,
    /// The snapshot changed the predicted position: an amber bar.
    pub corrected: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct DebugOverlay<'a> {
    pub lines: &'a [String],
    /// Oldest first. The last `GRAPH_SAMPLES` are shown.
    pub graph: &'a [NetSample],
}

impl DebugOverlay<'_> {
    pub const GRAPH_SAMPLES: usize = 90;
}

/// What every part of a player's HUD reads.
pub struct HudContext<'a> {
    pub level: &'a Level,
    pub art: &'a Art,
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub state: &'a HudState<'a>,
}

impl<'a> HudContext<'a> {
    pub fn font(&self, font: &'a Option<Font>) -> Option<MapFont<'a>> {
        font.as_ref().map(|font| MapFont { font, art: self.art })
    }

    pub fn status_font(&self) -> Option<MapFont<'a>> {
        self.font(&self.level.hud.status_font)
    }

    pub fn held(&self) -> Option<&'a Item> {
        self.state.hands.held().map(|item| self.level.item(item))
    }

    /// That of the held item.
    pub fn handling(&self) -> Handling {
        self.held().map(|item| item.handling).unwrap_or_default()
    }

    /// How far a reload has got, from 0 to 1, if one is under way.
    pub fn reloaded(&self) -> Option<f64> {
        let (left, whole) = (self.state.hands.reloading.0, self.handling().reload.0);
        (1..=whole).contains(&left).then(|| 1.0 - f64::from(left) / f64::from(whole))
    }

    pub fn held_icon(&self) -> Option<&'a Texture> {
        let item = self.held()?;
        self.item_picture(item, &item.icon, &item.icon_in_use)
    }

    /// The picture of a pickup that fills the held weapon's stock, unless that is the usual one.
    pub fn stock_icon(&self) -> Option<&'a Texture> {
        let stock = Some(self.handling().stock).filter(|stock| *stock > 0)?;
        let pickup = self.level.items.iter().find(|it| {
            it.handling.stock == stock
                && matches!(it.effect, ItemEffect::Collectible { ammo: 1.., .. })
        })?;
        self.art.frame(&pickup.icon, 0.0)
    }

    /// The frame that an item shows now, of two of its sprites.
    pub fn item_picture(
        &self,
        item: &Item,
        at_rest: &Sprite,
        in_use: &Option<Sprite>,
    ) -> Option<&'a Texture> {
        let now = self.scene.seconds;
        let in_use = in_use.as_ref().zip(self.state.since_use).and_then(|(sprite, since)| {
            let (length, delay) = (sprite.seconds(), item.handling.delay.seconds());
            if item.handling.single_use || length.max(SHORTEST_USE_SECONDS) < delay {
                let length = if length > 0.0 { length } else { SHORTEST_USE_SECONDS };
                (since < length).then(|| sprite.frame_with_loop(since, false))
            } else {
                // Uses come faster than it plays, so it runs on and is not restarted by each.
                let shown_for = delay.max(SHORTEST_USE_SECONDS) + USE_GRACE_SECONDS;
                (since < shown_for).then(|| sprite.frame_with_loop(now, true))
            }
        });
        self.art.texture(in_use.unwrap_or_else(|| at_rest.frame(now))?)
    }
}
