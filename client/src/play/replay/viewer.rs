//! A replay's frame loop, which is the game's without a server, a menu or inputs.

use super::Args;
use super::controls::{Controls, HINT};
use super::showing::Showing;
use crate::play::pacer::cap_for;
use crate::play::{Media, Pacer, Screen, company, cues, pane, scene, scores};
use crate::settings::{Settings, Size, Store};
use crate::sound::{Listener, Sounds};
use anyhow::anyhow;
use cub3d_cli::DataDir;
use cub3d_core::{Eye, Playback};
use cub3d_hud::HudState;
use cub3d_platform::{Button, Event, Frame, Key, Speaker, Window};
use cub3d_render::{Camera, Canvas};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use std::time::{Duration, Instant};

/// How long the controls are shown after one is used.
const CAPTION_SHOWN: Duration = Duration::from_secs(3);

struct Viewer {
    showing: Showing,
    controls: Controls,
    window: Window,
    settings: Settings,
    media: Media,
    sounds: Sounds,
    last_press: Instant,
}

pub fn watch(playback: Playback, args: &Args) -> anyhow::Result<()> {
    let (_, settings, fault) = Store::open(DataDir::new(args.data_dir.as_deref())?, |_| {});
    fault.into_iter().for_each(|fault| tracing::warn!("{fault}"));
    let Size(width, height) = args.size.map_or(settings.window, |(x, y)| Size(x, y));
    let window = Window::open("cub3d - replay", width, height)
        .map_err(|error| anyhow!("{error}. With --scores it needs no window"))?;
    let (mut sounds, mix) = Sounds::new(Pcg32::seed_from_u64(rand::random()));
    sounds.set_volumes(settings.effects_volume.factor(), settings.music_volume.factor());
    let _speaker = (!args.mute).then(|| Speaker::play(mix));
    let mut viewer = Viewer {
        showing: Showing::new(playback),
        controls: Controls::new(),
        window,
        settings,
        media: Media::new(args.mute),
        sounds,
        last_press: Instant::now(),
    };
    viewer.run()
}

impl Viewer {
    fn run(&mut self) -> anyhow::Result<()> {
        let (mut screen, mut frame, mut started) =
            (Screen::new()?, Frame::new(&self.window), Instant::now());
        let mut pacer = Pacer::new(started);
        while self.window.is_open() {
            let last = std::mem::replace(&mut started, Instant::now());
            for event in self.window.poll() {
                match event {
                    Event::Pressed(Button::Key(Key::Escape)) => return Ok(()),
                    Event::Pressed(Button::Key(Key::F11)) => {
                        self.window.set_fullscreen(!self.window.is_fullscreen());
                    }
                    _ => {
                        if self.controls.obey(event, &mut self.showing)? {
                            self.last_press = started;
                        }
                    }
                }
            }
            self.advance(self.controls.scaled(started - last))?;
            if !self.window.is_hidden() {
                let size @ (width, height) = self.window.size();
                let canvas = &mut Canvas::new(frame.pixels(size), width, height);
                if self.draw(canvas, &mut screen).is_none() {
                    screen.hud.draw_message(canvas, "Replay", "Nobody is playing", None);
                }
                self.window.present(&frame)?;
            }
            let cap = cap_for(&self.window, &self.settings);
            std::thread::sleep(pacer.rest(Instant::now(), cap));
        }
        Ok(())
    }

    fn advance(&mut self, elapsed: Duration) -> anyhow::Result<()> {
        let heard = self.showing.advance(elapsed)?;
        let playback = self.showing.playback();
        let ears =
            playback.eye().map(|Eye { x, y, yaw_degrees, .. }| Listener { x, y, yaw_degrees });
        self.sounds.listen(ears.into_iter());
        let Some(game) = playback.session().game() else { return Ok(()) };
        self.media.prepare(game.level(), game.files(), &mut self.sounds)?;
        heard.iter().for_each(|cue| cues::play(&mut self.sounds, game.level(), cue));
        Ok(())
    }

    /// None while nobody has a body.
    fn draw(&self, canvas: &mut Canvas, Screen { renderer, hud }: &mut Screen) -> Option<()> {
        let (playback, bulletins) = (self.showing.playback(), &self.showing.bulletins);
        let (session, followed) = (playback.session(), playback.followed()?);
        let (game, profile) = (session.game()?, company::profile(session, followed)?);
        let (level, Eye { x, y, yaw_degrees, speed, .. }) = (game.level(), playback.eye()?);
        let Some(art) = self.media.art_of(level) else {
            hud.draw_message(canvas, "Replay", "Loading", None);
            return Some(());
        };
        let (scene, camera) = (scene::scene(session, game), scene::camera(game, 0)?);
        let camera = Camera { x, y, yaw_degrees, ..camera };
        renderer.draw(canvas, level, art, &scene, &camera);
        let holds = |key| self.window.is_held(Button::Key(key));
        let state = HudState {
            name: Some(&profile.name),
            colour: Some(profile.colour),
            speed,
            large_map: holds(Key::M),
            ..self.showing.hud()?
        };
        hud.draw(canvas, level, art, &scene, &camera, &pane::to_taste(state, &self.settings));
        if holds(Key::Tab) || playback.is_at_end() || session.round().winner.is_some() {
            scores::draw_board(hud, canvas, session, game.mode(), &[followed]);
        } else {
            scores::draw_standing(hud, canvas, session, game.mode(), followed);
            hud.draw_kill_feed(canvas, bulletins.kill_feed(Some(followed)));
            hud.draw_notices(canvas, bulletins.notices(false).into_iter());
        }
        if self.last_press.elapsed() < CAPTION_SHOWN
            || self.controls.scaled(CAPTION_SHOWN).is_zero()
        {
            let title = format!("{}  ·  {}", profile.name, self.controls.describe(playback));
            hud.draw_caption(canvas, &title, HINT);
        }
        Some(())
    }
}
