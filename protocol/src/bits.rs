//! Datagrams are packed bit by bit, from the low end of each byte.
//!
//! Most numbers are exponential-Golomb codes: one that fits in `width` bits takes `width + 1`,
//! and each doubling beyond that takes two more.

use crate::Malformed;
use crate::wire::require;

/// Somewhere to write bits.
pub(crate) trait Sink {
    /// The low `width` bits of `value`, up to 32.
    fn bits(&mut self, value: u32, width: u32);

    /// Returns `value`, so that what depends on it can follow in an `if`.
    fn flag(&mut self, value: bool) -> bool {
        self.bits(u32::from(value), 1);
        value
    }

    #[inline(always)]
    fn unsigned(&mut self, value: u32, width: u32) {
        let (code, zeros, length) = golomb(value, width);
        // Nearly every number is short enough to go in at once.
        if zeros + 1 + length <= 32 {
            return self.bits((code << zeros) as u32, zeros + 1 + length);
        }
        self.bits(0, zeros);
        self.flag(true);
        self.bits((code >> 1) as u32, length);
    }

    /// `value - base`, wrapping.
    fn difference(&mut self, value: u32, base: u32, width: u32) {
        self.unsigned(fold(value.wrapping_sub(base) as i32), width);
    }

    /// A flag for whether it is other than 0, and if so the difference. Which it will be cannot
    /// be foreseen, so this multiplies where it could branch.
    #[inline(always)]
    fn change(&mut self, change: i32, width: u32) {
        let (code, zeros, length) = golomb(fold(change), width);
        if zeros + 2 + length <= 32 {
            let flag = u32::from(change != 0);
            self.bits((code << zeros << 1) as u32 | flag, 1 + flag * (zeros + 1 + length));
        } else if self.flag(change != 0) {
            self.unsigned(fold(change), width);
        }
    }
}

/// Moves the sign to the lowest bit.
fn fold(difference: i32) -> u32 {
    ((difference << 1) ^ (difference >> 31)) as u32
}

/// A one and then the number, how many zeros go before them, and how many bits the number has.
fn golomb(value: u32, width: u32) -> (u64, u32, u32) {
    let shifted = u64::from(value) + (1 << width);
    (shifted << 1 | 1, shifted.ilog2() - width, shifted.ilog2())
}

/// Gathers a few small numbers in a register, to be written as one.
#[derive(Default)]
pub(crate) struct Word {
    bits: u64,
    width: u32,
}

impl Word {
    /// The widest field. With the bits that a writer may have pending, it must fit in 63.
    const MAX_WIDTH: u32 = 56;
}

impl Sink for Word {
    #[inline]
    fn bits(&mut self, value: u32, width: u32) {
        self.bits |= low_bits(value.into(), width).wrapping_shl(self.width);
        self.width += width;
    }
}

fn low_bits(value: u64, width: u32) -> u64 {
    value & ((1 << width) - 1)
}

/// Few datagrams are longer.
const USUAL_BYTES: usize = 256;

pub(crate) struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_width: u32,
}

impl BitWriter {
    pub fn new() -> BitWriter {
        BitWriter { bytes: Vec::with_capacity(USUAL_BYTES), pending: 0, pending_width: 0 }
    }

    /// Writes what `write` does if that takes no more than `room` bits, and otherwise nothing.
    pub fn write_within(&mut self, room: usize, write: impl FnOnce(&mut BitWriter)) -> bool {
        let (start, before) = (self.len(), (self.bytes.len(), self.pending, self.pending_width));
        write(self);
        let fits = self.len() - start <= room;
        if !fits {
            self.bytes.truncate(before.0);
            (self.pending, self.pending_width) = (before.1, before.2);
        }
        fits
    }

    /// False if too much was put in the word, which is then not written.
    #[inline]
    pub fn write_word(&mut self, word: Word) -> bool {
        let is_whole = word.width <= Word::MAX_WIDTH;
        if is_whole {
            self.append(word);
        }
        is_whole
    }

    /// Writing eight bytes and taking back the unfinished ones is quicker than asking first.
    #[inline]
    fn append(&mut self, Word { bits, width }: Word) {
        let all = self.pending | bits << self.pending_width;
        let (start, width) = (self.bytes.len(), self.pending_width + width);
        self.bytes.extend_from_slice(&all.to_le_bytes());
        self.bytes.truncate(start + width as usize / 8);
        (self.pending, self.pending_width) = (all >> (width / 8 * 8), width % 8);
    }

    pub fn len(&self) -> usize {
        self.bytes.len() * 8 + self.pending_width as usize
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.pending_width.div_ceil(8) as usize]);
        self.bytes
    }
}

impl Sink for BitWriter {
    #[inline]
    fn bits(&mut self, value: u32, width: u32) {
        self.append(Word { bits: low_bits(value.into(), width), width });
    }
}

pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    pending: u64,
    pending_width: u32,
}

impl BitReader<'_> {
    pub fn new(bytes: &[u8]) -> BitReader<'_> {
        BitReader { bytes, pending: 0, pending_width: 0 }
    }

    /// Has at least 32 bits pending, unless the bytes run out.
    #[inline]
    fn refill(&mut self) {
        if self.pending_width >= 32 {
            return;
        }
        let (word, rest) = match self.bytes.split_first_chunk() {
            Some((word, rest)) => (u32::from_le_bytes(*word), rest),
            None => {
                (self.bytes.iter().rfold(0, |word, byte| word << 8 | u32::from(*byte)), &[][..])
            }
        };
        self.pending |= u64::from(word) << self.pending_width;
        self.pending_width += 8 * (self.bytes.len() - rest.len()) as u32;
        self.bytes = rest;
    }

    #[inline]
    pub fn bits(&mut self, width: u32) -> Result<u32, Malformed> {
        self.refill();
        require(width <= self.pending_width, "it is cut short")?;
        let value = low_bits(self.pending, width);
        self.pending >>= width;
        self.pending_width -= width;
        Ok(value as u32)
    }

    #[inline]
    pub fn flag(&mut self) -> Result<bool, Malformed> {
        Ok(self.bits(1)? == 1)
    }

    #[inline(always)]
    pub fn unsigned(&mut self, width: u32) -> Result<u32, Malformed> {
        self.refill();
        let zeros = self.pending.trailing_zeros().min(self.pending_width).min(32);
        let length = width + zeros;
        self.bits(zeros)?;
        require(self.flag()? && length <= 32, "a number is too large")?;
        narrow((1_u64 << length) + u64::from(self.bits(length)?) - (1 << width))
    }

    #[inline]
    pub fn difference(&mut self, base: u32, width: u32) -> Result<u32, Malformed> {
        let folded = self.unsigned(width)?;
        Ok(base.wrapping_add((folded >> 1) ^ (folded & 1).wrapping_neg()))
    }

    pub fn finish(self) -> Result<(), Malformed> {
        require(self.bytes.is_empty() && self.pending_width < 8, "it has bytes to spare")
    }
}

pub(crate) fn narrow<T: TryFrom<u64>>(value: impl Into<u64>) -> Result<T, Malformed> {
    T::try_from(value.into()).map_err(|_| Malformed("a number is too large"))
}
