//! Draws a map from above, with its faults in red and the way to each leak in orange.

use cub3d_cub::{LoadReport, Role};
use cub3d_sim::Cell;
use image::{Rgb, RgbImage};

/// Cells shrink to keep the longer side near this many pixels.
const PICTURE_SIDE: usize = 1200;
const MAX_CELL_PIXELS: usize = 32;

const VOID: Rgb<u8> = Rgb([18, 20, 26]);
const FLOOR: Rgb<u8> = Rgb([226, 224, 216]);
const FAULT: Rgb<u8> = Rgb([230, 30, 40]);
const TRAIL: Rgb<u8> = Rgb([250, 150, 20]);

#[derive(Clone, Copy)]
enum Marker {
    Block,
    Disc,
    Dot,
}

/// The map's plan, or none if it has no grid.
pub fn draw(report: &LoadReport) -> Option<RgbImage> {
    let plan = report.plan.as_ref()?;
    let scale = (PICTURE_SIDE / plan.width.max(plan.height)).clamp(1, MAX_CELL_PIXELS) as u32;
    // A border of one cell shows the void all round.
    let side = |cells: usize| (cells as u32 + 2) * scale;
    let image = RgbImage::from_pixel(side(plan.width), side(plan.height), VOID);
    let mut painter = Painter { image, scale };
    for y in 0..plan.height as i32 {
        for cell in (0..plan.width as i32).map(|x| Cell::new(x, y)) {
            if let Some((marker, colour)) = style(plan.role(cell)) {
                painter.paint(cell, Marker::Block, FLOOR);
                painter.paint(cell, marker, colour);
            }
        }
    }
    let (faults, trails) = report.marks();
    trails.into_iter().for_each(|cell| painter.paint(cell, Marker::Dot, TRAIL));
    faults.into_iter().for_each(|cell| painter.paint(cell, Marker::Block, FAULT));
    Some(painter.image)
}

fn style(role: Role) -> Option<(Marker, Rgb<u8>)> {
    Some(match role {
        Role::Void => return None,
        Role::Floor => (Marker::Block, FLOOR),
        Role::Wall => (Marker::Block, Rgb([84, 92, 110])),
        Role::Curtain => (Marker::Block, Rgb([160, 168, 186])),
        Role::Door => (Marker::Block, Rgb([160, 110, 60])),
        Role::Elevator | Role::SoftElevator => (Marker::Block, Rgb([30, 170, 190])),
        Role::Spawn => (Marker::Disc, Rgb([30, 160, 70])),
        Role::Character => (Marker::Disc, Rgb([140, 60, 180])),
        Role::Prop => (Marker::Dot, Rgb([120, 120, 120])),
        Role::Drop => (Marker::Dot, Rgb([40, 100, 230])),
        Role::Unknown => (Marker::Block, FAULT),
    })
}

struct Painter {
    image: RgbImage,
    /// Pixels along a cell's side.
    scale: u32,
}

impl Painter {
    fn paint(&mut self, cell: Cell, marker: Marker, colour: Rgb<u8>) {
        let scale = self.scale;
        // Where there is room, a block stops a pixel short, so that cells can be counted.
        let filled = if scale >= 8 { scale - 1 } else { scale };
        let radius = match marker {
            Marker::Block => f32::INFINITY,
            Marker::Disc => 0.4 * scale as f32,
            Marker::Dot => (0.2 * scale as f32).max(0.75),
        };
        let offset = |pixel: u32| pixel as f32 + 0.5 - filled as f32 / 2.0;
        let (left, top) = ((cell.x as u32 + 1) * scale, (cell.y as u32 + 1) * scale);
        for (x, y) in (0..filled).flat_map(|y| (0..filled).map(move |x| (x, y))) {
            if offset(x).hypot(offset(y)) <= radius {
                self.image.put_pixel(left + x, top + y, colour);
            }
        }
    }
}
