//! Taking, dropping, returning and capturing flags.

use crate::state::{Banner, Class, Contest, Drop, Index, Thing, Whereabouts};
use crate::{Outcome, World};
use cub3d_protocol::level::Placement;
use cub3d_protocol::{Flag, FlagState, PlayerId};
use cub3d_sim::{Angle, Cell, Fixed, Ticks};

/// A flag is touched from anywhere in its cell.
const REACH: Fixed = Fixed::from_cells(0.5);
/// A dropped flag goes home by itself after this long.
const RETURN_DELAY: Ticks = Ticks::from_millis(20_000);
/// After this long with no capture, the dead wait a tick longer for each so many that pass.
const DEADLOCK: Ticks = Ticks::from_millis(60_000);
const DEADLOCK_TICKS_PER_TICK: u32 = 10;
const MAX_DEADLOCK_DELAY: Ticks = Ticks::from_millis(10_000);
const CAPTURE_POINTS: i64 = 100;

impl From<Banner> for Flag {
    fn from(banner: Banner) -> Flag {
        let state = match banner.whereabouts {
            Whereabouts::Home => FlagState::Home,
            Whereabouts::Carried(player, _) => FlagState::Carried(player),
            Whereabouts::Dropped { .. } => FlagState::Dropped(banner.cell.centre()),
        };
        Flag { base: banner.base.centre(), state }
    }
}

impl World {
    pub(crate) fn raise_flags(&mut self) -> Option<Contest> {
        let mut flags = self.bases.as_ref()?.each_ref().map(|base| Banner {
            kind: base.flag,
            base: base.cell,
            cell: base.cell,
            whereabouts: Whereabouts::Home,
            drop: None,
        });
        flags.iter_mut().for_each(|flag| self.move_flag(flag, Whereabouts::Home));
        Some(Contest::Flags { flags, since: self.state.now })
    }

    pub(crate) fn run_flags(&mut self) {
        let Contest::Flags { mut flags, mut since } = self.state.contest else { return };
        (0..).zip(&mut flags).for_each(|(team, flag)| self.run_flag(team, flag));
        for team in [0, 1] {
            let (own, taken) = (flags[team], &mut flags[1 - team]);
            if let Whereabouts::Carried(player, body) = taken.whereabouts
                && own.whereabouts == Whereabouts::Home
                && self.state.things.position(body.index).is_within(REACH, own.base.centre())
            {
                self.move_flag(taken, Whereabouts::Home);
                since = self.state.now;
                self.add_score(player, CAPTURE_POINTS);
                self.outcomes.push(Outcome::Captured { player, team: team as u8 });
            }
        }
        self.state.contest = Contest::Flags { flags, since };
    }

    /// What the dead wait on top of the usual. Where one corridor joins the bases, nobody would
    /// ever get past defenders who are back at once.
    pub(crate) fn deadlock_delay(&self) -> Ticks {
        let Contest::Flags { since, .. } = self.state.contest else { return Ticks(0) };
        let overdue = (self.state.now - since).0.saturating_sub(DEADLOCK.0);
        Ticks(overdue / DEADLOCK_TICKS_PER_TICK).min(MAX_DEADLOCK_DELAY)
    }

    fn run_flag(&mut self, team: u8, flag: &mut Banner) {
        let now = self.state.now;
        let next = match flag.whereabouts {
            // Dying, leaving, being absent and changing teams all end the life that carried it.
            Whereabouts::Carried(_, body) => match self.state.things.active(body) {
                Some(carrier) => {
                    let cell = carrier.body.position.cell();
                    flag.cell = if self.is_ground(cell) { cell } else { flag.cell };
                    return;
                }
                None => Whereabouts::Dropped { until: now + RETURN_DELAY },
            },
            Whereabouts::Dropped { until }
                if now >= until || self.touching(flag.cell, team).is_some() =>
            {
                Whereabouts::Home
            }
            Whereabouts::Home | Whereabouts::Dropped { .. } => {
                let Some((player, index)) = self.touching(flag.cell, 1 - team) else { return };
                self.state.things.character_mut(index).protected_until = now;
                Whereabouts::Carried(player, self.state.things.id(index))
            }
        };
        self.move_flag(flag, next);
    }

    fn touching(&self, cell: Cell, team: u8) -> Option<(PlayerId, Index)> {
        (self.state.things.near_of(Class::Player, cell.centre(), REACH))
            .map(|index| (self.character(index), index))
            .filter(|(it, _)| it.is_alive() && it.team() == Some(team))
            .find_map(|(it, index)| Some((it.player_id()?, index)))
    }

    fn move_flag(&mut self, flag: &mut Banner, whereabouts: Whereabouts) {
        flag.whereabouts = whereabouts;
        if let Some(drop) = flag.drop.take() {
            self.state.things.remove(drop);
        }
        match whereabouts {
            Whereabouts::Carried(..) => return,
            Whereabouts::Home => flag.cell = flag.base,
            Whereabouts::Dropped { .. } => {}
        }
        let at = Placement { kind: flag.kind, cell: flag.cell, yaw: Angle::EAST };
        flag.drop = self.state.things.insert(Thing::Drop(Drop::placed(&self.level, at)));
    }
}
