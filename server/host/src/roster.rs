//! Every player's name, colour, team and score. Each change is broadcast, a score's in its turn.

use crate::outbox::{Outbox, PeerId};
use cub3d_protocol::level::Rgb;
use cub3d_protocol::limits::{MAX_NAME_CHARS, MAX_PLAYERS};
use cub3d_protocol::{PlayerId, Profile, ServerMessage, Sides, Tally, UserInfo};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::time::Duration;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The first two are also the teams' colours.
const COLOURS: [Rgb; 8] = [
    Rgb(60, 140, 255),
    Rgb(240, 70, 60),
    Rgb(70, 205, 90),
    Rgb(250, 205, 50),
    Rgb(190, 100, 250),
    Rgb(50, 220, 215),
    Rgb(255, 140, 40),
    Rgb(235, 235, 240),
];

pub const TEAM_NAMES: [&str; 2] = ["blue", "red"];

/// As many tallies as are sure to fit one message.
const TALLIES_A_MESSAGE: usize = 512;
/// The tallies of so many leaders go out before those that have waited longer.
const LEADERS: usize = 8;

struct Member {
    profile: Profile,
    /// How the name looks, by which no two may be alike.
    appearance: String,
    wished_colour: Option<Rgb>,
    tally: Tally,
    /// What everybody was last told, at which revision, and what the player was.
    published: Tally,
    published_at: u64,
    told: Tally,
}

pub struct Roster {
    members: BTreeMap<PlayerId, Member>,
    sides: Sides,
    /// Ids go round, so that a late snapshot does not put a new name on an old body.
    next_id: u16,
    /// It grows with each change that is broadcast.
    revision: u64,
    /// The scores have been cleared since they were last published.
    is_cleared: bool,
}

impl Roster {
    pub fn new(sides: Sides) -> Roster {
        Roster { members: BTreeMap::new(), sides, next_id: 0, revision: 0, is_cleared: false }
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn count(&self) -> usize {
        self.members.len()
    }

    pub fn players(&self) -> impl Iterator<Item = (PlayerId, &Profile, Tally)> {
        self.members.iter().map(|(player, member)| (*player, &member.profile, member.tally))
    }

    pub fn has(&self, player: PlayerId) -> bool {
        self.members.contains_key(&player)
    }

    pub fn profile(&self, player: PlayerId) -> &Profile {
        &self.members[&player].profile
    }

    pub fn tally(&self, player: PlayerId) -> Tally {
        self.members[&player].tally
    }

    pub fn are_team_mates(&self, one: PlayerId, other: PlayerId) -> bool {
        self.profile(one).team.is_some_and(|team| self.profile(other).team == Some(team))
    }

    /// Finds a player by name, or as `#NUMBER`. Case counts only where it tells two apart.
    pub fn find(&self, who: &str) -> Option<PlayerId> {
        let numbered = who.strip_prefix('#').and_then(|number| number.parse().ok()).map(PlayerId);
        let exact = self.players().find(|it| Some(it.0) == numbered || it.1.name == who);
        let who = who.to_lowercase();
        let mut alike = self.players().filter(|it| it.1.name.to_lowercase() == who);
        exact.or_else(|| alike.next().filter(|_| alike.next().is_none())).map(|it| it.0)
    }

    /// There must be fewer than `MAX_PLAYERS`. Nobody is told until the profile is next changed.
    /// `team` counts only where there are two.
    pub fn add(&mut self, info: &UserInfo, team: u8) -> PlayerId {
        let mut ids = (self.next_id..).map(|id| PlayerId(id % MAX_PLAYERS as u16));
        let player = ids.find(|id| !self.has(*id)).expect("there is a vacancy");
        self.next_id = player.0 + 1;
        let name = self.free_name(&info.name, player);
        let (team, colour) = self.deal(info.colour, team);
        let member = Member {
            appearance: appearance(&name),
            profile: Profile {
                name,
                colour,
                team,
                map: String::new(),
                watching: None,
                is_bot: false,
            },
            wished_colour: info.colour,
            tally: Tally::default(),
            published: Tally::default(),
            published_at: 0,
            told: Tally::default(),
        };
        self.members.insert(player, member);
        player
    }

    pub fn remove(&mut self, player: PlayerId, outbox: &mut Outbox) {
        self.members.remove(&player);
        self.revision += 1;
        outbox.broadcast(&ServerMessage::Left(player));
    }

    /// Deals out teams and colours anew for a mode with other sides, the people before the bots.
    pub fn regroup(&mut self, sides: Sides) {
        if std::mem::replace(&mut self.sides, sides) == sides {
            return;
        }
        let mut members = Vec::from_iter(std::mem::take(&mut self.members));
        members.sort_by_key(|(_, it)| (it.profile.watching.is_some(), it.profile.is_bot));
        for ((player, mut member), team) in members.into_iter().zip([0, 1].into_iter().cycle()) {
            (member.profile.team, member.profile.colour) = self.deal(member.wished_colour, team);
            self.members.insert(player, member);
        }
    }

    pub fn set_team(&mut self, player: PlayerId, team: u8, outbox: &mut Outbox) {
        let dealt = self.deal(None, team);
        self.change(player, outbox, |it| (it.team, it.colour) = dealt);
    }

    /// A team's colour is not a player's to choose.
    pub fn restyle(&mut self, player: PlayerId, info: &UserInfo, outbox: &mut Outbox) {
        let name = self.free_name(&info.name, player);
        let colour = info.colour.filter(|_| self.sides != Sides::Teams);
        self.members.entry(player).and_modify(|member| {
            (member.appearance, member.wished_colour) = (appearance(&name), info.colour);
        });
        self.change(player, outbox, |it| {
            (it.name, it.colour) = (name, colour.unwrap_or(it.colour))
        });
    }

    pub fn change(
        &mut self,
        player: PlayerId,
        outbox: &mut Outbox,
        change: impl FnOnce(&mut Profile),
    ) {
        if let Some(Member { profile, .. }) = self.members.get_mut(&player) {
            change(profile);
            self.revision += 1;
            outbox.broadcast(&ServerMessage::Profile(player, profile.clone()));
        }
    }

    pub fn score(&mut self, player: PlayerId, change: impl FnOnce(&mut Tally)) {
        self.members.entry(player).and_modify(|member| change(&mut member.tally));
    }

    /// A small change of ping is not worth a broadcast.
    pub fn set_ping(&mut self, player: PlayerId, round_trip: Duration) {
        let ping_ms = round_trip.as_millis().try_into().unwrap_or(u16::MAX);
        self.score(player, |tally| {
            if tally.ping_ms.abs_diff(ping_ms) > 4 + ping_ms / 8 {
                tally.ping_ms = ping_ms;
            }
        });
    }

    pub fn clear_scores(&mut self) {
        self.is_cleared = true;
        for Member { tally, .. } in self.members.values_mut() {
            *tally = Tally { ping_ms: tally.ping_ms, ..Tally::default() };
        }
    }

    /// Tells a newcomer of everyone.
    pub fn introduce(&self, peer: PeerId, outbox: &mut Outbox) {
        for (player, profile, _) in self.players() {
            outbox.tell(peer, &ServerMessage::Profile(player, profile.clone()));
        }
        let tallies = self.members.iter().map(|(player, it)| (*player, it.published));
        batches(tallies.collect()).for_each(|batch| outbox.tell(peer, &batch));
    }

    /// Broadcasts up to `most` of those that have changed, or all of a new round's.
    pub fn publish_tallies(&mut self, most: usize, outbox: &mut Outbox) {
        let most = if std::mem::take(&mut self.is_cleared) { usize::MAX } else { most };
        let standing = |it: &Member| Reverse((it.tally.kills, it.tally.score));
        let mut all: Vec<_> = self.members.iter_mut().collect();
        if all.len() > most.max(LEADERS) {
            all.select_nth_unstable_by_key(LEADERS, |(_, it)| standing(it));
            all[LEADERS..].sort_by_key(|(_, it)| {
                let is_only_ping = Tally { ping_ms: it.tally.ping_ms, ..it.published } == it.tally;
                (is_only_ping, it.published_at)
            });
        }
        let changed =
            all.into_iter().filter(|(_, it)| [it.published, it.told] != [it.tally; 2]).take(most);
        let changed = changed.map(|(player, it)| {
            self.revision += 1;
            (it.published, it.told, it.published_at) = (it.tally, it.tally, self.revision);
            (*player, it.tally)
        });
        batches(changed.collect()).for_each(|batch| outbox.broadcast(&batch));
    }

    /// Tells a player of a score that is still waiting for its turn.
    pub fn tell_own_tally(&mut self, player: PlayerId, peer: PeerId, outbox: &mut Outbox) {
        if let Some(Member { tally, told, .. }) = self.members.get_mut(&player)
            && std::mem::replace(told, *tally) != *tally
        {
            outbox.tell(peer, &ServerMessage::Tallies(vec![(player, *tally)]));
        }
    }

    /// The team and the colour of the next player.
    fn deal(&self, wished: Option<Rgb>, team: u8) -> (Option<u8>, Rgb) {
        let colour = || wished.unwrap_or_else(|| self.rarest_colour());
        match self.sides {
            Sides::Together => (Some(0), colour()),
            Sides::Alone => (None, colour()),
            Sides::Teams => (Some(team), COLOURS[usize::from(team)]),
        }
    }

    fn rarest_colour(&self) -> Rgb {
        let uses = |colour: &Rgb| self.players().filter(|it| it.1.colour == *colour).count();
        COLOURS.into_iter().min_by_key(uses).expect("there are colours")
    }

    fn free_name(&self, wished: &str, player: PlayerId) -> String {
        let others = self.members.iter().filter(|(other, _)| **other != player);
        let taken: HashSet<&str> = others.map(|(_, member)| member.appearance.as_str()).collect();
        let wished = allowed_name(wished);
        let numbered = (2..).map(|number| {
            let suffix = format!(" {number}");
            wished.chars().take(MAX_NAME_CHARS - suffix.len()).chain(suffix.chars()).collect()
        });
        let mut choices = std::iter::once(wished.clone()).chain(numbered);
        let is_free = |name: &String| !taken.contains(appearance(name).as_str());
        choices.find(is_free).expect("the numbers do not run out")
    }
}

fn batches(tallies: Vec<(PlayerId, Tally)>) -> impl Iterator<Item = ServerMessage> {
    let batches: Vec<_> = tallies.chunks(TALLIES_A_MESSAGE).map(<[_]>::to_vec).collect();
    batches.into_iter().map(ServerMessage::Tallies)
}

// Players' names. None may pass for a number in a command, for the server, or for another's.

const DEFAULT_NAME: &str = "Player";
/// A player of this name would be taken for the console.
const SERVER_NAME: &str = "server";

/// The name that a player who asks for `wished` gets, unless somebody has it.
fn allowed_name(wished: &str) -> String {
    let is_bad_start = |c: char| {
        let is_hash = appearance(&c.to_string()).starts_with(['#', '♯']);
        is_hash || is_blank(c) || is_invisible(c) || is_combining_mark(c)
    };
    let name: String =
        wished.trim_start_matches(is_bad_start).chars().map(space_for_blank).collect();
    let name = name.trim_end();
    // What comes before a colon reads as the speaker.
    let is_server = [name.to_owned(), name.to_lowercase()].iter().any(|spelling| {
        let seen = appearance(spelling).to_lowercase();
        let speaker = seen.split(':').next().unwrap_or_default();
        speaker.chars().filter(|c| c.is_alphanumeric()).eq(SERVER_NAME.chars())
    });
    if name.is_empty() || is_server { DEFAULT_NAME } else { name }.to_owned()
}

/// Equal for names that look the same. It is the skeleton of Unicode's report 39.
fn appearance(name: &str) -> String {
    let seen: String =
        name.chars().map(space_for_blank).filter(|c| !is_invisible(*c)).nfkc().collect();
    unicode_security::skeleton(&seen.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

fn space_for_blank(c: char) -> char {
    if is_blank(c) { ' ' } else { c }
}

/// Spaces, the Hangul fillers, the empty Braille cell and the empty note head.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}' | '\u{2800}' | '\u{1D159}')
}

/// Unicode's default ignorable code points. They stay in a name, since Persian and emoji need some.
fn is_invisible(c: char) -> bool {
    matches!(u32::from(c),
        0xAD | 0x34F | 0x61C | 0x17B4..=0x17B5 | 0x180B..=0x180F | 0x200B..=0x200F
        | 0x202A..=0x202E | 0x2060..=0x206F | 0xFE00..=0xFE0F | 0xFEFF | 0xFFF0..=0xFFFC
        | 0x1BCA0..=0x1BCA3 | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF)
}
