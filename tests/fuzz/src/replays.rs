//! Levels and replays. Either is watched as in a window, so the renderer gets what was accepted.

use crate::pair::{MAP, Pair};
use crate::{Target, assert_printable, damage, media};
use cub3d_app::{App, AppEvent, AppRequest, Graphics, Replay};
use cub3d_core::Playback;
use cub3d_input::{Button, Key, WindowEvent};
use cub3d_protocol::Hash;
use cub3d_protocol::level::{Level, Medium};
use cub3d_render::Canvas;
use cub3d_replay::Writer;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde_json::Value;
use std::io::{Cursor, Write};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

pub const LEVEL: Target =
    Target { name: "level", check: check_level, seeds: || vec![vec![0], vec![1]] };
pub const REPLAY: Target = Target { name: "replay", check: check_replay, seeds: replay_seeds };

const FIRST_LINE: &[u8] = b"cub3d replay 1\n";
const WIDTH: usize = 67;
const HEIGHT: usize = 41;

/// A short replay, in its parts.
struct Sample {
    level: Level,
    setting: Value,
    /// Their blocks, as they are in the file.
    files: Vec<u8>,
    last_tick: [u8; 4],
    reel: Value,
}

static SAMPLE: LazyLock<Sample> = LazyLock::new(|| {
    // Tiny files stand in for the art, which would take most of the time to decode.
    let mut level = MAP.map.level.clone();
    let files = level.files.iter_mut().map(|file| {
        let bytes =
            if file.medium == Medium::Picture { media::XPM } else { media::SCORE }.as_bytes();
        (file.hash, file.size) = (Hash::of(bytes), bytes.len() as u32);
        Arc::from(bytes)
    });
    let files: Vec<_> = files.collect();
    let mut pair = Pair::new(MAP.clone(), |it| it.records = true);
    pair.play(80);
    let frames: Vec<_> = std::iter::from_fn(|| pair.host.poll_recorded_frame()).collect();
    let (mut file, mode) = (Vec::new(), frames[0].recording.mode.clone());
    let mut writer = Writer::new(&mut file, mode, level.clone(), &files).unwrap();
    frames.into_iter().skip(8).step_by(5).for_each(|it| writer.add(it.frame).unwrap());
    writer.flush().unwrap();

    let (mut rest, mut blocks) = (&file[FIRST_LINE.len()..], Vec::new());
    while let Some(length) = rest.first_chunk().map(|it| u32::from_le_bytes(*it) as usize) {
        blocks.extend(rest.split_off(..8 + length));
    }
    let [setting, files @ .., reel] = &blocks[..] else { panic!("a block is missing") };
    let json = |block: &[u8]| serde_json::from_reader(ZlibDecoder::new(&block[8..])).unwrap();
    let last_tick = reel[4..8].try_into().unwrap();
    Sample { level, setting: json(setting), files: files.concat(), last_tick, reel: json(reel) }
});

fn file(setting: &Value, reel: &Value) -> Vec<u8> {
    let block = |tick: [u8; 4], json: &Value| {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::none());
        packer.write_all(json.to_string().as_bytes()).unwrap();
        let packed = packer.finish().unwrap();
        [&(packed.len() as u32).to_le_bytes()[..], &tick, &packed].concat()
    };
    [FIRST_LINE, &block([0; 4], setting), &SAMPLE.files, &block(SAMPLE.last_tick, reel)].concat()
}

/// The first byte says whether the rest edits the level as a server sends it, or as a replay has it.
fn check_level(input: &[u8]) -> bool {
    let Some((form, edits)) = input.split_first() else { return false };
    let mut setting = SAMPLE.setting.clone();
    if form % 4 == 0 {
        let mut bytes = SAMPLE.level.encode();
        damage::bytes(&mut bytes, edits);
        let Ok(level) = Level::decode(&bytes) else { return false };
        setting["level"] = serde_json::to_value(level).expect("a level is JSON");
    } else {
        damage::json(&mut setting, edits);
    }
    watch(file(&setting, &SAMPLE.reel))
}

/// An input is a file, or else edits to the frames.
fn check_replay(input: &[u8]) -> bool {
    if input.starts_with(b"cub3d") {
        return watch(input.to_vec());
    }
    let mut reel = SAMPLE.reel.clone();
    damage::json(&mut reel, input);
    watch(file(&SAMPLE.setting, &reel))
}

fn replay_seeds() -> Vec<Vec<u8>> {
    vec![Vec::new(), file(&SAMPLE.setting, &SAMPLE.reel)]
}

fn watch(file: Vec<u8>) -> bool {
    let playback = Playback::new(Cursor::new(file));
    let Ok(playback) = playback.inspect_err(|it| assert_printable(&it.to_string())) else {
        return false;
    };
    let replay = Replay::new(playback, "fuzz.replay".into());
    let (mut app, _) = App::new(replay, Default::default(), Graphics::default(), 1);
    let (mut events, mut pixels) = (Vec::new(), vec![0; WIDTH * HEIGHT]);
    for key in [None, None, None, Some(Key::N), Some(Key::M), Some(Key::End), Some(Key::Home)] {
        events.extend(key.map(|key| AppEvent::Window(WindowEvent::Pressed(Button::Key(key)))));
        let canvas = &mut Canvas::new(&mut pixels, WIDTH, HEIGHT);
        let elapsed = Duration::from_millis(190);
        for request in app.frame(std::mem::take(&mut events), elapsed, Some(canvas)) {
            match request {
                AppRequest::Decode(job) => events.push(AppEvent::Decoded(job.run(false))),
                AppRequest::Fail(cause) => {
                    assert_printable(&cause);
                    return false;
                }
                _ => {}
            }
        }
    }
    true
}
