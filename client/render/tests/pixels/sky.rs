//! `BACKGROUND_SPRITE`.

use crate::set::*;

/// So wide that it goes round the compass once.
fn under(sky: &str) -> Set {
    let stretch = |pixel: char| pixel.to_string().repeat(if pixel == '/' { 1 } else { 16 });
    let sky: String = sky.chars().map(stretch).collect();
    let grid =
        "111111111 100000001 100000001 100000001 1000E0001 100000001 100000001 100000001 111111111";
    Set::new(&format!("BACKGROUND_SPRITE [{sky}]"), grid)
}

#[test]
fn the_sky_turns_with_the_view() {
    let set = under("RGBY");
    let rows = [0.0, 45.0, 90.0, 180.0, 270.0].map(|yaw| set.from(4.5, 4.5, yaw).row(0));
    assert_eq!(rows, ["YR", "R", "RG", "GB", "BY"]);
}

#[test]
fn the_sky_stays_put_as_the_viewer_walks() {
    let set = under("RGBY");
    for [x, y] in [[4.5, 4.5], [2.0, 3.0]] {
        let frame = set.from(x, y, 10.0);
        let border = -FOCAL * 10_f64.to_radians().tan();
        let column = (WIDTH as f64 / 2.0 + border) as usize;
        assert_eq!([column - 1, column + 1].map(|x| frame.column(x)), ["YW.", "RW."]);
    }
}

#[test]
fn a_sky_may_repeat_every_few_pixels() {
    let set = Set::new(
        &format!("BACKGROUND_SPRITE [RG{}]", "/BB".repeat(63)),
        "111111 100001 1E0001 100001 111111",
    );
    let row = set.from(1.01, 2.5, 0.0).row(0);
    assert!(row.contains("RGRG") && !row.contains('B'), "{row}");
}

#[test]
fn the_ceiling_shows_through_its_clear_pixels_and_walls_stand_before_it() {
    assert_eq!(under("RRRR/____/GGGG/GGGG").look().column(WIDTH / 2), "R^GW.");
}
