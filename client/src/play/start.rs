//! From the command line to a running game, and what is tidied up after it.

use super::{App, Bulletins, Media, Network, Readout, Seats, Wishes};
use crate::args::PlayFlags;
use crate::menu::{Gestures, Menu, Plan};
use crate::settings::{Size, Store};
use crate::sound::Sounds;
use crate::words;
use anyhow::anyhow;
use cub3d_cli::DataDir;
use cub3d_platform::{Clipboard, Gamepads, Speaker, Window};
use cub3d_render::palette;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use std::io::Write;
use std::process::ExitCode;
use std::time::Instant;

pub fn run(flags: PlayFlags) -> anyhow::Result<ExitCode> {
    let data = DataDir::new(flags.data_dir.as_deref())?;
    let (store, settings, fault) = Store::open(data, |settings| flags.overrule(settings));
    let seats = Seats::new(flags.players, &settings);
    // First, so that a map's faults are told before a window opens.
    let network = Network::start(&flags)?;
    let connection = network.open(&flags, seats.wishes())?;
    let Size(width, height) = settings.window;
    let window = Window::open("cub3d", width, height)
        .map_err(|error| anyhow!("{error}. `cub3d demo` plays a game with no window"))?;
    let (sounds, mix) = Sounds::new(Pcg32::seed_from_u64(rand::random()));
    let _speaker = (!flags.mute).then(|| Speaker::play(mix));
    let mut app = App {
        window,
        pads: Gamepads::watch(),
        clipboard: Clipboard::default(),
        settings,
        store,
        network,
        connection,
        attempt: None,
        lost: None,
        seats,
        media: Media::new(flags.mute),
        sounds,
        bulletins: Bulletins::default(),
        menu: Menu::new(Plan::new(
            cub3d_server::Disk::map(flags.map.as_deref()),
            &flags.server_settings(),
        )),
        gestures: Gestures::default(),
        discovery: None,
        chat: None,
        readout: Readout::default(),
        wishes: Wishes::default(),
        question: None,
        failure: None,
        quitting: false,
        now: Instant::now(),
        flags,
    };
    if let Some(address) = app.connection.public_address() {
        _ = writeln!(cub3d_cli::output(), "listening on {address}");
    }
    app.apply_settings();
    if let Some(fault) = fault {
        tracing::warn!("{fault}");
        app.open_menu(0, None);
        app.menu.tell(words::sentence(&fault), palette::WARNING);
    }
    let played = app.play();
    if app.flags.size.is_none() && !app.window.is_fullscreen() {
        app.settings.remember_window(app.window.size());
    }
    app.save_settings();
    app.give_up_attempt();
    app.connection.close();
    played.map(|()| if app.failure.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
