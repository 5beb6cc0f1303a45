use crate::ROOM;
use cub3d_core::News;
use cub3d_protocol::Request;
use cub3d_sim::{Angle, Point};
use cub3d_tests::*;

/// They join blue, red, blue and so on.
fn teams_of<const N: usize>() -> (Arena, [Player; N]) {
    let mut arena = Plan::new(ROOM).with(|it| it.ruleset = TEAMS).simulated(1);
    let players = std::array::from_fn(|number| arena.join(&format!("P{number}")));
    (arena, players)
}

/// Each player's team, in the order of their joining, once all that was asked has been dealt with.
fn sides(arena: &mut Arena, viewer: Player) -> String {
    arena.run(40);
    let players = arena.session(viewer).players().values();
    players.map(|it| if it.profile.team == Some(0) { 'b' } else { 'r' }).collect()
}

#[test]
fn a_player_may_switch_to_the_smaller_team_but_not_back_at_once() {
    let (mut arena, [ann, _, _]) = teams_of();
    arena.session_mut(ann).request(Request::JoinTeam { seat: 0, team: 1 });
    assert_eq!(sides(&mut arena, ann), "rrb");
    assert!(arena.type_in_chat(ann, "/team Blue")[0].starts_with("You have just changed sides"));
    assert_eq!(sides(&mut arena, ann), "rrb");
    arena.run(600);
    assert_eq!(sides(&mut arena, ann), "brb");
}

#[test]
fn even_teams_stay_even_so_a_switch_waits_for_a_swap() {
    let (mut arena, [ann, bob, cy, _]) = teams_of();
    assert!(arena.type_in_chat(ann, "/team")[0].starts_with("That would make the teams uneven"));
    arena.type_in_chat(cy, "/team red");
    assert_eq!(arena.type_in_chat(cy, "/team blue"), ["You stay on that team"]);
    assert_eq!(sides(&mut arena, ann), "brbr");
    arena.type_in_chat(bob, "/team");
    assert_eq!(sides(&mut arena, ann), "rbbr");
}

#[test]
fn a_bot_makes_way_for_a_friend() {
    let (mut arena, [ann, bob, _, _]) = teams_of();
    arena.session_mut(bob).play_as_bot();
    arena.run(5);
    arena.type_in_chat(ann, "/team");
    assert_eq!(sides(&mut arena, ann), "rbbr");
}

#[test]
fn a_switch_is_no_way_out_of_a_fight() {
    let (mut arena, [ann, bob, _]) = teams_of();
    arena.place(bob, 3.5, 2.5, Angle::EAST);
    arena.place(ann, 5.5, 2.5, Angle::NORTH);
    arena.run(150);
    arena.act(bob, FIRE, 1);
    arena.until("Ann is hurt", |arena| arena.me(ann).health < 100);
    assert!(arena.type_in_chat(ann, "/team")[0].ends_with("alive and out of the fight"));
    assert!(sides(&mut arena, ann) == "brb" && arena.me(ann).health < 100);
    arena.run(240);
    assert_eq!(sides(&mut arena, ann), "rrb");
}

#[test]
fn when_people_leave_a_bot_moves_first_and_then_whoever_came_last() {
    let (mut arena, [bot, a, ann, b, cy, c, _]) = teams_of();
    arena.session_mut(bot).play_as_bot();
    arena.session_mut(a).leave();
    assert_eq!(sides(&mut arena, ann), "rbrbrb");
    [b, c].into_iter().for_each(|it| arena.session_mut(it).leave());
    assert_eq!(sides(&mut arena, ann), "rbbr");
    arena.set_faults(bot, OUTAGE);
    arena.cut(bot);
    arena.command("kick P6").unwrap();
    assert_eq!(sides(&mut arena, ann), "rbr", "one who has lost the connection does not count");
    assert_eq!(arena.until_notified(cy), "You were moved, to keep the teams even");
}

#[test]
fn a_spectator_does_not_count_when_a_newcomer_is_placed() {
    let (mut arena, [ann, _, cy]) = teams_of();
    let followed = arena.id(ann);
    arena.session_mut(cy).request(Request::Watch(followed));
    arena.until("Cy watches", |arena| arena.session(cy).watching().is_some());
    arena.join("Di");
    assert_eq!(sides(&mut arena, ann), "brbb");
    arena.session_mut(cy).request(Request::Play);
    assert_eq!(sides(&mut arena, ann), "brrb");
}

#[test]
fn team_chat_and_markers_reach_the_team_alone_and_markers_are_rationed() {
    let (mut arena, players @ [ann, _, _]) = teams_of();
    arena.session_mut(ann).say_to_team(0, "left");
    for x in [-4.0, 900.0].into_iter().chain([2.5; 100]) {
        arena.session_mut(ann).request(Request::Mark { seat: 0, at: Point::from_cells(x, 2.5) });
    }
    arena.run(10);
    let heard = players.map(|player| {
        let news = std::iter::from_fn(|| arena.session_mut(player).poll_news());
        let lines = news.filter_map(|news| match news {
            News::TeamChat { text, .. } | News::Chat { text, .. } => Some(text),
            News::Marker { at, .. } => Some(at.x.cells().to_string()),
            _ => None,
        });
        lines.collect::<Vec<_>>().join(" ")
    });
    assert_eq!(heard, ["left 2.5 2.5 2.5", "", "left 2.5 2.5 2.5"]);

    arena.command("mode deathmatch").unwrap();
    assert!(arena.type_in_chat(ann, "/t psst")[0].ends_with("there are no teams in this mode"));
    assert!(arena.type_in_chat(ann, "/team")[0].starts_with("There are no teams"));
}
