//! What the player is told for a few seconds: news, chat, kills, a level's title and its tally.

use crate::words;
use cub3d_core::{Nametag, News};
use cub3d_hud::{ColouredName, Headline, Hud, KillLine, Notice, TallyCard};
use cub3d_protocol::level::Level;
use cub3d_protocol::{PlayerId, Summary};
use cub3d_render::{Canvas, Rgba, palette};
use std::collections::VecDeque;
use std::time::Duration;

const NEWS_SECONDS: f64 = 6.0;
const CHAT_SECONDS: f64 = 12.0;
const KILLS_SHOWN: usize = 4;
const TITLE_SECONDS: f64 = 3.0;
const TALLY_SECONDS: f64 = 9.0;
/// A level's message stays for as long as a slow reader needs.
const LETTERS_A_SECOND: f64 = 15.0;

#[derive(Default)]
pub struct NewsFeed {
    lines: Fading<FeedLine, 8>,
    /// More are kept than shown, so that the dead can still be told who did it.
    kills: Fading<KillEntry, 32>,
    /// Title and text.
    headline: Fading<(String, String), 1>,
    tally: Fading<Summary, 1>,
}

struct KillEntry {
    killer: Option<Nametag>,
    culprit: Option<String>,
    victim: Nametag,
}

impl KillEntry {
    fn cause(&self) -> Option<ColouredName<'_>> {
        let culprit =
            self.culprit.as_deref().map(|text| ColouredName { text, colour: palette::DIM });
        self.killer.as_ref().map(name).or(culprit)
    }
}

struct FeedLine {
    speaker: Option<Nametag>,
    text: String,
    colour: Rgba,
}

impl NewsFeed {
    /// Saying a line again only renews it.
    pub fn say(&mut self, text: impl Into<String>, colour: Rgba) {
        let text = text.into();
        self.retract(&text);
        self.lines.add(FeedLine { speaker: None, text, colour }, NEWS_SECONDS);
    }

    pub fn retract(&mut self, text: &str) {
        self.lines.retract(|line| line.speaker.is_none() && line.text == text);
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
                self.lines.add(FeedLine { speaker, text, colour }, CHAT_SECONDS);
            }
            News::TeamChat { from, text } => {
                let line = FeedLine { speaker: Some(from), text, colour: palette::ACCENT };
                self.lines.add(line, CHAT_SECONDS);
            }
            News::Reply(text) => self.say(text, palette::TEXT),
            News::Marker { .. } => {}
            News::Kill { killer, culprit, victim } => {
                self.kills.add(KillEntry { killer, culprit, victim }, NEWS_SECONDS);
            }
            News::Exit(summary) if has_nothing_to_count(&summary) => {}
            News::Exit(summary) => self.tally.add(summary, TALLY_SECONDS),
        }
    }

    pub fn show_title(&mut self, level: &Level) {
        let [title, text] = [&level.title, &level.message].map(|it| it.clone().unwrap_or_default());
        let seconds = TITLE_SECONDS + text.chars().count() as f64 / LETTERS_A_SECOND;
        self.headline = Fading::default();
        if !(title.is_empty() && text.is_empty()) {
            self.headline.add((title, text), seconds);
        }
    }

    pub fn age(&mut self, time: Duration) {
        self.lines.age(time);
        self.kills.age(time);
        self.headline.age(time);
        self.tally.age(time);
    }

    /// The name of whoever or whatever has just killed this player.
    pub fn killer_of(&self, player: PlayerId) -> Option<&str> {
        let (death, _) = self.kills.shown().rfind(|(death, _)| death.victim.player == player)?;
        Some(death.cause()?.text)
    }

    /// With `recall`, the lines that have faded come back.
    pub fn notices(&self, recall: bool) -> Vec<Notice<'_>> {
        let lines: Vec<_> = match recall {
            true => self.lines.0.iter().map(|(line, _)| (line, 1.0)).collect(),
            false => self.lines.shown().collect(),
        };
        let notices = lines.into_iter().map(|(line, opacity)| Notice {
            speaker: line.speaker.as_ref().map(name),
            text: &line.text,
            colour: line.colour.faded(opacity),
        });
        notices.collect()
    }

    pub fn kill_feed(&self, own: Option<PlayerId>) -> impl Iterator<Item = KillLine<'_>> {
        let is_own = move |tag: &Nametag| Some(tag.player) == own;
        let earlier = self.kills.shown().count().saturating_sub(KILLS_SHOWN);
        self.kills.shown().skip(earlier).map(move |(death, opacity)| KillLine {
            killer: death.cause(),
            victim: name(&death.victim),
            highlighted: death.killer.iter().chain([&death.victim]).any(is_own),
            opacity,
        })
    }

    pub fn draw_cards(&self, hud: &mut Hud, canvas: &mut Canvas) {
        for ((title, text), opacity) in self.headline.shown() {
            hud.draw_headline(canvas, &Headline { title, text, opacity });
        }
        for (summary, opacity) in self.tally.shown() {
            let (title, time) = (&words::map(&summary.map), &words::clock(summary.seconds));
            hud.draw_tally(canvas, &TallyCard { title, time, counts: &counts(summary), opacity });
        }
    }
}

fn name(tag: &Nametag) -> ColouredName<'_> {
    ColouredName { text: &tag.name, colour: tag.colour.into() }
}

/// True of a walk through the hub: there was nothing to fight, and nothing was found.
fn has_nothing_to_count(summary: &Summary) -> bool {
    [summary.monsters.of, summary.treasure.found, summary.secrets.found] == [0; 3]
}

/// The counts of what the level had any of.
fn counts(summary: &Summary) -> Vec<(&'static str, u32, u32)> {
    let Summary { monsters, treasure, secrets, .. } = summary;
    let all = [("Enemies", monsters), ("Treasure", treasure), ("Secrets", secrets)].into_iter();
    all.filter(|(_, count)| count.of > 0).map(|(label, it)| (label, it.found, it.of)).collect()
}

const FADE_SECONDS: f64 = 0.6;

/// Things that show for a few seconds and fade: the newest `MOST`, each with its seconds left.
struct Fading<T, const MOST: usize>(VecDeque<(T, f64)>);

impl<T, const MOST: usize> Default for Fading<T, MOST> {
    fn default() -> Self {
        Fading(VecDeque::new())
    }
}

impl<T, const MOST: usize> Fading<T, MOST> {
    fn add(&mut self, thing: T, seconds: f64) {
        if self.0.len() == MOST {
            self.0.pop_front();
        }
        self.0.push_back((thing, seconds));
    }

    fn retract(&mut self, which: impl Fn(&T) -> bool) {
        self.0.retain(|(thing, _)| !which(thing));
    }

    /// Count only time on the screen, so that what came during a download is still read.
    fn age(&mut self, time: Duration) {
        self.0.iter_mut().for_each(|(_, seconds)| *seconds -= time.as_secs_f64());
    }

    /// Oldest first, each with its opacity.
    fn shown(&self) -> impl DoubleEndedIterator<Item = (&T, f64)> {
        let shown = self.0.iter().filter(|(_, seconds)| *seconds > 0.0);
        shown.map(|(thing, seconds)| (thing, (seconds / FADE_SECONDS).min(1.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_protocol::Count;

    fn tag(number: u16, name: &str) -> Nametag {
        Nametag { player: PlayerId(number), name: name.into(), colour: Default::default() }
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
        assert_eq!([false, true].map(|recall| texts(&feed, recall)), ["c", "bdefghic"]);
    }

    #[test]
    fn a_tally_is_shown_only_after_something_to_count() {
        let is_shown = |monsters, found| {
            let (monsters, treasure) = (Count { found: 0, of: monsters }, Count { found, of: 3 });
            let (map, secrets) = ("hub.cub".into(), Count::default());
            let mut feed = NewsFeed::default();
            feed.add_news(News::Exit(Summary { map, seconds: 9, monsters, treasure, secrets }));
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
            victim: tag(2, "Bo"),
        });
        feed.add_news(News::Kill {
            killer: None,
            culprit: Some("Biter".into()),
            victim: tag(1, "Ada"),
        });
        assert_eq!([1, 2].map(|id| feed.killer_of(PlayerId(id))), [Some("Biter"), Some("Ada")]);
        let ours: Vec<_> = feed.kill_feed(Some(PlayerId(2))).map(|it| it.highlighted).collect();
        assert_eq!(ours, [true, false]);
    }
}
