//! Which weapon a bot takes to a foe.

use cub3d_protocol::SeatState;
use cub3d_protocol::level::{Item, ItemEffect, Level};
use cub3d_sim::{Angle, BODY_RADIUS, Fixed, Handling, TICKS_PER_SECOND};

/// A bot closes in on a foe that is further off than this.
pub const TOO_FAR: Fixed = Fixed::from_cells(7.0);
/// How much better another weapon must be to be worth the change.
const LOYALTY: f64 = 1.15;
/// Nobody fires faster than this, in ticks.
const QUICKEST: u32 = 10;
/// A foe that has this long to step aside is missed half of the time, in seconds.
const DODGE_SECONDS: f64 = 0.5;

/// What decides which weapon suits.
#[derive(Clone, Copy)]
pub struct Quarry {
    pub distance: Fixed,
    pub bulk: Fixed,
    /// Harm beyond this is wasted.
    pub health: u32,
}

#[derive(Clone, Copy)]
pub struct Weapon {
    pub slot: u8,
    pub handling: Handling,
    pub range: Option<Fixed>,
    /// How far its projectile flies in a tick.
    pub speed: Option<Fixed>,
    /// How far its blast reaches.
    pub splash: Fixed,
}

impl Weapon {
    /// The one that has ammunition and would do the most harm. One whose blast would reach back is
    /// the last resort, and then one that falls short.
    pub fn best(level: &Level, me: &SeatState, quarry: Quarry) -> Option<Weapon> {
        let loaded = (0..).zip(me.hands.slots).filter_map(|(slot, item)| {
            let item = level.item(item?);
            let ItemEffect::Weapon { range, .. } = item.effect else { return None };
            let splash = item.shot.blast.as_ref().map_or(Fixed::ZERO, |it| it.radius);
            let weapon =
                Weapon { slot, handling: item.handling, range, speed: item.shot.speed, splash };
            let is_safe = splash == Fixed::ZERO || splash < quarry.distance - quarry.bulk;
            let reaches = weapon.reaches(quarry.distance.max(TOO_FAR));
            let loyalty = if slot == me.hands.selected { LOYALTY } else { 1.0 };
            let harm = (loyalty * harm_in_a_second(item, quarry)).ceil() as i64;
            let is_of_use = harm > 0 && me.hands.uses_left(item.handling) > 0;
            is_of_use.then_some(((is_safe, reaches, harm), weapon))
        });
        loaded.max_by_key(|(worth, _)| *worth).map(|(_, weapon)| weapon)
    }

    pub fn reaches(self, distance: Fixed) -> bool {
        self.range.is_none_or(|range| distance <= range)
    }
}

fn harm_in_a_second(item: &Item, Quarry { distance, bulk, health }: Quarry) -> f64 {
    let ItemEffect::Weapon { damage, .. } = item.effect else { return 0.0 };
    let (shot, distance, ticks) = (&item.shot, distance.cells(), f64::from(TICKS_PER_SECOND));
    let fan = distance * Angle(shot.pattern.spread).degrees().to_radians();
    let on_target = (2.0 * (BODY_RADIUS + bulk).cells() / fan).min(1.0);
    let flight = shot.speed.map_or(0.0, |speed| distance / speed.cells() / ticks);
    let pellet = f64::from(damage) + shot.blast.as_ref().map_or(0.0, |it| it.damage.into());
    let one_use = (pellet * f64::from(shot.pattern.pellets) * on_target).min(health.into());
    // A shot that leaps also finds its own way to the first.
    let leaps = if shot.chain > 0 { 1.5 } else { 1.0 };
    let uses = ticks / f64::from(item.handling.delay.0.max(QUICKEST));
    one_use * leaps * uses * DODGE_SECONDS / (DODGE_SECONDS + flight / 2.0)
}
