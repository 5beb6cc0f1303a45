//! A host on a home connection, and friends who download its map or join from far away.

use crate::ROOM;
use crate::moving::wander;
use cub3d_core::{AssetCache, Login, Phase};
use cub3d_sim::TICK;
use cub3d_tests::*;
use cub3d_transport::Faults;
use std::time::Duration;

const MEGABYTE: usize = 1_000_000;

fn away(latency_ms: u32) -> Faults {
    Faults { latency_ms, ..Faults::default() }
}

/// One pixel, and a comment that brings the file to about this size.
fn picture(number: usize, bytes: usize) -> String {
    let comment = "x".repeat(bytes);
    format!("/* XPM */\n/* {number} {comment} */\n{{\n\"1 1 1 1\",\n\"a c #102030\",\n\"a\"}};\n")
}

fn map_with_art(bytes: usize) -> Plan {
    Plan::new(&format!("NO north.xpm{ROOM}")).file("north.xpm", picture(0, bytes))
}

/// Friends connect this many ticks apart while Ann plays. Returns how long it took for all to be
/// in, and what the uplink was offered meanwhile.
fn download(plan: Plan, uplink: &Uplink, friends: usize, apart: u32) -> (Duration, Load) {
    let mut arena = plan.behind(uplink);
    let ann = arena.join("Ann");
    arena.drive(ann, wander(1));
    arena.run(60);
    uplink.take_load();
    let connect = |nth| {
        arena.run(if nth == 0 { 0 } else { apart });
        arena.connect(Login::named("Friend"), AssetCache::in_memory())
    };
    let friends: Vec<_> = (0..friends).map(connect).collect();
    let ticks = arena.until("all are in", |arena| {
        friends.iter().all(|friend| arena.session(*friend).game().is_some())
    });
    (TICK * (ticks + apart * (friends.len() as u32 - 1)), uplink.take_load())
}

fn expect_no_congestion(link: Faults, friends: usize, apart: u32) {
    for queue_ms in [100, 1_000] {
        let (uplink, plan) = (Uplink::new(2.0, queue_ms), map_with_art(2 * MEGABYTE).link(link));
        let (time, load) = download(plan, &uplink, friends, apart);
        let used = uplink.time_for((friends * 2 * MEGABYTE) as u64).div_duration_f64(time);
        let (lost, added) = (load.lost_bytes as f64 / load.bytes as f64, load.longest_wait);
        let report = format!(
            "{friends} at {} ms, queue {queue_ms} ms: {lost:.3} lost, {added:.0?} added, {used:.2} used",
            link.latency_ms
        );
        println!("{report}");
        assert!(lost < 0.05 && added.as_millis() < 50 && used >= 2.0 / 3.0, "{report}");
    }
}

#[test]
fn a_download_uses_the_uplink_and_keeps_nobody_waiting() {
    for latency_ms in [0, 20, 60, 150] {
        expect_no_congestion(away(latency_ms), 1, 0);
    }
}

#[test]
fn several_downloads_keep_nobody_waiting() {
    expect_no_congestion(away(40), 3, 0);
    expect_no_congestion(away(40), 3, 120);
}

/// The losses are not seeded, so this judges the median of five downloads.
#[test]
fn a_radios_loss_does_not_slow_a_download() {
    let (uplink, link) = (|| Uplink::new(2.0, 1_000), Faults { loss_percent: 5.0, ..away(40) });
    let runs = [(); 5].map(|()| download(map_with_art(2 * MEGABYTE).link(link), &uplink(), 1, 0));
    let [time, added] = [runs.map(|it| it.0), runs.map(|it| it.1.longest_wait)].map(|mut all| {
        all.sort();
        all[2]
    });
    let used = uplink().time_for(2 * MEGABYTE as u64).div_duration_f64(time);
    println!("with 5% loss: {added:.0?} added, {used:.2} used");
    assert!(added.as_millis() < 50 && used >= 2.0 / 3.0, "{runs:?}");
}

#[test]
fn a_shaper_that_lets_bursts_through_is_not_overrun() {
    let uplink = Uplink::new(2.0, 100).shaped(16_000);
    let (time, load) = download(map_with_art(2 * MEGABYTE).link(away(20)), &uplink, 1, 0);
    assert!(time.as_secs() < 12 && load.lost_bytes < load.bytes / 20, "{time:?}, {load:?}");
}

#[test]
fn a_fast_link_is_used_however_long_it_is() {
    let plan = map_with_art(20 * MEGABYTE).link(SLOW_LINK);
    let (time, _) = download(plan, &Uplink::new(100.0, 100), 1, 0);
    println!("20 MB at 100 Mbit/s: {time:?}");
    assert!(time.as_secs() < 5, "{time:?}");
}

#[test]
fn thousands_of_small_files_come_as_fast_as_one_large_one() {
    let (count, bytes) = (3_700, 200);
    let names: Vec<_> = (0..count).map(|number| format!("{number}.xpm")).collect();
    let mut many = Plan::new(&format!("NO {}{ROOM}", names.join(":")));
    for (number, name) in names.iter().enumerate() {
        many = many.file(name, picture(number, bytes));
    }
    let one =
        map_with_art(count * (picture(count, bytes).len() + size_of::<cub3d_protocol::Hash>()));
    let [many, one] = [many, one].map(|plan| {
        let (time, load) = download(plan.link(SLOW_LINK), &Uplink::fast(), 1, 0);
        assert!(load.bytes > (count * bytes) as u64, "the files were not sent");
        time
    });
    println!("{count} files: {many:?}; one of their size: {one:?}");
    assert!(many < one.mul_f64(1.25) && many.as_secs() < 3, "{many:?} and {one:?}");
}

#[test]
fn a_download_goes_on_soon_after_an_outage() {
    let mut arena = map_with_art(2 * MEGABYTE).link(away(40)).behind(&Uplink::new(2.0, 100));
    let ann = arena.connect(Login::named("Ann"), AssetCache::in_memory());
    let done = |arena: &Arena| match arena.session(ann).phase() {
        Phase::Loading { done, .. } => done,
        _ => 0,
    };
    arena.until("it is under way", |arena| done(arena) > 500_000);
    arena.set_faults(ann, OUTAGE);
    arena.run(300);
    arena.set_faults(ann, away(40));
    let before = done(&arena);
    let ticks = arena.until("more has come", |arena| done(arena) > before + 100_000);
    assert!(ticks < 120, "{ticks} ticks");
}

#[test]
fn fifty_of_fifty_get_in_at_600_ms_and_a_fifth_lost() {
    let link = Faults { loss_percent: 20.0, ..away(600) };
    let mut arena = Plan::new(ROOM).link(link).behind(&Uplink::fast());
    let connect = |_| arena.connect(Login::named("Far"), AssetCache::in_memory());
    for player in (0..50).map(connect).collect::<Vec<_>>() {
        arena.until_playing(player);
    }
}

#[test]
fn a_join_that_breaks_off_says_why_and_is_tried_again() {
    let mut arena = Plan::new(ROOM).link(away(600)).behind(&Uplink::fast());
    let ann = arena.connect(Login::named("Ann"), AssetCache::levels_only());
    arena.until("the server has answered", |arena| arena.proxy(ann).state().traffic.down > 0);
    arena.set_faults(ann, OUTAGE);
    arena.until("it says that it is trying", |arena| {
        matches!(arena.session(ann).phase(), Phase::Reconnecting(cause) if cause.text.starts_with("lost the connection"))
    });
    arena.set_faults(ann, away(600));
    arena.until_playing(ann);
}
