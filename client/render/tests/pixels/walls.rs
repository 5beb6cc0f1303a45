//! Walls, floors and the projection.

use crate::set::*;
use cub3d_render::Camera;

const PILLAR: &str = "1111111 1N00001 1000001 100x001 1000001 1000001 1111111";
/// The pillar from the north, the south, the east and the west. Its face is at a depth of 2.
const ROUND_THE_PILLAR: [[f64; 3]; 4] =
    [[3.5, 1.0, 90.0], [3.5, 6.0, 270.0], [6.0, 3.5, 180.0], [1.0, 3.5, 0.0]];

#[test]
fn each_key_paints_the_cells_own_side() {
    let set = Set::new("x_TYPE WALL\nx_NO [R]\nx_SO [G]\nx_EA [B]\nx_WE [Y]", PILLAR);
    let faces = ROUND_THE_PILLAR.map(|[x, y, yaw]| set.from(x, y, yaw).middle());
    assert_eq!(faces, ['R', 'G', 'B', 'Y']);
}

#[test]
fn no_face_is_mirrored_or_upside_down() {
    let set = Set::new("x_TYPE WALL\nx_NO [RG/BY]", PILLAR);
    for [x, y, yaw] in ROUND_THE_PILLAR {
        let frame = set.from(x, y, yaw);
        assert_eq!([frame.row(HORIZON - 1), frame.row(HORIZON)], ["WRGW", "WBYW"], "yaw {yaw}");
    }
}

#[test]
fn a_picture_of_any_shape_is_stretched_over_the_face() {
    let frame = Set::new("x_TYPE WALL\nx_NO [RRR/RGR/RRR/RRR/RRR]", PILLAR).from(1.0, 3.5, 0.0);
    frame.assert_box('R', seen(-0.5..0.5, 2.0), seen(-0.5..0.5, 2.0));
    frame.assert_box('G', seen(-1.0 / 6.0..1.0 / 6.0, 2.0), seen(-0.3..-0.1, 2.0));
}

#[test]
fn the_view_is_66_degrees_wide() {
    let set = Set::new("x_TYPE WALL\nx_NO [R]", PILLAR);
    let to_corner = 0.25_f64.atan().to_degrees();
    for side in [-1.0, 1.0] {
        let sees_pillar =
            |degrees: f64| set.from(1.0, 3.5, side * (to_corner + degrees)).shows('R');
        assert_eq!([32.8, 33.2].map(sees_pillar), [true, false]);
    }
}

#[test]
fn a_camera_has_its_own_field_of_view() {
    let camera = Camera { fov_degrees: 90.0, ..Camera::new(1.0, 3.5, 0.0) };
    let frame = Set::new("x_TYPE WALL\nx_NO [R]", PILLAR).frame(camera, WIDTH, HEIGHT);
    frame.assert_box('R', -50.0..50.0, -50.0..50.0);
}

#[test]
fn a_wider_view_sees_more_and_stretches_nothing() {
    let set = Set::new("x_TYPE WALL\nx_NO [R]", PILLAR);
    let frame = set.frame(Camera::new(1.0, 3.5, 0.0), 2 * WIDTH, HEIGHT);
    frame.assert_box('R', seen(-0.5..0.5, 2.0), seen(-0.5..0.5, 2.0));
}

#[test]
fn a_flat_wall_does_not_bulge() {
    let frame = Set::new("x_TYPE AIR", PILLAR).from(4.0, 3.5, 0.0);
    assert_eq!([72, 73, 226, 227].map(|y| frame.row(y)), ["^", "W", "W", "."]);
}

#[test]
fn floor_and_ceiling_pictures_lie_north_up_in_each_cell() {
    let set = Set::new("x_TYPE AIR\nF [RG/BY]\nC [CM/OB]", PILLAR);
    // The outer rows of the view are at a depth of just over 1.
    let rows = |y, yaw| [0, HEIGHT - 1].map(|row| set.from(1.5, y, yaw).row(row));
    let within = |rows: [String; 2]| rows.map(|row| row[row.len() - 3..].to_owned());
    assert_eq!(within(rows(4.2, 270.0)), ["CMC", "RGR"]);
    assert_eq!(within(rows(4.7, 270.0)), ["OBO", "BYB"]);
}

#[test]
fn fine_detail_far_away_is_averaged_and_does_not_shimmer() {
    let stripes = ["RB".repeat(128).as_str(); 256].join("/");
    let frame = Set::new(&format!("WE [{stripes}]"), "111111 1E0001 111111").look();
    assert_eq!(frame.middle_pixel(), 0x7F_007F);
}
