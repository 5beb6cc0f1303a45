//! The props of the station's themes, which `assets/kit/scenery.cub` names.

mod equipment;
mod growths;
mod overhead;

use super::props::{Prop, turned};
use crate::catalogue::Catalogue;
use crate::studio::{Camera, Model};

pub fn list(catalogue: &mut Catalogue) {
    equipment::list(catalogue);
    growths::list(catalogue);
    overhead::list(catalogue);
}

/// Props that look the same from all sides.
fn round(catalogue: &mut Catalogue, props: &[Prop]) {
    for &(name, build) in props {
        catalogue.packed(&format!("props/{name}"), move || turned(0, build));
    }
}

/// Props with a front, each from eight sides.
fn sided(catalogue: &mut Catalogue, props: &[Prop]) {
    for &(name, build) in props {
        for view in 1..=8 {
            catalogue.packed(&format!("props/{name}-{view}"), move || turned(view * 45, build));
        }
    }
}

/// A prop that is higher than a wall, and reaches `top`.
fn tall(catalogue: &mut Catalogue, name: &str, top: usize, build: fn(&mut Model)) {
    catalogue
        .packed(&format!("props/{name}"), move || Camera::tall_sprite(&Model::new(build), top));
}
