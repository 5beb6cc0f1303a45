//! Setting up a game, and then the addresses to give friends.

use super::form::{Form, Outcome};
use super::main_page::ENDS_FOR_ALL;
use super::{Order, Situation, Venue};
use crate::settings::Within;
use crate::words;
use cub3d_assets::builtin;
use cub3d_bot::Skill;
use cub3d_cub::Source;
use cub3d_protocol::Mode;
use cub3d_protocol::limits::MAX_PASSWORD_CHARS;
use cub3d_world::{Difficulty, modes};
use std::sync::LazyLock;

const USUAL_ARENA: &str = "maps/foundry.cub";
const USUAL_FRAG_LIMIT: u32 = 20;

/// The hub is first.
static BUILTIN_MAPS: LazyLock<Vec<Source>> = LazyLock::new(|| {
    let paths = builtin::files().into_iter().map(|(path, _)| path.replace('\\', "/"));
    let maps = paths.filter(|path| path.starts_with("maps/") && path.ends_with(".cub"));
    let mut maps: Vec<_> = maps.map(Source::Builtin).collect();
    maps.sort_by_key(|map| *map != Source::hub());
    maps
});

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub map: Source,
    pub mode: Mode,
    pub difficulty: Difficulty,
    pub bots: Within<0, 31>,
    pub skill: Skill,
    /// 0 is none.
    pub frag_limit: u32,
    /// Friends can join.
    pub is_open: bool,
    pub password: String,
    /// The map that the command line named, which is offered beside the built-in ones.
    own_map: Source,
}

impl Default for Plan {
    fn default() -> Plan {
        Plan::new(Source::hub(), &cub3d_server::Config::default())
    }
}

impl Plan {
    pub fn new(map: Source, server: &cub3d_server::Config) -> Plan {
        Plan {
            own_map: map.clone(),
            map,
            mode: server.game.ruleset.mode(),
            difficulty: server.game.difficulty,
            bots: Within::clamped(server.game.bots.into()),
            skill: server.skill,
            frag_limit: server.game.frag_limit.unwrap_or(USUAL_FRAG_LIMIT),
            is_open: true,
            password: server.game.password.clone(),
        }
    }

    pub fn apply_to(&self, server: &mut cub3d_server::Config) {
        server.game.ruleset = self.mode.name.parse().unwrap_or_default();
        server.game.frag_limit = Some(self.frag_limit);
        (server.game.bots, server.skill) = (self.bots.get(), self.skill);
        server.game.difficulty = self.difficulty;
        server.game.password.clone_from(&self.password);
    }
}

pub fn host(form: &mut Form, plan: &mut Plan, situation: &Situation) -> &'static str {
    let earlier = usual_map(&plan.mode);
    let modes: Vec<Mode> = modes::ALL.iter().map(|it| it.mode()).collect();
    form.choice("Mode", &mut plan.mode, &modes, |mode| mode.title.clone());
    form.help(plan.mode.summary.clone());
    if plan.map == earlier {
        plan.map = usual_map(&plan.mode);
    }
    let mut maps = BUILTIN_MAPS.clone();
    maps.extend(Some(plan.own_map.clone()).filter(|own| !BUILTIN_MAPS.contains(own)));
    form.choice("Map", &mut plan.map, &maps, |map| words::map(&map.file_name()));
    form.help(blurb(&plan.map).map_or(String::new(), words::sentence));
    if plan.mode.is_campaign {
        let levels = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
        form.choice("Difficulty", &mut plan.difficulty, &levels, |level| format!("{level:?}"));
        form.help("How dangerous the station's machines are.");
    }
    if plan.mode.has_frag_limit {
        let limits = [5, 10, USUAL_FRAG_LIMIT, 30, 50, 100, 0];
        form.choice("Kills to win", &mut plan.frag_limit, &limits, |limit| match limit {
            0 => "No limit".into(),
            kills => kills.to_string(),
        });
    }
    form.gauge("Bots", &mut plan.bots, 1, "");
    form.help("Computer players, who make room when the server is full.");
    let skills = [Skill::Easy, Skill::Normal, Skill::Hard];
    form.choice("Bot skill", &mut plan.skill, &skills, |skill| format!("{skill:?}"));
    form.switch("Friends can join", &mut plan.is_open);
    form.help("While this is off, the game opens no port to the network.");
    form.entry("Password", &mut plan.password, MAX_PASSWORD_CHARS, "None");
    form.help("With none, anyone who can reach your address can join.");
    if form.goal("Start the game") {
        form.outcome = Some(Outcome::Order(Order::Host(plan.clone())));
    }
    if situation.venue == Venue::Hosted {
        form.help(ENDS_FOR_ALL);
    }
    form.back();
    "Host a game"
}

/// The map follows the mode, until the player picks another.
fn usual_map(mode: &Mode) -> Source {
    if mode.is_campaign { Source::hub() } else { Source::Builtin(USUAL_ARENA.into()) }
}

/// Each built-in map opens with a comment that says what it is: `# An arena for two: a ring…`.
fn blurb(map: &Source) -> Option<&'static str> {
    let Source::Builtin(path) = map else { return None };
    let text = str::from_utf8(builtin::file(path)?).ok()?;
    text.strip_prefix("# ")?.split([':', '.', '\n']).next()
}

pub fn invite(form: &mut Form, situation: &Situation) -> &'static str {
    if form.goal("Play") {
        form.outcome = Some(Outcome::Order(Order::Resume));
    }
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
