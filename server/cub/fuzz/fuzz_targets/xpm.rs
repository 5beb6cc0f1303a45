//! Any bytes are refused, or give a picture with as many pixels as it claims.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(picture) = cub3d_assets::Picture::decode(bytes) {
        assert_eq!(picture.pixels.len(), (picture.width * picture.height) as usize);
    }
});
