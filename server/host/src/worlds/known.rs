//! Which entities one client has, how old its samples are, and so which changes it is sent next.
//!
//! With room, it gets every change until it has acked that. In a crowd the urgent ones still go so,
//! and the others take turns: each is sent once, when it has waited longest for its patience.

use super::budget::Room;
use super::priority::Eye;
use super::scene::Scene;
use cub3d_protocol::EntityId;
use cub3d_protocol::limits::MAX_KNOWN_ENTITIES;
use cub3d_protocol::snapshot::{Change, Delta, Record, Version};
use cub3d_sim::{Terrain, Tick};
use cub3d_world::Indices;
use std::cmp::Reverse;
use std::hint::select_unpredictable;

/// For each seat. In a tighter crush the others take turns, so that the far ones do not stop.
const MAX_URGENT: usize = 24;
/// What an index usually takes, what few changes take more than, and what few take less than.
const INDEX_BITS: usize = 6;
const LARGE_CHANGE_BITS: usize = 96;
const SMALL_CHANGE_BITS: usize = 24;
/// One that has come into view counts as having waited this many ticks.
const HEAD_START: u32 = 30;

#[derive(Default)]
pub struct Known {
    in_view: Indices,
    /// Sorted by index. Some are of what has gone, and may come back.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    index: u16,
    is_in_view: bool,
    /// The client has it, or will if a snapshot arrives.
    may_be_held: bool,
    /// When it came into view, or left. Snapshots before that count for nothing.
    since: Tick,
    acked: Version,
    /// When the newest sample was sent that is not known to be lost.
    sent: Tick,
    /// When a change to it was last left out.
    skipped: Tick,
}

/// What a snapshot said of one entity.
pub type Carried = (u16, Version);

/// Changes for one snapshot. Entries go by their places.
pub struct Choice {
    /// The most wanted first.
    pub changes: Vec<(u16, Change)>,
    /// The entries that the client has not been sent as they are, and those that it has yet to ack.
    unsent: Vec<u16>,
    unacked: Vec<u16>,
}

impl Choice {
    pub fn is_complete(&self) -> bool {
        self.changes.len() == self.unsent.len() + self.unacked.len()
    }
}

impl Entry {
    fn record<'a>(&self, scene: &'a Scene) -> Option<&'a Record> {
        scene.subject(self.index).filter(|_| self.is_in_view).map(|subject| &subject.record)
    }

    fn change(&self, scene: &Scene) -> Change {
        let has_waited = self.skipped > self.acked.tick;
        let sampled = self.record(scene).map(|it| it.change_since(self.acked, has_waited));
        sampled.unwrap_or(Change::Left(self.index))
    }
}

impl Known {
    /// Takes in what is in view now.
    pub fn look(&mut self, seen: Indices, now: Tick) {
        if self.entries.len() > 2 * seen.count() + 16 {
            self.entries.retain(|it| it.is_in_view || it.may_be_held);
        }
        let mut place = 0;
        for index in seen.difference(&self.in_view).iter() {
            place = self.place_from(place, index);
            if self.entries.get(place).is_none_or(|it| it.index != index) {
                self.entries.insert(place, Entry { index, ..Entry::default() });
            }
            let Entry { is_in_view, may_be_held, .. } = self.entries[place];
            self.entries[place] = Entry {
                index,
                is_in_view: !is_in_view,
                may_be_held,
                since: now,
                ..Entry::default()
            };
        }
        self.in_view = seen;
    }

    pub fn choose(&self, scene: &Scene, eyes: &[Eye], terrain: Terrain, room: Room) -> Choice {
        // Which list an entry is for cannot be foreseen, so this counts where it could branch.
        let [mut unsent, mut unacked] = [(); 2].map(|()| (vec![0; self.entries.len()], 0));
        for (place, entry) in (0..=u16::MAX).zip(&self.entries) {
            let gone = select_unpredictable(entry.may_be_held, entry.since, Tick(0));
            let changed = select_unpredictable(entry.is_in_view, scene.changed(entry.index), gone);
            (unsent.0[unsent.1], unacked.0[unacked.1]) = (place, place);
            unsent.1 += usize::from(changed > entry.sent);
            unacked.1 += usize::from((changed <= entry.sent) & (changed > entry.acked.tick));
        }
        let [unsent, unacked] = [unsent, unacked].map(|(mut places, count)| {
            places.truncate(count);
            places
        });
        let mut choice = Choice { changes: Vec::with_capacity(48), unsent, unacked };
        let (urgent, others) =
            match (choice.unsent.len() + choice.unacked.len()) * LARGE_CHANGE_BITS {
                bits if bits <= 8 * room.for_all => {
                    ([&*choice.unsent, &choice.unacked].concat(), vec![])
                }
                _ => self.rank(&choice, scene, eyes, terrain, room),
            };

        let mut vacancies = match self.entries.len() > MAX_KNOWN_ENTITIES {
            true => MAX_KNOWN_ENTITIES - self.entries.iter().filter(|it| it.may_be_held).count(),
            false => usize::MAX,
        };
        let mut bits = 0;
        for (places, room) in [(urgent, room.for_urgent), (others, room.for_all)] {
            for place in places {
                let (change, is_new) = (
                    self.entries[usize::from(place)].change(scene),
                    !self.entries[usize::from(place)].may_be_held,
                );
                let Some(left) = vacancies.checked_sub(is_new.into()) else { continue };
                bits += INDEX_BITS + change.bits();
                if bits > 8 * room {
                    break;
                }
                vacancies = left;
                choice.changes.push((place, change));
            }
        }
        choice
    }

    /// The urgent entries, and as many of the others as could fit, each in order.
    fn rank(
        &self,
        Choice { unsent, unacked, .. }: &Choice,
        scene: &Scene,
        eyes: &[Eye],
        terrain: Terrain,
        room: Room,
    ) -> (Vec<u16>, Vec<u16>) {
        // A positive float's bits are in its order, so these are sorted as plain numbers.
        let key = |rank: f32, place: u16| u64::from(rank.to_bits()) << 32 | u64::from(place);
        let (mut urgent, mut others) =
            (Vec::new(), Vec::with_capacity(unsent.len() + unacked.len()));
        for (places, is_unsent) in [(unsent, true), (unacked, false)] {
            for &place in places {
                let entry = &self.entries[usize::from(place)];
                let Some(subject) = scene.subject(entry.index).filter(|_| entry.is_in_view) else {
                    // It costs little, and would otherwise stand frozen where it was.
                    others.push(Reverse(key(if is_unsent { f32::MAX } else { 0.0 }, place)));
                    continue;
                };
                let priority = subject.priority(eyes, terrain);
                let is_new = entry.sent == Tick(0);
                let wait = (terrain.tick - select_unpredictable(is_new, entry.since, entry.sent)).0;
                let wait = (wait + u32::from(is_new) * HEAD_START) * u32::from(is_unsent);
                let turn = Reverse(key(wait as f32 / priority.patience, place));
                match priority.urgency {
                    Some(urgency) => urgent.push((key(urgency, place), turn)),
                    None => others.push(turn),
                }
            }
        }
        urgent.sort_unstable();
        let most_urgent = urgent.len().min(MAX_URGENT * eyes.len());
        others.extend(urgent.drain(most_urgent..).map(|(_, turn)| turn));
        let most = 8 * room.for_all / SMALL_CHANGE_BITS;
        if others.len() > most {
            others.select_nth_unstable(most);
            others.truncate(most);
        }
        others.sort_unstable();
        let place = |key: u64| key as u16;
        let urgent = urgent.into_iter().map(|(key, _)| place(key)).collect();
        (urgent, others.into_iter().map(|Reverse(key)| place(key)).collect())
    }

    /// Whether the client is sure to have this entity once it has the delta.
    pub fn will_have(&self, id: EntityId, delta: &Delta, scene: &Scene) -> bool {
        let place = self.entries.binary_search_by_key(&id.index, |entry| entry.index);
        let Ok(entry) = place.map(|place| &self.entries[place]) else { return false };
        entry.record(scene).is_some_and(|record| {
            record.sample.id == id
                && (entry.acked.tick >= record.renewed || delta.change(id.index).is_some())
        })
    }

    /// Notes that the choice has gone out. What it returns is for `settle`.
    pub fn send(&mut self, choice: &Choice, scene: &Scene, now: Tick) -> Vec<Carried> {
        let carried = choice.changes.iter().map(|(place, _)| {
            let entry = &mut self.entries[usize::from(*place)];
            (entry.sent, entry.may_be_held) = (now, true);
            (entry.index, entry.record(scene).map(Record::version).unwrap_or_default())
        });
        let mut carried: Vec<_> = carried.collect();
        carried.sort_unstable_by_key(|(index, _)| *index);
        for &place in &choice.unsent {
            let entry = &mut self.entries[usize::from(place)];
            entry.skipped = if entry.sent == now { entry.skipped } else { now };
        }
        carried
    }

    /// Call this for each snapshot in turn, once it has been acked or seems lost.
    pub fn settle(&mut self, tick: Tick, carried: &[Carried], has_arrived: bool) {
        let mut place = 0;
        for &(index, version) in carried {
            place = self.place_from(place, index);
            let Some(entry) = self.entries.get_mut(place) else { return };
            match entry {
                entry if entry.index != index => {}
                entry if entry.since > tick => {}
                entry if has_arrived => {
                    (entry.acked, entry.may_be_held) = (version, entry.is_in_view)
                }
                entry if entry.sent == tick => entry.sent = entry.acked.tick,
                _ => {}
            }
        }
    }

    /// Where an index is, or belongs. They come in order, so reading on is quicker than searching.
    fn place_from(&self, start: usize, index: u16) -> usize {
        start + self.entries[start..].iter().take_while(|it| it.index < index).count()
    }
}
