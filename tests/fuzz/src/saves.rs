//! Saved games, which are passed from one player to another.

use crate::pair::{MAP, Pair};
use crate::{Target, assert_printable, damage};
use cub3d_host::{Kept, SavedGame};
use serde_json::Value;
use std::sync::LazyLock;

pub const SAVE: Target = Target { name: "save", check, seeds };

static SAVED: LazyLock<Value> = LazyLock::new(|| {
    let mut pair = campaign();
    pair.play(70);
    serde_json::to_value(pair.host.save().expect("the player lives")).expect("a save is JSON")
});

fn campaign() -> Pair {
    let mut pair = Pair::new(MAP.clone(), |_| {});
    pair.host.keep_campaigns(Kept::ThisOne, 1);
    pair
}

/// An input is a save, or else edits to one. What is accepted can be played on, and saved again.
fn check(input: &[u8]) -> bool {
    let text = if input.starts_with(b"{") {
        String::from_utf8_lossy(input).into()
    } else {
        let mut save = SAVED.clone();
        damage::json(&mut save, input);
        save.to_string()
    };
    let opened = SavedGame::decode(&text).and_then(|save| {
        save.players().chain(save.whereabouts().map(|it| it.0)).for_each(assert_printable);
        save.open(MAP.clone(), |_, _| Ok(MAP.clone()))
    });
    let mut pair = campaign();
    if let Err(cause) = opened.and_then(|save| pair.host.resume(save)) {
        assert_printable(&cause);
        return false;
    }
    pair.play(40);
    assert!(pair.session.game().is_some(), "the player was dropped");
    if let Ok(again) = pair.host.save() {
        assert_eq!(SavedGame::decode(&again.encode()), Ok(again));
    }
    true
}

fn seeds() -> Vec<Vec<u8>> {
    vec![Vec::new(), SAVED.to_string().into(), include_bytes!("../../kept/1.save").into()]
}
