//! `/status`. Anybody may read it, so it has no player's address or key.

use cub3d_server::{Origin, PlayerStatus, Status};
use serde_json::{Value, json};

pub fn json(status: &Status) -> Value {
    json!({
        "name": status.name,
        "version": env!("CARGO_PKG_VERSION"),
        "map": status.map,
        "mode": status.mode.to_string(),
        "seconds_left": status.round.seconds_left,
        "max_players": status.max_players,
        "has_password": status.has_password,
        "worlds": status.worlds,
        "players": status.players.iter().map(player).collect::<Value>(),
    })
}

fn player(PlayerStatus { id, profile, tally, origin, .. }: &PlayerStatus) -> Value {
    json!({
        "id": id.0,
        "name": profile.name,
        "map": profile.map,
        "team": profile.team,
        "kills": tally.kills,
        "deaths": tally.deaths,
        "score": tally.score,
        "ping_ms": tally.ping_ms,
        "bot": *origin == Some(Origin::Bot),
        "away": origin.is_none(),
    })
}
