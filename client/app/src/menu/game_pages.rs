//! The first page, and those that invite and follow other players. Each returns its title.

use super::builder::{MenuAction, Page, PageBuilder};
use super::company_pages;
use crate::connection::{
    Audience, Catalog, Destination, GameSetup, Invite, JoinTarget, ServerKind,
};
use crate::shell::ShellProxy;
use crate::stored::ListedSave;
use crate::{IS_IN_BROWSER, words};
use cub3d_core::Session;
use cub3d_input::PadId;
use cub3d_protocol::limits::MAX_SEATS;
use cub3d_protocol::{PlayerId, Profile, Request, Route};

/// All that the menu is told about the game behind it.
pub struct MenuContext<'a> {
    pub server_kind: ServerKind,
    pub is_campaign: bool,
    /// The file name of the map that is being played.
    pub map: &'a str,
    pub is_paused: bool,
    pub is_watching: bool,
    pub session: Option<&'a Session>,
    /// The seats that are taken on this screen.
    pub seats: Vec<u8>,
    /// The players on other screens, bots included.
    pub others: Vec<(PlayerId, &'a Profile)>,
    /// What the game was started with, if we host it for friends.
    pub hosted: Option<&'a GameSetup>,
    /// The latest first.
    pub saves: &'a [ListedSave],
    /// Of the game that we host, or hosted last.
    pub audience: &'a Audience,
    /// None unless the game was joined by its code.
    pub route: Option<Route>,
    /// The server that dropped us.
    pub lost: Option<&'a JoinTarget>,
    pub catalog: &'a Catalog,
    /// The gamepad that was used last, unless the keyboard or the mouse has been since.
    pub pad: Option<PadId>,
    pub shell: &'a ShellProxy,
}

pub fn main(page: &mut PageBuilder, context: &MenuContext, seat: u8) -> &'static str {
    page.action("Resume", "", MenuAction::Resume);
    page.help(match context.is_paused {
        true => "The game waits for you.",
        false => "Others are playing, so the game goes on behind this menu.",
    });
    company_pages::ballot_rows(page, context);
    company_pages::links(page, context);
    rejoin_row(page, context);
    if context.server_kind == ServerKind::Hosted {
        page.link("Invite friends", Page::Invite);
        page.help("Who can reach your game, and the code or address to give them.");
    }
    game_rows(page, context);
    player_rows(page, context, seat);
    leaving_rows(page, context);
    last_rows(page);
    if context.server_kind == ServerKind::Hosted {
        page.help(ENDS_FOR_ALL);
    }
    if context.is_paused { "Paused" } else { "Menu" }
}

pub(super) const ENDS_FOR_ALL: &str = "The game that you are hosting ends for everyone.";

pub(super) fn rejoin_row(page: &mut PageBuilder, context: &MenuContext) {
    if let Some(lost) = context.lost {
        let rejoin = MenuAction::Connect(Destination::Join(lost.clone()));
        page.action("Join again", lost.name(), rejoin);
    }
}

fn game_rows(page: &mut PageBuilder, context: &MenuContext) {
    let is_ours = context.server_kind != ServerKind::Remote;
    if is_ours && context.is_campaign {
        page.link("Save the game", Page::Save);
    }
    if is_ours && !context.saves.is_empty() {
        page.link("Load a game", Page::Load);
    }
    let (label, help) = match context.hosted {
        Some(_) => ("Change the game", "Pick another map or mode. Your guests come along."),
        None if IS_IN_BROWSER => {
            ("New game", "Pick a map and a mode, and play alone or with bots.")
        }
        None => ("Host a game", "Pick a map and a mode, and play with friends, bots or both."),
    };
    page.set_up(label, !IS_IN_BROWSER, None);
    page.help(help);
    page.link("Join a game", Page::Join);
    page.help(match IS_IN_BROWSER {
        true => "By a friend's link.",
        false => "By a friend's code or address, or from a list.",
    });
}

pub(super) fn last_rows(page: &mut PageBuilder) {
    page.link("Settings", Page::Options);
    page.help("Your name and colour, the controls, the picture and the sound.");
    if IS_IN_BROWSER {
        page.action("Map room", "", MenuAction::Quit);
        page.help("Leave this game, and check, change or draw a map of your own.");
    } else {
        page.action("Quit", "", MenuAction::Quit);
    }
}

fn player_rows(page: &mut PageBuilder, context: &MenuContext, opener: u8) {
    if context.seats.len() < MAX_SEATS {
        page.action("Add a player", "", MenuAction::AddPlayer);
        page.help("Splits this screen. They get the arrow keys; to join with a gamepad, press Start on it during play.");
    }
    if let [_, guests @ ..] = &context.seats[..]
        && let Some(&leaver) = guests.iter().find(|seat| **seat == opener).or(guests.last())
    {
        page.action(&format!("Remove player {}", leaver + 1), "", MenuAction::RemovePlayer(leaver));
    }
    if context.is_watching {
        page.action("Play", "", MenuAction::Send(Request::Play));
        page.help("Stop spectating, and enter the game.");
    } else if context.is_campaign && !context.others.is_empty() {
        page.link("Go to a friend", Page::Friends);
        page.help("Move to the map that they are in.");
    }
    if !context.others.is_empty() {
        page.link("Spectate", Page::Watch);
        page.help("Step out, and see through another player's eyes.");
    }
}

fn leaving_rows(page: &mut PageBuilder, context: &MenuContext) {
    let is_away = context.is_campaign && context.map != context.catalog.maps[0].0;
    if context.server_kind != ServerKind::Private && is_away && !context.is_watching {
        page.action("Return to the hub", "", MenuAction::Send(Request::GoToFirstMap));
        page.help("Back to the map that this game starts in.");
    }
    if context.server_kind == ServerKind::Hosted {
        page.action("Stop hosting", "", MenuAction::GoToHub);
        page.help(ENDS_FOR_ALL);
    } else if context.server_kind == ServerKind::Remote {
        page.action("Leave this server", "", MenuAction::GoToHub);
        let route = context.route.map_or(String::new(), |it| words::sentence(words::route(it)));
        page.help(format!("Back to the title screen.\n{route}").trim_end());
    } else {
        page.action("Title screen", "", MenuAction::GoToHub);
        page.help("Ends this game. A campaign is saved first.");
    }
}

pub fn friends(page: &mut PageBuilder, context: &MenuContext) -> &'static str {
    let mut elsewhere = context.others.iter().filter(|(_, it)| it.map != context.map).peekable();
    if elsewhere.peek().is_none() {
        page.note("Everyone is in this map.");
    }
    for (id, other) in elsewhere {
        let visit = MenuAction::Send(Request::GoToPlayer(*id));
        page.action(&other.name, &words::map(&other.map), visit);
    }
    page.back();
    "Go to a friend"
}

pub fn watch(page: &mut PageBuilder, context: &MenuContext) -> &'static str {
    for (id, other) in &context.others {
        page.action(&other.name, &words::map(&other.map), MenuAction::Send(Request::Watch(*id)));
    }
    page.back();
    "Spectate"
}

pub fn invite(page: &mut PageBuilder, context: &MenuContext) -> &'static str {
    let Audience { who, steps, code, links, invites } = context.audience;
    if page.main_button("Play") {
        page.act(MenuAction::Resume);
    }
    page.help("Friends can join at any time. This page stays in the menu.");
    page.heading("Who can join now");
    page.note(who);
    for step in steps {
        page.button(step.name, step.state);
        page.help(words::sentence(&step.detail));
    }
    if let Some(code) = code {
        page.heading("Your join code");
        page.action(code, "Copy", MenuAction::Copy(code.clone()));
        page.help(format!("{code}\nIt works from anywhere, and is the same next time."));
    }
    if !links.is_empty() {
        page.heading("Your link, for browsers");
    }
    invite_rows(page, links);
    page.heading("Your address");
    invite_rows(page, invites);
    page.note(match invites.is_empty() {
        true => "This machine is on no network.",
        false => "Friends paste it under Join a game.",
    });
    "Invite friends"
}

fn invite_rows(page: &mut PageBuilder, invites: &[Invite]) {
    for invite in invites {
        page.action(&invite.address, "Copy", MenuAction::Copy(invite.text.clone()));
        page.help(words::sentence(&invite.label));
    }
}
