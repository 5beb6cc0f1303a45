//! The first page, and those that host and follow other players. Each returns its title.

use super::builder::{MenuAction, Page, PageBuilder};
use super::company_pages;
use super::join_page::MAX_ADDRESS_CHARS;
use crate::connection::{
    Audience, Catalog, Destination, GameSetup, Invite, JoinTarget, ServerKind,
};
use crate::shell::ShellProxy;
use crate::{IS_IN_BROWSER, words};
use cub3d_bot::Skill;
use cub3d_core::Session;
use cub3d_input::PadId;
use cub3d_protocol::limits::{MAX_PASSWORD_CHARS, MAX_SEATS};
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
    if let Some(lost) = context.lost {
        let rejoin = MenuAction::Connect(Destination::Join(lost.clone()));
        page.action("Join again", lost.name(), rejoin);
    }
    if context.server_kind == ServerKind::Hosted {
        page.link("Invite friends", Page::Invite);
        page.help("Who can reach your game, and the code or address to give them.");
    }
    if IS_IN_BROWSER {
        page.link("New game", Page::Host);
        page.help("Pick a map and a mode, and play alone or with bots.");
        page.link("Join a game", Page::Join);
        page.help("By a friend's link.");
    } else {
        page.link("Host a game", Page::Host);
        page.help("Pick a map and a mode, and play with friends, bots or both.");
        page.link("Join a game", Page::Join);
        page.help("By a friend's code or address, or from a list.");
    }
    player_rows(page, context, seat);
    leaving_rows(page, context);
    page.link("Settings", Page::Options);
    page.help("Your name and colour, the controls, the picture and the sound.");
    if IS_IN_BROWSER {
        page.action("Map room", "", MenuAction::Quit);
        page.help("Leave this game, and check, change or draw a map of your own.");
    } else {
        page.action("Quit", "", MenuAction::Quit);
    }
    if context.server_kind == ServerKind::Hosted {
        page.help(ENDS_FOR_ALL);
    }
    if context.is_paused { "Paused" } else { "Menu" }
}

const ENDS_FOR_ALL: &str = "The game that you are hosting ends for everyone.";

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
    if context.server_kind == ServerKind::Private {
        page.action("Return to the hub", "", MenuAction::GoToHub);
        page.help("Ends this game.");
    } else if is_away && !context.is_watching {
        page.action("Return to the hub", "", MenuAction::Send(Request::GoToFirstMap));
        page.help("Back to the map that this game starts in.");
    }
    if context.server_kind == ServerKind::Hosted {
        page.action("Stop hosting", "", MenuAction::GoToHub);
        page.help(ENDS_FOR_ALL);
    } else if context.server_kind == ServerKind::Remote {
        page.action("Leave this server", "", MenuAction::GoToHub);
        let route = context.route.map_or(String::new(), |it| words::sentence(words::route(it)));
        page.help(format!("Back to a hub of your own.\n{route}").trim_end());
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

pub fn host(
    page: &mut PageBuilder,
    setup: &mut GameSetup,
    meeting_point: &mut String,
    context: &MenuContext,
) -> &'static str {
    let Catalog { modes, maps, arena, difficulties } = context.catalog;
    // The map follows the mode, until the player picks another.
    let usual_map = |mode: usize| if modes[mode].is_campaign { 0 } else { *arena };
    let earlier = usual_map(setup.mode);
    page.index_choice("Mode", &mut setup.mode, modes, |mode| mode.title.clone());
    let mode = &modes[setup.mode];
    page.help(&mode.summary);
    if setup.map == earlier {
        setup.map = usual_map(setup.mode);
    }
    page.index_choice("Map", &mut setup.map, maps, |(name, _)| words::map(name));
    page.help(maps[setup.map].1.map_or(String::new(), words::sentence));
    if mode.is_campaign {
        page.index_choice("Difficulty", &mut setup.difficulty, difficulties, String::clone);
        page.help("How dangerous the station's machines are.");
    }
    if mode.has_frag_limit {
        let limits = [5, 10, 20, 30, 50, 100, 0];
        page.choice("Kills to win", &mut setup.frag_limit, &limits, |limit| match limit {
            0 => "No limit".into(),
            kills => kills.to_string(),
        });
    }
    page.gauge("Bots", &mut setup.bots, 1, "");
    page.help("Computer players, who make room when the server is full.");
    let skills = [Skill::Easy, Skill::Normal, Skill::Hard];
    page.choice("Bot skill", &mut setup.skill, &skills, |skill| format!("{skill:?}"));
    if !IS_IN_BROWSER {
        page.switch("Friends can join", &mut setup.is_open);
        page.help("While this is off, the game opens no port to the network.");
        page.text_field("Password", &mut setup.password, MAX_PASSWORD_CHARS, "None");
        page.help("With none, anyone who can reach your game can join.");
    }
    if setup.is_open {
        faraway_rows(page, setup, meeting_point);
    }
    if page.main_button("Start the game") {
        let setup = GameSetup { meeting_point: meeting_point.clone(), ..setup.clone() };
        page.act(MenuAction::Connect(Destination::Host(setup)));
    }
    if context.server_kind == ServerKind::Hosted {
        page.help(ENDS_FOR_ALL);
    }
    page.back();
    if IS_IN_BROWSER { "New game" } else { "Host a game" }
}

/// The ways to let in friends who are not on our network.
fn faraway_rows(page: &mut PageBuilder, setup: &mut GameSetup, meeting_point: &mut String) {
    page.text_field("Meeting point", meeting_point, MAX_ADDRESS_CHARS, "None");
    page.help("A server that somebody runs with --relay. It gives you a code that friends join by, behind any router.");
    if !meeting_point.trim().is_empty() {
        page.switch("List publicly", &mut setup.is_public);
        page.help("While this is on, anyone at the meeting point can see your game and join it.");
    }
    page.switch("Open router port", &mut setup.opens_port);
    page.help("Asks your router to let friends in at your address, for as long as you host. Not every router will.");
    page.switch("Link for browsers", &mut setup.offers_link);
    page.help("Friends who have not got the game open a link, and play in their browser. While this is off, no browser is let in.");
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
