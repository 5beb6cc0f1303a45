//! Fire: muzzle flashes, explosions, a plasma bolt, and what a shot leaves behind.

use crate::catalogue::Catalogue;
use crate::studio::noise::{clouds, random};
use crate::studio::paint::*;
use crate::studio::{Camera, Model, Picture, Pixel, Vec3, at, ramp, v};

pub fn list(catalogue: &mut Catalogue) {
    catalogue.frames("effects/explosion", 6, |frame| explosion(f64::from(frame + 1) / 6.5));
    catalogue.frames("effects/bolt", 2, |frame| {
        let bolt =
            |m: &mut Model| m.within(at(0, 64, 0).roll(frame * 25), |m| flash(m, 13.0, PLASMA));
        Camera::sprite(&Model::new(bolt), 480.0)
    });
    catalogue.frames("effects/sparks", 3, |frame| spray(frame, FIRE));
    catalogue.frames("effects/ichor", 3, |frame| spray(frame, GREEN.times(0.6)));
    catalogue.picture("effects/scorch", scorch);
}

/// A star of flame, fired toward z.
pub fn flash(m: &mut Model, radius: f64, flame: Paint) {
    m.within(at(0, 0, 0).scaled(radius / 10.0), |m| {
        m.egg((0, 0, 4), (4.6, 4.6, 8), flame);
        for ray in 0..9 {
            let length = 3.4 + 2.4 * random(2, ray);
            let place = at(0, 0, 0).roll(ray * 40 + 11).pitch(22);
            m.within(place, |m| m.egg((0, length, 0), (1.5, length, 1.5), flame));
        }
    });
}

/// A cluster of flames that parts and cools as `age` goes from 0 to 1.
pub fn fireball(m: &mut Model, age: f64, radius: f64) {
    for puff in 0..30 {
        let offset = scatter(puff);
        let size = radius * (0.5 - 0.3 * offset.length()) * (1.15 - age);
        m.ball(
            offset * (radius * (0.4 + age)),
            size,
            FIRE.times(1.5 - age - 0.4 * offset.length()),
        );
    }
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

fn explosion(age: f64) -> Picture {
    let size = 48 + (age * 8.0) as usize * 8;
    Picture::new(size, size, |x, y| {
        let p = v(x as f64 + 0.5, y as f64 + 0.5, 0) * (2.0 / size as f64) - (1, 1, 0);
        let billow = clouds(p * 40.0 + (0, age * 14.0, age * 20.0), 8.0, 4);
        let density = (1.0 - p.length()) * 1.2 + (billow - 0.62) * 1.3;
        let heat = density * (1.5 - age) + (billow - 0.5) * age * 2.0 - age * 0.35;
        let smoke = colour(0x38322E) * (0.3 + billow * 1.6);
        let fire = smoke
            .mix(colour(0xD83810), ramp(-0.05, 0.2, heat))
            .mix(colour(0xFFB030), ramp(0.15, 0.55, heat));
        let alpha =
            ramp(0.0, 0.1 + age * 0.3, density) * ramp(1.25, 0.6, age) * ramp(1.0, 0.9, p.length());
        Pixel { colour: fire.mix(colour(0xFFFCE0), ramp(0.5, 1.0, heat)), alpha }
    })
}

fn scorch() -> Picture {
    Picture::new(16, 16, |x, y| {
        let p = v(x as f64 - 7.5, y as f64 - 7.5, 0);
        let reach = p.length() * (0.7 + clouds(p.unit() * 12.0, 32.0, 2));
        let lip = ramp(1.2, 0.0, (p.length() - 2.8).abs()) * ramp(-1.0, 2.0, p.x + p.y);
        Pixel { colour: SHADOW.colour.mix(CHROME.colour, lip), alpha: ramp(8.0, 2.5, reach) }
    })
}
