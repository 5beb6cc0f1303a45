//! A harmless repair robot on one wheel.

use crate::studio::Model;
use crate::studio::paint::*;

pub fn build(m: &mut Model) {
    m.shadow(12);
    m.rod((-3.5, 8, 0), (3.5, 8, 0), 8, RUBBER);
    m.rod((-5, 8, 0), (5, 8, 0), 3.6, STEEL);
    m.wedge((0, 23, 0), (20, 20, 16), 5, 0.7, IVORY);
    m.block((0, 26, 0), (20.2, 4, 16.8), 2, TEAL);
    m.block((0, 24, -9), (10, 12, 5), 1.4, ORANGE);
    m.rod((0, 32, 0), (0, 38, 0), 2.4, SUIT);
    m.block((0, 43, 1), (21, 14, 15), 4.6, IVORY);
    m.block((0, 43, 6.4), (17, 9.5, 5), 2.4, SHADOW);
    m.rod((6, 49, -2), (7, 57, -3), 0.5, STEEL);
    m.ball((7, 57, -3), 1.4, AMBER);
    m.pair(|m| {
        m.egg((3.8, 43.4, 8.8), (1.8, 2.6, 1), CYAN);
        m.limb((11, 29, 0), (14, 21, 1), (2.4, 1.6), SLATE);
        m.limb((14, 21, 1), (12, 20, 9), (1.6, 2.2), ORANGE);
    });
}
