//! Finds the spawn of a map that has its own symbol for one, or that builds walls of `N S E W`.

use super::survey::Places;

pub const COMPASS: [char; 4] = ['N', 'S', 'E', 'W'];
const ARROWS: [char; 4] = ['^', 'v', '>', '<'];
/// What projects use for a spawn, the surest first, and the kit's name for each.
const HABITS: [(char, &str); 11] = [
    ('P', "spawn"),
    ('^', "spawn-north"),
    ('>', "spawn-east"),
    ('<', "spawn-west"),
    ('n', "spawn-north"),
    ('s', "spawn-south"),
    ('w', "spawn-west"),
    ('e', "spawn-east"),
    ('v', "spawn-south"),
    ('p', "spawn"),
    ('@', "spawn"),
];

#[derive(Default)]
pub struct Spawns {
    /// The compass letters that are no spawns here.
    pub demoted: Vec<char>,
    /// The symbol that is the spawn in their place, and its name in the kit.
    pub guess: Option<(char, &'static str)>,
}

/// `places` has the undeclared symbols and the compass letters. `has_declared` tells whether the
/// grid has a spawn of the map's own.
pub fn find(places: &[Places; 128], has_declared: bool) -> Spawns {
    let of = |symbol: char| places[symbol as usize];
    let used = COMPASS.into_iter().filter(|letter| of(*letter).cells > 0);
    // One spawn in the outer wall is a slip, and stays a leak.
    let (walls, spawns): (Vec<char>, Vec<char>) = used.partition(|it| of(*it).exposed > 1);
    let best = |among: &dyn Fn(char) -> bool| {
        let is_inside = |symbol| of(symbol).cells > 0 && of(symbol).exposed == 0;
        let habits = HABITS.into_iter().filter(|(symbol, _)| among(*symbol) && is_inside(*symbol));
        habits.min_by_key(|(symbol, _)| of(*symbol).cells > 1)
    };
    let arrow = best(&|symbol| ARROWS.contains(&symbol) && of(symbol).cells == 1);
    match best(&|_| true) {
        // Then letters are the map's tiles, and those inside it are no spawns either.
        _ if !walls.is_empty() && arrow.is_some() => {
            Spawns { demoted: [walls, spawns].concat(), guess: arrow }
        }
        _ if has_declared || !spawns.is_empty() => Spawns { demoted: walls, guess: None },
        Some(guess) => Spawns { demoted: walls, guess: Some(guess) },
        None => Spawns::default(),
    }
}
