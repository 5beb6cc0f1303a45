use cub3d_sim::*;

const GUN: ItemId = ItemId(0);
const OTHER: ItemId = ItemId(1);
const REPEATING: Handling = Handling {
    delay: Ticks(3),
    single_use: false,
    ammo_usage: 2,
    consumed: false,
    stock: 0,
    magazine: 0,
    reload: Ticks(0),
    recoil: cub3d_sim::Fixed::ZERO,
};

fn hands(ammo: u32) -> Hands {
    let mut hands = Hands { ammo, ..Hands::default() };
    (hands.slots[0], hands.slots[4]) = (Some(GUN), Some(OTHER));
    hands
}

/// One tick for each key: `x` holds the trigger, and a digit also selects that slot.
/// Gives `U` for each use, `R` for each refusal and `L` for each reload.
fn work(hands: &mut Hands, handling: Handling, keys: &str) -> String {
    let tick = |key: char| {
        let select = key.to_digit(10).map(|slot| slot as u8);
        match hands.work(Input { trigger: key != '.', select, ..Input::default() }, |_| handling) {
            Some(Use::Used(_)) => 'U',
            Some(Use::Refused(_)) => 'R',
            Some(Use::Reloading(_)) => 'L',
            None => '.',
        }
    };
    keys.chars().map(tick).collect()
}

#[test]
fn a_held_trigger_repeats_at_the_delay_until_the_ammunition_is_short() {
    let mut hands = hands(5);
    assert_eq!(work(&mut hands, REPEATING, "xxxxxxxx"), "U..U..R.");
    assert_eq!(hands.ammo, 1);
}

#[test]
fn a_single_use_item_acts_once_for_each_press_and_keeps_to_its_delay() {
    let handling = Handling { single_use: true, ..REPEATING };
    assert_eq!(work(&mut hands(99), handling, "xxxxx.x.xxx"), "U.....U..U.");
}

#[test]
fn changing_item_is_no_way_to_fire_faster() {
    assert_eq!(work(&mut hands(99), REPEATING, "x404"), "U..U");
}

#[test]
fn an_empty_slot_does_nothing_and_there_is_no_tenth() {
    let mut hands = hands(99);
    assert_eq!(work(&mut hands, REPEATING, "89"), "..");
    assert_eq!(hands.selected, 8);
}

#[test]
fn a_consumed_item_leaves_its_slot() {
    let mut hands = hands(99);
    assert_eq!(work(&mut hands, Handling { consumed: true, ..REPEATING }, "xxxx"), "U...");
    assert_eq!(hands.held(), None);
}

#[test]
fn the_next_filled_slot_skips_gaps_and_wraps_round() {
    let mut hands = hands(0);
    hands.slots[7] = Some(OTHER);
    assert_eq!([hands.next_filled(true), hands.next_filled(false)], [Some(4), Some(7)]);
    assert_eq!(Hands::default().next_filled(true), None);
}

#[test]
fn items_go_to_the_first_free_of_nine_slots() {
    let mut hands = hands(0);
    assert!(hands.store(GUN, |_| None) == Some(1) && hands.slots[1] == Some(GUN));
    assert_eq!((0..SLOTS).filter_map(|_| hands.store(GUN, |_| None)).count(), 6);
}
