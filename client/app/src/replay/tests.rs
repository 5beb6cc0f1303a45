//! A replay as a viewer works it, with no window.

use super::*;
use crate::App;
use WindowEvent::{Pressed, Repeated};
use cub3d_core::{Nametag, News};
use cub3d_protocol::PlayerId;

const STEP: Duration = Duration::from_millis(100);

fn replay() -> Replay {
    let file = std::io::Cursor::new(include_bytes!("../../../../tests/kept/1.replay"));
    Replay::new(Playback::new(file).unwrap(), "1.replay".into())
}

#[test]
fn a_seek_clears_the_news() {
    let mut replay = replay();
    let mut news_after = |key| {
        let victim = Nametag {
            player: PlayerId(0),
            name: "Ada".into(),
            colour: Default::default(),
            team: None,
        };
        replay.feed = NewsFeed::default();
        replay.feed.add_news(News::Kill { killer: None, culprit: None, weapon: None, victim });
        replay.feed.add_news(News::Joined("Bo".into()));
        replay.press(Button::Key(key)).unwrap();
        replay.feed.kill_feed(None).count() + replay.feed.notices(false).len()
    };
    assert_eq!([Key::Left, Key::Right, Key::Home, Key::End].map(&mut news_after), [0; 4]);
    assert_eq!([Key::N, Key::Space].map(news_after), [2; 2]);
}

#[test]
fn keys_set_the_pace_a_held_space_pauses_once_and_esc_quits() {
    let mut app = App::new(replay(), Default::default(), Graphics::default(), 1).0;
    let mut steps = |event: fn(Button) -> WindowEvent, key| {
        let before = app.parts().0.playback.position();
        app.frame(vec![AppEvent::Window(event(Button::Key(key)))], STEP, None);
        (app.parts().0.playback.position() - before).div_duration_f64(STEP).round()
    };
    assert_eq!(
        [Key::Tab, Key::Up, Key::Down, Key::Space].map(|key| steps(Pressed, key)),
        [1.0, 2.0, 1.0, 0.0]
    );
    assert_eq!([steps(Repeated, Key::Space), steps(Pressed, Key::Space)], [0.0, 1.0]);

    let mut press = |key| app.frame(vec![AppEvent::Window(Pressed(Button::Key(key)))], STEP, None);
    assert!(matches!(press(Key::F11)[..], [AppRequest::Fullscreen(true)]));
    press(Key::End);
    assert!(matches!(press(Key::Escape)[..], [AppRequest::Quit]));
    assert!(app.parts().0.playback.is_at_end());
}
