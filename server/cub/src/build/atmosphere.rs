//! Areas, light and fog.

use super::{Builder, Keys};
use crate::grid::neighbours;
use crate::kit::KIT;
use crate::text::{Entry, Type, Value};
use crate::{Code, FloorPlan, LoadReport, Role};
use cub3d_protocol::level::{Area, Atmosphere, Fog, Lamp, Level, Medium, Rgb, Surface};
use cub3d_protocol::limits::MAX_LAMPS;

const DEFAULT_FOG_CELLS: f64 = 24.0;
const DEFAULT_LAMP_CELLS: f64 = 4.0;

impl Builder<'_> {
    pub(super) fn atmosphere(&mut self, plan: &FloorPlan, keys: &Keys) -> Atmosphere {
        let mut surface = |name| {
            let own = self.surface(keys.get(name));
            own.or_else(|| self.surface(KIT.get(None, name))).unwrap_or(Surface::Colour(Rgb::BLACK))
        };
        let unmarked = Area {
            floor: surface("F"),
            ceiling: surface("C"),
            open: keys.flag("SKY").unwrap_or(true),
            ambient: keys.colour("AMBIENT").unwrap_or(Rgb::WHITE),
        };
        let (mut areas, mut marked) = (vec![unmarked], [0; 128]);
        for (symbol, is) in self.legend.definitions.declared() {
            if is == Type::Area && plan.symbols.contains(&(symbol as u8)) {
                marked[symbol as usize] = areas.len() as u8;
                areas.push(self.area(symbol, unmarked));
            }
        }
        let cell_areas = if areas.len() > 1 { spread(plan, &marked, &areas) } else { Vec::new() };
        let distance = keys.number("FOG_DISTANCE").unwrap_or(DEFAULT_FOG_CELLS) as f32;
        let fog = keys.colour("FOG").map(|colour| Fog { colour, distance });
        Atmosphere { areas, cell_areas, fog }
    }

    fn area(&mut self, symbol: char, unmarked: Area) -> Area {
        let keys = Keys::new([self.legend.definitions.table(Some(symbol))]);
        let ceiling = self.surface(keys.get("C"));
        Area {
            floor: self.surface(keys.get("F")).unwrap_or(unmarked.floor),
            ceiling: ceiling.unwrap_or(unmarked.ceiling),
            open: keys.flag("SKY").unwrap_or(unmarked.open && ceiling.is_none()),
            ambient: keys.colour("AMBIENT").unwrap_or(unmarked.ambient),
        }
    }

    fn surface(&mut self, entry: Option<&Entry>) -> Option<Surface> {
        match entry?.value {
            Value::Colour(colour) => Some(Surface::Colour(colour)),
            Value::Text => {
                self.files.named(&entry?.span, Medium::Picture, self.report).map(Surface::Picture)
            }
            _ => None,
        }
    }
}

pub fn lamp(keys: &Keys) -> Option<Lamp> {
    let radius = keys.number("LIGHT_RADIUS").unwrap_or(DEFAULT_LAMP_CELLS) as f32;
    keys.colour("LIGHT").filter(|it| *it != Rgb::BLACK).map(|colour| Lamp { colour, radius })
}

pub fn limit_lamps(level: &Level, report: &mut LoadReport) {
    let lamps = level.lamp_count();
    if lamps > MAX_LAMPS {
        let help = format!("the limit is {MAX_LAMPS}; `AMBIENT` can light a whole area");
        report.at(None, Code::Limit, format!("{lamps} cells of the grid give light"), help);
    }
}

/// Each cell of a room takes the area of the marker that is the shortest walk from it.
fn spread(plan: &FloorPlan, marked: &[u8; 128], areas: &[Area]) -> Vec<u8> {
    let mut ids: Vec<u8> = plan.symbols.iter().map(|symbol| marked[usize::from(*symbol)]).collect();
    let mut flood = plan.flood();
    (0..ids.len()).filter(|index| ids[*index] != 0).for_each(|it| flood.start_at(plan.cell(it)));
    let id_at = |ids: &[u8], cell| plan.index(cell).map_or(0, |index| ids[index]);
    let is_room = |role| {
        matches!(role, Role::Floor | Role::Spawn | Role::Prop | Role::Drop | Role::Character)
    };
    while let Some(cell) = flood.next(|_, to| is_room(plan.role(to))) {
        if let Some((index, from)) = plan.index(cell).zip(flood.previous(cell)) {
            ids[index] = id_at(&ids, from);
        }
    }
    // A doorway or a window belongs to a room beside it, and has a roof if one of them has.
    for index in (0..ids.len()).filter(|index| !is_room(plan.roles[*index])) {
        let rooms = neighbours(plan.cell(index)).into_iter().filter(|it| is_room(plan.role(*it)));
        let beside = rooms.map(|cell| id_at(&ids, cell));
        ids[index] = beside.min_by_key(|id| areas[usize::from(*id)].open).unwrap_or(0);
    }
    ids
}
