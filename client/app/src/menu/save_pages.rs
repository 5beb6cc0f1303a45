//! The pages that save a game, and load or delete one. Each returns its title.

use super::builder::{MenuAction, Page, PageBuilder, PageResult};
use super::game_pages::MenuContext;
use crate::connection::ServerKind;
use crate::stored::{ListedSave, SaveName};
use cub3d_protocol::limits::MAX_NAME_CHARS;
use cub3d_protocol::plain_text;

pub fn save(page: &mut PageBuilder, typed: &mut String, context: &MenuContext) -> &'static str {
    let is_taken = |name: &str| {
        context.saves.iter().any(|it| matches!(&it.name, SaveName::Given(given) if given == name))
    };
    let numbered = (1..).map(|number| format!("Save {number}")).find(|name| !is_taken(name));
    let numbered = numbered.unwrap_or_default();
    let is_entered = page.text_field("Name", typed, MAX_NAME_CHARS, &numbered);
    let name = Some(plain_text(typed, MAX_NAME_CHARS)).filter(|it| !it.is_empty());
    let name = name.unwrap_or(numbered);
    let replaces = is_taken(&name);
    let help = match replaces {
        true => "There is a save of that name. Choose Replace to save over it.",
        false => "The game also saves itself: at each level and checkpoint, and when you quit.",
    };
    page.help(help);
    if page.main_button(if replaces { "Replace" } else { "Save" }) || (is_entered && !replaces) {
        page.act(MenuAction::Save(SaveName::Given(name)));
        typed.clear();
    }
    page.help(help);
    page.back();
    "Save the game"
}

pub fn load(page: &mut PageBuilder, context: &MenuContext) -> &'static str {
    if let Some(chosen) = list(page, context.saves) {
        page.act(MenuAction::Load(chosen.id.clone()));
    }
    if context.server_kind == ServerKind::Hosted {
        page.note("Your guests come along.");
    }
    if !context.saves.is_empty() {
        page.link("Delete a save", Page::Delete);
    }
    page.back();
    "Load a game"
}

/// `doomed` is the save that has been chosen once.
pub fn delete(
    page: &mut PageBuilder,
    doomed: &mut Option<String>,
    context: &MenuContext,
) -> &'static str {
    if let Some(chosen) = list(page, context.saves) {
        if let Some(id) = doomed.take_if(|id| *id == chosen.id) {
            page.act(MenuAction::Delete(id));
        } else {
            let question = format!("Choose it again to delete \"{}\" for good.", chosen.label());
            (*doomed, page.result) = (Some(chosen.id.clone()), Some(PageResult::Warn(question)));
        }
    }
    page.back();
    "Delete a save"
}

/// Returns the one that was chosen.
fn list<'a>(page: &mut PageBuilder, saves: &'a [ListedSave]) -> Option<&'a ListedSave> {
    if saves.is_empty() {
        page.note("Nothing is saved.");
    }
    let mut chosen = None;
    for save in saves {
        chosen = chosen.or(page.button(&save.label(), &save.age()).then_some(save));
        page.help(save.description());
    }
    chosen
}
