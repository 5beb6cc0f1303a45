//! Which sound and which words go with each thing that happens.

use crate::sound::{Place, Sounds};
use cub3d_core::Cue;
use cub3d_protocol::EventKind;
use cub3d_protocol::level::{Level, Sound};

pub fn play(sounds: &mut Sounds, level: &Level, cue: &Cue) {
    let Some(sound) = sound_of(level, cue.what) else { return };
    let is_door = matches!(cue.what, EventKind::DoorOpening(_) | EventKind::DoorShut(_));
    let place = match cue.seat {
        Some(_) if !is_door => Place::Everywhere,
        _ => Place::At(cue.position.x.cells(), cue.position.y.cells()),
    };
    match cue.what {
        EventKind::Refused(_) | EventKind::Bumped(_) | EventKind::Locked(_) => {
            sounds.play_unless_playing(sound, place)
        }
        _ => sounds.play(sound, place),
    }
}

/// For what happened to one of our own players.
pub fn notice(level: &Level, what: EventKind) -> Option<String> {
    match what {
        EventKind::FoundSecret => Some("You found a secret!".into()),
        EventKind::Stored(item) if level.item(item).is_key() => {
            Some(format!("You have the {}", level.item(item).name.as_deref().unwrap_or("key")))
        }
        _ => None,
    }
}

fn sound_of(level: &Level, what: EventKind) -> Option<&Sound> {
    Some(match what {
        EventKind::Used(item) | EventKind::Consumed(item) => &level.item(item).use_sound,
        EventKind::Refused(item) | EventKind::Locked(item) => &level.item(item).refused_sound,
        EventKind::Stored(item) => &level.item(item).get_sound,
        EventKind::Hurt(kind) => &level.kind(kind).character()?.hit_sound,
        EventKind::Died(kind) => &level.kind(kind).character()?.death_sound,
        EventKind::Bumped(kind) => &level.kind(kind).collision_sound,
        EventKind::DoorOpening(kind) => &level.kind(kind).door()?.open_sound,
        EventKind::DoorShut(kind) => &level.kind(kind).door()?.close_sound,
        EventKind::Stepped(kind) => &level.kind(kind).character()?.step_sound,
        EventKind::Spawned(kind) => &level.kind(kind).character()?.spawn_sound,
        EventKind::Landed(item) => &level.item(item).shot.impact_sound,
        // The victim's cry is the sound of the first two, and the door's is that of the last.
        EventKind::Hit { .. } | EventKind::Struck { .. } | EventKind::FoundSecret => return None,
    })
}
