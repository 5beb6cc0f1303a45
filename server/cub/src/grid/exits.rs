//! Whether players can get to each elevator, with the keys that they can find on the way.

use super::Survey;
use super::enclosure::is_open;
use super::flood::Flood;
use super::plan::{Role, neighbours};
use crate::legend::{Meaning, Origin};
use crate::text::{Type, Value};
use crate::{Code, LoadReport};
use cub3d_sim::Cell;
use std::collections::BTreeSet;

impl Survey<'_> {
    /// `unlocked` has spread through every door.
    pub(super) fn check_exits(&self, unlocked: &Flood, report: &mut LoadReport) {
        let mut warned = BTreeSet::new();
        for cell in self.exits_missed_by(unlocked) {
            let message = format!("no player can reach the elevator `{}`", self.plan.symbol(cell));
            let help = "open a way to it from a spawn";
            self.mark(vec![cell], Vec::new(), Code::UnreachableExit, &message, help, report);
            warned.insert(cell);
        }
        let stuck: [bool; 128] =
            std::array::from_fn(|symbol| self.is_stuck(char::from(symbol as u8)));
        let is_stuck = |index: usize| stuck[usize::from(self.plan.symbols[index])];
        if let Some((flood, doors)) = self.flood_up_to(is_stuck) {
            for cell in self.exits_missed_by(&flood).filter(|cell| warned.insert(*cell)) {
                let symbol = self.plan.symbol(cell);
                let message =
                    format!("the elevator `{symbol}` is behind a door that nothing opens");
                let help = "set TARGETABLE TRUE for one of the doors marked X";
                self.mark(doors.clone(), Vec::new(), Code::UnreachableExit, &message, help, report);
            }
        }
        let Some((flood, locked)) = self.flood_with_keys(is_stuck) else { return };
        let keys: BTreeSet<_> = locked.iter().map(|(key, _)| format!("`{key}`")).collect();
        let keys = Vec::from_iter(keys).join(" or ");
        for cell in self.exits_missed_by(&flood).filter(|cell| !warned.contains(cell)) {
            let symbol = self.plan.symbol(cell);
            let message =
                format!("the elevator `{symbol}` is behind a door whose key no player can reach");
            let help = format!("put a drop that holds {keys} on this side of the doors marked X");
            let doors = locked.iter().map(|(_, door)| *door).collect();
            self.mark(doors, Vec::new(), Code::UnreachableExit, &message, &help, report);
        }
    }

    /// One usable cell is enough: the others with its symbol may be the elevator's walls.
    fn exits_missed_by(&self, flood: &Flood) -> impl Iterator<Item = Cell> + use<'_> {
        let is_reached = |cell: &Cell| neighbours(*cell).into_iter().any(|it| flood.reached(it));
        let elevators =
            || self.plan.cells_with(Role::Elevator).chain(self.plan.cells_with(Role::SoftElevator));
        let mut settled: BTreeSet<char> =
            elevators().filter(is_reached).map(|cell| self.plan.symbol(cell)).collect();
        elevators().filter(move |cell| {
            let symbol = self.plan.symbol(*cell);
            settled.insert(symbol)
                && self.legend.definitions.get(Some(symbol), "MAP_PATH").is_some()
        })
    }

    /// Also gives the stuck doors that stopped it. None if there are no such doors.
    fn flood_up_to(&self, is_stuck: impl Fn(usize) -> bool) -> Option<(Flood<'_>, Vec<Cell>)> {
        let is_stuck_at = |cell: &Cell| self.plan.index(*cell).is_some_and(&is_stuck);
        self.plan.cells_with(Role::Door).find(is_stuck_at)?;
        let (mut flood, mut doors) = (Flood::new(self.plan), Vec::new());
        let open = |index: usize| is_open(self.plan.roles[index]) && !is_stuck(index);
        flood.spread(self.plan.cells_with(Role::Spawn), open, |cell| {
            doors.extend(neighbours(cell).into_iter().filter(is_stuck_at));
        });
        (!doors.is_empty()).then_some((flood, doors))
    }

    /// Whether it is a door that the action key does not work.
    fn is_stuck(&self, symbol: char) -> bool {
        self.legend.meaning(symbol).is_some_and(|Meaning { is, origin }| {
            let flag = self.legend.definitions.get(Some(symbol), "TARGETABLE");
            is == Type::Door
                && !flag.and_then(|it| it.value.flag()).unwrap_or(origin != Origin::Declared)
        })
    }

    /// Also gives the doors that stopped it, each with its key. None if there are no such doors.
    fn flood_with_keys(
        &self,
        is_stuck: impl Fn(usize) -> bool,
    ) -> Option<(Flood<'_>, Vec<(char, Cell)>)> {
        let by_symbol = |look_up: fn(&Self, char) -> Option<char>| -> [Option<char>; 128] {
            std::array::from_fn(|symbol| look_up(self, char::from(symbol as u8)))
        };
        let (needs, gives) = (by_symbol(Self::key_needed_by), by_symbol(Self::item_left_by));
        let lock_at = |cell| needs[self.plan.symbol(cell) as usize];
        self.plan.cells_with(Role::Door).find_map(lock_at)?;

        let (mut flood, mut found, mut locked) =
            (Flood::new(self.plan), BTreeSet::new(), Vec::new());
        let mut starts: Vec<Cell> = self.plan.cells_with(Role::Spawn).collect();
        while !starts.is_empty() {
            let held = found.clone();
            let open = |index: usize| {
                let lock = needs[usize::from(self.plan.symbols[index])];
                is_open(self.plan.roles[index])
                    && !is_stuck(index)
                    && lock.is_none_or(|key| held.contains(&key))
            };
            flood.spread(starts, open, |cell| {
                found.extend(gives[self.plan.symbol(cell) as usize]);
                locked
                    .extend(neighbours(cell).into_iter().filter_map(|it| Some((lock_at(it)?, it))));
            });
            let opened = locked.extract_if(.., |(key, _)| found.contains(key));
            starts = opened.map(|(_, door)| door).filter(|door| !flood.reached(*door)).collect();
        }
        (!locked.is_empty()).then_some((flood, locked))
    }

    fn named_by(&self, symbol: char, key: &'static str) -> Option<char> {
        self.legend.definitions.get(Some(symbol), key)?.value.id()
    }

    fn key_needed_by(&self, symbol: char) -> Option<char> {
        let is_door = self.legend.meaning(symbol)?.is == Type::Door;
        let is_key = |key: &char| self.legend.definitions.type_of(*key) == Some(Type::Key);
        self.named_by(symbol, "KEY").filter(|key| is_door && is_key(key))
    }

    /// What a drop holds, or what a character leaves when it is killed.
    fn item_left_by(&self, symbol: char) -> Option<char> {
        let definitions = self.legend.definitions;
        let is = |flag| {
            definitions.get(Some(symbol), flag).is_some_and(|it| it.value == Value::Flag(true))
        };
        match definitions.type_of(symbol)? {
            Type::Drop => self.named_by(symbol, "ITEM"),
            Type::Character if is("DROP_ITEMS") && is("TARGETABLE") => {
                self.named_by(self.named_by(symbol, "DROP")?, "ITEM")
            }
            _ => None,
        }
    }
}
