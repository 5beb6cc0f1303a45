//! Props, drops and characters.

use crate::set::*;
use cub3d_protocol::level::Rgb;
use cub3d_render::{Camera, Posture, SceneFigure, Subject};

/// `x` is two cells ahead of the spawn.
const HALL: &str = "1111111 1000001 1000001 1E0x001 1000001 1000001 1111111";
const X: [f64; 3] = [3.5, 3.5, 0.0];

fn prop(keys: &str) -> Set {
    Set::new(&format!("x_TYPE BILLBOARD\n{keys}"), HALL)
}

fn character(keys: &str) -> Set {
    Set::new(&format!("x_TYPE CHARACTER\nx_SPRITE_HEIGHT 1\n{keys}"), HALL)
}

/// Pictures 1, 2 and so on, each of one colour.
fn sides(colours: &str) -> String {
    colours.chars().zip(1..).map(|(it, n)| format!("x_STILL_{n}_SPRITE [{it}*128]\n")).collect()
}

/// What `x` shows to viewers at these bearings from it.
fn seen_from(set: &Set, bearings: impl IntoIterator<Item = i32>) -> String {
    let look = |degrees: f64| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        set.from(3.5 + 2.0 * cos, 3.5 + 2.0 * sin, degrees + 180.0).middle()
    };
    bearings.into_iter().map(f64::from).map(look).collect()
}

#[test]
fn eight_pictures_go_clockwise_from_the_south_east() {
    let set = prop(&sides("RGBYCMO^"));
    assert_eq!(seen_from(&set, (1..=8).map(|n| 45 * n)), "RGBYCMO^");
    assert_eq!(seen_from(&set, [-23, -22, 22, 23]), "O^^R");
}

#[test]
fn any_number_of_pictures_share_the_circle() {
    assert_eq!(seen_from(&prop(&sides("R")), [0, 100, 200]), "RRR");
    assert_eq!(seen_from(&prop(&sides("RGB")), [59, 61, 179, 181, 299, 301]), "BRRGGB");
}

#[test]
fn a_gap_in_the_set_takes_the_nearest_picture() {
    let set = prop("x_STILL_3_SPRITE [R*128]\nx_STILL_8_SPRITE [G*128]");
    assert_eq!(seen_from(&set, (1..=8).map(|n| 45 * n)), "GRRRRGGG");
}

#[test]
fn a_characters_pictures_turn_with_it() {
    let mut set = character(&sides("RGBY"));
    set.pose('x', [3.5, 3.5, 90.0], Posture::Still, 0.0);
    // Facing south: its front, its right, its back and its left.
    assert_eq!(seen_from(&set, [90, 180, 270, 0]), "YRGB");
}

#[test]
fn a_sprite_is_upright_and_on_its_own_side_of_the_view() {
    let frame = prop("x_STILL_SPRITE [RG/BY*64]").from(1.5, 3.0, 0.0);
    frame.assert_box('R', seen(0.0..0.5, 2.0), seen(-0.5..0.0, 2.0));
    frame.assert_box('Y', seen(0.5..1.0, 2.0), seen(0.0..0.5, 2.0));
}

#[test]
fn a_low_sprite_stands_on_the_floor_unless_it_is_centred() {
    let across = || seen(-0.25..0.25, 2.0);
    prop("x_STILL_SPRITE [RR*32]").look().assert_box('R', across(), seen(0.25..0.5, 2.0));
    let centred = prop("x_STILL_SPRITE [RR*32]\nx_Y_CENTERED TRUE");
    centred.look().assert_box('R', across(), seen(-0.125..0.125, 2.0));
}

#[test]
fn a_sprite_taller_than_a_wall_is_centred() {
    let frame = prop("x_STILL_SPRITE [R/R/R*64]").look();
    frame.assert_box('R', seen(-0.25..0.25, 2.0), seen(-0.75..0.75, 2.0));
}

#[test]
fn sprite_height_replaces_the_pictures_own() {
    let frame = prop("x_STILL_SPRITE [RR]\nx_SPRITE_HEIGHT 0.75").look();
    frame.assert_box('R', seen(-0.75..0.75, 2.0), seen(-0.25..0.5, 2.0));
}

#[test]
fn a_sprite_is_blended_by_its_alpha() {
    assert_eq!(prop("x_STILL_SPRITE [R_R*128]").look().row(HORIZON), "RWR");
    assert_eq!(prop("x_STILL_SPRITE [r*128]").look().middle_pixel(), 0xFF_7F7F);
    assert_eq!(prop("x_STILL_SPRITE NULL").look().row(HORIZON), "W");
}

#[test]
fn a_wall_hides_just_the_part_of_a_sprite_behind_it() {
    let keys = "x_TYPE BILLBOARD\nx_STILL_SPRITE [R*128]";
    let set = Set::new(keys, "1111111 1E00x01 1001001 1000001 1111111");
    set.from(1.5, 1.5, 0.0).assert_box('R', seen(-0.5..0.5, 3.0), seen(-0.5..0.5, 3.0));
    assert!(!set.from(2.5, 3.5, -45.0).shows('R'));
    // In line with the pillar's north face, the sprite's right half is behind the pillar.
    let mut set = Set::new(&keys.replace("BILLBOARD", "CHARACTER"), "111111 1E0001 1010x1 111111");
    set.pose('x', [4.5, 2.0, 0.0], Posture::Still, 0.0);
    set.from(1.5, 2.0, 0.0).assert_box('R', seen(-0.5..0.0, 3.0), seen(-0.5..0.5, 3.0));
}

#[test]
fn the_nearer_of_two_sprites_is_in_front() {
    let keys =
        "x_TYPE BILLBOARD\nx_STILL_SPRITE [R_R*128]\nz_TYPE BILLBOARD\nz_STILL_SPRITE [G*128]";
    let set = Set::new(keys, "11111111 10000001 1E0xz001 10000001 11111111");
    assert_eq!(set.look().row(HORIZON), "RWGWR");
    assert_eq!(set.from(6.5, 2.5, 180.0).row(HORIZON), "WRGRW");
}

#[test]
fn a_sprite_behind_the_camera_is_not_drawn_and_one_beside_the_view_reaches_in() {
    let set = prop("x_STILL_SPRITE [R*128]");
    assert!(!set.from(1.5, 3.5, 180.0).shows('R'));
    assert_eq!(set.from(1.5, 2.0, 0.0).row(HORIZON), "WR");
}

#[test]
fn each_posture_has_its_pose_or_else_the_still_one() {
    let keys = "p_TYPE ITEM\nk_TYPE ITEM\nx_0_INVENTORY p\nx_1_INVENTORY k\nx_STILL_SPRITE [R]\n";
    let poses =
        "x_WALKING_SPRITE [G]\nx_HIT_SPRITE [B]\nx_DEATH_SPRITE [Y]\nx_USING_p_1_SPRITE [C]";
    for (poses, shown) in [(poses, "RGBYCR"), ("", "RRRRRR")] {
        let mut set = character(&format!("{keys}{poses}"));
        let using = ['p', 'k'].map(|item| Posture::Using(set.item(item)));
        let postures = [Posture::Still, Posture::Walking, Posture::Hit, Posture::Dead];
        let look = |posture| {
            set.pose('x', X, posture, 0.0);
            set.look().middle()
        };
        assert_eq!(postures.into_iter().chain(using).map(look).collect::<String>(), shown);
    }
}

#[test]
fn a_players_colour_replaces_magenta_and_their_own_view_leaves_them_out() {
    let mut set = character("x_STILL_SPRITE [MR]");
    set.pose('x', X, Posture::Still, 0.0);
    assert_eq!(set.look().row(HORIZON), "WMRW");
    if let Subject::Character { colour, .. } = &mut set.scene.figures[0].subject {
        *colour = Some(Rgb(0, 255, 255));
    }
    assert_eq!(set.look().row(HORIZON), "WCRW");
    let own = Camera { own_figure: Some(0), ..Camera::new(1.5, 3.5, 0.0) };
    assert_eq!(set.frame(own, WIDTH, HEIGHT).row(HORIZON), "W");
    let SceneFigure { x, y, .. } = set.scene.figures[0];
    let is_seen = |gap| set.frame(Camera::new(x - gap, y, 0.0), WIDTH, HEIGHT).middle() != 'W';
    assert_eq!([0.25, 0.35].map(is_seen), [false, true]);
}

#[test]
fn a_drop_looks_like_its_item_if_it_has_one() {
    let drop = "x_TYPE DROP\nx_STILL_SPRITE [R*128]\n";
    let held = "x_ITEM p\np_TYPE ITEM\np_ICON_SPRITE [G*128]";
    for (item, colour) in [("", 'R'), (held, 'G')] {
        let mut set = Set::new(&format!("{drop}{item}"), HALL);
        let subject = Subject::Drop { kind: Some(set.kind('x')), item: None, colour: None };
        set.scene.figures.push(SceneFigure { x: 3.5, y: 3.5, subject });
        assert_eq!(set.look().middle(), colour);
    }
}

#[test]
fn a_flag_has_its_teams_colour_and_is_seen_on_anybody_but_the_viewer() {
    let mut set = Set::new("x_TYPE FLAG\nx_TEAM RED\nx_STILL_SPRITE [M*128]", HALL);
    let (kind, colour) = (set.kind('x'), Rgb(0, 255, 255));
    let lying = Subject::Drop { kind: Some(kind), item: None, colour: Some(colour) };
    let carried = |carrier| Subject::Carried { kind, colour, carrier };
    let own = Camera { own_figure: Some(7), ..Camera::new(1.5, 3.5, 0.0) };
    let seen = [lying, carried(6), carried(7)].map(|subject| {
        set.scene.figures = vec![SceneFigure { x: 3.5, y: 3.5, subject }];
        set.frame(own, WIDTH, HEIGHT).middle()
    });
    assert_eq!(seen, ['C', 'C', 'W']);
}

#[test]
fn an_effect_is_scaled_about_its_centre_and_lifted_from_eye_level() {
    let mut set = Set::new("x_TYPE AIR\nP_TYPE ITEM\nP_ICON_SPRITE [R*128]", HALL);
    let picture = set.map.level.item(set.item('P')).icon.frames[0];
    let subject = Subject::Effect { picture, lift: 0.125, scale: 0.5, glows: true };
    set.scene.figures.push(SceneFigure { x: X[0], y: X[1], subject });
    set.look().assert_box('R', seen(-0.25..0.25, 2.0), seen(-0.375..0.125, 2.0));
}

#[test]
fn a_tall_picture_is_centred_on_the_eye_unless_it_stands() {
    for (stands, rows) in [("FALSE", -0.625..0.625), ("TRUE", -0.75..0.5)] {
        let keys = "x_TYPE CHARACTER\nx_STILL_SPRITE [R*8]\nx_SPRITE_HEIGHT 1.25\nx_STANDS";
        let mut set = Set::new(&format!("{keys} {stands}"), HALL);
        set.pose('x', [X[0], X[1], 0.0], Posture::Still, 0.0);
        set.look().assert_box('R', seen(-0.625..0.625, 2.0), seen(rows, 2.0));
    }
}

#[test]
fn a_beam_is_an_unbroken_line_that_walls_hide_wherever_its_ends_are() {
    let mut set = Set::new("x_TYPE AIR", HALL);
    let mut frame = |ends| {
        let colour = cub3d_render::Rgba(255, 0, 0, 255);
        set.scene.beams = vec![cub3d_render::Beam { ends, width: 0.1, colour }];
        set.look()
    };
    let across = frame([[3.5, 3.0, 0.0], [3.5, 4.0, 0.0]]);
    across.assert_box('R', seen(-0.5..0.5, 2.0), seen(-0.05..0.05, 2.0));
    assert_eq!(across.row(HORIZON), "WRW");
    assert_eq!(frame([[3.5, -900.0, 0.0], [3.5, 900.0, 0.0]]).row(HORIZON), "R");
    assert_eq!(frame([[-50.0, 3.5, -0.3], [3.5, 3.5, -0.3]]).column(WIDTH / 2), "^W.R");
    assert!(!frame([[90.0, 3.0, 0.0], [90.0, 9.0, 0.0]]).shows('R'));
}

#[test]
fn art_that_is_decoded_in_haste_draws_the_same_pixels() {
    let keys = "x_LIKE queen\ny_LIKE globe\nBACKGROUND_SPRITE assets/art/skies/orbit.bmp";
    let mut set = Set::new(keys, "1111111 100y001 1E000x1 1000001 1111111");
    set.pose('x', [5.5, 2.5, 180.0], Posture::Walking, 0.0);
    let whole = set.look();
    set.art = cub3d_render::Art::in_haste(&set.map.level, &set.map.files).unwrap();
    set.art.decode_next();
    assert!(set.look() == whole);
}
