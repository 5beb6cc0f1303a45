//! Sprites that are not characters.

mod effects;
mod glows;
mod hands;
mod heavy_guns;
mod pickups;
mod power_ups;
mod props;
mod scenery;
mod weapons;

pub use weapons::{Stage, Weapon};

use crate::catalogue::Catalogue;

pub fn list(catalogue: &mut Catalogue) {
    effects::list(catalogue);
    glows::list(catalogue);
    hands::list(catalogue);
    pickups::list(catalogue);
    power_ups::list(catalogue);
    props::list(catalogue);
    scenery::list(catalogue);
}
