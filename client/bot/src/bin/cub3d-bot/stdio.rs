//! One player that another program drives, a line of JSON at a time.

use crate::Args;
use crate::state_line::{chat_line, state_line};
use anyhow::{Context, bail, ensure};
use cub3d_cli::Frames;
use cub3d_core::{Client, Game, Phase};
use cub3d_sim::{Angle, Input, SLOTS};
use serde::Deserialize;
use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, TryRecvError};

const MAX_LINE_BYTES: u64 = 4_096;
/// Past this many lines of chat between two states, the oldest are lost.
const MAX_CHAT_LINES: usize = 256;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StateLine {
    ticks: Option<u32>,
    forward: f64,
    strafe: f64,
    yaw: Option<f64>,
    sprint: bool,
    fire: bool,
    #[serde(rename = "use")]
    action: bool,
    slot: Option<u8>,
    say: Option<String>,
}

/// A line being carried out.
#[derive(Default)]
struct InputLine {
    line: StateLine,
    ticks_left: u32,
    /// Idle ticks since its last. When no more than these are unconfirmed, it is done.
    ticks_after: usize,
}

pub async fn run(args: &Args) -> anyhow::Result<()> {
    let mut client = args.connect(None)?;
    let interrupted = cub3d_cli::interruption()?;
    let outcome = tokio::select! {
        outcome = drive(&mut client) => outcome,
        _ = interrupted => Ok(()),
    };
    tokio::time::sleep(client.leave()).await;
    outcome
}

async fn drive(client: &mut Client) -> anyhow::Result<()> {
    let (lines, mut frames) = (read_lines(), Frames::new());
    // An order of no ticks is done on joining, which prints the first state.
    let mut order = Some(InputLine::default());
    let mut chat = VecDeque::new();
    loop {
        client.advance(frames.next().await, |game, _| {
            order.as_mut().map(|order| order.input(game)).unwrap_or_default()
        });
        chat.extend(std::iter::from_fn(|| client.session_mut().poll_news()).filter_map(chat_line));
        chat.drain(..chat.len().saturating_sub(MAX_CHAT_LINES));
        let game = match client.session().phase() {
            Phase::Ended(reason) => bail!(reason.clone()),
            Phase::Playing(game) => game,
            _ => continue,
        };
        if order
            .take_if(|order| order.ticks_left == 0 && game.unconfirmed() <= order.ticks_after)
            .is_some()
        {
            let state = state_line(client.session(), game, chat.drain(..).collect());
            writeln!(io::stdout(), "{state}").context("cannot print the state")?;
        }
        if order.is_none() {
            order = match lines.try_recv() {
                Ok(order) => Some(order?),
                Err(TryRecvError::Empty) => None,
                Err(TryRecvError::Disconnected) => return Ok(()),
            };
            if let Some(text) = order.as_mut().and_then(|order| order.line.say.take()) {
                client.session_mut().say(0, &text);
            }
        }
    }
}

impl InputLine {
    fn parse(text: &str) -> anyhow::Result<InputLine> {
        ensure!(text.len() as u64 <= MAX_LINE_BYTES, "it is over {MAX_LINE_BYTES} bytes long");
        let line: StateLine = serde_json::from_str(text.trim_start_matches('\u{FEFF}'))?;
        let is_slot = |slot: u8| (1..=SLOTS).contains(&slot.into());
        ensure!(line.slot.is_none_or(is_slot), "slot must be from 1 to {SLOTS}");
        Ok(InputLine { ticks_left: line.ticks.unwrap_or(1), ticks_after: 0, line })
    }

    fn input(&mut self, game: &Game) -> Input {
        let (Some(me), 1..) = (game.seat(0), self.ticks_left) else {
            self.ticks_after += 1;
            return Input::default();
        };
        self.ticks_left -= 1;
        let line = &mut self.line;
        Input {
            forward: Input::axis(line.forward),
            strafe: Input::axis(line.strafe),
            turn: line.yaw.map_or(Angle(0), |yaw| Angle::from_degrees(yaw) - me.body.yaw),
            sprint: line.sprint,
            trigger: line.fire,
            action: std::mem::take(&mut line.action),
            drop: false,
            select: line.slot.map(|slot| slot - 1),
        }
    }
}

/// Reads on a thread, so that the player stays in the game while the other program thinks.
fn read_lines() -> Receiver<anyhow::Result<InputLine>> {
    let (sender, orders) = mpsc::sync_channel(1);
    std::thread::spawn(move || {
        for number in 1_u64.. {
            let mut text = String::new();
            let order = match io::stdin().lock().take(MAX_LINE_BYTES + 1).read_line(&mut text) {
                Ok(0) => return,
                Ok(_) if text.trim().is_empty() => continue,
                Ok(_) => InputLine::parse(&text),
                Err(error) => Err(error.into()),
            };
            if sender.send(order.with_context(|| format!("input line {number}"))).is_err() {
                return;
            }
        }
    });
    orders
}
