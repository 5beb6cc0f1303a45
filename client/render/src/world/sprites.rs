//! Props and figures: the picture that each shows, where it stands in the view, and its slices.

use super::beams::bars;
use super::ray::STRIP_COLUMNS;
use super::sightlines::Sightlines;
use crate::blit::{Blit, FloatRect, Tint};
use crate::lanes::LANES;
use crate::light::Shade;
use crate::scene::ViewContext;
use crate::texture::Texture;
use crate::{Art, Canvas, Posture, Rect, Rgba, Scene, SceneFigure, Subject};
use cub3d_protocol::level::{CharacterKind, FileId, Form, Kind, KindId, Level, Look, Pose};
use cub3d_sim::{Cell, ItemId};
use std::cmp::Reverse;
use std::ops::Range;

/// Nearer than this, a sprite is behind the lens.
const MIN_DEPTH: f64 = 0.05;
/// A player who is nearer is a team-mate passing through, and would hide everything.
const PASSING_THROUGH: f64 = 0.3;
/// How far above the floor a flag is carried, in walls.
const CARRIED_LIFT: f64 = 0.2;

/// A picture that faces the camera.
#[derive(Clone, Copy)]
struct Billboard {
    paint: Paint,
    area: FloatRect,
    depth: f32,
    tint: Tint,
    shade: Option<Shade>,
}

#[derive(Clone, Copy)]
enum Paint {
    Picture(FileId),
    /// A bar of a beam.
    Flat(Rgba),
}

/// How big a picture is in the world, and what it rests on.
#[derive(Clone, Copy)]
struct SpriteSize {
    height: Option<f32>,
    y_centered: bool,
    stands: bool,
}

impl SpriteSize {
    fn of(look: &Look) -> SpriteSize {
        SpriteSize { height: look.height, y_centered: look.y_centered, stands: look.stands }
    }

    fn walls_high(self, texture: &Texture) -> f64 {
        self.height.map_or(texture.walls_tall(), f64::from)
    }
}

impl ViewContext<'_> {
    fn figure(&self, figure: &SceneFigure) -> Option<Billboard> {
        let place = [figure.x, figure.y];
        if self.projection.locate(figure.x, figure.y).0 < MIN_DEPTH {
            return None;
        }
        match figure.subject {
            Subject::Character { kind, yaw_degrees, posture, seconds, colour } => {
                let character = self.level.kind(kind).character()?;
                let sprite = pose(character, posture).seen_from(self.bearing(place) - yaw_degrees);
                let looped = sprite.looped && posture != Posture::Dead;
                let file = sprite.frame_with_loop(seconds, looped)?;
                let tint = Tint::of_player(colour);
                let (size, glows) = (SpriteSize::of(&character.look), self.level.kind(kind).glows);
                Some(Billboard { tint, ..self.billboard(file, size, glows, place)? })
            }
            Subject::Drop { kind, item, colour } => {
                Some(Billboard { tint: Tint::of_player(colour), ..self.drop(kind, item, place)? })
            }
            Subject::Carried { kind, colour, .. } => {
                let mut flag = self.drop(Some(kind), None, place)?;
                flag.area.top -= CARRIED_LIFT * self.projection.focal / f64::from(flag.depth);
                // Just behind its carrier, from wherever it is seen.
                Some(Billboard {
                    tint: Tint::of_player(Some(colour)),
                    depth: flag.depth.next_up(),
                    ..flag
                })
            }
            Subject::Effect { picture, lift, scale, glows } => {
                let walls = self.art.texture(picture)?.walls_tall();
                let size = SpriteSize {
                    height: Some((walls * scale) as f32),
                    y_centered: true,
                    stands: false,
                };
                let mut billboard = self.billboard(picture, size, glows, place)?;
                billboard.area.top -= lift * self.projection.focal / f64::from(billboard.depth);
                Some(billboard)
            }
        }
    }

    fn prop(&self, look: &Look, glows: bool, place: [f64; 2]) -> Option<Billboard> {
        let sprite = match look.still.views.as_slice() {
            [only] => only,
            _ => look.still.seen_from(self.bearing(place)),
        };
        self.billboard(sprite.frame(self.seconds)?, SpriteSize::of(look), glows, place)
    }

    /// How far a prop's picture can reach to either side of its cell's centre.
    fn half_width(&self, look: &Look) -> f64 {
        let frames = look.still.views.iter().filter_map(|view| self.art.frame(view, self.seconds));
        let widths = frames.map(|frame| SpriteSize::of(look).walls_high(frame) * frame.aspect());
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
        let size = SpriteSize {
            height: item.height.or(look.and_then(|look| look.height)),
            y_centered: look.is_some_and(|look| look.y_centered),
            stands: look.is_some_and(|look| look.stands),
        };
        self.billboard(item.icon.frame(self.seconds)?, size, glows, at)
    }

    /// The direction from a place to the eye, in degrees.
    fn bearing(&self, [x, y]: [f64; 2]) -> f64 {
        (self.projection.eye[1] - y).atan2(self.projection.eye[0] - x).to_degrees()
    }

    fn billboard(
        &self,
        file: FileId,
        size: SpriteSize,
        glows: bool,
        [x, y]: [f64; 2],
    ) -> Option<Billboard> {
        let projection = &self.projection;
        let (depth, right) = projection.locate(x, y);
        let texture = self.art.texture(file).filter(|_| depth >= MIN_DEPTH)?;
        let walls = size.walls_high(texture);
        // The eye is half a wall up. A picture taller than a wall is taken to be padded below.
        let is_centred = size.y_centered || (walls > 1.0 && !size.stands);
        let above_eye = if is_centred { walls / 2.0 } else { walls - 0.5 };
        let scale = projection.focal / depth;
        let (width, height) = (walls * scale * texture.aspect(), walls * scale);
        let left = (projection.width as f64 - width) / 2.0 + right * scale;
        let top = projection.horizon() - above_eye * scale;
        let area = FloatRect { left, top, width, height };
        let shade = self.lighting.map(|it| it.shade([x, y], depth, glows));
        let paint = Paint::Picture(file);
        Some(Billboard { paint, area, depth: depth as f32, tint: Tint::None, shade })
    }
}

fn pose(character: &CharacterKind, posture: Posture) -> &Pose {
    let using = |item| character.using.iter().find(|it| it.0 == item).map(|(_, pose)| pose);
    let pose = match posture {
        Posture::Still => None,
        Posture::Walking => character.walking.as_ref(),
        Posture::Using(item) => using(item),
        Posture::WindingUp(item) => character.winding.as_ref().or_else(|| using(item)),
        Posture::Hit => character.hit.as_ref(),
        Posture::Dead => character.death.as_ref(),
    };
    pose.unwrap_or(&character.look.still)
}

// Finds the sprites in view, and cuts each into runs of columns that have the same number of
// see-through walls in front. Drawing then needs no depth test.

/// A prop further than this from every ray is not looked for, however wide it is.
const MAX_PROP_REACH: f64 = 16.0;
/// Once the nearer sprites would cover the view this many times, the further are left out.
const MAX_OVERDRAW: usize = 64;

struct Slice {
    billboard: Billboard,
    columns: Range<usize>,
    rows: Range<usize>,
    layers_before: usize,
    /// Where its columns start in `Slices::clips`, if something hides a part of them.
    clip: Option<usize>,
}

#[derive(Default)]
pub struct Slices {
    /// Each billboard is numbered, so that two at one depth keep their order between frames.
    billboards: Vec<(usize, Billboard)>,
    /// The slices are sorted by `layers_before`, and then from near to far.
    slices: Vec<(usize, Slice)>,
    /// For column after column, the first row that shows, and the first that does not.
    clips: [Vec<u32>; 2],
}

impl Slices {
    pub fn cut(
        &mut self,
        view: &ViewContext,
        strips: &[Sightlines],
        Scene { figures, beams, .. }: &Scene,
        own: Option<usize>,
    ) {
        let (columns, rows) = (0..view.projection.width, 0..view.projection.height);
        let [x, y] = view.projection.eye;
        let is_upon_us = |it: &SceneFigure| (it.x - x).hypot(it.y - y) < PASSING_THROUGH;
        let others = figures.iter().enumerate().filter(|(index, figure)| match figure.subject {
            Subject::Carried { carrier, .. } => Some(carrier) != own,
            Subject::Character { colour: Some(_), posture, .. }
                if posture != Posture::Dead && is_upon_us(figure) =>
            {
                false
            }
            _ => Some(*index) != own,
        });
        let found = props(view, strips).chain(others.filter_map(|(_, other)| view.figure(other)));
        let found = found.chain(beams.iter().flat_map(|beam| {
            let (paint, tint) = (Paint::Flat(beam.colour), Tint::None);
            let bars = bars(beam, &view.projection);
            bars.map(move |(area, depth)| Billboard { paint, area, depth, tint, shade: None })
        }));
        self.billboards.clear();
        self.billboards.extend(found.filter(|b| !b.area.columns(&columns).is_empty()).enumerate());
        // Positive floats sort as their bits do.
        self.billboards.sort_unstable_by_key(|(found, b)| (b.depth.to_bits(), Reverse(*found)));

        self.slices.clear();
        self.clips.iter_mut().for_each(Vec::clear);
        let mut pixels_left = MAX_OVERDRAW * columns.len() * rows.len();
        for index in 0..self.billboards.len() {
            let (billboard, first) = (self.billboards[index].1, self.slices.len());
            self.slice(
                strips,
                billboard,
                billboard.area.columns(&columns),
                billboard.area.rows(&rows),
            );
            let pixels =
                self.slices[first..].iter().map(|(_, it)| it.columns.len() * it.rows.len());
            pixels_left = pixels_left.saturating_sub(pixels.sum());
            if pixels_left == 0 {
                break;
            }
        }
        self.clips.iter_mut().for_each(|rows| rows.extend([0; LANES]));
        self.slices.sort_unstable_by_key(|(order, slice)| (slice.layers_before, *order));
    }

    /// Adds each run of columns where a billboard shows behind the same see-through walls.
    fn slice(
        &mut self,
        strips: &[Sightlines],
        billboard: Billboard,
        columns: Range<usize>,
        rows: Range<usize>,
    ) {
        let seen = |column: usize| {
            let (layers, gap) =
                strips[column / STRIP_COLUMNS].at(column % STRIP_COLUMNS, billboard.depth)?;
            let shown = gap.start.max(rows.start)..gap.end.min(rows.end);
            (!shown.is_empty()).then_some((column, layers, shown))
        };
        let mut seen = columns.filter_map(seen).peekable();
        while let Some(&(start, layers_before, ref shown)) = seen.peek() {
            let (mut end, mut all, mut is_ragged) = (start, shown.clone(), false);
            let [firsts, ends] = &mut self.clips;
            let clip = firsts.len();
            while let Some((.., shown)) = seen.next_if(|it| (it.0, it.1) == (end, layers_before)) {
                firsts.push(shown.start as u32);
                ends.push(shown.end as u32);
                (end, is_ragged) = (end + 1, is_ragged || shown != all);
                all = all.start.min(shown.start)..all.end.max(shown.end);
            }
            if !is_ragged {
                self.clips.iter_mut().for_each(|rows| rows.truncate(clip));
            }
            let (columns, clip) = (start..end, is_ragged.then_some(clip));
            let slice = Slice { billboard, columns, rows: all, layers_before, clip };
            self.slices.push((self.slices.len(), slice));
        }
    }

    /// Draws the slices that lie behind exactly `layers` see-through walls, on a band that
    /// starts at the view's row `top`.
    #[inline(never)]
    pub fn draw(&self, layers: usize, art: &Art, band: &mut Canvas, top: usize) {
        let first = |layers| self.slices.partition_point(|(_, s)| s.layers_before < layers);
        for (_, slice) in self.slices[first(layers)..first(layers + 1)].iter().rev() {
            let rows = slice.rows.start.max(top)..slice.rows.end.min(top + band.height);
            if rows.is_empty() {
                continue;
            }
            let Billboard { paint, area, tint, shade, .. } = slice.billboard;
            let place = Rect::new(0, (rows.start - top) as i32, i32::MAX, rows.len() as i32);
            let columns = slice.columns.clone();
            match paint {
                Paint::Flat(colour) => band.fill(
                    Rect { x: columns.start as i32, width: columns.len() as i32, ..place },
                    colour,
                ),
                Paint::Picture(file) => {
                    let Some(texture) = art.texture(file) else { continue };
                    let texels = art.texels_of(texture);
                    let clip = slice.clip.map(|at| self.clips.each_ref().map(|rows| &rows[at..]));
                    let blit =
                        Blit { texels, texture, area, tint, shade, columns, top: rows.start, clip };
                    blit.draw(&mut band.view(place));
                }
            }
        }
    }
}

/// The props in or near the box that the rays reached, which is small however big the map is.
fn props<'a>(view: &'a ViewContext, strips: &[Sightlines]) -> impl Iterator<Item = Billboard> + 'a {
    let level: &Level = view.level;
    let looks = level.kinds.iter().filter_map(|kind| match &kind.form {
        Form::Billboard(look) => Some(view.half_width(look).min(MAX_PROP_REACH)),
        _ => None,
    });
    let margin = looks.reduce(f64::max);
    let cells = |axis: usize, count: u16| {
        let Some(margin) = margin else { return 0..0 };
        let least = strips.iter().map(|strip| strip.reach[0][axis]).fold(f64::MAX, f64::min);
        let greatest = strips.iter().map(|strip| strip.reach[1][axis]).fold(f64::MIN, f64::max);
        ((least - margin) as i32).max(0)..((greatest + margin + 1.0) as i32).min(count.into())
    };
    let (columns, rows) = (cells(0, level.width), cells(1, level.height));
    let (widest, margin) = (view.projection.slope(view.projection.width), margin.unwrap_or(0.0));
    let cells = rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)));
    cells.filter_map(move |cell| {
        let Kind { form: Form::Billboard(look), glows, .. } = view.layout.kind_at(cell) else {
            return None;
        };
        let place = [f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5];
        let (depth, right) = view.projection.locate(place[0], place[1]);
        (right.abs() <= depth * widest + margin).then(|| view.prop(look, *glows, place))?
    })
}
