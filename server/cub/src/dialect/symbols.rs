//! Judges each undeclared symbol: first the spawn, then the walls, then the doors that stand between
//! those. What is left can be walked through, which is the guess that does least harm.

use super::spawns::{self, COMPASS};
use super::survey::{Places, Survey};
use crate::kit::{KIT, stand_in};
use crate::legend::Legend;
use crate::text::{FACES, Id, KeySpec, Type};
use crate::{FloorPlan, Role};
use cub3d_sim::Cell;
use std::collections::BTreeMap;

/// Symbols that look like a door, and need only stand like one now and then.
const DOOR_SHAPES: &str = "d|-_=";
/// The bonus alphabet's pickups.
const PICKUPS: [(char, &str); 4] =
    [('*', "medkit"), ('@', "ammo"), (')', "armour"), ('/', "treasure")];
const DECOR: [&str; 5] =
    ["decor-plant", "decor-lamp", "decor-bottles", "decor-globe", "decor-pods"];
/// More dots than these are the floor, and no trail to collect.
const MAX_DOTS: usize = 2_000;
/// A symbol with fewer cells than this is too rare to be a kind of floor.
const MIN_FILL_CELLS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guess {
    Wall,
    /// A door that stands only in the outer wall.
    SealedDoor,
    Door,
    Floor,
    Prop,
    Enemy,
    /// With its name in the kit, as is a spawn.
    Pickup(&'static str),
    Spawn(&'static str),
}

pub type Guesses = BTreeMap<char, Guess>;

impl Guess {
    /// Its name in the kit.
    pub fn name(self, symbol: char, legend: &Legend, has_picture: bool) -> Option<Id> {
        Id::parse(match self {
            Guess::Wall => {
                // With no art of its own, the map gets a different wall for each symbol.
                let has_art = FACES.iter().any(|face| legend.definitions.get(None, face).is_some());
                let kit_wall = stand_in(symbol.to_ascii_lowercase()).map(Id::Kit);
                match kit_wall.filter(|it| KIT.definitions.type_of(*it) == Some(Type::Wall)) {
                    Some(wall) if !has_art && !has_picture => return Some(KIT.as_written(wall)),
                    _ => "wall",
                }
            }
            Guess::SealedDoor => "sealed-door",
            Guess::Door => "door",
            Guess::Floor => "floor",
            Guess::Prop if has_picture => DECOR[0],
            Guess::Prop => DECOR[symbol as usize % DECOR.len()],
            Guess::Enemy => "prowler",
            Guess::Pickup(name) | Guess::Spawn(name) => name,
        })
    }
}

/// `pictured` is what the picture that is named for a symbol seems to show.
pub fn classify(plan: &FloorPlan, legend: &Legend, pictured: Guesses) -> Guesses {
    let is_undeclared = |symbol: char| {
        symbol.is_ascii_graphic()
            && !"01".contains(symbol)
            && !legend.definitions.declares(symbol.into())
    };
    let walls = plan.table(|symbol| {
        let is_wall = legend.meaning(symbol).is_some_and(|it| it.is.is_wall());
        is_wall && !is_undeclared(symbol)
    });
    let survey = Survey { plan, walls };
    let places = survey.places(is_undeclared);
    let has_declared = plan.cells_with(Role::Spawn).any(|it| !is_undeclared(plan.symbol(it)));
    let found = spawns::find(&places, has_declared);
    let mut guesses = Guesses::from_iter(found.guess.map(|(it, name)| (it, Guess::Spawn(name))));

    let is_spawn = |it: char| {
        guesses.contains_key(&it) || (legend.is(it, Type::Player) && !found.demoted.contains(&it))
    };
    let is_spawn = plan.table(is_spawn);
    let spawns = plan.cells().filter(|cell| is_spawn[plan.symbol(*cell) as usize]).collect();
    let is_open = |it: &char| places[*it as usize].cells > 0 && !is_spawn[*it as usize];
    let open = ('!'..='~').filter(is_open).collect();
    let mut judge = Judge { survey, places, legend, pictured, spawns, open, guesses: &mut guesses };
    match legend.options.unknown_as {
        // The flag cannot reach a letter that is a spawn by the format.
        Some(_) => judge.settle(|_, it| COMPASS.contains(&it).then_some(Guess::Wall)),
        None => judge.judge_all(),
    }
    // A character can leave one of these, though the grid has none.
    let unplaced =
        PICKUPS.into_iter().filter(|(it, _)| is_undeclared(*it) && places[*it as usize].cells == 0);
    guesses.extend(unplaced.map(|(symbol, name)| (symbol, Guess::Pickup(name))));
    guesses
}

struct Judge<'a> {
    survey: Survey<'a>,
    places: [Places; 128],
    legend: &'a Legend<'a>,
    pictured: Guesses,
    spawns: Vec<Cell>,
    /// The symbols that are yet to be judged.
    open: Vec<char>,
    guesses: &'a mut Guesses,
}

impl Judge<'_> {
    fn judge_all(&mut self) {
        self.settle(Judge::by_own_keys);
        // Where letters alternate along a wall, each seems to stand free until others are known.
        self.settle(Judge::outer_wall);
        self.settle(Judge::outer_wall);
        self.settle(Judge::inner_wall);
        self.settle(Judge::kindred_wall);
        self.settle(Judge::door);
        self.settle(|judge, symbol| Some(judge.thing(symbol)));
    }

    /// Applies one rule to all the open symbols at once, so that their order does not matter.
    fn settle(&mut self, rule: impl Fn(&Self, char) -> Option<Guess>) {
        let settled: Guesses =
            self.open.iter().filter_map(|it| Some((*it, rule(self, *it)?))).collect();
        self.open.retain(|symbol| !settled.contains_key(symbol));
        let mut has_new_walls = false;
        for (symbol, _) in
            settled.iter().filter(|it| matches!(it.1, Guess::Wall | Guess::SealedDoor))
        {
            (self.survey.walls[*symbol as usize], has_new_walls) = (true, true);
        }
        if has_new_walls && !self.open.is_empty() {
            self.places = self.survey.places(|symbol| self.open.contains(&symbol));
        }
        self.guesses.extend(settled);
    }

    /// Keys such as `D_OPEN_SOUND` fit only one type.
    fn by_own_keys(&self, symbol: char) -> Option<Guess> {
        let keys = self.legend.definitions.table(Some(symbol.into())).keys();
        let specs: Vec<KeySpec> = keys.filter_map(|key| KeySpec::named(key.name)).collect();
        let types =
            [(Type::Wall, Guess::Wall), (Type::Door, Guess::Door), (Type::Billboard, Guess::Prop)];
        let mut fitting =
            types.into_iter().filter(|(is, _)| specs.iter().all(|it| it.applies_to(*is)));
        fitting.next().filter(|_| fitting.next().is_none()).map(|(_, guess)| guess)
    }

    /// The author's program let the symbol touch the void, so it most likely closes the map.
    fn outer_wall(&self, symbol: char) -> Option<Guess> {
        let it = self.places[symbol as usize];
        if symbol == 'D' || self.pictured(symbol) == Some(Guess::Door) {
            let is_tile = it.has(20, it.exposed) && it.passages() == 0;
            return match it.exposed == it.cells {
                true => Some(Guess::SealedDoor),
                false => is_tile.then_some(Guess::Wall),
            };
        }
        // A few cells of a thing, a door or a floor may touch it too.
        let is_floor = it.has(70, it.block) && !it.has(10, it.exposed);
        let is_inside = it.has(50, it.free) || it.has(75, it.passages()) || is_floor;
        (it.has(51, it.exposed) || (it.exposed > 0 && !is_inside)).then_some(Guess::Wall)
    }

    /// Digits and `#` are what walls are drawn with, where they are not `1`.
    fn inner_wall(&self, symbol: char) -> Option<Guess> {
        let it = self.places[symbol as usize];
        let is_wall = match self.pictured(symbol) {
            Some(Guess::Wall) => !it.has(80, it.doorway) || !self.seals(symbol),
            Some(_) => false,
            None if !(symbol.is_ascii_digit() || symbol == '#') => false,
            // Where `2` is the subject's sprite, the digits after it are more sprites.
            None if self.has_key("S") => false,
            None if it.has(70, it.line) && !it.has(50, it.block) && it.cells >= 5 => {
                !it.has(20, it.passages())
            }
            None => {
                let is_built = it.has(80, it.embedded) || it.has(70, it.block);
                is_built && it.cells > 1 && !self.seals(symbol)
            }
        };
        is_wall.then_some(Guess::Wall)
    }

    /// A map that has walls of several digits, or of several capitals, has more of the same.
    fn kindred_wall(&self, symbol: char) -> Option<Guess> {
        let it = self.places[symbol as usize];
        let walls = |is_kin: fn(&char) -> bool| {
            let kin = self
                .guesses
                .iter()
                .filter(|(other, guess)| is_kin(other) && **guess == Guess::Wall);
            if is_kin(&symbol) { kin.count() } else { 0 }
        };
        let (digits, capitals) = (walls(char::is_ascii_digit), walls(char::is_ascii_uppercase));
        let is_joined = !it.has(30, it.free);
        let is_wall = match self.pictured(symbol) {
            Some(_) => false,
            None if capitals >= 2 => {
                is_joined && symbol != 'D' && (it.exposed > 0 || !it.has(80, it.passages()))
            }
            None => {
                (digits >= 2 || (digits == 1 && is_joined))
                    && !it.has(50, it.passages())
                    && !self.seals(symbol)
            }
        };
        is_wall.then_some(Guess::Wall)
    }

    fn door(&self, symbol: char) -> Option<Guess> {
        let it = self.places[symbol as usize];
        let is_door = match self.pictured(symbol) {
            Some(shown) => {
                shown == Guess::Door || (shown == Guess::Wall && it.has(80, it.passages()))
            }
            None if symbol == 'D' => true,
            None if DOOR_SHAPES.contains(symbol) => it.has(50, it.passages()),
            None => {
                it.has(80, it.doorway)
                    || (it.has(80, it.passages()) && self.may_bar_corridors(symbol))
            }
        };
        is_door.then_some(Guess::Door)
    }

    /// In a maze, anything stands in a corridor, so that alone makes no door. A door `A` often has
    /// a key `a`.
    fn may_bar_corridors(&self, symbol: char) -> bool {
        let it = self.places[symbol as usize];
        let has_twin =
            symbol.is_ascii_uppercase() && self.open.contains(&symbol.to_ascii_lowercase());
        let lacks_door = self.has_key("DO") && !self.open.contains(&'D');
        has_twin || lacks_door || it.has(50, it.doorway)
    }

    fn thing(&self, symbol: char) -> Guess {
        let it = self.places[symbol as usize];
        let is_fill = it.has(50, it.block) && it.cells >= MIN_FILL_CELLS;
        let is_only_floor = || {
            let has_floor = self.survey.plan.roles.contains(&Role::Floor);
            let is_commonest =
                self.open.iter().all(|other| self.places[*other as usize].cells <= it.cells);
            !has_floor && is_commonest
        };
        let pickup = PICKUPS.iter().find(|(known, _)| *known == symbol);
        match (self.pictured(symbol), pickup) {
            (Some(shown @ (Guess::Enemy | Guess::Pickup(_))), _) => shown,
            (Some(_), _) => Guess::Prop,
            _ if symbol.is_ascii_digit() && self.has_key("S") => Guess::Prop,
            (_, Some((_, name))) => Guess::Pickup(name),
            _ if is_only_floor() => Guess::Floor,
            _ if symbol == '.' && it.cells <= MAX_DOTS => Guess::Pickup("treasure"),
            _ if symbol == '.' || is_fill => Guess::Floor,
            _ => Guess::Prop,
        }
    }

    fn pictured(&self, symbol: char) -> Option<Guess> {
        self.pictured.get(&symbol).copied()
    }

    fn has_key(&self, key: &'static str) -> bool {
        self.legend.definitions.get(None, key).is_some()
    }

    /// Whether a wall there would keep players from anything.
    fn seals(&self, symbol: char) -> bool {
        let reach = |barred| self.survey.reach(&self.spawns, barred, symbol);
        reach(Some(symbol)) < reach(None)
    }
}
