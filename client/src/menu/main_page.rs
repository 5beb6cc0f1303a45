//! The first page, and its two lists of players. Each returns its title.

use super::form::Form;
use super::{Order, Page, Situation, Venue};
use crate::words;
use cub3d_cub::Source;
use cub3d_protocol::Request;
use cub3d_protocol::limits::MAX_SEATS;

pub fn main(form: &mut Form, situation: &Situation, seat: u8) -> &'static str {
    form.order("Resume", "", Order::Resume);
    form.help(match situation.is_paused {
        true => "The game waits for you.",
        false => "Others are playing, so the game goes on behind this menu.",
    });
    if let Some((address, password)) = situation.lost.cloned() {
        form.order("Join again", &address.to_string(), Order::Join { address, password });
    }
    if situation.venue == Venue::Hosted {
        form.link("Invite friends", Page::Invite);
        form.help("The address that they join your game at.");
    }
    form.link("Host a game", Page::Host);
    form.help("Pick a map and a mode, and play with friends, bots or both.");
    form.link("Join a game", Page::Join);
    form.help("At a friend's address, or on your own network.");
    company(form, situation, seat);
    ways_back(form, situation);
    form.link("Settings", Page::Options);
    form.help("Your name and colour, the controls, the picture and the sound.");
    form.order("Quit", "", Order::Quit);
    if situation.venue == Venue::Hosted {
        form.help(ENDS_FOR_ALL);
    }
    if situation.is_paused { "Paused" } else { "Menu" }
}

pub const ENDS_FOR_ALL: &str = "The game that you are hosting ends for everyone.";

fn company(form: &mut Form, situation: &Situation, opener: u8) {
    if situation.seats.len() < MAX_SEATS {
        form.order("Add a player", "", Order::AddPlayer);
        form.help("Splits this screen. They get the arrow keys; to join with a gamepad, press Start on it during play.");
    }
    if let [_, guests @ ..] = &situation.seats[..]
        && let Some(&leaver) = guests.iter().find(|seat| **seat == opener).or(guests.last())
    {
        form.order(&format!("Remove player {}", leaver + 1), "", Order::RemovePlayer(leaver));
    }
    if situation.is_watching {
        form.order("Play", "", Order::Ask(Request::Play));
        form.help("Stop spectating, and enter the game.");
    } else if situation.is_campaign && !situation.others.is_empty() {
        form.link("Go to a friend", Page::Friends);
        form.help("Move to the map that they are in.");
    }
    if !situation.others.is_empty() {
        form.link("Spectate", Page::Watch);
        form.help("Step out, and see through another player's eyes.");
    }
}

fn ways_back(form: &mut Form, situation: &Situation) {
    let is_away = situation.is_campaign && situation.map != Source::hub().file_name();
    if situation.venue == Venue::Private {
        form.order("Return to the hub", "", Order::GoHome);
        form.help("Ends this game.");
    } else if is_away && !situation.is_watching {
        form.order("Return to the hub", "", Order::Ask(Request::GoToFirstMap));
        form.help("Back to the map that this game starts in.");
    }
    if situation.venue == Venue::Hosted {
        form.order("Stop hosting", "", Order::GoHome);
        form.help(ENDS_FOR_ALL);
    } else if situation.venue == Venue::Visited {
        form.order("Leave this server", "", Order::GoHome);
        form.help("Back to a hub of your own.");
    }
}

pub fn friends(form: &mut Form, situation: &Situation) -> &'static str {
    let mut elsewhere = situation.others.iter().filter(|it| it.map != situation.map).peekable();
    if elsewhere.peek().is_none() {
        form.remark("Everyone is in this map.");
    }
    for other in elsewhere {
        form.order(other.name, &words::map(other.map), Order::Ask(Request::GoToPlayer(other.id)));
    }
    form.back();
    "Go to a friend"
}

pub fn watch(form: &mut Form, situation: &Situation) -> &'static str {
    for other in &situation.others {
        form.order(other.name, &words::map(other.map), Order::Ask(Request::Watch(other.id)));
    }
    form.back();
    "Spectate"
}
