//! The live view: a camera that walks through the map as it is written, with nothing else moving.

use cub3d_cub::{Map, Source};
use cub3d_protocol::level::{Level, Rgb};
use cub3d_render::{Art, Camera, Canvas, Renderer, Scene, SceneFigure};
use cub3d_sim::{Body, Cell, Gait, Grid, Input, Terrain, Tick, Tile};

const PLAYER_COLOUR: Rgb = Rgb(64, 160, 255);
/// A door slides open as the camera comes from the first of these distances to the second.
const DOOR_CELLS: (f64, f64) = (1.6, 0.9);
/// A figure that is nearer than this would fill the view.
const NEAREST_FIGURE_CELLS: f64 = 0.6;

#[derive(Default)]
pub struct View {
    pub body: Body,
    /// Until it is moved, the camera stays with the first spawn.
    is_moved: bool,
    /// The last map that could be drawn, and its grid with every door taken out.
    shown: Option<(Map, Grid)>,
    /// Decoded when a frame is wanted, so that a verdict need not wait for it.
    art: Option<Art>,
    is_lit: bool,
    renderer: Renderer,
}

impl View {
    /// While a map cannot be drawn, it is shown as it last was.
    pub fn show(&mut self, source: &Source, map: Option<Map>) {
        if self.shown.as_ref().is_some_and(|(old, _)| old.source != *source) {
            *self = View::default();
        }
        let Some(map) = map else { return };
        let has_same_art = |old: &Level, new: &Level| {
            (&old.files, &old.kinds, &old.items, &old.atmosphere.areas)
                == (&new.files, &new.kinds, &new.items, &new.atmosphere.areas)
        };
        if !self.shown.as_ref().is_some_and(|(old, _)| has_same_art(&old.level, &map.level)) {
            self.art = None;
        }
        let grid = without_doors(&map.level);
        self.is_moved &= is_open(&grid, self.body.position.cell());
        if !self.is_moved {
            self.body = start(&map, &grid);
        }
        (self.shown, self.is_lit) = (Some((map, grid)), false);
    }

    pub fn stand(&mut self, body: Body) -> bool {
        let fits = self.shown.as_ref().is_some_and(|(_, grid)| is_open(grid, body.position.cell()));
        if fits {
            (self.body, self.is_moved) = (body, true);
        }
        fits
    }

    /// Turns once, and then walks for so many ticks.
    pub fn walk(&mut self, input: Input, ticks: u32) {
        let Some((_, grid)) = self.shown.as_ref().filter(|_| input != Input::default()) else {
            return;
        };
        let terrain = Terrain { grid, doors: &[], tick: Tick(0) };
        let (gait, stride) =
            (Gait { hard: false, ..Gait::PLAYER }, Input { turn: Default::default(), ..input });
        self.body.yaw = self.body.yaw + input.turn;
        self.body = (0..ticks).fold(self.body, |body, _| body.walk(stride, gait, terrain, &[]).0);
        self.is_moved = true;
    }

    pub fn draw(&mut self, width: usize, height: usize, seconds: f64) -> Option<Vec<u8>> {
        let (Map { level, files, spawns, placements, .. }, _) = self.shown.as_ref()?;
        match &mut self.art {
            Some(art) if !self.is_lit => art.relight(level),
            Some(_) => {}
            None => self.art = Art::new(level, files).ok(),
        }
        self.is_lit = true;

        let Body { position, yaw } = self.body;
        let distance = |cell: Cell| cell.centre().distance(position).cells();
        let players = spawns.iter().map(|at| (at, Some(PLAYER_COLOUR)));
        let figures = players.chain(placements.iter().map(|at| (at, None)));
        let figures = figures.filter(|(at, _)| distance(at.cell) > NEAREST_FIGURE_CELLS);
        let figures = figures.map(|(at, colour)| SceneFigure::placed(level, at, colour)).collect();
        let (shut, open) = DOOR_CELLS;
        let doors = position.cell().around(2).filter(|cell| level.kind_at(*cell).door().is_some());
        let doors = doors.map(|cell| (cell, ((shut - distance(cell)) / (shut - open)).min(1.0)));
        let mut scene = Scene { seconds, figures, ..Scene::at_the_start(level) };
        let starts_shut = |cell| scene.doors.iter().all(|(open, _)| *open != cell);
        let doors: Vec<_> = doors.filter(|(cell, it)| *it > 0.0 && starts_shut(*cell)).collect();
        scene.doors.extend(doors);

        let camera = Camera::new(position.x.cells(), position.y.cells(), yaw.degrees());
        let mut pixels = vec![0; width * height];
        let canvas = &mut Canvas::new(&mut pixels, width, height);
        self.renderer.draw(canvas, level, self.art.as_ref()?, &scene, &camera);
        Some(pixels.into_iter().flat_map(|pixel| (pixel << 8 | 0xFF).to_be_bytes()).collect())
    }
}

fn without_doors(level: &Level) -> Grid {
    let grid = level.grid();
    let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Cell::new(x, y)));
    let tiles = cells.map(|cell| grid.tile(cell));
    let tiles = tiles
        .map(|tile| if matches!(tile, Tile::Door | Tile::Shifting) { Tile::Floor } else { tile });
    Grid::new(level.width, tiles.collect(), |_| unreachable!("no door is left"))
}

fn is_open(grid: &Grid, cell: Cell) -> bool {
    !matches!(grid.tile(cell), Tile::Railing | Tile::Solid)
}

/// The first spawn, or else the first floor.
fn start(map: &Map, grid: &Grid) -> Body {
    if let Some(spawn) = map.spawns.first() {
        return Body { position: spawn.cell.centre(), yaw: spawn.yaw };
    }
    let mut cells =
        (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Cell::new(x, y)));
    let floor = cells.find(|cell| is_open(grid, *cell)).unwrap_or_default();
    Body { position: floor.centre(), ..Body::default() }
}
