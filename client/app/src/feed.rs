//! What the player is told for a few seconds: news, chat, kills, markers, a level's title and its
//! tally.

mod announcer;
mod fading;
mod lines;

use crate::media::Chime;
use crate::teams::Teams;
use crate::{scene, scores, words};
use announcer::Announcement;
use cub3d_core::{Nametag, News, Session};
use cub3d_hud::{ColouredName, Headline, Hud, KillLine, Notice, Symbol, TallyCard, Waypoint};
use cub3d_protocol::level::Level;
use cub3d_protocol::{Count, PlayerId, Round, Sides, Summary};
use cub3d_render::{Canvas, Rgba, palette};
use cub3d_sim::Point;
use fading::Fading;
use lines::{LINES_SHOWN, Line, Lines};
use std::collections::BTreeMap;
use std::time::Duration;

const NEWS_SECONDS: f64 = 6.0;
const CHAT_SECONDS: f64 = 12.0;
const KILLS_SHOWN: usize = 4;
const TITLE_SECONDS: f64 = 3.0;
const TALLY_SECONDS: f64 = 9.0;
const MARKER_SECONDS: f64 = 10.0;
/// A level's message, or a reply, stays for as long as a slow reader needs.
const LETTERS_A_SECOND: f64 = 15.0;

#[derive(Default)]
pub struct NewsFeed {
    teams: Teams,
    lines: Lines,
    /// More are kept than shown, so that the dead can still be told who did it.
    kills: Fading<KillEntry, 32>,
    headline: Fading<LevelCard, 1>,
    tally: Fading<Summary, 1>,
    announcement: Fading<Announcement, 1>,
    markers: Fading<(Nametag, Point), 8>,
    /// The sounds of news that have yet to be played.
    chimes: Vec<Chime>,
    /// The round and each player's team in the last frame, if that was in this level.
    earlier: Option<(Round, BTreeMap<PlayerId, u8>)>,
    was_asked_to_vote: bool,
}

struct KillEntry {
    killer: Option<Nametag>,
    culprit: Option<String>,
    weapon: Option<String>,
    victim: Nametag,
}

struct LevelCard {
    title: String,
    /// For a player with company, and for one with none. Bots may join after the card is up.
    messages: [String; 2],
}

impl NewsFeed {
    /// Saying a line again only renews it.
    pub fn say(&mut self, text: impl Into<String>, colour: Rgba) {
        let text = text.into();
        self.retract(&text);
        self.lines.add(Line { speaker: None, text, colour }, NEWS_SECONDS);
    }

    pub fn retract(&mut self, text: &str) {
        self.lines.retract(text);
    }

    pub fn add_news(&mut self, news: News) {
        match news {
            News::Notice(text) => self.say(text, palette::TEXT),
            News::Joined(name) => self.say(format!("{name} joined"), palette::ACCENT),
            News::Left(name) => self.say(format!("{name} left"), palette::DIM),
            News::SeatRefused { seat, reason } => {
                self.say(format!("No seat for player {}: {reason}", seat + 1), palette::WARNING);
            }
            News::Chat { from: speaker, text } => {
                let colour = if speaker.is_some() { palette::TEXT } else { palette::WARNING };
                self.lines.add(Line { speaker, text, colour }, CHAT_SECONDS);
            }
            News::TeamChat { from, text } => {
                let (speaker, text) = (Some(from), format!("(team) {text}"));
                self.lines.add(Line { speaker, text, colour: palette::ACCENT }, CHAT_SECONDS);
            }
            News::MapMessage(text) => {
                let seconds = TITLE_SECONDS + text.chars().count() as f64 / LETTERS_A_SECOND;
                let messages = [text.clone(), text];
                self.headline.add(LevelCard { title: String::new(), messages }, seconds);
            }
            News::Reply(text) => self.lines.add_reply(text),
            News::Marker { from, at } => {
                self.markers.retract(|(earlier, _)| earlier.player == from.player);
                self.markers.add((from, at), MARKER_SECONDS);
                self.chimes.push(Chime::Marker);
            }
            News::Kill { killer, culprit, weapon, victim } => {
                self.kills.add(KillEntry { killer, culprit, weapon, victim }, NEWS_SECONDS);
            }
            News::Exit(summary) if has_nothing_to_count(&summary) => {}
            News::Exit(summary) => self.tally.add(summary, TALLY_SECONDS),
        }
    }

    /// Call on each frame, after its news. Tells what has changed, and returns the sounds to play.
    pub fn follow(&mut self, session: &Session, teams: Teams) -> Vec<Chime> {
        self.teams = teams;
        let is_asked = session.polls().vote.as_ref().is_some_and(|vote| vote.is_awaited);
        if !std::mem::replace(&mut self.was_asked_to_vote, is_asked) && is_asked {
            self.chimes.push(Chime::Vote);
        }
        let now = session.game().map(|game| {
            let players = session.players().iter().filter(|_| game.mode().sides == Sides::Teams);
            (
                session.round(),
                players.filter_map(|(id, it)| Some((*id, it.profile.team?))).collect(),
            )
        });
        if let Some((round, sides)) = self.earlier.take().filter(|_| now.is_some()) {
            if let Some(announcement) = announcer::announce(session, &round, teams) {
                self.chimes.push(announcement.chime);
                self.announcement.add(announcement, TITLE_SECONDS);
            }
            self.tell_of_moves(session, &sides);
        }
        self.earlier = now;
        std::mem::take(&mut self.chimes)
    }

    fn tell_of_moves(&mut self, session: &Session, earlier: &BTreeMap<PlayerId, u8>) {
        for (player, was) in earlier {
            if let Some(profile) = scene::profile(session, *player)
                && let Some(team) = profile.team.filter(|team| team != was)
            {
                let text = format!("{} moves to the {} team", profile.name, self.teams.name(team));
                self.say(text, Rgba::from(self.teams.colour(team)).legible());
            }
        }
    }

    /// Starts a level.
    pub fn show_title(&mut self, level: &Level) {
        let (title, usual) = (level.title.clone().unwrap_or_default(), &level.message);
        let messages = [usual.as_ref(), level.lone_message.as_ref().or(usual.as_ref())];
        let messages = messages.map(|it| it.cloned().unwrap_or_default());
        let letters = messages.iter().map(|it| it.chars().count()).max().unwrap_or(0);
        (self.announcement, self.markers) = Default::default();
        self.headline
            .add(LevelCard { title, messages }, TITLE_SECONDS + letters as f64 / LETTERS_A_SECOND);
    }

    pub fn age(&mut self, time: Duration) {
        self.lines.age(time);
        self.kills.age(time);
        self.headline.age(time);
        self.tally.age(time);
        self.announcement.age(time);
        self.markers.age(time);
    }

    /// The name of whoever or whatever has just killed this player.
    pub fn killer_of(&self, player: PlayerId) -> Option<&str> {
        let (death, _) = self.kills.shown().rfind(|(death, _)| death.victim.player == player)?;
        Some(self.cause(death)?.text)
    }

    /// With `recall`, the whole history, as far as it has been scrolled.
    pub fn notices(&self, recall: bool) -> Vec<Notice<'_>> {
        let lines = if recall { self.lines.history() } else { self.lines.recent() };
        let notices = lines.into_iter().map(|(line, opacity)| Notice {
            speaker: line.speaker.as_ref().map(|tag| self.name(tag)),
            text: &line.text,
            colour: line.colour.faded(opacity),
        });
        notices.collect()
    }

    /// Moves the history back by so many lines.
    pub fn scroll(&mut self, back: isize) {
        self.lines.scroll(back);
    }

    /// How many lines are newer than those in view.
    pub fn scrolled(&self) -> usize {
        self.lines.scrolled()
    }

    pub fn shows_reply(&self) -> bool {
        self.lines.reply_length() > 0
    }

    /// Whether the start of a reply may be out of the view.
    pub fn shows_long_reply(&self) -> bool {
        self.lines.reply_length() > LINES_SHOWN
    }

    pub fn kill_feed(&self, own: Option<PlayerId>) -> impl Iterator<Item = KillLine<'_>> {
        let is_own = move |tag: &Nametag| Some(tag.player) == own;
        let earlier = self.kills.shown().count().saturating_sub(KILLS_SHOWN);
        self.kills.shown().skip(earlier).map(move |(death, opacity)| KillLine {
            killer: self.cause(death),
            weapon: death.weapon.as_deref(),
            victim: self.name(&death.victim),
            highlighted: death.killer.iter().chain([&death.victim]).any(is_own),
            opacity,
        })
    }

    /// Those of one team, since rivals may share a screen.
    pub fn markers(&self, team: Option<u8>) -> impl Iterator<Item = Waypoint> {
        let ours = self.markers.shown().filter(move |((from, _), _)| from.team == team);
        ours.map(|((from, at), opacity)| Waypoint {
            x: at.x.cells(),
            y: at.y.cells(),
            symbol: Symbol::Marker,
            colour: self.name(from).colour.legible().faded(opacity),
            label: Some(from.name.clone()),
        })
    }

    /// The level's title and its message, with their opacity.
    pub fn headline(&self, is_alone: bool) -> Option<Headline<'_>> {
        let (LevelCard { title, messages }, opacity) = self.headline.shown().next()?;
        let text = &messages[usize::from(is_alone)];
        (!title.is_empty() || !text.is_empty()).then_some(Headline { title, text, opacity })
    }

    /// Draws over one view. An announcement takes the headline's place.
    pub fn draw_cards(&self, hud: &mut Hud, canvas: &mut Canvas, is_alone: bool) {
        let mut below = 0;
        if let Some((Announcement { text, colour, .. }, opacity)) = self.announcement.shown().next()
        {
            hud.draw_announcement(canvas, text, colour.faded(opacity));
        } else if let Some(headline) = self.headline(is_alone) {
            below = hud.draw_headline(canvas, &headline);
        }
        for (summary, opacity) in self.tally.shown() {
            let (title, time) = (&words::map(&summary.map), &words::clock(summary.seconds));
            let ((text, is_good), counts) = (verdict(summary), &counts(summary));
            let counts = &Vec::from_iter(counts.iter().map(|it| (it.0.as_str(), it.1, it.2)));
            let verdict = (text.as_str(), is_good);
            hud.draw_tally(canvas, &TallyCard { title, time, verdict, counts, opacity }, below);
        }
    }

    fn cause<'a>(&self, death: &'a KillEntry) -> Option<ColouredName<'a>> {
        let culprit =
            death.culprit.as_deref().map(|text| ColouredName { text, colour: palette::DIM });
        death.killer.as_ref().map(|tag| self.name(tag)).or(culprit)
    }

    fn name<'a>(&self, tag: &'a Nametag) -> ColouredName<'a> {
        ColouredName { text: &tag.name, colour: self.teams.worn(tag.team, tag.colour).into() }
    }
}

/// True of a walk through the hub: there was nothing to fight, and nothing was found.
fn has_nothing_to_count(summary: &Summary) -> bool {
    [summary.monsters.of, summary.treasure.found, summary.secrets.found] == [0; 3]
}

/// The time against the par and the best, and whether it beats either.
fn verdict(&Summary { seconds, par_seconds, best, .. }: &Summary) -> (String, bool) {
    let against = |mark: u32, [beaten, standing]: [&str; 2]| {
        format!("{} {}", if seconds < mark { beaten } else { standing }, words::clock(mark))
    };
    let best = best.map(|best| best.seconds);
    let par = par_seconds.map(|par| against(par, ["Under the par of", "Par"]));
    let text = scores::joined([par, best.map(|best| against(best, ["Beats", "Best"]))]);
    (text, par_seconds.into_iter().chain(best).any(|mark| seconds < mark))
}

/// The counts of what the level had any of, each with an earlier one that was better.
fn counts(&Summary { monsters, treasure, secrets, best, .. }: &Summary) -> Vec<(String, u32, u32)> {
    let bests = best.map_or([0; 3], |it| [it.monsters, it.treasure, it.secrets]);
    let all = [("Enemies", monsters), ("Treasure", treasure), ("Secrets", secrets)];
    let rows = all.into_iter().zip(bests).filter(|((_, count), _)| count.of > 0);
    let row = |((label, count), best): ((&str, Count), u32)| match best > count.found {
        true => (format!("{label} (best {best})"), count.found, count.of),
        false => (label.to_owned(), count.found, count.of),
    };
    rows.map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_protocol::Best;

    fn run(seconds: u32, monsters: Count, treasure: Count) -> Summary {
        let (map, secrets) = ("docks.cub".into(), Count::default());
        Summary { map, seconds, monsters, treasure, secrets, par_seconds: None, best: None }
    }

    #[test]
    fn a_tally_sets_the_run_against_the_par_and_the_best() {
        let best = Some(Best { seconds: 200, monsters: 5, treasure: 1, secrets: 0 });
        let [monsters, treasure] = [4, 2].map(|found| Count { found, of: 5 });
        let timed =
            |seconds| Summary { par_seconds: Some(300), best, ..run(seconds, monsters, treasure) };
        assert_eq!(verdict(&timed(300)), ("Par 5:00 · Best 3:20".into(), false));
        assert_eq!(verdict(&timed(199)), ("Under the par of 5:00 · Beats 3:20".into(), true));
        assert_eq!(
            counts(&timed(9)),
            [("Enemies (best 5)".into(), 4, 5), ("Treasure".into(), 2, 5)]
        );
    }

    fn tag(number: u16, name: &str) -> Nametag {
        Nametag {
            player: PlayerId(number),
            name: name.into(),
            colour: Default::default(),
            team: None,
        }
    }

    #[test]
    fn the_newest_lines_stay_for_a_while_and_come_back_during_chat() {
        let mut feed = NewsFeed::default();
        let texts =
            |it: &NewsFeed, recall| it.notices(recall).iter().map(|it| it.text).collect::<String>();
        "abcdefghi".chars().for_each(|text| feed.say(text, palette::TEXT));
        feed.age(Duration::from_secs(5));
        feed.say('c', palette::TEXT);
        assert_eq!(texts(&feed, false), "bdefghic");
        feed.age(Duration::from_secs(1));
        assert_eq!([false, true].map(|recall| texts(&feed, recall)), ["c", "abdefghic"]);
    }

    #[test]
    fn a_long_reply_stays_whole_until_it_can_have_been_read() {
        let mut feed = NewsFeed::default();
        (0..15).for_each(|_| feed.add_news(News::Reply("x".repeat(30))));
        feed.age(Duration::from_secs(29));
        feed.say("news", palette::TEXT);
        assert_eq!((feed.notices(false).len(), feed.shows_long_reply()), (16, true));
        feed.age(Duration::from_secs(1));
        assert_eq!((feed.notices(false).len(), feed.shows_reply()), (1, false));
    }

    #[test]
    fn the_history_scrolls_to_its_first_line_and_keeps_its_place_as_more_come() {
        let mut feed = NewsFeed::default();
        let lowest = |feed: &NewsFeed| feed.notices(true).last().unwrap().text.to_owned();
        "abc".chars().for_each(|text| feed.say(text, palette::TEXT));
        feed.scroll(1);
        feed.say('d', palette::TEXT);
        assert_eq!(lowest(&feed), "b");
        let ends = [isize::MAX, isize::MIN].map(|back| {
            feed.scroll(back);
            lowest(&feed)
        });
        assert_eq!(ends, ["a", "d"]);
    }

    #[test]
    fn a_tally_is_shown_only_after_something_to_count() {
        let is_shown = |monsters, found| {
            let (monsters, treasure) = (Count { found: 0, of: monsters }, Count { found, of: 3 });
            let mut feed = NewsFeed::default();
            feed.add_news(News::Exit(run(9, monsters, treasure)));
            feed.tally.shown().count() == 1
        };
        assert_eq!([is_shown(0, 0), is_shown(2, 0), is_shown(0, 1)], [false, true, true]);
    }

    #[test]
    fn the_dead_learn_who_did_it_unless_they_did() {
        let mut feed = NewsFeed::default();
        feed.add_news(News::Kill {
            killer: Some(tag(1, "Ada")),
            culprit: None,
            weapon: Some("Blade".into()),
            victim: tag(2, "Bo"),
        });
        feed.add_news(News::Kill {
            killer: None,
            culprit: Some("Biter".into()),
            weapon: None,
            victim: tag(1, "Ada"),
        });
        assert_eq!([1, 2].map(|id| feed.killer_of(PlayerId(id))), [Some("Biter"), Some("Ada")]);
        let ours: Vec<_> = feed.kill_feed(Some(PlayerId(2))).map(|it| it.highlighted).collect();
        assert_eq!(ours, [true, false]);
        assert!(feed.kill_feed(None).map(|it| it.weapon).eq([Some("Blade"), None]));
    }
}
