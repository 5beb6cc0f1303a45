//! `cub3d bench`: times the renderer on a walk through a map.

use crate::preview::PreviewFlags;
use anyhow::Context;
use cpu_time::ProcessTime;
use cub3d_cli::output;
use cub3d_preview::{Preview, Tour};
use cub3d_render::Renderer;
use serde::Serialize;
use std::hint::black_box;
use std::io::Write;
use std::num::NonZeroUsize;
use std::time::Instant;

/// Time the renderer on a fixed tour of a map, with no window
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d bench maps/hub.cub --size 1920x1080
  cub3d bench castle.cub --json --frames 2000 --threads 2 --players 4")]
pub struct Args {
    /// How many frames the tour is cut into
    #[arg(long, value_name = "N", default_value_t = 600)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// How many threads draw
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Count the processor time of all threads, which other programs disturb less than the clock
    #[arg(long)]
    cpu_time: bool,
    /// Draw as an x86-64 with no AVX2 would, in SSE2
    #[arg(long)]
    portable: bool,
    /// Draw the world with this percentage of the columns and rows, and stretch it
    #[arg(long, value_name = "25..100", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u8).range(25..=100))]
    resolution: u8,
    /// Print a hash of each frame's pixels, and no times
    #[arg(long, conflicts_with = "json")]
    hashes: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    preview: PreviewFlags,
}

#[derive(Serialize)]
struct Timings {
    frames: u32,
    width: usize,
    height: usize,
    threads: u16,
    frame_ms_mean: f64,
    frame_ms_median: f64,
    frame_ms_p99: f64,
    memcpy_ms: f64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut preview = args.preview.load()?;
    let threads = NonZeroUsize::try_from(usize::from(args.threads))?;
    preview.graphics.renderer =
        Renderer::with_threads(threads).context("cannot start the threads")?;
    preview.graphics.renderer.set_scale(f64::from(args.resolution) / 100.0);
    preview.portable = args.portable;
    let tour = Tour::of(&preview.map);
    if args.hashes {
        for frame in 0..args.frames {
            tour.draw(&mut preview, frame, args.frames);
            writeln!(output(), "{}", preview.frame_hash())?;
        }
        return Ok(());
    }
    let timings = measure(&args, preview, &tour);
    let Timings { frames, width, height, threads, .. } = timings;
    let Timings { frame_ms_mean, frame_ms_median, frame_ms_p99, memcpy_ms, .. } = timings;
    let report = if args.json {
        serde_json::to_string(&timings)?
    } else {
        format!(
            "{frames} frames of {width}x{height}, threads: {threads}\n\
             mean             {frame_ms_mean:.3} ms\n\
             median           {frame_ms_median:.3} ms, {:.2} times a copy\n\
             99th percentile  {frame_ms_p99:.3} ms\n\
             copy of a frame  {memcpy_ms:.3} ms",
            frame_ms_median / memcpy_ms
        )
    };
    Ok(writeln!(output(), "{report}")?)
}

fn measure(args: &Args, mut preview: Preview, tour: &Tour) -> Timings {
    let mut copy = preview.frame.clone();
    let (mut frame_ms, mut copy_ms) = (Vec::new(), Vec::new());
    for frame in 0..args.frames {
        frame_ms.push(milliseconds(args.cpu_time, || tour.draw(&mut preview, frame, args.frames)));
        // After each frame, so that whatever slows the machine slows both alike.
        copy_ms.push(milliseconds(args.cpu_time, || {
            black_box(&mut copy).copy_from_slice(&preview.frame)
        }));
    }
    Timings {
        frames: args.frames,
        width: args.preview.size.0,
        height: args.preview.size.1,
        threads: args.threads,
        frame_ms_mean: frame_ms.iter().sum::<f64>() / f64::from(args.frames),
        frame_ms_median: percentile(&mut frame_ms, 50),
        frame_ms_p99: percentile(&mut frame_ms, 99),
        memcpy_ms: percentile(&mut copy_ms, 50),
    }
}

fn milliseconds(cpu_time: bool, work: impl FnOnce()) -> f64 {
    let (processor, clock) = (ProcessTime::now(), Instant::now());
    work();
    let elapsed = if cpu_time { processor.elapsed() } else { clock.elapsed() };
    elapsed.as_secs_f64() * 1000.0
}

fn percentile(times: &mut [f64], percent: usize) -> f64 {
    *times.select_nth_unstable_by((times.len() * percent).div_ceil(100) - 1, f64::total_cmp).1
}
