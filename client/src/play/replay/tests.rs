//! A replay as a viewer works it, with no window.

use super::controls::Controls;
use super::showing::Showing;
use crate::Cli;
use clap::Parser;
use cub3d_core::{Nametag, News, Playback};
use cub3d_platform::{Button, Event, Key};
use cub3d_protocol::PlayerId;
use std::time::Duration;

#[test]
fn a_seek_clears_the_news_and_a_held_space_pauses_once() {
    let folder = tempfile::tempdir().unwrap();
    let [gif, replays] = ["demo.gif", "replays"].map(|name| folder.path().join(name));
    let line = "cub3d demo --seconds 0.2 --size 16x9 --players 1 --record".split(' ');
    let line = line.chain([replays.to_str().unwrap(), "-o", gif.to_str().unwrap()]);
    let Some(crate::Command::Demo(demo)) = Cli::parse_from(line).command else { unreachable!() };
    crate::demo::run(demo).unwrap();
    let file = std::fs::read_dir(replays).unwrap().next().unwrap().unwrap().path();
    let (mut showing, mut controls) = (
        Showing::new(Playback::new(std::fs::File::open(&file).unwrap()).unwrap()),
        Controls::new(),
    );

    let mut news_after = |key| {
        let victim =
            Nametag { player: PlayerId(0), name: "Ada".into(), colour: Default::default() };
        showing.bulletins = Default::default();
        showing.bulletins.hear(News::Kill { killer: None, culprit: None, victim });
        showing.bulletins.hear(News::Joined("Bo".into()));
        controls.obey(Event::Pressed(Button::Key(key)), &mut showing).unwrap();
        showing.bulletins.kill_feed(None).count() + showing.bulletins.notices(false).len()
    };
    assert_eq!([Key::Left, Key::Right, Key::Home, Key::End].map(&mut news_after), [0; 4]);
    assert_eq!([Key::N, Key::Space].map(news_after), [2; 2]);

    controls.obey(Event::Repeated(Button::Key(Key::Space)), &mut showing).unwrap();
    assert_eq!(controls.scaled(Duration::from_secs(1)), Duration::ZERO);
}
