//! Linux: ALSA's default device, which PipeWire and PulseAudio also serve.
//!
//! The library is opened at run time, so building needs no package and a machine without it
//! only lacks sound.

#![allow(unsafe_code)]

use super::{CHANNELS, CHUNK_TIME, Fallible, Mix, Speaker, Stop};
use libloading::Library;
use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{io, ptr};

const RATE: u32 = Speaker::SAMPLE_RATE.get();
const LATENCY_MICROSECONDS: c_uint = 40_000;
/// A sound card sets the pace by blocking, but a file or null device would take samples without
/// end. So writing stays within this much of a clock that runs a little faster than any card's.
const MOST_AHEAD: Duration = Duration::from_millis(200);
const CLOCK_MARGIN: f64 = 1.002;

const PLAYBACK: c_int = 0;
const SIGNED_16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED: c_int = 3;

type Handle = *mut c_void;

static ALSA: LazyLock<Result<Library, libloading::Error>> =
    // SAFETY: loading the library runs nothing that needs any preparation.
    LazyLock::new(|| unsafe { Library::new("libasound.so.2") });

pub(super) fn play(mix: &Mix, stop: &Stop) -> Fallible<()> {
    let pcm = Pcm::open()?;
    let mut written_until = Instant::now();
    loop {
        pcm.write(&mix.next_chunk().map(|sample| (sample * f32::from(i16::MAX)) as i16))?;
        let now = Instant::now();
        written_until = written_until.max(now) + CHUNK_TIME.div_f64(CLOCK_MARGIN);
        if stop.comes_within((written_until - now).saturating_sub(MOST_AHEAD)) {
            return Ok(());
        }
    }
}

struct Pcm {
    handle: Handle,
    write: unsafe extern "C" fn(Handle, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Handle, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Handle) -> c_int,
}

impl Pcm {
    fn open() -> Fallible<Pcm> {
        type Quieten = unsafe extern "C" fn(extern "C" fn()) -> c_int;
        type Open = unsafe extern "C" fn(*mut Handle, *const c_char, c_int, c_int) -> c_int;
        type Configure =
            unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
        /// Stands in for ALSA's printing, whose arguments it never reads.
        extern "C" fn say_nothing() {}
        const DEFAULT: &CStr = c"default";

        // SAFETY: each type is the function's in ALSA's headers. The library is never unloaded,
        // so they stay valid, and the handle is used only once it is open.
        unsafe {
            let alsa = ALSA.as_ref()?;
            alsa.get::<Quieten>(b"snd_lib_error_set_handler")?(say_nothing);
            let (write, recover) = (*alsa.get(b"snd_pcm_writei")?, *alsa.get(b"snd_pcm_recover")?);
            let close = *alsa.get(b"snd_pcm_close")?;

            let mut handle = ptr::null_mut();
            let status =
                alsa.get::<Open>(b"snd_pcm_open")?(&mut handle, DEFAULT.as_ptr(), PLAYBACK, 0);
            check(status, "no sound device opens")?;
            let pcm = Pcm { handle, write, recover, close };

            let configure = alsa.get::<Configure>(b"snd_pcm_set_params")?;
            let (channels, resample) = (CHANNELS as c_uint, 1);
            let status = configure(
                handle,
                SIGNED_16,
                INTERLEAVED,
                channels,
                RATE,
                resample,
                LATENCY_MICROSECONDS,
            );
            check(status, "the sound device cannot play 16-bit stereo")?;
            Ok(pcm)
        }
    }

    fn write(&self, mut samples: &[i16]) -> Fallible<()> {
        while !samples.is_empty() {
            let frames = (samples.len() / CHANNELS) as c_ulong;
            // SAFETY: the handle is open, and the slice holds that many frames.
            let written = unsafe { (self.write)(self.handle, samples.as_ptr(), frames) };
            match usize::try_from(written) {
                Ok(frames) => samples = &samples[frames * CHANNELS..],
                Err(_) => {
                    // SAFETY: the handle is open. This mends an underrun or a suspend, quietly.
                    let status = unsafe { (self.recover)(self.handle, written as c_int, 1) };
                    check(status, "the sound device is gone")?;
                }
            }
        }
        Ok(())
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.close)(self.handle) };
    }
}

/// ALSA returns the system's error numbers, negated.
fn check(status: c_int, failure: &str) -> Fallible<()> {
    match status {
        0.. => Ok(()),
        _ => Err(format!("{failure}: {}", io::Error::from_raw_os_error(-status)).into()),
    }
}
