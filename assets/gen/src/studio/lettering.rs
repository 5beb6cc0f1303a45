//! A stroke alphabet for signs.

use super::paint::Paint;
use super::{Model, Number, Place, Point, Vec3, v};

/// Strokes are parted by spaces. Each pair of digits is a corner, on a grid 4 wide and 6 high.
fn strokes(letter: char) -> &'static str {
    match letter {
        'A' => "000516364540 0242",
        'B' => "00063645443342413000 0333",
        'C' => "461605011040",
        'D' => "00063645413000",
        'E' => "46060040 0333",
        'F' => "460600 0333",
        'G' => "4616050110404323",
        'H' => "0006 4046 0343",
        'I' => "2026 1030 1636",
        'K' => "0006 461340 0313",
        'L' => "060040",
        'M' => "0006234640",
        'N' => "00064046",
        'O' | '0' => "100105163645413010",
        'P' => "00063645443303",
        'R' => "00063645443303 2340",
        'S' => "46160504133342413000",
        'T' => "0646 2620",
        'U' => "060110304146",
        'V' => "062046",
        'W' => "0600234046",
        'X' => "0046 0640",
        'Y' => "062346 2320",
        '1' => "152620 1030",
        '2' => "063645443313020040",
        '3' => "063645443342413000 1333",
        '4' => "060242 3630",
        '7' => "064610",
        ' ' => "",
        _ => panic!("the alphabet has no {letter:?}; add its strokes"),
    }
}

impl Model {
    /// One line of capitals, facing z.
    pub fn text(&mut self, centre: impl Point, height: impl Number, text: &str, paint: Paint) {
        let unit = height.into() / 6.0;
        let (advance, weight) = (unit * 5.6, unit * 1.15);
        let width = advance * (text.len() - 1) as f64 + unit * 3.6;
        for (index, letter) in text.chars().enumerate() {
            let left = centre.into() + (advance * index as f64 - width / 2.0, -3.0 * unit, 0);
            for stroke in strokes(letter).split(' ') {
                let corner =
                    |xy: &[u8]| left + v(f64::from(xy[0] - b'0') * 0.9, xy[1] - b'0', 0) * unit;
                let corners: Vec<Vec3> = stroke.as_bytes().chunks(2).map(corner).collect();
                for line in corners.windows(2) {
                    let size = (weight, (line[1] - line[0]).length() + weight * 0.8, 0.6);
                    let middle = Place::along(line[0].mix(line[1], 0.5), line[1]);
                    self.within(middle, |m| m.block(Vec3::ZERO, size, 0, paint));
                }
            }
        }
    }
}
