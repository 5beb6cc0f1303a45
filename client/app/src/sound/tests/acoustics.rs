//! Echo and muffling, from a map's text to the speaker.

use super::*;
use crate::sound::acoustics::{muffling, room_at};
use crate::tests::load;
use cub3d_sim::{Door, Grid, Tick};

const DOOR: &str = "h_TYPE DOOR\nh_DIRECTION EAST\nh_DOOR_SPRITE assets/art/floors/tiles.bmp";

struct Place {
    level: Level,
    grid: Grid,
    doors: Vec<Door>,
}

impl Place {
    fn new(keys: &str, rows: &str) -> Place {
        let level = load("test.cub", &format!("{keys}\n{}\n", rows.replace(' ', "\n"))).level;
        let grid = level.grid();
        Place { doors: vec![Door::default(); grid.door_count()], level, grid }
    }

    /// An empty room, and ears in its middle.
    fn room(keys: &str, width: usize, depth: usize) -> (Place, Ears) {
        let (wall, row) = ("1".repeat(width + 2), format!("1{}1 ", "0".repeat(width)));
        let rows = format!("{wall} {}{wall}", row.repeat(depth).replacen('0', "E", 1));
        let [x, y] = [width, depth].map(|side| 1.0 + side as f64 / 2.0);
        (Place::new(keys, &rows), Ears { x, y, yaw_degrees: 0.0 })
    }

    fn terrain(&self) -> Terrain<'_> {
        Terrain { grid: &self.grid, doors: &self.doors, tick: Tick(0) }
    }

    /// Stands there for long enough that the echo has become the room's.
    fn enter(&self, rig: &mut Rig, ears: Ears) {
        rig.sounds.listen([ears].into_iter(), Some(self.terrain()));
        rig.sounds.measure_room(&self.level, self.terrain());
        rig.frames(72_000);
    }
}

fn tone(hertz: f32, frames: usize) -> Clip {
    let wave =
        (0..frames).map(|n| 0.5 * (n as f32 * hertz / 48_000.0 * std::f32::consts::TAU).sin());
    Clip { samples: stored(&wave.collect::<Vec<_>>()), ..level(0.0) }
}

#[test]
fn a_larger_room_rings_for_longer() {
    let rings = [(30, 1), (7, 7), (24, 24)].map(|(width, depth)| {
        let ((place, ears), mut rig) =
            (Place::room("", width, depth), Rig::new([tone(600.0, 480)]));
        place.enter(&mut rig, ears);
        rig.sounds.play(&sound(&[0]), Emitter::Everywhere, None);
        let last = rig.frames(144_000).iter().rposition(|frame| frame[0].abs() > 0.001);
        last.unwrap() as f32 / 48_000.0
    });
    println!("a corridor, a room and a hall ring for {rings:?} s");
    assert!(rings[0] > 0.1 && rings[1] > 1.4 * rings[0] && rings[2] > 1.4 * rings[1], "{rings:?}");
    assert!(rings[2] < 2.5, "{rings:?}");
}

#[test]
fn a_high_ceiling_lengthens_the_echo_and_the_sky_takes_it_away() {
    let sky = "BACKGROUND_SPRITE assets/art/skies/orbit.bmp";
    let [plain, high, open] = ["", "CEILING_HEIGHT 3", sky].map(|keys| {
        let (place, ears) = Place::room(keys, 12, 12);
        room_at(ears.position(), &place.level, place.terrain())
    });
    assert!(high.seconds > 1.3 * plain.seconds && open.level < plain.level / 4.0);
}

#[test]
fn music_has_no_echo_of_the_room() {
    let ((place, ears), mut rig) = (Place::room("", 24, 24), Rig::new([level(0.5)]));
    place.enter(&mut rig, ears);
    rig.sounds.play_music(&sound(&[0]), &sound(&[]));
    assert_eq!(rig.heard(), [50, 50]);
    assert_eq!(peak(&rig.frames(9000)[200..]), 0.0);
}

#[test]
fn a_wall_or_a_shut_door_muffles_and_a_corner_does_so_less() {
    let place = Place::new(DOOR, "11111111 1E00h001 10111111 10000001 11111111");
    let from =
        |x, y| muffling(Point::from_cells(1.5, 1.5), Point::from_cells(x, y), place.terrain());
    assert_eq!([from(3.5, 1.5), from(4.5, 3.5), from(5.5, 1.5)], [0.0, 0.4, 1.0]);
    assert_eq!([from(4.5, 1.5), from(3.5, 0.99)], [0.0; 2], "the door itself, and a shot's impact");
}

#[test]
fn a_wall_takes_the_treble_and_leaves_the_bass() {
    let place = Place::new("", "11111 1E101 11111");
    let [bass, treble] = [100.0, 4000.0].map(|hertz| {
        let mut rig = Rig::new([tone(hertz, 4800)]);
        rig.sounds.listen([Ears { x: 1.5, y: 1.5, ..FACING_EAST }].into_iter(), None);
        rig.sounds.play(&sound(&[0]), Emitter::At(3.5, 1.5), Some(place.terrain()));
        peak(&rig.frames(4000)[2000..]) / 0.5
    });
    assert!(bass > 0.5 && treble < 0.04, "{bass} and {treble}");
}

#[test]
fn stepping_in_and_out_of_earshot_and_between_rooms_does_not_click() {
    let places = [Place::new("", "11111 1E101 11111"), Place::room("", 24, 24).0];
    let (mut rig, mut frames) = (Rig::new([tone(100.0, 480)]), Vec::new());
    let (ears, hum) =
        (Ears { x: 1.5, y: 1.5, ..FACING_EAST }, Sound { looped: true, ..sound(&[0]) });
    rig.sounds.listen([ears].into_iter(), None);
    rig.sounds.play(&hum, Emitter::At(3.5, 1.5), None);
    for place in places.iter().cycle().take(20) {
        rig.sounds.listen([ears].into_iter(), Some(place.terrain()));
        rig.sounds.measure_room(&place.level, place.terrain());
        frames.extend(rig.frames(5003));
    }
    // The hum's own largest step is 0.0065.
    assert!(largest_step(&frames) < 0.015, "{}", largest_step(&frames));
}
