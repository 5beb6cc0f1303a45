//! The built-in definitions: what stands in for all that a map leaves undefined, and the names by
//! which any map can use the rest.

use crate::keys::Keys;
use crate::text::{self, Definition, Definitions, Id, Key, KeyTable, TextKind, Type};
use crate::{LoadReport, Project, Source};
use std::sync::LazyLock;

/// The one symbol of `flag.cub`.
pub const KIT_FLAG: Id = Id::Kit('F');

/// The files in `assets/kit` that declare its names, in the order that they are listed in.
const NAME_FILES: [&str; 4] = ["names.cub", "arsenal.cub", "bestiary.cub", "scenery.cub"];

pub static KIT: LazyLock<Kit> = LazyLock::new(|| {
    let mut definitions = read(["kit.cub", "flag.cub"].iter().chain(&NAME_FILES));
    // The player's poses with the guns that must be found are for those guns, and not for a map's
    // own item with the same symbol.
    let scoped = |(key, pose): (&Key, &Definition)| {
        let item = key.item?.symbol().map(Id::Kit).or(key.item);
        Some((Key { item, ..*key }, pose.clone()))
    };
    let poses: KeyTable = definitions.table(None).iter().filter_map(scoped).collect();
    // A map that has not asked for the kit gets these as they are before the kit adjusts them.
    definitions.0.extend(read(&["player.cub", "classic.cub"]).0);
    definitions.0.entry(None).or_default().extend(poses);
    let alias = |name| match definitions.model_of(name)? {
        Id::Kit(symbol) => Some((name, symbol)),
        _ => None,
    };
    let is_bare = |name: &Id| definitions.table(Some(*name)).len() == 1;
    Kit { aliases: definitions.declared().filter(is_bare).filter_map(alias).collect(), definitions }
});

pub struct Kit {
    pub definitions: Definitions,
    /// The names that are no more than another way to write a symbol.
    aliases: Vec<(Id, char)>,
}

fn read<'a>(files: impl IntoIterator<Item = &'a &'a str>) -> Definitions {
    let text = files.into_iter().map(|file| format!("INCLUDE assets/kit/{file}\n")).collect();
    let source = Source::Text { name: "kit".into(), text };
    let kit = text::read(TextKind::Kit, &source, Project::default(), &mut LoadReport::default());
    kit.map(|kit| kit.definitions).unwrap_or_default()
}

impl Kit {
    /// The keys with no prefix.
    pub fn defaults(&self) -> &KeyTable {
        self.definitions.table(None)
    }

    pub fn table(&self, symbol: char) -> &KeyTable {
        self.definitions.table(Some(Id::Kit(symbol)))
    }

    pub fn names(&self) -> impl Iterator<Item = Id> {
        self.definitions.declared().filter(|id| matches!(id, Id::Name(_)))
    }

    pub fn symbol_named(&self, name: Id) -> Option<char> {
        self.aliases.iter().find(|alias| alias.0 == name).map(|alias| alias.1)
    }

    pub fn name_of(&self, symbol: char) -> Option<Id> {
        self.aliases.iter().find(|alias| alias.1 == symbol).map(|alias| alias.0)
    }

    /// A map can write the kit's own symbols only by name.
    pub fn as_written(&self, id: Id) -> Id {
        if let Id::Kit(symbol) = id { self.name_of(symbol).unwrap_or(id) } else { id }
    }
}

/// One thing that `x_LIKE` can name.
#[derive(Clone, Debug)]
pub struct KitName {
    pub name: String,
    /// As `TYPE` spells it.
    pub type_name: &'static str,
    /// The comment on its line.
    pub description: String,
    /// The symbol that it is made from, or that of the drop that holds it.
    pub symbol: Option<char>,
    /// In a map that includes the kit, `symbol` means just this.
    pub(crate) is_its_symbol: bool,
    /// The built-in picture of it from the front.
    pub picture: Option<String>,
}

/// Those that have a comment, in the order of their files and lines.
pub fn kit_names() -> &'static [KitName] {
    static NAMES: LazyLock<Vec<KitName>> = LazyLock::new(|| {
        let mut names: Vec<_> = KIT.names().filter_map(describe).collect();
        names.sort_by_key(|(line, _)| *line);
        names.into_iter().map(|(_, name)| name).collect()
    });
    &NAMES
}

/// Also gives the numbers of its file and its line.
fn describe(name: Id) -> Option<((usize, usize), KitName)> {
    let definitions = &KIT.definitions;
    let entry = definitions.get(Some(name), "LIKE").or(definitions.get(Some(name), "TYPE"))?;
    let (number, line, _) = entry.word.line();
    let file = entry.word.document.source.file_name();
    let file = NAME_FILES.iter().position(|it| *it == file)?;
    let description = line.split_once(" # ")?.1.to_owned();
    let model = definitions.model_of(name);
    let lineage = || std::iter::successors(Some(name), |id| definitions.model_of(*id));
    let is = lineage().find_map(|id| definitions.type_of(id))?;

    // Such a name repeats a symbol that every map has.
    let built_in = description.strip_prefix("The same as ").and_then(|it| it.parse().ok());
    let holds =
        |drop: &Id| definitions.get(Some(*drop), "ITEM").map(|it| it.value.id()) == Some(model);
    let placed = if is.is_item() { definitions.declared().find(holds) } else { model };
    let placed = placed.filter(|id| matches!(id, Id::Kit(_)));
    // The kit's own `lights.cub` gives its symbols these.
    let is_light = |key: &Key| matches!(key.name, "LIKE" | "LIGHT" | "LIGHT_RADIUS" | "GLOW");
    let is_its_symbol = built_in.is_some() || definitions.table(Some(name)).keys().all(is_light);

    let looks_like = built_in.map(Id::Kit).or((is == Type::Flag).then_some(KIT_FLAG));
    let keys = Keys::new(lineage().chain(looks_like).map(|id| definitions.table(Some(id))));
    let keys = keys.or((is == Type::Wall).then(|| KIT.defaults()));
    let single = ["DOOR_SPRITE", "NO", "STILL_SPRITE", "ICON_SPRITE", "F"].map(Key::from);
    let mut fronts = keys
        .numbered("STILL_<n>_SPRITE".into())
        .pop()
        .filter(|_| is != Type::Wall)
        .into_iter()
        .chain(single);
    let frames = fronts.find_map(|key| keys.get(key)).map(|entry| entry.span.text());
    let kit_name = KitName {
        name: name.to_string(),
        type_name: is.name(),
        description,
        symbol: built_in.or(placed.map(Id::initial)),
        is_its_symbol,
        picture: frames.and_then(|frames| frames.split(':').next()).map(str::to_owned),
    };
    Some(((file, number), kit_name))
}

pub const KIT_DOOR: char = 'D';

/// The kit's symbol that stands in for a symbol that bonus maps commonly use.
pub fn stand_in(symbol: char) -> Option<char> {
    let is_own = |symbol: &char| "23456789opq.(*@)/".contains(*symbol);
    match symbol {
        'A' | 'D' | 'd' => Some(KIT_DOOR),
        _ if is_own(&symbol) => Some(symbol),
        _ if symbol.is_ascii_lowercase() || symbol.is_ascii_punctuation() => {
            let others = ('a'..='z').chain(('!'..='~').filter(char::is_ascii_punctuation));
            let others = others.filter(|other| !is_own(other) && *other != 'd');
            others.zip(('2'..='9').cycle()).find(|(other, _)| *other == symbol).map(|pair| pair.1)
        }
        _ => None,
    }
}
