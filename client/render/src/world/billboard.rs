//! Which picture a prop or a figure shows, and where in the view it stands.

use super::View;
use crate::light::Shade;
use crate::stamp::{Area, Tint};
use crate::texture::{Texture, pixel};
use crate::{Posture, SceneFigure, Subject};
use cub3d_protocol::level::{CharacterKind, FileId, Form, KindId, Look, Pose};
use cub3d_sim::ItemId;

/// For a picture whose map gives it no height.
const PIXELS_PER_WALL: f64 = 128.0;
/// Nearer than this, a sprite is behind the lens.
const MIN_DEPTH: f64 = 0.05;

/// A picture that faces the camera.
#[derive(Clone, Copy)]
pub struct Billboard {
    pub file: FileId,
    pub area: Area,
    pub depth: f32,
    pub tint: Tint,
    pub shade: Option<Shade>,
}

/// How big a picture is in the world, and what it rests on.
#[derive(Clone, Copy)]
struct Stature {
    height: Option<f32>,
    y_centered: bool,
}

impl Stature {
    fn of(look: &Look) -> Stature {
        Stature { height: look.height, y_centered: look.y_centered }
    }

    fn walls_high(self, texture: &Texture) -> f64 {
        self.height.map_or(f64::from(texture.drawn_size[1]) / PIXELS_PER_WALL, f64::from)
    }
}

impl View<'_> {
    pub fn figure(&self, figure: &SceneFigure) -> Option<Billboard> {
        let place = [figure.x, figure.y];
        match figure.subject {
            Subject::CharacterKind { kind, yaw_degrees, posture, seconds, colour } => {
                let character = self.level.kind(kind).character()?;
                let sprite = pose(character, posture).seen_from(self.bearing(place) - yaw_degrees);
                let looped = sprite.looped && posture != Posture::Dead;
                let file = sprite.frame_with_loop(seconds, looped)?;
                let tint = colour.map_or(Tint::None, |colour| Tint::Magenta(pixel(colour)));
                let (stature, glows) = (Stature::of(&character.look), self.level.kind(kind).glows);
                Some(Billboard { tint, ..self.stand(file, stature, glows, place)? })
            }
            Subject::Drop { kind, item } => self.drop(kind, item, place),
            Subject::Effect { picture, lift, scale, glows } => {
                let walls = f64::from(self.art.texture(picture)?.drawn_size[1]) / PIXELS_PER_WALL;
                let stature = Stature { height: Some((walls * scale) as f32), y_centered: true };
                let mut billboard = self.stand(picture, stature, glows, place)?;
                billboard.area.top -= lift * self.projection.focal / f64::from(billboard.depth);
                Some(billboard)
            }
        }
    }

    pub fn prop(&self, look: &Look, glows: bool, place: [f64; 2]) -> Option<Billboard> {
        let sprite = match look.still.views.as_slice() {
            [only] => only,
            _ => look.still.seen_from(self.bearing(place)),
        };
        self.stand(sprite.frame(self.seconds)?, Stature::of(look), glows, place)
    }

    /// How far a prop's picture can reach to either side of its cell's centre.
    pub fn half_width(&self, look: &Look) -> f64 {
        let frames = look.still.views.iter().filter_map(|view| self.art.frame(view, self.seconds));
        let widths = frames.map(|frame| Stature::of(look).walls_high(frame) * frame.aspect());
        widths.fold(0.0, f64::max) / 2.0
    }

    fn drop(&self, kind: Option<KindId>, item: Option<ItemId>, at: [f64; 2]) -> Option<Billboard> {
        let glows = kind.is_some_and(|kind| self.level.kind(kind).glows);
        let kind = kind.and_then(|kind| match &self.level.kind(kind).form {
            Form::Drop(drop) => Some(drop),
            _ => None,
        });
        let look = kind.map(|kind| &kind.look);
        let Some(item) = item.or(kind.and_then(|kind| kind.item)) else {
            return self.prop(look?, glows, at);
        };
        let item = self.level.item(item);
        let stature = Stature {
            height: item.height.or(look.and_then(|look| look.height)),
            y_centered: look.is_some_and(|look| look.y_centered),
        };
        self.stand(item.icon.frame(self.seconds)?, stature, glows, at)
    }

    /// From a place to the eye, in degrees.
    fn bearing(&self, [x, y]: [f64; 2]) -> f64 {
        (self.projection.eye[1] - y).atan2(self.projection.eye[0] - x).to_degrees()
    }

    fn stand(
        &self,
        file: FileId,
        stature: Stature,
        glows: bool,
        [x, y]: [f64; 2],
    ) -> Option<Billboard> {
        let projection = &self.projection;
        let (depth, right) = projection.locate(x, y);
        let texture = self.art.texture(file).filter(|_| depth >= MIN_DEPTH)?;
        let walls = stature.walls_high(texture);
        // The eye is half a wall up. A picture taller than a wall is padded to be centred on it.
        let above_eye = if stature.y_centered || walls > 1.0 { walls / 2.0 } else { walls - 0.5 };
        let scale = projection.focal / depth;
        let (width, height) = (walls * scale * texture.aspect(), walls * scale);
        let left = (projection.width as f64 - width) / 2.0 + right * scale;
        let top = projection.height as f64 / 2.0 - above_eye * scale;
        let area = Area { left, top, width, height };
        let shade = self.art.lighting.as_ref().map(|it| it.shade([x, y], depth, glows));
        Some(Billboard { file, area, depth: depth as f32, tint: Tint::None, shade })
    }
}

fn pose(character: &CharacterKind, posture: Posture) -> &Pose {
    let pose = match posture {
        Posture::Still => None,
        Posture::Walking => character.walking.as_ref(),
        Posture::Using(item) => {
            character.using.iter().find(|(used, _)| *used == item).map(|(_, pose)| pose)
        }
        Posture::Hit => character.hit.as_ref(),
        Posture::Dead => character.death.as_ref(),
    };
    pose.unwrap_or(&character.look.still)
}
