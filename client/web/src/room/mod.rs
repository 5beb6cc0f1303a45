//! The map room: judges a map at each keystroke, writes to its grid, and shows it from inside.
//! It runs in a worker, so that no map is too slow to type in.

mod pictures;
mod project;
#[cfg(test)]
mod tests;
mod verdict;
mod view;

pub use project::Project;

use cub3d_assets::{Picture, builtin};
use cub3d_cub::{Draft, LoadReport, Options, Rules, Source, load, load_draft};
use cub3d_sim::{Angle, Body, Cell, Input, Point};
use serde_json::json;
use view::View;
use wasm_bindgen::prelude::wasm_bindgen;

const RULE_SETS: [Rules; 3] = [Rules::Default, Rules::Strict, Rules::StrictBonus];
const FIRST_MAP: &str = "assets/kit/first-map.cub";

#[wasm_bindgen]
pub struct Room {
    project: Project,
    /// The last load, under the rules that are shown.
    report: LoadReport,
    draft: Option<Draft>,
    view: View,
}

#[wasm_bindgen]
impl Room {
    #[wasm_bindgen(constructor)]
    pub fn new(project: Project) -> Room {
        Room { project, report: LoadReport::default(), draft: None, view: View::default() }
    }

    /// JSON: the `name` and `text` of each map that is offered to start from.
    pub fn samples() -> String {
        let maps = builtin::maps();
        let sample = |path: &str| {
            let text = str::from_utf8(builtin::file(path)?).ok()?;
            Some(json!({ "name": path.rsplit('/').next(), "text": text }))
        };
        let samples = [FIRST_MAP].into_iter().chain(maps).filter_map(sample);
        samples.collect::<serde_json::Value>().to_string()
    }

    /// JSON: the brushes.
    pub fn palette() -> String {
        pictures::palette().to_string()
    }

    pub fn text(&self, name: &str) -> Result<String, String> {
        self.project.text(name)
    }

    pub fn write(&mut self, name: &str, text: String) {
        self.project.write(name, text.into_bytes());
    }

    /// Returns where the file was put. None if it is no picture or sound.
    #[wasm_bindgen(js_name = addArt)]
    pub fn add_art(&mut self, name: &str, bytes: Vec<u8>) -> Option<String> {
        self.project.add_art(name, bytes, &self.report.inputs)
    }

    pub fn pack(&self, map: &str) -> Result<Option<Vec<u8>>, String> {
        self.project.pack(map)
    }

    /// JSON: the verdict, in full for the rule set at `shown` and in numbers for the others.
    pub fn judge(&mut self, map: &str, shown: usize) -> String {
        let source = self.project.source(map);
        let mut counts = Vec::new();
        for (place, rules) in RULE_SETS.into_iter().enumerate() {
            let options = Options { rules, ..self.project.options() };
            let (mut report, draft) = load_draft(&source, &options);
            follow_elevators(&mut report, &options);
            counts.push(verdict::counts(&report));
            if rules == Rules::Default {
                self.view.show(&source, draft.as_ref().and_then(|it| it.map.clone()));
            }
            if place == shown {
                (self.report, self.draft) = (report, draft);
            }
        }
        verdict::describe(&self.project, &self.report, self.draft.as_ref(), counts).to_string()
    }

    /// Three layers of a byte for each cell, in reading order: symbols, roles and marks.
    pub fn cells(&self) -> Vec<u8> {
        verdict::cells(&self.report)
    }

    /// The last map that was judged, with `brush` in each cell of `places`, which holds x and y by
    /// turns. A brush is one symbol, or one of the kit's names.
    pub fn paint(&self, places: &[i32], brush: &str) -> Result<String, String> {
        let draft = self.draft.as_ref().ok_or("the grid cannot be read; mend the text first")?;
        let cells: Vec<_> = places.as_chunks().0.iter().map(|&[x, y]| Cell::new(x, y)).collect();
        match (brush.parse(), draft.spellings.get(brush)) {
            (Ok(symbol), _) => draft.paint(&cells, symbol, None),
            (_, Some(it)) => draft.paint(&cells, it.symbol, it.declaration.as_deref()),
            _ => Err(format!("this map has no symbol left for {brush}")),
        }
    }

    /// A thumbnail of what a symbol of the last map stands for.
    #[wasm_bindgen(js_name = symbolPicture)]
    pub fn symbol_picture(&self, symbol: char) -> Option<Vec<u8>> {
        let map = self.draft.as_ref()?.map.as_ref()?;
        Some(Picture::decode(&map.files[pictures::front_of(&map.level, symbol)?]).ok()?.thumbnail())
    }

    /// Puts the camera in a cell. Returns false if nobody could stand there.
    pub fn stand(&mut self, x: i32, y: i32, yaw_degrees: f64) -> bool {
        let (position, yaw) = (Cell::new(x, y).centre(), Angle::from_degrees(yaw_degrees));
        self.view.stand(Body { position, yaw })
    }

    /// `forward` and `strafe` run from -1 to 1.
    pub fn walk(&mut self, forward: f64, strafe: f64, turn_degrees: f64, ticks: u32) {
        let (forward, strafe) = (Input::axis(forward), Input::axis(strafe));
        let turn = Angle::from_degrees(turn_degrees);
        self.view.walk(Input { forward, strafe, turn, ..Input::default() }, ticks);
    }

    /// The camera's x and y in cells, and its yaw in degrees.
    pub fn camera(&self) -> Vec<f64> {
        let Body { position: Point { x, y }, yaw } = self.view.body;
        vec![x.cells(), y.cells(), yaw.degrees()]
    }

    /// RGBA. None while there is nothing to draw.
    pub fn draw(&mut self, width: usize, height: usize, seconds: f64) -> Option<Vec<u8>> {
        self.view.draw(width, height, seconds)
    }
}

/// A built-in map is taken on trust, since to load it would download its art.
fn follow_elevators(report: &mut LoadReport, options: &Options) {
    report.follow_elevators(|source, project| {
        let options = Options { project: Some(project.clone()), ..options.clone() };
        let beyond = matches!(source, Source::File(_)).then(|| load(source, &options));
        beyond.filter(|it| !it.is_valid()).map_or(Ok(()), |it| Err(it.summary()))
    });
}
