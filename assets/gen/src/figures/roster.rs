//! The poses of the enemies that each fight in a way of their own, and of the two great bosses.

use super::{Action, Build, Film, Poses, mender, mite, queen, ram, sniper, stalker, warden};
use crate::catalogue::Catalogue;
use crate::studio::Model;

type Builder = fn(&mut Model, Action);

const BEATS: [f64; 2] = [0.0, 1.0];

pub fn list(catalogue: &mut Catalogue) {
    let build: Builder = mite::build;
    let mut mite = Poses::enemy(catalogue, "mite", "mite_", Film::Png, build);
    mite.fly(0.05, build);
    mite.around("USING_mite-sting", "attack", &[Action::Attack], build);
    mite.die(6, 0.06, 20.0, build);

    let build: Builder = stalker::build;
    let mut stalker = Poses::enemy(catalogue, "stalker", "stalker_", Film::Png, build);
    stalker.walk(4, 0.09, build);
    // Not `around`, which would loop the one cut.
    for view in 1..=8 {
        let frames = BEATS.map(|beat| (Action::Strike(beat), f64::from(view * 45)));
        stalker.sprite(
            &format!("USING_stalker-scythe_{view}"),
            &format!("attack-{view}"),
            &frames,
            build,
        );
    }
    stalker.die(7, 0.09, 60.0, build);

    let build: Builder = ram::build;
    let mut ram = Poses::enemy(catalogue, "ram", "ram_", Film::Png, build);
    ram.walk(4, 0.14, build);
    ram.wind(build);
    ram.around("USING_ram-horn", "attack", &BEATS.map(Action::Strike), build);
    ram.die(7, 0.11, 55.0, build);

    let build: Builder = sniper::build;
    let mut sniper = Poses::enemy(catalogue, "sniper", "sniper_", Film::Png, build);
    sniper.walk(4, 0.14, build);
    sniper.wind(build);
    sniper.around("USING_sniper-beam", "attack", &[Action::Attack], build);
    sniper.die(7, 0.11, 60.0, build);

    let build: Builder = mender::build;
    let mut mender = Poses::enemy(catalogue, "mender", "mender_", Film::Png, build);
    mender.fly(0.16, build);
    mender.around("USING_mender-ray", "attack", &[Action::Attack], build);
    mender.die(7, 0.09, 20.0, build);

    let attacks = ["warden-cannon", "warden-rockets", "warden-stomp"];
    boss(catalogue, ("warden", "warden_"), 320, attacks, warden::build);
    let attacks = ["queen-spit", "queen-volley", "queen-nova"];
    boss(catalogue, ("queen", "queen_"), 352, attacks, queen::build);
}

/// A boss faces whom it attacks, so the front of each attack is enough.
fn boss(
    catalogue: &mut Catalogue,
    (name, prefix): (&'static str, &'static str),
    height: usize,
    weapons: [&str; 3],
    build: Builder,
) {
    let mut boss = Poses::enemy(catalogue, name, prefix, Film::Giant(height), build);
    boss.keys += &format!("{prefix}SPRITE_HEIGHT {}\n", height as f64 / 128.0);
    boss.walk(2, 0.36, build);
    boss.wind(build);
    for (weapon, action) in weapons.iter().zip([Action::Strike, Action::Barrage, Action::Slam]) {
        let frames = BEATS.map(|beat| (action(beat), 0.0));
        let attack = weapon.trim_start_matches(name).trim_start_matches('-');
        boss.sprite(&format!("USING_{weapon}_1"), attack, &frames, build);
    }
    boss.die(8, 0.28, 40.0, build);
}

impl<'a> Poses<'a> {
    fn enemy(
        catalogue: &'a mut Catalogue,
        folder: &'static str,
        prefix: &'static str,
        film: Film,
        build: impl Build,
    ) -> Self {
        let mut poses = Poses { film, ..Poses::new(catalogue, folder, prefix) };
        poses.sprite("HIT", "hit", &[(Action::Hit, 0.0)], build);
        poses
    }

    fn walk(&mut self, frames: i32, frame_seconds: f64, build: impl Build) {
        // With only two frames, each must show both a stride and a lifted foot.
        let start = if frames == 2 { 35 } else { 0 };
        let phase = |frame| Action::Walk(f64::from(start + frame * 360 / frames));
        self.frame_seconds = frame_seconds;
        self.around("WALKING", "walk", &(0..frames).map(phase).collect::<Vec<_>>(), build);
        self.stand_in_first_step();
    }

    /// What flies never holds still, so standing has the keys of walking.
    fn fly(&mut self, frame_seconds: f64, build: impl Build) {
        let start = self.keys.len();
        self.frame_seconds = frame_seconds;
        self.around("WALKING", "walk", &[0.0, 90.0, 180.0, 270.0].map(Action::Walk), build);
        let still = self.keys[start..].replace("WALKING", "STILL");
        self.keys += &still;
    }

    fn wind(&mut self, build: impl Build) {
        self.frame_seconds = 0.12;
        self.sprite("WINDING", "wind", &BEATS.map(|beat| (Action::Wind(beat), 0.0)), build);
        self.keys += &format!("{}WINDING_SPRITE_LOOP TRUE\n", self.prefix);
    }

    /// The last pose. It turns by `turn` degrees as it falls.
    fn die(mut self, frames: i32, frame_seconds: f64, turn: f64, build: impl Build) {
        let times = (0..frames).map(|frame| f64::from(frame) / f64::from(frames - 1));
        let frames: Vec<_> = times.map(|time| (Action::Fall(time), turn * time)).collect();
        self.frame_seconds = frame_seconds;
        self.sprite("DEATH", "death", &frames, build);
        self.save("poses");
    }
}
