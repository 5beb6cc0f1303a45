//! What `--stdio` prints: the server's values, with nothing predicted.

use cub3d_core::{Game, News, Session};
use cub3d_protocol::snapshot::Sample;
use cub3d_protocol::{Activity, Entity};
use cub3d_sim::{Angle, DoorId, Fixed};
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub fn state_line(session: &Session, game: &Game, chat: Vec<String>) -> Value {
    let (level, snapshot) = (game.level(), game.latest());
    let me = snapshot.seats[0].map(|me| {
        let slots = me.hands.slots.map(|slot| slot.map(|item| &level.item(item).symbol));
        let stocks = level.stocks.iter().skip(1).map(|stock| &stock.name).zip(me.hands.other_ammo);
        let loaded = me.hands.held().and_then(|item| me.hands.loaded(level.item(item).handling));
        json!({
            "x": cells(me.body.position.x),
            "y": cells(me.body.position.y),
            "yaw": degrees(me.body.yaw),
            "health": me.health,
            "armor": me.armor,
            "ammo": me.hands.ammo,
            "stocks": BTreeMap::from_iter(stocks),
            "loaded": loaded,
            "score": me.score,
            "dead": me.is_dead(),
            "slot": me.hands.selected + 1,
            "slots": slots,
            "items": slots.iter().flatten().collect::<Vec<_>>(),
            "keys": me.keys.iter().map(|key| &level.item(key).symbol).collect::<Vec<_>>(),
        })
    });
    let entities: Vec<_> =
        snapshot.entities.iter().map(|sample| entity(session, game, sample)).collect();
    json!({ "tick": snapshot.tick.0, "map": level.name, "me": me, "entities": entities, "chat": chat })
}

/// What a player would read: chat after its speaker's name, and the server's own lines bare.
pub fn chat_line(news: News) -> Option<String> {
    match news {
        News::Chat { from: Some(from), text } => Some(format!("{}: {text}", from.name)),
        News::Chat { from: None, text } => Some(format!("Server: {text}")),
        News::TeamChat { from, text } => Some(format!("{} (team): {text}", from.name)),
        News::Reply(text) | News::Notice(text) | News::MapMessage(text) => Some(text),
        _ => None,
    }
}

fn entity(session: &Session, game: &Game, sample: &Sample) -> Value {
    let (level, grid) = (game.level(), game.terrain().grid);
    let (position, mut value) = match sample.entity {
        Entity::Door(door) => {
            let id = DoorId(sample.id.index);
            let (cell, open) = (
                grid.door_cell(id),
                door.openness(grid.door_timing(id), game.latest().tick.0.into()),
            );
            let kind = if level.kind_at(cell).door().is_some() { "door" } else { "mechanism" };
            (
                cell.centre(),
                json!({ "kind": kind, "symbol": level.kind_at(cell).symbol, "open": open }),
            )
        }
        Entity::Character(figure) => {
            let mut value = json!({
                "kind": if figure.player.is_some() { "player" } else { "character" },
                "symbol": level.kind(figure.kind).symbol,
                "yaw": degrees(figure.body.yaw),
                "dead": figure.activity == Activity::Dead,
            });
            if let Some(player) = figure.player {
                // A snapshot can overtake the news of who has joined.
                value["name"] =
                    session.players().get(&player).map_or("", |it| &it.profile.name).into();
            }
            (figure.body.position, value)
        }
        Entity::Drop(drop) => {
            let item = drop.item.map(|item| &level.item(item).symbol);
            let symbol = drop.kind.map(|kind| level.kind(kind).symbol.into()).or(item.cloned());
            (drop.position, json!({ "kind": "drop", "symbol": symbol, "item": item }))
        }
        Entity::Projectile(it) => {
            let (symbol, yaw) = (&level.item(it.weapon).symbol, degrees(it.body.yaw));
            (
                it.body.position,
                json!({ "kind": "projectile", "symbol": symbol, "yaw": yaw, "dead": it.landed }),
            )
        }
    };
    value["id"] = sample.id.index.into();
    (value["x"], value["y"]) = (cells(position.x).into(), cells(position.y).into());
    value
}

/// Digits past these would show only how the numbers are stored.
fn cells(length: Fixed) -> f64 {
    (length.cells() * 1e4).round() / 1e4
}

fn degrees(yaw: Angle) -> f64 {
    (yaw.degrees() * 100.0).round() / 100.0 % 360.0
}
