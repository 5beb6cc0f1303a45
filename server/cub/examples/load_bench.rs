//! Shows that the cost of checking a map grows in step with its size.
//!
//! `cargo run --release -p cub3d-cub --example load_bench`

#![allow(clippy::print_stdout, reason = "a tool for developers")]

use cub3d_cub::{Options, Rules, Source, load, load_text};
use std::time::Instant;
use std::{fs, io};

const SIDES: [usize; 2] = [632, 2000];
const RUNS: usize = 9;
const HEADER: &str = "NO a.xpm\nSO a.xpm\nWE a.xpm\nEA a.xpm\nF 1,2,3\nC 4,5,6\n\n";

/// The cell at x, y.
type Pattern = fn(usize, usize) -> char;

const CASES: [(&str, Rules, Pattern); 5] = [
    ("open hall", Rules::Default, |_, _| '0'),
    ("open hall, strict", Rules::Strict, |_, _| '0'),
    ("pillars, strict", Rules::Strict, |x, y| if x % 2 == 0 && y % 2 == 0 { '1' } else { '0' }),
    ("all pockets, strict", Rules::Strict, |x, y| if x % 2 == 0 || y % 2 == 0 { '1' } else { '0' }),
    ("all leaks, strict", Rules::Strict, |x, y| if x % 2 == 0 && y % 2 == 0 { ' ' } else { '0' }),
];

fn main() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    println!("{:22}{:>10}{:>10}{:>7}", "ms to check", SIDES[0], SIDES[1], "ratio");
    for (name, rules, pattern) in CASES {
        let options = Options { rules, skip_assets: true, ..cub3d_server::Disk::options() };
        let mut times = [0.0; 2];
        for (time, side) in times.iter_mut().zip(SIDES) {
            let path = folder.path().join("bench.cub");
            fs::write(&path, square(side, pattern))?;
            let source = Source::File(path);
            *time = best_ms(|| assert_eq!(load(&source, &options).plan.unwrap().width, side));
        }
        println!("{name:22}{:10.1}{:10.1}{:7.1}", times[0], times[1], times[1] / times[0]);
    }
    let over_kit = "INCLUDE assets/kit/kit.cub\n1111111\n1Ed0e*1\n1111111";
    println!("a small map over the kit: {:.2} ms", best_ms(|| drop(load_text(over_kit).unwrap())));
    match peak_kib() {
        Some(peak) => println!("peak memory: {} MiB", peak >> 10),
        None => println!("peak memory is measured on Linux alone"),
    }
    Ok(())
}

fn square(side: usize, pattern: Pattern) -> String {
    let is_edge = |at| at == 0 || at == side - 1;
    let cell = |x, y| match (x, y) {
        (1, 1) => 'N',
        _ if is_edge(x) || is_edge(y) => '1',
        _ => pattern(x, y),
    };
    let rows = (0..side).flat_map(|y| (0..side).map(move |x| cell(x, y)).chain(['\n']));
    HEADER.chars().chain(rows).collect()
}

/// The fastest run is the one that other programs disturbed least.
fn best_ms(work: impl Fn()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..RUNS).map(time).fold(f64::INFINITY, f64::min)
}

fn peak_kib() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    line.split_whitespace().next()?.parse().ok()
}
