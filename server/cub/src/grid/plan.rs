//! The grid seen from above: each cell's symbol, and the part that it plays.

use cub3d_sim::{Cell, Flood};
use std::collections::BTreeMap;

/// The most of a grid that a sketch shows.
const SKETCH_COLUMNS: i32 = 100;
/// North, south, west and east.
const STEPS: [(i32, i32); 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Void,
    Floor,
    Wall,
    /// A wall that is not hard.
    Curtain,
    /// A hard wall below eye level. It stops a walk, but would show the void behind it.
    Railing,
    /// A wall that sinks or slides. Like a door, it closes nothing.
    MovingWall,
    Door,
    Elevator,
    /// An elevator that is not hard.
    SoftElevator,
    Spawn,
    Prop,
    Drop,
    Character,
    /// A symbol that cannot be a cell.
    Unknown,
}

impl Role {
    /// An unknown symbol encloses too, so that it is one fault and not the cause of others.
    pub(crate) fn encloses(self) -> bool {
        matches!(self, Role::Wall | Role::Elevator | Role::Unknown)
    }

    pub(crate) fn is_open(self) -> bool {
        self != Role::Void && !self.encloses()
    }
}

#[derive(Clone, Debug)]
pub struct FloorPlan {
    pub width: usize,
    pub height: usize,
    /// The index of the first row among the file's lines.
    pub(crate) first_line: usize,
    /// In reading order. All whitespace is a space, and all that is not ASCII is `FOREIGN`.
    pub(crate) symbols: Vec<u8>,
    pub(crate) roles: Vec<Role>,
    /// Each cell of a teleporter, and where it leads.
    pub(crate) teleports: BTreeMap<Cell, Cell>,
}

impl FloorPlan {
    const FOREIGN: u8 = 0x7f;

    pub(crate) fn byte_of(symbol: char) -> u8 {
        if symbol.is_ascii() { symbol as u8 } else { FloorPlan::FOREIGN }
    }

    pub fn role(&self, cell: Cell) -> Role {
        self.index(cell).map_or(Role::Void, |index| self.roles[index])
    }

    /// Up to `rows` numbered rows around the first fault, with faults as `X` and a trail as `·`.
    pub fn sketch(&self, faults: &[Cell], trail: &[Cell], rows: usize) -> Vec<String> {
        let centre = faults.first().copied().unwrap_or(Cell::new(0, 0));
        let window = |centre: i32, shown: i32, size: usize| {
            let start = (centre - shown / 2).min(size as i32 - shown).max(0);
            start..(start + shown).min(size as i32)
        };
        let xs = window(centre.x, SKETCH_COLUMNS, self.width);
        let ys = window(centre.y, rows as i32, self.height);
        let shown = |x, y| match self.symbol(Cell::new(x, y)) {
            symbol @ ' '..='~' => symbol,
            _ => char::REPLACEMENT_CHARACTER,
        };
        let mut canvas: Vec<Vec<char>> =
            ys.clone().map(|y| xs.clone().map(|x| shown(x, y)).collect()).collect();
        let marks =
            trail.iter().map(|cell| (cell, '·')).chain(faults.iter().map(|cell| (cell, 'X')));
        for (cell, mark) in marks.filter(|(cell, _)| xs.contains(&cell.x) && ys.contains(&cell.y)) {
            canvas[(cell.y - ys.start) as usize][(cell.x - xs.start) as usize] = mark;
        }
        let numbered = (self.first_line + ys.start as usize + 1..).zip(canvas);
        let line = |(line, row)| format!("{line:5} : {}", String::from_iter::<Vec<char>>(row));
        numbered.map(|row| line(row).trim_end().to_owned()).collect()
    }

    pub fn symbol(&self, cell: Cell) -> char {
        self.index(cell).map_or(' ', |index| self.symbols[index].into())
    }

    pub fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell::new((index % self.width) as i32, (index / self.width) as i32)
    }

    pub(crate) fn touches_void(&self, cell: Cell) -> bool {
        neighbours(cell).iter().any(|next| self.role(*next) == Role::Void)
    }

    pub(crate) fn flood(&self) -> Flood {
        Flood::new(Cell::default(), self.width as i32, self.height as i32, STEPS)
    }

    /// Visits all that is joined to `starts` by open cells and teleporters.
    pub(crate) fn walk(
        &self,
        flood: &mut Flood,
        starts: impl IntoIterator<Item = Cell>,
    ) -> impl Iterator<Item = Cell> {
        starts.into_iter().for_each(|start| flood.start_at(start));
        std::iter::from_fn(move || {
            let cell = flood.next(|_, to| self.role(to).is_open())?;
            self.teleports.get(&cell).into_iter().for_each(|end| flood.start_at(*end));
            Some(cell)
        })
    }

    /// The cells of a symbol, in groups that touch. The groups are in the reading order of their
    /// first cells.
    pub(crate) fn patches(&self, symbol: char) -> Vec<Vec<Cell>> {
        let (mut flood, is_its) = (self.flood(), |cell| self.symbol(cell) == symbol);
        let cells = self.cells().filter(|cell| is_its(*cell));
        let patches = cells.map(|cell| flood.spread([cell], is_its).collect::<Vec<_>>());
        patches.filter(|patch| !patch.is_empty()).collect()
    }

    /// Turns the spaces that are joined to the outside into void, and the others into floor. The
    /// void enters a space only where `may_enter` its index.
    pub(crate) fn mark_void(&mut self, may_enter: impl Fn(usize) -> bool) {
        let spaces = self.symbols.iter().zip(&mut self.roles).filter(|it| *it.0 == b' ');
        spaces.for_each(|(_, role)| *role = Role::Floor);
        let (width, height) = (self.width as i32, self.height as i32);
        let ends = (0..height).flat_map(|y| [Cell::new(0, y), Cell::new(width - 1, y)]);
        let border = (0..width).flat_map(|x| [Cell::new(x, 0), Cell::new(x, height - 1)]);
        let index = |cell: Cell| (cell.y * width + cell.x) as usize;
        let mut flood = self.flood();
        let is_space = |cell| self.symbols[index(cell)] == b' ' && may_enter(index(cell));
        for cell in flood.spread(border.chain(ends), is_space) {
            self.roles[index(cell)] = Role::Void;
        }
    }

    /// How many cells that can be walked on touch the void, in reach of a player or not.
    pub(crate) fn exposed_floor(&self) -> usize {
        self.cells().filter(|it| self.role(*it).is_open() && self.touches_void(*it)).count()
    }

    /// Indexed by symbol. Those that are not in the grid have the default.
    pub(crate) fn table<T: Default>(&self, look_up: impl Fn(char) -> T) -> [T; 128] {
        let mut is_used = [false; 128];
        self.symbols.iter().for_each(|symbol| is_used[usize::from(*symbol)] = true);
        std::array::from_fn(
            |at| if is_used[at] { look_up(char::from(at as u8)) } else { T::default() },
        )
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width as i32;
        (0..self.height as i32).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// In reading order.
    pub(crate) fn cells_with(&self, role: Role) -> impl Iterator<Item = Cell> {
        let found = self.roles.iter().enumerate().filter(move |(_, other)| **other == role);
        found.map(|(index, _)| self.cell(index))
    }
}

pub fn neighbours(cell: Cell) -> [Cell; 4] {
    STEPS.map(|(east, south)| cell.offset(east, south))
}
