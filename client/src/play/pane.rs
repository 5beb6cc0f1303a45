//! What one seat's HUD remembers between frames.

use crate::input::HudChange;
use crate::settings::Settings;
use cub3d_hud::{Blow, HudLayers, HudState};
use cub3d_protocol::level::Level;
use cub3d_protocol::{EventKind, SeatState};
use cub3d_sim::{Angle, Hands, ItemId};
use std::time::Instant;

const ZOOM_STEP: f64 = 1.2;
const MOST_ZOOM: f64 = 1000.0;

pub struct Pane {
    /// The connection's number for the seat, which stays when another seat leaves.
    pub seat: u8,
    choices: Choices,
    zoom: f64,
    held: Option<(u8, Option<ItemId>)>,
    used: Option<Instant>,
    switched: Option<Instant>,
    hurt: Option<Instant>,
    picked_up: Option<Instant>,
    hit: Option<Instant>,
    /// Whence, and when. Newest first.
    blows: [Option<(Angle, Instant)>; 4],
}

/// Once the player has set a layer, that wins over every map's wish.
#[derive(Default)]
struct Choices {
    shown: Option<bool>,
    status: Option<bool>,
    prompt: Option<bool>,
    minimap: Option<bool>,
    debug: Option<bool>,
}

impl Pane {
    pub fn new(seat: u8) -> Pane {
        Pane {
            seat,
            choices: Choices::default(),
            zoom: HudState::DEFAULT_MAP_ZOOM,
            held: None,
            used: None,
            switched: None,
            hurt: None,
            picked_up: None,
            hit: None,
            blows: [None; 4],
        }
    }

    pub fn adjust(&mut self, change: HudChange, level: &Level) {
        let (now, choices) = (self.layers(level), &mut self.choices);
        match change {
            HudChange::ToggleHud => choices.shown = Some(!now.shown),
            HudChange::ToggleStatus => choices.status = Some(!now.status),
            HudChange::TogglePrompt => choices.prompt = Some(!now.prompt),
            HudChange::ToggleMinimap => choices.minimap = Some(!now.minimap),
            HudChange::ToggleDebug => choices.debug = Some(!now.debug),
            HudChange::ZoomIn => self.zoom = (self.zoom * ZOOM_STEP).min(MOST_ZOOM),
            HudChange::ZoomOut => self.zoom = (self.zoom / ZOOM_STEP).max(1.0),
            HudChange::ZoomReset => self.zoom = HudState::DEFAULT_MAP_ZOOM,
        }
    }

    pub fn layers(&self, level: &Level) -> HudLayers {
        let (map, choices) = (HudLayers::from(&level.hud), &self.choices);
        HudLayers {
            shown: choices.shown.unwrap_or(map.shown),
            status: choices.status.unwrap_or(map.status),
            prompt: choices.prompt.unwrap_or(map.prompt),
            minimap: choices.minimap.unwrap_or(map.minimap),
            debug: choices.debug.unwrap_or(map.debug),
        }
    }

    /// Something happened to this seat's player.
    pub fn feel(&mut self, what: EventKind, now: Instant) {
        match what {
            EventKind::Used(_) => self.used = Some(now),
            EventKind::Hurt(_) | EventKind::Died(_) => self.hurt = Some(now),
            EventKind::Consumed(_) | EventKind::Stored(_) => self.picked_up = Some(now),
            EventKind::Hit { .. } => self.hit = Some(now),
            EventKind::Struck { from } => {
                self.blows.rotate_right(1);
                self.blows[0] = Some((from, now));
            }
            _ => {}
        }
    }

    /// Notices a change of item. Call it for each frame, before `feel`.
    pub fn watch_hands(&mut self, hands: Option<Hands>, now: Instant) {
        let held = hands.map(|hands| (hands.selected, hands.held()));
        if std::mem::replace(&mut self.held, held) != held {
            (self.switched, self.used) = (Some(now), None);
        }
    }

    /// All of the HUD's state but its words.
    pub fn hud<'a>(&self, level: &Level, player: &SeatState, now: Instant) -> HudState<'a> {
        let since = |moment: Option<Instant>| moment.map(|moment| (now - moment).as_secs_f64());
        HudState {
            health: player.health,
            max_health: level.kind(player.kind).max_health,
            armor: player.armor,
            score: player.score,
            hands: player.hands,
            keys: player.keys,
            cheated: player.cheated,
            since_use: since(self.used),
            since_switch: since(self.switched),
            since_hurt: since(self.hurt),
            since_pickup: since(self.picked_up),
            since_hit: since(self.hit),
            blows: self.blows.map(|blow| {
                blow.map(|(from, moment)| Blow {
                    from_degrees: from.degrees(),
                    seconds_ago: (now - moment).as_secs_f64(),
                })
            }),
            map_zoom: self.zoom,
            ..HudState::new(self.layers(level))
        }
    }
}

/// Without the bob and the flashes, for a player who has turned them off.
pub fn to_taste<'a>(state: HudState<'a>, settings: &Settings) -> HudState<'a> {
    HudState {
        speed: if settings.bob { state.speed } else { 0.0 },
        flashes: settings.flashes,
        ..state
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::tests::map;

    #[test]
    fn a_map_sets_a_layer_until_the_player_does() {
        let levels = ["MINIMAP_HUD TRUE", ""].map(|keys| map(keys).level);
        let minimaps = |pane: &Pane| levels.each_ref().map(|level| pane.layers(level).minimap);
        let mut pane = Pane::new(0);
        assert_eq!(minimaps(&pane), [true, false]);
        pane.adjust(HudChange::ToggleMinimap, &levels[1]);
        assert_eq!(minimaps(&pane), [true, true]);
    }
}
