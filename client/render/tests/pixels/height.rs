//! Walls and ceilings of any height, and looking up and down. `agreement` has them mixed at random.

use crate::set::*;
use cub3d_render::{Camera, Posture};

const YARD: &str = "BACKGROUND_SPRITE [C]";
const DOOR: &str = "d_TYPE DOOR\nd_DIRECTION EAST\nd_TARGETABLE TRUE\nd_DOOR_SPRITE [G]";

fn wall(symbol: char, picture: &str, height: f64) -> String {
    format!("{symbol}_TYPE WALL\n{symbol}_NO [{picture}]\n{symbol}_HEIGHT {height}\n")
}

/// One cell wide, and seen from its west end.
fn lane(keys: &str, middle: &str) -> Set {
    let wall = "1".repeat(middle.len() + 2);
    Set::new(keys, &format!("{wall} 1{middle}1 {wall}"))
}

fn ahead(set: &Set) -> String {
    set.look().column(WIDTH / 2)
}

#[test]
fn a_tower_stands_against_the_sky_with_its_picture_in_each_storey() {
    let set = lane(&format!("{YARD}\n{}", wall('t', "R/G", 2.5)), "E00000t");
    assert_eq!(ahead(&set), "CGRGRG.");
    set.look().assert_box('G', seen(-0.5..0.5, 5.5), seen(-2.0..0.5, 5.5));
}

#[test]
fn what_is_taller_shows_behind_what_is_lower() {
    let keys =
        [YARD, "\n", &wall('a', "R", 0.3), &wall('b', "G", 0.6), &wall('t', "B", 3.0)].concat();
    assert_eq!(ahead(&lane(&keys, "E0a0b000t")), "CBGR.");
}

#[test]
fn a_railing_has_a_top_and_hides_only_the_legs_of_what_is_behind_it() {
    let keys = wall('a', "R", 0.25) + "x_TYPE BILLBOARD\nx_STILL_SPRITE [G*128]";
    let frame = lane(&keys, "E0ax0").look();
    frame.assert_box('R', seen(-0.5..0.5, 1.5), seen(0.0..0.25, 2.5).end..seen(0.0..0.5, 1.5).end);
    frame.assert_box(
        'G',
        seen(-0.5..0.5, 3.0),
        seen(-0.5..0.0, 3.0).start..seen(0.0..0.25, 2.5).end,
    );
}

#[test]
fn a_door_in_a_hall_has_a_wall_above_it_and_a_lift_is_not_repeated() {
    assert_eq!(ahead(&lane(&format!("CEILING_HEIGHT 2\n{DOOR}"), "E0000d0")), "^WG.");
    let lift = "CEILING_HEIGHT 2\nL_TYPE ELEVATOR\nL_NO [G]\nL_MAP_PATH set.cub";
    assert_eq!(ahead(&lane(lift, "E0000L")), "^WG.");
}

#[test]
fn a_lower_ceiling_has_a_wall_above_it() {
    let keys = "A_TYPE AREA\nA_CEILING_HEIGHT 2\nB_TYPE AREA\nB_C [B]";
    assert_eq!(ahead(&lane(keys, "E000AB000")), "^WBW.");
}

#[test]
fn a_tower_is_cut_off_by_a_roof_indoors_and_shows_over_it_from_the_yard() {
    let keys = format!("{YARD}\nA_TYPE AREA\nB_TYPE AREA\nB_C [B]\n{}", wall('t', "R", 3.0));
    let set = lane(&keys, "E00AB000t");
    assert_eq!(ahead(&set), "CRBR.");
    assert_eq!(set.from(5.5, 1.5, 0.0).column(WIDTH / 2), "BR.");
}

#[test]
fn a_giant_is_cut_off_by_a_lintel_and_hidden_by_any_wall_of_a_storey() {
    let giant = "CEILING_HEIGHT 4\nx_TYPE CHARACTER\nx_STILL_SPRITE [R]\nx_SPRITE_HEIGHT 5";
    let behind = |keys: &str, symbol| {
        let mut set = lane(&format!("{giant}\n{keys}"), &format!("E00{symbol}00x"));
        set.pose('x', [7.5, 1.5, 0.0], Posture::Still, 0.0);
        set.scene.doors = vec![(cub3d_sim::Cell::new(4, 1), 1.0)];
        ahead(&set)
    };
    assert_eq!(behind(DOOR, 'd'), "W^R.");
    assert_eq!(behind(&wall('a', "G", 0.99), 'a'), "WRG.");
    assert_eq!(behind(&wall('a', "G", 1.0), 'a'), "WG.");
}

#[test]
fn a_railing_lets_light_over_and_a_half_wall_does_not() {
    let is_lit = |height| {
        let keys = format!(
            "AMBIENT 0,0,0\nl_TYPE AIR\nl_LIGHT 255,0,0\nl_LIGHT_RADIUS 6\n{}",
            wall('a', "W", height)
        );
        lane(&keys, "0Wal").look().pixels.iter().any(|pixel| *pixel != 0)
    };
    assert_eq!([0.49, 0.5].map(is_lit), [true, false]);
}

/// Views from a built-in map's first spawn: the rows that a level view shares with a pitched one.
fn shared_rows(map: &str) -> [(f64, [Vec<u32>; 2]); 4] {
    let source = cub3d_cub::Source::Builtin(map.into());
    let set = Set::of(cub3d_cub::load(&source, &Default::default()).map.unwrap());
    let start = set.map.spawns[0].cell.centre();
    let views = [(10.0, 4.0, 300), (100.0, -17.0, 301), (190.0, 30.0, 300), (280.0, -30.0, 301)];
    views.map(|(yaw, pitch_degrees, height)| {
        let camera = Camera::new(start.x.cells(), start.y.cells(), yaw);
        let level = set.frame(camera, WIDTH, height).pixels;
        let pitched = set.frame(Camera { pitch_degrees, ..camera }, WIDTH, height).pixels;
        let shift = (f64::to_radians(pitch_degrees).tan().abs() * FOCAL).round() as usize * WIDTH;
        let [lower, upper] = if pitch_degrees > 0.0 { [pitched, level] } else { [level, pitched] };
        (pitch_degrees, [lower[shift..].to_vec(), upper[..upper.len() - shift].to_vec()])
    })
}

#[test]
fn looking_up_or_down_shifts_the_picture_and_changes_none_of_it() {
    for map in ["maps/campus.cub", "maps/hub.cub"] {
        for (pitch, [lower, upper]) in shared_rows(map) {
            assert!(lower == upper, "{map} at {pitch}");
        }
    }
}

/// A relief's walls are sampled from the top of each band, so a texel's edge may fall a row off.
#[test]
fn looking_up_or_down_in_a_relief_moves_only_a_few_edges_of_texels() {
    for (pitch, [lower, upper]) in shared_rows("maps/duel.cub") {
        let moved = Vec::from_iter((0..lower.len()).filter(|&at| lower[at] != upper[at]));
        assert!(moved.len() * 1000 < lower.len(), "{} pixels at {pitch}", moved.len());
    }
}

/// `agreement` has neither lamps, nor real pictures, nor a view this large.
#[test]
fn a_height_that_a_ceiling_hides_leaves_a_lit_map_as_it_was() {
    let lines = include_str!("../../../../bench/hall.cub").lines();
    let flat = Vec::from_iter(lines.filter(|line| !line.contains("_HEIGHT "))).join("\n");
    let sets = [flat.replace("X_LIKE cargo", "X_LIKE cargo\nX_HEIGHT 2"), flat].map(|text| {
        let source = cub3d_cub::Source::Text { name: "hall".into(), text };
        Set::of(cub3d_cub::load(&source, &Default::default()).map.unwrap())
    });
    for yaw in [10.0, 100.0, 140.0, 225.0, 300.0] {
        let camera = Camera::new(7.3, 6.6, yaw);
        let [tall, flat] = sets.each_ref().map(|set| set.frame(camera, 1280, 720).pixels);
        let differs = |(a, b): &(&u32, &u32)| {
            a.to_le_bytes().into_iter().zip(b.to_le_bytes()).any(|(a, b)| a.abs_diff(b) > 6)
        };
        // A pixel on the edge of a texel may fall to either side.
        let count = tall.iter().zip(&flat).filter(differs).count();
        assert!(tall != flat && count * 1000 < flat.len(), "{count} pixels differ at {yaw}");
    }
}

#[test]
fn above_its_picture_the_sky_goes_on_without_its_landmarks() {
    let row = format!("{}RG{}", "B".repeat(9), "B".repeat(69));
    let sky = [vec!["B".repeat(80); 2], vec![row; 8]].concat().join("/");
    let set = lane(&format!("BACKGROUND_SPRITE [{sky}]"), "0E0");
    let frame =
        set.frame(Camera { pitch_degrees: 30.0, ..Camera::new(2.5, 1.5, 20.0) }, WIDTH, HEIGHT);
    assert!(
        (0..100).all(|y| !frame.row(y).contains(['R', 'G', '?'])) && frame.row(0).contains('B')
    );
}

#[test]
fn a_sprite_that_is_taller_than_every_wall_shows_over_a_near_hedge() {
    let tree = "x_TYPE BILLBOARD\nx_STILL_SPRITE [G]\nx_SPRITE_HEIGHT 5\nx_STANDS TRUE";
    let set = lane(&format!("{YARD}\n{}{tree}", wall('h', "R", 0.8)), "E0h000000000x");
    assert_eq!(ahead(&set), "CGR.");
}
