use cub3d_protocol::Mode;
use cub3d_tests::*;

#[test]
fn a_bot_opens_a_door_kills_what_is_behind_it_and_collects() {
    let map =
        "INCLUDE assets/kit/kit.cub\n\n1111111111\n1E01000001\n100d00e0$1\n1001000001\n1111111111";
    for seed in 0..5 {
        let mut arena = Plan::new(map).link(BAD_LINK).simulated(seed);
        let bot = arena.bots(1)[0];
        arena.until("the bot has done it all", |arena| {
            arena.me(bot).score >= 1_000 && arena.session(bot).stats().kills >= 1
        });
    }
}

#[test]
fn bots_fight_and_respawn() {
    let mut arena =
        Plan::built_in("maps/smol.cub").with(|it| it.mode = Mode::Deathmatch).simulated(1);
    let bots = arena.bots(4);
    arena.until("each has killed and died twice", |arena| {
        arena
            .session(bots[0])
            .players()
            .values()
            .all(|it| it.tally.kills >= 2 && it.tally.deaths >= 2)
    });
}

#[test]
fn the_servers_own_bots_play_and_make_room_for_people() {
    let plan = Plan::new(crate::ROOM)
        .with(|it| (it.mode, it.bots, it.max_players) = (Mode::Deathmatch, 3, 3));
    let mut arena = plan.quic();
    arena.until("the bots fill the server", |arena| arena.with_host(|host| !host.has_vacancy()));
    let ann = arena.join("Ann");
    assert_eq!(arena.names(ann), ["Bot", "Bot 2", "Ann"]);
    arena.until("a bot has scored", |arena| {
        arena.session(ann).players().values().any(|it| it.tally.kills > 0)
    });
    arena.session_mut(ann).leave();
    arena.until("the third bot is back", |arena| {
        arena.with_host(|host| host.world_of(cub3d_protocol::PlayerId(4)).is_some())
    });
}
