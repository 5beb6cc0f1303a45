//! The renderer against the plain one in `reference`, on seeded maps.

use crate::reference::{Colour, Model, Picture, Pictures};
use crate::set::*;
use cub3d_protocol::level::{Form, Kind, Movement};
use cub3d_render::{Camera, Canvas, Change, Renderer};
use cub3d_sim::Cell;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const SIDE: i32 = 11;
/// Each symbol's picture, and the heights that it may have. Those in `MOVERS` move, and `g` and `h`
/// are glass.
const WALLS: [(char, &str, &[f32]); 10] = [
    ('1', "WR/GB", &[]),
    ('a', "RG/BY", &[0.25, 0.375, 0.484375]),
    ('b', "GB/YM", &[0.5, 0.625, 0.875]),
    ('c', "BY/MO", &[1.0, 1.5, 2.25]),
    ('e', "YM/OW", &[3.0, 5.5, 8.0]),
    ('g', "r_/bg", &[]),
    ('h', "gb/_r", &[0.375, 0.75, 2.0]),
    ('m', "MO/WR", &[]),
    ('n', "OW/RG", &[0.75, 1.0, 2.5]),
    ('s', "RW/YG", &[1.0]),
];
const MOVERS: [char; 2] = ['m', 'n'];
const DOOR: &str = "BW/OR";
const PROP: &str = "M_/Yg";
/// Floors and ceilings. The first is the map's own, and the second is under the sky.
const AREAS: [[&str; 2]; 4] =
    [[".^/^.", "^W/.O"], ["G./.Y", "B^/^R"], ["R./^B", "Y^/.M"], ["O^/.W", ".G/M^"]];

fn picture(spelling: &str) -> Picture {
    let letters: Vec<char> = spelling.chars().collect();
    [[0, 1], [3, 4]].map(|row| row.map(|at| colour(letters[at])))
}

fn colour(letter: char) -> Colour {
    let (_, bits) = COLOURS.iter().find(|it| it.0 == letter).unwrap();
    let [alpha, red, green, blue] = bits.to_be_bytes().map(f64::from);
    [red, green, blue, 1.0].map(|it| it * alpha / 255.0)
}

fn picture_of(kind: &Kind) -> Picture {
    let wall = WALLS.iter().find(|it| it.0 == kind.symbol).map(|it| it.1);
    picture(wall.unwrap_or(if kind.door().is_some() { DOOR } else { PROP }))
}

fn keys(random: &mut Pcg32, is_flat: bool) -> String {
    let mut keys = format!(
        "BACKGROUND_SPRITE [C]\nSKY FALSE\nA_SKY TRUE\nF [{}]\nC [{}]\n\
         g_ULTRA_MEGA_TRANSPARENT TRUE\nh_ULTRA_MEGA_TRANSPARENT TRUE\n\
         d_TYPE DOOR\nd_DIRECTION AUTO\nd_TARGETABLE TRUE\nd_DOOR_SPRITE [{DOOR}]\n\
         x_TYPE BILLBOARD\nx_HARD FALSE\nx_STILL_SPRITE [{PROP}]\nx_SPRITE_HEIGHT 0.875\n",
        AREAS[0][0], AREAS[0][1]
    );
    if random.random() {
        keys += "FOG 40,90,200\nFOG_DISTANCE 14\n";
    }
    for (symbol, picture, heights) in WALLS {
        keys += &match symbol {
            '1' => ["NO", "SO", "WE", "EA"].map(|face| format!("{face} [{picture}]\n")).concat(),
            _ => format!("{symbol}_TYPE WALL\n{symbol}_NO [{picture}]\n"),
        };
        if let Some(height) = heights.choose(random).filter(|_| !is_flat) {
            keys += &format!("{symbol}_HEIGHT {height}\n");
        }
    }
    for (symbol, [floor, ceiling]) in ['A', 'B', 'J'].into_iter().zip(&AREAS[1..]) {
        let height =
            if is_flat { 1.0 } else { *[1.0, 1.0, 1.75, 3.0, 8.0].choose(random).unwrap() };
        keys += &format!("{symbol}_TYPE AREA\n{symbol}_F [{floor}]\n{symbol}_C [{ceiling}]\n");
        keys += &format!("{symbol}_CEILING_HEIGHT {height}\n");
    }
    keys
}

/// Each even row has things strewn along it, and each odd row is a room.
fn grid(random: &mut Pcg32, is_flat: bool) -> String {
    let mut pick = |symbols: &str| char::from(*symbols.as_bytes().choose(random).unwrap());
    let mut cell = |x, y| match (x, y) {
        _ if x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0 => '1',
        (1, 1) => 'E',
        (2, 1) | (5, 5) | (8, 9) => ['A', 'B', 'J'][x as usize / 3],
        _ if y % 2 == 1 && is_flat => pick("00000000000000xxABJ"),
        _ if y % 2 == 1 => pick("00000000000000xxaABJ"),
        (4, 2) | (4 | 6, 8) => 'h',
        // No two doors or windows are side by side.
        _ if x % 2 == 0 => pick("0000aabcedgmns"),
        _ => pick("0000aab1ce"),
    };
    let rows = (0..SIDE).map(|y| String::from_iter((0..SIDE).map(|x| cell(x, y))));
    rows.collect::<Vec<_>>().join(" ")
}

fn cells() -> impl Iterator<Item = Cell> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| Cell::new(x, y)))
}

fn seeded_set(random: &mut Pcg32, is_flat: bool) -> Set {
    let mut set = Set::new(&keys(random, is_flat), &grid(random, is_flat));
    let other = set.kind('1');
    for kind in &mut set.map.level.kinds {
        kind.switched = (kind.symbol == 's' && !is_flat).then_some(other);
        if let (Form::Wall(wall), true) = (&mut kind.form, MOVERS.contains(&kind.symbol)) {
            wall.movement = Some(Movement::Slides);
        }
    }
    Set::of(set.map)
}

/// With nothing `in_motion`, a flat map is drawn by mirrored rows.
fn change(set: &mut Set, random: &mut Pcg32, in_motion: bool) {
    let (level, scene) = (&set.map.level, &mut set.scene);
    (scene.doors, scene.changes) = Default::default();
    for cell in cells() {
        let (kind, share) = (level.kind_at(cell), f64::from(random.random_range(1..16)) / 16.0);
        let share = if in_motion { share } else { 1.0 };
        let is_clear = |steps| level.kind_at(cell.offset(0, steps)).form == Form::Floor;
        let change = match random.random_range(0..3) {
            0 => None,
            _ if kind.switched.is_some() => Some(Change::Switched),
            _ if !MOVERS.contains(&kind.symbol) => None,
            1 if is_clear(1) => Some(Change::Slid { east: 0.0, south: share }),
            _ => Some(Change::Sunk(share)),
        };
        scene.changes.extend(change.map(|change| (cell, change)));
        scene.doors.extend(kind.door().map(|_| (cell, random.random())));
    }
}

fn somewhere_on_the_floor(set: &Set, random: &mut Pcg32) -> Camera {
    let is_floor = |cell: &Cell| set.map.level.kind_at(*cell).form == Form::Floor;
    let cell = *Vec::from_iter(cells().filter(is_floor)).choose(random).unwrap();
    let [x, y] = [cell.x, cell.y].map(|it| f64::from(it) + random.random_range(0.1..0.9));
    let pitch_degrees = if random.random() { 0.0 } else { random.random_range(-30.0..30.0) };
    Camera { pitch_degrees, ..Camera::new(x, y, random.random_range(0.0..360.0)) }
}

/// Every pixel is what the plain renderer finds within a twentieth of a pixel of its middle.
fn assert_agreement(seeds: std::ops::Range<u64>, is_flat: bool) {
    let (renderer, mut judged, mut ties, mut all) = (&mut Renderer::default(), 0, 0, 0);
    for seed in seeds {
        let random = &mut Pcg32::seed_from_u64(seed);
        let mut set = seeded_set(random, is_flat);
        for view in 0..4 {
            change(&mut set, random, view % 2 == 1);
            let camera = somewhere_on_the_floor(&set, random);
            let size @ [width, height] =
                [random.random_range(80..100), random.random_range(100..110)];
            let [mut fast, mut portable] = [0, 1].map(|_| vec![u32::MAX; width * height]);
            set.draw(renderer, Canvas::new(&mut fast, width, height), &camera);
            let canvas = Canvas::new(&mut portable, width, height).portable();
            set.draw(&mut Renderer::default(), canvas, &camera);
            assert!(fast == portable, "seed {seed}, view {view}");

            let of_area = &|area: u8| AREAS[usize::from(area)].map(picture);
            let pictures = Pictures { of_kind: &picture_of, of_area, sky: colour('C') };
            let model = Model::new(&set.map.level, &set.scene, pictures);
            // Each layer of glass and of fog is rounded to a byte.
            let tolerance = if set.map.level.atmosphere.fog.is_some() { 6.0 } else { 2.0 };
            for (at, pixel) in fast.into_iter().enumerate() {
                let (x, y) = ((at % width) as f64 + 0.5, (at / width) as f64 + 0.5);
                let near = |(right, down)| model.pixel(&camera, size, [x + right, y + down]);
                all += 1;
                let Some(wanted) = near((0.0, 1e-6)) else { continue };
                let [0, drawn @ ..] = pixel.to_be_bytes() else { panic!("{x}, {y} is undrawn") };
                let drawn = [drawn[0], drawn[1], drawn[2], 1].map(f64::from);
                let alike =
                    |a: Colour, b: Colour| (0..3).all(|it| (a[it] - b[it]).abs() <= tolerance);
                let around = |by: f64| {
                    [(-by, -by), (-by, by), (by, -by), (by, by)].into_iter().filter_map(near)
                };
                if !alike(wanted, drawn) && !around(0.05).any(|it| alike(it, drawn)) {
                    // Right on an edge, glass and what is behind it may each fall to either side.
                    assert!(
                        around(0.001).any(|it| !alike(it, wanted)),
                        "seed {seed}, view {view}: {drawn:?} at {x}, {y}, not {wanted:?}, from {camera:?}"
                    );
                    ties += 1;
                }
                judged += 1;
            }
        }
    }
    assert!(judged * 100 > all * 97, "only {judged} pixels of {all} were judged");
    assert!(ties * 10_000 < all, "{ties} pixels of {all} fell on an edge");
}

#[test]
fn maps_of_mixed_heights_are_drawn_as_the_plain_renderer_draws_them() {
    assert_agreement(0..30, false);
}

#[test]
fn flat_maps_are_too_at_any_pitch_and_while_their_walls_move() {
    assert_agreement(100..110, true);
}
