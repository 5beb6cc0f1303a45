//! Bots play for flags and against waves, and keep people company in co-op.

use cub3d_protocol::{Objective, Round, Winner};
use cub3d_sim::{Angle, TICKS_PER_SECOND};
use cub3d_tests::*;

/// In seconds, for one round. Bots need less than half of it.
const PATIENCE: u32 = 20 * 60;
/// One side may win a fair round to nil, but not this many in a row.
const MAX_ROUNDS: u64 = 6;

/// It has one spawn, and nothing to pick up.
const CLASSIC: &str = "
    NO north.xpm
    SO south.xpm
    WE west.xpm
    EA east.xpm
    F 220,100,0
    C 225,30,0

    1111111111111111111111111
    1000000000110000000000001
    1011000001110000000000001
    1001000000000000000000001
    1111101110110000011100001
    1000000000110000011101101
    1011011111011100000010001
    1000000111011101010010001
    1100000011010101110000001
    1000000000000000110000001
    10000000000000001101N0001
    1111111111111111111111111";

fn eight_bots_finish(plan: Plan, mode: Ruleset, seed: u64) -> Round {
    let mut arena = plan.with(|it| (it.ruleset, it.capture_limit) = (mode, None)).simulated(seed);
    let bot = arena.bots(8)[0];
    for _ in 0..PATIENCE {
        arena.run(TICKS_PER_SECOND);
        if arena.session(bot).round().winner.is_some() {
            return arena.session(bot).round();
        }
    }
    panic!("with seed {seed}, {} never ended: {:?}", mode.name, arena.session(bot).round());
}

fn eight_bots_finish_ctf_and_survival(plan: impl Fn() -> Plan) {
    let both_sides_capture = |seed| {
        let Round { winner, captures, .. } = eight_bots_finish(plan(), CTF, seed);
        let Some(Winner::Team(team)) = winner else { panic!("{winner:?} won") };
        assert_eq!(Some(captures[usize::from(team)]), CTF.capture_limit);
        !captures.contains(&0)
    };
    assert!((1..=MAX_ROUNDS).any(both_sides_capture));

    let Round { objective, .. } = eight_bots_finish(plan(), SURVIVAL, 1);
    let Objective::Wave(wave) = objective else { panic!("{objective:?}") };
    assert!(wave.number >= 3 && wave.score > 0, "{wave:?}");
}

#[test]
fn eight_bots_finish_both_in_the_duel() {
    eight_bots_finish_ctf_and_survival(|| Plan::built_in("maps/duel.cub"));
}

#[test]
fn eight_bots_finish_both_in_the_foundry() {
    eight_bots_finish_ctf_and_survival(|| Plan::built_in("maps/foundry.cub"));
}

#[test]
fn eight_bots_finish_both_in_the_concourse() {
    eight_bots_finish_ctf_and_survival(|| Plan::built_in("maps/concourse.cub"));
}

#[test]
fn eight_bots_finish_both_in_the_bastions() {
    eight_bots_finish_ctf_and_survival(|| Plan::built_in("maps/bastions.cub"));
}

#[test]
fn eight_bots_finish_both_in_the_holdout() {
    eight_bots_finish_ctf_and_survival(|| Plan::built_in("maps/holdout.cub"));
}

#[test]
fn eight_bots_finish_both_on_the_canal() {
    eight_bots_finish_ctf_and_survival(|| Plan::built_in("maps/canal.cub"));
}

#[test]
fn eight_bots_finish_both_in_a_classic_map() {
    eight_bots_finish_ctf_and_survival(|| Plan::new(CLASSIC));
}

const STATION: &str = "INCLUDE assets/kit/kit.cub
    L_MAP_PATH second.cub
    a_BLAST_DAMAGE 999

    111111111111111111111
    1E0/!0000000d0000000L
    1E0$0000000010000a001
    111111111111111111111";

fn ann_and_a_bot() -> (Arena, Player, Player) {
    let mut arena = Plan::new(STATION).map("second.cub", crate::ROOM).link(SLOW_LINK).simulated(1);
    let ann = arena.join("Ann");
    let bot = arena.bots(1)[0];
    (arena, ann, bot)
}

fn until_beside(arena: &mut Arena, bot: Player, person: Player) {
    arena.until("the bot is beside the person", |arena| {
        arena.me(bot).body.position.distance(arena.me(person).body.position).cells() < 4.0
    });
}

#[test]
fn a_bot_follows_a_person_over_treasure_and_keys_and_rides_after_them() {
    let (mut arena, ann, bot) = ann_and_a_bot();
    arena.place(ann, 19.5, 1.5, Angle::EAST);
    until_beside(&mut arena, bot, ann);
    arena.run(600);
    assert!(arena.me(bot).body.position.x.cells() > 15.0);
    assert_eq!((arena.me(bot).score, arena.me(bot).keys.iter().count()), (0, 0));
    arena.act(ann, USE, 1);
    arena.until_in(bot, "second.cub");
}

#[test]
fn a_bot_comes_to_revive_a_person() {
    let (mut arena, ann, _) = ann_and_a_bot();
    arena.place(ann, 16.5, 2.5, Angle::EAST);
    arena.hold(ann, FIRE);
    arena.until("Ann is dead", |arena| arena.me(ann).is_dead());
    arena.hold(ann, IDLE);
    arena.until("Ann is revived", |arena| arena.me(ann).health == 50);
}

#[test]
fn a_lone_bot_returns_its_flag_and_captures_against_one_who_stands_still() {
    let map =
        "b_LIKE blue-flag\nr_LIKE red-flag\n\n111111111111111\n1bE000000000Wr1\n111111111111111";
    let mut arena = Plan::new(map).with(|it| it.ruleset = CTF).simulated(1);
    let (ann, bot) = (arena.join("Ann"), arena.bots(1)[0]);
    arena.place(ann, 13.5, 1.5, Angle::EAST);
    let flags = |arena: &Arena| match arena.session(bot).round().objective {
        Objective::Flags(flags) => flags.map(|it| it.state),
        other => panic!("{other:?}"),
    };
    arena.until("Ann has the flag", |it| {
        flags(it)[1] == cub3d_protocol::FlagState::Carried(it.id(ann))
    });
    arena.until("the bot has captured", |arena| arena.session(bot).round().captures == [0, 1]);
}
