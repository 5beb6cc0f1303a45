//! What lies on the floor to be collected. Each has its own outline and colour.

use super::heavy_guns::{ARC_VIOLET, RAIL_BLUE, rocket};
use super::{Stage, Weapon};
use crate::catalogue::Catalogue;
use crate::studio::paint::*;
use crate::studio::{Camera, Model, Picture, Vec3, at, sin};

pub fn list(catalogue: &mut Catalogue) {
    catalogue.picture("placeholder", || icon(placeholder));
    catalogue.picture("pickups/health", || icon(health));
    catalogue.picture("pickups/ammo", || icon(ammo));
    catalogue.picture("pickups/armor", || icon(armor));
    catalogue.picture("pickups/trauma-kit", || icon(trauma_kit));
    catalogue.picture("pickups/ammo-crate", || icon(ammo_crate));
    catalogue.picture("pickups/heavy-armor", || icon(heavy_armor));
    catalogue.picture("pickups/rockets", || icon(rockets));
    catalogue.picture("pickups/cells", || icon(cells));
    catalogue.frames("pickups/treasure", 4, |frame| icon(|m| treasure(m, frame, CYAN)));
    catalogue.frames("pickups/master-core", 4, |frame| {
        icon(|m| m.within(at(0, 0, 0).scaled(1.5), |m| treasure(m, frame, WHITE)))
    });
    for (name, lamp) in [("red", RED), ("blue", BLUE), ("amber", AMBER)] {
        catalogue.picture(&format!("pickups/key-{name}"), move || icon(|m| key_card(m, lamp)));
    }
    catalogue.frames("pickups/flag", 2, |frame| icon(|m| flag(m, frame)));
    for (name, weapon) in Weapon::NAMED {
        let left = match weapon {
            Weapon::Launcher => 6,
            Weapon::Railgun => 24,
            _ => 14,
        };
        let side_on = at(-left, 10, 0).yaw(105).pitch(-8).scaled(0.46);
        let model = move |m: &mut Model| m.within(side_on, |m| weapon.build(m, Stage::Ready));
        catalogue.picture(&format!("pickups/{name}"), move || icon(model));
    }
}

fn icon(build: impl FnOnce(&mut Model)) -> Picture {
    let mut model = Model::new(|m| m.shadow(15));
    model.within(at(0, 0, 0).yaw(-18), build);
    Camera::sprite(&model, 220.0)
}

fn placeholder(m: &mut Model) {
    m.block((0, 24, 0), (44, 48, 40), 3, HAZARD);
    m.block((0, 24, 20), (32, 34, 3), 1, IRON);
    m.text((0, 31, 22), 9, "NO", AMBER);
    m.text((0, 17, 22), 9, "ART", AMBER);
}

fn health(m: &mut Model) {
    m.block((0, 11, 0), (32, 22, 14), 3.4, IVORY.times(1.25));
    m.frame((0, 23, 0), (15, 9, 3), 2, IRON);
    m.pair(|m| m.block((13, 11, 0), (3, 23, 15), 1.2, TEAL));
    m.block((0, 11, 7), (18, 17, 1), 0.5, TEAL.times(0.4));
    m.within(at(0, 11, 7.6), |m| m.wheel(4, |m| m.block((3, 0, 0), (7, 4.4, 1), 0, GREEN)));
}

fn ammo(m: &mut Model) {
    m.block((0, 7, 0), (28, 14, 14), 1.4, OLIVE);
    m.block((0, 13, 0), (29.5, 2.6, 15.5), 0.8, IRON);
    m.block((0, 6, 7), (18, 5, 1), 0.3, AMBER.times(0.8));
    m.row(5, (5, 0, 0), |m| {
        m.rod((-10, 12, 2), (-10, 21, 2), 2.1, BRASS.times(1.3));
        m.limb((-10, 21, 2), (-10, 25, 2), (1.9, 0.6), COPPER.times(1.5));
    });
}

fn armor(m: &mut Model) {
    let plate = Paint { colour: colour(0x4078C8), ..STEEL };
    m.wedge((0, 21, 0), (28, 19, 15), 4.6, 0.72, plate);
    m.row(3, (0, 4, 0), |m| m.wedge((0, 2.4, 0), (20, 4.6, 13), 1.6, 0.88, STEEL));
    m.egg((0, 30, 3), (6.4, 4.6, 6), SHADOW);
    m.wedge((0, 19, 7.6), (8, 8, 1.4), 0.5, 0.2, CYAN);
    m.pair(|m| {
        m.within(at(14.5, 28, 0).roll(-22), |m| m.block(Vec3::ZERO, (11, 8, 14), 3, CHROME))
    });
}

fn trauma_kit(m: &mut Model) {
    m.block((0, 16, 0), (44, 32, 20), 4, IVORY.times(1.35));
    m.frame((0, 33, 0), (20, 11, 4), 2.6, IRON);
    m.block((0, 16, 10), (26, 26, 1.4), 0.7, TEAL.times(0.3));
    m.within(at(0, 16, 11), |m| m.wheel(4, |m| m.block((5, 0, 0), (11, 7, 1), 0, GREEN)));
    m.pair(|m| {
        m.block((17.5, 16, 0), (4.4, 33.5, 21.5), 1.6, ORANGE);
        m.block((17.5, 22, 11), (3.4, 5, 1.4), 0.5, CHROME);
        m.rod((25, 6, 3), (25, 24, 3), 3.4, GREEN.times(0.7));
        m.row(2, (0, 20, 0), |m| m.rod((25, 3, 3), (25, 7, 3), 4.2, STEEL));
    });
}

fn ammo_crate(m: &mut Model) {
    m.block((0, 11, 0), (48, 22, 22), 1.6, OLIVE);
    m.block((0, 21, 0), (49.5, 3, 23.5), 0.8, IRON);
    m.within(at(0, 22, -11).pitch(-14), |m| m.block((0, 9, 0), (48, 18, 3), 1.2, OLIVE.times(0.5)));
    m.pair(|m| m.block((21, 10, 0), (5, 20.5, 23.5), 1, HAZARD));
    m.block((0, 10, 11), (34, 12, 1), 0.4, IRON);
    m.text((0, 10, 12), 7, "AMMO", AMBER);
    for (z, top) in [(-3, 32), (6, 27)] {
        m.row(8, (5.4, 0, 0), |m| {
            m.rod((-19, 20, z), (-19, top, z), 2.2, BRASS.times(1.3));
            m.limb((-19, top, z), (-19, top + 4, z), (2, 0.6), COPPER.times(1.5));
        });
    }
}

fn heavy_armor(m: &mut Model) {
    let plate = CRIMSON.times(1.5);
    m.wedge((0, 29, 0), (34, 24, 19), 5.4, 0.7, plate);
    m.row(3, (0, 5, 0), |m| m.wedge((0, 7.6, 0), (24, 5.6, 16), 1.8, 0.88, SLATE));
    m.rod((0, 39, 0), (0, 44, -1), 9.4, BRASS);
    m.egg((0, 43, 3.6), (7, 4.4, 7), SHADOW);
    m.ring((0, 28, 9.6), 5.4, 1.5, BRASS);
    m.ball((0, 28, 8.4), 4.2, AMBER);
    m.pair(|m| {
        m.within(at(8, 6, 6).roll(12), |m| m.wedge(Vec3::ZERO, (12, 12, 7), 1.8, 0.7, plate));
        m.within(at(20, 37, 0).roll(-24), |m| {
            m.block((1, -5, 0), (15, 6, 19), 2, BRASS);
            m.block(Vec3::ZERO, (16, 11, 18), 4.4, plate);
            m.cone((1, 4, 0), (2, 12, 0), (3, 0.4), CHROME);
        });
    });
}

fn rockets(m: &mut Model) {
    m.row(3, (11, 0, 0), |m| m.within(at(-11, 2, 0).pitch(-90).roll(45).scaled(0.64), rocket));
    m.block((0, 2, 0), (37, 4, 15), 1.2, OLIVE);
    m.block((0, 15, 0), (36, 4.4, 10), 1, HAZARD);
    m.pair(|m| m.block((17.5, 9, 0), (2.6, 17, 9), 0.8, OLIVE));
}

fn cells(m: &mut Model) {
    m.row(2, (0, 21, 0), |m| m.block((0, 2.6, 0), (29, 5.2, 15), 1.6, STEEL));
    m.block((0, 13, -2), (27, 20, 8), 1, IRON);
    for (x, lamp) in [(-6.6, RAIL_BLUE), (6.6, ARC_VIOLET)] {
        m.rod((x, 4, 2), (x, 22, 2), 5.2, lamp.times(1.4));
        m.row(2, (0, 6, 0), |m| m.rod((x, 9.5, 2), (x, 10.7, 2), 5.7, IRON));
        m.rod((x, 26, 0), (x, 30, 0), 2.8, COPPER.times(1.7));
    }
}

fn treasure(m: &mut Model, frame: i32, lamp: Paint) {
    m.cone((0, 0, 0), (0, 4, 0), (10, 7), BRASS);
    m.rod((0, 4, 0), (0, 5, 0), 5.6, lamp);
    // A cube on its corner looks the same after a third of a turn.
    let spun = at(0, 21, 0).yaw(frame * 30).pitch(35.26).roll(45);
    m.within(spun, |m| {
        m.block(Vec3::ZERO, (15, 15, 15), 1, BRASS.times(0.7));
        for size in [(7.0, 7.0, 15.6), (7.0, 15.6, 7.0), (15.6, 7.0, 7.0)] {
            m.block(Vec3::ZERO, size, 0.5, lamp);
        }
    });
}

fn key_card(m: &mut Model, lamp: Paint) {
    m.cone((0, 0, 0), (0, 4, 0), (9, 6), IRON);
    // It hovers, so that it shows above whatever dropped it.
    m.within(at(0, 46, 0).roll(-10).scaled(1.25), |m| {
        m.block(Vec3::ZERO, (18, 26, 2), 1, lamp);
        m.block((0, -7, 1), (14, 7, 1), 0.4, IVORY.times(1.3));
        m.block((0, 8, 1), (18, 3, 1), 0.2, SHADOW);
        m.block((-3, 1.5, 1), (6, 5, 1), 0.4, BRASS);
    });
}

/// A banner that hangs from a crossbar, so that its pole is in the middle of its picture.
fn flag(m: &mut Model, frame: i32) {
    m.cone((0, 0, 0), (0, 6, 0), (10, 4), IRON);
    m.rod((0, 0, 0), (0, 98, 0), 1.6, CHROME);
    m.rod((-19, 92, 2), (19, 92, 2), 1.4, CHROME);
    m.ball((0, 100, 0), 3.2, WHITE);
    // Strips that ripple from side to side, and end in a swallow's tail.
    for strip in -4..=4_i32 {
        let (length, ripple) = (40 + 3 * strip.abs(), f64::from(strip * 50 + frame * 90));
        let place = at(strip * 4, 92, 4.0 + sin(ripple)).yaw(28.0 * sin(ripple + 90.0));
        m.within(place, |m| m.block((0, -length / 2, 0), (5.2, length, 1), 0.3, TEAM));
    }
    m.within(at(0, 74, 7).roll(45), |m| m.frame(Vec3::ZERO, (15, 15, 1.4), 2.4, IVORY.times(1.3)));
}
