//! The instruction sets that kernels are compiled for, and the choice among them.

use super::Kernel;
use super::vector::InstructionSet;
use fearless_simd::{Level, u32x8};

/// Which build of the kernels to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    /// The best that this processor has.
    Fastest,
    /// What every processor of its kind has. Only on x86-64 is that any less.
    Portable,
}

impl Instructions {
    pub fn run(self, kernel: impl Kernel) {
        #[cfg(target_arch = "x86_64")]
        if self == Instructions::Fastest
            && let Some(avx2) = Level::new().as_avx2()
        {
            return super::x86::run(avx2, kernel);
        }
        kernel.run::<u32x8<Baseline>>();
    }
}

std::cfg_select! {
    any(target_arch = "x86_64", target_arch = "x86") => { use fearless_simd::Sse2 as Baseline; }
    target_arch = "aarch64" => { use fearless_simd::Neon as Baseline; }
    target_feature = "simd128" => { use fearless_simd::WasmSimd128 as Baseline; }
    _ => { use fearless_simd::Fallback as Baseline; }
}

impl InstructionSet for Baseline {
    #[inline(always)]
    fn proof() -> Self {
        let level = Level::baseline();
        let token = std::cfg_select! {
            any(target_arch = "x86_64", target_arch = "x86") => { level.as_sse2() }
            target_arch = "aarch64" => { level.as_neon() }
            target_feature = "simd128" => { level.as_wasm_simd128() }
            _ => { level.is_fallback().then(Baseline::new) }
        };
        token.expect("the target has its own baseline")
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn pick(indices: u32x8<Self>, from: &[u32; super::LANES]) -> u32x8<Self> {
        super::x86::pick_each(indices, from)
    }
}
