//! The weapons as their holder sees them: at rest, and through one use.

use super::Weapon;
use crate::catalogue::Catalogue;
use crate::studio::paint::*;
use crate::studio::{Camera, Model, Picture, Place, at, v};

pub fn list(catalogue: &mut Catalogue) {
    for (name, weapon) in Weapon::NAMED {
        let kicks: &[f64] = match weapon {
            Weapon::Blade => &[1.0, 0.55],
            Weapon::Pistol => &[0.5, 1.0],
            Weapon::Scatter => &[0.6, 1.6, 0.8],
            Weapon::Rapid => &[0.4, 0.2],
        };
        catalogue.picture(&format!("hands/{name}"), move || held(weapon, 0.0, false));
        catalogue.frames(&format!("hands/{name}"), kicks.len() as i32, move |frame| {
            held(weapon, kicks[frame as usize], frame == 0)
        });
    }
}

/// `kick` is how far the weapon is thrown from its place at rest.
fn held(weapon: Weapon, kick: f64, firing: bool) -> Picture {
    let recoil = |place: Place| place.then(at(0, 2.0 * kick, -9.0 * kick).pitch(-9.0 * kick));
    let place = match weapon {
        Weapon::Blade => {
            let hand = v(38, -88, 30).mix(v(14, -58, -20), kick);
            Place::on(hand).yaw(200).pitch(-52.0 + 30.0 * kick).roll(-65)
        }
        Weapon::Pistol => recoil(at(17, -70, 56).yaw(189).pitch(-9)),
        Weapon::Scatter | Weapon::Rapid => recoil(at(18, -84, 62).yaw(187).pitch(-12)),
    };
    Camera::first_person(&Model::new(|m| {
        m.within(place, |m| {
            weapon.build(m, firing);
            if weapon == Weapon::Blade {
                m.within(at(0, 0, 0).pitch(70), gauntlet);
            } else {
                gauntlet(m);
            }
        });
    }))
}

/// A right hand closed round the y axis, and its forearm.
fn gauntlet(m: &mut Model) {
    m.block((-5, -3, -9), (19, 28, 22), 8, SUIT);
    m.block((-13, -1, -5), (6, 20, 19), 2.6, SLATE);
    m.row(4, (0, -7, -1.4), |m| {
        m.limb((-11, 7, 2), (-5, 7, 13), (4.2, 4), RUBBER);
        m.limb((-5, 7, 13), (7, 7, 10), (4, 3.6), SLATE);
    });
    m.limb((2, 2, -15), (11, 7, -4), (7, 5), SUIT);
    m.limb((11, 7, -4), (11, 8, 10), (5, 4), SLATE);
    m.cone((-4, -8, -16), (-9, -30, -52), (11, 15), SUIT);
    m.cone((-5.5, -14, -26), (-11, -40, -68), (14, 19), IVORY.times(0.7));
}
