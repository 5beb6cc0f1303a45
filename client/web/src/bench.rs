//! The tour of `cub3d bench`, so that the module which players get can be timed beside it.

use cub3d_app::settings::WindowSize;
use cub3d_cub::{Options, Source};
use cub3d_preview::{Preview, Tour};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Bench {
    preview: Preview,
    tour: Tour,
}

#[wasm_bindgen]
impl Bench {
    /// `map` is a built-in one's path.
    #[wasm_bindgen(constructor)]
    pub fn new(map: String, width: usize, height: usize) -> Result<Bench, String> {
        let mut report = cub3d_cub::load(&Source::Builtin(map), &Options::default());
        let map = report.map.take().ok_or_else(|| report.summary())?;
        let (tour, size) = (Tour::of(&map), WindowSize(width, height));
        Ok(Bench { preview: Preview::new(map, size, 1, None).map_err(|it| it.to_string())?, tour })
    }

    pub fn draw(&mut self, frame: u32, frames: u32) {
        self.tour.draw(&mut self.preview, frame, frames);
    }

    #[wasm_bindgen(js_name = frameHash)]
    pub fn frame_hash(&self) -> String {
        self.preview.frame_hash().to_string()
    }
}
