//! An explosion, projectiles, and what a shot leaves behind.

use crate::catalogue::Catalogue;
use crate::studio::noise::{clouds, random};
use crate::studio::paint::*;
use crate::studio::{Camera, Model, Picture, Pixel, Vec3, at, ramp, v};

pub fn list(catalogue: &mut Catalogue) {
    catalogue.frames("effects/explosion", 6, |frame| {
        let age = f64::from(frame + 1) / 6.5;
        blaze(22.0 + 32.0 * age, FIRE.aged(age))
    });
    for (name, flame) in [("bolt", PLASMA), ("fireball", FIRE)] {
        catalogue.frames(&format!("effects/{name}"), 2, move |frame| {
            blaze(f64::from(19 + frame), flame.aged(f64::from(frame) * 0.06))
        });
        catalogue.frames(&format!("effects/{name}-burst"), 3, move |frame| {
            blaze(f64::from(22 + 5 * frame), flame.aged(0.3 + f64::from(frame) * 0.28))
        });
    }
    catalogue.frames("effects/rocket", 2, rocket);
    catalogue.frames("effects/sparks", 3, |frame| spray(frame, AMBER.times(1.6)));
    catalogue.frames("effects/ichor", 3, |frame| spray(frame, GREEN.times(0.6)));
    catalogue.picture("effects/scorch", scorch);
}

fn blaze(radius: f64, flame: Paint) -> Picture {
    Camera::sprite(&Model::new(|m| m.ball((0, 64, 0), radius, flame)), 480.0)
}

/// Nose on, before its own exhaust, since one picture serves from every side.
fn rocket(frame: i32) -> Picture {
    let model = Model::new(|m| {
        m.ball((0, 64, -16 - frame * 3), 24 + frame, FIRE.aged(f64::from(frame) * 0.04));
        m.within(at(0, 64, 0).roll(frame * 45), |m| {
            m.egg(Vec3::ZERO, (6, 6, 12), IRON);
            m.ring(Vec3::ZERO, 6, 1.2, OLIVE);
            m.ball((0, 0, 11), 1.8, RED);
            m.wheel(4, |m| m.block((8, 0, -3), (8, 2.2, 5), 0.5, IRON));
        });
    });
    Camera::sprite(&model, 480.0)
}

/// A point within a cube of side 2.
fn scatter(index: i32) -> Vec3 {
    v(random(11, index), random(12, index), random(13, index)) * 1.6 - Vec3::all(0.8)
}

fn spray(frame: i32, paint: Paint) -> Picture {
    let age = f64::from(frame);
    let model = Model::new(|m| {
        for drop in 0..12 {
            let place = |time: f64| scatter(drop) * (6.0 * time) + (0, 64.0 - time * time * 0.5, 0);
            m.limb(place(age * 0.8), place(age * 0.6 + 1.0), (0.5, 1.3 - age * 0.3), paint);
        }
    });
    Camera::sprite(&model, 480.0)
}

fn scorch() -> Picture {
    Picture::new(16, 16, |x, y| {
        let p = v(x as f64 - 7.5, y as f64 - 7.5, 0);
        let reach = p.length() * (0.7 + clouds(p.unit() * 12.0, 32.0, 2));
        let lip = ramp(1.2, 0.0, (p.length() - 2.8).abs()) * ramp(-1.0, 2.0, p.x + p.y);
        Pixel { colour: SHADOW.colour.mix(CHROME.colour, lip), alpha: ramp(8.0, 2.5, reach) }
    })
}
