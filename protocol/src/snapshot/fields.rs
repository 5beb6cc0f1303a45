//! Seats and entities as rows of numbers, and the coding of a seat's row against an earlier one.

use super::{Context, POSITION_SHIFT, YAW_SHIFT};
use crate::bits::{BitReader, Sink, narrow};
use crate::level::{Form, KindId, Power};
use crate::wire::require;
use crate::{
    Activity, Entity, EntityId, Figure, Malformed, Pickup, PlayerId, Projectile, SeatState,
};
use cub3d_sim::{
    Angle, Body, Door, Drift, FOUR_WAYS, Fixed, Hands, ItemId, KeyRing, Point, SLOTS, STOCKS, Tick,
    Ticks,
};

/// The width of a usual change to each of the fields that a seat's row starts with. Each has a
/// "changed" bit; the rest share one until any of them changes.
const BUSY_WIDTHS: [u32; 4] = [15, 15, 12, 3];
const QUIET_WIDTH: u32 = 2;
/// The changes of this field go the short way round.
const YAW_FIELD: usize = 2;

pub(super) type SeatRow = [u32; 12 + KEY_WORDS + SLOTS + ARMS_WORDS];
const KEY_WORDS: usize = 4;
/// The drift, the reload, what is spent of the magazines four to a word, and the other stocks.
const ARMS_WORDS: usize = 6 + STOCKS - 1;

pub(super) type EntityRow = [u32; 7];

pub(super) fn write_seat_row(row: &SeatRow, base: &SeatRow, out: &mut impl Sink) {
    for field in 0..row.len() {
        if field == BUSY_WIDTHS.len() && !out.flag(row[field..] != base[field..]) {
            break;
        }
        let (width, spare) = seat_field(field);
        out.change((row[field].wrapping_sub(base[field]) << spare) as i32 >> spare, width);
    }
}

/// Turns the base into the row that was written.
pub(super) fn read_seat_row(mut row: SeatRow, from: &mut BitReader) -> Result<SeatRow, Malformed> {
    for (field, value) in row.iter_mut().enumerate() {
        if field == BUSY_WIDTHS.len() && !from.flag()? {
            break;
        }
        if from.flag()? {
            let (width, spare) = seat_field(field);
            *value = from.difference(*value, width)? & u32::MAX >> spare;
        }
    }
    Ok(row)
}

/// Its width, and the high bits that it has no use for.
fn seat_field(field: usize) -> (u32, u32) {
    let spare = if field == YAW_FIELD { u16::BITS } else { 0 };
    (BUSY_WIDTHS.get(field).copied().unwrap_or(QUIET_WIDTH), spare)
}

/// An optional index is one more than itself, leaving 0 for none.
fn optional(index: Option<impl Into<u32>>) -> u32 {
    index.map_or(0, |index| index.into() + 1)
}

/// Activities from this number on use an item, and those 256 further wind one up.
const USING: u32 = 4;
const WINDING_UP: u32 = USING + 256;

/// A power takes two bits.
fn power_bits(power: Option<Power>) -> u32 {
    optional(power.map(|power| power as u32))
}

fn power_in(bits: u32) -> Option<Power> {
    (bits & 3).checked_sub(1).map(|power| Power::ALL[power as usize])
}

pub(super) fn seat_row(seat: Option<&SeatState>) -> SeatRow {
    let mut row: SeatRow = [0; _];
    let Some(seat) = seat else { return row };
    let SeatState { body, hands, .. } = seat;
    let flags = [
        hands.trigger_spent,
        seat.can_respawn,
        seat.can_revive,
        seat.ghost,
        seat.cheated,
        hands.trigger_locked,
    ];
    let (power, seconds) = seat.power.unzip();
    let power = power_bits(power) | u32::from(seconds.unwrap_or(0)) << 2;
    let (numbers, rest) = row.split_at_mut(12);
    let (keys, rest) = rest.split_at_mut(KEY_WORDS);
    let (slots, rest) = rest.split_at_mut(SLOTS);
    let (arms, other_ammo) = rest.split_at_mut(6);
    keys.copy_from_slice(&[0, 32, 64, 96].map(|shift| (seat.keys.0 >> shift) as u32));
    numbers.copy_from_slice(&[
        body.position.x.0 as u32,
        body.position.y.0 as u32,
        body.yaw.0.into(),
        hands.cooldown.0,
        flags.iter().rev().fold(power, |bits, flag| bits << 1 | u32::from(*flag)),
        hands.ammo,
        seat.health,
        seat.armor,
        seat.score,
        hands.selected.into(),
        seat.kind.0.into(),
        u32::from(seat.entity.index) << 8 | u32::from(seat.entity.generation),
    ]);
    slots.copy_from_slice(&hands.slots.map(|item| optional(item.map(|item| item.0))));
    let spent = |word: usize| {
        hands.spent.iter().skip(4 * word).take(4).rfold(0, |all, it| all << 8 | u32::from(*it))
    };
    let (Point { x, y }, reloading) = (seat.drift.0, hands.reloading.0);
    arms.copy_from_slice(&[x.0 as u32, y.0 as u32, reloading, spent(0), spent(1), spent(2)]);
    other_ammo.copy_from_slice(&hands.other_ammo);
    row
}

/// The entity's class and its row.
#[inline(always)]
pub(super) fn entity_row(entity: &Entity) -> (usize, EntityRow) {
    let coarse = |length: Fixed| (length.0 >> POSITION_SHIFT) as u32;
    match *entity {
        Entity::Door(door) => {
            (0, [door.since.0, door.from.0, door.opening.into(), door.way.into(), 0, 0, 0])
        }
        Entity::Character(figure) => {
            let Figure { kind, body, activity, player, protected, power, boss_health } = figure;
            let activity = match activity {
                Activity::Dead => 0,
                Activity::Still => 1,
                Activity::Walking => 2,
                Activity::Hit => 3,
                Activity::Using(item) => USING + u32::from(item.0),
                Activity::WindingUp(item) => WINDING_UP + u32::from(item.0),
            };
            let (Point { x, y }, yaw) = (body.position, u32::from(body.yaw.0 >> YAW_SHIFT));
            let player = optional(player.map(|player| player.0));
            let state = u32::from(protected) | power_bits(power) << 1 | u32::from(boss_health) << 3;
            (1, [coarse(x), coarse(y), yaw, activity, kind.0.into(), player, state])
        }
        Entity::Drop(Pickup { position, kind, item }) => {
            let (kind, item) = (kind.map(|kind| kind.0), item.map(|item| item.0));
            (2, [coarse(position.x), coarse(position.y), optional(kind), optional(item), 0, 0, 0])
        }
        Entity::Projectile(Projectile { weapon, body, landed }) => {
            let (Point { x, y }, yaw) = (body.position, u32::from(body.yaw.0 >> YAW_SHIFT));
            (3, [coarse(x), coarse(y), yaw, weapon.0.into(), landed.into(), 0, 0])
        }
    }
}

/// Rows back into values, with every index checked against the level.
impl Context<'_> {
    pub(super) fn seat(&self, row: SeatRow) -> Result<SeatState, Malformed> {
        let [x, y, yaw, cooldown, flags, ammo, health, armor, score, selected, kind, id, rest @ ..] =
            row;
        let flag = |bit: u32| flags >> bit & 1 == 1;
        let (keys, rest) = rest.split_at(KEY_WORDS);
        let (items, arms) = rest.split_at(SLOTS);
        let drift = Point { x: Fixed(arms[0] as i32), y: Fixed(arms[1] as i32) };
        require(drift.is_within(Drift::MAX, Point::default()), "a body drifts too fast")?;
        let keys = KeyRing(keys.iter().rev().fold(0, |ring, word| ring << 32 | u128::from(*word)));
        keys.iter().try_for_each(|key| self.item(key.0.into()).map(drop))?;
        let mut slots = [None; SLOTS];
        for (slot, item) in slots.iter_mut().zip(items) {
            *slot = item.checked_sub(1).map(|item| self.item(item)).transpose()?;
        }
        require((selected as usize) < SLOTS, "there is no such slot")?;
        let (selected, cooldown) = (selected as u8, Ticks(cooldown));
        Ok(SeatState {
            entity: EntityId { index: narrow(id >> 8)?, generation: id as u8 },
            kind: self.character_kind(kind)?,
            body: Body { position: self.point(x, y, 0)?, yaw: Angle(narrow(yaw)?) },
            drift: Drift(drift),
            hands: Hands {
                slots,
                selected,
                ammo,
                reloading: Ticks(arms[2]),
                spent: std::array::from_fn(|slot| arms[3 + slot / 4].to_le_bytes()[slot % 4]),
                other_ammo: std::array::from_fn(|stock| arms[6 + stock]),
                cooldown,
                trigger_spent: flag(0),
                trigger_locked: flag(5),
            },
            keys,
            health,
            armor,
            score,
            can_respawn: flag(1),
            can_revive: flag(2),
            ghost: flag(3),
            cheated: flag(4),
            power: power_in(flags >> 6).map(|power| (power, (flags >> 8) as u8)),
        })
    }

    pub(super) fn entity(
        &self,
        id: EntityId,
        class: usize,
        row: EntityRow,
    ) -> Result<Entity, Malformed> {
        let is_door = usize::from(id.index) < self.grid.door_count();
        require(is_door == (class == 0), "the doors are not the level's")?;
        let body = |x, y, yaw: u32| {
            let position = self.point(x, y, POSITION_SHIFT);
            position.map(|position| Body { position, yaw: Angle((yaw << YAW_SHIFT) as u16) })
        };
        Ok(match (class, row) {
            (0, [since, from, opening, way, ..]) => {
                require((way as usize) < FOUR_WAYS.len(), "a wall goes no way")?;
                let (since, from, way) = (Tick(since), Ticks(from), way as u8);
                Entity::Door(Door { since, from, opening: opening != 0, way })
            }
            (1, [x, y, yaw, activity, kind, player, state]) => Entity::Character(Figure {
                kind: self.character_kind(kind)?,
                body: body(x, y, yaw)?,
                activity: match activity {
                    0 => Activity::Dead,
                    1 => Activity::Still,
                    2 => Activity::Walking,
                    3 => Activity::Hit,
                    USING..WINDING_UP => Activity::Using(self.item(activity - USING)?),
                    WINDING_UP.. => Activity::WindingUp(self.item(activity - WINDING_UP)?),
                },
                player: player.checked_sub(1).map(narrow).transpose()?.map(PlayerId),
                protected: state & 1 != 0,
                power: power_in(state >> 1),
                boss_health: (state >> 3) as u8,
            }),
            (3, [x, y, yaw, weapon, landed, ..]) => Entity::Projectile(Projectile {
                weapon: self.item(weapon)?,
                body: body(x, y, yaw)?,
                landed: landed != 0,
            }),
            (_, [x, y, kind, item, ..]) => {
                let is_drop = |form: &Form| matches!(form, Form::Drop(_));
                require(kind != 0 || item != 0, "a drop is nothing")?;
                Entity::Drop(Pickup {
                    position: self.point(x, y, POSITION_SHIFT)?,
                    kind: kind.checked_sub(1).map(|kind| self.kind(kind, is_drop)).transpose()?,
                    item: item.checked_sub(1).map(|item| self.item(item)).transpose()?,
                })
            }
        })
    }

    pub(super) fn item(&self, index: u32) -> Result<ItemId, Malformed> {
        require((index as usize) < self.level.items.len(), "there is no such item")?;
        Ok(ItemId(index as u8))
    }

    pub(super) fn character_kind(&self, index: u32) -> Result<KindId, Malformed> {
        self.kind(index, |form| matches!(form, Form::Character(_)))
    }

    pub(super) fn kind(&self, index: u32, fits: fn(&Form) -> bool) -> Result<KindId, Malformed> {
        let kind = self.level.kinds.get(index as usize);
        require(kind.is_some_and(|kind| fits(&kind.form)), "there is no such kind")?;
        Ok(KindId(index as u8))
    }

    pub(super) fn point(&self, x: u32, y: u32, shift: u32) -> Result<Point, Malformed> {
        let length = |value: u32| narrow(u64::from(value) << shift).map(Fixed);
        let point = Point { x: length(x)?, y: length(y)? };
        require(self.grid.index(point.cell()).is_some(), "a place is outside the grid")?;
        Ok(point)
    }
}
