//! Writes PNG files, for large pictures that are mostly clear, and for the icon.

use super::Picture;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

impl Picture {
    pub fn png(&self) -> Vec<u8> {
        self.png_with(CompressionType::Fast)
    }

    pub fn png_with(&self, compression: CompressionType) -> Vec<u8> {
        let pixels: Vec<u8> = self.pixels.iter().flat_map(|pixel| pixel.bytes()).collect();
        let mut file = Vec::new();
        PngEncoder::new_with_quality(&mut file, compression, FilterType::Sub)
            .write_image(&pixels, self.width as u32, self.height as u32, ExtendedColorType::Rgba8)
            .expect("a picture has as many pixels as its size says");
        file
    }
}
