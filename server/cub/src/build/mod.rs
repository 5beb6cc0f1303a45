//! Resolves a plan and its definitions into a level. Kinds and files are made on first use, so
//! a map that includes the whole kit sends only the part that it needs.

mod atmosphere;
mod character;
mod facing;
mod files;
mod item;
mod keys;
mod kind;
mod media;
mod screen;
mod shot;
mod wall;

use crate::legend::Legend;
use crate::text::{Entry, Span};
use crate::{Code, FloorPlan, LoadReport, Map, Options, Project, Role, Source};
use cub3d_protocol::level::{Controller, Face, Form, Item, Kind, KindId, Level, Placement};
use cub3d_protocol::limits::MAX_LEVEL_TEXT_CHARS;
use cub3d_sim::{Angle, Cell, ItemId};
use files::Files;
use item::ItemName;
use keys::Keys;
use kind::Variant;
use std::collections::BTreeMap;

struct Builder<'a> {
    legend: &'a Legend<'a>,
    report: &'a mut LoadReport,
    skip_assets: bool,
    files: Files,
    /// How many have been put in the level so far.
    frames: usize,
    kinds: Vec<Kind>,
    /// Indexed by symbol.
    kind_ids: [Vec<(Variant, KindId)>; 128],
    items: Vec<Item>,
    item_ids: BTreeMap<ItemName, ItemId>,
    exits: Vec<(KindId, Span)>,
    spawns: Vec<Placement>,
    placements: Vec<Placement>,
}

pub fn build(
    source: &Source,
    project: &Project,
    plan: &FloorPlan,
    legend: &Legend,
    options: &Options,
    report: &mut LoadReport,
) -> Map {
    let mut builder = Builder {
        legend,
        report,
        skip_assets: options.skip_assets,
        files: Files::new(project.files, options.skip_assets),
        frames: 0,
        kinds: vec![kind::empty(' ', Form::Void), kind::empty('0', Form::Floor)],
        kind_ids: std::array::from_fn(|_| Vec::new()),
        items: Vec::new(),
        item_ids: BTreeMap::new(),
        exits: Vec::new(),
        spawns: Vec::new(),
        placements: Vec::new(),
    };
    // Even one that nothing here holds may be carried in through an elevator.
    for (symbol, _) in legend.definitions.declared() {
        builder.item(ItemName { symbol, in_kit: false });
    }
    let cells = (0..plan.roles.len()).map(|index| builder.fill(plan, index)).collect();
    let keys = Keys::new([legend.definitions.table(None)]);
    let level = Level {
        name: source.file_name().chars().take(MAX_LEVEL_TEXT_CHARS).collect(),
        title: keys.text("TITLE"),
        message: keys.text("MESSAGE"),
        width: plan.width as u16,
        height: plan.height as u16,
        cells,
        atmosphere: builder.atmosphere(plan, &keys),
        sky: builder.sprite(&keys, "BACKGROUND_SPRITE"),
        music: builder.sound(&keys, "BACKGROUND_SOUND"),
        entry_sound: builder.sound(&keys, "ENTRY_SOUND"),
        friendly_fire: keys.is("FRIENDLY_FIRE"),
        hud: builder.hud(&keys),
        kinds: builder.kinds,
        items: builder.items,
        files: builder.files.list.iter().map(|file| file.reference).collect(),
    };
    atmosphere::limit_lamps(&level, builder.report);
    Map {
        source: source.clone(),
        lacks_a_folder: project.is_withheld() && builder.report.has(Code::MissingFile),
        level,
        spawns: builder.spawns,
        placements: builder.placements,
        files: builder.files.list.into_iter().map(|file| file.bytes).collect(),
        exits: builder.exits,
    }
}

impl Builder<'_> {
    /// What stays in a cell. Whatever moves is placed, and leaves floor.
    fn fill(&mut self, plan: &FloorPlan, index: usize) -> KindId {
        let (symbol, role) = (char::from(plan.symbols[index]), plan.roles[index]);
        let is_guessed_door = || {
            matches!(symbol, 'A' | 'D' | 'd') && self.legend.definitions.type_of(symbol).is_none()
        };
        match role {
            Role::Void | Role::Unknown => KindId::VOID,
            Role::Wall if is_guessed_door() => self.kind(symbol, Variant::WalledUp),
            Role::Door if is_guessed_door() || self.word(symbol, "DIRECTION") == Some("AUTO") => {
                self.kind(symbol, Variant::Turned(facing::of_door(plan, plan.cell(index))))
            }
            Role::Prop => {
                let facing = self.facing(plan, plan.cell(index)).filter(|it| *it != Face::East);
                self.kind(symbol, facing.map_or(Variant::Plain, Variant::Turned))
            }
            Role::Floor
            | Role::Wall
            | Role::Curtain
            | Role::Door
            | Role::Elevator
            | Role::SoftElevator => self.kind(symbol, Variant::Plain),
            Role::Spawn | Role::Drop | Role::Character => {
                self.place(plan, plan.cell(index));
                KindId::FLOOR
            }
        }
    }

    fn word(&self, symbol: char, key: &'static str) -> Option<&'static str> {
        self.legend.definitions.get(Some(symbol), key)?.value.word()
    }

    fn facing(&self, plan: &FloorPlan, cell: Cell) -> Option<Face> {
        let word = self.word(plan.symbol(cell), "FACING")?;
        facing::named(word).or_else(|| Some(facing::natural(plan, cell)))
    }

    fn place(&mut self, plan: &FloorPlan, cell: Cell) {
        let (symbol, role) = (plan.symbol(cell), plan.role(cell));
        let yaw = match symbol {
            'N' => Angle::NORTH,
            'S' => Angle::SOUTH,
            'W' => Angle::WEST,
            'E' => Angle::EAST,
            _ => self.facing(plan, cell).map_or(Angle::EAST, facing::yaw),
        };
        let placement = Placement { kind: self.kind(symbol, Variant::Plain), cell, yaw };
        if role != Role::Spawn {
            return self.placements.push(placement);
        }
        self.spawns.push(placement);
        let map = self.legend.definitions;
        let driver = character::controller(&Keys::new([map.table(Some(symbol)), map.table(None)]));
        if matches!(driver, Controller::Enemy | Controller::Dumb) {
            let kind = self.kind(symbol, Variant::Driven);
            self.placements.push(Placement { kind, ..placement });
        }
    }

    /// One line can serve several kinds, as an unprefixed key serves every spawn.
    fn warn_once(&mut self, entry: &Entry, code: Code, message: &str, help: &str) {
        let line = entry.span.line().0 + 1;
        let is_repeat = self.report.diagnostics.iter().any(|old| {
            old.message == message && old.position.as_ref().is_some_and(|at| at.line == line)
        });
        if !is_repeat {
            self.report.at(&entry.span, code, message, help);
        }
    }
}
