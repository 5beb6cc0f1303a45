//! A piece for each area.

use super::*;

#[rustfmt::skip]
pub const CALM: Piece = {
    const BROKEN: &str = "pluck@E3 1:2 5 8 10:4 8:2 5:4";
    const WALK: &str = "sub@A1 1:10 5:2 1:4";
    const BRUSH: &[&str] = &["kick A1:10 A1:6", "rim .:8 C7", OFFBEATS];
    Piece {
        name: "calm",
        about: "The hub: an electric piano in C major, at rest.",
        tempo: 84,
        sections: &[
            Section("tune", "Cmaj7 Em7 Fmaj7 G Am7 Em7 Fmaj7 Gsus", &[&[PAD, SUB, AIR,
                "piano E5:6 D5:2 E5:4 G5 | B4:12 .:2 G4 | A4:6 C5:2 E5:4 F5 | D5:12 .:4 | \
                 E5:6 D5:2 E5:4 A5 | G5:8 E5:4 D5 | C5:6 A4:2 C5:4 E5 | D5:12 .:4"]]),
            Section("answer", "Cmaj7 Em7 Fmaj7 G Am7 Dm7 G C", &[&[PAD, WALK, BROKEN, OFFBEATS,
                "piano E5:6 D5:2 E5:4 G5 | B4:12 .:2 G4 | A4:6 C5:2 E5:4 F5 | D5:12 .:4 | \
                 E5:6 D5:2 E5:4 A5 | F5:6 E5:2 D5:4 A4 | B4:6 C5:2 D5:4 B4 | C5:12 .:4"]]),
            Section("bridge", "Fmaj7 G Em7 Am Dm7 Em7 Fmaj7 G", &[BRUSH, &[STRINGS, WALK, BROKEN,
                "flute .:4 A5 G5:2 A5 C6:4 | B5:6 G5:2 D5:8 | .:4 G5 E5:2 G5 B5:4 | A5:6 E5:2 C5:8 | \
                 F5:4 E5 D5 A5 | G5:6 E5:2 B4:8 | C5:4 E5 A5 C6 | B5:8 D6:4 ."]]),
            Section("stars", "Am7 Fmaj7 Am7 Fmaj7 Abmaj7 Bb Gsus G", &[&[PAD, SUB, AIR,
                "bell@E4 8:6 5 10:4"]]),
            Section("return", "Cmaj7 Em7 Fmaj7 G Am7 Dm7 G C", &[BRUSH, &[STRINGS, WALK, BROKEN,
                "flute E5:6 D5:2 E5:4 G5 | B5:12 .:2 G5 | A5:6 G5:2 E5:4 F5 | D5:12 .:4 | \
                 E5:6 G5:2 A5:4 C6 | A5:6 F5:2 D5:4 A5 | G5:6 F5:2 D5:4 B4 | C5:12 .:4",
                "piano@E4 .:8 3:2 5 8:4"]]),
        ],
        fight: &["boom A1:6 A1:2 A1:8", SNARE, SHELL, "ride E9:1", CRASH, FILL,
            "drive@A1 1:2 1:1 1 8:2 1 1 1:1 1 5:2 8"],
    }
};

#[rustfmt::skip]
pub const CAMPUS: Piece = {
    const PICKING: &str = "pluck@D3 1:2 5 8 5 10 5 8 5";
    const STROLL: &str = "sub@A1 1:6 1:2 5:4 1";
    const BEAT: &[&str] = &["kick A1:6 A1:2 A1:8", BACKBEAT, "hat D9:2 D9:1 D9"];
    const ANSWER: &str =
        "flute D5:2 G5 A5 B5:6 A5:2 G5 | A5:6 F#5:2 D5:8 | E5:2 G5 A5 B5:6 D6:2 B5 | \
         C6:4 B5:2 G5 E5:8 | C6:4 A5 E5 A5:2 G5 | F#5:4 A5 D5 F#5 | G5:16 | .";
    Piece {
        name: "campus",
        about: "The campus: a flute and a guitar in G major, outdoors.",
        tempo: 108,
        sections: &[
            Section("morning", "G Cmaj7 G Cmaj7 Em7 Cmaj7 Dsus D", &[&[PICKING, PAD, SUB, AIR,
                "bleep .:26 D7:1 E7 D7:4 | .:22 B6:1 D7 B6 D7:7"]]),
            Section("tune", "G D Em C G D C D", &[&[PICKING, STROLL, OFFBEATS,
                "flute D5:2 G5 A5 B5:6 A5:2 G5 | A5:6 F#5:2 D5:8 | E5:2 G5 A5 B5:6 D6:2 B5 | \
                 C6:4 B5:2 G5 E5:8 | D5:2 G5 A5 B5:6 A5:2 G5 | A5:4 D6 F#5:6 A5:2 | \
                 G5:4 E5 C5 E5:2 G5 | A5:12 .:4"]]),
            Section("answer", "G D Em C Am D G G", &[BEAT, &[PICKING, STROLL, PAD, ANSWER]]),
            Section("shade", "Em Bm C G Am Em F D", &[&[STRINGS, SUB, OFFBEATS,
                "piano B4:6 E5:2 G5:8 | F#5:6 D5:2 B4:8 | C5:6 E5:2 G5:4 A5 | B5:12 .:4 | \
                 C6:6 B5:2 A5:8 | B5:6 G5:2 E5:8 | A5:4 F5 C5 F5 | F#5:8 A5:4 ."]]),
            Section("dance", "C D Bm Em C D Dsus D", &[BEAT, &[STROLL, "pluck@G3 .:2 all . all . all . all",
                "bell@G4 5:3 8 10:2 8:4 5"]]),
            Section("return", "G D Em C Am D G G", &[BEAT, &[PICKING, STROLL, STRINGS, ANSWER,
                "piano@C4 3:8 5"]]),
        ],
        fight: &["boom A1:4", SNARE, SHELL, "ride E9:1", CRASH, FILL, "drive@E1 1:2 8 1 8 1 8 5 8",
            "stab@G3 .:2 all:1 .:3 all:1 .:3 all:2 . all"],
    }
};

#[rustfmt::skip]
pub const TENSE: Piece = {
    const PROWL: &str = "bass@G1 1:3 1 1:2 .:2 1 5 1";
    const HEART: &str = "kick A1:3 A1:13";
    const BEAT: &[&str] = &["kick A1:3 A1:7 A1:6", "rim .:8 A6", EIGHTHS];
    const CHORDS: &str = "Dm Dm Bb A Dm Dm Gm A";
    const TUNE: &str =
        "horn D4:6 E4:2 F4:4 A4 | G4:3 F4 E4:2 F4:8 | D4:6 F4:2 Bb4:4 A4:2 G4 | A4:12 .:4 | \
         D4:6 E4:2 F4:4 A4 | D5:3 C5 A4:2 F4:8 | G4:6 Bb4:2 A4:4 G4 | E4:8 C#4:4 .";
    const TICKING: &str = "pluck@F3 8:2 5 10 5 8 5 12 10";
    Piece {
        name: "tense",
        about: "The docks: a lone horn in D minor, over a prowling bass.",
        tempo: 96,
        sections: &[
            Section("arrival", "Dm Dm Bb Bb Dm Dm Gm A", &[&[PAD, PROWL, HEART, AIR,
                "bell D5:6 E5:2 F5:8 | .:16 | D5:6 F5:2 Bb5:8 | .:16 | D5:6 E5:2 F5:4 A5 | .:16 | \
                 G5:8 Bb5 | A5:16"]]),
            Section("tune", CHORDS, &[&[PAD, PROWL, HEART, OFFBEATS, TUNE]]),
            Section("open hold", "Bb F Gm Dm Bb F Eb A", &[BEAT, &[STRINGS, PROWL, TICKING,
                "horn F5:8 D5:4 F5 | C5:6 A4:2 C5:8 | Bb4:4 D5 G5 F5:2 E5 | F5:6 E5:2 D5:8 | \
                 F5:8 D5:4 Bb5 | A5:6 G5:2 F5:8 | G5:6 F5:2 Eb5:4 Bb4 | C#5:8 E5:4 ."]]),
            Section("listening", "Gm Gm Dm Dm Eb Eb Asus A", &[&["choir@G3 all:16", SUB, AIR,
                "piano@D4 5:3 8 10:10", "anvil .:28 D3:4"]]),
            Section("search", "Dm C Bb A Dm C Bb A", &[BEAT, &[PROWL, TICKING,
                "piano A5:3 F5 D5:10 | G5:3 E5 C5:10 | F5:3 D5 Bb4:6 D5:4 | C#5:16 | \
                 A5:3 F5 D6:10 | C6:3 G5 E5:10 | Bb5:3 F5 D5:6 F5:4 | E5:16"]]),
            Section("return", CHORDS, &[BEAT, &[STRINGS, PROWL, TICKING, TUNE, "bell@D5 .:8 5"]]),
        ],
        fight: &["boom A1:3 A1:5 A1:2 A1:6", SNARE, SHELL, "ride E9:1", CRASH, FILL,
            "drive@G1 1:1 1 8 1 1 1 8 1 1 1 8 1 5 1 8 1", "stab@A3 all:2 .:1 all:2 .:1 all:2 .:8"],
    }
};

#[rustfmt::skip]
pub const LABS: Piece = {
    const DATA: &str = "bleep@E4 1:1 5 8 3 7 10 5 8 12 8 5 10 7 3 8 5";
    const STEP: &str = "bass@G1 1:2 .:1 1 .:2 8 .:2 1 7 5";
    const BEAT: &[&str] = &["kick A1:7 A1:3 A1:6", "rim .:4 E7", "hat E9:1 E9 E9:2"];
    const CHORDS: &str = "Am7 D Am7 D Fmaj7 G Em7 Em7";
    const TUNE: &str =
        "chip A4:2 . E5 . D5:3 E5 G5:2 | F#5:6 D5:2 A4:4 . | A4:2 . E5 . D5:3 E5 B5:2 | \
         A5:6 F#5:2 D5:4 . | C6:3 A5 E5:2 F5:4 A5 | B5:3 G5 D5:2 G5:4 A5 | B5:6 G5:2 E5:4 D5 | E5:8 .";
    const GLASS: &str = "Fmaj7 Em7 Dm7 Am7 Bbmaj7 Fmaj7 Esus E";
    Piece {
        name: "labs",
        about: "The labs: machines that nobody switched off, in A Dorian.",
        tempo: 112,
        sections: &[
            Section("power on", "Am7 Am7 D D Am7 Am7 Fmaj7 Em7", &[&[DATA, SUB, PAD, AIR]]),
            Section("tune", CHORDS, &[BEAT, &[DATA, STEP, TUNE]]),
            Section("glass", GLASS, &[&[PAD, SUB, OFFBEATS, "bleep@E4 8:3 5 10 7 12:2 5",
                "bell E5:8 C5:4 A4 | B4:8 D5:4 G5 | F5:8 E5:4 D5 | E5:12 .:4 | D5:8 F5:4 A5 | \
                 C6:8 A5:4 E5 | A5:8 B5 | G#5:12 .:4"]]),
            Section("fault", "Am7 Cm7 Am7 Cm7 Fm7 Abmaj7 Esus E", &[BEAT, &[STEP,
                "pluck@E3 1:3 7 10 5 8:2 12", "choir@G3 all:16"]]),
            Section("return", CHORDS, &[BEAT, &[DATA, STEP, PAD, TUNE]]),
            Section("result", GLASS, &[BEAT, &[DATA, STEP, STRINGS,
                "chip E5:6 F5:2 C5:4 A4 | B4:6 D5:2 E5:4 G5 | F5:6 A5:2 E5:4 D5 | E5:12 .:4 | \
                 D5:6 F5:2 A5:4 D6 | C6:6 A5:2 F5:4 E5 | A5:8 B5 | G#5:8 E5:4 ."]]),
        ],
        fight: &["boom A1:2 A1:8 A1:6", "snare .:4 C7:3 C7:2 C7:3 C7:4", SHELL, "ride E9:1", CRASH,
            FILL, "drive@G1 1:1 1 8:2 1:1 1 7:2 1:1 1 8:2 1:1 5 7 8", "stab@G3 .:6 all:2 .:6 all:2"],
    }
};

#[rustfmt::skip]
pub const REACTOR: Piece = {
    const PUMP: &str = "bass@G1 1:2 1:1 1 8:2 1 1 1:1 1 8:2 5";
    const WORKS: &[&str] = &["kick G1:4", "anvil .:4 C4:8 G3:3 G3:1", OFFBEATS];
    const STEAM: &str = "air A7:12 .:20";
    const CHORDS: &str = "Cm Cm Ab Bb Cm Cm Db G";
    const TUNE: &str =
        "horn C4:3 C4 Eb4:2 G4:4 F4:2 Eb4 | G4:3 Bb4 G4:2 C4:8 | C4:3 C4 Eb4:2 Ab4:4 G4:2 Eb4 | \
         F4:12 D4:4 | C4:3 C4 Eb4:2 G4:4 Bb4:2 C5 | Eb5:3 D5 C5:2 G4:8 | Ab4:3 F4 Ab4:2 Db5:4 C5 | \
         B4:12 .:4";
    const CORE: Section = Section("core", "Fm Cm Ab Eb Fm Cm Ab G", &[WORKS, &[PUMP, STRINGS, BACKBEAT,
        "lead C5:8 Ab4:4 C5 | Eb5:6 D5:2 C5:8 | Eb5:8 C5:4 Eb5 | G5:6 F5:2 Eb5:8 | Ab5:8 G5:4 F5 | \
         G5:6 Eb5:2 C5:8 | C5:4 Eb5 Ab5 G5:2 F5 | G5:8 D5:4 B4"]]);
    const GEARS: &str = "pluck@G3 1:1 1 5 1 8 1 5 3 1 1 5 1 10 8 5 3";
    Piece {
        name: "reactor",
        about: "The reactor: pumps, hammers and brass in C minor.",
        tempo: 124,
        sections: &[
            Section("pumps", "Cm Cm Cm Db Cm Cm Ab G", &[WORKS, &[PUMP, STEAM, PAD]]),
            Section("tune", CHORDS, &[WORKS, &[PUMP, TUNE]]),
            CORE,
            Section("alarm", "Cm Gb Cm Gb Fm Db Gsus G", &[&["choir@G3 all:16", SUB, STEAM,
                "wail@G4 5:8 1", "anvil C3:32"]]),
            Section("pressure", "Cm Db Eb Fm Gm Ab Bb G", &[WORKS, &[PUMP, GEARS, PAD, STEAM]]),
            Section("return", CHORDS, &[WORKS, &[PUMP, GEARS, PAD, BACKBEAT, TUNE]]),
            CORE,
        ],
        fight: &["boom G1:4 G1 G1 G1:2 G1", "snare .:4 F6", SHELL, "ride D9:1", CRASH, FILL,
            "drive@G1 1:1 1 1:2 1:1 1 8:2 1:1 1 1:2 8:1 1 5:2", "stab@G3 all:3 all all:2 .:8"],
    }
};

#[rustfmt::skip]
pub const HIVE: Piece = {
    const HEART: &str = "kick F1:1 E1:7";
    const CHOIR: &str = "choir@E3 all:16";
    const BREATH: &[&str] = &["air E6:10 .:22", "air .:16 B8:8 ."];
    const SKITTER: &str = "hat .:5 A8:1 A8 .:6 E9:1 A8 E9 | .:10 A8:1 E9:5";
    const CHORDS: &str = "Em F Em Dm Em F Bdim Em";
    const TUNE: &str =
        "wail B4:8 C5:4 B4 | A4:12 F4:4 | G4:6 A4:2 B4:4 E5 | F5:8 D5:4 . | E5:8 G5:4 E5 | \
         F5:6 E5:2 C5:8 | D5:4 B4 F4:8 | E4:12 .:4";
    Piece {
        name: "hive",
        about: "The hive: a heart, breath and something that wails, in E Phrygian.",
        tempo: 72,
        sections: &[
            Section("lure", CHORDS, &[BREATH, &[HEART, CHOIR, SUB, TUNE]]),
            Section("brood", "Em Em F F Em Bb F Bdim", &[BREATH, &[HEART, SUB, SKITTER,
                "bell@B3 8:3 5 10:4 3:6", "pluck@B2 1:1 .:2 1:1 5:2 .:5 8:1 5 3:3"]]),
            Section("queen", "Em Cm Em Gm Am Fm F B7", &[&[HEART, STRINGS, SUB, SKITTER, "anvil E3:16",
                "wail G5:8 E5:4 B4 | Eb5:12 G5:4 | B5:8 G5:4 E5 | Bb5:12 G5:4 | A5:6 C6:2 E5:8 | \
                 Ab5:6 C6:2 F5:8 | A5:4 F5 E5 C5 | D#5:8 B4:4 ."]]),
            Section("return", CHORDS, &[BREATH, &[HEART, CHOIR, SUB, SKITTER, TUNE,
                "horn@B2 1:8 5:4 3", "bleep@B4 .:6 8:1 5 .:6 10:1 8"]]),
        ],
        fight: &["boom F1:3 F1:1 F1:4", "snare .:2 E6", "shell .:2 E3", "ride B8:1", CRASH,
            "tom E2:1 . B2 E2 . E2 D3 B2", "drive@E1 1:1 1 8 1 1 5 1 8 1 1 8 1 5 1 8 5",
            "stab@E3 all:3 all .:10"],
    }
};

#[rustfmt::skip]
pub const TRANSIT: Piece = {
    const ENGINE: &str = "bass@F#1 1:2 1 1 1 1 1 8 1";
    const JOINTS: &str = "clack .:8 D6:1 A5:2 D6:1 A5:4 | .:16";
    const MOTORIK: &[&str] = &["kick A1:2 A1:4 A1:2", BACKBEAT, EIGHTHS, ENGINE];
    const WHEELS: &str = "pulse@F#3 1:1 8 5 1 8 5 1 8 5 1 8 5 10 8 5 3";
    const ANSWER: Section = Section("answer", "Bm Bm G G Em F# Bm Bm", &[MOTORIK, &[WHEELS, PAD,
        "organ F#4:2 B4 C#5 D5:10 | C#5:2 D5 F#5:4 A5 F#5 | G5:12 F#5:2 E5 | D5:6 B4 D5:4 | \
         G5:6 F#5 E5:4 | C#5:6 A#4 C#5:4 | B4:16 | ."]]);
    Piece {
        name: "transit",
        about: "The tram station: an organ in B minor, over wheels that never stop.",
        tempo: 128,
        sections: &[
            Section("platform", "Bm Bm Bm Bm G G Em F#", &[&[ENGINE, WHEELS, JOINTS, OFFBEATS, AIR,
                "bell F#5:4 D5 B4:8 | .:48 | G5:4 D5 B4:8 | .:32 | F#5:4 C#5 A#4:8"]]),
            Section("tune", "Bm Bm G G D D F#m A", &[MOTORIK, &[WHEELS,
                "organ F#4:2 B4 C#5 D5:10 | C#5:2 D5 F#5:4 E5 D5 | B4:12 A4:2 B4 | D5:6 B4 G4:4 | \
                 F#4:2 A4 D5 F#5:10 | E5:2 F#5 A5:4 F#5 E5 | C#5:12 A4:2 C#5 | E5:12 .:4"]]),
            ANSWER,
            Section("tunnel", "Bm C Bm C Am Em F#sus F#", &[&[ENGINE, JOINTS, OFFBEATS, AIR,
                "choir@F#3 all:16", "pulse@F#3 1:3 8 5 10 8:2 5"]]),
            Section("lights", "Em A D G Em A F#sus F#", &[MOTORIK, &[WHEELS, STRINGS,
                "organ B5:6 G5 E5:4 | A5:6 E5 G5:4 | F#5:6 A5 D6:4 | B5:12 .:4 | \
                 B5:6 G5 E5:4 | C#6:6 A5 E5:4 | F#5:6 B5 C#6:4 | A#5:12 .:4"]]),
            Section("points", "Bm D Em G Bm D C F#", &[MOTORIK, &[JOINTS, PAD,
                "pulse@F#3 .:2 all:1 .:3 all:1 .:3 all:1 .:3 all:1 .",
                "bleep@B4 8:3 5 3:2 5:3 8 10:2"]]),
            ANSWER,
        ],
        fight: &["boom A1:2 A1:4 A1:2", SNARE, SHELL, "ride E9:1", CRASH, FILL,
            "drive@F#1 1:1 1 8 1 1 1 8 1 1 1 8 1 1 8 5 8", "stab@F#3 all:2 .:4 all:2 .:8"],
    }
};

#[rustfmt::skip]
pub const GARDENS: Piece = {
    const HARP: &str = "harp@C3 1:2 5 8 10 12 10 8 5";
    const DRIPS: &str = "drip .:3 C7:7 A6:9 E7:6 B6:7";
    const SWAY: &[&str] = &["kick F1:6 F1:10", "hat .:2 B8 .:3 B8:1", "sub@A1 1:6 5 1:4"];
    const OPENING: &str =
        "reed A4:3 C5:1 E5:4 F5:2 E5 C5:4 | B4:6 D5:2 G5:8 | A4:3 C5:1 E5:4 F5:2 G5 A5:4 | \
         B5:6 G5:2 D5:8 | .:64";
    Piece {
        name: "gardens",
        about: "The gardens: an oboe and a harp in F Lydian, with something wrong among the leaves.",
        tempo: 78,
        sections: &[
            Section("dome", "Fmaj7 G Fmaj7 G Am7 Em7 Dbmaj7 C", &[&[HARP, SUB, AIR, DRIPS, OPENING,
                "reed .:64 | C6:4 B5:2 A5 E5:8 | G5:4 E5:2 D5 B4:8 | C5:6 F5:2 Ab5:8 | G5:12 .:4"]]),
            Section("vines", "Dm7 Am7 Bdim E Am Fm Cmaj7 Bdim", &[SWAY, &[PAD,
                "harp@C3 1:3 8 5:2 10:3 8 5:2",
                "flute F5:2 A5 D6:6 C6:2 A5:4 | G5:2 A5 E5:12 | F5:2 D5 B4:6 D5:2 F5:4 | G#5:12 .:4 | \
                 A5:2 C6 E6:6 C6:2 A5:4 | Ab5:6 G5:2 F5:8 | E5:4 G5 B5:8 | F5:12 .:4"]]),
            Section("blight", "F B F Dbm Fm Db Gdim C7", &[&["choir@F3 all:16", SUB, AIR, DRIPS,
                "harp@F3 .:8 12:1 10 8 5 3:4",
                "reed A4:3 C5:1 E5:12 | D#5:12 .:4 | A4:3 C5:1 F5:12 | E5:12 .:4 | \
                 Ab4:3 C5:1 G5:12 | F5:12 .:4 | Db5:8 Bb4 | E5:12 .:4"]]),
            Section("bloom", "Fmaj7 G Fmaj7 G Am7 Dm7 Bbm F", &[SWAY, &[HARP, STRINGS, DRIPS, OPENING,
                "reed .:64 | C6:4 B5:2 A5 E5:8 | F5:4 A5:2 C6 D6:8 | Db6:6 Bb5:2 F5:4 G5 | A5:12 .:4",
                "flute@C4 .:8 10:4 8"]]),
        ],
        fight: &["boom F1:3 F1:3 F1:2", "snare .:2 A6 .:3 A6:1", "shell .:2 F3", "ride E9:1",
            "crash .:64 G8:16 .:48", "tom .:10 C3:1 C3 A2 A2 F2:2",
            "drive@F1 1:1 1 5 8 1 1 5 8 1 1 5 8 10 8 5 3"],
    }
};

#[rustfmt::skip]
pub const FORGE: Piece = {
    const HAMMERS: &[&str] = &["kick F1:3 F1:3 F1:4 F1:6", "hammer .:4 Bb2:8 Bb2:3 F3:1",
        "anvil .:14 F5:2 | .:6 F5:1 F5:7 Bb4:2", EIGHTHS];
    const BELLOWS: &[&str] = &["air F7:6 .:26", "air .:16 C9:8 ."];
    const RIFF: &[&str] = &["grind@F2 1:2 .:1 1:2 .:1 1:1 . 1 1 8:2 .:1 1 5:2",
        "grind@F2 5:2 .:1 5:2 .:1 5:1 .:9", "bass@F1 1:3 1 1:2 1:1 1 8:3 1:1 5:2"];
    const CHORDS: &str = "Bbm Bbm Gb F Bbm Bbm B F";
    const TUNE: &str =
        "tuba Bb3:6 Bb3:2 Db4:3 C4 Bb3:2 | F4:10 E4:2 F4:4 | Gb4:6 F4:2 Db4:3 Bb3 Db4:2 | C4:12 .:4 | \
         Bb3:6 Bb3:2 Db4:3 F4 Ab4:2 | Bb4:10 Ab4:2 F4:4 | Gb4:6 Eb4:2 B3:3 Eb4 Gb4:2 | F4:8 A3:4 .";
    Piece {
        name: "forge",
        about: "The smelter: drop hammers and low brass in B flat minor.",
        tempo: 92,
        sections: &[
            Section("stoking", "Bbm Bbm Bbm B Bbm Bbm Ab B", &[HAMMERS, BELLOWS, RIFF]),
            Section("tune", CHORDS, &[HAMMERS, RIFF, &[TUNE]]),
            Section("slag", "Ebm Bbm E Bbm Ebm Gb Fsus F", &[BELLOWS, &["choir@F3 all:16", SUB,
                "hammer Bb2:16 F2", "tuba@Bb2 1:12 5:4", "bell@F4 .:4 8:3 5 3:6"]]),
            Section("pour", "Gb Ab Bbm Db Ebm Gb Fsus F", &[HAMMERS, &[STRINGS,
                "bass@F1 1:2 1 8 1 1 1 8 5",
                "grind@F2 1:2 1 1 1 1 1 1 1", "grind@F2 5:4 5 5 5",
                "lead Db5:6 Bb4:2 Db5:4 Gb5 | Eb5:6 C5:2 Eb5:4 Ab5 | F5:12 Db5:2 F5 | Ab5:8 F5 | \
                 Bb5:6 Ab5:2 Gb5:4 Eb5 | Db5:6 Gb5:2 Bb5:8 | C6:8 Bb5 | A5:12 .:4"]]),
            Section("return", CHORDS, &[HAMMERS, BELLOWS, RIFF, &[PAD, TUNE]]),
        ],
        fight: &["boom F1:1 F1 F1:2 .:2 F1:1 F1", "snare .:4 D6", "shell .:4 F3", "ride C9:1", CRASH,
            FILL, "drive@F1 1:1 1 1 8 1 1 8 1 1 1 8 1 1 8 5 8", "stab@F3 all:2 .:1 all:2 .:11"],
    }
};

#[rustfmt::skip]
pub const ARRAY: Piece = {
    const AURORA: &str = "aurora@G#3 all:16";
    const WIND: &[&str] = &["wind G#5:12 .:20", "wind .:16 C#6:10 .:6", "air D9:16 .:16"];
    // Three short, three long and three short.
    const MAYDAY: &str = "morse .:8 G#6:1 . G#6 . G#6 .:3 | G#6:3 .:1 G#6:3 .:1 G#6:3 .:5 | \
        G#6:1 . G#6 . G#6 .:11 | .:16";
    const OPENING: &str = "glass C#5:4 G#5:8 D#6:4 | E6:12 .:4 | B5:4 G#5:8 E5:4 | F#5:12 .:4 | .:64";
    Piece {
        name: "array",
        about: "The antennas, out on the ice: wind, glass and a distress call, in C sharp minor.",
        tempo: 60,
        sections: &[
            Section("ice", "C#m Amaj7 E Bsus C#m Amaj7 F#m7 G#sus", &[WIND, &[AURORA, SUB, OPENING,
                "glass .:64 | C#5:4 G#5:8 B5:4 | C#6:12 .:4 | A5:4 E5:8 F#5:4 | D#5:12 .:4"]]),
            Section("signal", "C#m C#m Dmaj7 Dmaj7 C#m Am Emaj7 G#sus", &[WIND, &[AURORA, SUB, MAYDAY,
                "icicle@C#4 1:6 12:10"]]),
            Section("stars", "Amaj7 B G#m7 C#m F#m7 Amaj7 G#sus G#", &[WIND, &[STRINGS, SUB,
                "icicle@C#5 .:2 5:3 8 10:8",
                "glass E5:6 G#5:2 C#6:8 | D#6:6 B5:2 F#5:8 | B5:6 D#6:2 F#6:8 | E6:12 .:4 | \
                 C#6:6 A5:2 E5:8 | G#5:6 E5:2 C#5:8 | D#5:8 C#5 | C5:12 .:4"]]),
            Section("no answer", "C#m Amaj7 E Bsus F#m7 Dmaj7 G#sus C#m", &[WIND, &[AURORA, SUB, MAYDAY,
                OPENING, "glass .:64 | A5:4 C#6:8 E5:4 | F#5:12 .:4 | D#5:8 G#4 | C#5:12 .:4"]]),
        ],
        fight: &["boom G#1:2 G#1:1 G#1 .:1 G#1 G#1:2", "snare .:2 C#7", "shell .:2 G#3", "ride E9:1",
            CRASH, "tom .:13 C#3:1 G#2 E2", "drive@F#1 1:1 8 1 5 1 8 1 1 1 8 1 5 1 8 10 8"],
    }
};
