//! A door's gap is a pure function of its last change and a tick, so a client can walk through
//! an opening door ahead of the server and still agree with it.
//!
//! Every other mechanism keeps its state as a door does. A switch or a lamp is on while its door is
//! open, and a wall has sunk or slid as far as its door's gap.

use crate::{Tick, Ticks, is_default};
use serde::{Deserialize, Serialize};

/// A door's place among its grid's doors, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DoorId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DoorTiming {
    /// The time from shut to fully open: at least one tick.
    pub travel: Ticks,
    /// The time from the start of opening to the start of closing.
    pub auto_close: Option<Ticks>,
    /// A door that is not closeable opens once, for good, whatever `auto_close` says.
    pub closeable: bool,
}

/// A door's last change. The default is a door that has always been shut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Door {
    pub since: Tick,
    /// How much of its travel it had opened by then.
    pub from: Ticks,
    pub opening: bool,
    /// Where a wall was pushed, as a place in `FOUR_WAYS`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub way: u8,
}

/// What a signal tells a mechanism to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    On,
    Off,
    Toggle,
}

impl Order {
    pub fn turns_on(self, is_on: bool) -> bool {
        self == Order::On || (self == Order::Toggle && !is_on)
    }
}

impl Door {
    /// How much of its travel the door has opened.
    pub fn gap(self, timing: DoorTiming, tick: Tick) -> Ticks {
        let opened_by =
            |tick: Tick| self.from.0.saturating_add((tick - self.since).0).min(timing.travel.0);
        Ticks(match self.closes_at(timing) {
            Some(turn) if tick > turn => opened_by(turn).saturating_sub((tick - turn).0),
            _ => opened_by(tick),
        })
    }

    /// The gap from 0 (shut) to 1, at a time between ticks.
    pub fn openness(self, timing: DoorTiming, tick: f64) -> f64 {
        let gap = |tick: f64| f64::from(self.gap(timing, Tick(tick as u32)).0);
        let blended = gap(tick) + (gap(tick + 1.0) - gap(tick)) * tick.fract();
        blended / f64::from(timing.travel.0)
    }

    pub fn is_fully_open(self, timing: DoorTiming, tick: Tick) -> bool {
        self.gap(timing, tick) == timing.travel
    }

    /// Whether the door is open or opening, which lets sight and shots through.
    pub fn is_clear(self, timing: DoorTiming, tick: Tick) -> bool {
        if tick < self.since {
            // Before its last change it went the other way, unless that change only held it open.
            return if self.opening { self.from == timing.travel } else { self.from > Ticks(0) };
        }
        self.opening && self.closes_at(timing).is_none_or(|turn| tick <= turn)
    }

    /// Whether the action key still does anything to it.
    pub fn is_usable(self, timing: DoorTiming) -> bool {
        timing.closeable || !self.opening
    }

    /// The door reversed from where it is at `tick`.
    pub fn toggled(self, timing: DoorTiming, tick: Tick) -> Door {
        let tick = tick.max(self.since);
        Door { opening: !self.is_clear(timing, tick), ..self.opened(timing, tick) }
    }

    /// The door opening from where it is at `tick`, with its auto-close counted afresh.
    pub fn opened(self, timing: DoorTiming, tick: Tick) -> Door {
        Door { since: tick, from: self.gap(timing, tick), opening: true, ..self }
    }

    /// The door once it has had an order at `tick`. None if that changes nothing.
    pub fn obeying(self, order: Order, timing: DoorTiming, tick: Tick) -> Option<Door> {
        let tick = tick.max(self.since);
        let was_clear = self.is_clear(timing, tick);
        let opening = order.turns_on(was_clear);
        let is_held_open = opening && timing.auto_close.is_some();
        (opening != was_clear || is_held_open)
            .then(|| Door { opening, ..self.opened(timing, tick) })
    }

    fn closes_at(self, timing: DoorTiming) -> Option<Tick> {
        if !self.opening {
            return Some(self.since);
        }
        timing.auto_close.filter(|_| timing.closeable).map(|delay| self.since + delay)
    }
}
