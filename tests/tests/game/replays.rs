use cub3d_core::{News, Playback, Session};
use cub3d_protocol::PlayerId;
use cub3d_sim::{TICK, TICKS_PER_SECOND};
use cub3d_tests::*;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

const MINUTE: Duration = Duration::from_secs(60);

type Scores = Vec<(String, u32, u32)>;

fn scores(session: &Session) -> Scores {
    let players = session.players().values();
    players.map(|it| (it.profile.name.clone(), it.tally.kills, it.tally.deaths)).collect()
}

fn only_file(folder: &Path) -> PathBuf {
    let files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 1, "{files:?}");
    files[0].clone()
}

/// Returns the replay, and the scores that the server had at the end of each period.
fn record(folder: &Path, periods: u32, seconds: u32) -> (PathBuf, Vec<Scores>) {
    let plan = Plan::new(&hall_of_pillars(17));
    let plan = plan.serving(|it| (it.game.ruleset, it.record) = (DEATHMATCH, Some(folder.into())));
    let mut arena = plan.simulated(1);
    let bots = arena.bots(6);
    arena.session_mut(bots[0]).say(0, "good luck");
    let standings = (1..=periods).map(|period| {
        // The first frame is of tick 2.
        let tick = period * seconds * TICKS_PER_SECOND + 2;
        arena.until("it is time", |arena| arena.in_world(bots[0], |world| world.now().0) == tick);
        let players = arena.with_host(|host| host.status().players).into_iter();
        players.map(|it| (it.profile.name, it.tally.kills, it.tally.deaths)).collect()
    });
    let standings = standings.collect();
    drop(arena);
    (only_file(folder), standings)
}

#[test]
fn a_five_minute_match_plays_back_to_the_same_scores_from_the_start_and_after_a_seek() {
    let folder = tempfile::tempdir().unwrap();
    let (file, standings) = record(folder.path(), 5, 60);
    let mut playback = Playback::new(std::fs::File::open(&file).unwrap()).unwrap();
    assert_eq!(playback.length().as_secs_f64().round(), 300.0);
    let (mut kills, mut chat) = (0, Vec::new());
    for expected in &standings {
        for _ in 0..60 * TICKS_PER_SECOND {
            playback.advance(TICK).unwrap();
            while let Some(news) = playback.session_mut().poll_news() {
                match news {
                    News::Kill { .. } => kills += 1,
                    News::Chat { text, .. } => chat.push(text),
                    _ => {}
                }
            }
        }
        assert_eq!(&scores(playback.session()), expected);
    }
    assert_eq!((kills, chat), (standings[4].iter().map(|it| it.2).sum(), vec!["good luck".into()]));
    assert!(kills > 50, "only {kills} died");

    for minute in [2, 5, 1, 4] {
        playback.seek(MINUTE * minute).unwrap();
        assert_eq!(scores(playback.session()), standings[minute as usize - 1]);
    }
}

#[test]
fn a_replay_is_seen_from_any_players_eyes_and_the_same_after_a_seek() {
    let folder = tempfile::tempdir().unwrap();
    let (file, _) = record(folder.path(), 1, 10);
    let (mut played, mut sought) = (
        Playback::new(std::fs::File::open(&file).unwrap()).unwrap(),
        Playback::new(std::fs::File::open(&file).unwrap()).unwrap(),
    );
    (0..421).for_each(|_| played.advance(TICK).unwrap());
    sought.seek(TICK * 421).unwrap();
    let mut places = Vec::new();
    for player in (0..6).map(PlayerId) {
        let [one, other] = [&mut played, &mut sought].map(|playback| {
            playback.follow(player).unwrap();
            assert_eq!(playback.session().player_in(0), Some(player));
            let game = playback.session().game().unwrap();
            (*game.seat(0).unwrap(), game.latest().entities.clone())
        });
        assert_eq!(one, other);
        let eye = played.eye().unwrap();
        assert!((eye.x - one.0.body.position.x.cells()).abs() < 0.2);
        places.push(one.0.body.position);
    }
    places.dedup();
    assert_eq!(places.len(), 6);
}

#[test]
fn a_file_cut_anywhere_plays_up_to_the_cut_and_a_damaged_one_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let (file, _) = record(folder.path(), 1, 10);
    let whole = fs::read(&file).unwrap();
    let play = |bytes: &[u8]| {
        fs::write(&file, bytes).unwrap();
        let mut playback = Playback::new(std::fs::File::open(&file).unwrap())
            .map_err(|error| error.to_string())?;
        playback.advance(MINUTE).map_err(|error| error.to_string())?;
        assert_eq!(playback.position().as_millis(), playback.length().as_millis());
        Ok::<_, String>(playback.length().as_secs_f64().round() as u32)
    };
    let cuts = (0..40).map(|cut| play(&whole[..whole.len() - cut * 997]));
    let mut lengths: Vec<_> = cuts.map_while(Result::ok).collect();
    lengths.dedup();
    assert_eq!(lengths[..3], [10, 8, 6]);
    assert_eq!(play(&[&whole[..], &[0; 4096]].concat()), Ok(10));

    assert_eq!(play(&whole[..100]), Err("it ends before its first frame".into()));
    assert_eq!(play(b"NO wall.xpm"), Err("it is not a cub3d replay".into()));
    assert_eq!(play(b"cub3d replay 2\n"), Err("it is of version 2, from a newer cub3d".into()));
    let mut damaged = whole.clone();
    damaged[whole.len() - 2_000] ^= 1;
    assert!(play(&damaged).unwrap_err().starts_with("it is damaged"));
}

/// Never make this file again: it stands for those that people have kept. To keep it small, each of
/// its level's pictures and sounds was replaced by one byte.
#[test]
fn a_replay_of_the_first_version_still_plays() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("kept/1.replay");
    let mut playback = Playback::new(std::fs::File::open(&file).unwrap()).unwrap();
    playback.advance(MINUTE).unwrap();
    let (game, mut scores) = (playback.session().game().unwrap(), scores(playback.session()));
    assert_eq!(
        (game.level().name.as_str(), game.mode().sides),
        ("duel.cub", cub3d_protocol::Sides::Teams)
    );
    scores.sort();
    let expected = [("Gasket", 1, 1), ("Piston", 1, 1), ("Rivet", 0, 1), ("Sprocket", 1, 0)];
    assert_eq!(scores, expected.map(|(name, kills, deaths)| (name.to_owned(), kills, deaths)));
}

#[test]
fn a_chosen_player_is_followed_again_after_a_seek_to_before_they_joined() {
    let folder = tempfile::tempdir().unwrap();
    let plan = Plan::new(&hall_of_pillars(9)).serving(|it| it.record = Some(folder.path().into()));
    let mut arena = plan.simulated(1);
    let [early, late] = ["Ann", "Bob"].map(|name| {
        let player = arena.join(name);
        arena.run(60);
        arena.id(player)
    });
    drop(arena);
    let mut playback =
        Playback::new(std::fs::File::open(only_file(folder.path())).unwrap()).unwrap();
    playback.seek(MINUTE).unwrap();
    playback.follow(late).unwrap();
    playback.seek(TICK * 30).unwrap();
    assert_eq!(playback.followed(), Some(early));
    playback.advance(MINUTE).unwrap();
    assert_eq!(playback.followed(), Some(late));
}

fn replays(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn the_servers_own_bots_are_recorded_only_while_somebody_is_connected() {
    let folder = tempfile::tempdir().unwrap();
    let plan = Plan::new(crate::ROOM)
        .serving(|it| (it.game.bots, it.record) = (2, Some(folder.path().into())));
    let mut arena = plan.quic();
    let run_with_bots = |arena: &mut Arena| {
        arena.until("they have played for a second", |arena| {
            arena.with_host(|host| host.with_world_of(PlayerId(0), |it| it.now().0) > Some(60))
        })
    };
    run_with_bots(&mut arena);
    assert_eq!(replays(folder.path()), 0);
    arena.join("Ann");
    arena.until("it records", |_| replays(folder.path()) == 1);
}

#[test]
fn recording_stops_before_the_disk_is_full_and_the_replay_still_plays() {
    static FREE: AtomicU64 = AtomicU64::new(1 << 40);
    let folder = tempfile::tempdir().unwrap();
    let mut arena =
        Plan::new(crate::ROOM).serving(|it| it.record = Some(folder.path().into())).simulated(1);
    arena.replay_folder().measure = |_| Ok((FREE.load(Ordering::Relaxed), 1 << 40));
    let ann = arena.join("Ann");
    arena.run(10 * TICKS_PER_SECOND);
    FREE.store(1 << 29, Ordering::Relaxed);
    arena.run(20 * TICKS_PER_SECOND);
    arena.command("mode teams").unwrap();
    arena.run(TICKS_PER_SECOND);
    arena.until_playing(ann);
    drop(arena);
    let length = Playback::new(std::fs::File::open(only_file(folder.path())).unwrap())
        .unwrap()
        .length()
        .as_secs();
    assert!((10..=12).contains(&length), "{length}");
}
