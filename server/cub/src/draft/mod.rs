//! A map as an editor needs it: drawn even while it is invalid, and written to cell by cell.

mod spelling;

use crate::legend::Legend;
use crate::text::{Rows, Spacing, is_blank, is_comment, is_space};
use crate::{Code, FloorPlan, LoadReport, Map};
use cub3d_protocol::level::Level;
use cub3d_protocol::limits::{MAX_GRID_CELLS, MAX_GRID_SIDE};
use cub3d_sim::Cell;
use std::collections::{BTreeMap, VecDeque};

pub use spelling::Spelling;

/// A map whose grid could be read.
pub struct Draft {
    /// The level as far as it could be built. None if no client would take it.
    pub map: Option<Map>,
    /// How this map writes each of the kit's names. A name is absent if no symbol is left for it.
    pub spellings: BTreeMap<String, Spelling>,
    rows: Rows,
    size: (usize, usize),
}

impl Draft {
    pub(crate) fn new(
        rows: &Rows,
        plan: &FloorPlan,
        legend: &Legend,
        map: &Map,
        report: &LoadReport,
    ) -> Draft {
        let is_drawable = report.is_valid()
            || (!report.has(Code::Limit) && Level::decode(&map.level.encode()).is_ok());
        Draft {
            map: is_drawable.then(|| map.clone()),
            spellings: spelling::of_the_kit(rows, plan, legend),
            rows: rows.clone(),
            size: (plan.width, plan.height),
        }
    }

    /// The map's text, with `symbol` in each of `cells` and `declaration` at the end of the header.
    /// The grid grows to take cells that lie outside it. Lines end in LF.
    pub fn paint(
        &self,
        cells: &[Cell],
        symbol: char,
        declaration: Option<&str>,
    ) -> Result<String, String> {
        let Rows { document, lines, .. } = &self.rows;
        let text = |at| document.line(at).to_owned();
        let mut header: Vec<String> = (0..lines.start).map(text).collect();
        if let Some(declaration) = declaration {
            let last_key = header.iter().rposition(|line| !is_blank(line) && !is_comment(line));
            let place = last_key.map_or(0, |at| at + 1);
            header.insert(place, declaration.to_owned());
            header.extend((place + 1 == header.len()).then(String::new));
        }
        let rows = self.painted_rows(cells, symbol)?;
        let below = (lines.end..document.line_count()).map(text);
        Ok(header.into_iter().chain(rows).chain(below).collect::<Vec<_>>().join("\n"))
    }

    fn painted_rows(&self, cells: &[Cell], symbol: char) -> Result<Vec<String>, String> {
        let (width, height) = (self.size.0 as i64, self.size.1 as i64);
        let places = cells.iter().map(|cell| (i64::from(cell.x), i64::from(cell.y)));
        // There is nothing to rub out beyond the grid.
        let is_inside = |&(x, y): &_| (0..width).contains(&x) && (0..height).contains(&y);
        let places = places.filter(|place| symbol != ' ' || is_inside(place));
        let (left, top, right, bottom) =
            places.clone().fold((0, 0, width, height), |(left, top, right, bottom), (x, y)| {
                (x.min(left), y.min(top), right.max(x + 1), bottom.max(y + 1))
            });
        let (across, down) = (right - left, bottom - top);
        if across.max(down) > MAX_GRID_SIDE as i64 || across * down > MAX_GRID_CELLS as i64 {
            return Err(format!(
                "a grid may have {MAX_GRID_CELLS} cells, and {MAX_GRID_SIDE} on a side"
            ));
        }

        let mut grid: VecDeque<_> = (top..bottom).map(|y| self.cells_of(y, -left)).collect();
        for (x, y) in places {
            let (row, x) = (&mut grid[(y - top) as usize], (x - left) as usize);
            row.resize(row.len().max(x + 1), ' ');
            row[x] = symbol;
            row.truncate(row.iter().rposition(|it| *it != ' ').map_or(0, |last| last + 1));
        }
        while grid.pop_front_if(|row| row.is_empty()).is_some() {}
        while grid.pop_back_if(|row| row.is_empty()).is_some() {}
        let is_spread_out = matches!(self.rows.spacing, Spacing::Separated | Spacing::Packed);
        let has_commas = || (0..self.size.1).any(|y| self.rows.row(y).contains(','));
        let separator = is_spread_out.then(|| if has_commas() { ',' } else { ' ' });
        let written = |row: Vec<char>| {
            let spread = row.into_iter().flat_map(|cell| separator.into_iter().chain([cell]));
            spread.skip(separator.iter().count()).collect()
        };
        Ok(grid.into_iter().map(written).collect())
    }

    /// One character for each cell of a row, after `indent` spaces. Tabs become the spaces that
    /// they were read as, or a new gap could change how they are read.
    fn cells_of(&self, y: i64, indent: i64) -> Vec<char> {
        let mut row = Vec::new();
        let Some(y) = usize::try_from(y).ok().filter(|y| *y < self.size.1) else { return row };
        for (x, symbol) in self.rows.cells(y) {
            row.resize(indent as usize + x, ' ');
            row.push(if is_space(symbol) { ' ' } else { symbol });
        }
        row
    }
}
