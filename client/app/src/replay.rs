//! Watching a replay: pause, speed, seeking, and whose eyes.

use crate::app::{AppContext, Graphics, Screen};
use crate::feed::NewsFeed;
use crate::scores::Scores;
use crate::seat_hud::SeatHud;
use crate::shell::{AppEvent, AppRequest};
use crate::sound::Ears;
use crate::words;
use cub3d_core::Playback;
use cub3d_input::{Button, Key, MouseButton, PadButton, PadEvent, WindowEvent};
use cub3d_render::Canvas;
use std::time::Duration;

#[cfg(test)]
mod tests;

const HINT: &str = "Space: pause      Left, Right: seek      Up, Down: speed      Click: next player      Esc: leave";
const JUMP: Duration = Duration::from_secs(10);
const SLOWEST: f64 = 0.125;
const FASTEST: f64 = 16.0;
/// How long the controls are shown after one is used.
const CAPTION_SHOWN: Duration = Duration::from_secs(3);

type Played = Result<(), Box<dyn std::error::Error>>;

pub struct Replay {
    playback: Playback,
    /// What an error calls the replay.
    name: String,
    hud: SeatHud,
    feed: NewsFeed,
    is_paused: bool,
    speed: f64,
    since_press: Duration,
    held: Vec<Button>,
    /// Set once the viewer has left, or the file has failed.
    ending: Option<Result<(), String>>,
}

impl Replay {
    pub fn new(playback: Playback, name: String) -> Replay {
        let (hud, (feed, since_press, held, ending)) = (SeatHud::new(0), Default::default());
        Replay {
            playback,
            name,
            hud,
            feed,
            is_paused: false,
            speed: 1.0,
            since_press,
            held,
            ending,
        }
    }

    fn press(&mut self, button: Button) -> Played {
        let position = self.playback.position();
        match button {
            Button::Key(Key::Space) => self.is_paused ^= true,
            Button::Key(Key::Up) => self.speed = (self.speed * 2.0).min(FASTEST),
            Button::Key(Key::Down) => self.speed = (self.speed / 2.0).max(SLOWEST),
            Button::Key(Key::Left) => self.seek(position.saturating_sub(JUMP))?,
            Button::Key(Key::Right) => self.seek(position + JUMP)?,
            Button::Key(Key::Home) => self.seek(Duration::ZERO)?,
            Button::Key(Key::End) => self.seek(self.playback.length())?,
            Button::Key(Key::N) | Button::Mouse(MouseButton::Left) => self.follow_next(false)?,
            Button::Key(Key::B) | Button::Mouse(MouseButton::Right) => self.follow_next(true)?,
            _ => {}
        }
        self.since_press = Duration::ZERO;
        Ok(())
    }

    /// The news and the flashes belong to the moment that is left.
    fn seek(&mut self, position: Duration) -> Played {
        (self.hud, self.feed) = (SeatHud::new(0), NewsFeed::default());
        Ok(self.playback.seek(position)?)
    }

    fn follow_next(&mut self, backward: bool) -> Played {
        let mut players: Vec<_> = self.playback.bodies().collect();
        if backward {
            players.reverse();
        }
        let mut after = players.iter().skip_while(|it| Some(**it) != self.playback.followed());
        let Some(&next) = after.nth(1).or(players.first()) else { return Ok(()) };
        self.hud = SeatHud::new(0);
        Ok(self.playback.follow(next)?)
    }

    /// `elapsed` is the replay's own time.
    fn play(&mut self, elapsed: Duration, cx: &mut AppContext) -> Played {
        self.playback.advance(elapsed)?;
        let (eye, session) = (self.playback.eye(), self.playback.session_mut());
        self.feed.age(elapsed);
        std::iter::from_fn(|| session.poll_news()).for_each(|news| self.feed.add_news(news));
        let cues: Vec<_> = std::iter::from_fn(|| session.poll_cue()).collect();
        self.hud.advance(elapsed, session.game(), &cues);
        if session.game().is_some() {
            cx.follow_level(Some(session))?;
        }
        let ears = eye.map(|eye| Ears { x: eye.x, y: eye.y, yaw_degrees: eye.yaw_degrees });
        cx.media.play_cues(&cues, ears.into_iter(), session.game().map(|it| it.terrain()));
        let chimes = self.feed.follow(session, cx.settings.teams());
        chimes.into_iter().for_each(|chime| cx.media.play_chime(chime));
        Ok(())
    }

    fn end_on_error(&mut self, played: Played) {
        if let Err(error) = played {
            self.ending = Some(Err(format!("cannot play {}: {error}", self.name)));
        }
    }

    /// Returns how it has ended, if it has.
    pub(crate) fn run(
        &mut self,
        elapsed: Duration,
        cx: &mut AppContext,
    ) -> Option<Result<(), String>> {
        self.since_press += elapsed;
        let played = self.play(elapsed.mul_f64(if self.is_paused { 0.0 } else { self.speed }), cx);
        self.end_on_error(played);
        self.ending.take()
    }
}

/// A gamepad's buttons do what these keys do.
fn key_for(button: PadButton) -> Option<Key> {
    Some(match button {
        PadButton::East | PadButton::Start => Key::Escape,
        PadButton::South => Key::Space,
        PadButton::North => Key::N,
        PadButton::Up => Key::Up,
        PadButton::Down => Key::Down,
        PadButton::Left => Key::Left,
        PadButton::Right => Key::Right,
        _ => return None,
    })
}

impl Screen for Replay {
    fn handle(&mut self, event: AppEvent, cx: &mut AppContext) {
        use WindowEvent::{Pressed, Released, Repeated};
        let event = match event {
            AppEvent::Window(event) => event,
            AppEvent::Pad(_, PadEvent::Pressed(button)) if cx.shell.has_focus() => {
                let Some(key) = key_for(button) else { return };
                Pressed(Button::Key(key))
            }
            _ => return,
        };
        match event {
            Pressed(Button::Key(Key::Escape)) => self.ending = Some(Ok(())),
            Pressed(Button::Key(Key::F11)) => cx.shell.set_fullscreen(!cx.shell.is_fullscreen()),
            Pressed(button @ Button::Key(Key::Tab | Key::M)) => self.held.push(button),
            Released(button) => self.held.retain(|held| *held != button),
            // A held Space would flicker between paused and playing.
            Repeated(Button::Key(Key::Space | Key::Tab | Key::M)) => {}
            Pressed(button) | Repeated(button) => {
                let played = self.press(button);
                self.end_on_error(played);
            }
            _ => {}
        }
    }

    fn advance(&mut self, elapsed: Duration, cx: &mut AppContext) {
        if let Some(ending) = self.run(elapsed, cx) {
            ending.unwrap_or_else(|fault| cx.shell.request(AppRequest::Fail(fault)));
            cx.shell.request(AppRequest::Quit);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, graphics: &mut Graphics, cx: &AppContext) {
        let (playback, session) = (&self.playback, self.playback.session());
        let followed = playback.followed().zip(playback.eye());
        let Some((game, (followed, eye))) = session.game().zip(followed) else {
            return graphics.hud.draw_message(canvas, "Replay", "Nobody is playing", None);
        };
        let Some(mut view) = cx.seat_view(session, followed, eye, &self.hud) else {
            return graphics.hud.draw_message(canvas, "Replay", "Loading", None);
        };
        let holds = |key| self.held.contains(&Button::Key(key));
        view.state.large_map = holds(Key::M);
        view.draw(canvas, graphics);
        let (hud, scores) = (&mut graphics.hud, Scores::new(session, game, cx.settings.teams()));
        if holds(Key::Tab) || playback.is_at_end() || session.round().winner.is_some() {
            scores.draw_board(hud, canvas, &[followed], "");
        } else {
            scores.draw_standing(hud, canvas, followed);
            self.feed.draw_cards(hud, canvas, false);
            hud.draw_kill_feed(canvas, self.feed.kill_feed(Some(followed)));
            hud.draw_notices(canvas, self.feed.notices(false).into_iter(), false);
        }
        if self.since_press < CAPTION_SHOWN || self.is_paused {
            let clock = |time: Duration| words::clock(time.as_secs() as u32);
            let [now, length] = [playback.position(), playback.length()].map(clock);
            let pace = if self.is_paused { "paused".into() } else { format!("× {}", self.speed) };
            let title = format!("{}  ·  {now} of {length}  ·  {pace}", view.name);
            hud.draw_caption(canvas, &title, HINT);
        }
    }
}
