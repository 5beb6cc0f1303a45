//! Music as text, which the game synthesises as it plays. Minutes of it take a few kilobytes, and
//! no time to decode. `docs/music.md` describes the format.

use std::ops::RangeInclusive;

/// Notes, and the instruments that play them. Time is counted in steps, which are sixteenth notes.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// Quarter notes a minute.
    pub tempo: u16,
    /// The length: at least a bar.
    pub steps: u16,
    pub instruments: Vec<Instrument>,
    /// In the order of their starts.
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    pub start: u16,
    pub steps: u16,
    /// In semitones, as MIDI counts them: 69 is A4.
    pub pitch: u8,
    /// A place in `Score::instruments`.
    pub instrument: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    Sine,
    Saw,
    Square,
    Keys,
    Bell,
    Noise,
}

/// When something is heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Always,
    Calm,
    Fight,
}

/// The numbers are in the units of `docs/music.md`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instrument {
    pub wave: Wave,
    pub mood: Mood,
    pub volume: f32,
    pub pan: f32,
    pub echo: f32,
    pub attack: f32,
    pub decay: f32,
    pub sustain: f32,
    pub release: f32,
    pub cutoff: f32,
    pub sweep: f32,
    pub detune: f32,
    pub vibrato: f32,
    pub drop: f32,
}

#[derive(Debug, thiserror::Error)]
#[error("line {line} of the score: {cause}")]
pub struct ScoreError {
    line: usize,
    cause: String,
}

/// The error is a cause, which does not yet have its line.
type Read<T> = Result<T, String>;

impl Score {
    pub const STEPS_PER_BAR: u16 = 16;
    pub const MAX_NOTES: usize = 30_000;
    const MAX_BYTES: usize = 256 << 10;
    const MAX_BARS: i32 = 1024;
    const MAX_INSTRUMENTS: usize = 32;

    /// None if the file is no score at all.
    pub fn read(bytes: &[u8]) -> Option<Result<Score, ScoreError>> {
        let text = String::from_utf8_lossy(&bytes[..bytes.len().min(Score::MAX_BYTES)]);
        let lines = || {
            let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
            lines.filter(|(_, line)| words(line).next().is_some())
        };
        let (first, heading) = lines().next()?;
        words(heading).next().filter(|word| word.eq_ignore_ascii_case("SCORE"))?;
        let score = Score { tempo: 0, steps: 0, instruments: Vec::new(), notes: Vec::new() };
        let mut reader = Reader { score, names: Vec::new(), section_start: 0 };
        let fault = |line, cause| Some(Err(ScoreError { line, cause }));
        if bytes.len() > Score::MAX_BYTES {
            return fault(first, format!("it has over {} KiB; shorten it", Score::MAX_BYTES >> 10));
        }
        for (number, line) in lines() {
            if let Err(cause) = reader.line(&words(line).collect::<Vec<_>>()) {
                return fault(number, cause);
            }
        }
        if reader.score.notes.is_empty() {
            return fault(first, "it has no notes; add a SECTION, and a part below it".into());
        }
        reader.score.notes.sort_unstable_by_key(|note| note.start);
        Some(Ok(reader.score))
    }

    pub fn step_seconds(&self) -> f64 {
        15.0 / f64::from(self.tempo)
    }
}

/// A `#` within a word is a sharp, and starts no comment.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().take_while(|word| !word.starts_with('#'))
}

struct Reader<'a> {
    score: Score,
    names: Vec<&'a str>,
    section_start: u16,
}

impl<'a> Reader<'a> {
    fn line(&mut self, words: &[&'a str]) -> Read<()> {
        let score = &mut self.score;
        match (words[0].to_ascii_uppercase().as_str(), &words[1..]) {
            ("SCORE", [tempo]) if score.tempo == 0 => {
                score.tempo = number("the tempo", tempo, 40..=240)? as u16;
            }
            ("SCORE", _) => {
                return Err("write the tempo once, at the top, as in `SCORE 120`".into());
            }
            ("VOICE", [name, wave, settings @ ..]) => {
                if self.names.contains(name) {
                    return Err(format!("there is already a voice {}", quote(name)));
                } else if self.names.len() == Score::MAX_INSTRUMENTS {
                    return Err(format!("there are over {} voices", Score::MAX_INSTRUMENTS));
                }
                score.instruments.push(instrument(wave, settings)?);
                self.names.push(name);
            }
            ("VOICE", _) => return Err("give a name and a wave, as in `VOICE lead saw`".into()),
            ("SECTION", [bars]) => {
                let bars = number("the number of bars", bars, 1..=Score::MAX_BARS)? as u16;
                self.section_start = score.steps;
                score.steps += bars * Score::STEPS_PER_BAR;
                if i32::from(score.steps / Score::STEPS_PER_BAR) > Score::MAX_BARS {
                    return Err(format!("there are over {} bars", Score::MAX_BARS));
                }
            }
            ("SECTION", _) => return Err("give the number of bars, as in `SECTION 8`".into()),
            (_, notes) => self.part(words[0], notes)?,
        }
        Ok(())
    }

    /// Repeats a voice's notes to the end of the section.
    fn part(&mut self, name: &str, words: &[&str]) -> Read<()> {
        let Some(instrument) = self.names.iter().position(|it| *it == name) else {
            return Err(format!("no VOICE above is called {}", quote(name)));
        };
        let room = self.score.steps - self.section_start;
        if room == 0 {
            return Err("a part needs a SECTION above it".into());
        }
        let (mut notes, mut start, mut steps) = (Vec::new(), 0, 4);
        for word in words {
            if *word == "|" {
                match start % Score::STEPS_PER_BAR {
                    0 => continue,
                    over => {
                        let bar = start / Score::STEPS_PER_BAR + 1;
                        return Err(format!(
                            "a `|` comes {over} steps into bar {bar}, which has 16"
                        ));
                    }
                }
            }
            let (chord, length) =
                word.split_once(':').map_or((*word, None), |it| (it.0, Some(it.1)));
            if let Some(length) = length {
                steps = number("a length", length, 1..=256)? as u16;
            }
            for name in chord.split('+').filter(|_| chord != ".") {
                let pitch = pitch(name)
                    .ok_or_else(|| format!("{} is no note; write C4, F#2 or Bb5", quote(name)))?;
                notes.push(Note { start, steps, pitch, instrument: instrument as u8 });
            }
            start += steps;
            if start > room {
                return Err(format!("the part is longer than its section's {room} steps"));
            }
        }
        if !room.is_multiple_of(start) {
            return Err(format!("the part's {start} steps do not go into the section's {room}"));
        }
        if self.score.notes.len() + notes.len() * usize::from(room / start) > Score::MAX_NOTES {
            return Err(format!("there are over {} notes, with the repeats", Score::MAX_NOTES));
        }
        for note in notes {
            let starts = (self.section_start + note.start..self.score.steps).step_by(start.into());
            self.score.notes.extend(starts.map(|start| Note { start, ..note }));
        }
        Ok(())
    }
}

fn instrument(wave: &str, settings: &[&str]) -> Read<Instrument> {
    let wave = match wave.to_ascii_lowercase().as_str() {
        "sine" => Wave::Sine,
        "saw" => Wave::Saw,
        "square" => Wave::Square,
        "keys" => Wave::Keys,
        "bell" => Wave::Bell,
        "noise" => Wave::Noise,
        _ => return Err(format!("{} is not sine, saw, square, keys, bell or noise", quote(wave))),
    };
    let mut it = Instrument {
        wave,
        mood: Mood::Always,
        volume: 20.0,
        pan: 0.0,
        echo: 0.0,
        attack: 4.0,
        decay: 500.0,
        sustain: 70.0,
        release: 150.0,
        cutoff: 20_000.0,
        sweep: 0.0,
        detune: 0.0,
        vibrato: 0.0,
        drop: 0.0,
    };
    for setting in settings {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let (field, range) = match name.to_ascii_lowercase().as_str() {
            mood @ ("calm" | "fight") if value.is_empty() => {
                it.mood = if mood == "calm" { Mood::Calm } else { Mood::Fight };
                continue;
            }
            "volume" => (&mut it.volume, 0..=100),
            "pan" => (&mut it.pan, -100..=100),
            "echo" => (&mut it.echo, 0..=100),
            "attack" => (&mut it.attack, 1..=10_000),
            "decay" => (&mut it.decay, 10..=10_000),
            "sustain" => (&mut it.sustain, 0..=100),
            "release" => (&mut it.release, 10..=10_000),
            "cutoff" => (&mut it.cutoff, 20..=20_000),
            "sweep" => (&mut it.sweep, 0..=20_000),
            "detune" => (&mut it.detune, 0..=100),
            "vibrato" => (&mut it.vibrato, 0..=100),
            "drop" => (&mut it.drop, 0..=48),
            _ => return Err(format!("{} is no setting of a voice", quote(setting))),
        };
        *field = number(name, value, range)? as f32;
    }
    Ok(it)
}

fn pitch(name: &str) -> Option<u8> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = b"C D EF G A B".iter().position(|it| *it == letter.to_ascii_uppercase())?;
    let octave = char::from(octave).to_digit(10)? as u8;
    (12 * (octave + 1) + semitone as u8).checked_add_signed(accidental)
}

fn number(what: &str, text: &str, range: RangeInclusive<i32>) -> Read<i32> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        format!("{what} is {}; give a whole number from {least} to {most}", quote(text))
    })
}

/// Short, and with nothing in it that a terminal would obey.
fn quote(word: &str) -> String {
    let shown = word.chars().take(24).map(|c| if c.is_control() { '?' } else { c });
    format!("`{}`", shown.collect::<String>())
}
