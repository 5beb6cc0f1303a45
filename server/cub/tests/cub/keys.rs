//! Keys become the values that they describe.

use crate::support::*;
use cub3d_protocol::level::{Controller, Face, Form, ItemEffect, KindId};
use cub3d_sim::{Angle, Cell, DoorTiming, Fixed, Ticks};

#[test]
fn cells_are_void_floor_or_a_kind_and_what_moves_is_placed() {
    let map = valid(classic("g_TYPE CHARACTER\n 11111\n1W g0S1\n 11111  "));
    assert_eq!((map.level.width, map.level.height), (7, 3));
    let at = |x, y| map.level.kind_id_at(Cell::new(x, y));
    assert_eq!([at(0, 0), at(6, 2)], [KindId::VOID; 2]);
    assert_eq!([at(1, 1), at(2, 1), at(3, 1)], [KindId::FLOOR; 3]);
    let spawns: Vec<_> = map.spawns.iter().map(|spawn| (spawn.cell.x, spawn.yaw)).collect();
    assert_eq!(spawns, [(1, Angle::WEST), (5, Angle::SOUTH)]);
    assert_eq!(map.placements.iter().map(|it| it.cell).collect::<Vec<_>>(), [Cell::new(3, 1)]);
}

#[test]
fn map_wide_keys() {
    let keys = format!(
        "TITLE Two words # a note\nFRIENDLY_FIRE TRUE\nSTATS_HUD FALSE\nMINIMAP_HUD TRUE\n\
         MOUSE TRUE\nSTATS_HUD_2_SPRITE {LAMP}\nSTATS_HUD_1_SPRITE {VENT}\n\
         BACKGROUND_SPRITE {LAMP}\nBACKGROUND_SOUND assets/sound/bump.wav\n\
         BACKGROUND_SOUND_LOOP TRUE\nBACKGROUND_SOUND_VOLUME 7"
    );
    let map = corridor(&keys, "");
    let (level, hud) = (&map.level, &map.level.hud);
    assert_eq!(level.title.as_deref(), Some("Two words"));
    assert!(level.friendly_fire && hud.shown && !hud.status_bar && hud.minimap && !hud.debug);
    assert_eq!((hud.fullscreen, hud.capture_mouse), (None, Some(true)));
    assert!(
        shows(&map, &hud.status_pictures[0], VENT) && shows(&map, &hud.status_pictures[1], LAMP)
    );
    assert!(shows(&map, level.sky.as_ref().unwrap(), LAMP));
    assert_eq!((level.music.files.len(), level.music.volume, level.music.looped), (1, 1.0, true));
}

#[test]
fn a_face_falls_back_on_the_first_face_and_then_on_the_unprefixed_one() {
    let map = corridor(&format!("a_TYPE WALL\na_WE {VENT}\na_SO_SPRITE {LAMP}\nb_TYPE WALL"), "ab");
    let is_lamp = wall(&map, 'a').faces.each_ref().map(|face| shows(&map, face, LAMP));
    assert_eq!(is_lamp, [true, true, true, false]);
    assert_eq!(wall(&map, 'b'), wall(&map, '1'));
    assert!(shows(&map, &wall(&map, '1').faces[Face::West as usize], "assets/art/walls/cargo.bmp"));
}

#[test]
fn modifiers_belong_to_one_key() {
    let keys = format!(
        "a_TYPE WALL\na_NO {VENT}:NULL:{LAMP}\na_NO_LOOP TRUE\na_NO_SPRITE_UPDATE_DELAY 0.25\n\
         a_NO_REVERSED TRUE\na_SO {VENT}:{LAMP}\na_EA NULL\na_ULTRA_MEGA_TRANSPARENT TRUE"
    );
    let map = corridor(&keys, "a");
    let [north, south, east, _] = &wall(&map, 'a').faces;
    assert_eq!(
        (north.frames.len(), north.frame_ms, north.looped, north.reversed),
        (2, 250, true, true)
    );
    assert_eq!((south.frame_ms, south.looped), (0, false));
    assert!(east.frames.is_empty() && wall(&map, 'a').transparency.always);
}

#[test]
fn door_times_are_ticks() {
    for (keys, travel, auto_close, warning) in [
        ("", 60, None, ""),
        ("h_ANIMATION_DELAY 0", 1, None, ""),
        ("h_ANIMATION_DELAY 0.5\nh_AUTO_CLOSE_DELAY 8000.0", 30, Some(480), ""),
        ("h_AUTO_CLOSE_DELAY 3", 60, Some(180), "delay-unit@11:20"),
    ] {
        let door =
            format!("h_TYPE DOOR\nh_DIRECTION west\nh_TARGETABLE TRUE\nh_DOOR_SPRITE {VENT}");
        let report = classic(&corridor_text(&format!("{door}\n{keys}"), "h"));
        assert_eq!(faults(&report), warning);
        let Form::Door(door) = kind(&valid(report), 'h').form.clone() else { panic!() };
        let (travel, auto_close) = (Ticks(travel), auto_close.map(Ticks));
        assert_eq!(door.timing, DoorTiming { travel, auto_close, closeable: true });
        assert_eq!(door.direction, Face::West);
    }
}

#[test]
fn an_elevator_with_nowhere_to_go_is_a_wall() {
    let map = corridor("a_TYPE ELEVATOR\na_MAP_PATH x.cub\nb_TYPE ELEVATOR", "ab");
    assert!(matches!(kind(&map, 'a').form, Form::Elevator(_)) && kind(&map, 'a').targetable);
    assert!(matches!(kind(&map, 'b').form, Form::Wall(_)));
}

#[test]
fn gaps_in_a_pose_take_the_nearest_picture_round_the_circle() {
    for (lamp, vent, expected) in [(1, 2, "LV"), (1, 4, "LLVVVVLL"), (3, 10, "VLLLLLVVVV")] {
        let keys =
            format!("p_TYPE BILLBOARD\np_STILL_{lamp}_SPRITE {LAMP}\np_STILL_{vent}_SPRITE {VENT}");
        let map = corridor(&keys, "p");
        let Form::Billboard(look) = &kind(&map, 'p').form else { panic!() };
        let views = look.still.views.iter().map(|it| if shows(&map, it, LAMP) { 'L' } else { 'V' });
        assert_eq!(views.collect::<String>(), expected);
    }
}

#[test]
fn only_players_fall_back_on_unprefixed_keys() {
    let keys = format!(
        "AMMO 5\nW_AMMO 7\nMAX_HEALTH 40\nTARGETABLE FALSE\nY_CENTERED TRUE\nFOV 900\n\
         STILL_1_SPRITE {VENT}\nW_STILL_SPRITE {LAMP}\ng_TYPE CHARACTER"
    );
    let map = corridor(&keys, "Wg");
    assert_eq!(['N', 'W', 'g'].map(|it| character(&map, it).ammo), [5, 7, 0]);
    assert_eq!(['N', 'g'].map(|it| kind(&map, it).max_health), [40, 100]);
    assert_eq!(['N', 'g'].map(|it| kind(&map, it).targetable), [true, false]);
    assert_eq!(['N', 'g'].map(|it| character(&map, it).fov_degrees), [179.0, 66.0]);
    let look = &character(&map, 'W').look;
    assert!(look.y_centered && shows(&map, &look.still.views[0], VENT), "numbered comes first");
}

#[test]
fn controllers_decide_what_is_a_spawn() {
    let map = corridor("S_CONTROLLER ENEMY\ng_TYPE CHARACTER\ng_CONTROLLER PLAYER", "Sg");
    let driver = |kind| map.level.kind(kind).character().unwrap().controller;
    assert_eq!(
        map.spawns.iter().map(|it| driver(it.kind)).collect::<Vec<_>>(),
        [Controller::Player; 3]
    );
    let [placed] = map.placements[..] else { panic!() };
    assert_eq!((driver(placed.kind), placed.cell), (Controller::Enemy, map.spawns[1].cell));
}

#[test]
fn items_and_the_drops_that_hold_them() {
    let keys = format!(
        "g_TYPE CHARACTER\ng_2_INVENTORY w\ng_DROP #\ng_DROP_ITEMS TRUE\ng_USING_w_1_SPRITE {VENT}\n\
         #_TYPE DROP\n#_ITEM c\n#_AUTO_USE TRUE\nc_TYPE COLLECTIBLE\nc_HEALTH -10.9\nc_ARMOR 5\n\
         w_TYPE WEAPON\nw_DAMAGE -3\nw_RANGE 1.5\nw_AMMO_USAGE 2\nw_USE_DELAY 0.1"
    );
    let map = corridor(&keys, "g");
    let (guard, potion, wand) = (character(&map, 'g'), item(&map, 'c'), item(&map, 'w'));
    assert_eq!(potion.effect, ItemEffect::Collectible { health: -10, ammo: 0, armor: 5, score: 0 });
    assert_eq!(wand.effect, ItemEffect::Weapon { damage: -3, range: Some(Fixed::from_cells(1.5)) });
    assert!(potion.handling.consumed && !wand.handling.consumed);
    assert_eq!((wand.handling.delay, wand.handling.ammo_usage), (Ticks(6), 2));
    assert_eq!(map.level.item(guard.inventory[2].unwrap()), wand);
    assert_eq!(Some(guard.using[0].0), guard.inventory[2]);
    let Form::Drop(drop) = &map.level.kind(guard.drop.unwrap()).form else { panic!() };
    assert!(drop.auto_use && !drop.auto_pickup && map.level.item(drop.item.unwrap()) == potion);
}

#[test]
fn rows_that_look_like_keys_or_comments_stay_rows() {
    let walls = "f_TYPE WALL\n#_TYPE WALL\n,_TYPE AIR\n# The grid follows.\n";
    let map = valid(classic(&format!("{walls}# ####\nf ffff\nffNff\n #,#\n ###")));
    assert_eq!((map.level.width, map.level.height), (6, 5));
}
