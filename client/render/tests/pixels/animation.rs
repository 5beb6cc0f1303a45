//! `_UPDATE_DELAY`, `_LOOP` and `_REVERSED`, on everything that has frames.

use crate::set::*;
use cub3d_render::Posture;

const CORRIDOR: &str = "1111111 1E0x001 1111111";
/// Modifiers, and the frame that each half second then shows.
const CASES: [(&[&str], &str); 6] = [
    (&[], "RRRRR"),
    (&["LOOP TRUE"], "RRRRR"),
    (&["UPDATE_DELAY 0.5"], "RGBBB"),
    (&["UPDATE_DELAY 1", "LOOP TRUE"], "RRGGB"),
    (&["UPDATE_DELAY 0.5", "LOOP TRUE"], "RGBRG"),
    (&["UPDATE_DELAY 0.5", "LOOP TRUE", "REVERSED TRUE"], "BGRBG"),
];

fn animated(other_keys: &str, key: &str, modifiers: &[&str]) -> Set {
    let modifiers: String = modifiers.iter().map(|it| format!("\n{key}_{it}")).collect();
    Set::new(&format!("{other_keys}\n{key} [R*128]:[G*128]:[B*128]{modifiers}"), CORRIDOR)
}

fn film(frame_at: impl FnMut(f64) -> char) -> String {
    [0.1, 0.6, 1.1, 1.6, 2.1].into_iter().map(frame_at).collect()
}

#[test]
fn walls_props_and_the_sky_follow_the_scenes_clock() {
    let things = [
        ("x_TYPE WALL", "x_WE_SPRITE"),
        ("x_TYPE BILLBOARD", "x_STILL_SPRITE"),
        ("x_TYPE AIR", "BACKGROUND_SPRITE"),
    ];
    for (kind, key) in things {
        for (modifiers, frames) in CASES {
            let mut set = animated(kind, key, modifiers);
            let shown = film(|seconds| {
                set.scene.seconds = seconds;
                set.look().column(WIDTH / 2).chars().find(|it| "RGB".contains(*it)).unwrap()
            });
            assert_eq!(shown, frames, "{key} {modifiers:?}");
        }
    }
}

fn posed(key: &str, modifiers: &[&str], posture: Posture) -> String {
    let mut set = animated("x_TYPE CHARACTER", key, modifiers);
    film(|seconds| {
        set.pose('x', [3.5, 1.5, 0.0], posture, seconds);
        set.look().middle()
    })
}

#[test]
fn a_pose_follows_its_own_clock() {
    for (modifiers, frames) in CASES {
        assert_eq!(posed("x_WALKING_SPRITE", modifiers, Posture::Walking), frames, "{modifiers:?}");
    }
}

#[test]
fn a_corpse_stays_down_even_if_its_sprite_loops() {
    assert_eq!(posed("x_DEATH_SPRITE", &["UPDATE_DELAY 0.5", "LOOP TRUE"], Posture::Dead), "RGBBB");
}
