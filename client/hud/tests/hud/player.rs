//! Each key that a map has for the HUD, and what the HUD shows of a player.

use crate::set::{Frame, Set, xpm};
use cub3d_hud::{Blow, Crosshair, Hud, HudLayers, HudState, NetSample};
use cub3d_protocol::level::{KindId, Rgb};
use cub3d_render::{Camera, Canvas, Change, Posture};
use cub3d_sim::Cell;
use std::sync::LazyLock;

const ROOM: &str = "111 1E1 111";
const GUN: &str = "0_INVENTORY w\nw_TYPE WEAPON\nw_USE_DELAY 1\nw_ICON_SPRITE [G]";
const BARS: &str = "STATS_HUD_1_SPRITE [G]\nSTATS_HUD_2_SPRITE [Y]\nSTATS_HUD_3_SPRITE [O]";

static DIGITS: LazyLock<[[String; 1]; 10]> =
    LazyLock::new(|| std::array::from_fn(|digit| [digit.to_string()]));

/// Makes one part of the HUD show a digit.
type Part = fn(&mut HudState, usize);
const STATUS: Part = |state, digit| state.score = digit as u32;
const PROMPT: Part = |state, digit| state.prompt = Some(&DIGITS[digit][0]);
const DEBUG: Part = |state, digit| state.debug.lines = &DIGITS[digit];

/// The first spawn's HUD, over black.
fn sized(set: &Set, [width, height]: [usize; 2], adjust: impl Fn(&mut HudState)) -> Frame {
    let level = &set.map.level;
    let mut state = HudState::new(HudLayers::from(&level.hud));
    state.hands.slots = level.kind(set.map.spawns[0].kind).character().unwrap().inventory;
    adjust(&mut state);
    let mut pixels = vec![0; width * height];
    let (canvas, camera) =
        (&mut Canvas::new(&mut pixels, width, height), Camera::new(1.5, 1.5, 0.0));
    Hud::default().draw(canvas, level, &set.art, &set.scene, &camera, &state);
    Frame { pixels, width }
}

fn hud(keys: &str, adjust: impl Fn(&mut HudState)) -> Frame {
    sized(&Set::new(keys, ROOM), [640, 360], adjust)
}

/// Whether the status, the prompt and the debug overlay can each tell two digits apart.
fn legible(set: &Set, digits: [usize; 2]) -> [bool; 3] {
    [STATUS, PROMPT, DEBUG].map(|part| {
        let [first, second] =
            digits.map(|digit| sized(set, [640, 360], |state| part(state, digit)));
        first != second
    })
}

#[test]
fn each_flag_shows_or_hides_its_own_part() {
    assert_eq!(legible(&Set::new("", ROOM), [1, 2]), [true, true, false]);
    assert_eq!(legible(&Set::new("STATS_HUD FALSE", ROOM), [1, 2]), [false, true, false]);
    assert_eq!(legible(&Set::new("ACTION_HUD FALSE", ROOM), [1, 2]), [true, false, false]);
    assert_eq!(legible(&Set::new("DEBUG_HUD TRUE", ROOM), [1, 2]), [true, true, true]);
    let all_on = hud("HUD FALSE\nDEBUG_HUD TRUE\nMINIMAP_HUD TRUE", |state| {
        [STATUS, PROMPT, DEBUG].iter().for_each(|part| part(state, 1));
    });
    assert!(all_on.pixels.iter().all(|pixel| *pixel == 0));
}

#[test]
fn the_minimap_is_in_the_corner_and_the_large_map_in_the_middle() {
    let arrow_columns = |keys, large_map| {
        let frame = hud(&format!("{GUN}\n{keys}"), |state| state.large_map = large_map);
        [320, 550].map(|x| frame.column(x).contains('R'))
    };
    assert_eq!(arrow_columns("", false), [false, false]);
    assert_eq!(arrow_columns("MINIMAP_HUD TRUE", false), [false, true]);
    assert_eq!(arrow_columns("", true), [true, false]);
}

#[test]
fn the_map_shows_a_secret_door_as_wall_and_nothing_that_the_chart_lacks() {
    let set = |secret: bool, row: &str| {
        let door = "h_TYPE DOOR\nh_DIRECTION EAST\nh_TARGETABLE TRUE\nh_DOOR_SPRITE [G]";
        Set::new(&format!("{door}\nh_SECRET {secret}"), &format!("11111 {row} 11111"))
    };
    let map = |set: &Set| sized(set, [640, 360], |state| state.large_map = true);
    assert!(map(&set(true, "1Eh01")) == map(&set(true, "1E101")));
    assert!(map(&set(false, "1Eh01")) != map(&set(false, "1E101")));

    let mut hidden = set(true, "1Eh01");
    hidden.scene.chart = Some(vec![KindId::VOID; 15].into());
    let blank = map(&hidden);
    assert!(blank != map(&set(true, "1Eh01")));
    hidden.pose('E', [3.5, 1.5, 0.0], Posture::Still, 0.0);
    assert!(map(&hidden) == blank);
    hidden.scene.chart = Some(vec![KindId::FLOOR; 15].into());
    assert!(map(&hidden) != blank);
}

#[test]
fn the_map_tells_a_railing_from_a_wall_and_follows_walls_that_move() {
    let map = |row: &str, changes: &[Change]| {
        let mut set = Set::new("r_TYPE WALL\nr_HEIGHT 0.3", &format!("111111 {row} 111111"));
        set.scene.changes = changes.iter().map(|change| (Cell::new(2, 1), *change)).collect();
        sized(&set, [640, 360], |state| state.large_map = true)
    };
    let [wall, floor, railing] = ["1E1001", "1E0001", "1Er001"].map(|row| map(row, &[]));
    assert!(railing != wall && railing != floor);
    assert!(
        map("1E1001", &[Change::Sunk(0.9)]) == wall && map("1E1001", &[Change::Sunk(1.0)]) == floor
    );
    assert!(map("1E1001", &[Change::Slid { east: 2.0, south: 0.0 }]) == map("1E0011", &[]));
}

#[test]
fn a_font_is_used_by_its_own_part_and_the_default_font_by_all() {
    // In this font 1 and 2 look alike, and 3 does not.
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("font")).unwrap();
    for (code, glyph) in [(49, "W"), (50, "W"), (51, "W/_")] {
        std::fs::write(folder.path().join(format!("font/{code}.xpm")), xpm(glyph)).unwrap();
    }
    for (key, others) in [
        ("STATS_HUD_FONT", [false, true, true]),
        ("ACTION_HUD_FONT", [true, false, true]),
        ("DEBUG_HUD_FONT", [true, true, false]),
        ("DEFAULT_FONT", [false; 3]),
    ] {
        for bars in ["", BARS] {
            let keys = format!("DEBUG_HUD TRUE\n{key} font\n{bars}");
            let set = Set::in_folder(&folder, &keys, ROOM);
            assert_eq!(legible(&set, [1, 2]), others, "{keys}");
            assert_eq!(legible(&set, [1, 3]), [true; 3], "{keys}");
        }
    }
}

#[test]
fn the_status_bar_follows_health_death_and_cheating() {
    let bar = |keys: &str, health, cheated| {
        let frame = hud(keys, |state| (state.health, state.cheated) = (health, cheated));
        frame.row(358)
    };
    assert_eq!(
        [100, 99, 67, 66, 1, 0].map(|health| bar(BARS, health, false)),
        ["G", "Y", "Y", "O", "O", "O"]
    );
    let keys = format!("{BARS}\nSTATS_HUD_DEAD_SPRITE [B]\nSTATS_HUD_CHEAT_SPRITE [C]");
    let states = [(100, false), (100, true), (0, false), (0, true)];
    assert_eq!(states.map(|(health, cheated)| bar(&keys, health, cheated)), ["G", "C", "B", "B"]);
}

#[test]
fn the_held_item_and_its_icon_change_while_in_use() {
    let shown = |keys: &str, since_use| {
        let frame = hud(&format!("{GUN}\n{keys}"), |state| state.since_use = since_use);
        "GYBC".chars().filter(|colour| frame.shows(*colour)).collect::<String>()
    };
    let keys = "w_ICON_USE_SPRITE [Y]\nw_SCREEN_SPRITE [B]\nw_SCREEN_USE_SPRITE [C]";
    assert_eq!([None, Some(0.05), Some(0.5)].map(|since| shown(keys, since)), ["GB", "YC", "GB"]);
    assert_eq!(shown("w_SCREEN_SPRITE [B]", Some(0.05)), "GB");
    assert!(hud(GUN, |_| {}).row(100).contains('G'), "with no screen picture, the icon is held");
}

#[test]
fn an_item_says_what_it_is_for_a_moment() {
    for key in ["w_NAME Zapper", "w_DESCRIPTION It zaps"] {
        let is_told = |since| {
            let [plain, named] = ["", key]
                .map(|key| hud(&format!("{GUN}\n{key}"), |state| state.since_switch = Some(since)));
            plain != named
        };
        assert_eq!([1.0, 3.0].map(is_told), [true, false], "{key}");
    }
}

#[test]
fn flashes_fade_and_death_does_not() {
    let corner = |adjust: fn(&mut HudState)| hud("", adjust).pixels[0];
    assert_eq!(corner(|state| state.since_hurt = Some(0.0)), 0x4B_0000);
    assert_eq!(corner(|state| state.since_pickup = Some(0.0)), 0x4B_4B4B);
    assert_eq!(corner(|state| (state.since_hurt, state.since_pickup) = (Some(0.5), Some(0.5))), 0);
    assert!((0x30..0x50).contains(&(corner(|state| state.health = 0) >> 16)));
    assert_eq!(corner(|state| (state.since_hurt, state.flashes) = (Some(0.0), false)), 0);
    assert_eq!(corner(|state| (state.health, state.flashes) = (0, false)), 0);
}

#[test]
fn death_closes_in_from_the_edges_and_leaves_the_middle_clear() {
    let reds = |since_hurt| {
        let frame = hud("", |state| (state.health, state.since_hurt) = (0, Some(since_hurt)));
        [0, 60, 120, 320].map(|x| frame.pixels[180 * 640 + x] >> 16)
    };
    let [edge, outer, inner, middle] = reds(5.0);
    assert!(edge > outer && outer > inner && inner > 0 && middle == 0, "{:?}", reds(5.0));
    assert!(reds(0.5)[2] < inner);
}

#[test]
fn the_held_item_makes_way_for_a_low_enemy_in_sight_at_the_feet() {
    let shift = |height: f64, row: &str, [x, y]: [f64; 2], posture, seconds| {
        let gun = "w_SCREEN_SPRITE [B]\ng_TYPE CHARACTER\ng_CONTROLLER ENEMY\ng_TARGETABLE TRUE";
        let keys = format!("{GUN}\n{gun}\ng_STILL_SPRITE [Y]\ng_SPRITE_HEIGHT {height}");
        let mut set = Set::new(&keys, &format!("1111111 {row} 1000001 1111111"));
        let left_edge = |set: &Set| {
            let frame = sized(set, [640, 360], |_| {});
            frame.pixels[100 * 640..].iter().position(|pixel| *pixel != 0).unwrap()
        };
        let at_rest = left_edge(&set);
        set.pose('g', [x, y, 180.0], posture, seconds);
        left_edge(&set) - at_rest
    };
    let alive = |height, row, place| shift(height, row, place, Posture::Walking, 0.0);
    let near = [3.1, 1.5];
    let coming = [4.5, 3.7, 3.1, 2.0].map(|x| alive(0.45, "1E000g1", [x, 1.5]));
    assert_eq!(coming, [0, 49, 97, 97]);
    assert_eq!(alive(0.9, "1E000g1", near), 0, "a tall one shows over it");
    assert_eq!(alive(0.45, "1E000g1", [2.5, 2.5]), 0, "it is to one side");
    assert_eq!(alive(0.45, "1E100g1", near), 0, "it is behind a wall");
    assert_eq!([0.0, 0.5].map(|since| shift(0.45, "1E000g1", near, Posture::Dead, since)), [97, 0]);
}

#[test]
fn the_large_map_outlines_rooms_under_the_levels_title() {
    let map = |title| hud(&format!("TITLE {title}"), |state| state.large_map = true);
    let frame = map("Docks");
    assert!(frame != map("Labs"));
    // Across the room, above the arrow, only the two walls' faces are bright.
    let is_bright = |x: &usize| frame.pixels[150 * 640 + x] & 0xFF > 0xA0;
    assert_eq!((0..640).filter(is_bright).count(), 2);
}

#[test]
fn the_crosshair_has_the_players_shape_and_colour() {
    let red_pixels = |shape| {
        let red = Some(Rgb(255, 0, 0));
        let frame = hud("", |state| (state.crosshair, state.crosshair_colour) = (shape, red));
        frame.pixels.iter().filter(|pixel| **pixel == 0xFF_0000).count()
    };
    let shapes = [Crosshair::Cross, Crosshair::Bold, Crosshair::Dot, Crosshair::None];
    assert_eq!(shapes.map(red_pixels), [17, 68, 9, 0]);
}

#[test]
fn a_confirmed_hit_shows_a_marker_for_a_moment() {
    let marked = |since| hud("", |state| state.since_hit = Some(since)) != hud("", |_| {});
    assert_eq!([0.0, 0.2, 0.3].map(marked), [true, true, false]);
}

#[test]
fn an_arrow_points_to_where_a_blow_came_from_and_fades() {
    let plain = hud("", |_| {});
    // The middle of what it adds to the picture, in fifties of pixels from the crosshair.
    let arrow = |from_degrees, seconds_ago| {
        let frame = hud("", |state| state.blows[0] = Some(Blow { from_degrees, seconds_ago }));
        let changed: Vec<_> =
            (0..640 * 360).filter(|at| frame.pixels[*at] != plain.pixels[*at]).collect();
        let mean = |part: fn(usize) -> usize| {
            changed.iter().map(|at| part(*at)).sum::<usize>().checked_div(changed.len())
        };
        Some(
            [mean(|at| at % 640)? as i32 - 320, mean(|at| at / 640)? as i32 - 180]
                .map(|it| it / 50),
        )
    };
    let arrows = [0.0, 90.0, 180.0, 270.0].map(|from| arrow(from, 0.0).unwrap());
    assert_eq!(arrows, [[0, -1], [1, 0], [0, 1], [-1, 0]]);
    assert_eq!(arrow(90.0, 1.5), None);
}

#[test]
fn everything_at_once_fits_a_view_of_any_size() {
    const GRAPH: [NetSample; 200] =
        [NetSample { delay_ms: 40.0, lost: false, corrected: true }; 200];
    for bars in ["", BARS] {
        let set = Set::new(&format!("MINIMAP_HUD TRUE\nDEBUG_HUD TRUE\n{bars}"), ROOM);
        for size in [[1, 1], [2, 900], [900, 2], [31, 17], [160, 1080], [3840, 2160]] {
            for health in [0, u32::MAX] {
                let frame = sized(&set, size, |state| {
                    [STATUS, PROMPT, DEBUG].iter().for_each(|part| part(state, 8));
                    (state.health, state.debug.graph, state.name) = (health, &GRAPH, Some("Zoë"));
                    (state.since_hurt, state.since_switch) = (Some(0.0), Some(0.0));
                });
                assert!(frame.pixels.iter().any(|pixel| *pixel != 0), "{size:?}");
            }
        }
    }
}

#[test]
fn the_status_shows_the_held_weapons_own_stock_its_magazine_and_a_reload() {
    let gun = "w_AMMO_USAGE 1\nw_AMMO_TYPE rockets\nw_MAGAZINE 4\nw_RELOAD 1";
    for bars in ["", BARS] {
        let set = Set::new(&format!("{GUN}\n{gun}\n{bars}"), ROOM);
        let shown = |ammo, rockets, spent, reloading| {
            sized(&set, [640, 360], |HudState { hands, .. }| {
                (hands.ammo, hands.other_ammo[0]) = (ammo, rockets);
                (hands.spent[0], hands.reloading.0) = (spent, reloading);
            })
        };
        assert!(shown(1, 8, 0, 0) == shown(2, 8, 0, 0));
        assert!(shown(1, 8, 0, 0) != shown(1, 9, 0, 0));
        assert!(shown(1, 8, 0, 0) != shown(1, 8, 1, 0));
        assert!(shown(1, 8, 4, 45) != shown(1, 8, 4, 15));
    }
}
