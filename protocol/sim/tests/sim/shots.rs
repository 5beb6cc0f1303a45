use crate::{grid, seeded};
use cub3d_sim::*;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_shot_ends_on_its_line_just_short_of_the_wall(
        [x, y] in [0.1..4.9, 0.1..1.9],
        yaw in prop_oneof![any::<u16>(), (0..8_u16).prop_map(|eighths| eighths << 13)],
    ) {
        let terrain = Terrain { grid: &grid("..... ..... .#.#. ....."), doors: &[], tick: Tick(0) };
        let ray = Body { position: Point::from_cells(x, y), yaw: Angle(yaw) };
        let (end, wall) = terrain.cast(ray, MAX_RANGE);
        let centre = wall.unwrap().centre();
        prop_assert!(terrain.has_line_of_sight(ray.position, end));
        prop_assert!(end.is_within(Fixed::from_cells(0.541), centre));
        let on_line = ray.position.toward(ray.yaw, ray.position.distance(end));
        prop_assert!(end.distance(on_line) < Fixed::from_cells(0.001));
    }

    #[test]
    fn each_pellet_keeps_to_its_own_share_of_the_fan(
        pellets in 1..=32_u8,
        spread in 0..=0x8000_u16,
        yaw: u16,
        seed: u32,
    ) {
        let aims: Vec<_> = Pattern { pellets, spread }.aims(Angle(yaw), Tick(seed)).collect();
        prop_assert_eq!(aims.len(), usize::from(pellets));
        for (pellet, aim) in (0..).zip(aims) {
            let across = u32::from((aim - Angle(yaw) + Angle(spread / 2)).0);
            let edge = |share: u32| share * u32::from(spread) / u32::from(pellets);
            prop_assert!((edge(pellet)..=edge(pellet + 1)).contains(&across));
        }
    }
}
