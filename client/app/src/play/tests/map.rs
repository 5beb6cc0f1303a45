//! What the map shows: only what has been seen.

use super::*;
use crate::tests::shell::TestServer;
use cub3d_protocol::level::KindId;
use cub3d_protocol::{DisconnectReason, Link};

const CORRIDOR: &str = "s_TYPE DOOR\ns_DIRECTION EAST\ns_TARGETABLE TRUE\ns_SECRET TRUE
s_DOOR_SPRITE assets/art/floors/tiles.bmp\n11111111111\n100Es00s001\n11111111111";

/// The middle row: `?` is unseen, and `#` anything but floor.
fn charted(session: &Session) -> String {
    let chart = session.game().unwrap().chart();
    let symbol = |kind: &KindId| match *kind {
        KindId::VOID => '?',
        KindId::FLOOR => '.',
        _ => '#',
    };
    chart[11..22].iter().map(symbol).collect()
}

#[test]
fn the_map_grows_as_the_player_turns_and_opens_a_secret_door() {
    let mut shell = TestShell::start(CORRIDOR, 1, None);
    shell.reach("hub.cub");
    assert_eq!(charted(shell.session()), "???.#??????");
    shell.tap(Key::E);
    shell.until(|it| charted(it.session()) == "???....#???");
    shell.frame([AppEvent::Window(WindowEvent::Pressed(Button::Key(Key::Z)))]);
    shell.until(|it| charted(it.session()) == "#......#???");
}

#[test]
fn what_has_been_seen_outlasts_a_lost_connection_and_a_stay_in_another_level() {
    let mut session = Session::new(Login::named("Ada"), cub3d_core::AssetCache::in_memory());
    let stays = [("a.cub", true), ("b.cub", false), ("a.cub", false)].map(|(name, opens)| {
        let server = TestServer::start(name, CORRIDOR, Default::default());
        let mut link = server.link("Ada");
        session.rejoin(DisconnectReason::deliberate("lost"));
        for tick in 0..120 {
            std::iter::from_fn(|| session.poll_send()).for_each(|packet| link.send(packet));
            server.tick();
            std::iter::from_fn(|| link.poll()).for_each(|packet| session.receive(packet));
            session.advance(TICK, |_, _| Input { action: opens && tick == 30, ..Input::default() });
        }
        charted(&session)
    });
    assert_eq!(stays, ["???....#???", "???.#??????", "???....#???"]);
}
