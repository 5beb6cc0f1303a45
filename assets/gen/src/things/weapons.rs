//! The player's weapons. One model serves in the hand, on the floor and on other players.

use super::heavy_guns::{ARC_VIOLET, RAIL_BLUE, arc_gun, launcher, railgun};
use crate::studio::paint::*;
use crate::studio::{Model, at, v};

#[derive(Clone, Copy, PartialEq)]
pub enum Weapon {
    Blade,
    Pistol,
    Scatter,
    Rapid,
    Launcher,
    Railgun,
    Arc,
}

/// How far a weapon is through one use.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Ready,
    Firing,
    Spent,
    Recovering,
}

impl Stage {
    /// How bright a gauge is, or how full.
    pub(super) fn charge(self) -> f64 {
        match self {
            Stage::Ready | Stage::Firing => 1.0,
            Stage::Spent => 0.0,
            Stage::Recovering => 0.4,
        }
    }
}

impl Weapon {
    pub const NAMED: [(&str, Weapon); 7] = [
        ("blade", Weapon::Blade),
        ("pistol", Weapon::Pistol),
        ("scatter", Weapon::Scatter),
        ("rapid", Weapon::Rapid),
        ("launcher", Weapon::Launcher),
        ("railgun", Weapon::Railgun),
        ("arc", Weapon::Arc),
    ];

    /// Gripped at the origin and pointing along z, at about four times a figure's scale.
    pub fn build(self, m: &mut Model, stage: Stage) {
        let firing = stage == Stage::Firing;
        let (muzzle, blast) = match self {
            Weapon::Blade => return blade(m),
            Weapon::Pistol => (pistol(m, firing), 34.0),
            Weapon::Scatter => (scatter(m), 66.0),
            Weapon::Rapid => (rapid(m, firing), 46.0),
            Weapon::Launcher => (launcher(m, stage), 66.0),
            Weapon::Railgun => (railgun(m, stage), 46.0),
            Weapon::Arc => (arc_gun(m, stage), 44.0),
        };
        m.beam((0, -20, -6), (0, 14, 2), (13, 19), 4, RUBBER);
        m.within(at(0, 4, 16).yaw(90), |m| m.frame((0, 0, 0), (22, 17, 4), 2.4, IRON));
        let flash = |lamp: Paint| Paint { colour: lamp.colour, ..FIRE };
        let (flame, radius) = match (self, stage) {
            (Weapon::Railgun, Stage::Firing) => (flash(RAIL_BLUE), blast),
            (Weapon::Arc, Stage::Firing) => (flash(ARC_VIOLET), blast),
            (Weapon::Arc, Stage::Spent) => (flash(ARC_VIOLET), blast * 0.6),
            (Weapon::Launcher, Stage::Spent) => (FIRE.aged(0.75), blast * 0.8),
            (_, Stage::Firing) => (FIRE, blast),
            _ => return,
        };
        m.ball((0, 24, muzzle + radius * 0.4), radius, flame);
    }
}

fn blade(m: &mut Model) {
    m.rod((0, 0, -18), (0, 0, 16), 6.5, SUIT);
    m.rod((0, 0, -23), (0, 0, -17), 8, STEEL);
    m.block((0, 0, 19), (12, 30, 7), 2.4, ORANGE);
    m.block((0, 1, 28), (8, 18, 14), 2, IRON);
    m.within(at(0, 0, 22).yaw(90).roll(-90), |m| {
        m.wedge((0, -26, 0), (17, 52, 4), 1.8, 0.95, CHROME);
        m.wedge((0, -63, 0), (16.5, 26, 3.6), 1.6, 0.08, CHROME);
        m.block((-2, -32, 0), (3, 34, 4.6), 1, IRON);
        m.limb((8.5, -12, 0), (8, -51, 0), (1.7, 1.7), CYAN);
        m.limb((8, -51, 0), (0.5, -76, 0), (1.7, 1), CYAN);
    });
}

// Each gun returns how far ahead its muzzle is.

fn pistol(m: &mut Model, firing: bool) -> f64 {
    m.block((0, 14, 22), (15, 9, 64), 2, IRON);
    m.rod((0, 22, 30), (0, 22, 66), 4.4, CHROME);
    m.block((0, 21, 62), (15, 17, 10), 3, IRON);
    m.block((0, 31.5, 62), (2.4, 5, 4), 0.8, AMBER);
    m.within(at(0, 23, if firing { 8 } else { 20 }), |m| {
        m.wedge((0, 0, 0), (15, 14, 68), 3, 1.2, STEEL);
        m.block((0, 6.4, 6), (5, 2.4, 48), 0.8, IRON);
        m.block((0, -0.5, 20), (17.6, 7, 16), 1.4, ORANGE);
        m.block((0, -1, -34), (10, 8, 2), 1, IRON);
        m.row(3, (2.8, 0, 0), |m| m.block((-2.8, -1, -35), (1.6, 4, 1), 0.3, CYAN));
        m.row(5, (0, 0, 4), |m| m.block((0, -0.5, -28), (17.8, 9, 1.6), 0.5, IRON));
        m.pair(|m| {
            m.block((4.2, 8.4, -29), (4, 4.4, 5), 0.8, IRON);
            m.ball((4.2, 8.8, -31.4), 0.9, GREEN);
        });
    });
    66.0
}

fn scatter(m: &mut Model) -> f64 {
    m.wedge((0, 19, 8), (24, 22, 58), 4, 1.15, SLATE);
    m.block((0, 30, 4), (9, 4, 42), 1.4, IRON);
    m.beam((0, 16, -18), (0, 6, -44), (15, 19), 4, IRON);
    m.block((0, 9, 68), (28, 16, 44), 6, ORANGE);
    m.row(5, (0, 0, 8), |m| m.block((0, 9, 52), (29.4, 13, 2.6), 1.2, RUBBER));
    m.row(2, (0, 0, 62), |m| m.block((0, 23, 42), (30, 17, 7), 5, IRON));
    m.block((0, 33, 104), (2.4, 5, 4), 0.8, AMBER);
    m.pair(|m| {
        m.rod((6.6, 23, 30), (6.6, 23, 116), 6.6, STEEL.times(1.3));
        m.row(4, (0, 0, 8.4), |m| {
            m.rod((14.5, 12, -6), (14.5, 25, -6), 3.5, CRIMSON);
            m.rod((14.5, 25, -6), (14.5, 29, -6), 3.7, BRASS);
        });
    });
    116.0
}

fn rapid(m: &mut Model, firing: bool) -> f64 {
    m.block((0, 20, 10), (30, 27, 60), 7, TEAL);
    m.rod((0, 22, 38), (0, 22, 52), 16, IRON);
    m.within(at(0, 22, 0).roll(if firing { 30 } else { 0 }), |m| {
        m.wheel(6, |m| m.rod((9, 0, 50), (9, 0, 112), 3.6, CHROME));
        m.row(2, (0, 0, 28), |m| m.rod((0, 0, 74), (0, 0, 80), 14.4, SLATE));
    });
    m.block((0, 34, 14), (15, 4, 40), 1.4, IRON);
    m.row(5, (0, 0, 6.4), |m| m.block((0, 36, 2), (9, 1.2, 2.6), 0.4, CYAN));
    m.block((0, 23, -20), (19, 12, 3), 1.4, SHADOW);
    m.row(4, (3.6, 0, 0), |m| m.block((-5.4, 23, -21.5), (2.2, 7, 1), 0.3, AMBER));
    m.rod((-13, -4, 40), (13, -4, 40), 15, SLATE);
    m.pair(|m| {
        m.block((15, 20, 12), (3, 12, 34), 1, HAZARD);
        m.hose([v(13, 27, -10), v(27, 34, 16), v(13, 28, 44)], (2.4, 2.4), COPPER);
    });
    112.0
}
