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
    let mut arena = Plan::built_in("maps/smol.cub").with(|it| it.ruleset = DEATHMATCH).simulated(1);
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
        .with(|it| (it.ruleset, it.bots, it.max_players) = (DEATHMATCH, 3, 3));
    let mut arena = plan.quic();
    arena.until("the bots fill the server", |arena| {
        arena.with_host(|host| host.status().players.len() == 3)
    });
    let ann = arena.join("Ann");
    assert_eq!(arena.names(ann), ["Bot", "Bot 2", "Ann"]);
    arena.until("a bot has scored", |arena| {
        arena.session(ann).players().values().any(|it| it.tally.kills > 0)
    });
    arena.session_mut(ann).leave();
    arena.until("the third bot is back", |arena| {
        arena.with_host(|host| {
            let id = cub3d_protocol::PlayerId(4);
            host.with_world_of(id, |world| world.seat(id)).flatten().is_some()
        })
    });
}

#[test]
fn a_bot_that_heads_for_an_exit_fetches_the_key_to_it() {
    let vault = "INCLUDE assets/kit/kit.cub
        v_TYPE ELEVATOR\nv_MAP_PATH second.cub\nK_TYPE KEY\nL_TYPE DOOR\nL_KEY K\nL_DIRECTION WEST\nL_TARGETABLE TRUE\nL_DOOR_SPRITE door.png\nJ_TYPE DROP\nJ_ITEM K\nJ_AUTO_PICKUP TRUE

        111111111111
        1J0000000001
        111111111101
        v0L0E0000001
        111111111111";
    let mut arena = Plan::new(vault).map("second.cub", crate::ROOM).link(BAD_LINK).simulated(1);
    let bot = arena.join("Bot");
    let mut brain = cub3d_bot::Brain::new(cub3d_bot::Skill::Easy, 1);
    brain.head_for(Some(cub3d_sim::Cell::new(0, 3)));
    arena.drive(bot, move |game, seat| brain.think(game, seat));
    arena.until_in(bot, "second.cub");
}
