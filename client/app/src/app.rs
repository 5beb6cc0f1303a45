//! The frame loop, and what it lends to the screen that it runs. Nothing in a frame waits.

use crate::media::Media;
use crate::resolution::DynamicResolution;
use crate::scene;
use crate::seat_hud::SeatHud;
use crate::settings::UserSettings;
use crate::shell::{AppEvent, AppRequest, ShellProxy};
use crate::sound::Sounds;
use crate::{flags, flashes};
use cub3d_core::{Eye, Game, Session};
use cub3d_hud::{Hud, HudState, Waypoint};
use cub3d_protocol::PlayerId;
use cub3d_protocol::level::Level;
use cub3d_render::{Art, ArtError, Camera, Canvas, Renderer, Scene};
use std::sync::Arc;
use std::time::Duration;

pub struct App<S> {
    screen: S,
    cx: AppContext,
    graphics: Graphics,
    /// Whether the last frame had a canvas.
    was_drawn: bool,
}

/// What an `App` runs: `Play`, `Replay`, `Demo` or `MapChooser`. A frame calls the first three in this order.
pub trait Screen: Sized + 'static {
    fn handle(&mut self, event: AppEvent, cx: &mut AppContext);
    fn advance(&mut self, elapsed: Duration, cx: &mut AppContext);
    fn draw(&mut self, canvas: &mut Canvas, graphics: &mut Graphics, cx: &AppContext);
    fn finish(self, _: &mut AppContext) {}
}

pub struct AppContext {
    pub(crate) shell: ShellProxy,
    pub(crate) settings: UserSettings,
    pub(crate) media: Media,
    resolution: DynamicResolution,
}

#[derive(Default)]
pub struct Graphics {
    pub renderer: Renderer,
    pub hud: Hud,
}

impl<S: Screen> App<S> {
    /// Also returns the endless mix, for the speaker. `seed` picks among a sound's files.
    pub fn new(
        screen: S,
        settings: UserSettings,
        graphics: Graphics,
        seed: u64,
    ) -> (App<S>, impl rodio::Source + Send + use<S>) {
        let (sounds, mix) = Sounds::new(rand::SeedableRng::seed_from_u64(seed));
        let (shell, media) = (ShellProxy::default(), Media::new(sounds));
        let cx = AppContext { shell, settings, media, resolution: DynamicResolution::default() };
        (App { screen, cx, graphics, was_drawn: false }, mix)
    }

    /// With no canvas, as for a hidden window, the game goes on and nothing is drawn.
    pub fn frame(
        &mut self,
        events: Vec<AppEvent>,
        elapsed: Duration,
        canvas: Option<&mut Canvas>,
    ) -> Vec<AppRequest> {
        let App { screen, cx, graphics, was_drawn } = self;
        cx.media.set_volumes(&cx.settings);
        for event in events {
            cx.shell.observe(&event);
            if let AppEvent::FrameTime(work) = event
                && *was_drawn
                && cx.settings.resolution.scale().is_none()
            {
                cx.resolution.record(work, elapsed, cx.settings.frame_cap.get());
            }
            match event {
                AppEvent::Decoded(level) => cx.media.receive(level),
                AppEvent::Font(bytes, index) => graphics.hud.add_font(bytes, index),
                event => screen.handle(event, cx),
            }
        }
        screen.advance(elapsed, cx);
        *was_drawn = canvas.is_some();
        if let Some(canvas) = canvas {
            cx.resolution.fit([canvas.bounds().width, canvas.bounds().height]);
            graphics.renderer.set_scale(cx.world_scale());
            graphics.hud.set_size(cx.settings.hud_size.factor());
            screen.draw(canvas, graphics, cx);
        }
        let missing = graphics.hud.take_missing_characters();
        if !missing.is_empty() {
            cx.shell.request(AppRequest::FindFonts(missing));
        }
        cx.shell.take_requests()
    }

    /// The last requests. `window` is a size to remember for the next time.
    pub fn finish(mut self, window: Option<(usize, usize)>) -> Vec<AppRequest> {
        window.into_iter().for_each(|size| self.cx.settings.remember_window(size));
        self.screen.finish(&mut self.cx);
        self.cx.shell.take_requests()
    }

    /// In frames a second; 0 is no cap.
    pub fn frame_cap(&self) -> u16 {
        self.cx.settings.frame_cap.get()
    }

    /// The share of the canvas's columns and rows with which the world holds the frame rate, or 0
    /// if the canvas itself is too much. It is 1 while the player has fixed the resolution.
    pub fn affordable_scale(&self) -> f64 {
        match self.cx.settings.resolution.scale() {
            Some(_) => 1.0,
            None if self.cx.resolution.has_given_up() => 0.0,
            None => self.cx.resolution.scale(),
        }
    }

    /// Whether the pictures of a game's level are ready.
    pub fn can_show(&self, game: &Game) -> bool {
        self.cx.media.art_of(game.level()).is_some()
    }

    pub fn screen(&self) -> &S {
        &self.screen
    }

    pub(crate) fn parts(&self) -> (&S, &AppContext) {
        (&self.screen, &self.cx)
    }
}

impl AppContext {
    /// The share of a view's columns and rows that its world is drawn with.
    pub(crate) fn world_scale(&self) -> f64 {
        self.settings.resolution.scale().unwrap_or(self.resolution.scale())
    }

    /// Keeps the pictures and sounds in step with the game. True in the frame that they are ready.
    pub(crate) fn follow_level(&mut self, session: Option<&Session>) -> Result<bool, ArtError> {
        let decode = |job| self.shell.request(AppRequest::Decode(job));
        // The first snapshot is a round trip away, which is time to decode in.
        if let level @ Some(_) = session.and_then(Session::entering) {
            self.media.prepare(level, decode);
            return Ok(false);
        }
        let game = session.and_then(Session::game);
        self.media.follow(game.map(|game| (game.level(), game.files())), decode)
    }

    /// The view of the session's first seat. None until it has a body, and the level its pictures.
    pub(crate) fn seat_view(
        &self,
        session: &Session,
        player: PlayerId,
        eye: Eye,
        hud: &SeatHud,
    ) -> Option<SeatView> {
        let (game, profile) = (session.game()?, scene::profile(session, player)?);
        let (level, Eye { x, y, yaw_degrees, .. }) = (game.level().clone(), eye);
        Some(SeatView {
            art: self.media.art_of(&level)?.clone(),
            scene: flashes::lit(
                scene::scene(session, game, self.settings.teams()),
                game,
                &self.settings,
            ),
            camera: Camera { x, y, yaw_degrees, ..scene::camera(game, 0)? },
            state: hud.state(&level, game.seat(0)?, profile, eye, &self.settings),
            name: profile.name.clone(),
            waypoints: flags::waypoints(session, player, self.settings.teams()),
            level,
        })
    }
}

/// All that one player sees in one frame. It is far smaller than its pixels, and can be drawn
/// later on another thread.
pub struct SeatView {
    level: Arc<Level>,
    art: Arc<Art>,
    scene: Scene,
    camera: Camera,
    pub(crate) state: HudState<'static>,
    pub(crate) name: String,
    waypoints: Vec<Waypoint>,
}

impl SeatView {
    pub fn draw(&self, canvas: &mut Canvas, Graphics { renderer, hud }: &mut Graphics) {
        let SeatView { level, art, scene, camera, state, name, waypoints } = self;
        let light = renderer.draw(canvas, level, art, scene, camera);
        hud.draw_waypoints(canvas, camera, waypoints);
        hud.draw(
            canvas,
            level,
            art,
            scene,
            camera,
            &HudState { name: Some(name), waypoints, light, ..*state },
        );
    }
}
