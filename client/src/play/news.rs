//! Lines of news that show for a few seconds and fade.

use cub3d_render::{Notice, Rgba};
use std::collections::VecDeque;
use std::time::Duration;

const SHOWN_SECONDS: f64 = 5.0;
const FADE_SECONDS: f64 = 0.6;
const MOST_LINES: usize = 6;

#[derive(Default)]
pub struct News {
    lines: VecDeque<Line>,
}

struct Line {
    text: String,
    colour: Rgba,
    seconds_left: f64,
}

impl News {
    /// Saying the same again only renews it.
    pub fn add(&mut self, text: impl Into<String>, colour: Rgba) {
        let text = text.into();
        self.retract(&text);
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(Line { text, colour, seconds_left: SHOWN_SECONDS });
    }

    pub fn retract(&mut self, text: &str) {
        self.lines.retain(|line| line.text != text);
    }

    /// Count only time on the screen, so that what came during a download is still read.
    pub fn age(&mut self, time: Duration) {
        self.lines.iter_mut().for_each(|line| line.seconds_left -= time.as_secs_f64());
        self.lines.retain(|line| line.seconds_left > 0.0);
    }

    /// Oldest first.
    pub fn shown(&self) -> impl DoubleEndedIterator<Item = Notice<'_>> {
        self.lines.iter().map(|line| Notice {
            text: &line.text,
            colour: line.colour.faded((line.seconds_left / FADE_SECONDS).min(1.0)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_render::palette::TEXT;

    #[test]
    fn the_newest_lines_stay_until_they_have_been_on_the_screen_for_a_while() {
        let mut news = News::default();
        let texts = |news: &News| news.shown().map(|line| line.text).collect::<String>();
        "abcdefg".chars().for_each(|text| news.add(text, TEXT));
        news.age(Duration::from_secs(4));
        news.add('c', TEXT);
        assert_eq!(texts(&news), "bdefgc");
        news.age(Duration::from_secs(1));
        assert_eq!(texts(&news), "c");
    }
}
