//! A group of pixels in one row after another, as walls and sprites are drawn.

#![allow(unsafe_code)]

use super::{LANES, Lanes, load_part, store_part};

const LOOK_AHEAD_PIXELS: usize = 48;

pub struct Column<'a> {
    pixels: &'a mut [u32],
    next: usize,
    step: isize,
    width: usize,
    /// A group that starts before this is whole, and within the pixels. So one comparison serves
    /// for each row, and a loop keeps its numbers in registers.
    whole_before: usize,
}

impl<'a> Column<'a> {
    /// It starts at the pixel `first`, whose row has `room` for so many.
    #[inline(always)]
    pub fn new(pixels: &'a mut [u32], first: usize, step: isize, room: usize) -> Column<'a> {
        let whole_before = if room < LANES { 0 } else { pixels.len().saturating_sub(LANES - 1) };
        Column { pixels, next: first, step, width: room.min(LANES), whole_before }
    }

    #[inline(always)]
    pub fn repaint_next<L: Lanes>(&mut self, paint: impl Fn(L) -> L) {
        let first = self.next;
        self.next = first.wrapping_add_signed(self.step);
        if first < self.whole_before {
            // SAFETY: the pixels hold a whole group from any place before `whole_before`.
            let group = unsafe { &mut *self.pixels.as_mut_ptr().add(first).cast::<[u32; LANES]>() };
            // The work goes on to the right, in an order that the processor does not foresee.
            L::prefetch(group.as_ptr().wrapping_add(LOOK_AHEAD_PIXELS));
            paint(L::load(group)).store(group);
        } else {
            std::hint::cold_path();
            let part = &mut self.pixels[first..][..self.width];
            store_part(paint(load_part(part)), part);
        }
    }
}
