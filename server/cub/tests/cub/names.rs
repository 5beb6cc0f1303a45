//! Definitions that have names, and symbols that are `LIKE` them.

use crate::support::*;
use cub3d_cub::{Map, Rules, kit_names};
use cub3d_protocol::level::{DropKind, Form, ItemEffect};

fn drop(map: &Map, symbol: char) -> &DropKind {
    let Form::Drop(drop) = &kind(map, symbol).form else { panic!() };
    drop
}

#[test]
fn every_name_of_the_kit_can_be_placed_with_no_warning() {
    let names = kit_names();
    let declared = |file: &str| {
        let text = cub3d_assets::builtin::file(&format!("assets/kit/{file}.cub")).unwrap();
        let lines = std::str::from_utf8(text).unwrap().lines().filter(|it| !it.starts_with('#'));
        let declarations = lines.filter(|it| it.contains("_TYPE ") || it.contains("_LIKE "));
        // An enemy's own cry and weapons are not for placing, and have no comment.
        declarations
            .filter(|it| !it.contains("_AMMO_TYPE ") && (file != "bestiary" || it.contains(" # ")))
            .count()
    };
    assert_eq!(
        names.len(),
        ["names", "arsenal", "bestiary", "scenery"].map(declared).iter().sum::<usize>()
    );
    for name in names.iter().map(|it| &it.name) {
        for include in ["", "INCLUDE assets/kit/kit.cub"] {
            // These two are nothing alone.
            let row = match name.as_str() {
                "sinking-wall" => "XJ",
                "teleporter" => "X0X",
                _ => "X",
            };
            let keys = format!("{include}\nX_LIKE {name}\nJ_LIKE switch");
            let report = classic(&corridor_text(&keys, row));
            assert_eq!(faults(&report), "", "{name}");
        }
    }
}

#[test]
fn the_kit_has_a_name_for_all_that_it_can_place() {
    let named = include_str!("../../../../assets/kit/names.cub");
    // These differ from a named one only in the way that they face, or hold a named item.
    for symbol in "LDZRBYbehzfacjIi,nrtOyuw23456789kmxvopq.(g+GUHQTVPK:\"'`".chars() {
        assert!(named.contains(&format!("_LIKE {symbol} ")), "{symbol}");
    }
}

#[test]
fn a_name_takes_no_symbol() {
    let map = corridor("X_LIKE gunner\ne_TYPE WALL\n}_TYPE WALL\n@_TYPE WALL", "Xe}@");
    let (named, included) = (character(&map, 'X'), corridor("INCLUDE assets/kit/kit.cub", "e"));
    let weapon =
        |map: &Map, symbol| map.level.item(character(map, symbol).inventory[1].unwrap()).effect;
    assert_eq!(weapon(&map, 'X'), weapon(&included, 'e'));
    assert_eq!((named.name.as_deref(), named.using.len()), (Some("Gunner"), 1));
    let Form::Drop(left) = &map.level.kind(named.drop.unwrap()).form else { panic!() };
    assert!(matches!(
        map.level.item(left.item.unwrap()).effect,
        ItemEffect::Collectible { ammo: 12, .. }
    ));
}

#[test]
fn further_keys_adjust_one_symbol_alone() {
    let keys = "brute_LIKE gunner\nbrute_MAX_HEALTH 200\nbrute_NAME Brute
        A_LIKE gunner\nB_LIKE brute\nC_LIKE brute\nC_MAX_HEALTH 5";
    let map = corridor(keys, "ABC");
    assert_eq!(['A', 'B', 'C'].map(|symbol| kind(&map, symbol).max_health), [75, 200, 5]);
    assert_eq!(character(&map, 'C').name.as_deref(), Some("Brute"));
}

#[test]
fn a_picture_of_ones_own_replaces_the_poses_of_the_model_unless_it_is_lost() {
    let keys = format!(
        "A_LIKE biter\nB_LIKE biter\nB_STILL_SPRITE {VENT}\nC_LIKE biter\nC_STILL_SPRITE lost.png"
    );
    let map = corridor(&keys, "ABC");
    let [plain, own, lost] = ['A', 'B', 'C'].map(|symbol| character(&map, symbol));
    assert!(shows(&map, &own.look.still.views[0], VENT) && own.walking.is_none());
    assert_eq!((&lost.look, &lost.walking), (&plain.look, &plain.walking));
}

#[test]
fn a_named_key_opens_its_door() {
    let keys = "R_LIKE red-door\nk_LIKE red-key\nL_LIKE elevator\nL_MAP_PATH maps/hub.cub";
    let map = corridor(keys, "kRL");
    let Form::Door(door) = &kind(&map, 'R').form else { panic!() };
    assert!(door.key.is_some() && door.key == drop(&map, 'k').item);
    let locked_out = classic(&corridor_text(keys, "RkL"));
    assert_eq!(faults(&locked_out), "unreachable-exit@13:3");
    assert!(locked_out.diagnostics[0].help.contains("`red-key`"));
}

#[test]
fn an_item_that_is_placed_is_picked_up_or_used() {
    let keys = "m_LIKE medkit\nM_LIKE medkit\nM_HEALTH 80\ncannon_LIKE scatter-gun\ncannon_DAMAGE 99\nc_LIKE cannon";
    let map = corridor(keys, "mMc");
    let [small, large, gun] = ['m', 'M', 'c'].map(|symbol| drop(&map, symbol));
    let item = |drop: &DropKind| map.level.item(drop.item.unwrap());
    assert!(small.auto_use && small.only_when_needed && !small.auto_pickup);
    assert!(matches!(item(small).effect, ItemEffect::Collectible { health: 25, .. }));
    assert!(matches!(item(large).effect, ItemEffect::Collectible { health: 80, .. }));
    assert!(gun.auto_pickup && gun.auto_select && item(gun).symbol == "cannon");
    assert!(character(&map, 'N').using.iter().any(|(held, _)| Some(*held) == gun.item));
}

#[test]
fn a_gun_by_name_is_the_gun_of_the_kit_that_a_rider_carries() {
    let map = corridor("X_LIKE wall", "X");
    assert!(matches!(item(&map, 'G').effect, ItemEffect::Weapon { damage: 14, .. }));
}

#[test]
fn a_wrong_name_is_pointed_at() {
    for (keys, expected, help) in [
        ("X_LIKE guner", "unknown-name@7:8", "did you mean `gunner`?"),
        ("X_LIKE Y", "unknown-name@7:8", "declare it"),
        ("X_LIKE X", "unknown-name@7:8", "give one of them a TYPE"),
        ("X_LIKE a b", "bad-value@7:8", "write a symbol"),
        ("1_LIKE gunner\nX_TYPE AIR", "built-in-symbol@7:1", "delete this line"),
        ("X_LIKE gunner\nX_DIRECTION EAST", "ignored-key@8:1", "delete the line"),
    ] {
        let report = classic(&corridor_text(keys, "X"));
        assert_eq!(faults(&report), expected, "{keys}");
        assert!(report.diagnostics[0].help.starts_with(help), "{report}");
    }
}

#[test]
fn names_pass_the_strict_bonus_rules() {
    let text = CLASSIC.to_owned() + &corridor_text("brute_LIKE gunner\nX_LIKE brute", "X");
    assert_eq!(faults(&judge(&text, Rules::StrictBonus)), "");
}

#[test]
fn a_level_has_a_limit_on_its_items() {
    let items = |count| (0..count).map(|it| format!("item{it}_TYPE KEY\n")).collect::<String>();
    assert_eq!(faults(&classic(&corridor_text(&items(126), ""))), "");
    assert_eq!(faults(&classic(&corridor_text(&items(127), ""))), "limit");
}

#[test]
fn an_item_of_an_included_kit_can_be_left_or_spawned_by_its_name() {
    let keys = "INCLUDE assets/kit/kit.cub\ne_DROP medkit\nX_LIKE spawner\nX_SPAWNS ammo";
    assert_eq!(faults(&classic(&corridor_text(keys, "eX"))), "");
}

#[test]
fn riders_can_bring_the_heavy_guns_and_those_leave_a_maps_own_limits_alone() {
    let limits = |keys| {
        let stocks = corridor(keys, "0").level.stocks.into_iter();
        stocks.skip(1).map(|it| format!("{} {:?} ", it.name, it.limit)).collect::<String>()
    };
    assert_eq!(limits(""), "");
    assert_eq!(limits("INCLUDE assets/kit/kit.cub"), "rockets Some(20) cells Some(120) ");
    assert_eq!(limits("X_LIKE pistol\nX_AMMO_TYPE cells"), "cells None rockets Some(20) ");
}
