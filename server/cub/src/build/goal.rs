//! What a level is played for: the map's flags, and what the kit adds for flags and for waves.

use super::item::KIT_LONG_GUNS;
use super::{Builder, Keys, Variant};
use crate::kit::{KIT, KIT_FLAG};
use crate::text::{Id, Rows, TEAMS, Type};
use crate::{Code, FloorPlan, Role};
use cub3d_protocol::Goal;
use cub3d_protocol::level::{DropKind, Form, Placement, WaveKit};
use cub3d_sim::{Angle, Cell, Flood};

/// In the order of `WaveKit`.
const KIT_MONSTERS: [char; 4] = ['b', 'e', 'h', 'z'];
const KIT_SPECIALISTS: [&str; 5] = ["mite", "stalker", "ram", "mender", "sniper"];
const KIT_SUPPLIES: [char; 5] = [':', 'H', 'V', KIT_LONG_GUNS[0], KIT_LONG_GUNS[1]];

impl<'a> Builder<'a> {
    /// A flag that the map lacks gets only a kind. The world finds it a place.
    pub(super) fn place_flags(&mut self, plan: &FloorPlan, rows: &Rows) {
        for (team, cell) in (0..).zip(self.choose_flags(plan, rows)) {
            if let Some(cell) = cell {
                let kind = self.kind(plan.symbol(cell).into(), Variant::Flag(team));
                self.placements.push(Placement { kind, cell, yaw: Angle::EAST });
            } else if self.legend.options.goal == Goal::Captures {
                self.kind(KIT_FLAG, Variant::Flag(team));
            }
        }
    }

    /// Each team's flag. Those that name their team come first, and the others fill the gaps.
    fn choose_flags(&mut self, plan: &FloorPlan, rows: &Rows) -> [Option<Cell>; 2] {
        let teams = plan.table(|symbol| self.legend.keys(symbol).choice("TEAM", &TEAMS));
        let team_at = |cell| teams[plan.symbol(cell) as usize].map(usize::from);
        let is_flag = |cell: &Cell| self.habits[plan.symbol(*cell) as usize].is == Some(Type::Flag);
        let mut flags: Vec<Cell> = plan.cells_with(Role::Drop).filter(is_flag).collect();
        flags.sort_by_key(|cell| team_at(*cell).is_none());

        let (mut chosen, mut reach) = ([None; 2], None);
        for cell in flags {
            let is_first = chosen == [None; 2];
            let reach = reach.get_or_insert_with(|| flood(plan, plan.cells_with(Role::Spawn)));
            let is_open = |team: &usize| {
                chosen[*team].is_none() && team_at(cell).is_none_or(|own| own == *team)
            };
            let (message, help) = match (0..2).filter(is_open).min_by_key(|team| {
                // A flag that names no team goes to the one whose spawn is nearest.
                let spawns = self.spawns.iter().filter(|it| team_at(it.cell) == Some(*team));
                let nearest = spawns.map(|it| it.cell.centre().distance(cell.centre())).min();
                (nearest.is_none(), nearest)
            }) {
                None => ("this flag is one too many", "a map has one for each team"),
                Some(_) if !reach.has_reached(cell) && is_first => {
                    ("no player can reach this flag", "open a way to it from a spawn")
                }
                Some(_) if !reach.has_reached(cell) => {
                    ("no way leads to this flag from the other", "open one")
                }
                Some(team) => {
                    (chosen[team], *reach) = (Some(cell), flood(plan, [cell]));
                    continue;
                }
            };
            let has_room = self.report.has_room_for(Code::UnusedFlag);
            let span = has_room.then(|| rows.span(cell.x as usize, cell.y as usize));
            let message = format!("{message}, so it is left out");
            if let Some(it) = self.report.at(span.as_ref(), Code::UnusedFlag, message, help) {
                it.cells.push(cell);
            }
        }
        chosen
    }

    /// A flag is a drop that holds nothing. With no picture of its own it has the kit's.
    pub(super) fn flag(&mut self, keys: &Keys<'a>, symbol: Id) -> DropKind {
        let (looks, still) = match self.looks(keys) {
            (_, None) => self.looks(&Keys::new([KIT.definitions.table(Some(KIT_FLAG))])),
            own => own,
        };
        DropKind {
            look: self.look(&looks, symbol, still),
            item: None,
            auto_pickup: false,
            auto_use: false,
            auto_select: false,
            only_when_needed: false,
            restock_delay: None,
        }
    }

    pub(super) fn wave_kit(&mut self) -> WaveKit {
        let monsters = KIT_MONSTERS.map(|symbol| self.kind(Id::Kit(symbol), Variant::Plain));
        let supplies = KIT_SUPPLIES.map(|symbol| self.kind(Id::Kit(symbol), Variant::Plain));
        // No door is locked against waves, so the boss leaves a gun in place of its key.
        let ([.., boss], [.., gun]) = (monsters, supplies);
        if let Form::Character(boss) = &mut self.kinds[usize::from(boss.0)].form {
            boss.drop = Some(gun);
        }
        let specialists = KIT_SPECIALISTS.map(|name| {
            let own = Id::named(name);
            // A map may have given the name to something of its own.
            match self.legend.definitions.declares(own) {
                true => monsters[0],
                false => self.kind(own, Variant::Plain),
            }
        });
        WaveKit { monsters, specialists: Some(specialists), supplies }
    }
}

fn flood(plan: &FloorPlan, starts: impl IntoIterator<Item = Cell>) -> Flood {
    let mut flood = plan.flood();
    plan.walk(&mut flood, starts).for_each(drop);
    flood
}
