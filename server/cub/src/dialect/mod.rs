//! Reads a map that was written for another project's game. Each project invents its own symbols
//! and keys, so these are judged by where they stand and by the words that go with them.
//!
//! A guess is a name of the kit, as if the map had said `X_LIKE door`.

mod header;
mod spawns;
mod survey;
mod symbols;
mod words;

use crate::legend::Legend;
use crate::text::{ForeignLine, Id};
use crate::{FloorPlan, LoadReport};
use header::Pictures;
use std::collections::BTreeSet;

pub fn guess(
    plan: Option<&FloorPlan>,
    foreign: Vec<ForeignLine>,
    names: &BTreeSet<Id>,
    legend: &mut Legend,
    report: &mut LoadReport,
) {
    let mut pictures = Pictures::new(foreign, plan, legend);
    pictures.take_for_map(legend, report);
    if let Some(plan) = plan {
        let mut guesses = symbols::classify(plan, legend, &pictures.clues(legend));
        pictures.match_loosely(&mut guesses, legend);
        let named = |(symbol, guess): (char, symbols::Guess)| {
            Some((symbol, Id::parse(&guess.name(symbol, legend, pictures.shows(symbol)))?))
        };
        legend.guesses = guesses.into_iter().filter_map(named).collect();
    }
    pictures.take_for_symbols(names, legend, report);
}
