//! Setting up a game, and then the addresses to give friends.

use super::form::Form;
use super::main_page::ENDS_FOR_ALL;
use super::{Order, Situation, Venue};
use crate::settings::Within;
use crate::words;
use cub3d_assets::builtin;
use cub3d_bot::Skill;
use cub3d_cub::Source;
use cub3d_protocol::Mode;
use cub3d_protocol::limits::MAX_PASSWORD_CHARS;
use cub3d_server::Difficulty;
use std::sync::LazyLock;

/// The hub is first.
static BUILTIN_MAPS: LazyLock<Vec<Source>> = LazyLock::new(|| {
    let paths = builtin::files().into_iter().map(|(path, _)| path.replace('\\', "/"));
    let maps = paths.filter(|path| path.starts_with("maps/") && path.ends_with(".cub"));
    let mut maps: Vec<_> = maps.map(Source::Builtin).collect();
    maps.sort_by_key(|map| *map != Source::named(None));
    maps
});

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub map: Source,
    pub mode: Mode,
    pub difficulty: Difficulty,
    pub bots: Within<0, 31>,
    pub skill: Skill,
    /// With none, the mode's own.
    pub frag_limit: Option<u32>,
    /// Friends can join.
    pub is_open: bool,
    pub password: String,
    /// The map that the command line named, which is offered beside the built-in ones.
    own_map: Source,
}

impl Default for Plan {
    fn default() -> Plan {
        Plan::new(Source::named(None), &cub3d_server::Settings::default())
    }
}

impl Plan {
    pub fn new(map: Source, server: &cub3d_server::Settings) -> Plan {
        Plan {
            own_map: map.clone(),
            map,
            mode: server.mode,
            difficulty: server.difficulty,
            bots: Within::clamped(server.bots.into()),
            skill: server.skill,
            frag_limit: server.frag_limit,
            is_open: true,
            password: server.password.clone(),
        }
    }

    pub fn apply_to(&self, server: &mut cub3d_server::Settings) {
        (server.mode, server.frag_limit) = (self.mode, self.frag_limit);
        (server.bots, server.skill) = (self.bots.get(), self.skill);
        server.difficulty = self.difficulty;
        server.password.clone_from(&self.password);
    }
}

pub fn host(form: &mut Form, plan: &mut Plan, situation: &Situation) -> &'static str {
    let modes = [Mode::Coop, Mode::Deathmatch, Mode::Teams];
    form.choice("Mode", &mut plan.mode, &modes, |mode| words::mode(*mode).into());
    form.help(match plan.mode {
        Mode::Coop => "Everyone together, against the station.",
        Mode::Deathmatch => "Everyone for themselves. The most kills win.",
        Mode::Teams => "Blue against red. The most kills win.",
    });
    let mut maps = BUILTIN_MAPS.clone();
    maps.extend(Some(plan.own_map.clone()).filter(|own| !BUILTIN_MAPS.contains(own)));
    form.choice("Map", &mut plan.map, &maps, |map| words::map(&map.file_name()));
    form.help("Any map can be played in any mode.");
    if plan.mode == Mode::Coop {
        let levels = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
        form.choice("Difficulty", &mut plan.difficulty, &levels, |level| format!("{level:?}"));
        form.help("How dangerous the station's machines are.");
    } else {
        let limits = [None, Some(5), Some(10), Some(30), Some(100), Some(0)];
        form.choice("Kills to win", &mut plan.frag_limit, &limits, |limit| match limit {
            None => "Usual".into(),
            Some(0) => "No limit".into(),
            Some(kills) => kills.to_string(),
        });
    }
    form.gauge("Bots", &mut plan.bots, 1, "");
    let skills = [Skill::Easy, Skill::Normal, Skill::Hard];
    form.choice("Bot skill", &mut plan.skill, &skills, |skill| format!("{skill:?}"));
    form.switch("Friends can join", &mut plan.is_open);
    form.help("While this is off, the game opens no port to the network.");
    if plan.is_open {
        form.entry("Password", &mut plan.password, MAX_PASSWORD_CHARS, "None");
    }
    form.order("Start the game", "", Order::Host(plan.clone()));
    if situation.venue == Venue::Hosted {
        form.help(ENDS_FOR_ALL);
    }
    form.back();
    "Host a game"
}

pub fn invite(form: &mut Form, situation: &Situation) -> &'static str {
    form.order("Play", "", Order::Resume);
    form.help("Friends can join at any time. This page stays in the menu.");
    form.heading("Your address");
    for invitation in situation.invitations {
        form.order(&invitation.address().to_string(), "Copy", Order::Copy(invitation.to_string()));
        form.help(words::sentence(&invitation.label()));
    }
    if situation.invitations.is_empty() {
        form.remark("This machine is on no network.");
    } else {
        form.remark("Friends type or paste it under Join a game.");
        form.remark("On your own network, they find you listed there.");
    }
    "Invite friends"
}
