//! The light of a shot, of its landing or of a blast.

use super::{IN_FRONT, WorldView};
use crate::cues::Witnessed;
use cub3d_protocol::level::{Blast, Lamp, Rgb};
use cub3d_protocol::{EntityId, EventKind};
use cub3d_sim::Point;

/// A light holds for half of its time and then fades, so rapid fire glows and does not strobe.
const SHOT_LIGHT_SECONDS: f64 = 0.3;
const BLAST_LIGHT_SECONDS: f64 = 0.7;
/// An explosion lights this many times as far as it hurts.
const BLAST_LIGHT_REACH: f64 = 2.5;

pub struct Flare {
    pub source: EntityId,
    position: Point,
    lamp: Lamp,
    born: f64,
    seconds: f64,
}

impl Flare {
    pub fn of(seen: Witnessed, view: &WorldView) -> Option<Flare> {
        let Witnessed { source, body, .. } = seen;
        let shot_light = |item| Some((view.level.item(item).shot.light?, SHOT_LIGHT_SECONDS));
        let blast_light = |blast: &Option<Blast>| {
            let Blast { light, radius, .. } = blast.as_ref()?;
            let radius = (radius.cells() * BLAST_LIGHT_REACH) as f32;
            Some((Lamp { colour: (*light)?, radius, waver: None }, BLAST_LIGHT_SECONDS))
        };
        let (position, (lamp, seconds)) = match seen.what {
            EventKind::Used(item) => (body.position, shot_light(item)?),
            EventKind::Landed(item) => {
                let light = blast_light(&view.level.item(item).shot.blast).or(shot_light(item));
                (body.position.toward(body.yaw, -IN_FRONT), light?)
            }
            EventKind::Died(kind) => {
                (body.position, blast_light(&view.level.kind(kind).character()?.blast)?)
            }
            _ => return None,
        };
        Some(Flare { source, position, lamp, born: view.seconds, seconds })
    }

    /// The light as it is now, or none once it is over.
    pub fn light(&self, now: f64) -> Option<(Point, Lamp)> {
        let strength = (2.0 * (1.0 - (now - self.born) / self.seconds)).min(1.0);
        let Rgb(red, green, blue) = self.lamp.colour;
        let [red, green, blue] = [red, green, blue].map(|it| (f64::from(it) * strength) as u8);
        let lamp = Lamp { colour: Rgb(red, green, blue), ..self.lamp };
        (strength > 0.0).then_some((self.position, lamp))
    }
}
