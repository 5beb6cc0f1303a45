//! Doors: which way they face, their frames, and how they slide.

use crate::set::*;
use cub3d_sim::Cell;

/// A door at 3, 3.
const ALONE: &str = "1111111 1N00001 1000001 100d001 1000001 1000001 1111111";
const IN_A_WALL: &str = "1111111 1001001 1001001 1E0d0x1 1001001 1001001 1111111";

fn door(keys: &str, grid: &str, openness: f64) -> Set {
    let always = "d_TYPE DOOR\nd_TARGETABLE TRUE\nx_TYPE BILLBOARD\nx_STILL_SPRITE [C*128]";
    let mut set = Set::new(&format!("{always}\n{keys}"), grid);
    set.scene.doors.push((Cell::new(3, 3), openness));
    set
}

#[test]
fn the_leaf_is_on_the_named_side_and_the_opposite_one() {
    let views = [[3.5, 1.5, 90.0], [3.5, 5.5, 270.0], [5.5, 3.5, 180.0], [1.5, 3.5, 0.0]];
    for (direction, faces) in
        [("NORTH", "RRBB"), ("SOUTH", "RRBB"), ("EAST", "BBRR"), ("WEST", "BBRR")]
    {
        let keys = format!("d_DIRECTION {direction}\nd_DOOR_SPRITE [R]\nd_SIDES_SPRITE [B]");
        let set = door(&keys, ALONE, 0.0);
        let shown = views.map(|[x, y, yaw]| set.from(x, y, yaw).middle());
        assert_eq!(String::from_iter(shown), faces, "{direction}");
    }
}

#[test]
fn a_shut_door_is_its_first_frame_and_hides_what_is_behind() {
    let keys = "d_DIRECTION EAST\nd_DOOR_SPRITE [RG]:[Y]\nd_DOOR_SPRITE_UPDATE_DELAY 1";
    let mut set = door(keys, IN_A_WALL, 0.0);
    set.scene.seconds = 1.5;
    assert_eq!(set.look().row(HORIZON), "WRGW");
}

#[test]
fn the_leaf_slides_to_the_right_and_carries_its_picture() {
    let keys = "d_DIRECTION EAST\nd_DOOR_SPRITE [RGBY]";
    let frame = door(keys, IN_A_WALL, 0.5).look();
    assert_eq!(frame.row(HORIZON), "WCRGW");
    frame.assert_box('R', seen(0.0..0.25, 1.5), seen(-0.5..0.5, 1.5));
    assert_eq!(door(keys, IN_A_WALL, 0.25).look().row(HORIZON), "WRGBW");
    assert_eq!(door(keys, IN_A_WALL, 1.0).look().row(HORIZON), "WCW");
}

#[test]
fn only_the_door_that_is_named_opens() {
    let mut set = door("d_DIRECTION EAST\nd_DOOR_SPRITE [R]", IN_A_WALL, 0.0);
    set.scene.doors = vec![(Cell::new(5, 5), 1.0), (Cell::new(3, 2), 1.0)];
    assert_eq!(set.look().middle(), 'R');
}

#[test]
fn the_frame_covers_the_faces_that_the_flanking_walls_turn_to_the_door() {
    let set = door("d_DIRECTION EAST\nd_DOOR_SPRITE [R]\nd_SIDES_SPRITE [B]", IN_A_WALL, 1.0);
    assert_eq!(set.look().row(HORIZON), "WBWCWBW");
    assert_eq!([90.0, 270.0].map(|yaw| set.from(3.5, 3.5, yaw).row(HORIZON)), ["B", "B"]);
}

#[test]
fn a_moving_door_is_seen_through_where_its_leaf_is_clear() {
    let keys = "d_DIRECTION EAST\nd_DOOR_SPRITE [R_R]";
    let middle = |keys: &str, openness| door(keys, IN_A_WALL, openness).look().middle();
    assert_eq!([middle(keys, 0.0), middle(keys, 0.05)], ['.', 'C']);
    assert_eq!(middle(&format!("{keys}\nd_TRANSPARENT TRUE"), 0.0), 'C');
}
