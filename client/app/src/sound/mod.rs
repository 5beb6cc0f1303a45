//! A level's sounds, placed around the seats and mixed for the speaker.

mod acoustics;
mod mixing;
mod music;
mod reverb;
mod sequencer;
mod synth;

use cub3d_assets::builtin::{self, File};
use cub3d_assets::{Audio, Clip, Mood};
use cub3d_protocol::level::{FileId, FileTally, Level, Medium, Sound};
use cub3d_sim::{Point, Terrain};
use mixing::{Heard, Limiter, Mix, Playhead, RoomHandle, Stereo, Voice, VoiceHandle};
use music::{Layer, Music, Track};
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use rodio::Source;
use rodio::mixer::{self, Mixer};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

#[cfg(test)]
mod tests;

pub use mixing::{CHANNELS, SAMPLE_RATE};

/// Past either of these, a new sound is not played.
const MAX_COPIES: usize = 50;
const MAX_VOICES: usize = 128;
/// The same for effects that are scores, each of which needs a synthesiser.
const MAX_SCORES: usize = 2;

pub struct Sounds {
    /// What goes into the first has the room's echo.
    in_room: Mixer,
    direct: Mixer,
    room: RoomHandle,
    bank: SoundBank,
    playing: Vec<ActiveSound>,
    built_in: Option<VoiceHandle>,
    music: Option<VoiceHandle>,
    /// Tells the music of a fight.
    alarm: Arc<AtomicBool>,
    listeners: Vec<Ears>,
    random: Pcg32,
    /// The player's volume for each `VolumeGroup`.
    volumes: [f32; 2],
}

#[derive(Clone, Copy)]
enum VolumeGroup {
    Effects,
    Music,
}

struct ActiveSound {
    files: Vec<FileId>,
    is_score: bool,
    volume: f32,
    emitter: Emitter,
    handle: VoiceHandle,
}

impl Sounds {
    /// Also returns the endless mix, for the speaker. If the mix is dropped, every sound ends at once.
    pub fn new(random: Pcg32) -> (Sounds, impl Source + Send + 'static) {
        let [(in_room, echoing), (direct, dry)] =
            [(); 2].map(|()| mixer::mixer(CHANNELS, SAMPLE_RATE));
        let room = RoomHandle::default();
        let mix = Mix::new(echoing, dry, room.clone());
        let (playing, listeners) = (Vec::new(), Vec::new());
        let sounds = Sounds {
            in_room,
            direct,
            room,
            bank: SoundBank::default(),
            playing,
            built_in: None,
            music: None,
            alarm: Arc::default(),
            listeners,
            random,
            volumes: [1.0; 2],
        };
        (sounds, Stereo::new(Limiter::new(mix)))
    }

    /// Volumes are from 0 to 1. What is playing follows at the next `listen`.
    pub fn set_volumes(&mut self, effects: f64, music: f64) {
        // Squared, so that half way sounds about half as loud.
        self.volumes = [effects, music].map(|share| (share * share) as f32);
    }

    /// Stops all that is playing, and takes another level's sounds.
    pub fn change_map(&mut self, bank: SoundBank) {
        self.playing.clear();
        (self.bank, self.music) = (bank, None);
    }

    /// Call on each frame. It asks for all the late sounds, and decodes one that has come.
    pub fn take_late(&mut self, level: &Level) {
        let SoundBank { audio, late } = &mut self.bank;
        let come = late.iter().enumerate().filter_map(|(place, it)| Some((place, it.1.content()?)));
        let Some((place, bytes)) = come.min_by_key(|(place, _)| *place) else { return };
        let (id, _) = late.remove(place);
        audio.extend(Audio::decode(bytes).map(|decoded| (id, decoded)));
        if self.music.is_none() {
            self.play_music(&level.music, &level.fight_music);
        }
    }

    /// Call on each frame: what is playing follows the seats as they move and turn. With no
    /// terrain, here and below, nothing muffles.
    pub fn listen(&mut self, listeners: impl Iterator<Item = Ears>, terrain: Option<Terrain>) {
        self.listeners.clear();
        self.listeners.extend(listeners);
        self.playing.retain(|playing| playing.handle.is_playing());
        for playing in &self.playing {
            playing.handle.set(self.heard(
                VolumeGroup::Effects,
                playing.emitter,
                playing.volume,
                terrain,
            ));
        }
        if let Some(music) = &self.music {
            music.set(self.heard(VolumeGroup::Music, Emitter::Everywhere, 1.0, None));
        }
    }

    /// Gives the effects the echo of where the seats stand. Seats in two rooms get the mean.
    pub fn measure_room(&self, level: &Level, terrain: Terrain) {
        let (mut mean, seats) = (reverb::Room::default(), self.listeners.len() as f32);
        for ears in &self.listeners {
            let room = acoustics::room_at(ears.position(), level, terrain);
            mean.seconds += room.seconds / seats;
            mean.level += room.level / seats;
        }
        self.room.set(mean);
    }

    /// Does nothing while one of their files is late, since the two must start together.
    pub fn play_music(&mut self, music: &Sound, fight: &Sound) {
        let is_late = |file| self.bank.late.iter().any(|(late, _)| late == file);
        if music.files.iter().chain(&fight.files).any(is_late) {
            return;
        }
        let mut layer = |sound: &Sound, looped, mood| {
            let audio = self.bank.audio.get(sound.files.choose(&mut self.random)?)?;
            Some(Layer { track: Track::new(audio, looped), volume: volume_of(sound), mood })
        };
        let fight = layer(fight, true, Mood::Fight);
        let music =
            layer(music, music.looped, if fight.is_some() { Mood::Calm } else { Mood::Always });
        self.alarm = Arc::default();
        let music = Music::new(music.into_iter().chain(fight).collect(), self.alarm.clone());
        let heard = self.heard(VolumeGroup::Music, Emitter::Everywhere, 1.0, None);
        let (voice, handle) = Voice::new(Box::new(music), false, heard);
        self.direct.add(Stereo::new(voice));
        self.music = Some(handle);
    }

    /// Call at each blow of a fight. The music settles by itself when they stop.
    pub fn rouse_music(&self) {
        self.alarm.store(true, Relaxed);
    }

    pub fn play(&mut self, sound: &Sound, emitter: Emitter, terrain: Option<Terrain>) {
        // A loop never ends, so each new copy would only make it louder for good.
        if sound.looped && self.copies(sound).any(|copy| copy.emitter == emitter) {
            return;
        }
        if self.copies(sound).count() >= MAX_COPIES || self.playing.len() >= MAX_VOICES {
            return;
        }
        let volume = volume_of(sound);
        let heard = self.heard(VolumeGroup::Effects, emitter, volume, terrain);
        let audio = sound.files.choose(&mut self.random).and_then(|file| self.bank.audio.get(file));
        let Some(audio) = audio.filter(|_| sound.looped || heard.gains != [0.0; 2]) else { return };
        let is_score = matches!(audio, Audio::Score(_));
        if is_score && self.playing.iter().filter(|it| it.is_score).count() >= MAX_SCORES {
            return;
        }
        let mut track = Track::new(audio, sound.looped);
        let frames = Box::new(std::iter::from_fn(move || track.next(0.0)));
        let (voice, handle) = Voice::new(frames, emitter != Emitter::Everywhere, heard);
        self.in_room.add(Stereo::new(voice));
        self.playing.push(ActiveSound {
            files: sound.files.clone(),
            is_score,
            volume,
            emitter,
            handle,
        });
    }

    /// Plays a short sound of the game's own, which the level need not hold, in place of the last.
    pub fn play_built_in(&mut self, path: &str) {
        let Some(Ok(clip)) = builtin::file(path).map(Clip::decode) else { return };
        let heard = self.heard(VolumeGroup::Effects, Emitter::Everywhere, 1.0, None);
        let (voice, handle) =
            Voice::new(Box::new(Playhead::new(Arc::new(clip), false)), false, heard);
        self.direct.add(Stereo::new(voice));
        self.built_in = Some(handle);
    }

    /// For a cause that repeats on every tick, such as an empty gun or walking into a wall.
    pub fn play_unless_playing(
        &mut self,
        sound: &Sound,
        emitter: Emitter,
        terrain: Option<Terrain>,
    ) {
        let own = emitter == Emitter::Everywhere;
        // Somebody else's, far away, must not silence a seat's own.
        if !self.copies(sound).any(|copy| !own || copy.emitter == emitter) {
            self.play(sound, emitter, terrain);
        }
    }

    fn copies(&self, sound: &Sound) -> impl Iterator<Item = &ActiveSound> {
        self.playing.iter().filter(|copy| copy.files == sound.files && copy.handle.is_playing())
    }

    fn heard(
        &self,
        group: VolumeGroup,
        emitter: Emitter,
        volume: f32,
        terrain: Option<Terrain>,
    ) -> Heard {
        let heard = place(emitter, &self.listeners, terrain);
        Heard {
            gains: heard.gains.map(|gain| gain * volume * self.volumes[group as usize]),
            ..heard
        }
    }
}

fn volume_of(sound: &Sound) -> f32 {
    if sound.volume > 0.0 { sound.volume.min(1.0) } else { 0.0 }
}

/// In cells: a sound is at its full volume within the first, and silent beyond the second.
const NEAR: f64 = 2.0;
const FAR: f64 = 32.0;
/// Each such distance past `NEAR` weakens a sound: to a half, then to a third, and so on.
const ROLL_OFF: f64 = 8.0;
/// What the far ear loses of a sound from one side. All of it would sound like a broken earphone.
const DEEPEST_PAN: f64 = 0.8;
/// What is left of a sound's volume and clarity through a wall, which passes little above 600 Hz.
const WALLED_VOLUME: f64 = 0.55;
const WALLED_CLARITY: f32 = 0.11;

/// A seat's ears.
#[derive(Clone, Copy, Debug)]
pub struct Ears {
    pub x: f64,
    pub y: f64,
    pub yaw_degrees: f64,
}

impl Ears {
    pub fn position(&self) -> Point {
        Point::from_cells(self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Emitter {
    /// Music, and what a seat's own player does.
    Everywhere,
    /// In cells.
    At(f64, f64),
}

/// A sound at full volume, as the seat that hears it best does.
fn place(emitter: Emitter, listeners: &[Ears], terrain: Option<Terrain>) -> Heard {
    let Emitter::At(x, y) = emitter else { return Heard { gains: [1.0; 2], clarity: 1.0 } };
    let heard = listeners.iter().map(|ears| {
        let distance = (x - ears.x).hypot(y - ears.y);
        let beyond = (distance - NEAR).max(0.0);
        let loudness = (1.0 - beyond / (FAR - NEAR)).max(0.0) / (1.0 + beyond / ROLL_OFF);
        let muffling = terrain.filter(|_| loudness > 0.0).map_or(0.0, |terrain| {
            acoustics::muffling(ears.position(), Point::from_cells(x, y), terrain)
        });
        let loudness = loudness * WALLED_VOLUME.powf(muffling.into());
        let (sin, cos) = ears.yaw_degrees.to_radians().sin_cos();
        // Within a cell it moves to the middle, so that walking over it does not flip the sides.
        let rightward = ((y - ears.y) * cos - (x - ears.x) * sin) / distance.max(1.0);
        let gains = [rightward, -rightward]
            .map(|away| (loudness * (1.0 - DEEPEST_PAN * away.max(0.0))) as f32);
        (loudness, Heard { gains, clarity: WALLED_CLARITY.powf(muffling) })
    });
    let best = heard.max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(Heard { gains: [0.0; 2], clarity: 1.0 }, |(_, heard)| heard)
}

/// A level's sounds, decoded once.
#[derive(Default)]
pub struct SoundBank {
    audio: HashMap<FileId, Audio>,
    /// The built-in sounds that a browser has yet to fetch.
    late: Vec<(FileId, &'static File)>,
}

impl SoundBank {
    /// `files` holds the content of each of `level.files`. A game can go on without a sound, so
    /// one that no honest server would send is only reported.
    pub fn decode(level: &Level, files: &[Arc<[u8]>]) -> SoundBank {
        let mut bank = SoundBank::default();
        let mut tally = FileTally::default();
        let files = (0..=u16::MAX).zip(level.files.iter().zip(files));
        for (number, (file, bytes)) in files.filter(|(_, (file, _))| file.medium == Medium::Sound) {
            if let Some(late) = File::with_digest(file.hash.into()).filter(|_| bytes.is_empty()) {
                bank.late.push((FileId(number), late));
                continue;
            }
            match Audio::decode(bytes) {
                Ok(audio) => {
                    if let Err(excess) = tally.add(bytes.len(), audio.samples()) {
                        tracing::warn!("{excess}; the rest of its sounds are silent");
                        break;
                    }
                    bank.audio.insert(FileId(number), audio);
                }
                Err(error) => tracing::warn!("the level's file {number} is silent: {error}"),
            }
        }
        bank
    }
}
