//! The threads that QUIC runs on. Each has an event loop of its own, and a connection stays on one.
//!
//! A small server has only its own thread, since waking another costs more than a packet does.

use crate::lock;
use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::oneshot;

/// With so many connections a packet comes every few dozen microseconds, and waking for each is most
/// of the work. So they are let gather for this long.
pub const CROWD_CONNECTIONS: usize = 64;
pub const GATHERING: Duration = Duration::from_millis(2);
/// A listener's own thread takes this many connections before any other is started.
const HOME_CONNECTIONS: usize = 128;

/// How one event loop spends its time. Clones share it.
#[derive(Clone)]
pub struct Pulse(Arc<Mutex<Times>>);

struct Times {
    gathering: Duration,
    woken: Instant,
    is_awake: bool,
    /// The time at work since `counted`, up to `woken` if it is awake.
    busy: Duration,
    counted: Instant,
}

/// A runtime for one thread.
pub fn event_loop() -> io::Result<(Runtime, Pulse)> {
    let (now, zero) = (Instant::now(), Duration::ZERO);
    let times = Times { gathering: zero, woken: now, is_awake: false, busy: zero, counted: now };
    let pulse = Pulse(Arc::new(Mutex::new(times)));
    let (sleeping, waking) = (pulse.clone(), pulse.clone());
    let runtime = Builder::new_current_thread()
        .enable_all()
        .on_thread_park(move || sleeping.fall_asleep())
        .on_thread_unpark(move || waking.wake())
        .build()?;
    Ok((runtime, pulse))
}

impl Pulse {
    /// The loop wakes no more often than this.
    pub fn set_gathering(&self, gathering: Duration) {
        lock(&self.0).gathering = gathering;
    }

    /// The share of the time since the last call for which the loop was at work.
    pub fn take_load(&self) -> f64 {
        let (mut times, now) = (lock(&self.0), Instant::now());
        times.count_work(now);
        let time = now - std::mem::replace(&mut times.counted, now);
        std::mem::take(&mut times.busy).div_duration_f64(time.max(Duration::from_micros(1)))
    }

    fn fall_asleep(&self) {
        let (mut times, now) = (lock(&self.0), Instant::now());
        let rest = times.gathering.saturating_sub(now - times.woken);
        times.count_work(now);
        times.is_awake = false;
        drop(times);
        if !rest.is_zero() {
            std::thread::sleep(rest);
        }
    }

    fn wake(&self) {
        let mut times = lock(&self.0);
        (times.woken, times.is_awake) = (Instant::now(), true);
    }
}

impl Times {
    fn count_work(&mut self, now: Instant) {
        if self.is_awake {
            self.busy += now - self.woken.max(self.counted);
        }
    }
}

/// The threads that a listener may put connections on, besides its own. They end when this is dropped.
#[derive(Default)]
pub(crate) struct Lanes {
    pub most: usize,
    home: Arc<()>,
    started: Vec<Lane>,
}

struct Lane {
    handle: Handle,
    pulse: Pulse,
    /// Each of its connections holds a clone.
    token: Arc<()>,
    _stop: oneshot::Sender<()>,
}

impl Lanes {
    /// Runs a connection's task, and so all that it spawns, on the thread that has fewest.
    pub fn spawn(&mut self, task: impl Future<Output = Option<()>> + Send + 'static) {
        let count = |token: &Arc<()>| Arc::strong_count(token) - 1;
        let is_crowded = count(&self.home) >= HOME_CONNECTIONS;
        let are_all_full = self.started.iter().all(|it| count(&it.token) >= CROWD_CONNECTIONS);
        if is_crowded && are_all_full && self.started.len() < self.most {
            match Lane::start() {
                Ok(lane) => self.started.push(lane),
                Err(error) => {
                    tracing::warn!("cannot start another thread for connections: {error}");
                    self.most = self.started.len();
                }
            }
        }
        let lane = self.started.iter().filter(|_| is_crowded).min_by_key(|it| count(&it.token));
        let token = lane.map_or(&self.home, |lane| &lane.token).clone();
        lane.map_or_else(Handle::current, |lane| lane.handle.clone()).spawn(async move {
            task.await;
            drop(token);
        });
    }

    pub fn take_highest_load(&self) -> f64 {
        self.started.iter().map(|lane| lane.pulse.take_load()).fold(0.0, f64::max)
    }
}

impl Lane {
    fn start() -> io::Result<Lane> {
        let ((runtime, pulse), (stop, stopped)) = (event_loop()?, oneshot::channel());
        pulse.set_gathering(GATHERING);
        let handle = runtime.handle().clone();
        let thread = std::thread::Builder::new().name("quic".into());
        // A runtime must not be dropped inside another, as it would be if the thread did not start.
        let (hand, handed) = std::sync::mpsc::channel::<Runtime>();
        if let Err(error) = thread.spawn(move || handed.recv().map(|it| it.block_on(stopped))) {
            runtime.shutdown_background();
            return Err(error);
        }
        _ = hand.send(runtime);
        Ok(Lane { handle, pulse, token: Arc::default(), _stop: stop })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    /// How many of these connections each thread gets, from the most.
    async fn shares(most: usize, connections: usize) -> Vec<usize> {
        let mut lanes = Lanes { most, ..Lanes::default() };
        let (tell, mut told) = tokio::sync::mpsc::unbounded_channel();
        for tell in std::iter::repeat_n(tell, connections) {
            lanes.spawn(async move {
                tell.send(std::thread::current().id()).ok()?;
                std::future::pending().await
            });
        }
        let mut shares = HashMap::new();
        for _ in 0..connections {
            *shares.entry(told.recv().await.unwrap()).or_insert(0) += 1;
        }
        let mut shares = Vec::from_iter(shares.into_values());
        shares.sort_by(|one, other| other.cmp(one));
        shares
    }

    #[tokio::test]
    async fn threads_are_started_only_for_a_crowd_and_share_it_evenly() {
        assert_eq!(shares(3, 128).await, [128]);
        assert_eq!(shares(3, 200).await, [128, 64, 8]);
        assert_eq!(shares(3, 728).await, [200, 200, 200, 128]);
        assert_eq!(shares(0, 728).await, [728]);
    }
}
