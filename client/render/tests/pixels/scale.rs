//! A world that is drawn with fewer pixels than its view has.

use crate::set::*;
use cub3d_render::{Camera, Canvas, Rect, Renderer};

#[test]
fn each_pixel_is_the_nearest_of_a_smaller_frame_and_none_is_outside_the_view() {
    const MARGIN: usize = 3;
    let set = Set::new("NO [WR/GB]\nWE [RG/BY]\nF [GB/YM]", "111111 100001 1E0001 111111");
    let camera = Camera::new(1.3, 2.4, -30.0);
    let renderer = &mut Renderer::with_threads(2.try_into().unwrap()).unwrap();
    let cases =
        [(0.5, [160, 120], [80, 60]), (0.67, [203, 101], [136, 68]), (0.25, [1, 9], [1, 2])];
    for (scale, [width, height], [few_columns, few_rows]) in cases {
        let small = set.frame(camera, few_columns, few_rows);
        let nearest =
            |at: usize, many, few| ((at as f64 + 0.5) * few as f64 / many as f64) as usize;
        let wanted = (0..height).flat_map(|y| {
            let row = &small.pixels[nearest(y, height, few_rows) * few_columns..];
            let columns = (0..width).map(move |x| row[nearest(x, width, few_columns)]);
            columns.chain([u32::MAX; MARGIN])
        });
        let wanted: Vec<u32> = wanted.collect();
        renderer.set_scale(scale);
        for is_portable in [false, true] {
            let mut pixels = vec![u32::MAX; wanted.len()];
            let window = Canvas::new(&mut pixels, width + MARGIN, height);
            let mut window = if is_portable { window.portable() } else { window };
            set.draw(renderer, window.view(Rect::new(0, 0, width as i32, height as i32)), &camera);
            assert!(pixels == wanted, "{width} x {height} at {scale}");
        }
    }
}
