//! Resolves a plan and its definitions into a level. Kinds and files are made on first use, so
//! a map that includes the whole kit sends only the part that it needs.

mod assets;
mod cache;
mod exits;
mod goal;
mod item;
mod kind;
mod mechanism;
mod media;
mod strip;
mod wiring;

pub use cache::AssetCache;

use crate::grid::neighbours;
use crate::keys::Keys;
use crate::kit::KIT;
use crate::legend::Legend;
use crate::text::{Definition, Id, Rows, Span, Type, Value};
use crate::{Code, FloorPlan, LoadReport, Map, Role};
use assets::Assets;
use cub3d_protocol::Goal;
use cub3d_protocol::level::{
    Area, Atmosphere, Controller, Face, FileId, Fog, Form, Item, Kind, KindId, Level, Medium,
    Placement, Pose, Rgb, Sound, Stock, Surface, Workings,
};
use cub3d_protocol::limits::{MAX_LAMPS, MAX_LEVEL_TEXT_CHARS, MAX_MECHANISMS};
use cub3d_sim::{Angle, Cell, ItemId};
use std::collections::{BTreeMap, HashMap};
use strip::Cut;

/// In the order of `Face`.
const COMPASS: [(&str, Face, Angle); 4] = [
    ("NORTH", Face::North, Angle::NORTH),
    ("SOUTH", Face::South, Angle::SOUTH),
    ("EAST", Face::East, Angle::EAST),
    ("WEST", Face::West, Angle::WEST),
];
const DEFAULT_FOG_CELLS: f64 = 24.0;
const MAX_AREAS: usize = 1 << u8::BITS;
const DEFAULT_MAX_HEALTH: u32 = 100;
/// How far `FACING AUTO` looks for room, in cells.
const FACING_RANGE: i32 = 8;

/// What decides which kind each cell of a symbol is. It is looked up once, and not for every cell.
#[derive(Clone, Copy, Default)]
struct Habits {
    is: Option<Type>,
    /// A door that takes its direction from the walls beside it.
    turns_to_fit: bool,
    facing: Option<&'static str>,
    /// A spawn that an AI plays too.
    is_driven: bool,
}

impl Habits {
    fn of(symbol: char, legend: &Legend) -> Habits {
        let (keys, is) = (legend.keys(symbol), legend.meaning(symbol).map(|meaning| meaning.is));
        let is_undeclared = !legend.definitions.declares(symbol.into());
        let driver = keys.clone().or([legend.definitions.table(None)]).controller();
        Habits {
            is,
            turns_to_fit: is_undeclared || keys.word("DIRECTION") == Some("AUTO"),
            facing: keys.word("FACING"),
            is_driven: matches!(driver, Controller::Enemy | Controller::Dumb),
        }
    }
}

/// One symbol can stand for several kinds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Variant {
    Plain,
    /// A door that is turned to fit, or a prop that does not face east.
    Turned(Face),
    /// A plain door beside the void.
    WalledUp,
    /// The character that a spawn's AI drives.
    Driven,
    /// This team's flag.
    Flag(u8),
}

struct Builder<'a> {
    legend: &'a Legend<'a>,
    report: &'a mut LoadReport,
    assets: Assets,
    /// By the document that names a path, the path, whether a picture is wanted, and its cut.
    file_ids: HashMap<(usize, String, bool, Option<Cut>), Vec<FileId>>,
    /// How many frames have been put in the level so far.
    frames: usize,
    kinds: Vec<Kind>,
    /// Indexed by symbol, or by a name's initial.
    kind_ids: [Vec<(Id, Variant, KindId)>; 128],
    habits: [Habits; 128],
    items: Vec<Item>,
    item_ids: BTreeMap<Id, ItemId>,
    stocks: Vec<Stock>,
    /// The definition that each kind after the void and the floor was made from.
    origins: Vec<(Id, Type, KindId)>,
    exits: Vec<(KindId, Span)>,
    spawns: Vec<Placement>,
    placements: Vec<Placement>,
}

pub fn build(rows: &Rows, plan: &FloorPlan, legend: &Legend, report: &mut LoadReport) -> Map {
    let map = &rows.document;
    let mut builder = Builder {
        legend,
        report,
        assets: Assets::new(legend.options.asset_cache.clone()),
        file_ids: HashMap::new(),
        frames: 0,
        kinds: vec![empty(' ', Form::Void), empty('0', Form::Floor)],
        kind_ids: std::array::from_fn(|_| Vec::new()),
        habits: plan.table(|symbol| Habits::of(symbol, legend)),
        items: Vec::new(),
        item_ids: BTreeMap::new(),
        stocks: vec![Stock::default()],
        origins: Vec::new(),
        exits: Vec::new(),
        spawns: Vec::new(),
        placements: Vec::new(),
    };
    builder.declare_items();
    let mut cells: Vec<_> = (0..plan.roles.len()).map(|index| builder.fill(plan, index)).collect();
    builder.place_flags(plan, rows);
    let waves = (legend.options.goal == Goal::Waves).then(|| builder.wave_kit());
    let wiring = builder.wire((plan, rows), &mut cells);
    let keys = Keys::new([legend.definitions.table(None)]);
    let level = Level {
        name: map.source.file_name().chars().take(MAX_LEVEL_TEXT_CHARS).collect(),
        title: keys.text("TITLE"),
        message: keys.text("MESSAGE"),
        lone_message: keys.text("LONE_MESSAGE"),
        width: plan.width as u16,
        height: plan.height as u16,
        cells,
        atmosphere: builder.atmosphere(plan, &keys),
        sky: builder.sprite(&keys, "BACKGROUND_SPRITE"),
        music: builder.sound(&keys, "BACKGROUND_SOUND"),
        fight_music: builder.sound(&keys, "FIGHT_SOUND"),
        entry_sound: builder.sound(&keys, "ENTRY_SOUND"),
        friendly_fire: keys.is("FRIENDLY_FIRE"),
        has_solid_team_mates: keys.is("SOLID_TEAM_MATES"),
        is_arena: keys.is("ARENA"),
        waves,
        hud: builder.hud(&keys),
        teleports: builder.teleports(plan),
        stocks: builder.stocks,
        par_seconds: keys.number("PAR").map(|it| it as u32),
        kinds: builder.kinds,
        items: builder.items,
        files: builder.assets.list.iter().map(|file| file.reference).collect(),
    };
    let lamps = level.lamp_count();
    if lamps > MAX_LAMPS {
        let help = format!("the limit is {MAX_LAMPS}; `AMBIENT` can light a whole area");
        builder.report.at(None, Code::Limit, format!("{lamps} cells of the grid give light"), help);
    }
    let mechanisms = level.mechanisms().count();
    if mechanisms > MAX_MECHANISMS {
        let message = format!("{mechanisms} cells of the grid are switches, move or hear a signal");
        builder.report.at(None, Code::Limit, message, format!("the limit is {MAX_MECHANISMS}"));
    }
    let built = Map {
        source: map.source.clone(),
        lacks_a_folder: map.search.project.is_withheld() && builder.report.has(Code::MissingFile),
        level,
        spawns: builder.spawns,
        placements: builder.placements,
        files: builder.assets.list.into_iter().map(|file| file.bytes).collect(),
        wiring,
        exits: builder.exits,
    };
    exits::check(&built, (plan, rows), &builder.item_ids, builder.report);
    built
}

impl Builder<'_> {
    /// What stays in a cell. Whatever moves is placed, and leaves floor.
    fn fill(&mut self, plan: &FloorPlan, index: usize) -> KindId {
        let (symbol, role) = (char::from(plan.symbols[index]), plan.roles[index]);
        let (id, habits) = (Id::from(symbol), self.habits[symbol as usize]);
        match role {
            Role::Void | Role::Unknown => KindId::VOID,
            Role::Wall if habits.is == Some(Type::Door) => self.kind(id, Variant::WalledUp),
            Role::Wall if !habits.is.is_some_and(Type::is_wall) => {
                self.kind('1'.into(), Variant::Plain)
            }
            Role::Door if habits.turns_to_fit => {
                self.kind(id, Variant::Turned(door_face(plan, plan.cell(index))))
            }
            Role::Prop => {
                let facing = self.facing(plan, plan.cell(index)).filter(|it| *it != Face::East);
                self.kind(id, facing.map_or(Variant::Plain, Variant::Turned))
            }
            Role::Drop if habits.is == Some(Type::Flag) => KindId::FLOOR,
            Role::Spawn | Role::Drop | Role::Character => {
                self.place(plan, plan.cell(index));
                KindId::FLOOR
            }
            _ => self.kind(id, Variant::Plain),
        }
    }

    fn facing(&self, plan: &FloorPlan, cell: Cell) -> Option<Face> {
        let word = self.habits[plan.symbol(cell) as usize].facing?;
        face_named(word).or_else(|| Some(natural_face(plan, cell)))
    }

    /// The way that whoever starts or arrives in this cell faces, if the map says.
    fn yaw_at(&self, plan: &FloorPlan, cell: Cell) -> Option<Angle> {
        let (symbol, is_spawn) = (plan.symbol(cell), plan.role(cell) == Role::Spawn);
        let initial = COMPASS.iter().find(|(name, ..)| is_spawn && name.starts_with(symbol));
        initial.map(|it| it.1).or_else(|| self.facing(plan, cell)).map(yaw)
    }

    fn place(&mut self, plan: &FloorPlan, cell: Cell) {
        let (symbol, is_spawn) = (plan.symbol(cell), plan.role(cell) == Role::Spawn);
        let kind = self.kind(symbol.into(), Variant::Plain);
        let placement =
            Placement { kind, cell, yaw: self.yaw_at(plan, cell).unwrap_or(Angle::EAST) };
        if !is_spawn {
            return self.placements.push(placement);
        }
        self.spawns.push(placement);
        if self.habits[symbol as usize].is_driven {
            let kind = self.kind(symbol.into(), Variant::Driven);
            self.placements.push(Placement { kind, ..placement });
        }
    }

    /// One line can serve several kinds, as an unprefixed key serves every spawn.
    fn warn_once(&mut self, entry: &Definition, code: Code, message: &str, help: &str) {
        let line = entry.span.line().0 + 1;
        let is_repeat = self.report.diagnostics.iter().any(|old| {
            old.message == message && old.position.as_ref().is_some_and(|at| at.line == line)
        });
        if !is_repeat {
            self.report.at(&entry.span, code, message, help);
        }
    }

    fn atmosphere(&mut self, plan: &FloorPlan, keys: &Keys) -> Atmosphere {
        let mut surface = |name| {
            let own = self.surface(keys.get(name));
            own.or_else(|| self.surface(KIT.definitions.get(None, name)))
                .unwrap_or(Surface::Colour(Rgb::BLACK))
        };
        let unmarked = Area {
            floor: surface("F"),
            ceiling: surface("C"),
            open: keys.flag("SKY").unwrap_or(true),
            ambient: keys.colour("AMBIENT").unwrap_or(Rgb::WHITE),
            ceiling_height: keys.number("CEILING_HEIGHT").unwrap_or(1.0) as f32,
        };
        let (mut areas, mut marked) = (vec![unmarked], [0; 128]);
        for symbol in '!'..='~' {
            if self.habits[symbol as usize].is == Some(Type::Area) {
                marked[symbol as usize] = areas.len() as u8;
                areas.push(self.area(symbol, unmarked));
            }
        }
        let mut cell_areas =
            if areas.len() > 1 { cell_areas(plan, &marked, &areas) } else { Vec::new() };
        self.lay_own_floors(plan, &mut areas, &mut cell_areas);
        let distance = keys.number("FOG_DISTANCE").unwrap_or(DEFAULT_FOG_CELLS) as f32;
        let fog = keys.colour("FOG").map(|colour| Fog { colour, distance });
        Atmosphere { areas, cell_areas, fog }
    }

    /// Gives each cell that has a floor of its own an area that differs from its room's in that.
    fn lay_own_floors(
        &mut self,
        plan: &FloorPlan,
        areas: &mut Vec<Area>,
        cell_areas: &mut Vec<u8>,
    ) {
        let legend = self.legend;
        let floors: [_; 128] = std::array::from_fn(|symbol| {
            self.habits[symbol].is.filter(|is| is.is_floor() && *is != Type::Area)?;
            self.surface(legend.keys(char::from(symbol as u8)).get("F"))
        });
        if floors.iter().all(Option::is_none) {
            return;
        }
        cell_areas.resize(plan.symbols.len(), 0);
        let mut made = HashMap::new();
        for (&symbol, id) in plan.symbols.iter().zip(cell_areas) {
            let Some(floor) = floors[usize::from(symbol)] else { continue };
            let own = *made.entry((symbol, *id)).or_insert_with(|| {
                areas.push(Area { floor, ..areas[usize::from(*id)] });
                areas.len() - 1
            });
            *id = u8::try_from(own).unwrap_or(0);
        }
        if areas.len() > MAX_AREAS {
            let help = format!("the limit is {MAX_AREAS}, counting each floor in each area");
            self.report.at(None, Code::Limit, "the grid has too many areas and floors", help);
        }
    }

    fn area(&mut self, symbol: char, unmarked: Area) -> Area {
        let keys = self.legend.keys(symbol);
        let ceiling = self.surface(keys.get("C"));
        Area {
            floor: self.surface(keys.get("F")).unwrap_or(unmarked.floor),
            ceiling: ceiling.unwrap_or(unmarked.ceiling),
            open: keys.flag("SKY").unwrap_or(unmarked.open && ceiling.is_none()),
            ambient: keys.colour("AMBIENT").unwrap_or(unmarked.ambient),
            ceiling_height: keys
                .number("CEILING_HEIGHT")
                .map_or(unmarked.ceiling_height, |it| it as f32),
        }
    }

    fn surface(&mut self, entry: Option<&Definition>) -> Option<Surface> {
        let Definition { value, span, strip, .. } = entry?;
        if let Some(strip) = strip {
            let picture = self.strip(strip).map(|sprite| Surface::Picture(sprite.frames[0]));
            return picture.or(value.colour().map(Surface::Colour));
        }
        if *value != Value::Text {
            return value.colour().map(Surface::Colour);
        }
        self.file(span.text(), span, Medium::Picture).map(Surface::Picture)
    }
}

/// The void, or floor.
fn empty(symbol: char, form: Form) -> Kind {
    Kind {
        symbol,
        hard: form == Form::Void,
        targetable: false,
        max_health: DEFAULT_MAX_HEALTH,
        collision_sound: Sound::default(),
        lamp: None,
        glows: false,
        team: None,
        is_checkpoint: false,
        switched: None,
        workings: Workings::default(),
        form,
    }
}

/// None for `AUTO`.
fn face_named(word: &str) -> Option<Face> {
    COMPASS.iter().find(|(name, ..)| *name == word).map(|(_, face, _)| *face)
}

fn yaw(face: Face) -> Angle {
    COMPASS[face as usize].2
}

/// A door's leaf runs between the walls beside it.
fn door_face(plan: &FloorPlan, cell: Cell) -> Face {
    let support = |cell| match plan.role(cell) {
        role if is_wall(role) => 2,
        Role::Door => 1,
        _ => 0,
    };
    let [north, south, west, east] = neighbours(cell).map(support);
    if west + east >= north + south { Face::North } else { Face::East }
}

/// `FACING AUTO` turns a thing's back to a wall; failing that, a prop toward another kind of prop,
/// as a chair toward a table; and then the way with the most room.
fn natural_face(plan: &FloorPlan, cell: Cell) -> Face {
    let is_wall = |cell| plan.role(cell) == Role::Void || is_wall(plan.role(cell));
    let ways = [(Face::North, 0, -1), (Face::West, -1, 0), (Face::South, 0, 1), (Face::East, 1, 0)];
    let best = ways.into_iter().max_by_key(|&(_, east, south)| {
        let ahead = |steps: i32| cell.offset(east * steps, south * steps);
        let room = (1..=FACING_RANGE).take_while(|steps| !is_wall(ahead(*steps))).count();
        let is_paired = [cell, ahead(1)].iter().all(|it| plan.role(*it) == Role::Prop)
            && plan.symbol(cell) != plan.symbol(ahead(1));
        (room > 0 && is_wall(ahead(-1)), is_paired, room)
    });
    best.map_or(Face::East, |(face, ..)| face)
}

/// A prop has no yaw of its own, so its pictures go round instead.
fn turned(pose: &Pose, face: Face) -> Pose {
    let count = pose.views.len();
    let view = |number| pose.seen_from(360.0 * number as f64 / count as f64 - yaw(face).degrees());
    Pose { views: (1..=count).map(view).cloned().collect() }
}

fn is_wall(role: Role) -> bool {
    matches!(
        role,
        Role::Wall | Role::MovingWall | Role::Curtain | Role::Elevator | Role::SoftElevator
    )
}

/// Each cell of a room takes the area of the marker that is the shortest walk from it.
fn cell_areas(plan: &FloorPlan, marked: &[u8; 128], areas: &[Area]) -> Vec<u8> {
    let mut ids: Vec<u8> = plan.symbols.iter().map(|symbol| marked[usize::from(*symbol)]).collect();
    let mut flood = plan.flood();
    (0..ids.len()).filter(|index| ids[*index] != 0).for_each(|it| flood.start_at(plan.cell(it)));
    let id_at = |ids: &[u8], cell| plan.index(cell).map_or(0, |index| ids[index]);
    let is_room = |role| {
        use Role::*;
        matches!(role, Floor | Railing | Spawn | Prop | Drop | Character)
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
