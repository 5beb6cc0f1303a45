//! The list of files to make, and the threads that make them.

use crate::studio::Picture;
use image::codecs::png::CompressionType;
use std::collections::BTreeMap;
use std::sync::Mutex;

type Recipe = Box<dyn FnOnce() -> Vec<u8> + Send>;

#[derive(Default)]
pub struct Catalogue {
    recipes: Vec<(String, Recipe)>,
}

impl Catalogue {
    /// `path` is relative to `assets`.
    pub fn file(&mut self, path: String, make: impl FnOnce() -> Vec<u8> + Send + 'static) {
        self.recipes.push((path, Box::new(make)));
    }

    pub fn picture(&mut self, name: &str, draw: impl FnOnce() -> Picture + Send + 'static) {
        self.file(format!("art/{name}.bmp"), || draw().bmp());
    }

    /// As a PNG, which is much the smaller for a picture with clear parts or smooth shades.
    pub fn packed(&mut self, name: &str, draw: impl FnOnce() -> Picture + Send + 'static) {
        self.file(format!("art/{name}.png"), || draw().png_with(CompressionType::Default));
    }

    /// `name-1`, `name-2` and so on. `draw` counts from 0.
    pub fn frames(
        &mut self,
        name: &str,
        count: i32,
        draw: impl Fn(i32) -> Picture + Copy + Send + 'static,
    ) {
        for frame in 0..count {
            self.picture(&format!("{name}-{}", frame + 1), move || draw(frame));
        }
    }

    pub fn make(mut self, prefix: &str) -> BTreeMap<String, Vec<u8>> {
        self.recipes.retain(|(path, _)| path.starts_with(prefix));
        let waiting = Mutex::new(self.recipes);
        let next = || waiting.lock().expect("nothing panics under the lock").pop();
        let work =
            || std::iter::from_fn(next).map(|(path, make)| (path, make())).collect::<Vec<_>>();
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            workers.into_iter().flat_map(|worker| worker.join().expect("a recipe failed")).collect()
        })
    }
}
