//! Locks, facing and shots.

use crate::support::*;
use cub3d_cub::Map;
use cub3d_protocol::level::{Face, Form};
use cub3d_sim::{Angle, Cell, KeyRing};

const KIT: &str = "INCLUDE assets/kit/kit.cub\nL_MAP_PATH maps/hub.cub";

fn over_the_kit(grid: &str) -> Map {
    valid(classic(&format!("{KIT}\n{}", grid.replace(' ', "\n"))))
}

#[test]
fn an_exit_is_warned_of_unless_each_key_comes_before_its_door() {
    let verdict = |keys, row| faults(&classic(&corridor_text(&format!("{KIT}\n{keys}"), row)));
    for row in ["!RL", "?!RBL", "!R?B;YL", "zYL", "!RLB?"] {
        assert_eq!(verdict("", row), "", "{row}");
    }
    assert_eq!(verdict("", "R!L"), "unreachable-exit@12:3");
    assert_eq!(verdict("", "!RB?L"), "unreachable-exit@12:5");
    assert_eq!(verdict("", "?RL"), "unreachable-exit@12:4");
    assert_eq!(verdict("z_DROP $", "zYL"), "unreachable-exit@12:4");
    assert_eq!(verdict("", "!R1L"), "unreachable-exit@12:6");
}

#[test]
fn a_level_says_which_key_a_door_needs_and_the_door_fits_its_walls() {
    let Map { level, .. } = over_the_kit("11111 1NR01 1B111 10111 11111");
    let keys = [Cell::new(2, 1), Cell::new(1, 2)].map(|cell| {
        let key = level.missing_key(cell, KeyRing::default()).unwrap();
        assert_eq!(level.missing_key(cell, KeyRing::default().with(key)), None);
        (level.item(key).name.as_deref().unwrap(), level.kind_at(cell).door().unwrap().direction)
    });
    assert_eq!(keys, [("Red key card", Face::East), ("Blue key card", Face::North)]);
}

#[test]
fn a_lock_that_names_no_key_and_a_key_in_a_slot_are_warned_of() {
    let verdict = |keys| faults(&classic(&corridor_text(&format!("{KIT}\n{keys}"), "d")));
    assert_eq!(verdict("d_KEY P"), "bad-reference@9:7");
    assert_eq!(verdict("A_TYPE KEY\n2_INVENTORY A"), "bad-reference@10:13");
}

#[test]
fn numbers_out_of_range_are_refused() {
    for line in
        ["G_PELLETS 0", "G_SPREAD 181", "G_PROJECTILE_SPEED 31", "b_SPEED 7", "a_BLAST_RADIUS 9"]
    {
        assert!(
            faults(&classic(&corridor_text(&format!("{KIT}\n{line}"), "")))
                .starts_with("bad-value@9"),
            "{line}"
        );
    }
}

#[test]
fn a_character_faces_where_it_is_told_or_away_from_the_wall() {
    let yaw = |keys, grid: &str| {
        valid(classic(&format!("{KIT}\n{keys}\n{}", grid.replace(' ', "\n")))).placements[0].yaw
    };
    let room = "11111 1N001 10001 10e01 11111";
    assert_eq!([yaw("", room), yaw("e_FACING WEST", room)], [Angle::NORTH, Angle::WEST]);
    assert_eq!(yaw("", "1111111 1N000e1 1111111"), Angle::WEST);
}

#[test]
fn a_prop_shows_its_front_to_the_side_that_it_faces() {
    let map = over_the_kit("1111111 1N0t001 1000001 100nr01 1000001 1111111");
    for (cell, degrees, name) in
        [(Cell::new(3, 1), 90.0, "terminal"), (Cell::new(4, 3), 180.0, "chair")]
    {
        let Form::Billboard(look) = &map.level.kind_at(cell).form else { panic!() };
        assert!(shows(
            &map,
            look.still.seen_from(degrees),
            &format!("assets/art/props/{name}-8.bmp")
        ));
        assert!(shows(
            &map,
            look.still.seen_from(degrees + 90.0),
            &format!("assets/art/props/{name}-2.bmp")
        ));
    }
}

#[test]
fn more_kinds_than_a_level_can_number_are_refused() {
    let symbols = ('!'..='~').filter(|it| !"01NSEW".contains(*it));
    let keys: String =
        symbols.clone().map(|it| format!("{it}_TYPE BILLBOARD\n{it}_FACING AUTO\n")).collect();
    let rows: String =
        symbols.map(|it| format!("1{it}0{it}11\n111{it}11\n111011\n111{it}11\n111111\n")).collect();
    assert!(faults(&classic(&format!("{keys}111111\n1N1111\n111111\n{rows}"))).contains("limit"));
}

#[test]
fn an_exit_or_a_key_behind_a_door_that_nothing_opens_is_unreachable() {
    let verdict = |keys: &str, symbols| {
        let keys = format!("INCLUDE assets/kit/kit.cub\nL_MAP_PATH maps/hub.cub\n{keys}");
        faults(&classic(&corridor_text(&keys, symbols)))
    };
    assert_eq!(verdict("d_TARGETABLE TRUE", "d0L"), "");
    assert_eq!(verdict("d_TARGETABLE FALSE", "d0L"), "unreachable-exit@12:3");
    assert_eq!(verdict("d_TARGETABLE FALSE", "Ld0"), "");
    assert_eq!(verdict("R_TARGETABLE FALSE", "!RL"), "unreachable-exit@12:4");
    let stuck_key = "INCLUDE assets/kit/kit.cub\nL_MAP_PATH maps/hub.cub\nd_TARGETABLE FALSE\n\n";
    assert_eq!(
        faults(&classic(&format!("{stuck_key}1111111\n1!dNRL1\n1111111"))),
        "unreachable-exit@12:5"
    );
}

#[test]
fn an_elevator_that_is_not_hard_closes_nothing() {
    let soft = "L_TYPE ELEVATOR\nL_MAP_PATH maps/hub.cub\nL_HARD FALSE\n\n";
    assert_eq!(faults(&classic(&format!("{soft}111\n1NL\n111"))), "leak@12:3");
    assert_eq!(faults(&classic(&format!("{soft}1111\n1NL1\n1111"))), "");
}

#[test]
fn a_value_at_the_edge_of_its_range_makes_a_level_that_clients_accept() {
    let keys = "0_INVENTORY P\nP_TYPE WEAPON\nP_PELLETS 0.99999999\nP_PROJECTILE_SPEED 30.0000001";
    let map = corridor(keys, "0");
    assert_eq!(item(&map, 'P').shot.pattern.pellets, 1);
    assert_eq!(cub3d_protocol::level::Level::decode(&map.level.encode()), Ok(map.level));
}
