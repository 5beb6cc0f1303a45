//! `cub3d bench`: times the renderer on a walk through a map.

use crate::preview::{Preview, PreviewFlags, explore};
use anyhow::Context;
use cpu_time::ProcessTime;
use cub3d_cli::output;
use cub3d_cub::Map;
use cub3d_protocol::level::Form;
use cub3d_render::Renderer;
use cub3d_sim::Cell;
use serde::Serialize;
use std::f64::consts::TAU;
use std::hint::black_box;
use std::io::Write;
use std::num::NonZeroUsize;
use std::time::Instant;

/// The game's clock between two frames.
const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// The player walks at this many cells a second, and fires once in each second.
const WALKING_SPEED: f64 = 4.0;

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
    /// Draw as a processor with no AVX2 would
    #[arg(long)]
    portable: bool,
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
    let timings = measure(&args)?;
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

fn measure(args: &Args) -> anyhow::Result<Timings> {
    let mut preview = Preview::load(&args.preview)?;
    let threads = NonZeroUsize::try_from(usize::from(args.threads))?;
    preview.graphics.renderer =
        Renderer::with_threads(threads).context("cannot start the threads")?;
    preview.portable = args.portable;
    let tour = Tour::of(&preview.map);
    let mut copy = preview.frame.clone();
    let (mut frame_ms, mut copy_ms) = (Vec::new(), Vec::new());
    for frame in 0..args.frames {
        let seconds = f64::from(frame) * FRAME_SECONDS;
        preview.scene.seconds = seconds;
        tour.pose(&mut preview, f64::from(frame) / f64::from(args.frames));
        frame_ms.push(milliseconds(args.cpu_time, || {
            preview.draw(|hud| (hud.speed, hud.since_use) = (WALKING_SPEED, Some(seconds.fract())));
        }));
        // After each frame, so that whatever slows the machine slows both alike.
        copy_ms.push(milliseconds(args.cpu_time, || {
            black_box(&mut copy).copy_from_slice(&preview.frame)
        }));
    }
    Ok(Timings {
        frames: args.frames,
        width: args.preview.size.0,
        height: args.preview.size.1,
        threads: args.threads,
        frame_ms_mean: frame_ms.iter().sum::<f64>() / f64::from(args.frames),
        frame_ms_median: percentile(&mut frame_ms, 50),
        frame_ms_p99: percentile(&mut frame_ms, 99),
        memcpy_ms: percentile(&mut copy_ms, 50),
    })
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

/// The walker looks this far to each side, this many times in a tour.
const GLANCE_DEGREES: f64 = 70.0;
const GLANCES: f64 = 7.0;
/// A door is fully open within one cell of a walker, and shut beyond this many.
const DOOR_RANGE: f64 = 2.5;

/// A walk from the first spawn to the furthest cell and back, looking about, with doors opening on
/// the way.
struct Tour {
    /// A closed loop, each cell beside the one before.
    cells: Vec<Cell>,
    doors: Vec<Cell>,
}

impl Tour {
    fn of(map: &Map) -> Tour {
        let (cells, flood) = explore(map);
        let back: Vec<Cell> = flood.path_back(cells[cells.len() - 1]).chain([cells[0]]).collect();
        let is_door = |cell: &Cell| matches!(map.level.kind_at(*cell).form, Form::Door(_));
        let doors = back.iter().copied().filter(is_door).collect();
        Tour { cells: back.iter().rev().chain(&back).copied().collect(), doors }
    }

    /// Puts the first seat `share` of the way round. Further seats are spread evenly ahead.
    fn pose(&self, preview: &mut Preview, share: f64) {
        let seats = preview.seat_count();
        for seat in 0..seats {
            let share = share + seat as f64 / seats as f64;
            let walked = share * self.cells.len() as f64;
            let ([x, y], ahead) = (self.point(walked), self.point(walked + 1.5));
            let heading = (ahead[1] - y).atan2(ahead[0] - x).to_degrees();
            preview.place(seat, [x, y, heading + GLANCE_DEGREES * (share * GLANCES * TAU).sin()]);
        }
        let walkers = &preview.scene.figures[..seats];
        preview.scene.doors.clear();
        for &door in &self.doors {
            let [x, y] = centre(door);
            let distances = walkers.iter().map(|walker| (walker.x - x).hypot(walker.y - y));
            let openness = (DOOR_RANGE - distances.fold(f64::MAX, f64::min)) / (DOOR_RANGE - 1.0);
            if openness > 0.0 {
                preview.scene.doors.push((door, openness.min(1.0)));
            }
        }
    }

    fn point(&self, walked: f64) -> [f64; 2] {
        let cell = |step: usize| centre(self.cells[(walked as usize + step) % self.cells.len()]);
        [0, 1].map(|axis| cell(0)[axis] + (cell(1)[axis] - cell(0)[axis]) * walked.fract())
    }
}

fn centre(cell: Cell) -> [f64; 2] {
    [cell.centre().x.cells(), cell.centre().y.cells()]
}
