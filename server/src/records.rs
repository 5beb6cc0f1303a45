//! Writes rounds' results and best scores. A thread does it, so a slow disk never stalls the game.

use cub3d_cli::storage;
use cub3d_host::{BestScores, RoundResult, TEAM_NAMES};
use cub3d_protocol::{Goal, Objective, Sides, Winner};
use serde_json::{Value, json};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::JoinHandle;

/// If the disk falls this far behind, further records are lost.
const MAX_WAITING: usize = 1_024;

type Job = Box<dyn FnOnce() + Send>;

/// Dropping it waits until all is written.
#[derive(Default)]
pub struct Records(Option<(SyncSender<Job>, JoinHandle<()>)>);

/// A file that cannot be read is no reason not to play, and is left as it is.
pub fn read_best_scores(path: &Path) -> BestScores {
    let file = storage::read(path).inspect_err(|error| tracing::warn!("{error}"));
    file.ok().flatten().unwrap_or_default()
}

/// It is opened for each line, so it may be moved away while the server runs.
pub fn open_results(path: &Path) -> io::Result<File> {
    File::options().append(true).create(true).open(path)
}

impl Records {
    pub fn add_result(&mut self, path: PathBuf, result: RoundResult) {
        self.hand(Box::new(move || {
            let line = format!("{}\n", result_line(&result));
            if let Err(cause) = open_results(&path).and_then(|mut it| it.write_all(line.as_bytes()))
            {
                tracing::error!(
                    result = line.trim_end(),
                    "cannot write {}: {cause}",
                    path.display()
                );
            }
        }));
    }

    /// Another server may share the file, so the higher score stays.
    pub fn add_best_scores(&mut self, path: PathBuf, news: BestScores) {
        self.hand(Box::new(move || {
            let stored = storage::update(&path, |file: &mut BestScores| {
                file.merge(&news);
                Ok(())
            });
            stored.unwrap_or_else(|error| tracing::warn!("a best score is not saved: {error}"));
        }));
    }

    fn hand(&mut self, job: Job) {
        let (jobs, _) = self.0.get_or_insert_with(|| {
            let (jobs, waiting) = mpsc::sync_channel::<Job>(MAX_WAITING);
            (jobs, std::thread::spawn(move || waiting.into_iter().for_each(|job| job())))
        });
        if jobs.try_send(job).is_err() {
            tracing::error!("a result or a best score is lost: the disk does not keep up");
        }
    }
}

impl Drop for Records {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.0.take() {
            drop(jobs);
            _ = thread.join();
        }
    }
}

fn result_line(RoundResult { map, mode, seconds, round, players }: &RoundResult) -> Value {
    let team_name = |team: u8| TEAM_NAMES[usize::from(team)];
    let winner = match round.winner {
        Some(Winner::Team(team)) => Some(team_name(team)),
        Some(Winner::Player(id)) => players.iter().find(|it| it.0 == id).map(|it| &*it.1.name),
        Some(Winner::Nobody) | None => None,
    };
    let players = players.iter().map(|(_, profile, tally)| {
        let team = profile.team.filter(|_| mode.sides == Sides::Teams).map(team_name);
        json!({ "name": profile.name, "team": team, "kills": tally.kills, "deaths": tally.deaths })
    });
    let mut line = json!({
        "map": map,
        "mode": mode.name,
        "seconds": seconds,
        "winner": winner,
        "players": players.collect::<Value>(),
    });
    if mode.goal == Goal::Captures {
        line["captures"] = TEAM_NAMES.into_iter().zip(round.captures).collect();
    }
    if let Objective::Wave(wave) = round.objective {
        (line["wave"], line["score"]) = (wave.number.into(), wave.score.into());
    }
    line
}
