//! Characters. Each is modelled once, then posed and seen from eight sides.

mod biter;
mod boss;
mod drone;
mod gunner;
mod heavy;
mod marine;
mod skeleton;

use crate::catalogue::Catalogue;
use crate::studio::{Camera, Model, at};
use crate::things::Weapon;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Still,
    /// Degrees through a double step.
    Walk(f64),
    Attack,
    Hit,
    /// From 0, struck, to 1, at rest.
    Fall(f64),
}

impl Action {
    fn fallen(self) -> f64 {
        if let Action::Fall(progress) = self { progress } else { 0.0 }
    }

    /// How bright its lamps are. They die with it.
    fn power(self) -> f64 {
        1.02 - self.fallen()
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
    player.posterised = true;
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
}

/// Lists one figure's pictures, and writes the map keys that name them.
struct Poses<'a> {
    catalogue: &'a mut Catalogue,
    folder: &'static str,
    prefix: &'static str,
    keys: String,
    /// Whether the pictures from here on trade shades for a smaller download.
    posterised: bool,
}

impl<'a> Poses<'a> {
    fn new(catalogue: &'a mut Catalogue, folder: &'static str, prefix: &'static str) -> Self {
        Poses { catalogue, folder, prefix, keys: String::new(), posterised: false }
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
        let Poses { prefix, folder, .. } = *self;
        for view in 1..=8 {
            self.keys +=
                &format!("{prefix}STILL_{view}_SPRITE assets/art/{folder}/walk-{view}a.bmp\n");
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
            let name = format!("{}/{name}{suffix}", self.folder);
            let posed = move |m: &mut Model| m.within(at(0, 0, 0).yaw(yaw), |m| build(m, action));
            let posterised = self.posterised;
            self.catalogue.picture(&name, move || {
                let picture = Camera::sprite(&Model::new(posed), 480.0);
                if posterised { picture.posterised() } else { picture }
            });
            paths.push(format!("assets/art/{name}.bmp"));
        }
        let key = format!("{}{key}_SPRITE", self.prefix);
        self.keys += &format!("{key} {}\n", paths.join(":"));
        if frames.len() > 1 {
            self.keys += &format!("{key}_UPDATE_DELAY 0.12\n");
        }
    }

    /// Writes the keys gathered since the last call.
    fn save(&mut self, name: &str) {
        let keys = std::mem::take(&mut self.keys);
        let text = format!("# Written by assets/gen, with the pictures that it names.\n{keys}");
        self.catalogue.file(format!("art/{}/{name}.cub", self.folder), || text.into_bytes());
    }
}
