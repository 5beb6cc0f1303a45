//! The words for an open vote, and for the maps that the result screen offers.

use crate::scene::profile;
use crate::words;
use cub3d_core::Session;
use cub3d_hud::{MapOffer, VoteCard};
use cub3d_protocol::Motion;

pub fn question(session: &Session, motion: &Motion) -> String {
    match motion {
        Motion::Map(name) => format!("Change the map to {}?", words::map(name)),
        Motion::Mode(name) => {
            let listed = session.polls().agenda.modes.iter().find(|(listed, _)| listed == name);
            format!("Change the mode to {}?", listed.map_or(name, |(_, title)| title))
        }
        Motion::Restart => "Restart the game?".into(),
        Motion::Kick(_) => format!("Kick {}?", session.polls().accused),
    }
}

/// `hint` says how to vote, and is shown until the ballot is cast.
pub fn card(session: &Session, hint: impl FnOnce() -> String) -> Option<VoteCard> {
    let vote = session.polls().vote.as_ref()?;
    Some(VoteCard {
        heading: profile(session, vote.caller)
            .map_or("Vote".into(), |it| format!("{} asks", it.name)),
        clock: words::clock(vote.seconds_left.into()),
        question: question(session, &vote.motion),
        count: format!("{} yes, {} no; {} needed", vote.yes, vote.no, vote.needed),
        hint: vote.is_awaited.then(hint).unwrap_or_default(),
    })
}

pub fn next_maps(session: &Session) -> Vec<MapOffer> {
    let polls = session.polls();
    let offers = (0..).zip(&polls.next_maps).map(|(place, map)| MapOffer {
        name: words::map(&map.name),
        mode: map.mode.clone(),
        votes: if map.votes == 0 { String::new() } else { words::count(map.votes.into(), "vote") },
        is_chosen: polls.chosen_map == Some(place),
    });
    offers.collect()
}
