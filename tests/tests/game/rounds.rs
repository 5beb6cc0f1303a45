use cub3d_core::News;
use cub3d_protocol::{Packet, Winner};
use cub3d_sim::Input;
use cub3d_tests::*;

const CORRIDOR: &str = "111111\n1E00W1\n111111";

fn shoot_on_and_on(arena: &mut Arena, player: Player) {
    let mut trigger = false;
    arena.drive(player, move |_, _| {
        trigger ^= true;
        Input { trigger, ..IDLE }
    });
}

fn until_won(arena: &mut Arena, player: Player) -> Winner {
    arena.until("the round is won", |arena| arena.session(player).round().winner.is_some());
    arena.session(player).round().winner.unwrap()
}

fn kills(arena: &Arena, player: Player) -> Vec<u32> {
    arena.session(player).players().values().map(|it| it.tally.kills).collect()
}

#[test]
fn the_frag_limit_ends_a_round_and_the_next_starts_from_nothing() {
    let plan = Plan::new(CORRIDOR).with(|it| (it.ruleset, it.frag_limit) = (DEATHMATCH, Some(1)));
    let mut arena = plan.simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    shoot_on_and_on(&mut arena, ann);
    assert_eq!(until_won(&mut arena, bob), Winner::Player(arena.id(ann)));
    assert_eq!(kills(&arena, bob), [1, 0]);
    let feed = arena.until_news(bob, |news| match news {
        News::Kill { killer, victim, .. } => Some((killer?.name, victim.name)),
        _ => None,
    });
    assert_eq!(feed, ("Ann".into(), "Bob".into()));

    arena.hold(ann, IDLE);
    let shown = arena.until("the next begins", |arena| arena.session(bob).round().winner.is_none());
    assert!((465..=495).contains(&shown), "the result stood for {shown} ticks");
    assert_eq!((kills(&arena, bob), arena.me(bob).health), (vec![0, 0], 100));
}

#[test]
fn nobody_can_shoot_while_the_result_is_shown() {
    let mut arena = Plan::new(CORRIDOR)
        .with(|it| (it.ruleset, it.time_limit_minutes) = (DEATHMATCH, Some(0.1)))
        .simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    assert_eq!(until_won(&mut arena, ann), Winner::Nobody);
    let ammo = arena.me(ann).hands.ammo;
    arena.tamper(ann, |packet| {
        let Packet::Datagram(bytes) = packet else { return vec![packet] };
        let mut inputs = cub3d_protocol::Inputs::decode(&bytes).unwrap();
        inputs.frames.iter_mut().for_each(|frame| frame.seats[0] = Some(FIRE));
        vec![Packet::Datagram(inputs.encode())]
    });
    shoot_on_and_on(&mut arena, bob);
    arena.run(200);
    assert_eq!((arena.me(ann).hands.ammo, arena.me(bob).health), (ammo, 100));
    assert_eq!(arena.cues(bob), []);
}

#[test]
fn when_time_is_up_the_leading_team_wins() {
    let mut arena = Plan::new(CORRIDOR)
        .with(|it| (it.ruleset, it.time_limit_minutes) = (TEAMS, Some(0.25)))
        .simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    assert_eq!(arena.session(ann).round().seconds_left, Some(15));
    shoot_on_and_on(&mut arena, bob);
    let ticks = arena.until("it is won", |arena| arena.session(ann).round().winner.is_some());
    assert!((870..=915).contains(&ticks), "it took {ticks} ticks");
    let round = arena.session(ann).round();
    assert_eq!((round.winner, round.team_kills), (Some(Winner::Team(1)), [0, 1]));
}

#[test]
fn rounds_go_through_the_rotation_and_past_a_broken_map() {
    let mut arena = Plan::new(CORRIDOR)
        .map("second.cub", crate::ROOM)
        .map("broken.cub", "111\n1N0\n111")
        .rotation(&["first.cub", "second.cub", "broken.cub"])
        .with(|it| it.time_limit_minutes = Some(0.02))
        .link(BAD_LINK)
        .simulated(1);
    let ann = arena.join("Ann");
    let mut played = Vec::new();
    for _ in 0..5 {
        until_won(&mut arena, ann);
        arena.until_playing(ann);
        played.push(arena.game(ann).level().name.clone());
        arena.until("the next begins", |arena| arena.session(ann).round().winner.is_none());
    }
    assert_eq!(played, ["first.cub", "second.cub", "second.cub", "first.cub", "second.cub"]);
}
