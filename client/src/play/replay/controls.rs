//! Pause, speed, seeking, and whose eyes.

use crate::words;
use cub3d_core::{Playback, ReplayError};
use cub3d_platform::{Button, Key, MouseButton};
use std::time::Duration;

pub const HINT: &str =
    "Space: pause      Left, Right: seek      Up, Down: speed      Click: next player";
const JUMP: Duration = Duration::from_secs(10);
const SLOWEST: f64 = 0.125;
const FASTEST: f64 = 16.0;

pub struct Controls {
    paused: bool,
    speed: f64,
}

impl Controls {
    pub fn new() -> Controls {
        Controls { paused: false, speed: 1.0 }
    }

    /// How much of the replay goes by in this much real time.
    pub fn scaled(&self, elapsed: Duration) -> Duration {
        if self.paused { Duration::ZERO } else { elapsed.mul_f64(self.speed) }
    }

    pub fn press(&mut self, button: Button, playback: &mut Playback) -> Result<(), ReplayError> {
        match button {
            Button::Key(Key::Space) => self.paused ^= true,
            Button::Key(Key::Up) => self.speed = (self.speed * 2.0).min(FASTEST),
            Button::Key(Key::Down) => self.speed = (self.speed / 2.0).max(SLOWEST),
            Button::Key(Key::Left) => playback.seek(playback.position().saturating_sub(JUMP))?,
            Button::Key(Key::Right) => playback.seek(playback.position() + JUMP)?,
            Button::Key(Key::Home) => playback.seek(Duration::ZERO)?,
            Button::Key(Key::End) => playback.seek(playback.length())?,
            Button::Key(Key::N) | Button::Mouse(MouseButton::Left) => follow_next(playback, false)?,
            Button::Key(Key::B) | Button::Mouse(MouseButton::Right) => follow_next(playback, true)?,
            _ => {}
        }
        Ok(())
    }

    pub fn describe(&self, playback: &Playback) -> String {
        let clock = |time: Duration| words::clock(time.as_secs() as u32);
        let pace = if self.paused { "paused".into() } else { format!("× {}", self.speed) };
        format!("{} of {}  ·  {pace}", clock(playback.position()), clock(playback.length()))
    }
}

fn follow_next(playback: &mut Playback, backward: bool) -> Result<(), ReplayError> {
    let mut players: Vec<_> = playback.bodies().collect();
    if backward {
        players.reverse();
    }
    let mut after = players.iter().skip_while(|it| Some(**it) != playback.followed()).skip(1);
    after.next().or(players.first()).map_or(Ok(()), |next| playback.follow(*next))
}
