//! Each step of each instruction set, against what it means for one lane.

use super::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::array;

struct Check(Pcg32);

#[track_caller]
fn assert_lanes(lanes: impl Lanes, wanted: impl Fn(usize) -> u32) {
    let mut found = [0; LANES];
    lanes.store(&mut found);
    assert_eq!(found, array::from_fn(wanted));
}

fn bytewise(a: u32, b: u32, combine: impl Fn(u32, u32) -> u32) -> u32 {
    let (a, b) = (a.to_le_bytes().map(u32::from), b.to_le_bytes().map(u32::from));
    u32::from_le_bytes(array::from_fn(|byte| combine(a[byte], b[byte]).min(255) as u8))
}

impl Kernel for Check {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        for _ in 0..20_000 {
            let [a, b]: [[u32; LANES]; 2] = self.0.random();
            let (x, y) = (L::load(&a), L::load(&b));
            let halves = |it: u32| [it as i16, (it >> 16) as i16].map(i32::from);
            let dot = |[a, b]: [i32; 2], [c, d]: [i32; 2]| (a * c).wrapping_add(b * d) as u32;
            assert_lanes(x.dot(y), |it| dot(halves(a[it]), halves(b[it])));
            assert_lanes(x.less_than(y).select(x, y), |it| (a[it] as i32).min(b[it] as i32) as u32);
            assert_eq!(x.less_than(y).any(), (0..LANES).any(|it| (a[it] as i32) < b[it] as i32));
            assert_lanes(x.pick(&b), |it| b[a[it] as usize % LANES]);
            assert_lanes(x.add_bytes(y), |it| bytewise(a[it], b[it], |a, b| a + b));
            assert_lanes(x.amplify(y), |it| bytewise(a[it], b[it], |a, b| a * b / 128));
            let faded = |it: usize| bytewise(a[it], 0, |a, _| (a * (b[it] >> 24) + 127) / 255);
            assert_lanes(x.fade(y.shr(24)), faded);

            // Most are past the end, and some are negative as signed numbers.
            let bits = self.0.random_range(0..32);
            let (indices, pairs) = (x.shr(bits), b.as_chunks().0);
            let index = |lane: usize, count: usize| ((a[lane] >> bits) as usize).min(count - 1);
            assert_lanes(indices.gather(&b), |it| b[index(it, LANES)]);
            for (half, found) in indices.gather_pairs(pairs).into_iter().enumerate() {
                assert_lanes(found, |it| pairs[index(it, pairs.len())][half]);
            }
        }
    }
}

#[test]
fn every_instruction_set_does_what_plain_arithmetic_does() {
    for instructions in [Instructions::Fastest, Instructions::Portable] {
        instructions.run(Check(Pcg32::seed_from_u64(1)));
    }
}
