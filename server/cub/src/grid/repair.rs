//! One symbol is guessed for all its cells, which can be wrong for a few of them. These are put
//! right, so that no guess opens the map to the void or seals off its floor.

use super::plan::{FloorPlan, Role, neighbours};
use crate::legend::{Basis, Legend};
use crate::text::Type;
use cub3d_sim::{Cell, Flood};

/// A room with a fault has a gap or two. Floor that meets the void in more cells than this was
/// never meant to be closed.
const MAX_ROOM_EDGES: usize = 8;

pub fn repair(plan: &mut FloorPlan, legend: &Legend) {
    let guesses = plan.table(|symbol| {
        legend.meaning(symbol).filter(|it| matches!(it.basis, Basis::Guess(_))).map(|it| it.is)
    });
    let may_be_wall = plan.table(|symbol| {
        legend.is_plain_door(symbol)
            || guesses[symbol as usize].is_some_and(|is| !matches!(is, Type::Wall | Type::Player))
    });
    let has_guesses = guesses.iter().any(Option::is_some);
    if has_guesses || may_be_wall.contains(&true) {
        let outdoors = if has_guesses { outdoors(plan, &may_be_wall) } else { plan.flood() };
        wall_up(plan, &may_be_wall, &outdoors);
    }
    if guesses.contains(&Some(Type::Wall)) {
        cut_doors(plan, &guesses.map(|is| is == Some(Type::Wall)));
    }
}

/// Some maps have floor all round their walls, where others have spaces.
fn outdoors(plan: &FloorPlan, is_guess: &[bool; 128]) -> Flood {
    let is_open = |cell| plan.role(cell).is_open() && !is_guess[plan.symbol(cell) as usize];
    let (mut seen, mut outdoors) = (plan.flood(), plan.flood());
    for start in plan.cells().filter(|cell| is_open(*cell) && plan.touches_void(*cell)) {
        let (mut size, mut edges, mut has_spawn) = (0, 0, false);
        for cell in seen.spread([start], is_open) {
            size += 1;
            edges += usize::from(plan.touches_void(cell));
            has_spawn |= plan.role(cell) == Role::Spawn;
        }
        if size > 0 && !has_spawn && (edges > MAX_ROOM_EDGES || edges * 3 >= size) {
            outdoors.spread([start], is_open).for_each(drop);
        }
    }
    outdoors
}

/// What would let a player out was meant as scenery.
fn wall_up(plan: &mut FloorPlan, may_be_wall: &[bool; 128], outdoors: &Flood) {
    for index in 0..plan.roles.len() {
        let is_outside = |it: &Cell| plan.role(*it) == Role::Void || outdoors.has_reached(*it);
        if may_be_wall[usize::from(plan.symbols[index])]
            && plan.roles[index].is_open()
            && neighbours(plan.cell(index)).iter().any(is_outside)
        {
            plan.roles[index] = Role::Wall;
        }
    }
}

/// A guessed wall that alone stands between the players and a closed room gets a door in it.
fn cut_doors(plan: &mut FloorPlan, is_guess: &[bool; 128]) {
    let is_open = |cell| plan.role(cell).is_open();
    let mut leaking = plan.flood();
    leaking.spread(plan.cells().filter(|it| plan.touches_void(*it)), is_open).for_each(drop);

    let (mut reached, mut doors) = (plan.flood(), Vec::new());
    let mut walked: Vec<Cell> = reached.spread(plan.cells_with(Role::Spawn), is_open).collect();
    while let Some(cell) = walked.pop() {
        for wall in neighbours(cell).into_iter().filter(|it| is_guess[plan.symbol(*it) as usize]) {
            let beyond = wall.offset(wall.x - cell.x, wall.y - cell.y);
            let lets_out = |it: &Cell| plan.role(*it) == Role::Void || leaking.has_reached(*it);
            if is_open(beyond)
                && !reached.has_reached(beyond)
                && !neighbours(wall).iter().any(lets_out)
            {
                doors.extend(plan.index(wall));
                walked.extend(reached.spread([beyond], is_open));
            }
        }
    }
    doors.into_iter().for_each(|door| plan.roles[door] = Role::Door);
}
