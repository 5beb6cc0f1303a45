//! Texels stored two by two, for the rows that mirror each other about the horizon.
//!
//! The eye is half a wall up, so those two rows meet the same walls, and a floor and a ceiling
//! at the same place. Fetching texels is the dearest step of a frame, and a pair costs little
//! more to fetch than one texel does.

use crate::texture::{CLEAR, Texture};

/// What shows above the horizon, and below it.
pub type Pair<T = u32> = [T; 2];

/// Where each mip level's pairs start.
pub type PairStarts = Vec<u32>;

/// Appends the lower half of a wall's picture, each texel with its mirror image in the upper.
/// The starts are those of a whole picture, whose upper rows are never asked for.
pub fn fold(wall: &Texture, texels: &[u32], pairs: &mut Vec<Pair>) -> PairStarts {
    let starts = wall.mips().iter().map(|mip| {
        let start = (pairs.len() as u32).wrapping_sub(mip.height / 2 * mip.width);
        let rows = || mip.texels(texels).chunks(mip.width as usize);
        for (above, below) in rows().rev().zip(rows()).skip(mip.height as usize / 2) {
            pairs.extend(above.iter().zip(below).map(|(above, below)| [*above, *below]));
        }
        start
    });
    starts.collect()
}

/// Appends a ceiling and a floor of one size. Nothing lies behind them, so clear texels are black.
pub fn zip([ceiling, floor]: Pair<&Texture>, texels: &[u32], pairs: &mut Vec<Pair>) -> PairStarts {
    let starts = ceiling.mips().iter().zip(floor.mips()).map(|(above, below)| {
        let start = pairs.len() as u32;
        let both = above.texels(texels).iter().zip(below.texels(texels));
        pairs.extend(both.map(|(above, below)| [above & !CLEAR, below & !CLEAR]));
        start
    });
    starts.collect()
}
