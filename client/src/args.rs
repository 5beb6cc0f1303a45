//! The flags of `cub3d` itself, with no subcommand.

use crate::settings::{Name, Settings, Size};
use crate::stage::frame_size;
use cub3d_cli::parse_password;
use cub3d_protocol::limits::{MAX_NAME_CHARS, MAX_SEATS};
use cub3d_protocol::plain_text;
use cub3d_server::GameFlags;
use cub3d_transport::{ServerAddress, parse_listen_address};
use std::net::SocketAddr;
use std::path::PathBuf;

pub const EXAMPLES: &str = "Examples:
  cub3d                                       Play the built-in maps
  cub3d castle.cub --players 2                Play your map on a split screen
  cub3d castle.cub --listen --mode deathmatch Let friends join, on UDP port 4242
  cub3d --connect example.org --name Ada      Join a server
  cub3d --latency 150 --jitter 20 --loss 5    Feel a bad link; F3 shows the net graph

Controls:
  WASD moves, the mouse turns, a click fires and E opens. Hold Tab for the scores and M for the
  map. T chats. Esc opens the menu, where you host, join, add a player and change settings.";

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct PlayFlags {
    /// The map to play [default: the built-in maps/hub.cub]
    pub map: Option<PathBuf>,
    /// Let friends join, at this address or port [default: every interface, UDP port 4242]
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = "4242")]
    #[arg(value_parser = listen_address)]
    pub listen: Option<SocketAddr>,
    /// Join a server
    #[arg(long, value_name = "HOST[:PORT]", conflicts_with_all = hosting_flags())]
    pub connect: Option<ServerAddress>,
    /// The window's size in pixels [default: as you left it, or 1280x720]
    #[arg(long, value_name = "WxH", value_parser = frame_size)]
    pub size: Option<(usize, usize)>,
    /// Split the screen among this many players
    #[arg(long, value_name = "1..4", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MAX_SEATS as i64))]
    pub players: u8,
    /// Your name; repeat it for the others on a split screen
    #[arg(long = "name", value_name = "NAME", value_parser = name)]
    pub names: Vec<String>,
    /// The server's password, or with --listen the one that friends must give
    #[arg(long, value_name = "TEXT", value_parser = parse_password)]
    pub password: Option<String>,
    /// Play no sound
    #[arg(long)]
    pub mute: bool,
    /// Keep settings, keys, known servers and downloads here [default: your user's folders]
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Your own server")]
    pub game: GameFlags,
    #[command(flatten)]
    pub faults: cub3d_cli::FaultFlags,
}

impl PlayFlags {
    pub fn server_settings(&self) -> cub3d_server::Config {
        let mut settings = self.game.config();
        settings.game.password = self.password.clone().unwrap_or_default();
        settings
    }

    pub fn overrule(&self, settings: &mut Settings) {
        if let Some((width, height)) = self.size {
            (settings.window, settings.fullscreen) = (Size(width, height), None);
        }
        for (seat, name) in (0..MAX_SEATS as u8).zip(&self.names) {
            settings.player_mut(seat).name = Name(name.clone());
        }
    }
}

/// What only a host decides.
fn hosting_flags() -> Vec<clap::Id> {
    let game = <GameFlags as clap::Args>::augment_args(clap::Command::new(""));
    let game = game.get_arguments().map(|flag| flag.get_id().clone());
    game.chain(["map", "listen"].map(clap::Id::from)).collect()
}

fn listen_address(text: &str) -> Result<SocketAddr, String> {
    if text.to_lowercase().ends_with(".cub") {
        return Err("that is a map; name it before --listen".into());
    }
    parse_listen_address(text)
}

fn name(text: &str) -> Result<String, String> {
    let name = plain_text(text, MAX_NAME_CHARS);
    if name.is_empty() { Err("a name needs a visible character".into()) } else { Ok(name) }
}
