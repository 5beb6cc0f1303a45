//! Which sound goes with each thing that happens.

use crate::sound::{Place, Sounds};
use cub3d_core::Cue;
use cub3d_protocol::Happening;
use cub3d_protocol::level::{Form, Level, Sound};

pub fn play(sounds: &mut Sounds, level: &Level, cue: &Cue) {
    let Some(sound) = sound_of(level, cue.happening) else { return };
    let is_door = matches!(cue.happening, Happening::DoorOpening(_) | Happening::DoorShut(_));
    let place = match cue.seat {
        Some(_) if !is_door => Place::Everywhere,
        _ => Place::At(cue.position.x.cells(), cue.position.y.cells()),
    };
    match cue.happening {
        Happening::Refused(_) | Happening::Bumped(_) => sounds.play_unless_playing(sound, place),
        _ => sounds.play(sound, place),
    }
}

fn sound_of(level: &Level, happening: Happening) -> Option<&Sound> {
    let door = |kind| match &level.kind(kind).form {
        Form::Door(door) => Some(door),
        _ => None,
    };
    Some(match happening {
        Happening::Used(item) | Happening::Consumed(item) => &level.item(item).use_sound,
        Happening::Refused(item) => &level.item(item).refused_sound,
        Happening::Stored(item) => &level.item(item).get_sound,
        Happening::Hurt(kind) => &level.kind(kind).character()?.hit_sound,
        Happening::Died(kind) => &level.kind(kind).character()?.death_sound,
        Happening::Bumped(kind) => &level.kind(kind).collision_sound,
        Happening::DoorOpening(kind) => &door(kind)?.open_sound,
        Happening::DoorShut(kind) => &door(kind)?.close_sound,
        // The victim's cry is its sound.
        Happening::Hit { .. } | Happening::Struck { .. } => return None,
    })
}
