//! A level's sounds, placed around the seats and mixed for the speaker.

mod bank;
mod hearing;
mod limiter;
mod stereo;
mod voice;

use cub3d_platform::Speaker;
use cub3d_protocol::level::{FileId, Sound};
use limiter::Limiter;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use rodio::Source;
use rodio::mixer::{self, Mixer};
use stereo::Stereo;
use voice::{Remote, Voice};

#[cfg(test)]
mod tests;

pub use bank::Bank;
pub use hearing::{Listener, Place};

/// Past either of these, a new sound is not played.
const MAX_COPIES: usize = 50;
const MAX_VOICES: usize = 128;

pub struct Sounds {
    mixer: Mixer,
    bank: Bank,
    playing: Vec<Playing>,
    listeners: Vec<Listener>,
    random: Pcg32,
    /// The player's own, for each `Track`.
    volumes: [f32; 2],
}

#[derive(Clone, Copy)]
enum Track {
    Effects,
    Music,
}

struct Playing {
    files: Vec<FileId>,
    track: Track,
    volume: f32,
    place: Place,
    remote: Remote,
}

impl Sounds {
    /// With the endless mix, for a `Speaker`. If that is dropped, every sound ends at once.
    pub fn new(random: Pcg32) -> (Sounds, impl Source + Send + 'static) {
        let (mixer, mix) = mixer::mixer(Speaker::CHANNELS, Speaker::SAMPLE_RATE);
        let (playing, listeners) = (Vec::new(), Vec::new());
        let sounds =
            Sounds { mixer, bank: Bank::default(), playing, listeners, random, volumes: [1.0; 2] };
        (sounds, Stereo::new(Limiter::new(mix)))
    }

    /// Each from 0 to 1. What is playing follows at the next `listen`.
    pub fn set_volumes(&mut self, effects: f64, music: f64) {
        // Squared, so that half way sounds about half as loud.
        self.volumes = [effects, music].map(|share| (share * share) as f32);
    }

    /// Stops all that is playing, and takes another level's sounds.
    pub fn change_map(&mut self, bank: Bank) {
        self.playing.clear();
        self.bank = bank;
    }

    /// Call on each frame: what is playing follows the seats as they move and turn.
    pub fn listen(&mut self, listeners: impl Iterator<Item = Listener>) {
        self.listeners.clear();
        self.listeners.extend(listeners);
        self.playing.retain(|playing| playing.remote.is_playing());
        for playing in &self.playing {
            playing.remote.set_gains(self.gains(playing.track, playing.place, playing.volume));
        }
    }

    pub fn play(&mut self, sound: &Sound, place: Place) {
        self.start(Track::Effects, sound, place);
    }

    pub fn play_music(&mut self, music: &Sound) {
        self.start(Track::Music, music, Place::Everywhere);
    }

    fn start(&mut self, track: Track, sound: &Sound, place: Place) {
        // A loop never ends, so each new copy would only make it louder for good.
        if sound.looped && self.copies(sound).any(|copy| copy.place == place) {
            return;
        }
        if self.copies(sound).count() >= MAX_COPIES || self.playing.len() >= MAX_VOICES {
            return;
        }
        let volume = if sound.volume > 0.0 { sound.volume.min(1.0) } else { 0.0 };
        let gains = self.gains(track, place, volume);
        let clip = sound.files.choose(&mut self.random).and_then(|file| self.bank.clips.get(file));
        let Some(clip) = clip.filter(|_| sound.looped || gains != [0.0; 2]) else { return };
        let (voice, remote) =
            Voice::new(clip.clone(), sound.looped, place != Place::Everywhere, gains);
        self.mixer.add(Stereo::new(voice));
        self.playing.push(Playing { files: sound.files.clone(), track, volume, place, remote });
    }

    /// For a cause that repeats on every tick, such as an empty gun or walking into a wall.
    pub fn play_unless_playing(&mut self, sound: &Sound, place: Place) {
        let own = place == Place::Everywhere;
        // Somebody else's, far away, must not silence a seat's own.
        if !self.copies(sound).any(|copy| !own || copy.place == place) {
            self.play(sound, place);
        }
    }

    fn copies(&self, sound: &Sound) -> impl Iterator<Item = &Playing> {
        self.playing.iter().filter(|copy| copy.files == sound.files && copy.remote.is_playing())
    }

    fn gains(&self, track: Track, place: Place, volume: f32) -> [f32; 2] {
        hearing::gains(place, &self.listeners)
            .map(|gain| gain * volume * self.volumes[track as usize])
    }
}
