//! Draws shots and encodes them as a GIF, on a thread that may fall behind the game.

use crate::shot::picture;
use anyhow::Context;
use cub3d_hud::{Hud, HudState};
use cub3d_protocol::level::Level;
use cub3d_render::{Art, Camera, Canvas, Renderer, Scene, split_screen};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

/// A GIF counts in hundredths of a second.
pub const FRAME_TIME: Duration = Duration::from_millis(80);
/// From 1, which picks each frame's colours best, to 30, which picks them soonest.
const PALETTE_SPEED: i32 = 20;

pub struct Set {
    pub level: Arc<Level>,
    pub files: Vec<Arc<[u8]>>,
}

/// All that one view of one frame shows. It is far smaller than its pixels.
pub struct Shot {
    pub set: Arc<Set>,
    pub scene: Scene,
    pub camera: Camera,
    pub hud: HudState<'static>,
    pub name: String,
}

type Views = Vec<Option<Shot>>;

pub struct Film {
    frames: Sender<Views>,
    developing: JoinHandle<anyhow::Result<usize>>,
}

impl Film {
    /// `path` names `file` in an error.
    pub fn start(file: File, path: &Path, size: (usize, usize)) -> Film {
        let (file, failure) = (BufWriter::new(file), format!("cannot write {}", path.display()));
        let (frames, exposed) = mpsc::channel();
        let developing = std::thread::spawn(move || develop(exposed, size, file).context(failure));
        Film { frames, developing }
    }

    /// A failure is told by `finish`.
    pub fn add(&mut self, views: Views) {
        _ = self.frames.send(views);
    }

    /// Returns the number of frames.
    pub fn finish(self) -> anyhow::Result<usize> {
        drop(self.frames);
        self.developing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn develop(
    frames: Receiver<Views>,
    size: (usize, usize),
    mut file: impl Write,
) -> anyhow::Result<usize> {
    let mut gif = GifEncoder::new_with_speed(&mut file, PALETTE_SPEED);
    gif.set_repeat(Repeat::Infinite)?;
    let (mut renderer, mut hud) = (Renderer::default(), Hud::default());
    let (mut pixels, mut count) = (vec![0; size.0 * size.1], 0);
    let mut art_by_view: [Option<(Arc<Set>, Art)>; 4] = Default::default();
    for views in frames {
        let mut window = Canvas::new(&mut pixels, size.0, size.1);
        let places = split_screen(window.bounds(), views.len());
        for ((shot, place), known) in views.into_iter().zip(places).zip(&mut art_by_view) {
            let Some(Shot { set, scene, camera, hud: state, name }) = shot else { continue };
            let art = match known.take().filter(|(old, _)| Arc::ptr_eq(old, &set)) {
                Some((_, art)) => art,
                None => Art::new(&set.level, &set.files)?,
            };
            let (canvas, state) =
                (&mut window.view(place), HudState { name: Some(&name), ..state });
            renderer.draw(canvas, &set.level, &art, &scene, &camera);
            hud.draw(canvas, &set.level, &art, &scene, &camera, &state);
            hud.draw_dividers(canvas, place);
            *known = Some((set, art));
        }
        let image = DynamicImage::from(picture(&pixels, size)).into_rgba8();
        gif.encode_frame(Frame::from_parts(
            image,
            0,
            0,
            Delay::from_saturating_duration(FRAME_TIME),
        ))?;
        count += 1;
    }
    drop(gif);
    file.flush()?;
    Ok(count)
}
