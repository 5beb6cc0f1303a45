//! A player's saved games: what each is stored as, which are kept, and how they are listed.

use cub3d_app::stored::{ListedSave, SaveContents, SaveName};
use cub3d_host::SavedGame;
use cub3d_protocol::Hash;
use std::cmp::Reverse;
use std::time::Duration;

const QUICK: &str = "quick";
const AUTO: &str = "auto-";
const NAMED: &str = "named-";
/// For each first map, so that trying out a map of one's own pushes no campaign out.
const MAX_AUTOSAVES: usize = 10;
const MAX_NAMED_SAVES: usize = 100;
/// A scoreboard's worth. A server that is open for long meets many more.
const MAX_LISTED_PLAYERS: usize = 8;

/// Texts under names: the files of a folder, or what a browser keeps. An error is for the player.
pub trait SaveStore {
    fn ids(&self) -> Vec<String>;
    fn read(&self, id: &str) -> Result<String, String>;
    /// Whole or not at all.
    fn write(&self, id: &str, text: &str) -> Result<(), String>;
    fn remove(&self, id: &str) -> Result<(), String>;
    /// The time since 1970.
    fn now(&self) -> Duration;
}

#[derive(Clone)]
pub struct Saves<S>(pub S);

impl<S: SaveStore> Saves<S> {
    /// The latest first, and last those that cannot be opened.
    pub fn list(&self) -> Vec<ListedSave> {
        let listed = |(id, game): (String, Result<SavedGame, String>)| {
            let name = match game.as_ref().ok().and_then(|it| it.name.clone()) {
                _ if id == QUICK => SaveName::Quick,
                _ if id.starts_with(AUTO) => SaveName::Auto,
                given => SaveName::Given(given.unwrap_or_else(|| cub3d_cub::printable(&id))),
            };
            ListedSave { id, name, contents: game.map(|game| self.contents(&game)) }
        };
        self.read_all("").into_iter().map(listed).collect()
    }

    /// Playing on from a named save is a new playthrough, whose autosaves replace no later ones.
    pub fn load(&self, id: &str, new_playthrough: u32) -> Result<SavedGame, String> {
        let mut game = self.read(id)?;
        if id != QUICK && !id.starts_with(AUTO) {
            game.playthrough = new_playthrough;
        }
        Ok(game)
    }

    /// Each playthrough has an autosave of its own, so a new game replaces no older one's.
    pub fn save(&self, mut game: SavedGame, name: SaveName) -> Result<(), String> {
        let id = match &name {
            SaveName::Auto => format!("{AUTO}{:08x}", game.playthrough),
            SaveName::Quick => QUICK.to_owned(),
            SaveName::Given(name) => {
                format!("{NAMED}{:.16}", Hash::of(name.as_bytes()).to_string())
            }
        };
        let ids = self.0.ids();
        let is_new = !ids.contains(&id);
        if let SaveName::Given(name) = &name {
            if is_new && ids.iter().filter(|it| it.starts_with(NAMED)).count() >= MAX_NAMED_SAVES {
                return Err(format!("there are {MAX_NAMED_SAVES} named saves; delete one first"));
            }
            game.name = Some(name.clone());
        }
        game.saved_at = self.0.now().as_millis() as u64;
        self.0.write(&id, &game.encode())?;
        if is_new && name == SaveName::Auto {
            let is_older = |(other, it): &(String, Result<SavedGame, _>)| {
                *other != id && it.as_ref().is_ok_and(|it| it.first_map() == game.first_map())
            };
            let older = self.read_all(AUTO).into_iter().filter(is_older);
            older.skip(MAX_AUTOSAVES - 1).for_each(|(id, _)| _ = self.0.remove(&id));
        }
        Ok(())
    }

    fn read(&self, id: &str) -> Result<SavedGame, String> {
        let game = self.0.read(id).and_then(|text| SavedGame::decode(&text));
        game.map_err(|cause| format!("the save cannot be opened: {cause}"))
    }

    fn read_all(&self, prefix: &str) -> Vec<(String, Result<SavedGame, String>)> {
        let ids = self.0.ids().into_iter().filter(|id| id.starts_with(prefix));
        let mut games: Vec<_> = ids.map(|id| (id.clone(), self.read(&id))).collect();
        games.sort_by_key(|(_, game)| Reverse(game.as_ref().ok().map(|it| it.saved_at)));
        games
    }

    fn contents(&self, game: &SavedGame) -> SaveContents {
        let (level, seconds_played) = game.whereabouts().unwrap_or_default();
        SaveContents {
            level: level.to_owned(),
            seconds_played,
            difficulty: game.difficulty.to_string(),
            players: game.players().take(MAX_LISTED_PLAYERS).map(str::to_owned).collect(),
            age: self.0.now().saturating_sub(Duration::from_millis(game.saved_at)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::{Cell, RefCell};
    use std::collections::BTreeMap;

    /// Its clock moves a minute each time that it is read.
    #[derive(Default)]
    struct InMemory(RefCell<BTreeMap<String, String>>, Cell<u64>);

    impl SaveStore for InMemory {
        fn ids(&self) -> Vec<String> {
            self.0.borrow().keys().cloned().collect()
        }
        fn read(&self, id: &str) -> Result<String, String> {
            self.0.borrow().get(id).cloned().ok_or("it is gone".into())
        }
        fn write(&self, id: &str, text: &str) -> Result<(), String> {
            self.0.borrow_mut().insert(id.into(), text.into());
            Ok(())
        }
        fn remove(&self, id: &str) -> Result<(), String> {
            self.0.borrow_mut().remove(id);
            Ok(())
        }
        fn now(&self) -> Duration {
            Duration::from_mins(self.1.replace(self.1.get() + 1))
        }
    }

    fn game(playthrough: u32, first: &str) -> SavedGame {
        let text = include_str!("../../../tests/kept/1.save").replacen("hub.cub", first, 1);
        let mut game = SavedGame::decode(&text).unwrap();
        game.playthrough = playthrough;
        game
    }

    #[test]
    fn new_games_push_out_only_the_oldest_autosaves_of_the_same_map() {
        let saves = Saves(InMemory::default());
        saves.save(game(99, "hub.cub"), SaveName::Auto).unwrap();
        saves.save(game(0, "mine.cub"), SaveName::Quick).unwrap();
        (0..12).for_each(|run| saves.save(game(run, "mine.cub"), SaveName::Auto).unwrap());
        let listed = saves.list().into_iter().map(|it| saves.load(&it.id, 7).unwrap().playthrough);
        assert_eq!(listed.collect::<Vec<_>>(), [11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 0, 99]);
    }

    #[test]
    fn any_name_will_do_and_a_named_save_starts_a_playthrough_of_its_own() {
        let saves = Saves(InMemory::default());
        let names = ["../quick", "CON", "con", "../quick"].map(|it| SaveName::Given(it.into()));
        names.iter().for_each(|name| saves.save(game(1, "hub.cub"), name.clone()).unwrap());
        let listed = saves.list();
        assert!(listed.iter().map(|it| &it.name).eq(names[1..].iter().rev()));
        assert_eq!(saves.load(&listed[0].id, 7).unwrap().playthrough, 7);
    }

    #[test]
    fn a_damaged_save_is_listed_last_with_its_fault_and_is_never_pushed_out() {
        let saves = Saves(InMemory::default());
        saves.0.write("auto-cut", &game(0, "hub.cub").encode()[..99]).unwrap();
        (0..12).for_each(|run| saves.save(game(run, "hub.cub"), SaveName::Auto).unwrap());
        let last = saves.list().pop().unwrap();
        assert!(last.id == "auto-cut" && last.contents.unwrap_err().contains("damaged"));
    }
}
