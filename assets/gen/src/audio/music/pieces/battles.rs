//! The pieces for arenas, bosses and the modes of play.

use super::*;

#[rustfmt::skip]
pub const FIGHT: Piece = {
    const GALLOP: &str = "bass@E1 1:2 8:1 8 1:2 8:1 8 1:2 8:1 8 1:2 5";
    const BEAT: &[&str] = &["kick A1:4", BACKBEAT, EIGHTHS, GALLOP];
    const RUN: &str = "pluck@E3 1:1 5 8 10 8 5 12 8 1 5 8 10 12 10 8 5";
    const TUNE: &str =
        "lead E5:3 E5 G5:2 F#5 E5 D5 B4 | E5:6 B4:2 G4 A4 B4:4 | C5:3 C5 E5:2 G5:4 E5 | \
         F#5:6 D5:2 A4:8 | E5:3 E5 G5:2 F#5 E5 D5 B4 | E5:6 G5:2 B5:8 | C6:3 B5 G5:2 E5:4 G5 | \
         F#5:8 D#5:4 B4";
    const CHORDS: &str = "Em Em C D Em Em C B";
    const CHORUS: Section = Section("chorus", "C G D Em C G Am B", &[BEAT, &[STRINGS, RUN,
        "lead G5:8 E5:4 G5 | B5:6 A5:2 G5:8 | A5:8 F#5:4 A5 | B5:6 G5:2 E5:8 | G5:8 C6 | \
         D6:6 B5:2 G5:8 | C6:4 B5 A5 E5 | F#5:4 A5 B5:8"]]);
    Piece {
        name: "fight",
        about: "The arenas: a chase in E minor.",
        tempo: 144,
        sections: &[
            Section("start", "Em Em Em D Em Em C D", &[BEAT, &[RUN, AIR]]),
            Section("tune", CHORDS, &[BEAT, &[PAD, TUNE]]),
            CHORUS,
            Section("circling", "Am Am Em Em F F Bsus B", &[&[PAD, SUB, AIR, OFFBEATS,
                "bell@E4 8:6 5 10:4"]]),
            Section("duel", "Am C Em D Am C Bsus B", &[BEAT, &[PAD,
                "chip A4:2 C5 E5 A5:4 G5:2 E5:4 | G5:3 E5 C5:2 E5:8 | B4:2 E5 G5 B5:4 A5:2 G5:4 | \
                 A5:3 F#5 D5:2 F#5:8 | A5:2 G5 E5 A5:4 B5:2 C6:4 | E6:3 C6 G5:2 E5:8 | \
                 E5:2 F#5 B5:4 E5:2 F#5 B5:4 | D#6:8 B5:4 ."]]),
            Section("climb", "Em Gbdim G Am Bm C D B", &[BEAT, &[RUN, "horn@E4 1:6 3 5:4"]]),
            Section("return", CHORDS, &[BEAT, &[STRINGS, RUN, TUNE]]),
            CHORUS,
        ],
        fight: &["boom A1:4 A1 A1:2 A1 A1:4", SNARE, SHELL, "ride E9:1", CRASH, FILL,
            "drive@E1 1:2 8:1 8 1:2 8:1 8 1:2 8:1 8 1:2 5", "stab@G3 all:3 all all:2 .:4 all:2 ."],
    }
};

#[rustfmt::skip]
pub const BOSS: Piece = {
    const BOWS: &str = "bow@D3 8:1 5 3 1 8 5 3 1 10 8 5 3 8 5 3 5";
    const CHARGE: &[&str] = &["kick G1:4", BACKBEAT, EIGHTHS, "bass@F1 1:2 1 8 1 1 8 1 5", BOWS];
    const DRUMS: &str = "timpani@D2 1:6 1 5:2 5";
    const PIPES: &str = "pipes@G3 all:16";
    const TUNE: Section = Section("tune", "Gm Gm Eb D Gm Bb Ab D", &[CHARGE, &[DRUMS,
        "trumpet G4:6 D5 G5:4 | F#5:2 G5 A5 Bb5:6 A5:2 G5 | G5:6 Eb5 Bb4:4 | A4:2 Bb4 C5 D5:10 | \
         G4:6 D5 G5:4 | F5:2 G5 A5 Bb5:6 C6:2 D6 | C6:6 Ab5 Eb5:4 | F#5:8 A5:4 ."]]);
    const CROWN: Section = Section("crown", "Cm F Bb Eb Adim D Gm D", &[CHARGE, &[PIPES, DRUMS,
        "trumpet Eb5:8 G5:4 C6 | A5:12 F5:4 | D5:8 F5:4 Bb5 | G5:12 Eb5:4 | C5:8 Eb5:4 A5 | \
         F#5:6 A5 D6:4 | Bb5:6 A5 G5:4 | A5:12 .:4"]]);
    Piece {
        name: "boss",
        about: "The bosses: a pipe organ, trumpets and kettledrums in G minor.",
        tempo: 168,
        sections: &[
            Section("it wakes", "Gm Gm Ab Gm Gm Ebm Cm D", &[&[PIPES, DRUMS, BOWS, SUB, AIR, EIGHTHS]]),
            TUNE,
            CROWN,
            Section("toccata", "Gm D Gm F Bb Cm F#dim D", &[&["kick G1:8", OFFBEATS, SUB, STRINGS,
                "pipes@D4 8:1 5 10 5 12 5 10 5 8 5 3 5 1 5 3 5", "pipes@D3 1:8 5"]]),
            Section("blows", "Gm Ebm Gm Db Cm Abm Dsus D", &[CHARGE, &["timpani@D2 1:3 1 1:10",
                "trumpet@D4 8:3 8 10:6 .:4", "pipes@G3 all:3 all all:6 .:4"]]),
            Section("towering", "Eb Bb Cm Gm Ab Eb Dsus D", &[&[PIPES, SUB, AIR, OFFBEATS, "timpani@D2 1:16",
                "choir@G3 all:16",
                "horn Bb4:8 Eb5 | D5:16 | C5:8 G5 | D5:16 | Eb5:8 Ab5 | G5:16 | G5:8 A5 | F#5:16"]]),
            Section("rally", "Gm Ab Bb Cm Db Eb F#dim D", &[CHARGE, &[STRINGS, DRUMS, "trumpet@G4 1:6 3 5:4"]]),
            TUNE,
            CROWN,
        ],
        fight: &["boom G1:3 G1:1 G1:4", SNARE, SHELL, "ride E9:1", CRASH, FILL,
            "drive@F1 1:2 1:1 1 8:2 1:1 1 1:2 1:1 1 8:2 5", "stab@G3 .:2 all . . . all . all"],
    }
};

#[rustfmt::skip]
pub const FLAGS: Piece = {
    const MARCH: &str = "march A6:2 A6:1 A6 A6:2 A6 A6:1 A6 A6:2 A6 A6:1 A6";
    const RUN: &[&str] = &["kick A1:4", MARCH, EIGHTHS, "bass@G1 1:2 8 5 8 1 8 5 8"];
    const STRUM: &str = "bow@F#3 .:2 all:1 all .:2 all . all:1 all .:2 all";
    const CALL: &str =
        "bugle A4:2 A4:1 A4 D5:4 A5:6 F#5:2 | G5:3 E5 C5:2 E5:4 G5 | B5:3 A5 G5:2 D5:4 G5 | \
         F#5:2 G5 A5:12 | .:64";
    const ANSWER: Section = Section("answer", "D C G D Bb C D D", &[RUN, &[STRUM, PAD, CALL,
        "bugle .:64 | F5:3 F5 F5:2 Bb5:8 | G5:3 G5 G5:2 C6:8 | D6:16 | ."]]);
    const COLOURS: Section = Section("colours", "G A F#m Bm G A Bb C", &[RUN, &[STRINGS,
        "glock@D5 1:2 5 8 5 10 8 5 8",
        "bugle D5:6 G5:2 B5:8 | A5:6 E5:2 C#5:4 E5 | F#5:6 A5:2 C#6:8 | B5:6 F#5:2 D5:8 | \
         D5:6 G5:2 B5:8 | C#6:6 B5:2 A5:8 | Bb5:4 F5 D5 F5 | G5:4 E5 G5 ."]]);
    Piece {
        name: "flags",
        about: "Capture the flag: a bugle, a fife and side drums in D major.",
        tempo: 152,
        sections: &[
            Section("muster", "D D C D D D Bb C", &[RUN, &[STRUM, AIR, "horn@A3 1:2 1:1 1 5:4 8:8"]]),
            Section("tune", "D C G D Bm G Em A", &[RUN, &[STRUM, CALL,
                "bugle .:64 | B4:2 B4:1 B4 D5:4 F#5:6 B5:2 | B5:3 A5 G5:2 D5:8 | \
                 E5:3 F#5 G5:2 B5:4 G5 | A5:8 E5:4 ."]]),
            ANSWER,
            COLOURS,
            Section("behind the lines", "Bm Bm G F#m Em Bm C A", &[&[PAD, SUB, MARCH, AIR,
                "horn B3:2 B3:1 B3 D4:4 F#4:8 | E4:3 D4 C#4:2 D4:8 | B3:2 B3:1 B3 D4:4 G4:8 | F#4:16 | \
                 G4:3 F#4 E4:2 B4:8 | F#4:3 E4 D4:2 F#4:8 | E4:4 G4 C5:8 | C#5:12 .:4"]]),
            Section("the run home", "G D Em Bm G D Asus A", &[RUN, &[STRUM,
                "fife B5:2 D6 G6 D6 B5 C#6:1 D6 E6:2 D6 | A5 D6 F#6 D6 A5:8 | \
                 G5:2 B5 E6 B5 G5 A5:1 B5 C#6:2 E6 | D6 C#6 B5 F#5 B5:8 | \
                 B5:2 D6 G6 D6 B5 C#6:1 D6 E6:2 G6 | F#6 E6 D6 A5 F#6:8 | \
                 E6:2 D6 A5 D6 E6 D6 A5 D6 | C#6:4 E6 A6 ."]]),
            COLOURS,
            ANSWER,
        ],
        fight: &["boom A1:4 A1:2 A1 A1:4 A1", SNARE, SHELL, "ride E9:1", CRASH, FILL,
            "drive@G1 1:2 1:1 1 8:2 1 1 1:1 1 5:2 8", "stab@A3 all:2 .:4 all:2 . all .:4"],
    }
};

#[rustfmt::skip]
pub const SIEGE: Piece = {
    const ACID: &str = "acid@E2 1:1 1 8 1 1 10 1 1 8 1 1 12 1 8 5 3";
    const WAR: &str = "taiko F2:3 F2 C2:2 F2:3 F2 C3:1 C3";
    const WAVE: &[&str] = &["kick F1:4", "bass@E1 .:2 1 . 1 . 1 . 1", "hat D9:1 D9 D9:2", ACID, WAR];
    const CHORDS: &str = "Fm Fm Gb Fm Fm Ab Gb C";
    const TUNE: &str =
        "siren F5:3 F5 C5:2 F5:3 Ab5 G5:2 | F5:3 Eb5 C5:10 | Gb5:3 Gb5 Db5:2 Gb5:3 Bb5 Ab5:2 | F5:12 .:4 | \
         F5:3 F5 C5:2 F5:3 Ab5 Bb5:2 | C6:3 Ab5 Eb5:10 | Db6:3 Bb5 Gb5:2 Db5:3 F5 Gb5:2 | G5:8 E5:4 .";
    const HOLD: Section = Section("hold the line", "Db Eb Fm Cm Db Bbm Csus C", &[WAVE, &[STRINGS, BACKBEAT,
        "siren Ab5:12 F5:4 | G5:12 Bb5:4 | C6:6 Bb5 Ab5:4 | G5:12 Eb5:4 | F5:6 Ab5 Db6:4 | \
         Db6:6 C6 Bb5:4 | C6:8 F5 | E5:4 G5 C6 ."]]);
    Piece {
        name: "siege",
        about: "Survival: war drums and a siren in F minor, over a bass that never rests.",
        tempo: 138,
        sections: &[
            Section("first wave", "Fm Fm Fm Gb Fm Fm Eb Gb", &[WAVE, &[AIR, "choir@F3 all:16"]]),
            Section("tune", CHORDS, &[WAVE, &[BACKBEAT, TUNE]]),
            HOLD,
            Section("reload", "Fm Fm B B Bbm Gb Csus C", &[&[ACID, WAR, SUB, PAD, AIR, OFFBEATS,
                "bell@F4 8:3 8 5:10"]]),
            Section("they climb", "Fm Gbm Gm Abm Am Bbm Bdim C", &[WAVE, &[PAD, BACKBEAT,
                "horn@F4 1:3 1 3:2 5:8"]]),
            Section("return", CHORDS, &[WAVE, &[BACKBEAT, PAD, TUNE, "bleep@F5 .:2 8 . 5 . 8 10 5"]]),
            HOLD,
        ],
        fight: &["boom F1:4 F1 F1 F1:2 F1:1 F1", "snare .:4 G6:8 G6:3 G6:1", SHELL, "ride E9:1", CRASH,
            FILL, "drive@E1 1:1 1 1 1 1 1 8 1 1 1 1 1 8 1 8 1", "stab@F3 .:2 all . . .:1 all:2 .:1 all:2 ."],
    }
};
