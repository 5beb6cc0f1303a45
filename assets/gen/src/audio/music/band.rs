//! The instruments that every piece draws on, as a score declares them.

pub const VOICES: [&str; 27] = [
    // Tunes.
    "piano keys volume=17 decay=2600 sustain=0 release=500 detune=3 echo=40",
    "flute keys volume=12 attack=45 decay=150 sustain=80 release=260 vibrato=14 pan=15 echo=45",
    "horn saw volume=21 attack=50 decay=1500 cutoff=1100 sweep=1500 release=300 detune=6 vibrato=10 echo=40",
    "lead saw volume=18 attack=8 decay=900 cutoff=2800 sweep=4500 release=180 detune=9 vibrato=16 echo=35",
    "chip square volume=14 decay=700 sustain=45 cutoff=2400 sweep=5000 vibrato=12 pan=-10 echo=55",
    "wail sine volume=11 attack=220 sustain=100 release=900 vibrato=38 detune=5 echo=70",
    "bell bell volume=11 attack=2 decay=3200 sustain=0 release=2200 pan=30 echo=60",
    // Harmony.
    "pad saw volume=6 attack=700 sustain=100 release=1500 cutoff=1100 detune=10 echo=40",
    "strings saw volume=6 attack=350 sustain=100 release=1000 cutoff=3000 detune=13 vibrato=6 echo=45",
    "choir square volume=7 attack=1200 sustain=100 release=2200 cutoff=750 detune=17 vibrato=16 echo=60",
    "pluck saw volume=14 attack=2 decay=800 sustain=0 release=350 cutoff=600 sweep=4500 pan=-40 echo=40",
    "bleep keys volume=8 attack=2 decay=300 sustain=0 release=200 pan=45 echo=55",
    "sub keys volume=13 attack=12 decay=1200 sustain=65 release=200 cutoff=500",
    "bass saw volume=24 decay=350 sustain=45 release=70 cutoff=280 sweep=1100 calm",
    // Percussion.
    "kick sine volume=34 attack=1 decay=330 sustain=0 release=250 drop=22 calm",
    "rim noise volume=17 attack=1 decay=130 sustain=0 pan=-15 echo=35",
    "hat noise volume=6 attack=1 decay=80 sustain=0 pan=35",
    "air noise volume=2 attack=2400 sustain=100 release=1800 detune=1 echo=30",
    "anvil bell volume=15 attack=1 decay=700 sustain=0 release=600 pan=-35 drop=1 echo=55",
    // What a fight brings in.
    "boom sine volume=46 attack=1 decay=360 sustain=0 release=280 drop=27 fight",
    "snare noise volume=43 attack=1 decay=260 sustain=0 release=240 detune=1 echo=14 fight",
    "shell sine volume=18 attack=1 decay=170 sustain=0 drop=7 fight",
    "tom sine volume=23 attack=1 decay=420 sustain=0 release=350 drop=9 pan=-25 echo=20 fight",
    "ride noise volume=10 attack=1 decay=110 sustain=0 pan=-35 fight",
    "crash noise volume=14 attack=2 decay=2600 sustain=0 release=2000 detune=1 echo=20 fight",
    "drive saw volume=34 decay=260 sustain=55 release=50 cutoff=480 sweep=2400 fight",
    "stab saw volume=13 decay=420 sustain=30 release=130 cutoff=1500 sweep=6000 detune=15 echo=25 fight",
];
