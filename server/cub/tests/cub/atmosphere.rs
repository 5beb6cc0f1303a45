//! Areas, light and fog: from keys to a level, and from the wire to a client.

use crate::support::*;
use cub3d_cub::Map;
use cub3d_protocol::level::{Area, FileId, Fog, Form, Lamp, Level, Rgb, Surface};
use cub3d_protocol::limits::MAX_LAMPS;
use cub3d_sim::Cell;

const MARKERS: &str = "A_TYPE AREA\nA_F 9,9,9\nB_TYPE AREA\nB_C 8,8,8\nB_AMBIENT 10,20,30\n\
    p_TYPE BILLBOARD\nm_TYPE CHARACTER";

/// The areas along a corridor, from its spawn.
fn areas(map: &Map) -> String {
    let cells = (1..i32::from(map.level.width) - 1).map(|x| Cell::new(x, 1));
    cells.map(|cell| map.level.area_id_at(cell).to_string()).collect()
}

#[test]
fn a_map_with_none_of_the_keys_has_one_plain_area() {
    let atmosphere = corridor("", "").level.atmosphere;
    let [floor, ceiling] = [Rgb(1, 2, 3), Rgb(4, 5, 6)].map(Surface::Colour);
    assert_eq!(
        atmosphere.areas,
        [Area { floor, ceiling, open: true, ambient: Rgb::WHITE, ceiling_height: 1.0 }]
    );
    assert!(atmosphere.cell_areas.is_empty() && atmosphere.fog.is_none() && !atmosphere.is_lit());
}

#[test]
fn a_marker_floods_under_props_and_monsters_up_to_walls_and_doors() {
    assert_eq!(areas(&corridor(MARKERS, "pmA0d00")), "11111100");
    assert_eq!(areas(&corridor(MARKERS, "0100A")), "000111");
}

#[test]
fn two_markers_share_a_room_by_distance() {
    assert_eq!(areas(&corridor(MARKERS, "A0000B0")), "11112222");
}

#[test]
fn a_doorway_takes_the_roofed_side() {
    assert_eq!(areas(&corridor(MARKERS, "AdB")), "1122");
    assert_eq!(areas(&corridor(MARKERS, "BdA")), "2221");
}

#[test]
fn an_area_takes_from_the_map_what_it_does_not_set() {
    let areas = |keys| corridor(&format!("{MARKERS}\n{keys}"), "AB").level.atmosphere.areas;
    let [unmarked, a, b] = areas("AMBIENT 7,7,7")[..] else { panic!() };
    assert_eq!(a, Area { floor: Surface::Colour(Rgb(9, 9, 9)), ..unmarked });
    let ceiling = Surface::Colour(Rgb(8, 8, 8));
    assert_eq!(b, Area { ceiling, open: false, ambient: Rgb(10, 20, 30), ..unmarked });
    let open: Vec<bool> = areas("SKY FALSE\nB_SKY TRUE").iter().map(|area| area.open).collect();
    assert_eq!(open, [false, false, true]);
}

#[test]
fn lamps_glow_fog_and_the_message() {
    let keys = "AMBIENT 0,0,0\nFOG 1,2,3\nFOG_DISTANCE 9.5\nMESSAGE Find the key\n\
        p_TYPE BILLBOARD\np_LIGHT 9,8,7\np_GLOW TRUE\nl_TYPE AIR\nl_LIGHT 1,1,1\nl_LIGHT_RADIUS 2";
    let map = corridor(keys, "pll");
    assert_eq!(map.level.atmosphere.fog, Some(Fog { colour: Rgb(1, 2, 3), distance: 9.5 }));
    assert_eq!(map.level.message.as_deref(), Some("Find the key"));
    let (prop, air) = (kind(&map, 'p'), kind(&map, 'l'));
    assert_eq!(
        (prop.lamp, prop.glows),
        (Some(Lamp { colour: Rgb(9, 8, 7), radius: 4.0, waver: None }), true)
    );
    assert_eq!((&air.form, air.hard, air.lamp.unwrap().radius), (&Form::Floor, false, 2.0));
    assert_eq!(map.level.lamp_count(), 3);
}

#[test]
fn values_out_of_range_are_refused() {
    for key in ["FOG_DISTANCE 0", "FOG_DISTANCE 151", "1_LIGHT_RADIUS 13", "AMBIENT dim"] {
        assert!(faults(&classic(&corridor_text(key, ""))).starts_with("bad-value@7"), "{key}");
    }
}

#[test]
fn lamps_are_limited_only_where_they_show() {
    let hall = |keys: &str, lamps: usize| {
        let text = corridor_text(&format!("{keys}\nl_TYPE AIR\nl_LIGHT 9,9,9"), &"l".repeat(lamps));
        faults(&classic(&text))
    };
    assert_eq!(hall("AMBIENT 0,0,0", MAX_LAMPS), "");
    assert_eq!(hall("AMBIENT 0,0,0", MAX_LAMPS + 1), "limit");
    assert_eq!(hall("", MAX_LAMPS + 1), "");
}

#[test]
fn a_client_refuses_an_atmosphere_that_it_could_not_draw() {
    let level = corridor(&format!("{MARKERS}\nFOG 0,0,0\n0_LIGHT 1,1,1"), "AB0").level;
    assert_eq!(Level::decode(&level.encode()).as_ref(), Ok(&level));
    let damage: [fn(&mut Level); 6] = [
        |level| level.atmosphere.areas.clear(),
        |level| level.atmosphere.cell_areas[0] = 3,
        |level| level.atmosphere.cell_areas.push(0),
        |level| level.atmosphere.areas[1].floor = Surface::Picture(FileId(u16::MAX)),
        |level| level.atmosphere.fog.as_mut().unwrap().distance = f32::NAN,
        |level| level.kinds[1].lamp = Some(Lamp { colour: Rgb::WHITE, radius: 1e9, waver: None }),
    ];
    for (index, damage) in damage.into_iter().enumerate() {
        let mut level = level.clone();
        damage(&mut level);
        assert!(Level::decode(&level.encode()).is_err(), "{index}");
    }
}
