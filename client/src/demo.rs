//! `cub3d demo`: the whole path from map to pixels, through a real server and QUIC, with no window.

use crate::desktop::LevelDecoder;
use crate::preview::IgnoredFlags;
use anyhow::{Context, bail};
use cub3d_app::settings::WindowSize;
use cub3d_app::{App, AppRequest, Demo, Graphics, SeatView, scores_as_text};
use cub3d_bot::Brain;
use cub3d_cli::{Frames, output};
use cub3d_core::{AssetCache, Client, Login, News};
use cub3d_platform::SystemFonts;
use cub3d_render::{Canvas, split_screen};
use cub3d_server::{GameFlags, Server, choose_map};
use cub3d_transport::{Dialer, Faults, Identity, Trust};
use cub3d_world::modes::deathmatch;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame, ImageFormat};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

/// A GIF counts in hundredths of a second.
const FRAME_TIME: Duration = Duration::from_millis(80);
/// From 1, which picks each frame's colours best, to 30, which picks them soonest.
const PALETTE_SPEED: i32 = 20;
const NAMES: [&str; 4] = ["Rivet", "Gasket", "Piston", "Sprocket"];
const MAX_SECONDS: u64 = 600;

type DemoBot = (App<Demo>, LevelDecoder);
/// One frame of the animation: a view for each bot that is in a level.
type BotViews = Vec<Option<SeatView>>;

/// Watch bots play over QUIC, with no window: print what happens and write an animation
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d demo
  cub3d demo castle.cub -o castle.gif --seconds 30 --players 1")]
pub struct Args {
    /// The map to play: a .cub file, a zip or a folder [default: a deathmatch in a built-in arena]
    map: Option<PathBuf>,
    /// The animation to write. It may replace only a GIF file
    #[arg(short, long, value_name = "FILE.gif", default_value = "cub3d-demo.gif")]
    output: PathBuf,
    /// How long to play (at most 600)
    #[arg(long, value_name = "S", default_value = "10", value_parser = length)]
    seconds: Duration,
    /// The animation's size in pixels
    #[arg(long, value_name = "WxH", default_value = "640x360")]
    size: WindowSize,
    /// How many bots join over QUIC, each with a view in the animation
    #[arg(long, value_name = "1..4", default_value_t = 4)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=4))]
    players: u8,
    /// The first one's name
    #[arg(long)]
    name: Option<String>,
    #[command(flatten, next_help_heading = "The server")]
    game: GameFlags,
    #[command(flatten)]
    _ignored: IgnoredFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut settings = args.game.config();
    settings.map_options.is_private = true;
    let source = match &args.map {
        Some(path) => choose_map(Some(path), &settings.map_options)?,
        None => {
            settings.game.ruleset = args.game.mode().unwrap_or(deathmatch::RULESET);
            cub3d_server::default_map(&settings.game.ruleset)
        }
    };
    let (identity, mode, skill, seed) =
        (Identity::throwaway(), settings.game.ruleset.name, settings.skill, settings.game.seed);
    let maps = [source.clone()];
    let options = settings.map_options.clone();
    let server = Server::start(&source, settings, (Ipv4Addr::LOCALHOST, 0).into(), &identity)?;
    let file = cub3d_server::create_picture(&args.output, ImageFormat::Gif, &maps, &options)?;
    // Drawing and encoding may fall behind the game, so they have a thread of their own.
    let (frames, queued) = mpsc::channel();
    let encoder = std::thread::spawn(move || encode(queued, args.size, file));
    writeln!(output(), "{mode} on {}, served at {}", source.file_name(), server.address())?;

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let _within = runtime.enter();
    let bots = (0..args.players).map(|index| {
        let dialer = Dialer {
            address: server.address().into(),
            identity: Identity::throwaway(),
            trust: Trust::Only(identity.fingerprint()),
            faults: Faults::default(),
        };
        let name = args.name.as_deref().filter(|_| index == 0).unwrap_or(NAMES[usize::from(index)]);
        let client = Client::new(dialer.start(), Login::named(name), AssetCache::in_memory());
        let demo = Demo::new(client, Brain::new(skill, seed.wrapping_add(index.into())));
        (App::new(demo, Default::default(), Graphics::default(), seed).0, LevelDecoder::default())
    });
    let mut bots: Vec<_> = bots.collect();
    runtime.block_on(play(&mut bots, args.seconds, frames))?;
    write!(output(), "\n{}", scores_as_text(bots[0].0.session()))?;
    drop(server);
    let encoded = encoder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    let count = encoded.with_context(|| format!("cannot write {}", args.output.display()))?;
    Ok(writeln!(output(), "wrote {count} frames to {}", args.output.display())?)
}

async fn play(bots: &mut [DemoBot], length: Duration, gif: Sender<BotViews>) -> anyhow::Result<()> {
    let (mut clock, mut played, mut filmed) = (Frames::new(), None, Duration::ZERO);
    while played.is_none_or(|played| played < length) {
        let elapsed = clock.next().await;
        for (app, decoder) in bots.iter_mut() {
            for request in app.frame(decoder.poll().into_iter().collect(), elapsed, None) {
                match request {
                    AppRequest::Decode(job) => decoder.start(job, true),
                    AppRequest::Fail(reason) => bail!("a bot could not play: {reason}"),
                    _ => {}
                }
            }
        }
        let views = || bots.iter().map(|(app, _)| app.view());
        let start = || views().all(|view| view.is_some()).then_some(Duration::ZERO);
        played = played.map(|played| played + elapsed).or_else(start);
        for line in bots[0].0.news().iter().filter_map(commentary) {
            writeln!(output(), "{:6.1} s  {line}", played.unwrap_or_default().as_secs_f64())?;
        }
        while played.is_some_and(|played| filmed <= played.min(length)) {
            // An encoder that has failed says why when it is joined.
            _ = gif.send(views().collect());
            filmed += FRAME_TIME;
        }
    }
    Ok(())
}

/// Returns the number of frames.
fn encode(frames: Receiver<BotViews>, size: WindowSize, file: File) -> anyhow::Result<usize> {
    let mut file = BufWriter::new(file);
    let mut gif = GifEncoder::new_with_speed(&mut file, PALETTE_SPEED);
    gif.set_repeat(Repeat::Infinite)?;
    let (mut graphics, mut pixels, mut count) = (Graphics::default(), vec![0; size.0 * size.1], 0);
    let mut fonts = SystemFonts::default();
    for views in frames {
        let mut window = Canvas::new(&mut pixels, size.0, size.1);
        for (place, view) in split_screen(window.bounds(), views.len()).zip(views) {
            let (Some(view), canvas) = (view, &mut window.view(place)) else { continue };
            view.draw(canvas, &mut graphics);
            if crate::shot::add_missing_fonts(&mut graphics.hud, &mut fonts) {
                view.draw(canvas, &mut graphics);
            }
            graphics.hud.draw_dividers(canvas, place);
        }
        let image = DynamicImage::from(crate::shot::picture(&pixels, size)).into_rgba8();
        let delay = Delay::from_saturating_duration(FRAME_TIME);
        gif.encode_frame(Frame::from_parts(image, 0, 0, delay))?;
        count += 1;
    }
    drop(gif);
    file.flush()?;
    Ok(count)
}

fn commentary(news: &News) -> Option<String> {
    Some(match news.clone() {
        News::Joined(name) => format!("{name} joined"),
        News::Left(name) => format!("{name} left"),
        News::Kill { killer, culprit, victim, .. } => match killer.map(|it| it.name).or(culprit) {
            Some(killer) => format!("{killer} killed {}", victim.name),
            None => format!("{} died", victim.name),
        },
        News::Exit(summary) => format!("{} is done", summary.map),
        News::Notice(text) => text,
        _ => return None,
    })
}

fn length(text: &str) -> Result<Duration, String> {
    let length = cub3d_cli::parse_seconds(text)?;
    let fits = length <= Duration::from_secs(MAX_SECONDS);
    fits.then_some(length).ok_or(format!("a demo lasts at most {MAX_SECONDS} seconds"))
}
