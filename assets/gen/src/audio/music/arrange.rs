//! Writes a piece out note by note.

use super::band::VOICES;

const SEMITONES: [&str; 12] = ["C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"];

/// A part is a line of a score, or else a figure: `bass@E1 1:4 5 8 5` is played in every bar, on
/// that bar's chord, whose root is the first at or above E1. In a figure 1, 3, 5 and 7 are the
/// chord's notes, 8, 10 and 12 the first three an octave up, and `all` is the whole chord.
type Part = &'static str;

/// A name, a chord for each bar, and the parts in groups.
pub struct Section(pub &'static str, pub &'static str, pub &'static [&'static [Part]]);

pub struct Piece {
    pub name: &'static str,
    pub about: &'static str,
    pub tempo: u32,
    pub sections: &'static [Section],
    /// What joins every section in a fight.
    pub fight: &'static [Part],
}

impl Piece {
    pub fn score(&self) -> String {
        let mut body = String::new();
        for Section(name, chords, groups) in self.sections {
            body += &format!("\nSECTION {}  # {name}: {chords}\n", chords.split(' ').count());
            for part in groups.iter().copied().flatten().chain(self.fight) {
                body += &written_out(part, chords);
                body += "\n";
            }
        }
        let plays = |voice: &&str| {
            voice.split(' ').next().is_some_and(|name| body.contains(&format!("\n{name} ")))
        };
        let voices: String =
            VOICES.into_iter().filter(plays).map(|it| format!("VOICE {it}\n")).collect();
        format!("# {} Written by assets/gen.\nSCORE {}\n\n{voices}{body}", self.about, self.tempo)
    }
}

fn written_out(part: Part, chords: &str) -> String {
    let Some((voice, rest)) = part.split_once('@') else { return part.into() };
    let (lowest, figure) = rest.split_once(' ').expect("a figure has notes");
    let (semitone, octave) = root(lowest);
    let lowest = semitone + 12 * octave.parse::<usize>().expect("an octave");
    let bar = |chord: &str| {
        let words: Vec<_> = figure.split(' ').map(|word| on_chord(word, chord, lowest)).collect();
        words.join(" ")
    };
    format!("{voice} {}", chords.split(' ').map(bar).collect::<Vec<_>>().join(" | "))
}

fn on_chord(word: &str, chord: &str, lowest: usize) -> String {
    let (degree, length) = word.split_at(word.find(':').unwrap_or(word.len()));
    let (root, quality) = root(chord);
    let intervals = match quality {
        "" => [0, 4, 7, 12],
        "m" => [0, 3, 7, 12],
        "7" => [0, 4, 7, 10],
        "m7" => [0, 3, 7, 10],
        "maj7" => [0, 4, 7, 11],
        "sus" => [0, 5, 7, 12],
        "dim" => [0, 3, 6, 12],
        _ => panic!("{chord} is no chord"),
    };
    let above_lowest = |semitone: usize| lowest + (semitone + 12 - lowest % 12) % 12;
    let note = |place: usize, octave: usize| above_lowest(root) + intervals[place] + 12 * octave;
    let pitches = match degree {
        "." => return word.into(),
        // Within one octave, so that each voice moves to the next chord by a small step.
        "all" => {
            intervals.iter().filter(|it| **it < 12).map(|it| above_lowest(root + it)).collect()
        }
        "1" => vec![note(0, 0)],
        "3" => vec![note(1, 0)],
        "5" => vec![note(2, 0)],
        "7" => vec![note(3, 0)],
        "8" => vec![note(0, 1)],
        "10" => vec![note(1, 1)],
        "12" => vec![note(2, 1)],
        _ => panic!("{degree} is no note of a chord"),
    };
    let name = |pitch: usize| format!("{}{}", SEMITONES[pitch % 12], pitch / 12);
    pitches.into_iter().map(name).collect::<Vec<_>>().join("+") + length
}

/// The semitones above C of the note that a name starts with, and the rest of the name.
fn root(name: &str) -> (usize, &str) {
    let natural = SEMITONES.iter().position(|it| *it == &name[..1]).expect("a note's letter");
    match name[1..].split_at_checked(1) {
        Some(("b", rest)) => ((natural + 11) % 12, rest),
        Some(("#", rest)) => ((natural + 1) % 12, rest),
        _ => (natural, &name[1..]),
    }
}
