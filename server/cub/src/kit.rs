//! The built-in definitions that stand in for what a map leaves undefined.
//!
//! They have a namespace of their own, so the kit's item `P` never meets a map's wall `P`.

use crate::text::{self, Definitions, Layout};
use crate::{LoadReport, Project, Source};
use std::sync::LazyLock;

pub const PLACEHOLDER: &str = "assets/art/placeholder.bmp";
pub const DOOR: char = 'D';
pub const GUN: char = 'P';
pub const MELEE: char = 'K';

pub static KIT: LazyLock<Definitions> = LazyLock::new(|| {
    let text = "INCLUDE assets/kit/player.cub\nINCLUDE assets/kit/classic.cub".to_owned();
    let source = Source::Text { name: "kit".into(), text };
    let mut report = LoadReport::default();
    let kit = text::read(Layout::Kit, &source, Project::default(), &mut report);
    kit.map(|kit| kit.definitions).unwrap_or_default()
});

/// The kit's symbol that stands in for one of the bonus alphabet.
pub fn stand_in(symbol: char) -> Option<char> {
    let is_own = |symbol: &char| "23456789opq.(*@)/".contains(*symbol);
    match symbol {
        'A' | 'D' | 'd' => Some(DOOR),
        _ if is_own(&symbol) => Some(symbol),
        _ if symbol.is_ascii_lowercase() || symbol.is_ascii_punctuation() => {
            let others = ('a'..='z').chain(('!'..='~').filter(char::is_ascii_punctuation));
            let others = others.filter(|other| !is_own(other) && *other != 'd');
            others.zip(('2'..='9').cycle()).find(|(other, _)| *other == symbol).map(|pair| pair.1)
        }
        _ => None,
    }
}
