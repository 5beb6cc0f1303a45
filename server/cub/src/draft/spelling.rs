//! Which symbol stands for each of the kit's names in one map, or could be made to.

use crate::FloorPlan;
use crate::kit::{KitName, kit_names};
use crate::legend::Legend;
use crate::text::{Id, Rows};
use std::collections::BTreeMap;

/// Those that the kit leaves free come first. None starts a comment or parts the cells of a row.
const SPARE_SYMBOLS: &str = "AJMXl|=-GHKPQTUVabcdefghijkmnopqrstuvwxyzBDILOYZ23456789CF";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling {
    pub symbol: char,
    /// The line that the map needs first, such as `e_LIKE gunner`.
    pub declaration: Option<String>,
}

pub fn of_the_kit(rows: &Rows, plan: &FloorPlan, legend: &Legend) -> BTreeMap<String, Spelling> {
    let mut is_taken = plan.table(|_| true);
    // Once `R` is declared, `R 1920 1080` looks like a row.
    let header = (0..rows.lines.start).map(|at| rows.document.line(at));
    let words = header.filter_map(|line| line.split_whitespace().next()?.parse().ok());
    let owners = legend.definitions.0.keys().filter_map(|owner| owner.and_then(Id::symbol));
    let separator = rows.are_spread_out().then_some(',');
    for symbol in words.chain(owners).chain(separator).filter(char::is_ascii) {
        is_taken[symbol as usize] = true;
    }
    let spelt = |it: &KitName| Some((it.name.clone(), spell(it, legend, &is_taken)?));
    kit_names().iter().filter_map(spelt).collect()
}

fn spell(kit: &KitName, legend: &Legend, is_taken: &[bool; 128]) -> Option<Spelling> {
    let name = Id::parse(&kit.name)?;
    let is_there = |symbol: &char| "01NSEW".contains(*symbol) || legend.has_included(*symbol);
    let is_like = |id: &Id| legend.definitions.model_of(*id) == Some(name);
    let declared = || legend.definitions.declared().filter(is_like).find_map(Id::symbol);
    let known = kit.symbol.filter(|symbol| kit.is_its_symbol && is_there(symbol));
    if let Some(symbol) = known.or_else(declared) {
        return Some(Spelling { symbol, declaration: None });
    }
    // A guess is settled too, since it depends on where the symbol stands.
    let guessed = kit.symbol.filter(|symbol| legend.guesses.get(symbol) == Some(&name));
    let mut spare = kit.symbol.into_iter().chain(SPARE_SYMBOLS.chars());
    let symbol = guessed.or_else(|| spare.find(|symbol| !is_taken[*symbol as usize]))?;
    Some(Spelling { symbol, declaration: Some(format!("{symbol}_LIKE {name}")) })
}
