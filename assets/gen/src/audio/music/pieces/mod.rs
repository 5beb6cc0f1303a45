//! The pieces, and the parts that they share. A section has eight bars, and a bar sixteen steps.

mod areas;
mod battles;

use super::arrange::{Piece, Section};
use areas::{ARRAY, CALM, CAMPUS, FORGE, GARDENS, HIVE, LABS, REACTOR, TENSE, TRANSIT};
use battles::{BOSS, FIGHT, FLAGS, SIEGE};

pub const ALL: [&Piece; 14] = [
    &CALM, &CAMPUS, &TENSE, &LABS, &REACTOR, &HIVE, &TRANSIT, &GARDENS, &FORGE, &ARRAY, &FIGHT,
    &BOSS, &FLAGS, &SIEGE,
];

const PAD: &str = "pad@G3 all:16";
const STRINGS: &str = "strings@A3 all:16";
const SUB: &str = "sub@A1 1:16";
const AIR: &str = "air C9:16 .:48";
const EIGHTHS: &str = "hat D9:2";
const OFFBEATS: &str = "hat .:2 D9";
const BACKBEAT: &str = "rim .:4 C7";
const CRASH: &str = "crash G8:16 .:112";
const FILL: &str = "tom .:120 D3:1 D3 A2:2 A2:1 F2 F2:2";
const SNARE: &str = "snare .:4 A6";
const SHELL: &str = "shell .:4 G3";
