//! What a server counts for Prometheus. No label holds a player's text, or grows with players.

use cub3d_host::{Origin, Status};
use cub3d_transport::{RelayLoad, Totals};
use prometheus::core::Collector;
use prometheus::{
    Gauge, Histogram, HistogramOpts, IntCounter, IntGauge, IntGaugeVec, Opts, Registry,
};
use std::time::Duration;

/// The histogram's bounds, in seconds. A tick has a sixtieth of one.
const TICK_BUCKETS: &[f64] = &[0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.05];
const ROUND_TRIP_BUCKETS: &[f64] = &[0.005, 0.02, 0.05, 0.1, 0.15, 0.25, 0.5, 1.0];

/// Clones share their counts.
#[derive(Clone)]
pub struct Metrics {
    registry: Registry,
    tick: Histogram,
    round_trip: Histogram,
    bytes_sent: IntCounter,
    bytes_received: IntCounter,
    packets_sent: IntCounter,
    packets_lost: IntCounter,
    refusals: IntCounter,
    players: IntGaugeVec,
    max_players: IntGauge,
    worlds: IntGauge,
    browsers: IntGauge,
    load: Gauge,
    snapshot_rate: IntGauge,
    relay_gauges: Vec<(IntGauge, Reading)>,
    relay_counters: Vec<(IntCounter, Reading)>,
}

type Reading = fn(RelayLoad) -> u64;

const RELAY_GAUGES: &[(&str, &str, Reading)] = &[
    ("cub3d_relay_hosts", "Hosts that are registered.", |load| load.hosts),
    ("cub3d_relay_players", "Players who are relayed, or being introduced.", |load| load.tunnels),
    ("cub3d_relay_browsers", "Those of the relayed who use a browser.", |load| load.browsers),
];
const RELAY_COUNTERS: &[(&str, &str, Reading)] = &[
    ("cub3d_relay_introductions_total", "Players introduced to a host.", |load| load.introductions),
    ("cub3d_relay_refusals_total", "Hosts and players turned away.", |load| load.refusals),
    ("cub3d_relay_forwarded_packets_total", "Packets forwarded.", |load| load.forwarded_packets),
    ("cub3d_relay_forwarded_bytes_total", "UDP payload forwarded.", |load| load.forwarded_bytes),
    ("cub3d_relay_dropped_packets_total", "Packets not forwarded.", |load| load.dropped_packets),
];

impl Metrics {
    pub fn new(is_relay: bool) -> Metrics {
        let registry = Registry::new();
        let counter = |name, help| enrol(&registry, IntCounter::new(name, help));
        let gauge = |name, help| enrol(&registry, IntGauge::new(name, help));
        let histogram = |name, help, buckets: &[f64]| {
            let options = HistogramOpts::new(name, help).buckets(buckets.to_vec());
            enrol(&registry, Histogram::with_opts(options))
        };
        let (gauges, counters) =
            if is_relay { (RELAY_GAUGES, RELAY_COUNTERS) } else { Default::default() };
        let players = Opts::new("cub3d_players", "Players: connected, awaited back, or bots.");
        Metrics {
            tick: histogram("cub3d_tick_seconds", "The time that a tick took.", TICK_BUCKETS),
            round_trip: histogram(
                "cub3d_round_trip_seconds",
                "Each connection's round trip, sampled once a second.",
                ROUND_TRIP_BUCKETS,
            ),
            bytes_sent: counter("cub3d_sent_bytes_total", "UDP payload sent to players."),
            bytes_received: counter("cub3d_received_bytes_total", "UDP payload from players."),
            packets_sent: counter("cub3d_sent_packets_total", "Packets sent to players."),
            packets_lost: counter("cub3d_lost_packets_total", "Sent packets that were lost."),
            refusals: counter("cub3d_refusals_total", "Connections refused a place in the game."),
            players: enrol(&registry, IntGaugeVec::new(players, &["state"])),
            max_players: gauge("cub3d_max_players", "How many may play at once."),
            worlds: gauge("cub3d_worlds", "Maps in play."),
            browsers: gauge("cub3d_browsers", "Connections that come from a browser."),
            load: enrol(&registry, Gauge::new("cub3d_load", "The busiest thread's time at work.")),
            snapshot_rate: gauge("cub3d_snapshots_per_second", "Under 30 while overloaded."),
            relay_gauges: gauges
                .iter()
                .map(|&(name, help, read)| (gauge(name, help), read))
                .collect(),
            relay_counters: counters
                .iter()
                .map(|&(name, help, read)| (counter(name, help), read))
                .collect(),
            registry,
        }
    }

    pub fn count_tick(&self, time: Duration) {
        self.tick.observe(time.as_secs_f64());
    }

    pub fn count_round_trip(&self, time: Duration) {
        self.round_trip.observe(time.as_secs_f64());
    }

    pub fn count_traffic(&self, before: Totals, now: Totals) {
        self.bytes_sent.inc_by(now.bytes_sent - before.bytes_sent);
        self.bytes_received.inc_by(now.bytes_received - before.bytes_received);
        self.packets_sent.inc_by(now.packets_sent - before.packets_sent);
        self.packets_lost.inc_by(now.packets_lost - before.packets_lost);
    }

    /// Only the server's own thread calls this, so no refusal is counted twice.
    pub fn count_status(&self, status: &Status) {
        let state_of = |origin| match origin {
            Some(Origin::Network(_)) => "connected",
            Some(Origin::Bot) => "bot",
            None => "away",
        };
        for state in ["connected", "bot", "away"] {
            let players = status.players.iter().filter(|it| state_of(it.origin) == state);
            self.players.with_label_values(&[state]).set(players.count() as i64);
        }
        self.max_players.set(status.max_players.into());
        self.snapshot_rate.set(status.snapshots_a_second.into());
        self.worlds.set(status.worlds.len() as i64);
        self.refusals.inc_by(status.refusals - self.refusals.get());
    }

    pub fn count_load(&self, load: f64) {
        self.load.set(load);
    }

    pub fn count_browsers(&self, browsers: usize) {
        self.browsers.set(browsers as i64);
    }

    /// Only the server's own thread calls this, too.
    pub fn count_relay(&self, load: RelayLoad) {
        self.relay_gauges.iter().for_each(|(gauge, read)| gauge.set(read(load) as i64));
        self.relay_counters.iter().for_each(|(it, read)| it.inc_by(read(load) - it.get()));
    }

    pub fn report(&self) -> String {
        let text = prometheus::TextEncoder::new().encode_to_string(&self.registry.gather());
        text.expect("every meter has a name and a value")
    }
}

fn enrol<T: Collector + Clone + 'static>(registry: &Registry, meter: prometheus::Result<T>) -> T {
    let meter = meter.expect("our names are valid");
    registry.register(Box::new(meter.clone())).expect("our names differ");
    meter
}
