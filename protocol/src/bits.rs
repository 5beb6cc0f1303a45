//! Datagrams are packed bit by bit, from the low end of each byte.
//!
//! Most numbers are exponential-Golomb codes: one that fits in `width` bits takes `width + 1`,
//! and each doubling beyond that takes two more.

use crate::Malformed;
use crate::limits::MAX_DATAGRAM_BYTES;
use crate::wire::require;

/// Somewhere to write bits. Writing to a `BitCount` prices a thing before it is sent.
pub(crate) trait Sink {
    /// The low `width` bits of `value`, up to 32.
    fn bits(&mut self, value: u32, width: u32);

    /// Returns `value`, so that what depends on it can follow in an `if`.
    fn flag(&mut self, value: bool) -> bool {
        self.bits(u32::from(value), 1);
        value
    }

    fn unsigned(&mut self, value: u32, width: u32) {
        let shifted = u64::from(value) + (1 << width);
        let length = shifted.ilog2();
        let zeros = length - width;
        // Nearly every number is short enough to go in at once.
        if zeros + 1 + length <= 32 {
            return self.bits(((shifted << 1 | 1) << zeros) as u32, zeros + 1 + length);
        }
        self.bits(0, zeros);
        self.flag(true);
        self.bits(shifted as u32, length);
    }

    /// `value - base`, wrapping, with its sign in the lowest bit.
    fn difference(&mut self, value: u32, base: u32, width: u32) {
        let difference = value.wrapping_sub(base) as i32;
        self.unsigned(((difference << 1) ^ (difference >> 31)) as u32, width);
    }
}

#[derive(Default)]
pub(crate) struct BitCount(pub usize);

impl BitCount {
    pub fn of(write: impl FnOnce(&mut BitCount)) -> usize {
        let mut count = BitCount::default();
        write(&mut count);
        count.0
    }
}

impl Sink for BitCount {
    fn bits(&mut self, _: u32, width: u32) {
        self.0 += width as usize;
    }
}

pub(crate) struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_width: u32,
}

impl BitWriter {
    pub fn new() -> BitWriter {
        BitWriter { bytes: Vec::with_capacity(MAX_DATAGRAM_BYTES), pending: 0, pending_width: 0 }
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

    pub fn len(&self) -> usize {
        self.bytes.len() * 8 + self.pending_width as usize
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.pending_width.div_ceil(8) as usize]);
        self.bytes
    }
}

impl Sink for BitWriter {
    fn bits(&mut self, value: u32, width: u32) {
        self.pending |= (u64::from(value) & ((1 << width) - 1)) << self.pending_width;
        self.pending_width += width;
        if self.pending_width >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_width -= 32;
        }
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

    pub fn bits(&mut self, width: u32) -> Result<u32, Malformed> {
        while self.pending_width < width {
            let byte = self.bytes.split_off_first().ok_or(Malformed("it is cut short"))?;
            self.pending |= u64::from(*byte) << self.pending_width;
            self.pending_width += 8;
        }
        let value = self.pending & ((1 << width) - 1);
        self.pending >>= width;
        self.pending_width -= width;
        Ok(value as u32)
    }

    pub fn flag(&mut self) -> Result<bool, Malformed> {
        Ok(self.bits(1)? == 1)
    }

    pub fn unsigned(&mut self, width: u32) -> Result<u32, Malformed> {
        let mut length = width;
        while !self.flag()? {
            length += 1;
            require(length <= 32, "a number is too large")?;
        }
        narrow((1_u64 << length) + u64::from(self.bits(length)?) - (1 << width))
    }

    pub fn difference(&mut self, base: u32, width: u32) -> Result<u32, Malformed> {
        let folded = self.unsigned(width)?;
        Ok(base.wrapping_add((folded >> 1) ^ (folded & 1).wrapping_neg()))
    }

    pub fn finish(self) -> Result<(), Malformed> {
        require(self.bytes.is_empty(), "it has bytes to spare")
    }
}

pub(crate) fn narrow<T: TryFrom<u64>>(value: impl Into<u64>) -> Result<T, Malformed> {
    T::try_from(value.into()).map_err(|_| Malformed("a number is too large"))
}
