//! Which slot a weapon goes to, and whether into the hand.

use crate::scenario::*;

const KEYS: &str = "s_LIKE scatter-gun, r_LIKE rotary-gun, i_LIKE thing, thing_TYPE ITEM";

fn after_collecting(row: &str, keeps_weapon: bool) -> (String, u8) {
    let mut game = Scenario::new(&format!("{KEYS}, G_TYPE WALL"), row);
    game.world.set_keeps_weapon(P1, keeps_weapon);
    game.hold(P1, WALK, 120);
    (game.inventory(P1).replace("thing", "i"), game.seat(P1).hands.selected)
}

#[test]
fn a_weapon_has_its_own_slot_in_whatever_order_it_is_found() {
    assert_eq!(after_collecting("Er", false), ("PK-U".into(), 3));
    assert_eq!(after_collecting("Ers", false), ("PKGU".into(), 2));
    assert_eq!(after_collecting("Eiisr", false), ("PKGUii".into(), 3));
}

#[test]
fn a_player_may_keep_to_the_weapon_in_hand() {
    assert_eq!(after_collecting("Ers", true), ("PKGU".into(), 0));
}
