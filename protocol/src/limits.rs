//! Every size, depth and rate that one side may ask of the other, and what happens past it.

use cub3d_sim::Ticks;
use std::net::{IpAddr, Ipv6Addr};
use std::ops::RangeInclusive;

// Levels. The loader refuses a map past these, and a client refuses such a level.

pub const MAX_GRID_SIDE: usize = 16_384;
pub const MAX_GRID_CELLS: usize = 4_194_304;
/// Doors, spawns, characters and drops in one map. Players come on top.
pub const MAX_ENTITIES: usize = 60_000;
pub const MAX_LEVEL_FILES: usize = 4_096;
/// A level's pictures and sounds together, as sent.
pub const MAX_LEVEL_FILE_BYTES: u64 = 256 << 20;
/// The pixels and samples of a level's files together, which bounds the time that decoding takes.
pub const MAX_LEVEL_PIXELS_AND_SAMPLES: u64 = 300_000_000;
/// The encoded description of a level: its grid and its definitions.
pub const MAX_LEVEL_BYTES: usize = 16 << 20;
/// The most projectiles in flight in one world. No more are launched until some have landed.
pub const MAX_PROJECTILES: usize = 1_024;
pub const PELLETS: RangeInclusive<f32> = 1.0..=32.0;
pub const SPREAD_DEGREES: RangeInclusive<f32> = 0.0..=180.0;
pub const PROJECTILE_CELLS_PER_SECOND: RangeInclusive<f32> = 1.0..=30.0;
/// Unless it charges, a monster is no faster than a player.
pub const MONSTER_CELLS_PER_SECOND: RangeInclusive<f32> = 0.5..=6.0;
pub const BLAST_CELLS: RangeInclusive<f32> = 0.5..=8.0;
pub const MAX_DIRECTIONS: usize = 360;
/// Cells that give light. With their radius, it bounds the work of lighting a level.
pub const MAX_LAMPS: usize = 8_192;
pub const LAMP_CELLS: RangeInclusive<f32> = 1.0..=12.0;
pub const WAVER_SECONDS: RangeInclusive<f32> = 0.5..=60.0;
/// The lamps that waver in one view. Those further away shine steadily.
pub const MAX_WAVERING_LAMPS: usize = 32;
/// The shots, projectiles and blasts that light one view. Those further away give no light.
pub const MAX_FLASHES: usize = 8;
/// The heights of a wall and of a ceiling, in walls.
pub const WALL_HEIGHT: RangeInclusive<f32> = 0.25..=8.0;
pub const CEILING_HEIGHT: RangeInclusive<f32> = 1.0..=8.0;
pub const FOG_CELLS: RangeInclusive<f32> = 1.0..=150.0;
/// Cells of switches, of walls that move, and of all that hears a signal. Every client is told of
/// each that has changed. There may be as many cells of teleporters again.
pub const MAX_MECHANISMS: usize = MAX_KNOWN_ENTITIES / 2;
pub const SLIDE_CELLS: RangeInclusive<f32> = 1.0..=8.0;
/// A signal's delay, and the time that a switch stays on or a spawner waits.
pub const DELAY_SECONDS: RangeInclusive<f32> = 0.0..=3_600.0;
/// The signals that a thing waits for, and the uses in a magazine.
pub const COUNT: RangeInclusive<f32> = 1.0..=255.0;
/// The orders that wait out one thing's delay. Further ones are lost.
pub const MAX_DELAYED_ORDERS: usize = 16;
pub const MAX_SPAWNERS: usize = 256;
/// How many of one spawner's are in the world at once, and of all spawners'. Past these, it waits.
pub const SPAWN_LIMIT: RangeInclusive<f32> = 1.0..=32.0;
pub const MAX_SPAWNED: usize = 512;
/// How far a hit, a blast or a recoil pushes.
pub const PUSH_CELLS: RangeInclusive<f32> = 0.0..=4.0;
/// The bodies that one shot passes through, or leaps to.
pub const PIERCED_BODIES: RangeInclusive<f32> = 0.0..=32.0;
pub const KICK_DEGREES: RangeInclusive<f32> = 0.0..=10.0;
pub const RADIUS_CELLS: RangeInclusive<f32> = 0.25..=1.5;
/// How far an enemy sees to its sides, and how far its call carries.
pub const SENSE_CELLS: RangeInclusive<f32> = 0.0..=32.0;
pub const PHASES: RangeInclusive<f32> = 1.0..=4.0;
/// What a further player adds to an enemy's health, and to a spawner's count.
pub const PERCENT_PER_PLAYER: RangeInclusive<f32> = 0.0..=200.0;
pub const SPAWNS_PER_PLAYER: RangeInclusive<f32> = 0.0..=32.0;
pub const WIND_UP_SECONDS: RangeInclusive<f32> = 0.0..=10.0;
pub const POWER_SECONDS: RangeInclusive<f32> = 1.0..=240.0;
pub const PAR_SECONDS: RangeInclusive<f32> = 1.0..=86_400.0;
/// A map's title or message, or an item's name or description. The loader cuts a longer one.
pub const MAX_LEVEL_TEXT_CHARS: usize = 200;

// Time.

/// How far back an input may claim to have met a door or seen a target. An older claim is
/// moved up to this, so lying about latency gains no more than a slow link would.
pub const MAX_REWIND: Ticks = Ticks::from_millis(250);
/// Ticks for which a client's input came late are made up afterwards, up to this many.
pub const MAX_OWED: Ticks = Ticks::from_millis(100);
/// Snapshots, and datagrams of inputs, each go out once in this many ticks.
pub const SEND_INTERVAL: Ticks = Ticks(2);
/// An overloaded server has them go out less often, down to this.
pub const MAX_SEND_INTERVAL: Ticks = Ticks(6);
/// A client with this many unconfirmed inputs stands still until the server answers.
pub const MAX_UNCONFIRMED_INPUTS: usize = 48;
/// An older confirmed snapshot is no base for a delta, and the seats are sent whole.
pub const MAX_BASELINE_AGE: Ticks = Ticks::from_millis(2_000);
/// An event that has not got through by then is stale, and is given up.
pub const MAX_EVENT_AGE: Ticks = Ticks::from_millis(1_500);
/// How long a body waits for a player who lost the connection, and how long a client retries.
pub const RECONNECT_WINDOW: Ticks = Ticks::from_millis(120_000);

// Messages. A peer that sends a longer one is disconnected.

/// The largest datagram that we send. QUIC can carry it on any path.
pub const MAX_DATAGRAM_BYTES: usize = 1_100;
/// The largest that a client sends. Firefox promises to carry no more than 1,024 bytes.
pub const MAX_INPUT_BYTES: usize = 1_000;
/// Room to ask for every file of a level at once.
pub const MAX_CLIENT_MESSAGE_BYTES: usize = 3 * MAX_LEVEL_FILES + 1_024;
pub const MAX_SERVER_MESSAGE_BYTES: usize = CHUNK_BYTES + 1_024;
/// Files are sent in pieces of this size.
pub const CHUNK_BYTES: usize = 16 << 10;
/// Entities that a client is told of at once. Players, shots and what is near come first.
pub const MAX_KNOWN_ENTITIES: usize = 4_096;
/// What one seat is sent in a second of play, with every header. Past it, far things wait.
pub const MAX_BYTES_A_SECOND: u32 = 8_000;
/// Further events wait for the next snapshot.
pub const MAX_SNAPSHOT_EVENTS: usize = 24;

// Players. Longer text is cut.

pub const MAX_SEATS: usize = 4;
pub const MAX_PLAYERS: usize = 1_024;
pub const MAX_NAME_CHARS: usize = 24;
pub const MAX_CHAT_CHARS: usize = 200;
pub const MAX_PASSWORD_CHARS: usize = 128;
/// The maps that a result screen offers.
pub const MAX_NEXT_MAPS: usize = 4;
/// A notice, or a disconnect reason.
pub const MAX_NOTICE_CHARS: usize = 240;

/// What a limit for each address counts by. One household has a whole IPv6 /64 to pick from.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
