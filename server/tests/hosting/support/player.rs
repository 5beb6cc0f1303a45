//! A real client on a thread, which writes down what happens to it.

use super::{Browser, Transcript};
use cub3d_cli::Frames;
use cub3d_core::{AssetCache, Client, Login, News, Phase};
use cub3d_protocol::Link;
use cub3d_sim::Input;
use cub3d_transport::{Dialer, Faults, Identity, Trust};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

/// It leaves the game when it is dropped.
pub struct Player {
    pub saw: Transcript,
    chat: mpsc::Sender<String>,
}

impl Player {
    pub fn join(address: impl ToString, name: &str) -> Player {
        Player::join_as(address, Login::named(name), &Identity::throwaway())
    }

    pub fn join_as(address: impl ToString, login: Login, identity: &Identity) -> Player {
        let (address, identity) = (address.to_string().parse().unwrap(), identity.clone());
        let dialer = Dialer { address, identity, trust: Trust::Anyone, faults: Faults::default() };
        Player::start(move || dialer.start(), login)
    }

    pub fn in_browser(browser: &Browser, login: Login) -> Player {
        let browser = browser.clone();
        Player::start(move || browser.start(Duration::ZERO), login)
    }

    fn start<L: Link + 'static>(dial: impl FnOnce() -> L + Send + 'static, login: Login) -> Player {
        let (saw, (chat, to_say)) = (Transcript::default(), mpsc::channel());
        let diary = saw.clone();
        std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.unwrap().block_on(async { play(dial(), login, diary, to_say).await });
        });
        Player { saw, chat }
    }

    #[track_caller]
    pub fn playing(self) -> Player {
        self.saw.expect("playing ");
        self
    }

    pub fn say(&self, text: &str) {
        self.chat.send(text.to_owned()).unwrap();
    }
}

async fn play(link: impl Link + 'static, login: Login, saw: Transcript, to_say: Receiver<String>) {
    let mut client = Client::new(link, login, AssetCache::levels_only());
    let (mut frames, mut last_phase) = (Frames::new(), String::new());
    loop {
        client.advance(frames.next().await, |_, _| Input::default());
        let route = client.route();
        let session = client.session_mut();
        while let Some(news) = session.poll_news() {
            match news {
                News::Notice(text) => saw.push(format!("notice: {text}")),
                News::Reply(text) => saw.push(format!("reply: {text}")),
                News::Chat { text, .. } => saw.push(format!("chat: {text}")),
                _ => {}
            }
        }
        let phase = match session.phase() {
            Phase::Playing(game) => {
                format!("playing {} in {}", game.mode().name, game.level().name)
            }
            Phase::Reconnecting(cause) => format!("reconnecting: {cause}"),
            Phase::Ended(cause) => format!("ended: {cause}"),
            _ => "waiting".to_owned(),
        };
        if std::mem::replace(&mut last_phase, phase.clone()) != phase {
            if phase.starts_with("playing") {
                saw.push(format!("connected {route}"));
                saw.push(format!("the best score is {}.", session.round().best_score));
            }
            saw.push(phase);
        }
        match to_say.try_recv() {
            Ok(text) => session.say(0, &text),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return tokio::time::sleep(client.leave()).await,
        }
    }
}
