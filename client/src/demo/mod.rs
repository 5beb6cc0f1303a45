//! `cub3d demo`: the whole path from map to pixels, through a real server and QUIC, with no window.

mod film;
mod performer;

use crate::play::scores;
use crate::stage::{Unused, frame_size};
use anyhow::bail;
use cub3d_cli::{Frames, output};
use cub3d_core::{News, Phase};
use cub3d_cub::Source;
use cub3d_server::{GameFlags, Server};
use cub3d_transport::{Dialer, Faults, Identity, Trust};
use cub3d_world::modes::deathmatch;
use film::{FRAME_TIME, Film};
use image::ImageFormat;
use performer::Performer;
use std::io::Write;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::time::Duration;

const ARENA: &str = "maps/foundry.cub";
const NAMES: [&str; 4] = ["Rivet", "Gasket", "Piston", "Sprocket"];
const MAX_SECONDS: u64 = 600;

/// Watch bots play over QUIC, with no window: print what happens and write an animation
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d demo
  cub3d demo castle.cub -o castle.gif --seconds 30 --players 1")]
pub struct Args {
    /// The map to play [default: a deathmatch in a built-in arena]
    map: Option<PathBuf>,
    /// The animation to write. It may replace only a GIF file
    #[arg(short, long, value_name = "FILE.gif", default_value = "cub3d-demo.gif")]
    output: PathBuf,
    /// How long to play (at most 600)
    #[arg(long, value_name = "S", default_value = "10", value_parser = length)]
    seconds: Duration,
    /// The animation's size in pixels
    #[arg(long, value_name = "WxH", default_value = "640x360", value_parser = frame_size)]
    size: (usize, usize),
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
    _unused: Unused,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut settings = args.game.config();
    settings.map_options.is_private = true;
    let source = match &args.map {
        Some(path) => cub3d_server::Disk::map(Some(path)),
        None => {
            settings.game.ruleset = args.game.mode().unwrap_or(deathmatch::RULESET);
            Source::Builtin(ARENA.into())
        }
    };
    let (identity, mode, skill, seed) =
        (Identity::throwaway(), settings.game.ruleset.name, settings.skill, settings.game.seed);
    let maps = [std::slice::from_ref(&source), &settings.game.rotation].concat();
    let options = settings.map_options.clone();
    let server = Server::start(&source, settings, (Ipv4Addr::LOCALHOST, 0).into(), &identity)?;
    let file = cub3d_server::create_picture(&args.output, ImageFormat::Gif, &maps, &options)?;
    let mut film = Film::start(file, &args.output, args.size);
    writeln!(output(), "{mode} on {}, served at {}", source.file_name(), server.address())?;

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let _within = runtime.enter();
    let cast = (0..args.players).map(|index| {
        let dialer = Dialer {
            address: server.address().into(),
            identity: Identity::throwaway(),
            trust: Trust::Only(identity.fingerprint()),
            faults: Faults::default(),
        };
        let name = args.name.as_deref().filter(|_| index == 0).unwrap_or(NAMES[usize::from(index)]);
        Performer::join(dialer, name, skill, seed.wrapping_add(index.into()))
    });
    let mut cast: Vec<_> = cast.collect();
    runtime.block_on(perform(&mut cast, args.seconds, &mut film))?;
    write!(output(), "\n{}", scores::as_text(cast[0].session()))?;
    drop(server);
    let frames = film.finish()?;
    Ok(writeln!(output(), "wrote {frames} frames to {}", args.output.display())?)
}

async fn perform(cast: &mut [Performer], length: Duration, film: &mut Film) -> anyhow::Result<()> {
    let (mut frames, mut played, mut filmed) = (Frames::new(), None, Duration::ZERO);
    while played.is_none_or(|played| played < length) {
        let elapsed = frames.next().await;
        for performer in cast.iter_mut() {
            performer.advance(elapsed);
            if let Phase::Ended(reason) = performer.session().phase() {
                bail!("a bot could not play: {reason}");
            }
        }
        let all_in = cast.iter().all(|performer| performer.session().game().is_some());
        played = played.map(|played| played + elapsed).or(all_in.then_some(Duration::ZERO));
        let Some(played) = played else { continue };
        while let Some(news) = cast[0].poll_news() {
            if let Some(line) = commentary(news) {
                writeln!(output(), "{:6.1} s  {line}", played.as_secs_f64())?;
            }
        }
        while filmed <= played.min(length) {
            film.add(cast.iter_mut().map(Performer::shot).collect());
            filmed += FRAME_TIME;
        }
    }
    Ok(())
}

fn commentary(news: News) -> Option<String> {
    Some(match news {
        News::Joined(name) => format!("{name} joined"),
        News::Left(name) => format!("{name} left"),
        News::Kill { killer, culprit, victim } => match killer.map(|it| it.name).or(culprit) {
            Some(killer) => format!("{killer} killed {}", victim.name),
            None => format!("{} died", victim.name),
        },
        News::Exit(progress) => format!("{} is done", progress.map),
        News::Notice(text) => text,
        _ => return None,
    })
}

fn length(text: &str) -> Result<Duration, String> {
    let length = cub3d_cli::parse_seconds(text)?;
    let fits = length <= Duration::from_secs(MAX_SECONDS);
    fits.then_some(length).ok_or(format!("a demo lasts at most {MAX_SECONDS} seconds"))
}
