//! The sound device. While there is none, there is silence, and a device is looked for every second.

#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;

use rodio::{ChannelCount, SampleRate, Source, nz};
use std::error::Error;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

const CHANNELS: usize = Speaker::CHANNELS.get() as usize;
const CHUNK_TIME: Duration = Duration::from_millis(10);
const CHUNK_FRAMES: usize = Speaker::SAMPLE_RATE.get() as usize / 100;
const CHUNKS_BETWEEN_TRIES: usize = 100;
/// Without a device, the mix is thrown away this many chunks at a time.
const CHUNKS_SKIPPED_AT_ONCE: usize = 10;
/// A device that hangs must not hold up quitting.
const CLOSE_WAIT: Duration = Duration::from_millis(300);

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Plays until it is dropped.
pub struct Speaker {
    stop: Sender<()>,
    closed: Receiver<()>,
}

impl Speaker {
    pub const CHANNELS: ChannelCount = nz!(2);
    pub const SAMPLE_RATE: SampleRate = nz!(48_000);

    /// Plays an endless source of that form, on another thread.
    pub fn play(source: impl Source + Send + 'static) -> Speaker {
        let ((stop, stopped), (close, closed)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::Builder::new().name("sound".into()).spawn(move || {
            keep_playing(&Mix(Arc::new(Mutex::new(source))), &Stop(stopped), device::play);
            drop(close);
        });
        if let Err(error) = thread {
            tracing::warn!("playing without sound: {error}");
        }
        Speaker { stop, closed }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        _ = self.stop.send(());
        _ = self.closed.recv_timeout(CLOSE_WAIT);
    }
}

/// The source, which outlives each device that plays it.
#[derive(Clone)]
struct Mix(Arc<Mutex<dyn Iterator<Item = f32> + Send>>);

impl Mix {
    fn next_chunk(&self) -> [f32; CHUNK_FRAMES * CHANNELS] {
        let mut source = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        std::array::from_fn(|_| source.next().unwrap_or(0.0))
    }
}

struct Stop(Receiver<()>);

impl Stop {
    fn comes_within(&self, wait: Duration) -> bool {
        self.0.recv_timeout(wait) != Err(RecvTimeoutError::Timeout)
    }
}

/// `play` opens the default device, and returns when that fails or when it is told to stop.
fn keep_playing(mix: &Mix, stop: &Stop, mut play: impl FnMut(&Mix, &Stop) -> Fallible<()>) {
    let mut has_warned = false;
    while let Err(cause) = play(mix, stop) {
        if !std::mem::replace(&mut has_warned, true) {
            tracing::warn!("playing without sound until there is a device: {cause}");
        }
        // The mix goes on unheard, or the next device would start with every sound that was missed.
        for _ in 0..CHUNKS_BETWEEN_TRIES / CHUNKS_SKIPPED_AT_ONCE {
            if stop.comes_within(CHUNK_TIME * CHUNKS_SKIPPED_AT_ONCE as u32) {
                return;
            }
            (0..CHUNKS_SKIPPED_AT_ONCE).for_each(|_| _ = mix.next_chunk());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counting() -> Mix {
        Mix(Arc::new(Mutex::new((0..).map(|sample| sample as f32))))
    }

    #[test]
    fn a_device_that_went_away_is_opened_again_and_what_it_missed_is_skipped() {
        let ((_alive, stopped), mut firsts) = (mpsc::channel(), Vec::new());
        keep_playing(&counting(), &Stop(stopped), |mix, _| {
            firsts.push(mix.next_chunk()[0]);
            if firsts.len() == 1 { Err("unplugged".into()) } else { Ok(()) }
        });
        // One chunk was played, and a second of stereo was not.
        assert_eq!(firsts, [0.0, 960.0 + 96_000.0]);
    }

    #[test]
    fn quitting_ends_the_search_for_a_device() {
        let ((stop, stopped), mut tries) = (mpsc::channel(), 0);
        keep_playing(&counting(), &Stop(stopped), |_, _| {
            tries += 1;
            stop.send(()).unwrap();
            Err("none".into())
        });
        assert_eq!(tries, 1);
    }
}
