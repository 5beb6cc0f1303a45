//! What `check` makes of switches, signals and teleporters, and what a client is given of them.

use crate::support::*;
use cub3d_protocol::level::{ItemEffect, KindId, Rgb, Surface};
use cub3d_sim::{Cell, Order};

const KEYS: &str = "L_LIKE elevator\nL_MAP_PATH maps/hub.cub\ns_LIKE switch\nw_LIKE sinking-wall
    T_LIKE teleporter\nP_LIKE push-wall\nr_LIKE railing";

/// The codes for rows that are parted by spaces, in a wall. `keys` are parted by commas.
fn codes(keys: &str, rows: &str) -> String {
    let wall = "1".repeat(rows.split(' ').next().unwrap().len() + 2);
    let rows: String = rows.split(' ').map(|row| format!("1{row}1\n")).collect();
    let report = classic(&format!("{KEYS}\n{}\n\n{wall}\n{rows}{wall}", keys.replace(", ", "\n")));
    Vec::from_iter(report.diagnostics.iter().map(|it| it.code.name())).join(" ")
}

#[test]
fn a_signal_that_nobody_sends_or_hears_is_warned_of_with_the_likely_one() {
    assert_eq!(codes("", "sNw"), "");
    assert_eq!(codes("", "Nw"), "unsent-signal");
    assert_eq!(codes("s_SIGNAL go", "sN"), "unheard-signal");
    assert_eq!(codes("x_TYPE BILLBOARD, x_SIGNAL go", "xN"), "untargetable");
    let report =
        classic(&corridor_text(&format!("{KEYS}\ns_SIGNAL power\nw_ON_SIGNAL powr"), "ws"));
    assert_eq!(faults(&report), "unheard-signal@14:10, unsent-signal@15:13");
    assert_eq!(report.diagnostics[1].help, "did you mean `power`?");
}

#[test]
fn a_teleporter_needs_an_end_that_can_be_stood_on_and_a_spawner_something_to_bring() {
    assert_eq!(codes("", "NT0T"), "");
    for (keys, rows) in [("", "NTT"), ("T_TO y", "NT"), ("T_TO 1", "NT"), ("T_TO door", "NT")] {
        assert_eq!(codes(keys, rows), "no-teleport-end", "{keys}");
    }
    assert_eq!(codes("x_TYPE SPAWNER", "Nx"), "bad-reference");
    assert_eq!(codes("x_LIKE spawner, x_SPAWNS door", "Nx"), "bad-reference");
}

#[test]
fn a_wall_that_moves_closes_no_map_and_a_teleporters_end_must_be_closed_too() {
    for grid in ["111\nsNw\n111", "111\n1NP\n111", "1111111\n1NT1T00\n1111111"] {
        assert!(faults(&classic(&format!("{KEYS}\n\n{grid}"))).starts_with("leak"), "{grid}");
    }
}

#[test]
fn an_exit_is_warned_of_unless_keys_and_signals_lead_there() {
    let ambush = "t_LIKE trigger, t_SIGNAL trap, x_LIKE spawner, x_ON_SIGNAL trap, x_SPAWNS g, \
        g_LIKE biter, g_SIGNAL switch";
    let relay = "w_ON_SIGNAL far, far_TYPE RELAY, far_ON_SIGNAL switch, far_SIGNAL far";
    let key = "k_LIKE red-key, R_LIKE red-door";
    for (keys, good, bad) in [
        ("", "sNw0L", "Nw0L 11s1"),
        ("w_ON_SIGNAL_COUNT 2", "sNwL 1s11", "sNwL 111s"),
        ("w_ON_SIGNAL_COUNT 9, s_ONCE FALSE", "sNwL", "NwL 1s1"),
        ("L_ON_SIGNAL switch", "sNL", "s1NL"),
        ("T_ON_SIGNAL switch", "sNT1TL", "NT1TL 111s1"),
        (ambush, "xNtwL", "xNwtL"),
        (relay, "sNwL", "NwL 1s1"),
        (key, "sNwkRL", "NRwkL s1111"),
        ("", "NT1TL", "NT0T1L"),
        ("", "NP00L", "NP1L"),
        ("", "N0L", "NrL"),
    ] {
        assert_eq!(codes(keys, good), "", "{good}");
        assert_eq!(codes(keys, bad), "unreachable-exit", "{bad}");
    }
}

#[test]
fn a_loop_of_signals_is_checked_to_its_end() {
    let keys = "aa_TYPE RELAY, aa_ON_SIGNAL switch, aa_SIGNAL switch, w_ON_SIGNAL_COUNT 255";
    assert_eq!(codes(keys, "sNwL"), "");
}

#[test]
fn a_client_is_given_no_signal_message_or_hidden_cell_and_only_the_orders_that_it_can_predict() {
    let keys = format!(
        "{KEYS}\ns_SIGNAL sesame\nw_ON_SIGNAL sesame\nt_TYPE TRIGGER\nt_MESSAGE Surprise\nx_TYPE SPAWNER
        x_SPAWNS biter\nz_LIKE secret-door\nz_ON_SIGNAL sesame\nv_LIKE w\nv_ON_SIGNAL_DELAY 1"
    );
    let map = corridor(&keys, "txwzvs");
    let sent = String::from_utf8_lossy(&map.level.encode()).into_owned();
    assert!(!sent.contains("sesame") && !sent.contains("Surprise"));
    assert_eq!([2, 3].map(|x| map.level.kind_id_at(Cell::new(x, 1))), [KindId::FLOOR; 2]);
    let wall = map.level.kind_id_at(Cell::new(4, 1));
    assert_eq!(kind(&map, 's').mechanism().unwrap().orders, [(wall, Order::On)]);
}

#[test]
fn a_switch_and_a_lamp_have_a_second_look() {
    let keys = format!(
        "{KEYS}\ni_LIKE floor-lamp\ni_ON_SIGNAL switch\nj_LIKE i\nj_ON_LIGHT 9,0,0\ns_ON_SPRITE {VENT}"
    );
    let map = corridor(&keys, "ijs");
    let on = |symbol| map.level.kind(kind(&map, symbol).switched.unwrap());
    let lights = |symbol| [kind(&map, symbol), on(symbol)].map(|it| it.lamp.map(|it| it.colour));
    let usual = Some(Rgb(255, 214, 160));
    assert_eq!([lights('i'), lights('j')], [[None, usual], [usual, Some(Rgb(9, 0, 0))]]);
    assert!(shows(&map, &on('s').wall().unwrap().faces[2], VENT));
}

#[test]
fn a_floor_of_its_own_keeps_the_rest_of_its_room() {
    let map = corridor("A_TYPE AREA\nA_AMBIENT 9,9,9\nx_TYPE AIR\nx_F 7,7,7", "Ax0");
    let [own, beside] = [3, 4].map(|x| *map.level.area_at(Cell::new(x, 1)));
    assert_eq!([own.floor, beside.floor], [Rgb(7, 7, 7), Rgb(1, 2, 3)].map(Surface::Colour));
    assert_eq!([own.ambient, beside.ambient], [Rgb(9, 9, 9); 2]);
}

#[test]
fn a_name_that_ends_as_a_new_key_begins_is_read_as_it_always_was() {
    let keys = "gun_LIKE pistol\ngun_AMMO_TYPE cells\ngun_KICK 3\nbig_AMMO_TYPE COLLECTIBLE\nbig_AMMO_AMMO 9
        lamp_LIKE floor-lamp\nlamp_ON_LIKE lamp\nlamp_ON_LIGHT 1,1,1\ni_LIKE lamp_ON";
    let map = corridor(keys, "i");
    let named = |name| map.level.items.iter().find(|it| it.symbol == name).unwrap();
    assert!(matches!(named("big_AMMO").effect, ItemEffect::Collectible { ammo: 9, .. }));
    assert_eq!((named("gun").handling.stock, named("gun").shot.kick_degrees), (1, 3.0));
    assert_eq!(kind(&map, 'i').lamp.unwrap().colour, Rgb(1, 1, 1));
}

#[test]
fn logic_has_its_limits() {
    let stocks = |count| {
        String::from_iter(
            (1..count).map(|it| format!("g{it}_LIKE pistol, g{it}_AMMO_TYPE s{it}, ")),
        )
    };
    assert_eq!([8, 9].map(|count| codes(&stocks(count), "N")), ["", "limit"]);
    for (symbols, limit) in [("s", 2_048), ("T0", 2_048), ("x", 256)] {
        let row = |count| codes("x_LIKE spawner", &format!("N{}", symbols.repeat(count)));
        assert_eq!([limit, limit + 1].map(row), ["", "limit"], "{symbols}");
    }
}
