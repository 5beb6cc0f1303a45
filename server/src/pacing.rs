//! Watches how busy the server is. It lends the host threads when ticks get long, and tells it its load.

use cub3d_host::{Host, LOAD_INTERVAL, Workers};
use cub3d_sim::TICK;
use cub3d_transport::{Listener, Pulse};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

/// Ticks that take this long are spread over the threads, until they take less than this.
const LONG_TICK: Duration = Duration::from_millis(4);
const SHORT_TICK: Duration = Duration::from_millis(1);
/// QUIC shares the game's thread, and reads only a few packets a turn. If late ticks ran back to
/// back, inputs and handshakes would wait for many seconds. So it has this share of each one's time.
pub(crate) const REST_SHARE: f64 = 0.25;

/// Threads for a host's ticks. The thread that ticks is one of them.
pub struct Crew(ThreadPool);

impl Crew {
    /// None for one thread, which needs no others, or if the system refuses them.
    pub fn start(threads: NonZeroUsize) -> Option<Arc<dyn Workers>> {
        let helpers = NonZeroUsize::new(threads.get() - 1)?.get();
        let pool = ThreadPoolBuilder::new().num_threads(helpers).thread_name(|_| "tick".into());
        let pool =
            pool.build().inspect_err(|error| tracing::warn!("cannot start threads: {error}"));
        Some(Arc::new(Crew(pool.ok()?)))
    }
}

impl Workers for Crew {
    fn run(&self, helpers: usize, job: &(dyn Fn() + Sync)) {
        self.0.in_place_scope(|scope| {
            (0..helpers.min(self.0.current_num_threads())).for_each(|_| scope.spawn(|_| job()));
            job();
        });
    }
}

pub(crate) struct Pacing {
    pub pulse: Pulse,
    /// None once the crew has been started.
    unstarted: Option<NonZeroUsize>,
    crew: Option<Arc<dyn Workers>>,
    ticks: u32,
    ticking: Duration,
    /// As it was last reported.
    pub load: f64,
}

impl Pacing {
    pub fn new(threads: NonZeroUsize, pulse: Pulse) -> Pacing {
        let (crew, ticks, ticking, load) = Default::default();
        Pacing { pulse, unstarted: Some(threads), crew, ticks, ticking, load }
    }

    pub fn count_tick(&mut self, time: Duration, host: &mut Host, listener: &Listener) {
        (self.ticks, self.ticking) = (self.ticks + 1, self.ticking + time);
        if self.ticks < LOAD_INTERVAL.0 {
            return;
        }
        let mean = std::mem::take(&mut self.ticking) / std::mem::take(&mut self.ticks);
        let share = mean.div_duration_f64(TICK) * (1.0 + REST_SHARE);
        self.load = share.max(self.pulse.take_load()).max(listener.take_load());
        host.report_load(self.load);
        if mean > LONG_TICK {
            self.crew = self.unstarted.take().map_or(self.crew.take(), Crew::start);
            host.set_workers(self.crew.clone());
        } else if mean < SHORT_TICK {
            host.set_workers(None);
        }
    }
}
