//! The three flags that let a ray through a wall.

use crate::set::*;

/// The wall `a` ahead, with a green sprite behind it and a white wall behind that.
fn window(picture: &str, flags: &[&str]) -> Frame {
    let flags: String = flags.iter().map(|flag| format!("a_{flag} TRUE\n")).collect();
    let keys =
        format!("a_TYPE WALL\na_NO {picture}\n{flags}x_TYPE BILLBOARD\nx_STILL_SPRITE [G*128]");
    Set::new(&keys, "11111111 1E0a00x1 11111111").look()
}

/// Panes `a` and `b` and sprites `x` and `z`, each one cell square.
fn layers(flags: [&str; 2], [a, x, b, z]: [&str; 4]) -> Frame {
    let [x, z] = [x, z].map(|row| vec![row; row.len()].join("/"));
    let keys = format!(
        "a_TYPE WALL\na_NO [{a}]\na_{} TRUE\nb_TYPE WALL\nb_NO [{b}]\nb_{} TRUE
        x_TYPE BILLBOARD\nx_STILL_SPRITE [{x}]\nx_SPRITE_HEIGHT 1
        z_TYPE BILLBOARD\nz_STILL_SPRITE [{z}]\nz_SPRITE_HEIGHT 1",
        flags[0], flags[1]
    );
    Set::new(&keys, "111111111 1E0axbz01 111111111").look()
}

const CLEAR: &str = "TRANSPARENT";
const GLASS: &str = "ULTRA_MEGA_TRANSPARENT";
const NO_SPRITES: &str = "NO_TRANSPARENCY_FOR_BILL";

#[test]
fn with_no_flag_clear_pixels_show_only_floor_and_ceiling() {
    let frame = window("[R_R]", &[]);
    assert_eq!((frame.column(WIDTH / 2), frame.row(HORIZON)), ("^.".into(), "WR.RW".into()));
}

#[test]
fn transparent_shows_what_is_behind_wherever_its_picture_is_clear() {
    assert_eq!(window("[R/_/_/_/R]", &[CLEAR]).column(WIDTH / 2), "^R^G.R.");
    assert_eq!(window("[_/_/_/_/R/_/_/_/_]", &[CLEAR]).column(WIDTH / 2), "^GRG.");
    // A tint is not clear, so this is red over the floor, and not over the sprite.
    assert_eq!(window("[r]", &[CLEAR]).middle_pixel(), 0x90_1010);
}

#[test]
fn ultra_mega_transparent_always_lets_it_on() {
    assert_eq!(window("[_/_/_/_/R/_/_/_/_]", &[GLASS]).column(WIDTH / 2), "^GRG.");
    assert_eq!(window("[r]", &[GLASS]).middle_pixel(), 0x80_7F00);
}

#[test]
fn no_transparency_for_bill_shows_walls_and_no_sprites() {
    for flags in [&[NO_SPRITES][..], &[NO_SPRITES, CLEAR], &[NO_SPRITES, GLASS]] {
        let frame = window("[R_R]", flags);
        assert!(frame.column(WIDTH / 2) == "^W." && !frame.shows('G'), "{flags:?}");
    }
}

#[test]
fn only_the_near_face_of_a_cell_is_drawn() {
    assert_eq!(layers([GLASS; 2], ["r", "_", "_", "_"]).middle_pixel(), 0xFF_7F7F);
}

#[test]
fn sprites_lie_between_the_layers() {
    // Each is a frame whose inner edge overlaps the outer edge of the next.
    let frames = ["RRR____RRR", "GG_______GG", "BB_______BB", "Y___Y"];
    for flags in [[CLEAR; 2], [GLASS; 2], [CLEAR, GLASS], [GLASS, CLEAR]] {
        assert_eq!(layers(flags, frames).row(HORIZON), "WRGBYWYBGRW", "{flags:?}");
    }
}

#[test]
fn layers_and_sprites_are_blended_from_far_to_near() {
    let over = |behind: [f64; 3], channel: usize| {
        let own = |at| if at == channel { 128.0 } else { 0.0 };
        [0, 1, 2].map(|at| own(at) + (behind[at] * 127.0 / 255.0).round())
    };
    let [red, green, blue] = [0, 2, 1, 0].into_iter().fold([255.0; 3], over).map(|it| it as u8);
    let frame = layers([GLASS; 2], ["r", "g", "b", "r"]);
    assert_eq!(frame.middle_pixel(), u32::from_be_bytes([0, red, green, blue]));
}

#[test]
fn a_layer_that_hides_sprites_hides_only_those_behind_it() {
    let pictures = ["_", "G_G", "_", "Y"];
    let shown = |flags| ['G', 'Y'].map(|colour| layers(flags, pictures).shows(colour));
    assert_eq!(shown([GLASS, GLASS]), [true, true]);
    assert_eq!(shown([GLASS, NO_SPRITES]), [true, false]);
    assert_eq!(shown([NO_SPRITES, GLASS]), [false, false]);
}

#[test]
fn a_ray_ends_at_its_thirty_second_layer() {
    for (panes, behind) in [(31, 'W'), (32, '.')] {
        let (wall, panes) = ("1".repeat(panes + 3), "a".repeat(panes));
        let keys = "a_TYPE WALL\na_NO [_]\na_TRANSPARENT TRUE";
        assert_eq!(Set::new(keys, &format!("{wall} 1E{panes}1 {wall}")).look().middle(), behind);
    }
}
