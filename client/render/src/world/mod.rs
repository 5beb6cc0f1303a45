//! Draws the world in three steps.
//!
//! 1. One ray for each column notes what it meets (`ray`).
//! 2. Sprites are cut into slices that each lie between the same two see-through walls
//!    (`sightlines`, `sprites`).
//! 3. Rows are filled in bands small enough to stay in the cache. A pixel gets its wall or its
//!    backdrop (`backdrop`), and then what is see-through, from far to near.
//!
//! Where all is one storey high, a row is drawn together with its mirror image across the horizon
//! (`strip`, `band`). Any other level has steps 1 and 3 of its own (`tall`). Threads share out the
//! strips of step 1 and the bands of step 3.

mod backdrop;
mod band;
mod beams;
mod floor_line;
mod ray;
mod sightlines;
mod sky;
mod sprites;
mod stretch;
mod strip;
mod tall;

use crate::scene::{Projection, ViewContext};
use crate::stage::Stage;
use crate::{Art, Camera, Canvas, Light, Scene};
use band::{Band, Rows, bands};
use cub3d_protocol::level::Level;
use cub3d_sim::Cell;
use ray::STRIP_COLUMNS;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sightlines::Sightlines;
use sky::Sky;
use sprites::Slices;
use std::io;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use strip::Strip;
use tall::{Runs, TallBand, TallStrip};

/// One renderer serves any number of views and levels. The default draws on the calling thread.
#[derive(Default)]
pub struct Renderer {
    /// The threads that draw beside the calling thread.
    workers: Option<ThreadPool>,
    doors: Vec<(Cell, f64)>,
    stage: Stage,
    strips: Vec<Strip>,
    tall_strips: Vec<TallStrip>,
    runs: Vec<Runs>,
    sightlines: Vec<Sightlines>,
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

    /// Sets every pixel of the canvas, and returns the light at the eye. `art` must be made from `level`.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        level: &Level,
        art: &Art,
        scene: &Scene,
        camera: &Camera,
    ) -> Light {
        let Renderer { workers, doors, stage, strips, tall_strips, runs, sightlines, slices } =
            self;
        let Canvas { stride, width, height, instructions, .. } = *canvas;
        if width == 0 || height == 0 {
            return Light::default();
        }
        doors.clone_from(&scene.doors);
        doors.sort_unstable_by_key(|(cell, _)| *cell);
        let projection = Projection::new(camera, width, height);
        stage.follow(level, &art.setting, scene, &projection);
        let view = &ViewContext {
            level,
            layout: stage.layout(level),
            art,
            lighting: stage.lighting(),
            instructions,
            seconds: scene.seconds,
            doors,
            projection,
            stride,
        };
        let (workers, sky, canvas) =
            (workers.as_ref(), Sky::of(view), canvas.view(canvas.bounds()));
        let (sky, count) = (sky.as_ref(), width.div_ceil(STRIP_COLUMNS));
        let sightlines = first(sightlines, count);
        let firsts = (0..).step_by(STRIP_COLUMNS).zip(sightlines.iter_mut());

        if let Some(relief) = stage.relief() {
            let (strips, sliders) = (first(tall_strips, count), &stage.sliders);
            run_jobs(workers, strips.iter_mut().zip(firsts), |(strip, (first, lines))| {
                strip.cast(view, relief, sliders, first, lines);
            });
            slices.cut(view, sightlines, scene, camera.own_figure);
            let runs = first(runs, strips.iter().map(|it| it.sheets().len()).max().unwrap_or(0));
            (0..).zip(&mut *runs).for_each(|(sheet, runs)| runs.find(strips, sheet, &projection));
            let tops = (0..).step_by(tall::BAND_ROWS);
            run_jobs(workers, canvas.bands(tall::BAND_ROWS, true).zip(tops), |(canvas, top)| {
                TallBand { view, sky, strips, runs, slices, canvas, top }.draw();
            });
        } else {
            let strips = first(strips, count);
            run_jobs(workers, strips.iter_mut().zip(firsts), |(strip, (first, lines))| {
                strip.cast(view, first, lines);
            });
            slices.cut(view, sightlines, scene, camera.own_figure);
            run_jobs(workers, bands(canvas, &projection), |rows| match rows {
                Rows::Mirrored(halves) => {
                    instructions.run(Band { view, sky, strips, slices, halves })
                }
                Rows::Lone(half) => {
                    instructions.run(Band { view, sky, strips, slices, halves: [half] })
                }
            });
        }
        Light::at(projection.eye, view.lighting)
    }
}

/// The first `count` of some buffers that are kept from frame to frame.
fn first<T: Default>(buffers: &mut Vec<T>, count: usize) -> &mut [T] {
    buffers.resize_with(buffers.len().max(count), T::default);
    &mut buffers[..count]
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
