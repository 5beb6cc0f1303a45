//! The page that starts a game of one's own, alone or for friends.

use super::builder::{MenuAction, PageBuilder};
use super::game_pages::{ENDS_FOR_ALL, MenuContext};
use super::join_page::MAX_ADDRESS_CHARS;
use crate::connection::{Catalog, Destination, GameSetup};
use crate::{IS_IN_BROWSER, words};
use cub3d_bot::Skill;
use cub3d_protocol::limits::MAX_PASSWORD_CHARS;

pub fn host(
    page: &mut PageBuilder,
    setup: &mut GameSetup,
    meeting_point: &mut String,
    context: &MenuContext,
) -> &'static str {
    setup.meeting_point.clone_from(meeting_point);
    if page.main_button("Start the game") {
        page.act(MenuAction::Connect(Destination::Host(setup.clone())));
    }
    page.help(match context.hosted {
        Some(hosted) if hosted.lets_in_as(setup) => "Your guests come along.",
        Some(_) => ENDS_FOR_ALL,
        None if setup.is_open => "The next page has the link and the address to send.",
        None => "",
    });
    save_row(page, setup, context);
    if setup.save.is_none() {
        game_rows(page, setup, context.catalog);
    }
    if !IS_IN_BROWSER {
        page.switch("Record", &mut setup.records);
        page.help("Keeps a replay of each map, to watch from the title screen.");
        page.switch("Friends can join", &mut setup.is_open);
        page.help("While this is off, the game opens no port to the network.");
    }
    if setup.is_open {
        guest_rows(page, setup, meeting_point);
    }
    page.back();
    match context.hosted {
        Some(_) => "Change the game",
        None if setup.is_open => "Host a game",
        None => "New game",
    }
}

fn save_row(page: &mut PageBuilder, setup: &mut GameSetup, context: &MenuContext) {
    let saves = context.saves.iter().filter(|it| it.contents.is_ok());
    let listed = |id: &Option<String>| saves.clone().find(|it| Some(&it.id) == id.as_ref());
    setup.save = listed(&setup.save).map(|it| it.id.clone());
    let choices = [None].into_iter().chain(saves.clone().map(|it| Some(it.id.clone())));
    if let choices @ [_, _, ..] = &choices.collect::<Vec<_>>()[..] {
        let name = |id: &_| listed(id).map_or("The beginning".into(), |it| it.label());
        page.choice("Start from", &mut setup.save, choices, name);
        page.help(
            listed(&setup.save).map_or("Or from a saved game.".into(), |it| it.description()),
        );
    }
}

fn game_rows(page: &mut PageBuilder, setup: &mut GameSetup, catalog: &Catalog) {
    let Catalog { modes, maps, usual_maps, difficulties } = catalog;
    // The map follows the mode, until the player picks another.
    let earlier = usual_maps[setup.mode];
    page.index_choice("Mode", &mut setup.mode, modes, |mode| mode.title.clone());
    let mode = &modes[setup.mode];
    page.help(&mode.summary);
    if setup.map == earlier {
        setup.map = usual_maps[setup.mode];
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
}

/// Who is let in, and the ways for friends who are not on our network.
fn guest_rows(page: &mut PageBuilder, setup: &mut GameSetup, meeting_point: &mut String) {
    page.text_field("Password", &mut setup.password, MAX_PASSWORD_CHARS, "None");
    page.help("With none, anyone who can reach your game can join.");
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
