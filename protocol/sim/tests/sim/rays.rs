use crate::{TIMING, grid, seeded};
use cub3d_sim::*;
use proptest::prelude::*;

#[test]
fn walls_curtains_and_shut_doors_block_sight() {
    let opening = Door::default().toggled(TIMING, Tick(0));
    let sees = |rows, door| {
        let terrain = Terrain { grid: &grid(rows), doors: &[door], tick: Tick(1) };
        terrain.has_line_of_sight(Cell::new(0, 0).centre(), Cell::new(2, 0).centre())
    };
    assert_eq!(
        [".o.", ".D.", ".#.", ".~."].map(|it| sees(it, opening)),
        [true, true, false, false]
    );
    assert!(!sees(".D.", Door::default()));
}

#[test]
fn sight_does_not_slip_between_walls_that_meet_at_a_corner() {
    let terrain = Terrain { grid: &grid(".# #."), doors: &[], tick: Tick(0) };
    assert!(!terrain.has_line_of_sight(Cell::new(0, 0).centre(), Cell::new(1, 1).centre()));
}

#[test]
fn the_cell_in_reach_is_the_first_that_is_not_floor_and_nearer_than_two() {
    let terrain = Terrain { grid: &grid("..oD#"), doors: &[Door::default()], tick: Tick(0) };
    let from = |x| Body { position: Point::from_cells(x, 0.5), yaw: Angle::EAST };
    assert_eq!(terrain.cell_in_reach(from(1.0)), None);
    assert_eq!(terrain.cell_in_reach(from(1.001)), Some(Cell::new(3, 0)));
    assert_eq!(terrain.cell_in_reach(from(2.9)), Some(Cell::new(3, 0)));
}

/// Often on the edges and corners of cells.
fn point() -> impl Strategy<Value = Point> {
    let length = || prop_oneof![0..40 << 16, (0..80).prop_map(|halves| halves << 15)];
    (length(), length()).prop_map(|(x, y)| Point { x: Fixed(x), y: Fixed(y) })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_ray_steps_from_side_to_side_through_cells_that_its_line_touches(
        from in point(),
        to in point(),
    ) {
        let (run, rise) = ((to.x - from.x).cells(), (to.y - from.y).cells());
        let mut previous = from.cell();
        for cell in cells_along(from, to) {
            prop_assert!(previous.neighbours().contains(&cell));
            let (east, south) = (cell.centre().x - from.x, cell.centre().y - from.y);
            let off_line = (east.cells() * rise - south.cells() * run).abs();
            prop_assert!(off_line <= (run.abs() + rise.abs()) / 2.0);
            previous = cell;
        }
        prop_assert_eq!(previous, to.cell());
    }
}
