//! Writes BMP files: 256 colours for an opaque picture, and 32 bits for one with alpha.

use super::Picture;

impl Picture {
    pub fn bmp(&self) -> Vec<u8> {
        let bottom_up = self.pixels.chunks(self.width).rev().flatten();
        let pixels: Vec<[u8; 4]> = bottom_up.map(|pixel| pixel.bytes()).collect();
        if pixels.iter().all(|[.., alpha]| *alpha == 255) {
            let (palette, indices) = median_cut(&pixels);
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

/// A palette of `0xRRGGBB`, and each pixel's place in it. The group of pixels with the most
/// error is split until there are 256.
fn median_cut(pixels: &[[u8; 4]]) -> (Vec<u32>, Vec<u8>) {
    let mut groups = vec![Group::new(pixels, (0..pixels.len()).collect())];
    while groups.len() < 256 {
        let worst = (0..groups.len()).max_by_key(|&group| groups[group].error);
        let Some(worst) = worst.filter(|&worst| groups[worst].error > 0) else { break };
        let Group { members, mean, channel, .. } = groups.swap_remove(worst);
        let (dark, bright) = members.iter().partition(|&&n| pixels[n][channel] <= mean[channel]);
        groups.extend([Group::new(pixels, dark), Group::new(pixels, bright)]);
    }
    let mut indices = vec![0; pixels.len()];
    for (index, group) in groups.iter().enumerate() {
        group.members.iter().for_each(|&member| indices[member] = index as u8);
    }
    let palette =
        groups.iter().map(|&Group { mean: [r, g, b], .. }| u32::from_be_bytes([0, r, g, b]));
    (palette.collect(), indices)
}

struct Group {
    members: Vec<usize>,
    /// Rounded down, so that a group with any error has members on both sides of it.
    mean: [u8; 3],
    /// The channel that strays most from the mean, and the sum of its squared errors.
    channel: usize,
    error: u64,
}

impl Group {
    fn new(pixels: &[[u8; 4]], members: Vec<usize>) -> Group {
        let values = |channel: usize| members.iter().map(move |&n| u64::from(pixels[n][channel]));
        let mean = [0, 1, 2].map(|channel| values(channel).sum::<u64>() / members.len() as u64);
        let error =
            |channel: usize| values(channel).map(|x| x.abs_diff(mean[channel]).pow(2)).sum();
        let (error, channel) = (error(0), 0).max((error(1), 1)).max((error(2), 2));
        Group { members, mean: mean.map(|part| part as u8), channel, error }
    }
}
