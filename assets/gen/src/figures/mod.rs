//! Characters. Each is modelled once, then posed and seen from eight sides.

mod anatomy;
mod biter;
mod boss;
mod debris;
mod drone;
mod gunner;
mod heavy;
mod marine;
mod mender;
mod mite;
mod queen;
mod ram;
mod roster;
mod skeleton;
mod sniper;
mod stalker;
mod warden;

use crate::catalogue::Catalogue;
use crate::studio::{Camera, Model, at, v};
use crate::things::Weapon;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Still,
    /// Degrees through a double step.
    Walk(f64),
    Attack,
    /// The warning before an attack. This and the next three have two beats, 0 and 1.
    Wind(f64),
    /// An attack that moves.
    Strike(f64),
    /// A boss's attack with many shots.
    Barrage(f64),
    /// A boss's attack on all around it.
    Slam(f64),
    Hit,
    /// From 0, struck, to 1, at rest.
    Fall(f64),
}

impl Action {
    fn fallen(self) -> f64 {
        if let Action::Fall(progress) = self { progress } else { 0.0 }
    }

    /// How bright its lamps are. They flare as it winds up, and die with it.
    fn power(self) -> f64 {
        if let Action::Wind(beat) = self { 1.7 + 1.3 * beat } else { 1.02 - self.fallen() }
    }
}

/// Builds a figure that stands on the origin and faces z, with its right hand toward -x.
trait Build: Fn(&mut Model, Action) + Copy + Send + 'static {}
impl<T: Fn(&mut Model, Action) + Copy + Send + 'static> Build for T {}

pub fn list(catalogue: &mut Catalogue) {
    let armed = |weapon| move |m: &mut Model, action| marine::build(m, action, weapon);
    let mut player = Poses::new(catalogue, "player", "");
    player.around("STILL", "still", &[Action::Still], armed(Weapon::Pistol));
    player.body(4, armed(Weapon::Pistol));
    player.around("HIT", "hit", &[Action::Hit], armed(Weapon::Pistol));
    player.attack('P', "pistol", armed(Weapon::Pistol));
    player.attack('K', "blade", armed(Weapon::Blade));
    player.save("poses");
    // Apart, because a classic map has no such weapons.
    player.attack('G', "scatter", armed(Weapon::Scatter));
    player.attack('U', "rapid", armed(Weapon::Rapid));
    player.save("long-guns");
    player.film = Film::PosterisedBmp;
    player.around("USING_launcher", "launcher", &[Action::Attack], armed(Weapon::Launcher));
    player.around("USING_railgun", "railgun", &[Action::Attack], armed(Weapon::Railgun));
    player.around("USING_arc-gun", "arc", &[Action::Attack], armed(Weapon::Arc));
    player.save("heavy-guns");

    type Monster = (&'static str, &'static str, char, i32, fn(&mut Model, Action));
    let monsters: [Monster; 4] = [
        ("biter", "b_", '{', 4, biter::build),
        ("gunner", "e_", '}', 4, gunner::build),
        ("heavy", "h_", '[', 4, heavy::build),
        ("boss", "z_", ']', 2, boss::build),
    ];
    for (name, prefix, weapon, walk_frames, build) in monsters {
        let mut monster = Poses::new(catalogue, name, prefix);
        monster.body(walk_frames, build);
        monster.stand_in_first_step();
        // A monster turns on whoever hits it, so the front is enough.
        monster.sprite("HIT", "hit", &[(Action::Hit, 0.0)], build);
        monster.attack(weapon, "attack", build);
        monster.save("poses");
    }

    let mut drone = Poses::new(catalogue, "drone", "f_");
    drone.around("STILL", "still", &[Action::Still], |m, _| drone::build(m));
    drone.save("poses");

    catalogue.picture("props/crew", || {
        Camera::sprite(&Model::new(marine::crew), 480.0).dyed(v(1.0, 0.3, 0.03))
    });

    roster::list(catalogue);
    debris::list(catalogue);
}

/// How a figure's pictures are taken and saved.
#[derive(Clone, Copy)]
enum Film {
    Bmp,
    /// Trades shades for a smaller download.
    PosterisedBmp,
    Png,
    /// A PNG that is so many pixels high, whatever the pose.
    Giant(usize),
}

impl Film {
    fn extension(self) -> &'static str {
        if let Film::Bmp | Film::PosterisedBmp = self { "bmp" } else { "png" }
    }

    fn expose(self, model: &Model) -> Vec<u8> {
        match self {
            Film::Bmp => Camera::sprite(model, 480.0).bmp(),
            Film::PosterisedBmp => Camera::sprite(model, 480.0).posterised().bmp(),
            Film::Png => Camera::grounded(model).indexed_png(),
            Film::Giant(height) => Camera::giant(model, height).indexed_png(),
        }
    }
}

/// Lists one figure's pictures, and writes the map keys that name them.
struct Poses<'a> {
    catalogue: &'a mut Catalogue,
    folder: &'static str,
    prefix: &'static str,
    film: Film,
    /// How long each frame shows, in the sprites that are listed next.
    frame_seconds: f64,
    keys: String,
}

impl<'a> Poses<'a> {
    fn new(catalogue: &'a mut Catalogue, folder: &'static str, prefix: &'static str) -> Self {
        Poses {
            catalogue,
            folder,
            prefix,
            film: Film::Bmp,
            frame_seconds: 0.12,
            keys: String::new(),
        }
    }

    fn body(&mut self, walk_frames: i32, build: impl Build) {
        let phase = |frame| Action::Walk(f64::from(frame * 360 / walk_frames));

        self.around("WALKING", "walk", &(0..walk_frames).map(phase).collect::<Vec<_>>(), build);
        // One view serves all round. It turns as it falls, so that the body ends up side on.
        let frames = [0.1, 0.35, 0.6, 0.82, 1.0].map(|t| (Action::Fall(t), 10.0 + 55.0 * t));
        self.sprite("DEATH", "death", &frames, build);
    }

    /// Saves eight pictures.
    fn stand_in_first_step(&mut self) {
        let Poses { prefix, folder, film, .. } = *self;
        let extension = film.extension();
        for view in 1..=8 {
            self.keys += &format!(
                "{prefix}STILL_{view}_SPRITE assets/art/{folder}/walk-{view}a.{extension}\n"
            );
        }
    }

    fn attack(&mut self, item: char, name: &str, build: impl Build) {
        self.around(&format!("USING_{item}"), name, &[Action::Attack], build);
    }

    fn around(&mut self, pose: &str, name: &str, actions: &[Action], build: impl Build) {
        for view in 1..=8 {
            let frames: Vec<_> =
                actions.iter().map(|&action| (action, f64::from(view * 45))).collect();
            let key = format!("{pose}_{view}");
            self.sprite(&key, &format!("{name}-{view}"), &frames, build);
            if actions.len() > 1 {
                self.keys += &format!("{}{key}_SPRITE_LOOP TRUE\n", self.prefix);
            }
        }
    }

    /// Each frame is an action and a yaw.
    fn sprite(&mut self, key: &str, name: &str, frames: &[(Action, f64)], build: impl Build) {
        let mut paths = Vec::new();
        for (&(action, yaw), letter) in frames.iter().zip('a'..) {
            let suffix = if frames.len() > 1 { letter.to_string() } else { String::new() };
            let film = self.film;
            let path = format!("art/{}/{name}{suffix}.{}", self.folder, film.extension());
            let posed = move |m: &mut Model| m.within(at(0, 0, 0).yaw(yaw), |m| build(m, action));
            paths.push(format!("assets/{path}"));
            self.catalogue.file(path, move || film.expose(&Model::new(posed)));
        }
        let key = format!("{}{key}_SPRITE", self.prefix);
        self.keys += &format!("{key} {}\n", paths.join(":"));
        if frames.len() > 1 {
            self.keys += &format!("{key}_UPDATE_DELAY {}\n", self.frame_seconds);
        }
    }

    /// Writes the keys gathered since the last call.
    fn save(&mut self, name: &str) {
        let keys = std::mem::take(&mut self.keys);
        let text = format!("# Written by assets/gen, with the pictures that it names.\n{keys}");
        self.catalogue.file(format!("art/{}/{name}.cub", self.folder), || text.into_bytes());
    }
}
