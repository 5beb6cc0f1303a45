//! Which sound and which words go with each thing that happens.

use crate::sound::{Place, Sounds};
use cub3d_core::Cue;
use cub3d_protocol::Happening;
use cub3d_protocol::level::{Level, Sound};

pub fn play(sounds: &mut Sounds, level: &Level, cue: &Cue) {
    let Some(sound) = sound_of(level, cue.happening) else { return };
    let is_door = matches!(cue.happening, Happening::DoorOpening(_) | Happening::DoorShut(_));
    let place = match cue.seat {
        Some(_) if !is_door => Place::Everywhere,
        _ => Place::At(cue.position.x.cells(), cue.position.y.cells()),
    };
    match cue.happening {
        Happening::Refused(_) | Happening::Bumped(_) | Happening::Locked(_) => {
            sounds.play_unless_playing(sound, place)
        }
        _ => sounds.play(sound, place),
    }
}

/// For what happened to one of our own players.
pub fn notice(level: &Level, happening: Happening) -> Option<String> {
    match happening {
        Happening::FoundSecret => Some("You found a secret!".into()),
        Happening::Stored(item) if level.item(item).is_key() => {
            Some(format!("You have the {}", level.item(item).name.as_deref().unwrap_or("key")))
        }
        _ => None,
    }
}

fn sound_of(level: &Level, happening: Happening) -> Option<&Sound> {
    Some(match happening {
        Happening::Used(item) | Happening::Consumed(item) => &level.item(item).use_sound,
        Happening::Refused(item) | Happening::Locked(item) => &level.item(item).refused_sound,
        Happening::Stored(item) => &level.item(item).get_sound,
        Happening::Hurt(kind) => &level.kind(kind).character()?.hit_sound,
        Happening::Died(kind) => &level.kind(kind).character()?.death_sound,
        Happening::Bumped(kind) => &level.kind(kind).collision_sound,
        Happening::DoorOpening(kind) => &level.kind(kind).door()?.open_sound,
        Happening::DoorShut(kind) => &level.kind(kind).door()?.close_sound,
        Happening::Stepped(kind) => &level.kind(kind).character()?.step_sound,
        Happening::Spawned(kind) => &level.kind(kind).character()?.spawn_sound,
        Happening::Landed(item) => &level.item(item).shot.impact_sound,
        // The victim's cry is the sound of the first two, and the door's is that of the last.
        Happening::Hit { .. } | Happening::Struck { .. } | Happening::FoundSecret => return None,
    })
}
