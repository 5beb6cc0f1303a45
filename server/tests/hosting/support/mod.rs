mod browser;
#[cfg(unix)]
pub mod mock;
#[cfg(target_os = "linux")]
pub mod namespace;
mod player;
mod server;

pub use browser::{Browser, trusting};
pub use player::Player;
pub use server::{Folder, Running};

use std::time::{Duration, Instant};

/// What `look` finds, once it finds something. Until then it says what it sees instead.
#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        match look() {
            Ok(found) => return found,
            Err(seen) => assert!(Instant::now() < deadline, "waited in vain, and saw:\n{seen}"),
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The next datagram, once there is one.
pub fn receive(socket: &std::net::UdpSocket) -> Vec<u8> {
    socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let mut bytes = [0; 2_048];
    let length = socket.recv(&mut bytes).unwrap();
    bytes[..length].to_vec()
}

/// Lines that one thread writes and another waits for.
#[derive(Clone, Default)]
pub struct Transcript(std::sync::Arc<std::sync::Mutex<Vec<String>>>);

impl Transcript {
    pub fn push(&self, line: String) {
        self.0.lock().unwrap().push(line);
    }

    pub fn lines(&self) -> Vec<String> {
        self.0.lock().unwrap().clone()
    }

    pub fn count(&self, words: &str) -> usize {
        self.lines().iter().filter(|line| line.contains(words)).count()
    }

    /// The first line that has these words, once there is one.
    #[track_caller]
    pub fn expect(&self, words: &str) -> String {
        self.expect_nth(1, words)
    }

    #[track_caller]
    pub fn expect_nth(&self, nth: usize, words: &str) -> String {
        eventually(|| {
            let lines = self.lines();
            let found = lines.iter().filter(|line| line.contains(words)).nth(nth - 1);
            found.cloned().ok_or_else(|| format!("no {words:?} in {lines:#?}"))
        })
    }
}
