//! Sets of cells, as a word for each block that has any.

use crate::blocks::Blocks;

const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST_COLUMN: u64 = WEST_COLUMN << 7;

/// Blocks with their words, in no order.
pub type Cells = Vec<(usize, u64)>;

/// Where a set is put together, at a cost that depends on the set and not on the map.
pub struct Canvas {
    blocks: Blocks,
    words: Vec<u64>,
    touched: Vec<usize>,
}

impl Canvas {
    pub fn new(blocks: Blocks) -> Canvas {
        Canvas { blocks, words: vec![0; blocks.count()], touched: Vec::new() }
    }

    pub fn add(&mut self, block: usize, word: u64) {
        if self.words[block] == 0 && word != 0 {
            self.touched.push(block);
        }
        self.words[block] |= word;
    }

    /// Leaves the canvas empty.
    pub fn take(&mut self) -> Cells {
        let words = &mut self.words;
        self.touched.drain(..).map(|block| (block, std::mem::take(&mut words[block]))).collect()
    }

    /// `cells` and their neighbours. A diagonal one counts only if a cell of `clear` leads to it.
    pub fn widen(&mut self, cells: &Cells, clear: &[u64]) -> Cells {
        cells.iter().for_each(|&(block, word)| self.add_with_east_and_west(block, word));
        let wider = self.take();
        cells.iter().for_each(|&(block, word)| self.add_with_north_and_south(block, word));
        for (block, word) in self.take() {
            self.add(block, word);
            self.add_with_east_and_west(block, word & clear[block]);
        }
        for (block, word) in wider {
            self.add(block, word);
            self.add_with_north_and_south(block, word & clear[block]);
        }
        self.take()
    }

    fn add_with_east_and_west(&mut self, block: usize, word: u64) {
        if word != 0 {
            self.add(block, word | (word & !EAST_COLUMN) << 1 | (word & !WEST_COLUMN) >> 1);
            self.add(block + 1, (word & EAST_COLUMN) >> 7);
            self.add(block - 1, (word & WEST_COLUMN) << 7);
        }
    }

    fn add_with_north_and_south(&mut self, block: usize, word: u64) {
        if word != 0 {
            self.add(block, word | word << 8 | word >> 8);
            self.add(block + self.blocks.stride(), word >> 56);
            self.add(block - self.blocks.stride(), word << 56);
        }
    }
}
