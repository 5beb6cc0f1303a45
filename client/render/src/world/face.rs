//! What a ray finds on the face of a wall or a door, and whether it goes on.

use super::View;
use super::ray::Crossing;
use crate::texture::{CLEAR, Texture};
use cub3d_protocol::level::{DoorKind, Face, Form, Sprite, Transparency};
use cub3d_sim::Cell;

pub struct Paint<'a> {
    /// None where there is nothing to draw.
    pub texture: Option<&'a Texture>,
    /// The place on the picture, from 0 at its left up to 1.
    pub across: f64,
    pub ends_ray: bool,
    pub hides_sprites: bool,
}

impl Paint<'_> {
    const VOID: Self = Paint { texture: None, across: 0.0, ends_ray: true, hides_sprites: true };
    const GAP: Self = Paint { ends_ray: false, hides_sprites: false, ..Paint::VOID };
}

/// Whether a ray has to look at cells of this form.
pub fn stops_rays(form: &Form) -> bool {
    matches!(form, Form::Void | Form::Wall(_) | Form::Elevator(_) | Form::Door(_))
}

impl<'a> View<'a> {
    #[inline]
    pub fn paint_at(&self, crossing: &Crossing) -> Paint<'a> {
        let door_left = match &self.level.kind_at(crossing.previous_cell()).form {
            Form::Door(door) => Some(door),
            _ => None,
        };
        match &self.level.kind(crossing.kind).form {
            Form::Wall(wall) | Form::Elevator(wall) => {
                let frame = door_left.and_then(|door| frame_on(door, crossing.face));
                let sprite = frame.unwrap_or(&wall.faces[crossing.face as usize]);
                self.paint(self.art.frame(sprite, self.seconds), crossing.across, wall.transparency)
            }
            Form::Door(door) => match frame_on(door, crossing.face) {
                // Doors side by side make one wide doorway, with no frame between them.
                Some(frame) if door_left.is_none() => {
                    let texture = self.art.frame(frame, self.seconds);
                    self.paint(texture, crossing.across, door.transparency)
                }
                _ => self.leaf(door, crossing),
            },
            _ => Paint::VOID,
        }
    }

    fn leaf(&self, door: &DoorKind, crossing: &Crossing) -> Paint<'a> {
        let openness = self.openness(crossing.cell);
        if crossing.across < openness {
            return Paint::GAP;
        }
        let texture = door.leaf.frames.first().and_then(|file| self.art.texture(*file));
        let mut transparency = door.transparency;
        transparency.where_clear |= openness > 0.0;
        self.paint(texture, crossing.across - openness, transparency)
    }

    fn openness(&self, door: Cell) -> f64 {
        let found = self.doors.binary_search_by_key(&door, |(cell, _)| *cell);
        found.map_or(0.0, |index| self.doors[index].1.max(0.0))
    }

    fn paint(&self, texture: Option<&'a Texture>, across: f64, flags: Transparency) -> Paint<'a> {
        let is_clear_at_half_height = |texture: &Texture| {
            let mip = texture.full();
            let index = mip.start + mip.height / 2 * mip.width + mip.column(across);
            self.art.texels[index as usize] == CLEAR
        };
        let goes_on = if texture.is_some_and(|texture| texture.opaque) {
            false
        } else if flags.where_clear && !flags.always {
            texture.is_none_or(is_clear_at_half_height)
        } else {
            flags.always || flags.hides_sprites
        };
        Paint { texture, across, ends_ray: !goes_on, hides_sprites: flags.hides_sprites }
    }
}

/// The door's frame, if it has one and its leaf is not on this face.
fn frame_on(door: &DoorKind, face: Face) -> Option<&Sprite> {
    let runs_east = |face| matches!(face, Face::North | Face::South);
    door.sides.as_ref().filter(|_| runs_east(face) != runs_east(door.direction))
}
