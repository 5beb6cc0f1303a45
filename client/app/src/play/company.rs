//! Dealing with the other players: chat and its commands, markers, and the choice of the next map.

use super::Play;
use crate::app::AppContext;
use crate::input::{Action, Control};
use crate::menu::Gesture;
use crate::scene;
use crate::teams::Teams;
use cub3d_core::{News, Session};
use cub3d_protocol::{Request, Sides};
use cub3d_render::palette;

impl Play {
    pub(super) fn chat_gesture(&mut self, gesture: Gesture) {
        let Some(chat) = &mut self.chat else { return };
        match gesture {
            Gesture::Up => return self.feed.scroll(1),
            Gesture::Down => return self.feed.scroll(-1),
            Gesture::Accept => {
                let (session, text) = (self.servers.session_mut(), chat.text.trim());
                if let Some(reply) = send(session, chat.seat, text, chat.is_to_team) {
                    self.feed.add_news(News::Reply(reply));
                }
            }
            Gesture::Back => {}
            _ => return chat.edit(&gesture),
        }
        self.chat = None;
    }

    /// Points a seat's team at the place under its crosshair.
    pub(super) fn mark(&mut self, seat: u8) {
        let session = self.servers.session_mut();
        let Some(game) = session.game() else { return };
        if game.mode().sides == Sides::Alone {
            self.feed.say("A marker is for team-mates, and this mode has none", palette::TEXT);
        } else if let Some(at) = game.aimed_at(seat) {
            session.request(Request::Mark { seat, at });
        }
    }

    /// Names the keys for a team, the first time that there is one to use them on.
    pub(super) fn hint_at_team_keys(&mut self, cx: &AppContext) {
        let session = self.servers.session();
        let Some(game) = session.game().filter(|_| !self.knows_team_keys) else { return };
        let has_friend = || scene::on_other_screens(session).any(|(_, other)| !other.is_bot);
        let hints: &[_] = match game.mode().sides {
            Sides::Teams => &[
                (Action::Mark, "mark a place for your team"),
                (Action::TeamChat, "chat to your team"),
            ],
            Sides::Together if has_friend() => &[(Action::Mark, "mark a place for the others")],
            _ => return,
        };
        self.knows_team_keys = true;
        for &(action, purpose) in hints {
            let control = self.seats.inputs.control_for(0, action);
            if let Some(control) = control.filter(|it| *it != Control::Touch(Action::TeamChat)) {
                let text = format!("Press {} to {purpose}", cx.shell.name_of(control));
                self.feed.say(text, palette::TEXT);
            }
        }
    }
}

/// What an action asks for while the result screen offers maps: a slot's key picks one, and the
/// action key steps through them for those who have no such keys.
pub fn next_map_choice(session: &Session, action: Action) -> Option<Request> {
    let (count, chosen) = (session.polls().next_maps.len() as u8, session.polls().chosen_map);
    let place = match action {
        Action::Slot(place) => place,
        Action::Use => chosen.map_or(0, |place| place + 1).checked_rem(count)?,
        _ => return None,
    };
    (place < count).then_some(Request::ChooseNextMap(place))
}

/// Returns the answer to a command that is this screen's own business.
fn send(session: &mut Session, seat: u8, text: &str, is_to_team: bool) -> Option<String> {
    let (word, rest) = text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim()));
    match word.to_lowercase().as_str() {
        "" => {}
        "/ignore" => return Some(ignore(session, rest, true)),
        "/unignore" => return Some(ignore(session, rest, false)),
        "/team" => session.say(seat, &format!("/team {}", Teams::usual_name(rest))),
        _ if is_to_team && !text.starts_with('/') => session.say_to_team(seat, text),
        _ => session.say(seat, text),
    }
    None
}

fn ignore(session: &mut Session, typed: &str, is_ignored: bool) -> String {
    let names: Vec<_> = match is_ignored {
        true => scene::on_other_screens(session).map(|(_, it)| it.name.clone()).collect(),
        false => session.ignored().iter().cloned().collect(),
    };
    let (command, whom) = match is_ignored {
        true => ("/ignore", "Nobody on another screen"),
        false => ("/unignore", "Nobody who is muted"),
    };
    match matches(&names, typed)[..] {
        _ if typed.is_empty() => format!("Say whom: {command} NAME"),
        [] => format!("{whom} is called {typed}"),
        [name] => {
            session.set_ignored(name, is_ignored);
            match is_ignored {
                true => format!("{name} is muted on this screen. /unignore {name} undoes it"),
                false => format!("{name} is heard again"),
            }
        }
        ref several => format!("Which one? {}", several.join(", ")),
    }
}

/// The name that was typed, in any case, or else all that start so.
fn matches<'a>(names: &'a [String], typed: &str) -> Vec<&'a str> {
    let typed = typed.to_lowercase();
    let alike = names.iter().map(String::as_str).filter(|it| it.to_lowercase().starts_with(&typed));
    let whole = alike.clone().find(|name| name.to_lowercase() == typed);
    whole.map_or_else(|| alike.collect(), |name| vec![name])
}
