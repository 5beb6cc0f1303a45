use crate::ROOM;
use cub3d_core::{AssetCache, Login};
use cub3d_protocol::UserInfo;
use cub3d_sim::Input;
use cub3d_tests::*;

fn info(seat: u8) -> UserInfo {
    UserInfo { seat, name: format!("Seat {seat}"), colour: None }
}

pub fn sofa(arena: &mut Arena, seats: u8) -> Player {
    let login = Login { seats: (0..seats).map(info).collect(), ..Login::named("") };
    let sofa = arena.connect(login, AssetCache::levels_only());
    arena.until_playing(sofa)
}

#[test]
fn four_seats_move_on_their_own_and_are_seen_by_all() {
    let rows = "1E00000001\n".repeat(5);
    let mut arena = Plan::new(&format!("1111111111\n{rows}1111111111")).quic();
    let (sofa, remote) = (sofa(&mut arena, 4), arena.join("Remote"));
    let mut ticks = [0; 4];
    arena.drive(sofa, move |_, seat| {
        ticks[usize::from(seat)] += 1;
        Input {
            forward: if ticks[usize::from(seat)] <= 15 * (u32::from(seat) + 1) {
                Input::FULL
            } else {
                0
            },
            ..IDLE
        }
    });
    for seat in 0..4 {
        let (id, x, y) = (
            arena.session(sofa).player_in(seat).unwrap(),
            2.5 + f64::from(seat),
            1.5 + f64::from(seat),
        );
        arena.until("both screens draw the seat where it walked to", |arena| {
            [sofa, remote].iter().all(|viewer| {
                arena
                    .interpolated(*viewer, id)
                    .is_some_and(|it| (it.x - x).abs() < 0.02 && it.y == y)
            })
        });
    }
    let colours: std::collections::HashSet<_> =
        arena.session(remote).players().values().map(|it| it.profile.colour).collect();
    assert_eq!((colours.len(), arena.session(sofa).stats().corrections), (5, 0));
}

#[test]
fn a_seat_joins_and_leaves_in_mid_game() {
    let mut arena = Plan::new(ROOM).quic();
    let (sofa, remote) = (sofa(&mut arena, 1), arena.join("Remote"));
    arena.session_mut(sofa).add_seat(info(2));
    arena.until("the seat has a body", |arena| {
        arena.game(sofa).seat(2).is_some() && arena.names(sofa).len() == 3
    });
    let id = arena.session(sofa).player_in(2).unwrap();
    arena.until("it is seen from afar", |arena| arena.interpolated(remote, id).is_some());
    arena.session_mut(sofa).remove_seat(2);
    arena.until("it is gone", |arena| {
        arena.game(sofa).seat(2).is_none()
            && arena.interpolated(remote, id).is_none()
            && arena.names(remote) == ["Seat 0", "Remote"]
    });
}

#[test]
fn a_server_with_room_for_only_some_seats_says_so() {
    let mut arena = Plan::new(ROOM).with(|it| it.max_players = 2).quic();
    let sofa = sofa(&mut arena, 3);
    assert_eq!(arena.until_notified(sofa), "the server is full");
    assert_eq!(
        arena.game(sofa).latest().seats.map(|seat| seat.is_some()),
        [true, true, false, false]
    );
}

#[test]
fn seats_ride_an_elevator_together() {
    let stop = crate::elevators::stop;
    let mut arena = Plan::new(&stop("second.cub")).map("second.cub", &stop("first.cub")).quic();
    let sofa = sofa(&mut arena, 3);
    arena.act(sofa, USE, 1);
    arena.until_in(sofa, "second.cub");
    assert_eq!(arena.game(sofa).latest().seats.iter().flatten().count(), 3);
}
