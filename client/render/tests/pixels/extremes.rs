//! Every way of drawing gives the same pixels, at any size and from anywhere.

use crate::set::*;
use cub3d_cub::{Options, Source};
use cub3d_protocol::level::Rgb;
use cub3d_render::{Camera, Canvas, Posture, Rect, Renderer, SceneFigure, Subject};
use cub3d_sim::Cell;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// No pixel that is drawn has a top byte.
const UNDRAWN: u32 = u32::MAX;
const HALL: &str = include_str!("../../../../bench/hall.cub");
const SIZES: [(usize, usize); 9] =
    [(1, 1), (1, 70), (70, 1), (7, 3), (9, 17), (255, 33), (257, 161), (523, 97), (0, 0)];

/// A built-in map or the hall, crowded with figures, with its doors ajar.
fn crowded(name: &str, random: &mut Pcg32) -> Set {
    let source = match name {
        "hall" => Source::Text { name: name.into(), text: HALL.into() },
        _ => Source::Builtin(format!("maps/{name}.cub")),
    };
    let mut set = Set::of(cub3d_cub::load(&source, &Options::default()).map.unwrap());
    let (width, height) = (set.map.level.width, set.map.level.height);
    for _ in 0..200 {
        let Camera { x, y, yaw_degrees, .. } = somewhere(&set, random);
        let (kind, colour) =
            (set.map.spawns[0].kind, random.random::<bool>().then_some(Rgb(9, 99, 199)));
        let (posture, seconds) = (Posture::Walking, random.random::<f64>());
        let subject = Subject::Character { kind, yaw_degrees, posture, seconds, colour };
        set.scene.figures.push(SceneFigure { x, y, subject });
    }
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x.into(), y.into())));
    set.scene.doors = cells.map(|cell| (cell, random.random::<f64>())).collect();
    set
}

/// In a wall or the void as likely as on the floor.
fn somewhere(set: &Set, random: &mut Pcg32) -> Camera {
    let mut up_to = |most: u16| random.random::<f64>() * f64::from(most);
    let camera = Camera::new(up_to(set.map.level.width), up_to(set.map.level.height), up_to(360));
    Camera { pitch_degrees: up_to(80) - 40.0, ..camera }
}

/// On a processor with no AVX2, this compares only threads and the reuse of a renderer.
#[track_caller]
fn assert_drawn_alike(set: &Set, threaded: &mut Renderer, camera: Camera) {
    for (width, height) in SIZES {
        let [mut fast, mut portable] = [0, 1].map(|_| vec![UNDRAWN; width * height]);
        set.draw(threaded, Canvas::new(&mut fast, width, height), &camera);
        let canvas = Canvas::new(&mut portable, width, height).portable();
        set.draw(&mut Renderer::default(), canvas, &camera);
        assert!(fast == portable, "{width} x {height} differs from {camera:?}");
        assert!(fast.iter().all(|pixel| pixel >> 24 == 0), "{width} x {height} from {camera:?}");
    }
}

fn threaded() -> Renderer {
    Renderer::with_threads(3.try_into().unwrap()).unwrap()
}

#[test]
fn avx2_on_three_threads_equals_sse2_on_one() {
    let (random, renderer) = (&mut Pcg32::seed_from_u64(1), &mut threaded());
    for name in ["hub", "docks", "campus", "smol", "hall"] {
        let set = crowded(name, random);
        (0..20).for_each(|_| assert_drawn_alike(&set, renderer, somewhere(&set, random)));
    }
}

#[test]
fn a_camera_may_be_anywhere() {
    ["hub", "hall"].into_iter().for_each(look_from_anywhere);
}

fn look_from_anywhere(map: &str) {
    let (set, renderer) = (crowded(map, &mut Pcg32::seed_from_u64(2)), &mut threaded());
    let SceneFigure { x, y, .. } = set.scene.figures[0];
    // In a figure and just before one, in a wall, on a corner, and ever further outside.
    let places = [[x, y], [x - 0.051, y], [5.5, 0.5], [6.0, 1.0], [-0.5, 3.0], [-300.0, 4e4]];
    let absurd = [[3e9, -3e9], [f64::MAX, f64::MIN], [f64::NAN, f64::INFINITY]];
    for [x, y] in places.into_iter().chain(absurd) {
        for (yaw, fov_degrees) in [(0.0, 66.0), (90.0, 1.0), (225.0, 179.0), (f64::NAN, 66.0)] {
            let camera = Camera { fov_degrees, pitch_degrees: yaw, ..Camera::new(x, y, yaw) };
            assert_drawn_alike(&set, renderer, camera);
        }
    }
}

#[test]
fn a_sprite_may_be_of_any_size_and_at_any_distance() {
    let renderer = &mut threaded();
    for (picture, height) in [("R", "64"), ("Rg/_M", "0.001"), (&"Rg".repeat(4096), "64")] {
        let keys =
            format!("x_TYPE BILLBOARD\nx_STILL_SPRITE [{picture}]\nx_SPRITE_HEIGHT {height}");
        let set = Set::new(&keys, "111111 1E00x1 111111");
        for x in [1.0, 4.449, 4.5] {
            assert_drawn_alike(&set, renderer, Camera::new(x, 1.5, 0.0));
        }
    }
}

#[test]
fn a_wall_against_the_lens_fills_the_view() {
    let set = Set::new("WE [R]", "111 1E1 111");
    for x in [1.77, 2.0 - 1e-12] {
        let frame = set.from(x, 1.5, 0.0);
        assert_eq!([frame.row(0), frame.column(0), frame.row(HEIGHT - 1)], ["R"; 3]);
    }
}

#[test]
fn a_view_draws_its_own_rectangle_and_nothing_else() {
    let (set, camera) =
        (crowded("hub", &mut Pcg32::seed_from_u64(3)), Camera::new(9.5, 6.5, 250.0));
    let (mut whole, mut alone) = (vec![UNDRAWN; 100 * 60], vec![UNDRAWN; 43 * 37]);
    let mut window = Canvas::new(&mut whole, 100, 60);
    set.draw(&mut threaded(), window.view(Rect::new(13, 5, 43, 37)), &camera);
    set.draw(&mut threaded(), Canvas::new(&mut alone, 43, 37), &camera);
    let inside = whole.chunks(100).skip(5).take(37).flat_map(|row| &row[13..][..43]);
    assert!(inside.eq(&alone));
    assert_eq!(whole.iter().filter(|pixel| **pixel != UNDRAWN).count(), alone.len());
}
