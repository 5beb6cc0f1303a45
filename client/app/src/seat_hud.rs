//! What one seat's HUD remembers between frames.

use crate::input::Action;
use crate::settings::UserSettings;
use cub3d_core::{Cue, Eye, Game};
use cub3d_hud::{Blow, HudLayers, HudState};
use cub3d_protocol::level::Level;
use cub3d_protocol::{EventKind, Profile, SeatState};
use cub3d_sim::ItemId;
use std::time::Duration;

const ZOOM_STEP: f64 = 1.2;
const MOST_ZOOM: f64 = 1000.0;

pub struct SeatHud {
    /// The connection's number for the seat, which stays when another seat leaves.
    pub seat: u8,
    /// The layers that the player has set, in the order of `HudLayers`. They win over every map's.
    layers: [Option<bool>; 5],
    held: Option<(u8, Option<ItemId>)>,
    /// The health and armour of the last frame.
    vigour: u32,
    /// Only the zoom and the times since things happened are kept up here.
    state: HudState<'static>,
}

impl SeatHud {
    pub fn new(seat: u8) -> SeatHud {
        let state = HudState::new(HudLayers::from(&Default::default()));
        SeatHud { seat, layers: [None; 5], held: None, vigour: 0, state }
    }

    /// Passes over an action that is not about the HUD.
    pub fn adjust(&mut self, action: Action, level: &Level) {
        let (now, zoom) = (self.layers(level), &mut self.state.map_zoom);
        let [shown, status, prompt, minimap, debug] = &mut self.layers;
        match action {
            Action::ToggleHud => *shown = Some(!now.shown),
            Action::ToggleStatus => *status = Some(!now.status),
            Action::TogglePrompt => *prompt = Some(!now.prompt),
            Action::ToggleMinimap => *minimap = Some(!now.minimap),
            Action::ToggleDebug => *debug = Some(!now.debug),
            Action::ZoomIn => *zoom = (*zoom * ZOOM_STEP).min(MOST_ZOOM),
            Action::ZoomOut => *zoom = (*zoom / ZOOM_STEP).max(1.0),
            Action::ZoomReset => *zoom = HudState::DEFAULT_MAP_ZOOM,
            _ => {}
        }
    }

    pub fn layers(&self, level: &Level) -> HudLayers {
        let map = HudLayers::from(&level.hud);
        let [shown, status, prompt, minimap, debug] = self.layers;
        HudLayers {
            shown: shown.unwrap_or(map.shown),
            status: status.unwrap_or(map.status),
            prompt: prompt.unwrap_or(map.prompt),
            minimap: minimap.unwrap_or(map.minimap),
            debug: debug.unwrap_or(map.debug),
        }
    }

    /// Call on each frame, with the cues of every seat.
    pub fn advance(&mut self, elapsed: Duration, game: Option<&Game>, cues: &[Cue]) {
        let HudState {
            since_use,
            since_switch,
            since_hurt,
            since_pickup,
            since_hit,
            since_kill,
            recent_harm,
            blows,
            ..
        } = &mut self.state;
        let timers =
            [&mut *since_use, since_switch, since_hurt, since_pickup, since_hit, since_kill];
        let blow_timers = blows.iter_mut().flatten().map(|blow| &mut blow.seconds_ago);
        timers.into_iter().flatten().chain(blow_timers).for_each(|it| *it += elapsed.as_secs_f64());

        let Some(game) = game else { return };
        let vigour = game.seat(self.seat).map_or(0, |it| it.health.saturating_add(it.armor));
        let lost = std::mem::replace(&mut self.vigour, vigour).saturating_sub(vigour);
        let healed = HudState::HEAVY_HARM * elapsed.as_secs_f64();
        *recent_harm = (recent_harm.min(HudState::HEAVY_HARM) - healed).max(0.0) + f64::from(lost);
        let held = game.seat(self.seat).map(|player| (player.hands.selected, player.hands.held()));
        if std::mem::replace(&mut self.held, held) != held {
            (*since_switch, *since_use) = (Some(0.0), None);
        }
        for cue in cues.iter().filter(|cue| cue.seat == Some(self.seat)) {
            match cue.what {
                EventKind::Used(_) => *since_use = Some(0.0),
                EventKind::Hurt(_) | EventKind::Died(_) => *since_hurt = Some(0.0),
                EventKind::Consumed(_) | EventKind::Stored(_) | EventKind::Teleported(_) => {
                    *since_pickup = Some(0.0)
                }
                EventKind::Hit { killed: false } => *since_hit = Some(0.0),
                EventKind::Hit { killed: true } => *since_kill = Some(0.0),
                EventKind::Struck { from } => {
                    blows.rotate_right(1);
                    blows[0] = Some(Blow { from_degrees: from.degrees(), seconds_ago: 0.0 });
                }
                _ => {}
            }
        }
    }

    /// How far the last shot still lifts the view.
    pub fn kick_degrees(&self, level: &Level) -> f64 {
        let held = self.held.and_then(|(_, item)| level.items.get(usize::from(item?.0)));
        held.map_or(0.0, |item| item.shot.kick_after(self.state.since_use))
    }

    /// All of the HUD's state but its words.
    pub fn state(
        &self,
        level: &Level,
        player: &SeatState,
        profile: &Profile,
        eye: Eye,
        settings: &UserSettings,
    ) -> HudState<'static> {
        HudState {
            layers: self.layers(level),
            health: player.health,
            max_health: level.kind(player.kind).max_health,
            armor: player.armor,
            score: player.score,
            hands: player.hands,
            keys: player.keys,
            cheated: player.cheated,
            power: player.power,
            colour: Some(settings.teams().worn(profile.team, profile.colour)),
            speed: if settings.bob { eye.speed } else { 0.0 },
            flashes: settings.flashes,
            crosshair: settings.crosshair.0,
            crosshair_colour: settings.crosshair_colour.0,
            ..self.state
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::map;

    #[test]
    fn a_map_sets_a_layer_until_the_player_does() {
        let levels = ["MINIMAP_HUD TRUE", ""].map(|keys| map(keys).level);
        let minimaps = |hud: &SeatHud| levels.each_ref().map(|level| hud.layers(level).minimap);
        let mut hud = SeatHud::new(0);
        assert_eq!(minimaps(&hud), [true, false]);
        hud.adjust(Action::ToggleMinimap, &levels[1]);
        assert_eq!(minimaps(&hud), [true, true]);
    }
}
