//! The weapons as their holder sees them: at rest, and through one use.

use super::{Stage, Weapon};
use crate::catalogue::Catalogue;
use crate::studio::paint::*;
use crate::studio::{Camera, Model, Picture, Place, Vec3, at, v};
use image::codecs::png::CompressionType;

const GLOVE: Paint = Paint { colour: colour(0x4C5440), gloss: 0.1, ..STEEL };

pub fn list(catalogue: &mut Catalogue) {
    for (name, weapon) in Weapon::NAMED {
        let kicks: &[f64] = match weapon {
            Weapon::Blade => &[1.0, 0.55],
            Weapon::Pistol => &[0.5, 1.0],
            Weapon::Scatter => &[0.6, 1.6, 0.8],
            Weapon::Rapid => &[0.4, 0.2],
            Weapon::Launcher => &[0.6, 1.5, 0.7],
            Weapon::Railgun => &[0.3, 1.0, 0.5],
            Weapon::Arc => &[0.35, 0.15],
        };
        let png = move |kick, stage| match (weapon, held(weapon, kick, stage)) {
            // These are the largest, and a browser fetches them before it can start.
            (Weapon::Launcher | Weapon::Railgun | Weapon::Arc, picture) => {
                picture.posterised().png_with(CompressionType::Best)
            }
            (_, picture) => picture.png(),
        };
        catalogue.file(format!("art/hands/{name}.png"), move || png(0.0, Stage::Ready));
        let stages = [Stage::Firing, Stage::Spent, Stage::Recovering];
        for ((frame, &kick), stage) in (1..).zip(kicks).zip(stages) {
            catalogue.file(format!("art/hands/{name}-{frame}.png"), move || png(kick, stage));
        }
    }
}

/// `kick` is how far the weapon is thrown from its place at rest.
fn held(weapon: Weapon, kick: f64, stage: Stage) -> Picture {
    let recoil = |place: Place| place.then(at(0, kick, -7.0 * kick).pitch(-6.0 * kick));
    let place = match weapon {
        Weapon::Blade => {
            let hand = v(30, -80, 40).mix(v(6, -50, 10), kick);
            Place::on(hand).yaw(205.0 + 22.0 * kick).pitch(-56.0 + 36.0 * kick).roll(-70)
        }
        Weapon::Pistol => recoil(at(16, -62, 88).yaw(194).pitch(-7)),
        Weapon::Launcher => recoil(at(19, -77, 86).yaw(192).pitch(-7)),
        Weapon::Railgun => recoil(at(25, -81, 100).yaw(193).pitch(-8)),
        Weapon::Arc => recoil(at(20, -75, 94).yaw(192).pitch(-7)),
        Weapon::Scatter | Weapon::Rapid => recoil(at(20, -70, 96).yaw(193).pitch(-7)),
    };
    Camera::first_person(&Model::new(|m| {
        m.within(place, |m| weapon.build(m, stage));
        let grip = if weapon == Weapon::Blade { place.then(at(0, 0, 0).pitch(80)) } else { place };
        gauntlet(m, grip, v(34, -130, 120));
        if !matches!(weapon, Weapon::Blade | Weapon::Pistol) {
            let fore_grip = at(8, 2, 62).pitch(90).yaw(-50).mirrored().scaled(1.15);
            gauntlet(m, place.then(fore_grip), v(-34, -140, 70));
        }
    }))
}

/// A hand, and a forearm that runs to an elbow below the view.
fn gauntlet(m: &mut Model, grip: Place, elbow: Vec3) {
    m.within(grip, fist);
    let wrist = grip.point((-5, -8, -14));
    m.limb(wrist, elbow, (10, 16), SUIT);
    m.cone(wrist.mix(elbow, 0.16), elbow, (13.4, 19), IVORY.times(0.6));
    m.cone(wrist.mix(elbow, 0.14), wrist.mix(elbow, 0.21), (14.2, 14.8), ORANGE);
}

/// A right hand closed round the y axis.
fn fist(m: &mut Model) {
    m.block((-5, -3, -9), (19, 28, 22), 8, GLOVE);
    m.block((-13, -1, -5), (6, 20, 19), 2.6, SLATE);
    m.row(4, (0, -7, -1.4), |m| {
        m.limb((-11, 7, 2), (-5, 7, 13), (4.2, 4), RUBBER);
        m.limb((-5, 7, 13), (7, 7, 10), (4, 3.6), SLATE);
    });
    m.limb((2, 2, -15), (11, 7, -4), (7, 5), GLOVE);
    m.limb((11, 7, -4), (11, 8, 10), (5, 4), SLATE);
}
