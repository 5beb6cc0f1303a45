//! `cub3d servers`: the games on the local network.

use anyhow::Context;
use cub3d_transport::{FoundServer, Listing};
use serde::Serialize;
use std::io::Write;
use std::time::Duration;

const EXAMPLES: &str = "Examples:
  cub3d servers           Then join one with: cub3d --connect ADDRESS
  cub3d servers --json";

/// List the servers on the local network
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print one JSON object for each server, on a line of its own
    #[arg(long)]
    json: bool,
    /// How long to wait for answers
    #[arg(long, value_name = "S", default_value = "1.5")]
    #[arg(value_parser = cub3d_cli::parse_seconds)]
    seconds: Duration,
}

#[derive(Serialize)]
struct ServerJson<'a> {
    address: String,
    #[serde(flatten)]
    listing: &'a Listing,
    ping_ms: f64,
    compatible: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let discovery = cub3d_transport::discover().context("cannot search the network")?;
    std::thread::sleep(args.seconds);
    let (servers, mut out) = (discovery.servers(), cub3d_cli::output());
    if servers.is_empty() {
        let port = cub3d_transport::DISCOVERY_PORT;
        cub3d_cli::note!("No server answered. A host's firewall must let UDP port {port} in.");
    } else if args.json {
        servers.iter().try_for_each(|server| writeln!(out, "{}", json(server)))?;
    } else {
        out.write_all(table(&servers).as_bytes())?;
    }
    Ok(())
}

fn json(FoundServer { address, listing, ping, is_compatible, .. }: &FoundServer) -> String {
    let (address, ping_ms) = (address.to_string(), ping.as_micros() as f64 / 1_000.0);
    let line = ServerJson { address, listing, ping_ms, compatible: *is_compatible };
    serde_json::to_string(&line).expect("text and numbers are JSON")
}

fn table(servers: &[FoundServer]) -> String {
    let heading = ["ADDRESS", "NAME", "MAP", "MODE", "PLAYERS", "PING", ""].map(String::from);
    let rows: Vec<_> = std::iter::once(heading).chain(servers.iter().map(row)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let line = |row: &[String; 7]| {
        let pad = |(column, cell)| format!("{cell:0$}  ", width(column).unwrap_or(0));
        row.iter().enumerate().map(pad).collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

fn row(server: &FoundServer) -> [String; 7] {
    let Listing { name, map, mode, players, max_players, has_password } = server.listing.clone();
    let remark = match (server.is_compatible, has_password) {
        (false, _) => "another version",
        (true, true) => "password",
        (true, false) => "",
    };
    let (players, ping) =
        (format!("{players}/{max_players}"), format!("{} ms", server.ping.as_millis()));
    [server.address.to_string(), name, map, mode, players, ping, remark.to_owned()]
}
