//! Joins what sends signals to what hears them, and finds the triggers and the spawners.

use super::mechanism::{repeats, starts_on, takes};
use super::{Builder, Keys, Variant};
use crate::grid::mark;
use crate::text::{Definition, Id, Rows, Type, Value, nearest};
use crate::{Code, FloorPlan};
use cub3d_protocol::level::{Hearing, Job, KindId, Part, Placement, Spawner, Trigger, Wiring};
use cub3d_protocol::limits::MAX_SPAWNERS;
use cub3d_sim::{Angle, Order, Ticks};
use std::collections::BTreeSet;

const DEFAULT_SPAWN_DELAY: Ticks = Ticks::from_millis(1_000);
const SHORTEST_SPAWN_DELAY: Ticks = Ticks::from_millis(50);
/// Drops would lie on top of one another.
const DEFAULT_CHARACTER_LIMIT: f64 = 4.0;
const DEFAULT_DROP_LIMIT: f64 = 1.0;

impl Builder<'_> {
    /// Turns the cells of triggers and spawners that do not show into plain floor.
    pub(super) fn wire(
        &mut self,
        (plan, rows): (&FloorPlan, &Rows),
        cells: &mut [KindId],
    ) -> Wiring {
        let legend = self.legend;
        let is_relay = |id: &Id| legend.type_of(*id) == Some(Type::Relay);
        legend
            .definitions
            .declared()
            .filter(is_relay)
            .for_each(|id| _ = self.kind(id, Variant::Plain));

        let (mut wiring, mut owners) = (Wiring::default(), Vec::new());
        // A spawner adds the kind that it brings, which may have a part too.
        let mut next = 0;
        while let Some(&(id, is, kind)) = self.origins.get(next) {
            next += 1;
            let owner = self.owner_of(id, is);
            if let Some(part) = owners.iter().position(|it| *it == owner) {
                wiring.parts[part].kinds.push(kind);
            } else if let Some(part) = self.part(plan, (owner, is), kind) {
                wiring.parts.push(part);
                owners.push(owner);
            }
        }
        for (part, (it, owner)) in wiring.parts.iter().zip(&owners).enumerate() {
            let Some(symbol) = owner.symbol().filter(|_| it.job != Job::Plain) else { continue };
            let kind = &self.kinds[usize::from(it.kinds[0].0)];
            let shows = kind.lamp.is_some()
                || kind.switched.is_some()
                || legend.keys(symbol).get("F").is_some();
            for patch in plan.patches(symbol) {
                let trigger = matches!(it.job, Job::Trigger { .. })
                    .then_some(Trigger { part, first: patch[0] });
                wiring.triggers.extend(patch.iter().filter_map(|cell| Some((*cell, trigger?))));
                let hidden =
                    patch.into_iter().filter(|_| !shows).filter_map(|cell| plan.index(cell));
                hidden.for_each(|index| cells[index] = KindId::FLOOR);
            }
        }
        self.tell_clients_of_orders(&wiring);
        self.count_spawners(&wiring);
        self.check_signals((plan, rows), &wiring, &owners);
        wiring
    }

    /// Characters that have their `SIGNAL` from one line are one kind, whose last must die.
    fn owner_of(&self, id: Id, is: Type) -> Id {
        let line_of = |id| self.legend.keys(id).get("SIGNAL").map(std::ptr::from_ref);
        let shares_it = |other: &Id| {
            is == Type::Character && line_of(id).is_some() && line_of(*other) == line_of(id)
        };
        self.legend.lineage(id).filter(shares_it).last().unwrap_or(id)
    }

    /// None for a definition that has nothing to do with any logic.
    fn part(&mut self, plan: &FloorPlan, (id, is): (Id, Type), kind: KindId) -> Option<Part> {
        let keys = self.legend.keys(id);
        let job = match is {
            Type::Trigger => Job::Trigger { is_secret: keys.is("SECRET") },
            Type::Spawner => Job::Spawner(self.spawner(plan, id, &keys)),
            Type::Relay => Job::Relay,
            _ => Job::Plain,
        };
        let has_state = self.kinds[usize::from(kind.0)].mechanism().is_some();
        let can_act = has_state
            || job != Job::Plain
            || matches!(is, Type::Door | Type::Drop | Type::Character);
        let part = Part {
            name: id.to_string(),
            kinds: vec![kind],
            sends: keys.name("SIGNAL").filter(|_| takes(is, "SIGNAL")).map(str::to_owned),
            message: keys.text("MESSAGE").filter(|_| takes(is, "MESSAGE")),
            hears: hearings(&keys, is),
            starts_on: matches!(is, Type::Trigger | Type::Spawner) && starts_on(&keys),
            repeats: repeats(&keys) || (is == Type::Door && keys.flag("CLOSEABLE") != Some(false)),
            job,
        };
        let is_idle = part.job == Job::Plain && part.hears.is_empty();
        let says_something = part.sends.is_some() || part.message.is_some();
        if let Some(entry) = keys.get("SIGNAL").filter(|_| part.sends.is_some() && !can_act) {
            let help =
                format!("add `{id}_TARGETABLE TRUE` to a billboard, or make a wall a SWITCH");
            self.warn_once(entry, Code::Untargetable, &format!("nothing sets `{id}` off"), &help);
        }
        (can_act && (!is_idle || says_something)).then_some(part)
    }

    fn spawner(&mut self, plan: &FloorPlan, id: Id, keys: &Keys) -> Spawner {
        let brought = keys.id("SPAWNS").map(|it| self.legend.placeable(it));
        let is = brought.and_then(|it| self.legend.meaning_of(it)).map(|it| it.is);
        let kind = brought.filter(|_| matches!(is, Some(Type::Character | Type::Drop)));
        let kind = kind.map(|it| self.kind(it, Variant::Plain)).filter(|it| *it != KindId::FLOOR);
        if let Some(entry) = keys.get("SPAWNS").or(keys.get("TYPE")).filter(|_| kind.is_none()) {
            let help = format!("name a character, a drop or an item, as in `{id}_SPAWNS biter`");
            self.warn_once(
                entry,
                Code::BadReference,
                &format!("the spawner `{id}` brings nothing"),
                &help,
            );
        }
        let cells = plan.cells().filter(|cell| Some(plan.symbol(*cell)) == id.symbol());
        let yaw = |cell| self.yaw_at(plan, cell).unwrap_or(Angle::EAST);
        let usual_limit =
            if is == Some(Type::Drop) { DEFAULT_DROP_LIMIT } else { DEFAULT_CHARACTER_LIMIT };
        Spawner {
            places: cells
                .filter_map(|cell| Some(Placement { kind: kind?, cell, yaw: yaw(cell) }))
                .collect(),
            count: Some(keys.number("SPAWN_COUNT").unwrap_or(1.0) as u32).filter(|it| *it > 0),
            per_player: keys.number("SPAWNS_PER_PLAYER").unwrap_or(0.0) as u32,
            interval: keys
                .seconds("SPAWN_DELAY")
                .unwrap_or(DEFAULT_SPAWN_DELAY)
                .max(SHORTEST_SPAWN_DELAY),
            limit: keys.number("SPAWN_LIMIT").unwrap_or(usual_limit) as usize,
        }
    }

    fn count_spawners(&mut self, wiring: &Wiring) {
        let places = |it: &Part| if let Job::Spawner(it) = &it.job { it.places.len() } else { 0 };
        let count: usize = wiring.parts.iter().map(places).sum();
        if count > MAX_SPAWNERS {
            let message = format!("{count} cells of the grid are spawners");
            self.report.at(None, Code::Limit, message, format!("the limit is {MAX_SPAWNERS}"));
        }
    }

    /// A client predicts what follows at once and every time from its own hand.
    fn tell_clients_of_orders(&mut self, wiring: &Wiring) {
        for part in &wiring.parts {
            let listeners = part.sends.iter().flat_map(|signal| wiring.listeners(signal));
            let prompt =
                listeners.filter(|(.., it)| it.delay == Ticks(0) && it.count == 1 && !it.once);
            let orders = prompt.flat_map(|(listener, _, hearing)| {
                wiring.parts[listener].kinds.iter().map(|kind| (*kind, hearing.order))
            });
            let shows = |(id, _): &(KindId, Order)| {
                let kind = &self.kinds[usize::from(id.0)];
                kind.mechanism().is_some() && !kind.is_secret()
            };
            let orders: Vec<_> = orders.filter(shows).collect();
            for id in &part.kinds {
                let kind = &mut self.kinds[usize::from(id.0)];
                if let Some(it) = kind.workings.mechanism.as_mut().filter(|_| kind.targetable) {
                    it.orders.clone_from(&orders);
                }
            }
        }
    }

    fn check_signals(&mut self, grid: (&FloorPlan, &Rows), wiring: &Wiring, owners: &[Id]) {
        let sent: BTreeSet<&str> =
            wiring.parts.iter().filter_map(|it| it.sends.as_deref()).collect();
        let hearings = wiring.parts.iter().flat_map(|it| &it.hears);
        let heard: BTreeSet<&str> = hearings.map(|it| it.signal.as_str()).collect();
        for (part, &owner) in wiring.parts.iter().zip(owners) {
            let keys = self.legend.keys(owner);
            let line = |key, signal| keys.get(key).filter(|it| it.span.text() == signal);
            let unheard = part.sends.as_deref().filter(|signal| !heard.contains(signal));
            // The kit's switch may be wanted only for its look.
            if let Some(entry) =
                unheard.and_then(|it| line("SIGNAL", it)).filter(|it| !it.is_from_kit())
            {
                self.report_signal(grid, (owner, entry), Code::UnheardSignal, &heard);
            }
            for signal in
                part.hears.iter().map(|it| it.signal.as_str()).filter(|it| !sent.contains(it))
            {
                if let Some(entry) = line("ON_SIGNAL", signal).or(line("OFF_SIGNAL", signal)) {
                    self.report_signal(grid, (owner, entry), Code::UnsentSignal, &sent);
                }
            }
        }
    }

    /// `others` are the signals that it may have been meant to be.
    fn report_signal(
        &mut self,
        grid @ (plan, _): (&FloorPlan, &Rows),
        (owner, entry): (Id, &Definition),
        code: Code,
        others: &BTreeSet<&str>,
    ) {
        let signal = entry.span.text();
        let (verb, key) =
            if code == Code::UnsentSignal { ("sends", "SIGNAL") } else { ("hears", "ON_SIGNAL") };
        let message = format!("nothing in the map {verb} the signal `{signal}`");
        let help = match nearest(signal, others.iter().copied().map(str::to_owned)) {
            Some(other) => format!("did you mean `{other}`?"),
            None => format!("give something in the grid a line such as `x_{key} {signal}`"),
        };
        let is_its = |cell: &_| Some(plan.symbol(*cell)) == owner.symbol();
        match entry.is_from_kit().then(|| plan.cells().find(is_its)).flatten() {
            Some(cell) => _ = mark(grid, self.report, vec![cell], code, &message, &help),
            None => self.warn_once(entry, code, &message, &help),
        }
    }
}

/// One signal under both keys turns a thing on and off by turns.
fn hearings(keys: &Keys, is: Type) -> Vec<Hearing> {
    let hearing = |key: &'static str, order| {
        let modifier = |suffix| keys.modifier(key.into(), suffix);
        let number = |suffix| modifier(suffix).and_then(Value::number);
        Some(Hearing {
            signal: keys.name(key).filter(|_| takes(is, key))?.to_owned(),
            order,
            delay: Ticks::from_seconds(number("_DELAY").unwrap_or(0.0)),
            count: number("_COUNT").unwrap_or(1.0) as u32,
            once: modifier("_ONCE") == Some(Value::Flag(true)),
        })
    };
    match (hearing("ON_SIGNAL", Order::On), hearing("OFF_SIGNAL", Order::Off)) {
        (Some(on), Some(off))
            if (&on.signal, on.delay, on.count) == (&off.signal, off.delay, off.count) =>
        {
            vec![Hearing { order: Order::Toggle, ..on }]
        }
        (on, off) => on.into_iter().chain(off).collect(),
    }
}
