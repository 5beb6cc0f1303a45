//! Sprites that are not characters.

mod effects;
mod hands;
mod pickups;
mod props;
mod weapons;

pub use weapons::Weapon;

use crate::catalogue::Catalogue;

pub fn list(catalogue: &mut Catalogue) {
    effects::list(catalogue);
    hands::list(catalogue);
    pickups::list(catalogue);
    props::list(catalogue);
}
