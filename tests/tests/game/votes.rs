use crate::ROOM;
use cub3d_core::{AssetCache, Login};
use cub3d_host::VoteKind;
use cub3d_protocol::{Motion, Request};
use cub3d_tests::*;
use std::time::Duration;

fn gathering<const N: usize>(plan: Plan) -> (Arena, [Player; N]) {
    let mut arena = plan.simulated(1);
    let players = std::array::from_fn(|number| arena.join(&format!("P{number}")));
    (arena, players)
}

fn deathmatch() -> Plan {
    Plan::new(ROOM).with(|it| it.ruleset = DEATHMATCH)
}

/// For, against, needed, and whether the player's own ballot is awaited.
fn standing(arena: &mut Arena, player: Player) -> Option<(u16, u16, u16, bool)> {
    arena.run(20);
    let vote = arena.session(player).polls().vote.as_ref()?;
    Some((vote.yes, vote.no, vote.needed, vote.is_awaited))
}

#[test]
fn a_majority_of_the_connections_decides_without_bots_seats_or_latecomers() {
    let (mut arena, [ann, bob, cy, di]) = gathering(deathmatch().with(|it| it.bots = 2));
    let second_seat = cub3d_protocol::UserInfo { seat: 1, name: "Twin".into(), colour: None };
    arena.session_mut(ann).add_seat(second_seat);
    arena.session_mut(ann).call_vote(0, Motion::Map("smol.cub".into()));
    assert_eq!(standing(&mut arena, bob), Some((1, 0, 3, true)));
    assert_eq!(arena.type_in_chat(ann, "/yes"), ["You have voted already"]);
    assert!(arena.type_in_chat(bob, "/vote restart")[0].starts_with("Another vote is open"));
    let late = arena.join("Late");
    assert_eq!(arena.type_in_chat(late, "/yes"), ["This vote was called before you joined"]);
    arena.session_mut(bob).request(Request::Vote(true));
    arena.type_in_chat(cy, "/no");
    assert_eq!(standing(&mut arena, late), Some((2, 1, 3, false)));
    assert_eq!(arena.type_in_chat(di, "/YES"), ["The vote to play Deathmatch in smol passed"]);
    arena.until_in(cy, "smol.cub");
    assert_eq!(standing(&mut arena, late), None);
}

#[test]
fn a_vote_fails_on_a_tie_or_in_silence_and_its_caller_must_wait() {
    let (mut arena, [ann, bob]) = gathering(deathmatch());
    arena.type_in_chat(ann, "/vote mode teams");
    let outcome = arena.type_in_chat(bob, "/no");
    assert_eq!(outcome, ["The vote to play Teams failed, with 1 of the 2 needed"]);
    assert!(arena.type_in_chat(ann, "/vote restart")[0].starts_with("Your last vote failed"));
    arena.session_mut(bob).say(0, "/vote restart");
    assert!(standing(&mut arena, ann).is_some());
    let open = arena.until("it has lapsed", |arena| arena.session(ann).polls().vote.is_none());
    assert!((1_760..=1_820).contains(&open), "it was open for {open} ticks");
    assert_eq!(arena.with_host(|host| host.status().mode), "deathmatch");

    arena.type_in_chat(ann, "/vote mode teams");
    arena.session_mut(bob).leave();
    arena.until_mode(ann, "teams", "first.cub");
}

#[test]
fn a_lone_person_votes_through_maps_and_modes_at_once() {
    let (mut arena, [ann]) = gathering(Plan::built_in("maps/hub.cub").with(|it| it.bots = 1));
    for (line, mode, map) in [
        ("/vote mode CTF", "ctf", "bastions.cub"),
        ("/vote map Duel", "ctf", "duel.cub"),
        ("/vote mode survival", "survival", "duel.cub"),
        ("/vote mode coop", "coop", "hub.cub"),
        ("/vote map maps/smol.cub", "coop", "smol.cub"),
    ] {
        let heard = arena.type_in_chat(ann, line);
        assert!(matches!(&heard[..], [only] if only.ends_with("passed")), "{line}: {heard:?}");
        arena.until_mode(ann, mode, map);
    }
}

#[test]
fn a_vote_picks_only_among_the_rotation_and_the_built_in_maps() {
    let plan = deathmatch().map("listed.cub", ROOM).map("private.cub", ROOM);
    let (mut arena, [ann]) = gathering(plan.rotation(&["listed.cub"]));
    let maps = &arena.session(ann).polls().agenda.maps;
    assert!(maps[0] == "listed.cub" && maps.contains(&"duel.cub".into()), "{maps:?}");
    assert!(
        arena.type_in_chat(ann, "/vote map")[0]
            .starts_with("The maps are listed, foundry, duel, concourse, bastions, ")
    );
    let path = arena.folder().join("private.cub").display().to_string();
    for name in ["private", &path, "../private.cub", "assets/kit/kit.cub"] {
        let heard = arena.type_in_chat(ann, &format!("/vote map {name}"));
        assert!(heard[0].starts_with("A vote cannot pick that map"), "{name}: {heard:?}");
    }
    std::fs::remove_file(arena.folder().join("listed.cub")).unwrap();
    let heard = arena.type_in_chat(ann, "/vote map listed");
    assert_eq!(heard[1], "The map was not changed: the map cannot be played");
}

#[test]
fn each_vote_can_be_switched_off_by_itself() {
    let kinds = [VoteKind::Map, VoteKind::Mode, VoteKind::Restart, VoteKind::Kick];
    for (kind, words) in kinds.into_iter().zip(["map smol", "mode teams", "restart", "kick P1"]) {
        let (mut arena, [ann, _]) = gathering(deathmatch().with(|it| it.barred_votes = vec![kind]));
        let heard = arena.type_in_chat(ann, &format!("/vote {words}"));
        assert_eq!(heard, ["The host has switched that vote off"]);
        let agenda = &arena.session(ann).polls().agenda;
        let allowed =
            [!agenda.maps.is_empty(), !agenda.modes.is_empty(), agenda.restart, agenda.kick];
        assert_eq!(allowed, kinds.map(|it| it != kind));
        assert_eq!(arena.type_in_chat(ann, "/vote").len(), 3);
        if kind == VoteKind::Restart {
            let heard = arena.type_in_chat(ann, "/vote mode deathmatch");
            assert!(heard[0].ends_with("allows no vote to restart"));
        }
    }
}

#[test]
fn a_voted_kick_holds_for_ten_minutes_even_against_one_who_leaves_first() {
    let (mut arena, [ann, bob, eve]) = gathering(deathmatch());
    arena.type_in_chat(ann, "/vote kick p2");
    arena.session_mut(eve).leave();
    assert_eq!(standing(&mut arena, bob), Some((1, 1, 2, true)));
    assert_eq!(arena.type_in_chat(bob, "/yes"), ["The vote to kick P2 for 10 minutes passed"]);
    let again = arena.connect_as(arena.identity(eve), Login::named("E"), AssetCache::levels_only());
    assert!(arena.until_ended(again).ends_with("for 10 minutes: kicked by a vote"));
    arena.with_host(|host| host.set_date(Duration::from_secs(11 * 60)));
    arena.join_again(eve, "Eve");
}

#[test]
fn the_owner_and_the_bots_cannot_be_voted_out_and_one_of_two_cannot_oust_the_other() {
    let (mut arena, [eve]) = gathering(deathmatch().with(|it| it.bots = 1));
    let ann = arena.join_as_owner("Ann");
    for (who, refusal) in [
        ("Ann", "The owner and the administrators cannot be voted out"),
        ("Bot", "The server's own bots cannot be voted out"),
        ("P0", "You cannot vote yourself out"),
        ("Nobody", "There is no player \"Nobody\""),
    ] {
        assert_eq!(arena.type_in_chat(eve, &format!("/vote kick {who}")), [refusal]);
    }
    assert!(
        arena.type_in_chat(ann, "/vote kick P0")[0].ends_with("failed, with 1 of the 2 needed")
    );
}

#[test]
fn everybody_is_told_what_a_vote_would_cost_a_campaign() {
    let (mut arena, [ann, bob]) = gathering(Plan::new(ROOM));
    arena.session_mut(ann).call_vote(0, Motion::Mode("teams".into()));
    assert!(arena.until_notified(bob).starts_with("This takes everybody out of the campaign"));
}
