//! Writes PNG files, for large pictures that are mostly clear, and for the icon.

use super::Picture;
use super::palette::median_cut;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

impl Picture {
    pub fn png(&self) -> Vec<u8> {
        self.png_with(CompressionType::Fast)
    }

    /// In 256 colours, which takes a third of the bytes.
    pub fn indexed_png(&self) -> Vec<u8> {
        let pixels: Vec<_> = self.pixels.iter().map(|pixel| pixel.bytes()).collect();
        let (palette, indices) = median_cut(&pixels);
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>());
        encoder.set_trns(palette.iter().map(|&[.., alpha]| alpha).collect::<Vec<_>>());
        encoder.set_filter(png::Filter::NoFilter);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&indices))
            .expect("a picture has as many pixels as its size says");
        file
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
