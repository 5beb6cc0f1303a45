//! Doors, their frame, and elevators with the name of where they go.

use super::surface;
use super::trim::{backing, bolt, edging, louvre, plate};
use crate::catalogue::Catalogue;
use crate::studio::paint::*;
use crate::studio::{Model, at};

const SIGNS: &str = "LIFT HUB EXIT CAMPAIGN DOCKS TRANSIT GARDENS FORGE LABS ARRAY REACTOR HIVE \
    ARENA DUEL FOUNDRY CONCOURSE CAMPUS BASTIONS CANAL HOLDOUT";

pub fn list(catalogue: &mut Catalogue) {
    surface(catalogue, "doors/door", |m| door(m, STEEL, GREEN));
    for (name, lamp) in [("red", RED), ("blue", BLUE), ("amber", AMBER)] {
        let stripe = Paint { colour: lamp.colour * 0.6, ..STEEL };
        surface(catalogue, &format!("doors/{name}"), move |m| door(m, stripe, lamp));
    }
    surface(catalogue, "doors/sides", sides);
    for sign in SIGNS.split(' ') {
        surface(catalogue, &format!("elevators/{}", sign.to_lowercase()), move |m| {
            elevator(m, sign)
        });
    }
}

fn door(m: &mut Model, stripe: Paint, lamp: Paint) {
    backing(m, 3, IRON);
    m.block((0, 0, -2), (126, 128, 6), 2, STEEL.times(1.15));
    m.block((0, 4, 1), (126, 30, 3), 1, stripe);
    m.block((0, -53, 1), (126, 16, 3), 1, HAZARD);
    m.pair(|m| {
        m.wedge((27, 39, 1), (42, 26, 5), 2, 0.85, SLATE);
        m.wedge((27, -28, 1), (36, 22, 5), 2, 1.16, SLATE);
        m.block((27, 41, 3.5), (26, 3, 1), 0.5, lamp.times(0.8));
        m.rod((20, 4, 4), (56, 4, 4), 3.4, CHROME);
        m.block((50, 4, 4), (10, 16, 9), 2, IRON);
        m.row(5, (0, 22, 0), |m| bolt(m, 55, -38, 1));
    });
    m.frame((0, 0, 0), (132, 134, 7), 6, IRON);
    m.within(at(0, 4, 0), |m| {
        m.rod((0, 0, 0), (0, 0, 7), 21, SLATE);
        m.ring((0, 0, 7), 13, 2, lamp);
        m.rod((0, 0, 0), (0, 0, 10), 9, STEEL);
        m.block((0, 0, 10), (14, 4, 4), 1.4, IRON);
    });
}

fn sides(m: &mut Model) {
    backing(m, 6, IRON);
    plate(m, (0, 3), (72, 102), SLATE);
    louvre(m, (0, -22), (44, 30), SLATE);
    m.block((0, 24, 2), (12, 40, 4), 2, IRON);
    m.limb((0, 10, 3), (0, 38, 3), (2.6, 2.6), AMBER);
    m.pair(|m| {
        m.block((55, 0, 0), (18, 140, 6), 1.4, HAZARD);
        m.rod((41, -60, -2), (41, 60, -2), 2.6, CHROME);
    });
    edging(m);
}

fn elevator(m: &mut Model, sign: &str) {
    backing(m, 8, SHADOW);
    m.pair(|m| {
        m.block((21, -17, -6), (41, 92, 6), 1.6, CHROME.times(0.8));
        m.frame((21, -38, -3), (28, 32, 2), 2, STEEL);
        m.block((21, -14, -3), (41, 6, 0.6), 0, TEAL);
        m.row(2, (0, 11, 0), |m| m.beam((1.4, 8, -3), (16, -2, -3), (4, 1), 0.4, CYAN));
        m.block((54, 0, 0), (23, 140, 10), 2.4, SLATE);
        m.limb((46, -52, 4), (46, 20, 4), (1.3, 1.3), CYAN);
    });
    m.block((56, -6, 5), (11, 24, 3), 1.2, IRON);
    m.ball((56, -1, 6), 2.8, GREEN);
    m.ball((56, -11, 6), 2.8, STEEL);
    m.block((0, -62, 0), (86, 7, 6), 1, HAZARD);
    m.block((0, 47, 2), (132, 38, 10), 2.4, SLATE);
    m.block((0, 46, 7), (116, 25, 1), 0, AMBER.times(0.02));
    m.frame((0, 46, 7), (121, 30, 4), 2.6, BRASS);
    m.text((0, 46, 8), (118.0 / sign.len() as f64).min(15.0), sign, AMBER.times(1.2));
}
