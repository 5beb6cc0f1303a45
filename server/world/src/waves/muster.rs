//! What a wave is made of.

use crate::state::Waves;
use cub3d_protocol::level::WaveKit;
use rand::RngExt;
use rand_pcg::Pcg32;

/// Every wave with a multiple of this number has bosses.
const BOSS_INTERVAL: u32 = 5;
/// After this wave, each has this much more health than the last, as a share of the kit's.
const LAST_SOFT_WAVE: u32 = 7;
const HARDENING_PERCENT: u32 = 25;
/// The share of a wave that each kind of specialist has, once it has joined.
const SPECIALIST_PERCENT: u32 = 8;
/// The most monsters that wait to arrive. A wave that would have more is cut short.
const MAX_TO_COME: usize = 1_000;

pub fn call_up(waves: &mut Waves, kit: WaveKit, players: u32, random: &mut Pcg32) {
    let ([biter, gunner, heavy, boss], number) = (kit.monsters, waves.number);
    let bosses = if number.is_multiple_of(BOSS_INTERVAL) { number / BOSS_INTERVAL } else { 0 };
    let bosses = (0..bosses * players.div_ceil(4)).map(|_| boss);
    let heavy_percent = (5 * number.saturating_sub(2)).min(15);
    let gunner_percent = (15 * number).min(25);
    let specialists = kit.specialists.as_ref().map_or(&[][..], |it| it.as_slice());
    let specialists = &specialists[..specialists.len().min(number.saturating_sub(1) as usize)];
    let troops =
        (0..(2 + 2 * number) * (players + 1) / 2).map(|_| match random.random_range(0..100_u32) {
            roll if roll < heavy_percent => heavy,
            roll if roll < heavy_percent + gunner_percent => gunner,
            roll => *specialists.get(((99 - roll) / SPECIALIST_PERCENT) as usize).unwrap_or(&biter),
        });
    let room = MAX_TO_COME.saturating_sub(waves.to_come.len());
    waves.to_come.extend(bosses.chain(troops).take(room));
}

/// Numbers alone would never win a room so small that each monster is shot as it comes.
pub fn health_percent(number: u32) -> u32 {
    100 + HARDENING_PERCENT * number.saturating_sub(LAST_SOFT_WAVE)
}
