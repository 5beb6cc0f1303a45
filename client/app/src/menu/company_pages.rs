//! The pages about those whom one plays with: teams, votes and muting. Each returns its title.

use super::builder::{MenuAction, Page, PageBuilder};
use super::game_pages::MenuContext;
use crate::connection::ServerKind;
use crate::input::{Action, Control};
use crate::settings::UserSettings;
use crate::{scene, votes, words};
use cub3d_core::Session;
use cub3d_protocol::limits::MAX_CHAT_CHARS;
use cub3d_protocol::{Agenda, Motion, Request, Sides};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompanyPage {
    Team,
    Vote,
    Maps,
    Modes,
    Kick,
    Mute,
}

/// The first page's rows for an open vote, which a gamepad or a finger has no keys for.
pub fn ballot_rows(page: &mut PageBuilder, context: &MenuContext) {
    let Some(session) = context.session else { return };
    let Some(vote) = session.polls().vote.as_ref().filter(|vote| vote.is_awaited) else { return };
    page.note(&votes::question(session, &vote.motion));
    page.action("Vote yes", "", MenuAction::Send(Request::Vote(true)));
    page.action("Vote no", "", MenuAction::Send(Request::Vote(false)));
}

/// The first page's links to those of these pages that have a use now.
pub fn links(page: &mut PageBuilder, context: &MenuContext) {
    let Some(session) = context.session else { return };
    if session.game().is_some_and(|game| game.mode().sides == Sides::Teams) {
        page.link("Team", Page::Company(CompanyPage::Team));
        page.help("Switch sides, or speak to your own.");
    }
    let is_open = matches!(context.server_kind, ServerKind::Hosted | ServerKind::Remote);
    let polls = session.polls();
    if (is_open && polls.agenda != Agenda::default()) || !polls.next_maps.is_empty() {
        page.link("Vote", Page::Company(CompanyPage::Vote));
        page.help("Ask the others for another map or mode, a restart or a kick.");
    }
    if scene::on_other_screens(session).any(|(_, other)| !other.is_bot) {
        page.link("Mute a player", Page::Company(CompanyPage::Mute));
        page.help("Hide somebody's chat and markers from this screen.");
    }
}

/// `draft` is the line of team chat that is being written.
pub fn show(
    page: &mut PageBuilder,
    which: CompanyPage,
    (seat, draft): (&mut u8, &mut String),
    settings: &UserSettings,
    context: &MenuContext,
) -> &'static str {
    let title = context.session.map_or("", |session| match which {
        CompanyPage::Team => {
            team(page, seat, settings, session, context);
            team_chat(page, *seat, draft, settings, context)
        }
        CompanyPage::Vote => vote(page, *seat, session, context),
        CompanyPage::Maps => {
            for name in &session.polls().agenda.maps {
                let detail = if name == context.map { "Playing" } else { "" };
                page.action(
                    &words::map(name),
                    detail,
                    MenuAction::CallVote(*seat, Motion::Map(name.clone())),
                );
            }
            "Vote for a map"
        }
        CompanyPage::Modes => {
            for (name, title) in &session.polls().agenda.modes {
                let is_played = session.game().is_some_and(|game| game.mode().name == *name);
                let detail = if is_played { "Playing" } else { "" };
                page.action(title, detail, MenuAction::CallVote(*seat, Motion::Mode(name.clone())));
                let known = context.catalog.modes.iter().find(|mode| mode.name == *name);
                page.help(known.map_or("", |mode| &mode.summary));
            }
            "Vote for a mode"
        }
        CompanyPage::Kick => {
            for (id, other) in scene::on_other_screens(session) {
                let detail = if other.is_bot { "Bot" } else { "" };
                page.action(&other.name, detail, MenuAction::CallVote(*seat, Motion::Kick(id)));
            }
            "Vote to kick"
        }
        CompanyPage::Mute => mute(page, session),
    });
    page.back();
    title
}

fn team(
    page: &mut PageBuilder,
    seat: &mut u8,
    settings: &UserSettings,
    session: &Session,
    context: &MenuContext,
) {
    if context.seats.len() > 1 {
        page.choice("For", seat, &context.seats, |seat| settings.name(*seat));
    }
    let own = session.player_in(*seat).and_then(|id| scene::profile(session, id)?.team);
    for team in 0..2 {
        let profiles = session.players().values().map(|player| &player.profile);
        let members = profiles.filter(|it| it.team == Some(team) && it.watching.is_none());
        let names: Vec<_> = members.map(|it| it.name.as_str()).collect();
        let (name, size) =
            (settings.teams().name(team), words::count(names.len() as u32, "player"));
        if own == Some(team) {
            page.action(&format!("Stay with {name}"), &size, MenuAction::Resume);
        } else {
            let request = Request::JoinTeam { seat: *seat, team };
            page.action(&format!("Join {name}"), &size, MenuAction::Send(request));
        }
        page.help(names.join(", "));
    }
}

fn team_chat(
    page: &mut PageBuilder,
    seat: u8,
    draft: &mut String,
    settings: &UserSettings,
    context: &MenuContext,
) -> &'static str {
    let is_entered = page.text_field("Team chat", draft, MAX_CHAT_CHARS, "Only your team hears it");
    if let Some(key) = settings.bindings.keyboard.controls_of(Action::TeamChat).next() {
        page.help(format!("During play, press {}.", context.shell.name_of(Control::Button(key))));
    }
    if !draft.trim().is_empty() && (page.button("Send", "") || is_entered) {
        page.act(MenuAction::SayToTeam(seat, std::mem::take(draft)));
    }
    "Team"
}

fn vote(
    page: &mut PageBuilder,
    seat: u8,
    session: &Session,
    context: &MenuContext,
) -> &'static str {
    let (agenda, offers) = (&session.polls().agenda, votes::next_maps(session));
    if !offers.is_empty() {
        page.heading("The next map");
    }
    for (place, offer) in (0..).zip(offers) {
        page.action(&offer.name, &offer.votes, MenuAction::Send(Request::ChooseNextMap(place)));
        page.help(offer.mode);
    }
    if session.polls().vote.is_some() {
        page.heading("A vote is open");
        ballot_rows(page, context);
        return "Vote";
    }
    page.heading("Call a vote");
    if session.game().is_some_and(|game| game.mode().is_campaign) {
        page.note("A restart undoes this level. A change leaves it.");
    }
    if !agenda.maps.is_empty() {
        page.link("Change the map", Page::Company(CompanyPage::Maps));
    }
    if !agenda.modes.is_empty() {
        page.link("Change the mode", Page::Company(CompanyPage::Modes));
    }
    if agenda.restart {
        page.action("Restart the game", "", MenuAction::CallVote(seat, Motion::Restart));
    }
    if agenda.kick && scene::on_other_screens(session).next().is_some() {
        page.link("Kick a player", Page::Company(CompanyPage::Kick));
    }
    "Vote"
}

fn mute(page: &mut PageBuilder, session: &Session) -> &'static str {
    for (_, other) in scene::on_other_screens(session).filter(|(_, other)| !other.is_bot) {
        let is_muted = session.ignored().contains(&other.name);
        let toggle = MenuAction::SetIgnored(other.name.clone(), !is_muted);
        page.action(&other.name, if is_muted { "Muted" } else { "Heard" }, toggle);
        page.help("Choose a player to mute them, or to hear them again. They are not told.");
    }
    "Mute a player"
}
