//! `cub3d servers`: the games on the local network, or at a meeting point.

use crate::settings_file::SettingsFile;
use anyhow::Context;
use cub3d_cli::DataDir;
use cub3d_transport::{FoundServer, Listing, PublicGame, ServerAddress, parse_meeting_point};
use serde::Serialize;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "Examples:
  cub3d servers                          Then join one with: cub3d --connect ADDRESS
  cub3d servers --via meet.example.org   Then: cub3d --connect CODE
  cub3d servers --json";

/// List the servers on the local network, or the public games at a meeting point
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Ask this meeting point, and not the local network [alone: the one that is set in the menu]
    #[arg(long, value_name = "HOST[:PORT]", value_parser = parse_meeting_point)]
    via: Option<Option<ServerAddress>>,
    /// Print one JSON object for each server, on a line of its own
    #[arg(long)]
    json: bool,
    /// How long to wait for answers on the local network
    #[arg(long, value_name = "S", default_value = "1.5")]
    #[arg(value_parser = cub3d_cli::parse_seconds)]
    seconds: Duration,
    /// Read the settings here [default: your user's folders]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    place: Place,
    #[serde(flatten)]
    listing: Listing,
    ping_ms: f64,
    compatible: bool,
}

/// What `--connect` takes.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Place {
    Address(String),
    Code(String),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (rows, heading) = match args.via {
        None => (search_lan(args.seconds)?, "ADDRESS"),
        Some(Some(via)) => (ask(&via)?, "CODE"),
        Some(None) => {
            let (_, settings, _) =
                SettingsFile::open(DataDir::new(args.data_dir.as_deref())?, |_| {});
            let via = crate::play::remembered_meeting_point(&settings);
            (
                ask(&via.context("no meeting point is set in the menu; name one after --via")?)?,
                "CODE",
            )
        }
    };
    let mut out = cub3d_cli::output();
    if args.json {
        for row in &rows {
            writeln!(out, "{}", serde_json::to_string(row)?)?;
        }
    } else if !rows.is_empty() {
        out.write_all(table(heading, &rows).as_bytes())?;
    }
    Ok(())
}

fn search_lan(patience: Duration) -> anyhow::Result<Vec<Row>> {
    let discovery = cub3d_transport::discover().context("cannot search the network")?;
    std::thread::sleep(patience);
    let servers = discovery.servers();
    if servers.is_empty() {
        let port = cub3d_transport::DISCOVERY_PORT;
        cub3d_cli::note!("No server answered. A host's firewall must let UDP port {port} in.");
    }
    let row = |FoundServer { address, listing, ping, is_compatible, .. }| {
        Row::new(Place::Address(address.to_string()), listing, ping, is_compatible)
    };
    Ok(servers.into_iter().map(row).collect())
}

fn ask(via: &ServerAddress) -> anyhow::Result<Vec<Row>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let games = runtime.block_on(cub3d_transport::public_games(via))?;
    if games.is_empty() {
        cub3d_cli::note!("No game is listed at {via}. A host lists one with --public.");
    }
    let row = |PublicGame { code, listing, ping, is_compatible }| {
        Row::new(Place::Code(code.to_string()), listing, ping, is_compatible)
    };
    Ok(games.into_iter().map(row).collect())
}

fn table(first: &str, servers: &[Row]) -> String {
    let heading = [first, "NAME", "MAP", "MODE", "PLAYERS", "PING", ""].map(String::from);
    let rows: Vec<_> = std::iter::once(heading).chain(servers.iter().map(Row::cells)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let line = |row: &[String; 7]| {
        let pad = |(column, cell)| format!("{cell:0$}  ", width(column).unwrap_or(0));
        row.iter().enumerate().map(pad).collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

impl Row {
    fn new(place: Place, listing: Listing, ping: Duration, compatible: bool) -> Row {
        Row { place, listing, ping_ms: ping.as_micros() as f64 / 1_000.0, compatible }
    }

    fn cells(&self) -> [String; 7] {
        let Listing { name, map, mode, players, max_players, has_password } = self.listing.clone();
        let remark = match (self.compatible, has_password) {
            (false, _) => "another version",
            (true, true) => "password",
            (true, false) => "",
        };
        let (Place::Address(place) | Place::Code(place)) = &self.place;
        let (players, ping) =
            (format!("{players}/{max_players}"), format!("{} ms", self.ping_ms.floor()));
        [place.clone(), name, map, mode, players, ping, remark.to_owned()]
    }
}
