//! How fast a stream may be written: a little slower than its path, so that no queue stands in
//! the host's router, where the other players' snapshots would wait too.
//!
//! The stream goes out in short bursts. The time that one takes to get through shows that the
//! path has room, so the rate can leap towards the path's. From there it creeps up, and is cut
//! whenever bursts start to wait behind one another. Loss alone is mostly a radio's doing.
//!
//! Times are in seconds, and rates in bytes a second.

use std::collections::VecDeque;
use std::mem::take;
use std::time::{Duration, Instant};

/// A burst is what the rate allows in this time. Others may have to wait behind it.
const BURST_TIME: f64 = 0.010;
/// Two packets, which a client acknowledges at once. While the rate leaps, bursts are twice this.
const LEAST_BURST_BYTES: f64 = 2_320.0;
/// Packets that leave later than this are not the burst's, but snapshots or repeats.
const BURST_SPREAD: Duration = Duration::from_millis(5);
/// The bursts that a change of rate rests on.
const EVIDENCE: usize = 4;

const FIRST_RATE: f64 = 128e3;
const LEAST_RATE: f64 = 16e3;
/// After this long with no full burst, the rate is found afresh.
const PAUSE: Duration = Duration::from_secs(2);

/// The rate is cut if all of the evidence waited this long, or at once if one burst waited this.
const MAX_BACKLOG: f64 = 0.001;
const ALARMING_BACKLOG: f64 = 0.008;
/// Nothing is written while an acknowledgement is this late.
const OVERDUE: f64 = 0.012;
const CUT: f64 = 0.9;
/// What a creep adds to the queue before it is noticed, if the path was full.
const CREEP_QUEUE: f64 = 0.003;
const LEAST_CREEP: f64 = 0.025;
/// A shaper may let bursts through untouched, so leaps double the rate no more often than this.
const DOUBLING_TIME: f64 = 0.15;
/// A smaller rise is no leap. Nor is there any within this factor of the rate that was last cut.
const LEAST_LEAP: f64 = 1.15;
const MAX_LEAP: f64 = 3.0;
/// The rate's growth on a path whose jitter hides a burst's time.
const BLIND_LEAP: f64 = 1.5;

/// A limiter with no queue shows only as loss: more than a bad radio's, over this many bytes.
const MAX_LOSS: f64 = 0.33;
const LOSS_SAMPLE_BYTES: f64 = 60e3;
/// Repeats put the next burst off by no more than this.
const MAX_DEBT: f64 = 0.15;

struct Burst {
    written: Instant,
    delivered_bytes: f64,
    /// The burst's first acknowledgement, and the one that showed the highest speed.
    timings: Option<(Timing, Timing)>,
}

pub(crate) struct Throttle {
    pub rate: f64,
    /// The rate that was last cut, or 0.
    pub ceiling: f64,
    is_leaping: bool,
    /// When more may be written.
    due: Instant,
    /// When the rate last changed, and when it last held anything back.
    changed: Instant,
    used: Instant,
    /// Full bursts that are not yet all acknowledged, oldest first.
    in_flight: VecDeque<Burst>,
    evidence: Vec<(Timing, Timing)>,
    delay: Delay,
    delivered_bytes: f64,
    lost_bytes: f64,
    is_lossy: bool,
}

impl Throttle {
    pub fn new(now: Instant) -> Throttle {
        Throttle {
            rate: FIRST_RATE,
            ceiling: 0.0,
            is_leaping: true,
            due: now,
            changed: now,
            used: now,
            in_flight: VecDeque::new(),
            evidence: Vec::new(),
            delay: Delay::default(),
            delivered_bytes: 0.0,
            lost_bytes: 0.0,
            is_lossy: false,
        }
    }

    /// How many of these bytes the next burst may have, or else when to ask again.
    pub fn budget(&mut self, wanted: usize, now: Instant) -> Result<usize, Instant> {
        if let Some(oldest) = self.in_flight.iter().find(|burst| burst.timings.is_none()) {
            let round_trip = (now - oldest.written).as_secs_f64();
            let so_far = Timing { bytes: LEAST_BURST_BYTES, round_trip };
            if self.delay.backlog(so_far, self.rate) > OVERDUE {
                return Err(now + BURST_SPREAD);
            }
        } else if now - self.used > PAUSE {
            *self = Throttle { delay: take(&mut self.delay), due: self.due, ..Throttle::new(now) };
        }
        self.is_leaping &= self.ceiling == 0.0;
        let least = if self.is_leaping { 2.0 * LEAST_BURST_BYTES } else { LEAST_BURST_BYTES };
        let burst = (self.rate * BURST_TIME).max(least) as usize;
        if now < self.due { Err(self.due) } else { Ok(wanted.min(burst)) }
    }

    pub fn count_written(&mut self, bytes: usize, now: Instant) {
        self.due = after(self.due, now, bytes as f64 / self.rate);
        if bytes as f64 >= LEAST_BURST_BYTES.max(self.rate * BURST_TIME / 2.0) {
            self.used = now;
            self.in_flight.push_back(Burst { written: now, delivered_bytes: 0.0, timings: None });
        }
    }

    pub fn count_delivered(&mut self, bytes: u64, sent: Instant) {
        if !self.in_flight.is_empty() {
            self.delivered_bytes += bytes as f64;
        }
        if let Some(burst) = self.in_flight.iter_mut().find(|burst| burst.includes(sent)) {
            burst.delivered_bytes += bytes as f64;
        }
    }

    /// What is lost is sent again, in the next bursts' time.
    pub fn count_lost(&mut self, bytes: u64) {
        if !self.in_flight.is_empty() {
            self.lost_bytes += bytes as f64;
            self.is_lossy = true;
            self.due += Duration::from_secs_f64((bytes as f64 / self.rate).min(MAX_DEBT));
        }
    }

    /// Call this for the newest packet in each acknowledgement.
    pub fn time_round_trip(&mut self, sent: Instant, now: Instant) {
        self.delay.time_packet((now - sent).as_secs_f64());
        while let Some(burst) = self.in_flight.pop_front_if(|it| it.written + BURST_SPREAD < sent) {
            self.evidence.extend(burst.timings.filter(|_| burst.written >= self.changed));
            if self.evidence.len() == EVIDENCE {
                self.steer(now);
            }
        }
        let Some(burst) = self.in_flight.front_mut().filter(|it| it.includes(sent)) else { return };
        let round_trip = (now - burst.written).as_secs_f64();
        let new = Timing { bytes: burst.delivered_bytes, round_trip };
        if let Some((_, best)) = &mut burst.timings {
            if self.delay.speed(new) >= self.delay.speed(*best) {
                *best = new;
            }
            return;
        }
        burst.timings = Some((new, new));
        self.delay.time_burst(new);
        // A lost packet took time on the line too, which looks like a backlog.
        let alarming = if self.is_lossy { 2.0 * ALARMING_BACKLOG } else { ALARMING_BACKLOG };
        if burst.written >= self.changed
            && self.delay.knows_jitter()
            && self.delay.backlog(new, self.rate) > alarming + self.delay.chance()
        {
            self.evidence = vec![(new, new)];
            self.steer(now);
        }
    }

    fn steer(&mut self, now: Instant) {
        let (firsts, bests): (Vec<_>, Vec<_>) = self.evidence.drain(..).unzip();
        let least = |of: &dyn Fn(&Timing) -> f64| firsts.iter().map(of).fold(f64::MAX, f64::min);
        let backlog = least(&|first| self.delay.backlog(*first, self.rate));
        // How long it takes to see what a change does.
        let lag = least(&|first| first.round_trip) + EVIDENCE as f64 * BURST_TIME;
        let factor = if self.take_heavy_loss() {
            1.0 - MAX_LOSS
        } else if backlog > MAX_BACKLOG {
            (CUT - (backlog - 2.0 * ALARMING_BACKLOG).max(0.0) / lag).max(0.5)
        } else {
            let speed = bests.into_iter().map(|best| self.delay.speed(best)).fold(0.0, f64::max);
            // Where downloads take turns, evidence comes more slowly.
            let creep = CREEP_QUEUE / lag.max((now - self.changed).as_secs_f64());
            self.leap(speed, lag).max(1.0 + creep.max(LEAST_CREEP))
        };
        if factor < 1.0 {
            self.ceiling = self.rate;
        }
        self.is_leaping &= factor > LEAST_LEAP || !self.delay.knows_jitter();
        (self.rate, self.changed) = ((self.rate * factor).max(LEAST_RATE), now);
    }

    fn leap(&self, speed: f64, lag: f64) -> f64 {
        let room = CUT * speed / self.rate;
        let from_ceiling = (self.ceiling / self.rate).max(self.rate / self.ceiling) / LEAST_LEAP;
        let most = if self.delay.chance() > BURST_TIME { BLIND_LEAP } else { MAX_LEAP };
        // A few lost packets can look like jitter, so it takes more evidence to leap on that.
        let is_guess = self.delay.chance() > 0.0 && !self.delay.knows_jitter();
        let most = if is_guess { 1.0 } else { most };
        room.min(from_ceiling).min((lag / DOUBLING_TIME).exp2()).min(most)
    }

    fn take_heavy_loss(&mut self) -> bool {
        let sent = self.delivered_bytes + self.lost_bytes;
        if sent < LOSS_SAMPLE_BYTES {
            return false;
        }
        self.delivered_bytes = 0.0;
        take(&mut self.lost_bytes) > MAX_LOSS * sent
    }
}

impl Burst {
    fn includes(&self, sent: Instant) -> bool {
        (self.written..=self.written + BURST_SPREAD).contains(&sent)
    }
}

/// The end of something that was due then and starts now. A timer's usual lateness is made up.
pub(crate) fn after(due: Instant, now: Instant, seconds: f64) -> Instant {
    let late = (now - due).min(Duration::from_millis(2));
    now.max(due) - late + Duration::from_secs_f64(seconds)
}

// How much of a round trip was spent in a queue. Times are in seconds.

/// The base is forgotten after once or twice this many bursts, since paths change.
const MEMORY: u32 = 400;
/// Jitter is the median of this many steps, and is not trusted with under a quarter of them.
const STEPS: usize = 32;
/// The least of many round trips lies about this far below the rest.
const CHANCE_IN_JITTERS: f64 = 3.5;
/// Timers are no finer than this.
const GRAIN: f64 = 0.001;
const PACKET_BYTES: f64 = 1_200.0;

/// How long a burst of some size took to be acknowledged.
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub bytes: f64,
    pub round_trip: f64,
}

#[derive(Default)]
pub(crate) struct Delay {
    /// The least round trip of late, and of the stretch before.
    bases: [Option<f64>; 2],
    bursts: u32,
    last: Option<Timing>,
    /// How much the round trips of like bursts differed, from one to the next.
    steps: VecDeque<f64>,
    jitter: f64,
}

impl Delay {
    pub fn time_packet(&mut self, round_trip: f64) {
        self.bases[0] = Some(self.bases[0].map_or(round_trip, |base| base.min(round_trip)));
    }

    /// Call this at the first acknowledgement of each burst.
    pub fn time_burst(&mut self, new: Timing) {
        self.bursts += 1;
        if self.bursts.is_multiple_of(MEMORY) {
            self.bases = [None, self.bases[0]];
        }
        let is_alike = |last: &Timing| (last.bytes / new.bytes - 1.0).abs() < 0.2;
        let Some(last) = self.last.replace(new).filter(is_alike) else { return };
        self.steps.truncate(STEPS - 1);
        self.steps.push_front(new.round_trip - last.round_trip);
        // A queue that grows steadily is no jitter.
        let trend = median(self.steps.iter().copied());
        self.jitter = median(self.steps.iter().map(|step| (step - trend).abs()));
    }

    pub fn knows_jitter(&self) -> bool {
        self.steps.len() >= STEPS / 4
    }

    /// How far above the base a round trip may be with no queue.
    pub fn chance(&self) -> f64 {
        CHANCE_IN_JITTERS * (self.jitter - GRAIN).max(0.0)
    }

    pub fn queue_in(&self, round_trip: f64) -> f64 {
        let base = self.bases.into_iter().flatten().reduce(f64::min);
        base.map_or(0.0, |base| (round_trip - base - self.chance()).max(0.0))
    }

    /// How long these bytes waited behind others, if the path has this rate.
    pub fn backlog(&self, Timing { bytes, round_trip }: Timing, rate: f64) -> f64 {
        self.queue_in(round_trip) - bytes / rate
    }

    /// The least that the path carries, in bytes a second. One packet's time may be in the base.
    pub fn speed(&self, Timing { bytes, round_trip }: Timing) -> f64 {
        (bytes - PACKET_BYTES).max(0.0) / (self.queue_in(round_trip) + GRAIN)
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut sorted: Vec<_> = values.collect();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2]
}
