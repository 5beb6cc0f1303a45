use crate::{TIMING, seeded};
use cub3d_sim::*;
use proptest::prelude::*;

const SELF_CLOSING: DoorTiming = DoorTiming { auto_close: Some(Ticks(100)), ..TIMING };

fn gaps<const N: usize>(door: Door, timing: DoorTiming, ticks: [u32; N]) -> [u32; N] {
    ticks.map(|tick| door.gap(timing, Tick(tick)).0)
}

#[test]
fn a_door_opens_over_its_travel_and_stays_open() {
    let door = Door::default().toggled(TIMING, Tick(10));
    assert_eq!(gaps(door, TIMING, [5, 10, 11, 39, 40, u32::MAX]), [0, 0, 1, 29, 30, 30]);
    assert!(!door.is_fully_open(TIMING, Tick(39)) && door.is_fully_open(TIMING, Tick(40)));
    assert!(!door.is_clear(TIMING, Tick(9)) && door.is_clear(TIMING, Tick(10)));
    assert_eq!(door.openness(TIMING, 17.5), 0.25);
}

#[test]
fn auto_close_counts_from_the_start_of_opening() {
    let door = Door::default().toggled(SELF_CLOSING, Tick(10));
    assert_eq!(gaps(door, SELF_CLOSING, [110, 111, 140]), [30, 29, 0]);
    assert!(door.is_clear(SELF_CLOSING, Tick(110)) && !door.is_clear(SELF_CLOSING, Tick(111)));
    let reopened = door.toggled(SELF_CLOSING, Tick(120));
    assert_eq!(gaps(reopened, SELF_CLOSING, [120, 130, 220, 221]), [20, 30, 30, 29]);
}

#[test]
fn a_door_that_is_not_closeable_opens_once_for_good() {
    let timing = DoorTiming { closeable: false, ..SELF_CLOSING };
    let door = Door::default().toggled(timing, Tick(10));
    assert!(Door::default().is_usable(timing) && !door.is_usable(timing));
    assert!(door.is_fully_open(timing, Tick(10_000)));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_toggle_reverses_a_door_and_it_never_jumps(
        toggles in proptest::collection::btree_set(1..400u32, 0..12),
    ) {
        let (timing, mut door, mut gap) = (SELF_CLOSING, Door::default(), 0);
        for tick in (1..600).map(Tick) {
            if toggles.contains(&tick.0) {
                let was_clear = door.is_clear(timing, tick);
                door = door.toggled(timing, tick);
                prop_assert_ne!(door.is_clear(timing, tick), was_clear);
            }
            let before = std::mem::replace(&mut gap, door.gap(timing, tick).0);
            prop_assert!(gap.abs_diff(before) <= 1 && gap <= timing.travel.0);
        }
        prop_assert_eq!(gap, 0);
    }
}
