//! Pause, speed, seeking, and whose eyes.

use super::showing::Showing;
use crate::words;
use cub3d_core::{Playback, ReplayError};
use cub3d_platform::{Button, Event, Key, MouseButton};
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

    /// Whether the event calls for the hint to be shown.
    pub fn obey(&mut self, event: Event, showing: &mut Showing) -> Result<bool, ReplayError> {
        let button = match event {
            // It would flicker between paused and playing.
            Event::Repeated(Button::Key(Key::Space)) => return Ok(false),
            Event::Pressed(button) | Event::Repeated(button) => button,
            _ => return Ok(false),
        };
        let position = showing.playback().position();
        match button {
            Button::Key(Key::Space) => self.paused ^= true,
            Button::Key(Key::Up) => self.speed = (self.speed * 2.0).min(FASTEST),
            Button::Key(Key::Down) => self.speed = (self.speed / 2.0).max(SLOWEST),
            Button::Key(Key::Left) => showing.seek(position.saturating_sub(JUMP))?,
            Button::Key(Key::Right) => showing.seek(position + JUMP)?,
            Button::Key(Key::Home) => showing.seek(Duration::ZERO)?,
            Button::Key(Key::End) => showing.seek(showing.playback().length())?,
            Button::Key(Key::N) | Button::Mouse(MouseButton::Left) => follow_next(showing, false)?,
            Button::Key(Key::B) | Button::Mouse(MouseButton::Right) => follow_next(showing, true)?,
            Button::Key(Key::Tab | Key::M) => return Ok(false),
            _ => {}
        }
        Ok(true)
    }

    pub fn describe(&self, playback: &Playback) -> String {
        let clock = |time: Duration| words::clock(time.as_secs() as u32);
        let pace = if self.paused { "paused".into() } else { format!("× {}", self.speed) };
        format!("{} of {}  ·  {pace}", clock(playback.position()), clock(playback.length()))
    }
}

fn follow_next(showing: &mut Showing, backward: bool) -> Result<(), ReplayError> {
    let playback = showing.playback();
    let mut players: Vec<_> = playback.bodies().collect();
    if backward {
        players.reverse();
    }
    let mut after = players.iter().skip_while(|it| Some(**it) != playback.followed()).skip(1);
    let next = after.next().or(players.first()).copied();
    next.map_or(Ok(()), |next| showing.follow(next))
}
