//! The kit supplies what a map leaves undefined, and never more.

use crate::support::*;
use cub3d_cub::{Rules, UnknownAs};
use cub3d_protocol::level::{Face, Form, ItemEffect, KindId, Sprite, Surface};
use cub3d_sim::Cell;

#[test]
fn an_undeclared_door_turns_to_fit_and_is_a_wall_beside_the_void() {
    let report = classic(&format!("ALPHABET BONUS\nDO {LAMP}\n11D111\n1N0d01\n1A1111\n101\n111"));
    assert_eq!(faults(&report), "assumed-symbol@9:3, assumed-symbol@10:4, assumed-symbol@11:2");
    let map = valid(report);
    let form = |x, y| &map.level.kind_at(Cell::new(x, y)).form;
    assert!(matches!(form(2, 0), Form::Wall(_)));
    let (Form::Door(across), Form::Door(down)) = (form(3, 1), form(1, 2)) else { panic!() };
    assert_eq!((across.direction, down.direction), (Face::East, Face::North));
    assert!(shows(&map, &across.leaf, LAMP) && kind(&map, 'd').targetable);
}

#[test]
fn the_bonus_pickups_give_their_amounts() {
    let map = corridor("", "*@)/");
    let amounts = map.placements.iter().map(|placed| {
        let Form::Drop(drop) = &map.level.kind(placed.kind).form else { panic!() };
        let effect = map.level.item(drop.item.unwrap()).effect;
        let ItemEffect::Collectible { health, ammo, armor, score } = effect else { panic!() };
        [health, ammo, armor, score]
    });
    let expected = [[25, 0, 0, 0], [0, 12, 0, 0], [0, 0, 25, 0], [0, 0, 0, 100]];
    assert_eq!(amounts.collect::<Vec<_>>(), expected);
}

#[test]
fn the_rest_of_the_bonus_alphabet_is_walls() {
    let is_wall = |c: &char| !c.is_ascii_uppercase() && !"01d*@)/".contains(*c);
    let symbols: String = ('!'..='~').filter(is_wall).collect();
    let map = corridor("ALPHABET BONUS", &symbols);
    for symbol in symbols.chars() {
        let frames = wall(&map, symbol).faces[0].frames.len();
        assert_eq!(frames > 1, "opq.(".contains(symbol), "{symbol}");
    }
}

#[test]
fn an_s_picture_makes_2_a_prop() {
    const PLANT: &str = "assets/art/props/plant.bmp";
    for alphabet in ["BONUS", "GUESSED"] {
        let map = corridor(&format!("ALPHABET {alphabet}\nS {PLANT}"), "2");
        let Form::Billboard(look) = &kind(&map, '2').form else { panic!() };
        assert!(shows(&map, &look.still.views[0], PLANT) && look.height == Some(1.0));
    }
}

#[test]
fn unknown_symbols_can_be_settled_by_a_flag() {
    for (unknown_as, is_floor) in [(UnknownAs::Floor, true), (UnknownAs::Wall, false)] {
        let options = options_with(|it| it.unknown_as = Some(unknown_as));
        let map = valid(load_with("11111\n1NXé1\n11111", &options));
        for x in [2, 3] {
            assert_eq!(map.level.kind_id_at(Cell::new(x, 1)) == KindId::FLOOR, is_floor);
        }
    }
}

#[test]
fn a_map_without_its_art_still_looks_like_a_game() {
    let keys =
        "NO a.xpm\nSO a.xpm\nWE a.xpm\nEA a.xpm\nF floor.xpm\nC 1,1,1\nSTILL_SPRITE me.xpm\n";
    let report = judge(&format!("{keys}{ROOM}"), Rules::Default);
    assert_eq!(faults(&report), "missing-file@1:4, missing-file@5:3, missing-file@7:14");
    let (map, bare) = (valid(report), valid(judge(ROOM, Rules::Default)));
    assert_eq!(map.level.kinds, bare.level.kinds);
    assert_eq!(map.level.atmosphere.areas[0].floor, bare.level.atmosphere.areas[0].floor);
    let faces = &wall(&map, '1').faces;
    assert!((0..4).all(|face| !faces[..face].contains(&faces[face])));
}

#[test]
fn a_floor_can_be_a_picture() {
    let map = valid(judge(&format!("F {VENT}\n{ROOM}"), Rules::Default));
    let Surface::Picture(picture) = map.level.atmosphere.areas[0].floor else { panic!() };
    assert!(shows(&map, &Sprite::still(picture), VENT));
}

#[test]
fn a_maps_own_pictures_replace_all_the_kits_poses() {
    for include in ["", "INCLUDE assets/kit/kit.cub"] {
        let map = corridor(&format!("{include}\nSTILL_SPRITE {VENT}"), "");
        let player = character(&map, 'N');
        assert!(shows(&map, &player.look.still.views[0], VENT));
        assert!(player.walking.is_none() && player.death.is_none() && player.using.is_empty());
        assert!(player.inventory[0].is_some());
    }
}

#[test]
fn a_map_that_fills_a_slot_gets_none_of_the_kits_arms() {
    let map = corridor("X_TYPE WEAPON\nW_3_INVENTORY X", "W");
    assert_eq!(map.level.items.len(), 1);
    assert_eq!((character(&map, 'N').inventory, character(&map, 'N').ammo), ([None; 9], 0));
}

#[test]
fn the_kits_items_do_not_clash_with_the_maps_symbols() {
    let map = corridor("P_TYPE COLLECTIBLE\nK_TYPE WALL", "K");
    let [pistol, blade] =
        [0, 1].map(|slot| map.level.item(character(&map, 'N').inventory[slot].unwrap()));
    assert!(matches!(
        (pistol.effect, blade.effect),
        (ItemEffect::Weapon { .. }, ItemEffect::Weapon { .. })
    ));
    assert_ne!(pistol.symbol, "P");
    assert!(item(&map, 'P').handling.consumed);
}
