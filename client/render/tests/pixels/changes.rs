//! Light that changes: with a cell, with time, and with shots.

use crate::set::*;
use cub3d_protocol::level::{Form, KindId, Movement, Rgb};
use cub3d_protocol::limits::MAX_FLASHES;
use cub3d_render::{Camera, Canvas, Change, Flash, Renderer};
use cub3d_sim::Cell;

const DARK: &str =
    "AMBIENT 40,40,40\nF 100,100,100\nl_TYPE AIR\nl_LIGHT 255,200,100\nl_LIGHT_RADIUS 6";
const HALL: &str = "11111111 10000001 1E00l001 10000001 11111111";

/// How much red there is in the view.
fn brightness(frame: &Frame) -> f64 {
    frame.pixels.iter().map(|pixel| f64::from(pixel >> 16)).sum::<f64>() / frame.pixels.len() as f64
}

fn small(set: &Set, renderer: &mut Renderer) -> Frame {
    let mut pixels = vec![0; 80 * 60];
    set.draw(renderer, Canvas::new(&mut pixels, 80, 60), &Camera::new(1.5, 2.5, 0.0));
    Frame { pixels, width: 80 }
}

#[test]
fn a_changed_map_looks_like_one_that_was_made_so_and_changes_back() {
    let wide = |middle: &str| {
        let [wall, aisle] = ["1", "0"].map(|it| it.repeat(30));
        let grid = format!(
            "111111{wall}1 1000p1{aisle}1 1E0{middle}{aisle}1 100011{aisle}1 111111{wall}1"
        );
        let mut set = Set::new(&format!("{DARK}\np_TYPE WALL\np_NO [G]"), &grid);
        let (lamp, mover) = (set.kind('l'), set.kind('p'));
        set.map.level.kinds[usize::from(lamp.0)].switched = Some(KindId::FLOOR);
        if let Form::Wall(wall) = &mut set.map.level.kinds[usize::from(mover.0)].form {
            wall.movement = Some(Movement::Sinks);
        }
        Set::of(set.map)
    };
    let (mut set, renderer) = (wide("lpl"), &mut Renderer::default());
    let before = small(&set, renderer);
    for (x, change, made_so) in [
        (4, Change::Sunk(1.0), "l0l"),
        (3, Change::Switched, "0pl"),
        (4, Change::Slid { east: -1.0, south: 0.0 }, "p0l"),
    ] {
        set.scene.changes = vec![(Cell::new(x, 2), change)];
        let changed = small(&set, renderer);
        assert!(
            changed != before && changed == small(&wide(made_so), &mut Renderer::default()),
            "{change:?}"
        );
    }
    set.scene.changes.clear();
    assert!(small(&set, renderer) == before);
}

#[test]
fn a_lamp_pulses_from_its_steady_light_nearly_to_none() {
    let mut set = Set::new(&format!("{DARK}\nl_LIGHT_STYLE PULSE\nl_LIGHT_PERIOD 4"), HALL);
    let renderer = &mut Renderer::default();
    let [full, half, least, again] = [0.0, 1.0, 2.0, 4.0].map(|seconds| {
        set.scene.seconds = seconds;
        brightness(&small(&set, renderer))
    });
    let [steady, unlit] =
        [HALL, &HALL.replace('l', "0")].map(|it| brightness(&small(&Set::new(DARK, it), renderer)));
    assert_eq!([full, again], [steady; 2]);
    assert!(unlit < least && least < half && half < full, "{unlit} {least} {half} {full}");
    assert!(least - unlit < (full - unlit) / 4.0);
}

#[test]
fn however_many_lamps_flicker_the_view_dims_at_most_three_times_in_a_second() {
    for style in ["FLICKER", "PULSE"] {
        let keys = format!("{DARK}\nl_LIGHT_RADIUS 2\nl_LIGHT_STYLE {style}\nl_LIGHT_PERIOD 0.5")
            .replace("\nl_LIGHT_RADIUS 6", "");
        let mut set = Set::new(&keys, "11111111 10l0l0l1 1E0l0l01 10l0l0l1 11111111");
        let renderer = &mut Renderer::default();
        let frames = (0..600).map(|frame| {
            set.scene.seconds = f64::from(frame) / 60.0;
            brightness(&small(&set, renderer))
        });
        let frames: Vec<f64> = frames.collect();
        let mut turns: Vec<(usize, bool)> = (1..frames.len())
            .filter(|at| frames[*at] != frames[at - 1])
            .map(|at| (at, frames[at] < frames[at - 1]))
            .collect();
        turns.dedup_by_key(|(_, dims)| *dims);
        turns.retain(|(_, dims)| *dims);
        assert!(
            turns.len() >= 10 && turns.windows(4).all(|it| it[3].0 - it[0].0 > 60),
            "{style}: {turns:?}"
        );
    }
}

fn flash(x: f64, colour: Rgb) -> Flash {
    Flash { x, y: 2.5, colour, radius: 5.0 }
}

#[test]
fn a_flash_lights_one_frame_and_passes_an_open_door_but_no_shut_one_and_no_wall() {
    let door = "d_TYPE DOOR\nd_DIRECTION EAST\nd_TARGETABLE TRUE\nd_DOOR_SPRITE [W]";
    let shows = |between: char, openness| {
        let grid = format!("1111111 1001001 1E0{between}001 1001001 1111111");
        let (mut set, renderer) =
            (Set::new(&format!("{DARK}\n{door}"), &grid), &mut Renderer::default());
        set.scene.doors = vec![(Cell::new(3, 2), openness)];
        let dark = small(&set, renderer);
        set.scene.flashes = vec![flash(4.5, Rgb(255, 0, 0))];
        let lit = small(&set, renderer);
        set.scene.flashes.clear();
        assert!(small(&set, renderer) == dark);
        // The floor at the viewer's feet.
        lit.pixels[59 * 80 + 40] > dark.pixels[59 * 80 + 40]
    };
    assert_eq!(
        [shows('0', 0.0), shows('d', 1.0), shows('d', 0.0), shows('1', 0.0)],
        [true, true, false, false]
    );
}

#[test]
fn only_the_nearest_flashes_give_light_and_they_may_be_anywhere() {
    let (mut set, renderer) = (Set::new(DARK, HALL), &mut Renderer::default());
    let mut with = |near: usize, others: &[Flash]| {
        set.scene.flashes = [others, &vec![flash(2.5, Rgb(0, 9, 0)); near]].concat();
        small(&set, renderer)
    };
    let far = [flash(5.5, Rgb(255, 0, 0))];
    assert!(with(MAX_FLASHES - 1, &far) != with(MAX_FLASHES - 1, &[]));
    assert!(with(MAX_FLASHES, &far) == with(MAX_FLASHES, &[]));
    let lost = [1e300, -1e300, f64::NAN, 400.0]
        .map(|x| Flash { radius: f32::MAX, ..flash(x, Rgb::WHITE) });
    assert!(with(0, &lost) == with(0, &[]));
}
