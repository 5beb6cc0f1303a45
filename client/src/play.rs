//! `cub3d` with no subcommand: its flags, and the game that they start.

use crate::catalog::Hostable;
use crate::chooser::{Chosen, choose};
use crate::desktop::Desktop;
use crate::network::{Connector, Network, start_runtime};
use crate::settings_file::SettingsFile;
use clap::parser::ValueSource;
use cub3d_app::settings::{PlayerName, UserSettings, WindowSize};
use cub3d_app::{AppEvent, AppRequest, Play};
use cub3d_cli::{DataDir, parse_password};
use cub3d_core::Login;
use cub3d_protocol::limits::{MAX_NAME_CHARS, MAX_SEATS};
use cub3d_protocol::plain_text;
use cub3d_server::{GameFlags, choose_map, default_map};
use cub3d_transport::{ServerAddress, parse_listen_address, parse_meeting_point};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use tokio::runtime::Handle;
use tokio::task::AbortHandle;

pub const EXAMPLES: &str = "Examples:
  cub3d                                       Open the title screen
  cub3d castle.cub --players 2                Play your map on a split screen
  cub3d project.zip                           Play a pack, or choose among a project's maps
  cub3d castle.cub --listen --mode deathmatch Let friends join, on UDP port 4242
  cub3d --listen --via meet.example.org       Get a code that friends join by, behind any router
  cub3d --connect example.org --name Ada      Join a server
  cub3d --latency 150 --jitter 20 --loss 5    Feel a bad link; F3 shows the net graph

Controls:
  WASD moves, the mouse turns, a click fires and E opens. Hold Tab for the scores and M for the
  map. T chats. Esc opens the menu, where you host, join, add a player and change settings.";

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct PlayFlags {
    /// The map to play: a .cub file, a zip or a folder [default: the built-in hub, or for a match an arena]
    map: Option<PathBuf>,
    /// Let friends join, at this address or port [default: every interface, UDP port 4242]
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = "4242")]
    #[arg(value_parser = listen_address)]
    listen: Option<SocketAddr>,
    /// The meeting point that gives your games a join code, and lists others [default: as in the menu]
    #[arg(long, value_name = "HOST[:PORT]", value_parser = meeting_point)]
    via: Option<String>,
    /// Join a server, by its address or its join code
    #[arg(long, value_name = "[CODE@]HOST[:PORT]", conflicts_with_all = hosting_flags())]
    connect: Option<ServerAddress>,
    /// The window's size in pixels [default: as you left it, or 1280x720]
    #[arg(long, value_name = "WxH")]
    size: Option<WindowSize>,
    /// Split the screen among this many players
    #[arg(long, value_name = "1..4", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MAX_SEATS as i64))]
    players: u8,
    /// Your name; repeat it for the others on a split screen
    #[arg(long = "name", value_name = "NAME", value_parser = name)]
    names: Vec<String>,
    /// The server's password, or with --listen the one that friends must give
    #[arg(long, value_name = "TEXT", value_parser = parse_password)]
    password: Option<String>,
    /// For the desktop entry, which has no terminal: the map's faults are shown in the window
    #[arg(long, hide = true)]
    dropped: bool,
    /// Play no sound
    #[arg(long)]
    mute: bool,
    /// Keep settings, keys, known servers and downloads here [default: your user's folders]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Your own server")]
    game: GameFlags,
    #[command(flatten)]
    faults: cub3d_cli::FaultFlags,
}

pub fn run(mut flags: PlayFlags) -> anyhow::Result<ExitCode> {
    let shows_title = !says_what_to_play();
    let mut dropped = flags.map.take_if(|_| flags.dropped);
    let data = DataDir::new(flags.data_dir.as_deref())?;
    let (mut file, settings, fault) = SettingsFile::open(data.clone(), |it| overrule(&flags, it));
    let runtime = start_runtime()?;
    let interrupt = catch_signals(&runtime, !cub3d_platform::outlives_its_terminal())?;
    let connector = Connector::new(data, flags.faults.into(), runtime)?;
    let mut config = flags.game.config();
    let named = match &flags.map {
        Some(path) => choose_map(Some(path), &config.map_options),
        None => Ok(default_map(&config.game.ruleset)),
    };
    let Some(Chosen { map, playable, window }) = choose(named, &settings, &interrupt)? else {
        return Ok(ExitCode::SUCCESS);
    };
    config.game.password = flags.password.unwrap_or_default();
    if flags.listen.is_some() {
        config.meeting.via = remembered_meeting_point(&settings);
        anyhow::ensure!(
            config.meeting.via.is_some() || !config.is_public,
            "--public lists the game at a meeting point; name one with --via"
        );
    }
    let seats = (0..flags.players).map(|seat| settings.user_info(seat)).collect();
    // Before the window opens, so that a map's faults are told first.
    let (connection, reach, server) = match flags.connect {
        Some(at) => (
            connector.join(at, Login { password: config.game.password.clone(), seats }),
            None,
            None,
        ),
        None => {
            let (own, reach, server) = connector.host(&map, config.clone(), flags.listen, seats)?;
            (own, reach, Some(server))
        }
    };
    let address = connection.target.address.clone();
    let (hostable, catalog, setup) = Hostable::new(&map, &playable, config);
    let play = Play::new(connection, flags.players, catalog, setup, &settings);
    let play = if shows_title { play.with_title_screen() } else { play };
    let advice = "`cub3d demo` plays a game with no window";
    let mut desktop = match window {
        Some(window) => Desktop::within(window, play, settings, flags.mute)?,
        None => Desktop::open(play, settings, "cub3d", flags.mute, advice)?,
    };
    desktop.answers.extend(fault.map(AppEvent::SettingsIgnored));

    let mut network = Network::new(connector, hostable, flags.listen);
    reach.into_iter().for_each(|reach| network.announce(&address, reach));
    server.into_iter().for_each(|server| network.adopt(server));
    network.serve(AppRequest::ListSaves);
    let mut serve = |network: &mut Network, request| match request {
        AppRequest::SaveSettings(settings) => file.save(&settings).err().map(|fault| {
            tracing::warn!("settings are not saved: {fault}");
            AppEvent::SettingsNotSaved
        }),
        request => network.serve(request),
    };
    let mut played = Ok(());
    while played.is_ok() && desktop.is_open() && !interrupt.is_finished() {
        desktop.answers.extend(network.poll());
        if let Some(path) = dropped.take().or_else(|| desktop.window.take_dropped_file()) {
            network.open_dropped(path);
        }
        played = desktop.frame(|request| serve(&mut network, request));
    }
    let is_own_size = flags.size.is_none() && !desktop.window.is_fullscreen();
    for request in desktop.app.finish(is_own_size.then(|| desktop.window.size())) {
        serve(&mut network, request);
    }
    network.finish();
    played.map(|()| desktop.status)
}

/// A flag wins over the stored settings.
fn overrule(flags: &PlayFlags, settings: &mut UserSettings) {
    if let Some(size) = flags.size {
        (settings.window, settings.fullscreen) = (size, None);
    }
    if let Some(via) = &flags.via {
        settings.meeting_point.clone_from(via);
    }
    for (seat, name) in (0..MAX_SEATS as u8).zip(&flags.names) {
        settings.player_mut(seat).name = PlayerName(name.clone());
    }
}

/// A wrong setting costs only itself.
pub fn remembered_meeting_point(settings: &UserSettings) -> Option<ServerAddress> {
    let typed = Some(settings.meeting_point.trim()).filter(|it| !it.is_empty())?;
    parse_meeting_point(typed).map_err(|fault| tracing::warn!("meeting_point: {fault}")).ok()
}

/// The task ends on Ctrl-C, when the terminal closes, or when the system asks us to end.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn catch_signals(runtime: &Handle, heeds_hangup: bool) -> std::io::Result<AbortHandle> {
    let _within = runtime.enter();
    let interrupted = cub3d_cli::interruption()?;
    #[cfg(unix)]
    if heeds_hangup {
        let mut hangup = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup())?;
        let either = async move { tokio::select!(_ = interrupted => {}, _ = hangup.recv() => {}) };
        return Ok(runtime.spawn(either).abort_handle());
    }
    Ok(runtime.spawn(interrupted).abort_handle())
}

fn says_what_to_play() -> bool {
    let given = <crate::Cli as clap::CommandFactory>::command().get_matches();
    let mut telling = hosting_flags().into_iter().chain(["connect", "players"].map(clap::Id::from));
    telling.any(|flag| given.value_source(flag.as_str()) == Some(ValueSource::CommandLine))
}

/// What only a host decides.
fn hosting_flags() -> Vec<clap::Id> {
    let game = <GameFlags as clap::Args>::augment_args(clap::Command::new(""));
    let game = game.get_arguments().map(|flag| flag.get_id().clone());
    game.chain(["map", "listen"].map(clap::Id::from)).collect()
}

fn listen_address(text: &str) -> Result<SocketAddr, String> {
    if [".cub", ".zip"].iter().any(|ending| text.to_lowercase().ends_with(ending)) {
        return Err("that is a map; name it before --listen".into());
    }
    parse_listen_address(text)
}

/// It is kept as it was typed, for the menu.
fn meeting_point(text: &str) -> Result<String, String> {
    parse_meeting_point(text).map(|_| text.to_owned())
}

fn name(text: &str) -> Result<String, String> {
    let name = plain_text(text, MAX_NAME_CHARS);
    if name.is_empty() { Err("a name needs a visible character".into()) } else { Ok(name) }
}
