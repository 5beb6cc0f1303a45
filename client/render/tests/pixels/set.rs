//! A map to draw, and frames of it to read back.
//!
//! Where a map would name a picture it spells one: `[RG/B_]` is two rows of two pixels, in the
//! letters of `COLOURS`, and `[R*64]` is one pixel enlarged 64 times.

use cub3d_cub::{Map, Source};
use cub3d_protocol::level::KindId;
use cub3d_render::{Art, Camera, Canvas, Posture, Renderer, Scene, SceneFigure, Subject};
use cub3d_sim::ItemId;
use std::fs;
use std::ops::Range;

pub const WIDTH: usize = 400;
pub const HEIGHT: usize = 300;
pub const HORIZON: usize = HEIGHT / 2;
/// The pixels that a cell spans at a depth of 1: half of `WIDTH` over the tangent of 33°.
pub const FOCAL: f64 = 307.97;

pub const COLOURS: [(char, u32); 14] = [
    ('R', 0xFFFF_0000),
    ('G', 0xFF00_FF00),
    ('B', 0xFF00_00FF),
    ('Y', 0xFFFF_FF00),
    ('C', 0xFF00_FFFF),
    ('M', 0xFFFF_00FF),
    ('O', 0xFFFF_8000),
    ('W', 0xFFFF_FFFF),
    // The floor and the ceiling.
    ('.', 0xFF20_2020),
    ('^', 0xFF40_4040),
    // Half clear, and clear.
    ('r', 0x80FF_0000),
    ('g', 0x8000_FF00),
    ('b', 0x8000_00FF),
    ('_', 0),
];
const DEFAULTS: &str = "NO [W]\nSO [W]\nWE [W]\nEA [W]\nF 32,32,32\nC 64,64,64";

pub struct Set {
    pub map: Map,
    pub art: Art,
    pub scene: Scene,
}

impl Set {
    /// Walls are white, unless `keys` say otherwise. Whitespace separates the rows of `grid`.
    pub fn new(keys: &str, grid: &str) -> Set {
        Set::in_folder(&tempfile::tempdir().unwrap(), keys, grid)
    }

    /// For a map that names files of its own, which must be in its folder.
    pub fn in_folder(folder: &tempfile::TempDir, keys: &str, grid: &str) -> Set {
        let mut pictures = 0;
        let mut save = |name: &str, text: &str| {
            let mut text = text.to_owned();
            while let Some((start, end)) = text.find('[').zip(text.find(']')) {
                pictures += 1;
                let file = format!("{pictures}.xpm");
                fs::write(folder.path().join(&file), xpm(&text[start + 1..end])).unwrap();
                text.replace_range(start..=end, &file);
            }
            fs::write(folder.path().join(name), text).unwrap();
            Source::File(folder.path().join(name))
        };
        save("defaults.cub", DEFAULTS);
        let grid = grid.split_whitespace().collect::<Vec<_>>().join("\n");
        let source = save("set.cub", &format!("INCLUDE defaults.cub\n{keys}\n\n{grid}"));
        let report = cub3d_cub::load(&source, &cub3d_server::Disk::options());
        assert!(report.diagnostics.is_empty(), "{report}");
        Set::of(report.map.unwrap())
    }

    pub fn of(map: Map) -> Set {
        Set { art: Art::new(&map.level, &map.files).unwrap(), map, scene: Scene::default() }
    }

    pub fn kind(&self, symbol: char) -> KindId {
        KindId(self.map.level.kinds.iter().position(|kind| kind.symbol == symbol).unwrap() as u8)
    }

    pub fn item(&self, symbol: char) -> ItemId {
        ItemId(
            self.map
                .level
                .items
                .iter()
                .position(|item| item.symbol == String::from(symbol))
                .unwrap() as _,
        )
    }

    /// Makes a character of this kind the only figure, `seconds` into its posture.
    pub fn pose(&mut self, symbol: char, [x, y, yaw]: [f64; 3], posture: Posture, seconds: f64) {
        let kind = self.kind(symbol);
        let subject = Subject::Character { kind, yaw_degrees: yaw, posture, seconds, colour: None };
        self.scene.figures = vec![SceneFigure { x, y, subject }];
    }

    pub fn draw(&self, renderer: &mut Renderer, mut canvas: Canvas, camera: &Camera) {
        renderer.draw(&mut canvas, &self.map.level, &self.art, &self.scene, camera);
    }

    pub fn frame(&self, camera: Camera, width: usize, height: usize) -> Frame {
        let mut pixels = vec![u32::MAX; width * height];
        self.draw(&mut Renderer::default(), Canvas::new(&mut pixels, width, height), &camera);
        Frame { pixels, width }
    }

    pub fn from(&self, x: f64, y: f64, yaw: f64) -> Frame {
        self.frame(Camera::new(x, y, yaw), WIDTH, HEIGHT)
    }

    /// From the first spawn.
    pub fn look(&self) -> Frame {
        let spawn = self.map.spawns[0];
        self.from(spawn.cell.centre().x.cells(), spawn.cell.centre().y.cells(), spawn.yaw.degrees())
    }
}

pub fn xpm(spelling: &str) -> String {
    let (rows, scale) = spelling.split_once('*').unwrap_or((spelling, "1"));
    let scale = scale.parse().unwrap();
    let enlarge = |row: &str| row.chars().flat_map(|pixel| vec![pixel; scale]).collect::<String>();
    let rows: Vec<String> = rows.split('/').flat_map(|row| vec![enlarge(row); scale]).collect();
    let header = format!("{} {} {} 1", rows[0].len(), rows.len(), COLOURS.len());
    let colours = COLOURS.map(|(letter, colour)| format!("{letter} c #{colour:08X}"));
    let lines = [header].into_iter().chain(colours).chain(rows);
    lines.fold("/* XPM */".into(), |file, line| format!("{file}\n\"{line}\","))
}

#[derive(PartialEq)]
pub struct Frame {
    pub pixels: Vec<u32>,
    pub width: usize,
}

impl Frame {
    pub fn middle_pixel(&self) -> u32 {
        self.pixels[(self.pixels.len() + self.width) / 2]
    }

    pub fn middle(&self) -> char {
        letter(self.middle_pixel())
    }

    /// The colours from left to right, with each run as one letter.
    pub fn row(&self, y: usize) -> String {
        runs(self.pixels[y * self.width..][..self.width].iter())
    }

    /// The same from top to bottom.
    pub fn column(&self, x: usize) -> String {
        runs(self.pixels[x..].iter().step_by(self.width))
    }

    pub fn shows(&self, colour: char) -> bool {
        self.pixels.iter().any(|pixel| letter(*pixel) == colour)
    }

    /// Asserts the columns and the rows that a colour spans, to the nearest pixel. They are
    /// counted from the middle of the view.
    #[track_caller]
    pub fn assert_box(&self, colour: char, columns: Range<f64>, rows: Range<f64>) {
        let places = || (0..self.pixels.len()).filter(|at| letter(self.pixels[*at]) == colour);
        let edges = |along: &dyn Fn(usize) -> usize, length: usize| {
            let (first, last) = (places().map(along).min(), places().map(along).max());
            [first.unwrap(), last.unwrap() + 1].map(|edge| edge as f64 - length as f64 / 2.0)
        };
        let (width, height) = (self.width, self.pixels.len() / self.width);
        let found = [edges(&|at| at % width, width), edges(&|at| at / width, height)].concat();
        let wanted = [columns.start, columns.end, rows.start, rows.end];
        let agree = found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 0.6);
        assert!(agree, "{colour} spans {found:?}, not {wanted:?}");
    }
}

/// What `cells` to each side of the line of sight span at a depth, in pixels from the middle.
pub fn seen(cells: Range<f64>, depth: f64) -> Range<f64> {
    cells.start * FOCAL / depth..cells.end * FOCAL / depth
}

/// `?` is any other colour.
fn letter(pixel: u32) -> char {
    let found = COLOURS.iter().find(|(_, colour)| *colour == pixel ^ 0xFF00_0000);
    found.map_or('?', |(letter, _)| *letter)
}

fn runs<'a>(pixels: impl Iterator<Item = &'a u32>) -> String {
    let mut letters: Vec<char> = pixels.map(|pixel| letter(*pixel)).collect();
    letters.dedup();
    letters.into_iter().collect()
}
