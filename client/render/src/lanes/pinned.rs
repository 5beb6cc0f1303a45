//! AVX2 instructions that are named outright. Given their intrinsics, the compiler rewrites them
//! as longer runs of shuffles, which many processors can do only one at a time.

#![allow(unsafe_code)]

use crate::pairs::Pair;
use std::arch::{asm, x86_64::__m256i};

/// The upper 16 bits of each product of two unsigned words.
#[inline]
#[target_feature(enable = "avx2")]
pub fn multiply_high(left: __m256i, right: __m256i) -> __m256i {
    let product;
    // SAFETY: it touches only the registers that it names.
    unsafe {
        asm!("vpmulhuw {}, {}, {}", lateout(ymm_reg) product, in(ymm_reg) left, in(ymm_reg) right,
            options(pure, nomem, nostack, preserves_flags));
    }
    product
}

pub trait Texel {
    /// A register full of copies of `items[index]`.
    ///
    /// # Safety
    /// That item must exist, and the processor must have AVX2.
    unsafe fn broadcast(items: *const Self, index: usize) -> __m256i;
}

macro_rules! broadcast_with {
    ($texel:ty, $instruction:literal) => {
        impl Texel for $texel {
            #[inline]
            #[target_feature(enable = "avx2")]
            unsafe fn broadcast(items: *const Self, index: usize) -> __m256i {
                let copies;
                // SAFETY: it reads only the item, which the caller vouches for.
                unsafe {
                    asm!($instruction, lateout(ymm_reg) copies, in(reg) items, in(reg) index,
                        options(pure, readonly, nostack, preserves_flags));
                }
                copies
            }
        }
    };
}

broadcast_with!(u32, "vpbroadcastd {}, dword ptr [{} + {} * 4]");
broadcast_with!(Pair, "vpbroadcastq {}, qword ptr [{} + {} * 8]");
