//! How the strict rules read a grid differently.

use super::plan::{FloorPlan, Role};
use crate::Rules;
use crate::legend::{Legend, Meaning, Origin};

pub fn allows(rules: Rules, symbol: char, meaning: Meaning) -> bool {
    match rules {
        Rules::Default => true,
        _ if symbol.is_whitespace() => symbol == ' ',
        Rules::Strict => meaning.origin == Origin::BuiltIn,
        Rules::StrictBonus => meaning.origin != Origin::Flag,
    }
}

/// Every space is void, the bonus doors are doors even in the outer wall, and `d` is a wall.
pub fn reread(plan: &FloorPlan, legend: &Legend) -> FloorPlan {
    let mut plan = plan.clone();
    for (symbol, role) in plan.symbols.iter().zip(&mut plan.roles) {
        let is_undeclared = || legend.definitions.type_of(char::from(*symbol)).is_none();
        match symbol {
            _ if *role == Role::Unknown => {}
            b' ' => *role = Role::Void,
            b'A' | b'D' if is_undeclared() => *role = Role::Door,
            b'd' if is_undeclared() => *role = Role::Wall,
            _ => {}
        }
    }
    plan
}
