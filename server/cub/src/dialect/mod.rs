//! Reads a map that was written for another project's game. Each project invents its own symbols
//! and keys, so these are judged by where they stand and by the words that go with them.
//!
//! A guess is a name of the kit, as if the map had said `X_LIKE door`.

mod header;
mod pictures;
mod spawns;
mod survey;
mod symbols;
mod words;

use crate::legend::Legend;
use crate::text::{ForeignLine, Grammar, Id, Strip, report_unknown_key};
use crate::{FloorPlan, LoadReport};
use pictures::{Pictures, SPRITE_KEY};
use std::collections::BTreeSet;
use symbols::Guess;
use words::Caption;

pub fn guess(
    plan: Option<&FloorPlan>,
    foreign: Vec<ForeignLine>,
    names: &BTreeSet<Id>,
    legend: &mut Legend,
    report: &mut LoadReport,
) {
    let mut captions = sprite_line(legend).into_iter().chain(foreign).map(Caption::of).collect();
    header::take_for_map(&mut captions, legend, report);
    if let Some(plan) = plan {
        let mut pictures = Pictures::new(captions, plan, legend);
        let mut guesses = symbols::classify(plan, legend, pictures.meanings());
        pictures.match_loosely(&mut guesses, legend);
        let named = |(symbol, guess): (char, Guess)| {
            Some((symbol, guess.name(symbol, legend, pictures.shows(symbol))?))
        };
        legend.guesses = guesses.into_iter().filter_map(named).collect();
        captions = pictures.define(legend, report);
    }
    for caption in captions.iter().filter(|it| it.word() != SPRITE_KEY) {
        let grammar = Grammar { names, is_lenient: true };
        report_unknown_key(&caption.line.word, grammar, report.rules, report);
    }
}

/// `S` is a key of ours, but what it is for is a guess too.
fn sprite_line(legend: &Legend) -> Option<ForeignLine> {
    let entry = legend.definitions.get(None, SPRITE_KEY)?;
    let whole = || Strip { paths: vec![entry.span.clone()], numbers: Vec::new(), is_figure: false };
    let strip = entry.strip.clone().unwrap_or_else(whole);
    Some(ForeignLine { word: entry.word.clone(), symbol: None, strip })
}
