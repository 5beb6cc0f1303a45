//! Draws the world in three steps.
//!
//! 1. One ray for each column notes the walls that it meets (`ray`, `face`, `strip`).
//! 2. Sprites are cut into slices that each lie between the same two see-through walls
//!    (`billboard`, `slices`).
//! 3. Rows are filled in bands small enough to stay in the cache (`band`, `backdrop`): each pixel
//!    gets its wall, floor or ceiling once, then what is see-through, from far to near.
//!
//! Threads share out the strips of step 1 and the bands of step 3. Buffers are kept from one
//! frame to the next.

mod backdrop;
mod band;
mod billboard;
mod face;
mod ray;
mod slices;
mod strip;

use crate::camera::Projection;
use crate::{Art, Camera, Canvas, Scene};
use band::Band;
use cub3d_protocol::level::Level;
use cub3d_sim::Cell;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use slices::Slices;
use std::io;
use std::num::NonZeroUsize;
use strip::{STRIP_COLUMNS, Strip};

const BAND_ROWS: usize = 16;

/// One serves any number of views and levels. The default draws on the calling thread.
#[derive(Default)]
pub struct Renderer {
    threads: Option<ThreadPool>,
    doors: Vec<(Cell, f64)>,
    strips: Vec<Strip>,
    slices: Slices,
}

/// What every step reads.
struct View<'a> {
    level: &'a Level,
    art: &'a Art,
    seconds: f64,
    /// Sorted by cell.
    doors: &'a [(Cell, f64)],
    projection: Projection,
}

impl Renderer {
    /// Fails if the system refuses to start the threads.
    pub fn with_threads(count: NonZeroUsize) -> io::Result<Renderer> {
        let pool = ThreadPoolBuilder::new().num_threads(count.get()).thread_name(|_| "draw".into());
        let threads = (count.get() > 1).then(|| pool.build()).transpose();
        Ok(Renderer { threads: threads.map_err(io::Error::other)?, ..Renderer::default() })
    }

    /// Sets every pixel of the canvas. `art` is that of `level`.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        level: &Level,
        art: &Art,
        scene: &Scene,
        camera: &Camera,
    ) {
        let Renderer { threads, doors, strips, slices } = self;
        let Canvas { stride, width, height, instructions, .. } = *canvas;
        if width == 0 || height == 0 {
            return;
        }
        doors.clone_from(&scene.doors);
        doors.sort_unstable_by_key(|(cell, _)| *cell);
        let projection = Projection::new(camera, width, height);
        let view = &View { level, art, seconds: scene.seconds, doors, projection };
        let strip_count = width.div_ceil(STRIP_COLUMNS);
        strips.resize_with(strips.len().max(strip_count), Strip::default);
        let strips = &mut strips[..strip_count];

        let mut steps = |parallel| {
            for_each_chunk(parallel, strips, 1, |index, strip| {
                strip[0].cast(view, index * STRIP_COLUMNS);
            });
            slices.cut(view, strips, &scene.figures, camera.own_figure);
            for_each_chunk(parallel, canvas.pixels, stride * BAND_ROWS, |index, pixels| {
                let top = index * BAND_ROWS;
                let height = BAND_ROWS.min(height - top);
                let canvas = Canvas { pixels, stride, width, height, instructions };
                instructions.run(Band { view, strips, slices, canvas, top });
            });
        };
        match threads {
            Some(threads) => threads.install(|| steps(true)),
            None => steps(false),
        }
    }
}

fn for_each_chunk<T: Send>(
    parallel: bool,
    items: &mut [T],
    size: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    let work = |(index, chunk)| work(index, chunk);
    if parallel {
        items.par_chunks_mut(size).enumerate().with_max_len(1).for_each(work);
    } else {
        items.chunks_mut(size).enumerate().for_each(work);
    }
}
