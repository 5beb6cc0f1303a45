//! Areas, light and fog.

use crate::set::*;
use cub3d_render::Posture;

const LAMP: &str = "AMBIENT 0,0,0\nl_TYPE AIR\nl_LIGHT 255,0,0\nl_LIGHT_RADIUS 6";
const GREY: &str = "F 100,100,100\nC 100,100,100";

/// Three cells wide, and seen from the west end of `middle`.
fn hall(keys: &str, middle: &str) -> Set {
    let (wall, aisle) = ("1".repeat(middle.len()), "0".repeat(middle.len()));
    Set::new(keys, &format!("1{wall}1 1{aisle}1 1{middle}1 1{aisle}1 1{wall}1"))
}

/// Where the floor at that depth shows.
fn floor_row(depth: f64) -> usize {
    HORIZON + seen(0.0..0.5, depth).end as usize
}

fn colour(frame: &Frame, x: usize, y: usize) -> [u8; 3] {
    let [_, colour @ ..] = frame.pixels[y * frame.width + x].to_be_bytes();
    colour
}

#[test]
fn each_area_has_its_floor_and_its_ceiling() {
    // Pictures of one size, pictures of two sizes, and colours are each drawn their own way.
    for far in ["B_F [B]\nB_C [Y]", "B_F [B*3]\nB_C [Y]", "B_F 0,0,255\nB_C 255,255,0"] {
        let keys = format!("A_TYPE AREA\nA_F [R]\nA_C [G]\nB_TYPE AREA\n{far}");
        let frame = hall(&keys, "E0AB00").look();
        assert_eq!(frame.column(WIDTH / 2), "GYWBR");
        let edge = [floor_row(2.5) - 1, floor_row(2.5) + 1];
        assert_eq!(edge.map(|y| frame.row(y)), ["WBW", "WRW"]);
    }
}

#[test]
fn a_border_along_the_line_of_sight_is_straight() {
    let keys = "A_TYPE AREA\nA_F [R]\nB_TYPE AREA\nB_F [B]";
    let frame = Set::new(keys, "1111111 1EAAAA1 1BBBBB1 1111111").from(1.5, 2.0, 0.0);
    for y in floor_row(4.0)..HEIGHT {
        let beside = [WIDTH / 2 - 1, WIDTH / 2].map(|x| colour(&frame, x, y));
        assert_eq!(beside, [[255, 0, 0], [0, 0, 255]], "row {y}");
    }
}

#[test]
fn the_sky_shows_over_open_areas_alone() {
    let keys = "BACKGROUND_SPRITE [C]\nSKY FALSE\nA_TYPE AREA\nB_TYPE AREA\nB_SKY TRUE";
    assert_eq!(hall(keys, "E0AB00").look().column(WIDTH / 2), "^CW.");
    assert_eq!(hall(keys, "E0BA00").look().column(WIDTH / 2), "C^W.");
}

#[test]
fn ambient_light_tints_floor_ceiling_wall_and_sprite_alike() {
    let keys = "AMBIENT 255,128,0\nF [W]\nC 255,255,255\nx_TYPE CHARACTER\nx_STILL_SPRITE [W*32]";
    let mut set = hall(keys, "E00x");
    set.pose('x', [3.5, 2.5, 0.0], Posture::Still, 0.0);
    for y in [0, HORIZON, floor_row(2.0) - 5, HEIGHT - 1] {
        assert_eq!(colour(&set.look(), WIDTH / 2, y), [255, 127, 0], "row {y}");
    }
}

#[test]
fn what_glows_is_not_dimmed() {
    let keys = "AMBIENT 0,0,0\nx_TYPE BILLBOARD\nx_STILL_SPRITE [R*32]\ng_TYPE WALL\ng_NO [G]";
    let shows = |glow| {
        let frame = hall(&format!("{keys}\nx_GLOW {glow}\ng_GLOW {glow}"), "E0xg").look();
        ['R', 'G', 'W'].map(|colour| frame.shows(colour))
    };
    assert_eq!([shows("TRUE"), shows("FALSE")], [[true, true, false], [false; 3]]);
}

#[test]
fn a_lamp_lights_in_its_colour_as_far_as_its_radius() {
    let frame = hall(&format!("{LAMP}\n{GREY}"), "E0l0000000000").look();
    let at = |depth| colour(&frame, WIDTH / 2, floor_row(depth));
    let reds = [2.0, 4.0, 6.0, 9.0].map(|depth| at(depth)[0]);
    assert!(reds.is_sorted_by(|near, far| near > far) && reds[0] > 100, "{reds:?}");
    assert_eq!((reds[3], &at(2.0)[1..]), (0, &[0, 0][..]));
}

#[test]
fn light_changes_smoothly_from_pixel_to_pixel() {
    let frame = hall(&format!("{LAMP}\n{GREY}"), "E0l0000000000").look();
    for (x, y) in (floor_row(2.5)..HEIGHT - 1).flat_map(|y| (80..320).map(move |x| (x, y))) {
        let [here, right, below] =
            [(x, y), (x + 1, y), (x, y + 1)].map(|(x, y)| colour(&frame, x, y)[0]);
        assert!(here.abs_diff(right) <= 1 && here.abs_diff(below) <= 2, "at {x}, {y}");
    }
}

#[test]
fn walls_and_doors_stop_light_and_glass_does_not() {
    let keys = format!(
        "{LAMP}\ng_TYPE WALL\ng_NO [_]\ng_ULTRA_MEGA_TRANSPARENT TRUE\n\
         d_TYPE DOOR\nd_DIRECTION EAST\nd_DOOR_SPRITE [W]\nd_TARGETABLE TRUE"
    );
    let is_lit = |between| {
        let set = Set::new(&keys, &format!("111111 10W{between}l1 111111"));
        set.look().pixels.iter().any(|pixel| *pixel != 0)
    };
    assert_eq!(['0', 'g', '1', 'd'].map(is_lit), [true, true, false, false]);
}

#[test]
fn a_wall_lights_the_room_before_it() {
    let frame = hall("AMBIENT 0,0,0\nl_TYPE WALL\nl_LIGHT 0,255,0", "E00l").look();
    assert!(frame.middle() == 'G' && colour(&frame, WIDTH / 2, floor_row(2.0))[1] > 32);
}

#[test]
fn lamps_change_nothing_in_a_map_with_no_darkness() {
    assert!(hall("l_TYPE AIR\nl_LIGHT 255,0,0", "E0l0").look() == hall("", "E000").look());
}

#[test]
fn fog_thickens_with_depth_and_leaves_the_sky_clear() {
    let keys = "FOG 0,0,255\nFOG_DISTANCE 7\nF 255,0,0\nBACKGROUND_SPRITE [G]";
    let frame = hall(keys, "E00000000").look();
    let floor: Vec<_> = (HORIZON..HEIGHT).map(|y| colour(&frame, WIDTH / 2, y)).collect();
    assert!(floor.is_sorted_by(|far, near| far[0] <= near[0] && far[2] >= near[2]));
    assert!(floor[HORIZON - 1][0] > 220 && frame.middle() == 'B' && frame.row(0) == "G");
    // Half way, a white wall has lost half of what the fog lacks.
    let [red, green, blue] = colour(&hall(keys, "E000").look(), WIDTH / 2, HORIZON);
    assert_eq!([red, green, blue], [127, 127, 255]);
}

#[test]
fn clear_texels_gather_no_fog() {
    let keys = "FOG 0,0,255\nFOG_DISTANCE 7\nAMBIENT 200,200,200";
    let clear = "x_TYPE BILLBOARD\nx_STILL_SPRITE [W_W]\nx_SPRITE_HEIGHT 0.2\nx_Y_CENTERED TRUE\n\
        g_TYPE WALL\ng_NO [_]\ng_ULTRA_MEGA_TRANSPARENT TRUE";
    let through = hall(&format!("{keys}\n{clear}"), "E0xg0").look();
    assert_eq!(through.middle_pixel(), hall(keys, "E0000").look().middle_pixel());
}
