//! Writes BMP files: 256 colours for an opaque picture, and 32 bits for one with alpha.

use super::Picture;
use super::palette::median_cut;

impl Picture {
    pub fn bmp(&self) -> Vec<u8> {
        let bottom_up = self.pixels.chunks(self.width).rev().flatten();
        let pixels: Vec<[u8; 4]> = bottom_up.map(|pixel| pixel.bytes()).collect();
        if pixels.iter().all(|[.., alpha]| *alpha == 255) {
            let (palette, indices) = median_cut(&pixels);
            let palette: Vec<_> =
                palette.iter().map(|&[r, g, b, _]| u32::from_be_bytes([0, r, g, b])).collect();
            let padded = |row: &[u8]| [row, &[0; 3][..row.len().wrapping_neg() % 4]].concat();
            self.file(8, &palette, &indices.chunks(self.width).flat_map(padded).collect::<Vec<_>>())
        } else {
            let data: Vec<u8> = pixels.iter().flat_map(|&[r, g, b, a]| [b, g, r, a]).collect();
            self.file(32, &[], &data)
        }
    }

    fn file(&self, bits: u32, palette: &[u32], data: &[u8]) -> Vec<u8> {
        const BIT_FIELDS: u32 = 3;
        const SRGB: u32 = 0x7352_4742;
        let (header_size, compression) =
            if palette.is_empty() { (108, BIT_FIELDS) } else { (40, 0) };
        let (colours, data_size) = (palette.len() as u32, data.len() as u32);
        let start = 14 + header_size + 4 * colours;
        let mut words = vec![start + data_size, 0, start];
        words.extend([header_size, self.width as u32, self.height as u32, bits << 16 | 1]);
        words.extend([compression, data_size, 0, 0, colours, 0]);
        if palette.is_empty() {
            words.extend([0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000, SRGB]);
            words.extend([0; 12]);
        }
        words.extend(palette);
        let header: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        [b"BM".as_slice(), &header, data].concat()
    }
}
