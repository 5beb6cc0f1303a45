//! Makes frames of another project's picture: cuts a sheet up, and clears a figure's backdrop.

use crate::limits::MAX_STRIP_FRAMES;
use cub3d_assets::Picture;
use cub3d_sim::{Cell, FOUR_WAYS, Flood};

const OPAQUE: u32 = 0xFF00_0000;
const CLEAR: u32 = 0;

/// What is to be done to a picture.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cut {
    /// A frame's width, height and delay; or among others, how many frames lie in a row.
    pub numbers: Vec<u32>,
    pub is_figure: bool,
}

impl Cut {
    pub fn frame_ms(&self) -> Option<u32> {
        self.numbers.get(2).copied()
    }

    /// None if the picture is right as it is.
    pub fn frames(&self, sheet: &Picture) -> Option<Vec<Picture>> {
        let (width, height) = self.frame_size(sheet);
        let backdrop = backdrop(sheet).filter(|_| self.is_figure);
        if (width, height, backdrop) == (sheet.width, sheet.height, None) {
            return None;
        }
        let columns = sheet.width / width;
        let frames = (0..columns * (sheet.height / height)).take(MAX_STRIP_FRAMES).map(|number| {
            let (left, top) = (number % columns * width, number / columns * height);
            let row = |y| &sheet.pixels[(y * sheet.width + left) as usize..][..width as usize];
            let pixels = (top..top + height).flat_map(row).copied().collect();
            let mut frame = Picture { width, height, pixels };
            backdrop.inspect(|colour| clear(&mut frame, *colour));
            frame
        });
        let frames: Vec<Picture> =
            frames.filter(|it| it.pixels.iter().any(|pixel| pixel & OPAQUE != 0)).collect();
        (!frames.is_empty()).then_some(frames)
    }

    /// Numbers that do not fit the picture mean something else.
    fn frame_size(&self, &Picture { width, height, .. }: &Picture) -> (u32, u32) {
        if let [across, down, _] = self.numbers[..]
            && (2..=width).contains(&across)
            && (2..=height).contains(&down)
        {
            return (across, down);
        }
        let is_count = |it: &&u32| **it > 1 && width % **it == 0 && width / **it * 4 >= height;
        let count =
            self.numbers.iter().find(is_count).filter(|_| width > height && self.numbers.len() < 3);
        (width / count.unwrap_or(&1), height)
    }
}

/// Programs with no alpha leave out one colour. It is the one that most of the border has.
fn backdrop(picture: &Picture) -> Option<u32> {
    let (colour, cells) = (picture.pixels[0], border(picture).count());
    let matching = border(picture).filter(|cell| picture.pixels[index(picture, *cell)] == colour);
    let is_opaque = picture.pixels.iter().all(|pixel| pixel & OPAQUE == OPAQUE);
    (is_opaque && matching.count() * 2 >= cells).then_some(colour)
}

/// A figure may well have black or white in it, so of a grey only the surround is cleared.
fn clear(frame: &mut Picture, colour: u32) {
    let [_, red, green, blue] = colour.to_be_bytes();
    let is_grey = red == green && green == blue;
    let mut surround =
        Flood::new(Cell::default(), frame.width as i32, frame.height as i32, FOUR_WAYS);
    if is_grey {
        surround
            .spread(border(frame), |cell| frame.pixels[index(frame, cell)] == colour)
            .for_each(drop);
    }
    let width = frame.width as usize;
    for (at, pixel) in frame.pixels.iter_mut().enumerate().filter(|it| *it.1 == colour) {
        if !is_grey || surround.has_reached(Cell::new((at % width) as i32, (at / width) as i32)) {
            *pixel = CLEAR;
        }
    }
}

fn border(picture: &Picture) -> impl Iterator<Item = Cell> + use<> {
    let (right, bottom) = (picture.width as i32 - 1, picture.height as i32 - 1);
    let ends = (0..=bottom).flat_map(move |y| [Cell::new(0, y), Cell::new(right, y)]);
    (0..=right).flat_map(move |x| [Cell::new(x, 0), Cell::new(x, bottom)]).chain(ends)
}

fn index(picture: &Picture, cell: Cell) -> usize {
    cell.y as usize * picture.width as usize + cell.x as usize
}
