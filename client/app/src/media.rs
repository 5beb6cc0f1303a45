//! A level's pictures and sounds, and which sound goes with each thing that happens.

use crate::settings::UserSettings;
use crate::sound::{Ears, Emitter, SoundBank, Sounds};
use cub3d_core::Cue;
use cub3d_protocol::EventKind::{
    self, Announced, Bumped, DoorOpening, DoorShut, Emerged, Locked, Refused, Touched,
};
use cub3d_protocol::level::{Level, Sound};
use cub3d_render::{Art, ArtError};
use cub3d_sim::{Fixed, Terrain};
use std::sync::Arc;

/// Somebody else's shot is our fight too, within this distance.
const FIGHT_REACH: Fixed = Fixed::from_cells(12.0);

/// The content of each of a level's files.
type Contents = [Arc<[u8]>];

/// Decoding a level's files, which takes longer than a frame.
pub struct DecodeJob(Arc<Level>, Vec<Arc<[u8]>>);

pub struct DecodedLevel(Result<(Art, SoundBank), ArtError>);

impl DecodeJob {
    /// With `mute`, the sounds are passed over.
    pub fn run(self, mute: bool) -> DecodedLevel {
        let DecodeJob(level, files) = self;
        // Pictures first: a huge one needs room for a moment, which the sounds then take.
        let art = Art::in_haste(&level, &files);
        let bank = || if mute { SoundBank::default() } else { SoundBank::decode(&level, &files) };
        DecodedLevel(art.map(|art| (art, bank())))
    }
}

/// The sound of a piece of news.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chime {
    Alarm,
    Relief,
    Triumph,
    Marker,
    Vote,
}

pub struct Media {
    sounds: Sounds,
    /// The level of the last job, until it is left.
    level: Option<Arc<Level>>,
    /// One job at a time, even if its level was left, so that two levels never share the memory.
    is_decoding: bool,
    decoded: Option<DecodedLevel>,
    art: Option<Arc<Art>>,
}

impl Media {
    pub fn new(sounds: Sounds) -> Media {
        Media { sounds, level: None, is_decoding: false, decoded: None, art: None }
    }

    pub fn set_volumes(&mut self, settings: &UserSettings) {
        self.sounds.set_volumes(settings.effects_volume.factor(), settings.music_volume.factor());
    }

    pub fn receive(&mut self, decoded: DecodedLevel) {
        (self.is_decoding, self.decoded) = (false, Some(decoded));
    }

    /// Has a level's files decoded, and lets go of any other's.
    pub fn prepare(
        &mut self,
        wanted: Option<(&Arc<Level>, &Contents)>,
        start: impl FnOnce(DecodeJob),
    ) {
        if !wanted.is_some_and(|(level, _)| self.is_for(level)) {
            (self.level, self.decoded, self.art) = (None, None, None);
            self.sounds.change_map(SoundBank::default());
            if let Some((level, files)) = wanted.filter(|_| !self.is_decoding) {
                (self.level, self.is_decoding) = (Some(level.clone()), true);
                start(DecodeJob(level.clone(), files.to_vec()));
            }
        }
    }

    /// Works toward a level and its files. True on the call that starts the level's music.
    pub fn follow(
        &mut self,
        wanted: Option<(&Arc<Level>, &Contents)>,
        start: impl FnOnce(DecodeJob),
    ) -> Result<bool, ArtError> {
        self.prepare(wanted, start);
        self.art.iter().for_each(|art| art.decode_next());
        let Some((level, decoded)) = self.level.as_ref().zip(self.decoded.take()) else {
            return Ok(false);
        };
        let (art, bank) = decoded.0?;
        self.art = Some(Arc::new(art));
        self.sounds.change_map(bank);
        self.sounds.play_music(&level.music, &level.fight_music);
        self.sounds.play(&level.entry_sound, Emitter::Everywhere, None);
        Ok(true)
    }

    pub fn art_of(&self, level: &Arc<Level>) -> Option<&Arc<Art>> {
        self.art.as_ref().filter(|_| self.is_for(level))
    }

    /// Call on each frame, with the ears of each seat.
    pub fn play_cues(
        &mut self,
        cues: &[Cue],
        ears: impl Iterator<Item = Ears>,
        terrain: Option<Terrain>,
    ) {
        let Media { sounds, level: Some(level), .. } = self else { return };
        let ears: Vec<Ears> = ears.collect();
        let far = |cue: &Cue| ears.iter().map(|it| it.position().distance(cue.position)).min();
        sounds.listen(ears.iter().copied(), terrain);
        if let Some(terrain) = terrain {
            sounds.measure_room(level, terrain);
        }
        sounds.take_late(level);
        let is_near = |cue: &Cue| far(cue).is_some_and(|distance| distance < FIGHT_REACH);
        if cues.iter().any(|cue| is_of_a_fight(level, cue, is_near(cue))) {
            sounds.rouse_music();
        }
        for cue @ &Cue { what, seat, position } in cues {
            // A signal opens a row of doors at once, which is to be no louder than the nearest.
            let is_nearer = |it: &Cue| {
                it.what == what && (far(it), it.position.cell()) < (far(cue), position.cell())
            };
            if matches!(what, DoorOpening(_) | DoorShut(_) | Emerged(_) | Touched(_))
                && cues.iter().any(is_nearer)
            {
                continue;
            }
            let Some(sound) = sound_of(level, what) else { continue };
            let emitter = match seat {
                _ if matches!(what, Announced(_)) => Emitter::Everywhere,
                Some(_) if !matches!(what, DoorOpening(_) | DoorShut(_)) => Emitter::Everywhere,
                _ => Emitter::At(position.x.cells(), position.y.cells()),
            };
            match what {
                Refused(_) | Bumped(_) | Locked(_) => {
                    sounds.play_unless_playing(sound, emitter, terrain)
                }
                _ => sounds.play(sound, emitter, terrain),
            }
        }
    }

    pub fn play_chime(&mut self, chime: Chime) {
        self.sounds.play_built_in(match chime {
            Chime::Alarm => "assets/sound/door-locked.wav",
            Chime::Relief => "assets/sound/key.wav",
            Chime::Triumph => "assets/sound/master-core.wav",
            Chime::Marker => "assets/sound/door-unlock.wav",
            Chime::Vote => "assets/sound/elevator.wav",
        });
    }

    fn is_for(&self, level: &Arc<Level>) -> bool {
        self.level.as_ref().is_some_and(|ours| Arc::ptr_eq(ours, level))
    }
}

/// A seat's own shot at a wall is no fight.
fn is_of_a_fight(level: &Level, cue: &Cue, is_near: bool) -> bool {
    match cue.what {
        EventKind::Hit { .. } | EventKind::Struck { .. } => true,
        EventKind::Used(item) => cue.seat.is_none() && is_near && level.item(item).is_weapon(),
        _ => false,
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
        EventKind::DoorOpening(kind)
        | EventKind::Teleported(kind)
        | EventKind::Emerged(kind)
        | EventKind::Sounded(kind)
        | EventKind::Announced(kind) => level.kind(kind).sound_of_turning(true),
        EventKind::DoorShut(kind) => level.kind(kind).sound_of_turning(false),
        EventKind::Reloading(item) => &level.item(item).reload_sound,
        EventKind::WoundUp(item) => &level.item(item).wind_up_sound,
        EventKind::Stepped(kind) => &level.kind(kind).character()?.step_sound,
        EventKind::Spawned(kind) => &level.kind(kind).character()?.spawn_sound,
        EventKind::Landed(item) | EventKind::Touched(item) => &level.item(item).shot.impact_sound,
        // The victim's cry is the sound of the first two, and the door's is that of the last.
        EventKind::Hit { .. } | EventKind::Struck { .. } | EventKind::FoundSecret => return None,
    })
}
