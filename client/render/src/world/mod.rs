//! Draws the world in three steps.
//!
//! 1. One ray for each column notes the walls that it meets (`ray`, `strip`).
//! 2. Sprites are cut into slices that each lie between the same two see-through walls
//!    (`sprites`).
//! 3. Rows are filled in bands small enough to stay in the cache (`band`), each row together
//!    with its mirror image across the horizon. A pixel gets its wall or its backdrop (`backdrop`),
//!    and then what is see-through, from far to near.
//!
//! Threads share out the strips of step 1 and the bands of step 3.

mod backdrop;
mod band;
mod ray;
mod sprites;
mod strip;

use crate::lanes::Pair;
use crate::scene::{Projection, ViewContext};
use crate::{Art, Camera, Canvas, Scene};
use backdrop::Sky;
use band::Band;
use cub3d_protocol::level::Level;
use cub3d_sim::Cell;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sprites::Slices;
use std::io;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use strip::{STRIP_COLUMNS, Strip};

const BAND_ROWS: usize = 16;

/// One renderer serves any number of views and levels. The default draws on the calling thread.
#[derive(Default)]
pub struct Renderer {
    /// The threads that draw beside the calling thread.
    workers: Option<ThreadPool>,
    doors: Vec<(Cell, f64)>,
    strips: Vec<Strip>,
    slices: Slices,
}

impl Renderer {
    /// Fails if the system refuses to start the threads.
    pub fn with_threads(count: NonZeroUsize) -> io::Result<Renderer> {
        let pool = ThreadPoolBuilder::new().num_threads(count.get() - 1);
        let workers = (count.get() > 1).then(|| pool.thread_name(|_| "draw".into()).build());
        Ok(Renderer {
            workers: workers.transpose().map_err(io::Error::other)?,
            ..Renderer::default()
        })
    }

    /// Sets every pixel of the canvas. `art` must be made from `level`.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        level: &Level,
        art: &Art,
        scene: &Scene,
        camera: &Camera,
    ) {
        let Renderer { workers, doors, strips, slices } = self;
        let Canvas { stride, width, height, instructions, .. } = *canvas;
        if width == 0 || height == 0 {
            return;
        }
        doors.clone_from(&scene.doors);
        doors.sort_unstable_by_key(|(cell, _)| *cell);
        let projection = Projection::new(camera, width, height);
        let view = &ViewContext { level, art, seconds: scene.seconds, doors, projection, stride };
        let strip_count = width.div_ceil(STRIP_COLUMNS);
        strips.resize_with(strips.len().max(strip_count), Strip::default);
        let strips = &mut strips[..strip_count];

        let workers = workers.as_ref();
        run_jobs(workers, strips.iter_mut().enumerate(), |(index, strip)| {
            strip.cast(view, index * STRIP_COLUMNS);
        });
        slices.cut(view, strips, &scene.figures, camera.own_figure);
        let sky = Sky::of(view);
        // The middle row of an odd height has no mirror image, and is given one that nobody sees.
        let mut unseen = vec![0; width * (height % 2)];
        run_jobs(workers, bands(canvas, &mut unseen), |(top, halves)| {
            instructions.run(Band { view, sky: sky.as_ref(), strips, slices, halves, top });
        });
    }
}

/// The bands from the horizon outward: the first row of each lower half, and both halves.
fn bands<'a>(
    canvas: &'a mut Canvas,
    unseen: &'a mut [u32],
) -> impl Iterator<Item = (usize, Pair<Canvas<'a>>)> + Send {
    let Canvas { stride, width, height, instructions, .. } = *canvas;
    let rows = move |pixels: &'a mut [u32]| Canvas {
        height: pixels.len().div_ceil(stride),
        pixels,
        stride,
        width,
        instructions,
    };
    let (above, rest) = canvas.pixels.split_at_mut(height / 2 * stride);
    let (middle, below) = rest.split_at_mut((height % 2 * stride).min(rest.len()));
    let middle = (height % 2 == 1).then(|| (height / 2, [rows(unseen), rows(middle)]));
    let halves = above.rchunks_mut(BAND_ROWS * stride).zip(below.chunks_mut(BAND_ROWS * stride));
    let tops = (height.div_ceil(2)..).step_by(BAND_ROWS);
    middle.into_iter().chain(tops.zip(halves.map(move |(above, below)| [rows(above), rows(below)])))
}

/// The calling thread takes jobs too, so work starts before a worker has woken.
fn run_jobs<T>(
    workers: Option<&ThreadPool>,
    jobs: impl Iterator<Item = T> + Send,
    work: impl Fn(T) + Sync,
) {
    let Some(workers) = workers else { return jobs.for_each(work) };
    let jobs = Mutex::new(jobs);
    let take_jobs = || std::iter::from_fn(|| jobs.lock().ok()?.next()).for_each(&work);
    workers.in_place_scope(|scope| {
        (0..workers.current_num_threads()).for_each(|_| scope.spawn(|_| take_jobs()));
        take_jobs();
    });
}
