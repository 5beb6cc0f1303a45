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
//! strips of step 1 and the bands of step 3 (`crew`). To save time, all of it can be drawn small and
//! then stretched (`enlarge`).

mod backdrop;
mod band;
mod beams;
mod crew;
mod enlarge;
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
use crew::Crew;
use cub3d_protocol::level::Level;
use cub3d_sim::Cell;
use enlarge::Miniature;
use ray::STRIP_COLUMNS;
use sightlines::Sightlines;
use sky::{Bearings, Sky};
use sprites::Slices;
use std::io;
use std::num::NonZeroUsize;
use strip::Strip;
use tall::{Runs, TallBand, TallStrip};

/// One renderer serves any number of views and levels. The default draws on the calling thread.
#[derive(Default)]
pub struct Renderer {
    crew: Crew,
    /// None while the world has all of a view's pixels.
    scale: Option<f64>,
    miniature: Miniature,
    bearings: Bearings,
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
        Ok(Renderer { crew: Crew::new(count)?, ..Renderer::default() })
    }

    /// Has the world drawn with this share of a view's columns and rows, up to 1, and stretched.
    pub fn set_scale(&mut self, scale: f64) {
        self.scale = (scale < 1.0).then_some(scale);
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
        if canvas.width == 0 || canvas.height == 0 {
            return Light::default();
        }
        let Some(scale) = self.scale else { return self.fill(canvas, level, art, scene, camera) };
        let mut miniature = std::mem::take(&mut self.miniature);
        let light = self.fill(&mut miniature.canvas_for(canvas, scale), level, art, scene, camera);
        miniature.enlarge(canvas, &self.crew);
        self.miniature = miniature;
        light
    }

    fn fill(
        &mut self,
        canvas: &mut Canvas,
        level: &Level,
        art: &Art,
        scene: &Scene,
        camera: &Camera,
    ) -> Light {
        let Renderer { crew, doors, stage, strips, tall_strips, runs, sightlines, slices, .. } =
            self;
        let Canvas { stride, width, height, instructions, .. } = *canvas;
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
        let (sky, canvas) = (Sky::of(view, &mut self.bearings), canvas.view(canvas.bounds()));
        let (sky, count) = (sky.as_ref(), width.div_ceil(STRIP_COLUMNS));
        let sightlines = first(sightlines, count);
        let firsts = (0..).step_by(STRIP_COLUMNS).zip(sightlines.iter_mut());

        if let Some(relief) = stage.relief() {
            let (strips, sliders) = (first(tall_strips, count), &stage.sliders);
            crew.run(strips.iter_mut().zip(firsts), |(strip, (first, lines))| {
                strip.cast(view, relief, sliders, first, lines);
            });
            let runs = first(runs, strips.iter().map(|it| it.sheets().len()).max().unwrap_or(0));
            let sheets =
                runs.iter_mut().enumerate().map(|(sheet, runs)| Sorting::Runs(sheet, runs));
            crew.run([Sorting::Sprites(slices)].into_iter().chain(sheets), |job| match job {
                Sorting::Sprites(slices) => slices.cut(view, sightlines, scene, camera.own_figure),
                Sorting::Runs(sheet, runs) => runs.find(strips, sheet, &projection),
            });
            let tops = (0..).step_by(tall::BAND_ROWS);
            crew.run(canvas.bands(tall::BAND_ROWS, true).zip(tops), |(canvas, top)| {
                TallBand { view, sky, strips, runs, slices, canvas, top }.draw();
            });
        } else {
            let strips = first(strips, count);
            crew.run(strips.iter_mut().zip(firsts), |(strip, (first, lines))| {
                strip.cast(view, first, lines);
            });
            slices.cut(view, sightlines, scene, camera.own_figure);
            crew.run(bands(canvas, &projection), |rows| match rows {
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

/// The jobs between a relief's rays and its rows.
enum Sorting<'a> {
    Sprites(&'a mut Slices),
    Runs(usize, &'a mut Runs),
}

/// The first `count` of some buffers that are kept from frame to frame.
fn first<T: Default>(buffers: &mut Vec<T>, count: usize) -> &mut [T] {
    buffers.resize_with(buffers.len().max(count), T::default);
    &mut buffers[..count]
}
