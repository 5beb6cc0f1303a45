//! The game in a page: its frames, its sound, and the answers to its requests.

use crate::events::Events;
use crate::page::Page;
use crate::room::Project;
use crate::servers::Servers;
use crate::settings;
use cub3d_app::connection::{Destination, GameSetup, JoinTarget, ServerConnection, ServerKind};
use cub3d_app::{App, AppEvent, AppRequest, DecodeJob, Dropped, Graphics, InputMode, Play};
use cub3d_catalog::{Hostable, SaveStore};
use cub3d_cub::Source;
use cub3d_host::Settings;
use cub3d_protocol::PlayerId;
use cub3d_protocol::limits::MAX_SEATS;
use cub3d_render::Canvas;
use std::time::Duration;
use wasm_bindgen::prelude::*;

const MAX_LOCAL_PLAYERS: u16 = 64;
const SETTINGS: &str = "settings";

#[wasm_bindgen]
pub struct Game {
    app: App<Play>,
    mix: Box<dyn Iterator<Item = f32>>,
    servers: Servers,
    hub: GameSetup,
    /// What the app is told at the start of the next frame.
    answers: Vec<AppEvent>,
    /// It waits for a frame that says "Loading" to be shown, since it holds up the next.
    decoding: Option<DecodeJob>,
    pixels: Vec<u32>,
}

/// What a tab keeps, so that a reload comes back to the same bodies.
#[wasm_bindgen(getter_with_clone)]
pub struct Visit {
    pub link: String,
    pub password: String,
    pub seats: u8,
    pub player: Option<u16>,
}

#[wasm_bindgen]
impl Visit {
    #[wasm_bindgen(constructor)]
    pub fn new(link: String, password: String, seats: u8, player: Option<u16>) -> Visit {
        Visit { link, password, seats, player }
    }
}

#[wasm_bindgen]
impl Game {
    /// With no visit to pay, it starts alone, in the project or else at the title screen.
    #[wasm_bindgen(constructor)]
    pub fn new(page: Page, visit: Option<Visit>, seed: u64, project: Option<Project>) -> Game {
        let stored = page.recall(SETTINGS);
        let (settings, fault) = settings::read(stored.as_deref(), seed);
        if stored.is_none() {
            page.remember(SETTINGS, &settings::write(&settings));
        }
        let mut graphics = Graphics::default();
        graphics.hud.fall_back_on(page.fonts());
        let usual = Settings { max_players: MAX_LOCAL_PLAYERS, seed, ..Settings::default() };
        let first = project.as_ref().map_or_else(Source::hub, |it| it.source(&it.start));
        let (hostable, catalog, setup) = Hostable::new(&first, &[], usual);
        let shows_title = visit.is_none() && project.is_none();
        let hub = GameSetup { map: 0, ..setup.clone() };
        let mut servers = Servers::new(page, hostable, seed);
        servers.projects.extend(project.map(|project| (first, project)));
        let count = visit.as_ref().map_or(1, |visit| visit.seats.clamp(1, MAX_SEATS as u8));
        let seats = (0..count).map(|seat| settings.user_info(seat)).collect();
        let connection = match visit {
            Some(Visit { link: address, password, player, .. }) => {
                let mut remote = servers.join(JoinTarget { address, password }, seats);
                player.inspect(|id| remote.client.session_mut().resume(PlayerId(*id)));
                remote
            }
            None => servers.host(&setup, None, seats),
        };
        let play = Play::new(connection, count, catalog, setup, &settings);
        let play = if shows_title { play.with_title_screen() } else { play };
        let (app, mix) = App::new(play, settings, graphics, seed);
        let mut answers = vec![AppEvent::Saves(servers.saves())];
        answers.extend(fault.map(AppEvent::SettingsIgnored));
        Game { app, mix: Box::new(mix), servers, hub, answers, decoding: None, pixels: Vec::new() }
    }

    /// Takes the events for the next `step` or `frame`.
    pub fn take(&mut self, events: &mut Events) {
        self.answers.extend(events.take());
    }

    /// Plays a project that was dropped on the page, or offers to.
    #[wasm_bindgen(js_name = dropProject)]
    pub fn drop_project(&mut self, project: Project) {
        let map = project.source(&project.start);
        if !self.servers.hostable.maps().contains(&map) {
            self.answers.push(AppEvent::MapsAdded(vec![map.file_name()]));
        }
        self.answers.push(AppEvent::Dropped(Dropped::Map(self.servers.hostable.add(map.clone()))));
        self.servers.projects.insert(map, project);
    }

    /// Call when the page is hidden, since it may end with no further word.
    pub fn autosave(&self) {
        self.servers.autosave();
    }

    /// A frame with no picture.
    pub fn step(&mut self, elapsed_ms: f64) {
        self.run(elapsed_ms, None);
    }

    /// Returns where the picture is in the module's memory, as red, green, blue and alpha bytes.
    pub fn frame(&mut self, elapsed_ms: f64, width: usize, height: usize) -> *const u32 {
        let mut pixels = std::mem::take(&mut self.pixels);
        pixels.resize(width * height, 0);
        self.run(elapsed_ms, Some(&mut Canvas::new(&mut pixels, width, height)));
        pixels.iter_mut().for_each(|pixel| *pixel = (*pixel << 8 | 0xFF).swap_bytes());
        self.pixels = pixels;
        self.pixels.as_ptr()
    }

    /// The share of the canvas's columns and rows that the world can have, or 0 if none is few enough.
    #[wasm_bindgen(js_name = affordableScale)]
    pub fn affordable_scale(&self) -> f64 {
        self.app.affordable_scale()
    }

    /// Tells how long the last frame took, which the world's resolution follows.
    #[wasm_bindgen(js_name = noteWork)]
    pub fn note_work(&mut self, milliseconds: f64) {
        self.answers.push(AppEvent::FrameTime(Duration::from_secs_f64(milliseconds / 1000.0)));
    }

    /// Fills both channels with the next of the mix.
    pub fn sound(&mut self, left: &mut [f32], right: &mut [f32]) {
        for sample in left.iter_mut().zip(right).flat_map(|(left, right)| [left, right]) {
            *sample = self.mix.next().unwrap_or_default();
        }
    }

    #[wasm_bindgen(js_name = sampleRate)]
    pub fn sample_rate() -> u32 {
        cub3d_app::SAMPLE_RATE.get()
    }

    /// None unless we have a seat on somebody's server.
    pub fn visit(&self) -> Option<Visit> {
        let ServerConnection { client, kind, target, .. } = self.app.screen().connection();
        let seated = (0..MAX_SEATS as u8).filter_map(|seat| client.session().player_in(seat));
        let PlayerId(player) = seated.clone().next().filter(|_| *kind == ServerKind::Remote)?;
        let JoinTarget { address, password } = target.clone();
        Some(Visit::new(address, password, seated.count() as u8, Some(player)))
    }

    /// The name of the map whose world is shown, if one is.
    #[wasm_bindgen(js_name = shownMap)]
    pub fn shown_map(&self) -> Option<String> {
        let game = self.app.screen().connection().client.session().game();
        game.filter(|game| self.app.can_show(game)).map(|game| game.level().name.clone())
    }

    /// How often a predicted position has had to change.
    pub fn corrections(&self) -> u32 {
        self.app.screen().connection().client.session().stats().corrections as u32
    }
}

impl Game {
    fn run(&mut self, elapsed_ms: f64, canvas: Option<&mut Canvas>) {
        let elapsed = Duration::try_from_secs_f64(elapsed_ms / 1000.0).unwrap_or_default();
        self.answers.extend(self.decoding.take().map(|job| AppEvent::Decoded(job.run(false))));
        self.answers.extend(self.servers.advance(elapsed).map(AppEvent::Connected));
        for request in self.app.frame(std::mem::take(&mut self.answers), elapsed, canvas) {
            self.serve(request);
        }
    }

    fn serve(&mut self, request: AppRequest) {
        let (servers, answers) = (&mut self.servers, &mut self.answers);
        let page = &servers.page;
        match request {
            AppRequest::CapturePointer(on) => page.capture_pointer(on),
            AppRequest::Fullscreen(on) => page.set_fullscreen(on),
            AppRequest::InputMode(mode) => page.set_input_mode(match mode {
                InputMode::Playing => "playing",
                InputMode::Menu => "menu",
                InputMode::Typing => "typing",
                InputMode::Chat => "chat",
            }),
            AppRequest::Title(title) => page.set_title(&title),
            AppRequest::Paste => page.paste(),
            AppRequest::SaveSettings(settings) => {
                let is_saved = page.remember(SETTINGS, &settings::write(&settings));
                answers.extend((!is_saved).then_some(AppEvent::SettingsNotSaved));
            }
            AppRequest::Connect(Destination::Join(target), seats) => {
                answers.push(AppEvent::Connected(Ok(servers.join(target, seats))));
            }
            AppRequest::Connect(Destination::Host(setup), seats) => {
                answers.extend(
                    servers.start(&setup, seats).err().map(|it| AppEvent::Connected(Err(it))),
                );
            }
            AppRequest::StartHub(seats) => {
                answers.push(AppEvent::HubStarted(Ok(servers.host(&self.hub, None, seats))));
            }
            AppRequest::CancelConnect => servers.cancel(),
            AppRequest::Close(mut connection) => {
                servers.autosave();
                _ = connection.client.leave();
            }
            AppRequest::Save(name) => answers.push(AppEvent::Saved(servers.save(name))),
            AppRequest::ListSaves => answers.push(AppEvent::Saves(servers.saves())),
            AppRequest::DeleteSave(id) => _ = page.remove(&id),
            AppRequest::Open(..) => page.choose_files(),
            AppRequest::Decode(job) => self.decoding = Some(job),
            AppRequest::Fail(reason) => page.fail(&reason),
            AppRequest::Quit => page.quit(),
            // No page of a browser's menu needs these.
            AppRequest::ChangeGame(_)
            | AppRequest::Copy(_)
            | AppRequest::SearchLan(_)
            | AppRequest::ListGames(_)
            | AppRequest::FindFonts(_) => {}
        }
    }
}
