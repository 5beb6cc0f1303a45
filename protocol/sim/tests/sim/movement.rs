use crate::{grid, seeded};
use cub3d_sim::*;
use proptest::collection::vec;
use proptest::prelude::*;

const WALK: Input = Input {
    forward: Input::FULL,
    strafe: 0,
    turn: Angle(0),
    sprint: false,
    trigger: false,
    action: false,
    drop: false,
    select: None,
};

/// Doors are shut.
fn step(grid: &Grid, body: Body, input: Input, others: &[Point]) -> Body {
    let doors = vec![Door::default(); grid.door_count()];
    let others: Vec<_> = others.iter().copied().map(Into::into).collect();
    body.walk(input, Gait::PLAYER, Terrain { grid, doors: &doors, tick: Tick(0) }, &others).0
}

fn after_a_second(rows: &str, (x, y): (f64, f64), input: Input, others: &[Point]) -> Point {
    let (grid, start) = (grid(rows), Body { position: Point::from_cells(x, y), yaw: Angle::EAST });
    (0..60).fold(start, |body, _| step(&grid, body, input, others)).position
}

fn is_near(point: Point, x: f64, y: f64) -> bool {
    point.is_within(Fixed::from_cells(0.07), Point::from_cells(x, y))
}

#[test]
fn a_diagonal_is_no_faster_and_half_a_push_is_half_as_fast() {
    let field = "..... ".repeat(5);
    let diagonal = after_a_second(&field, (0.5, 0.5), Input { strafe: Input::FULL, ..WALK }, &[]);
    assert!(is_near(diagonal, 0.5 + 8f64.sqrt(), 0.5 + 8f64.sqrt()));
    let gentle = after_a_second(&field, (0.5, 0.5), Input { forward: 16, ..WALK }, &[]);
    assert!(is_near(gentle, 0.5 + 4.0 * 16.0 / 31.0, 0.5));
}

#[test]
fn a_body_slides_along_a_wall() {
    let end = after_a_second("..... #####", (0.5, 0.5), Input { strafe: 31, ..WALK }, &[]);
    assert!(is_near(end, 0.5 + 8f64.sqrt(), 0.77));
}

#[test]
fn a_body_fits_between_props_in_neighbouring_cells() {
    assert!(is_near(after_a_second("..o.. ..o..", (0.5, 1.0), WALK, &[]), 4.5, 1.0));
    assert!(is_near(after_a_second("..o.. ..o..", (0.5, 0.8), WALK, &[]), 2.155, 0.8));
}

#[test]
fn a_body_can_leave_another_or_a_door_that_it_overlaps() {
    let other = [Point::from_cells(0.6, 0.5)];
    assert!(is_near(after_a_second(".....", (0.5, 0.5), WALK, &other), 4.5, 0.5));
    assert!(is_near(after_a_second("D....", (0.5, 0.5), WALK, &[]), 4.5, 0.5));
}

/// Each is held for a while, and goes past what a stick can send.
fn held_inputs() -> impl Strategy<Value = Vec<(Input, usize)>> {
    let input = any::<(i8, i8, u16, bool)>().prop_map(|(forward, strafe, turn, sprint)| Input {
        forward,
        strafe,
        turn: Angle(turn),
        sprint,
        ..WALK
    });
    vec((input, 1..30usize), 1..40)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_input_gets_a_body_into_anything_hard_or_outruns_a_sprint(
        rows in "([#oD~.a-h]{7} ){3}[#oD.a-h]{3}\\.[#oD.a-h]{3}( [#oD~.a-h]{7}){3}",
        inputs in held_inputs(),
    ) {
        let (grid, other) = (grid(&rows), Point::from_cells(4.0, 3.0));
        let mut body = Body { position: Cell::new(3, 3).centre(), yaw: Angle::EAST };
        for (mut input, ticks) in inputs {
            for _ in 0..ticks {
                let from = body.position;
                body = step(&grid, body, input, &[other]);
                input.turn = Angle(0);

                let (east, south) = (body.position.x - from.x, body.position.y - from.y);
                let speed = east.cells().hypot(south.cells()) * f64::from(TICKS_PER_SECOND);
                let limit = if input.sprint { 6.0 } else { 4.0 };
                prop_assert!(speed <= limit);
                prop_assert!(!body.position.is_within(BODY_SPACING, other));
                for cell in body.position.cell().around(1) {
                    let clearance = match grid.tile(cell) {
                        Tile::Railing | Tile::Solid | Tile::Door => Fixed::from_cells(0.5) + HITBOX,
                        Tile::Prop => BODY_SPACING,
                        Tile::Floor | Tile::Curtain | Tile::Shifting => continue,
                    };
                    prop_assert!(!body.position.is_within(clearance, cell.centre()), "{cell:?}");
                }
            }
        }
    }
}
