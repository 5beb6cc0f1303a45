//! Each sound key of a map, from its text to the samples that reach the speaker.

use super::{load, map};
use crate::media::{Chime, Media};
use crate::settings::{UserSettings, Within};
use crate::sound::{Ears, Sounds};
use cub3d_core::Cue;
use cub3d_cub::Map;
use cub3d_protocol::EventKind;
use cub3d_protocol::level::{KindId, Level};
use cub3d_sim::{Cell, ItemId};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use std::sync::Arc;

const CLIP: &str = "assets/sound/boss-death.wav";
const EARS: Ears = Ears { x: 0.5, y: 0.5, yaw_degrees: 0.0 };

fn kind(level: &Level, symbol: char) -> KindId {
    KindId(level.kinds.iter().position(|it| it.symbol == symbol).unwrap() as u8)
}

fn weapon(level: &Level) -> ItemId {
    ItemId(level.items.iter().position(|item| item.symbol == "w").unwrap() as u8)
}

/// One of each, in the order of `KEYS`.
fn kinds(level: &Level) -> [EventKind; 9] {
    let (kind, item) = (|symbol| kind(level, symbol), weapon(level));
    [
        EventKind::Used(item),
        EventKind::Consumed(item),
        EventKind::Refused(item),
        EventKind::Stored(item),
        EventKind::Hurt(kind('g')),
        EventKind::Died(kind('g')),
        EventKind::Bumped(kind('g')),
        EventKind::DoorOpening(kind('h')),
        EventKind::DoorShut(kind('h')),
    ]
}

const KEYS: [&str; 9] = [
    "w_USE_SOUND",
    "w_USE_SOUND",
    "w_CANT_USE_SOUND",
    "w_GET_SOUND",
    "g_HIT_SOUND",
    "g_DEATH_SOUND",
    "g_COLLISION_SOUND",
    "h_OPEN_SOUND",
    "h_CLOSE_SOUND",
];

/// A map that has just started, heard by somebody who faces east.
struct Rig {
    level: Arc<Level>,
    media: Media,
    mix: Box<dyn Iterator<Item = f32>>,
}

impl Rig {
    fn new(keys: &str) -> Rig {
        Rig::of(map(keys))
    }

    fn of(Map { level, files, .. }: Map) -> Rig {
        let (sounds, mix) = Sounds::new(Pcg32::seed_from_u64(1));
        let mut rig = Rig { level: Arc::new(level), media: Media::new(sounds), mix: Box::new(mix) };
        rig.load(&(rig.level.clone(), files));
        rig
    }

    fn load(&mut self, (level, files): &(Arc<Level>, Vec<Arc<[u8]>>)) {
        let mut job = None;
        assert!(!self.media.follow(Some((level, files)), |it| job = Some(it)).unwrap());
        self.media.receive(job.unwrap().run(false));
        assert!(self.media.follow(Some((level, files)), |_| panic!("a second job")).unwrap());
    }

    /// Two cells to the listener's right.
    fn cue(&mut self, what: EventKind, seat: Option<u8>) {
        let cue = Cue { what, seat, position: Cell::new(0, 2).centre() };
        self.media.play_cues(&[cue], [EARS].into_iter(), None);
    }

    /// The peak in each ear.
    fn hear(&mut self, seconds: f64) -> [f32; 2] {
        (0..(seconds * 48_000.0) as usize).fold([0.0; 2], |peaks, _| {
            peaks.map(|peak: f32| peak.max(self.mix.next().unwrap().abs()))
        })
    }
}

#[test]
fn each_sound_key_is_heard_for_its_own_event_alone() {
    for key in KEYS {
        for (event, its_key) in KEYS.iter().enumerate() {
            let mut rig = Rig::new(&format!("{key} {CLIP}"));
            rig.cue(kinds(&rig.level)[event], None);
            assert_eq!(rig.hear(0.1)[1] > 0.0, *its_key == key, "{key} for event {event}");
        }
    }
}

#[test]
fn a_switch_a_teleporter_and_a_reload_have_their_sounds() {
    let level = |keys: &str| {
        let cast = "s_TYPE SWITCH\nt_TYPE TELEPORTER\nE_INVENTORY w\nw_TYPE WEAPON\nw_MAGAZINE 2";
        load("test.cub", &format!("{keys}\n{cast}\n111111\n1Et0ts\n111111\n"))
    };
    let keys = ["s_ON_SOUND", "s_OFF_SOUND", "t_ON_SOUND", "w_RELOAD_SOUND"];
    for (key, event) in keys.iter().flat_map(|key| (0..keys.len()).map(move |it| (key, it))) {
        let mut rig = Rig::of(level(&format!("{key} {CLIP}")));
        let (switch, teleporter) = (kind(&rig.level, 's'), kind(&rig.level, 't'));
        let events = [
            EventKind::DoorOpening(switch),
            EventKind::DoorShut(switch),
            EventKind::Teleported(teleporter),
            EventKind::Reloading(weapon(&rig.level)),
        ];
        rig.cue(events[event], None);
        assert_eq!(rig.hear(0.1)[1] > 0.0, keys[event] == *key, "{key} for event {event}");
    }
}

#[test]
fn each_chime_is_heard_in_a_level_that_has_no_sounds() {
    for chime in [Chime::Alarm, Chime::Relief, Chime::Triumph, Chime::Marker, Chime::Vote] {
        let mut rig = Rig::new("");
        rig.media.play_chime(chime);
        assert!(rig.hear(0.2)[0] > 0.0, "{chime:?}");
    }
}

#[test]
fn a_players_own_gun_is_central_and_the_door_that_they_open_is_not() {
    let balance = |event: usize, seat| {
        let mut rig = Rig::new(&format!("{} {CLIP}", KEYS[event]));
        rig.cue(kinds(&rig.level)[event], seat);
        let [left, right] = rig.hear(0.1);
        (100.0 * left / right).round()
    };
    assert_eq!([balance(0, Some(0)), balance(0, None), balance(7, Some(0))], [100.0, 20.0, 20.0]);
}

#[test]
fn music_starts_with_its_map_at_its_volume_and_stops_with_it() {
    assert_eq!(Rig::new("").hear(0.1), [0.0; 2]);
    let full = Rig::new(&format!("BACKGROUND_SOUND {CLIP}")).hear(0.1)[0];
    let mut rig = Rig::new(&format!("BACKGROUND_SOUND {CLIP}\nBACKGROUND_SOUND_VOLUME 0.5"));
    assert_eq!(rig.hear(0.1)[0] / full, 0.5);
    rig.media.follow(None, |_| {}).unwrap();
    rig.hear(0.01);
    assert_eq!(rig.hear(0.1), [0.0; 2]);
}

#[test]
fn music_and_effects_each_have_the_players_own_volume() {
    let peak = |key: &str, effects, music| {
        let mut rig = Rig::new(&format!("{key} {CLIP}"));
        let mut settings = UserSettings::default();
        [settings.effects_volume, settings.music_volume] = [effects, music].map(Within::clamped);
        rig.media.set_volumes(&settings);
        rig.cue(kinds(&rig.level)[0], Some(0));
        rig.hear(0.1);
        rig.hear(0.1)[0]
    };
    let shares = |key| [peak(key, 50, 100), peak(key, 100, 50)].map(|it| it / peak(key, 100, 100));
    assert_eq!([shares("w_USE_SOUND"), shares("BACKGROUND_SOUND")], [[0.25, 1.0], [1.0, 0.25]]);
}

#[test]
fn blows_and_shots_nearby_bring_in_the_fights_music() {
    let rouses = |what: fn(ItemId) -> EventKind, seat, y| {
        let mut rig = Rig::new("FIGHT_SOUND assets/sound/music-fight.score");
        let cue = Cue { what: what(weapon(&rig.level)), seat, position: Cell::new(0, y).centre() };
        rig.media.play_cues(&[cue], [EARS].into_iter(), None);
        rig.hear(0.3)[0] > 0.0
    };
    assert!(rouses(|_| EventKind::Hit { killed: false }, Some(0), 20));
    assert!(rouses(EventKind::Used, None, 5) && !rouses(EventKind::Used, None, 20));
    assert!(!rouses(EventKind::Used, Some(0), 0) && !rouses(EventKind::Stored, None, 5));
}

#[test]
fn music_goes_on_only_if_it_loops() {
    for looped in [false, true] {
        let mut rig = Rig::new(&format!("BACKGROUND_SOUND {CLIP}\nBACKGROUND_SOUND_LOOP {looped}"));
        assert!(rig.hear(3.0)[0] > 0.0);
        assert_eq!(rig.hear(1.0)[0] > 0.0, looped);
    }
}

#[test]
fn a_level_that_is_left_while_it_decodes_gives_way_to_the_next() {
    let mut rig = Rig::new("");
    let [left, next] = [String::new(), format!("BACKGROUND_SOUND {CLIP}")].map(|keys| {
        let Map { level, files, .. } = map(&keys);
        (Arc::new(level), files)
    });
    let mut job = None;
    rig.media.follow(Some((&left.0, &left.1)), |it| job = Some(it)).unwrap();
    rig.media.follow(Some((&next.0, &next.1)), |_| panic!("two jobs at once")).unwrap();
    rig.media.receive(job.unwrap().run(false));
    rig.load(&next);
    assert!(rig.media.art_of(&next.0).is_some() && rig.media.art_of(&left.0).is_none());
    assert!(rig.hear(0.1)[0] > 0.0);
}
