//! A map as it starts, drawn with no server and no window. Screenshots and benchmarks use it.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod tour;

pub use tour::Tour;

use cub3d_app::Graphics;
use cub3d_app::settings::WindowSize;
use cub3d_cub::Map;
use cub3d_hud::{HudLayers, HudState};
use cub3d_protocol::Hash;
use cub3d_protocol::level::{CharacterKind, Form, Placement, Rgb};
use cub3d_render::{Art, ArtError, Camera, Canvas, Scene, SceneFigure, Subject, split_screen};
use cub3d_sim::{Cell, FOUR_WAYS, Flood, Hands, Tile};

/// How many cells are explored from the first spawn.
const MAX_EXPLORED_CELLS: usize = 16_384;
const SEATS: [(&str, Rgb); 4] = [
    ("Player 1", Rgb(64, 160, 255)),
    ("Player 2", Rgb(255, 96, 64)),
    ("Player 3", Rgb(96, 224, 96)),
    ("Player 4", Rgb(255, 208, 64)),
];

pub struct Preview {
    pub map: Map,
    /// The scene's first figures are the seats' players.
    pub scene: Scene,
    pub graphics: Graphics,
    /// Draws as an x86-64 with no AVX2 would.
    pub portable: bool,
    /// How far up every seat looks.
    pub pitch_degrees: f64,
    /// The pixels, in reading order.
    pub frame: Vec<u32>,
    size: WindowSize,
    art: Art,
    /// Each seat's spawn and name.
    seats: Vec<(Placement, String)>,
}

impl Preview {
    /// `players` is from 1 to 4, and `name` is the first one's.
    pub fn new(
        map: Map,
        size: WindowSize,
        players: u8,
        name: Option<&str>,
    ) -> Result<Preview, ArtError> {
        let art = Art::new(&map.level, &map.files)?;
        let spawns = spawns(&map, players.into());
        let figure = |at, colour| SceneFigure::placed(&map.level, at, colour);
        let players = spawns.iter().zip(SEATS).map(|(at, (_, colour))| figure(at, Some(colour)));
        let figures = players.chain(map.placements.iter().map(|at| figure(at, None)));
        let scene = Scene { figures: figures.collect(), ..Scene::at_the_start(&map.level) };
        let mut seats: Vec<_> = spawns.into_iter().zip(SEATS.map(|it| it.0.to_owned())).collect();
        if let Some(name) = name {
            name.clone_into(&mut seats[0].1);
        }
        let graphics = Graphics::default();
        let frame = vec![0; size.0 * size.1];
        Ok(Preview {
            map,
            scene,
            graphics,
            portable: false,
            pitch_degrees: 0.0,
            frame,
            size,
            art,
            seats,
        })
    }

    pub fn frame_hash(&self) -> Hash {
        Hash::of_value(&self.frame)
    }

    pub fn seat_count(&self) -> usize {
        self.seats.len()
    }

    /// Moves a seat's player, whose eyes are that seat's camera.
    pub fn place(&mut self, seat: usize, [x, y, yaw]: [f64; 3]) {
        let player = &mut self.scene.figures[seat];
        (player.x, player.y) = (x, y);
        if let Subject::Character { yaw_degrees, .. } = &mut player.subject {
            *yaw_degrees = yaw;
        }
    }

    /// Draws every seat's view into `frame`. `adjust` may change what each one's HUD is told.
    pub fn draw(&mut self, adjust: impl Fn(&mut HudState)) {
        let Preview { map: Map { level, .. }, scene, art, seats, .. } = self;
        let mut window = Canvas::new(&mut self.frame, self.size.0, self.size.1);
        if self.portable {
            window = window.portable();
        }
        let views = split_screen(window.bounds(), seats.len());
        for (index, ((spawn, name), view)) in seats.iter().zip(views).enumerate() {
            let kind = level.kind(spawn.kind);
            let Some(character) = kind.character() else { continue };
            let SceneFigure { x, y, subject } = scene.figures[index];
            let Subject::Character { yaw_degrees, colour, .. } = subject else { continue };
            let CharacterKind { fov_degrees, inventory, ammo, .. } = *character;
            let (fov_degrees, own_figure) = (fov_degrees.into(), Some(index));
            let pitch_degrees = self.pitch_degrees;
            let camera = Camera { x, y, yaw_degrees, pitch_degrees, fov_degrees, own_figure };
            let mut state = HudState {
                health: kind.max_health,
                max_health: kind.max_health,
                hands: Hands { slots: inventory, ammo, ..Hands::default() },
                name: (seats.len() > 1).then_some(name),
                colour,
                ..HudState::new(HudLayers::from(&level.hud))
            };
            adjust(&mut state);
            let canvas = &mut window.view(view);
            state.light = self.graphics.renderer.draw(canvas, level, art, scene, &camera);
            self.graphics.hud.draw(canvas, level, art, scene, &camera, &state);
        }
    }
}

/// The cells that can be walked to from the first spawn, nearest first, and the ways back.
fn explore(map: &Map) -> (Vec<Cell>, Flood) {
    let grid = map.level.grid();
    let mut flood = Flood::new(Cell::default(), grid.width(), grid.height(), FOUR_WAYS);
    flood.start_at(map.spawns[0].cell);
    let cells = std::iter::from_fn(|| {
        let has_room = flood.reached_count() < MAX_EXPLORED_CELLS;
        flood.next(|_, to| {
            has_room && !matches!(grid.tile(to), Tile::Solid | Tile::Railing | Tile::Prop)
        })
    });
    (cells.collect(), flood)
}

/// The map's spawns, then free floor near the first, then the first again.
fn spawns(map: &Map, count: usize) -> Vec<Placement> {
    let first = map.spawns[0];
    let is_free = |cell: &Cell| {
        map.level.kind_at(*cell).form == Form::Floor
            && map.spawns.iter().chain(&map.placements).all(|taken| taken.cell != *cell)
    };
    let near = std::iter::once_with(|| explore(map).0).flatten();
    let spare = near.filter(is_free).map(|cell| Placement { cell, ..first });
    map.spawns.iter().copied().chain(spare).chain(std::iter::repeat(first)).take(count).collect()
}
