//! Changes values in a TOML text, and leaves its comments, order and spacing as they were typed.

use toml::{Table, Value};
use toml_edit::{Decor, DocumentMut, Item, TableLike};

/// `old` is what was understood of `text`. Only where `new` differs from it is the text touched.
pub fn patch(text: &str, old: &Table, new: &Table) -> Result<String, String> {
    let mut document = text.parse::<DocumentMut>().map_err(|it| it.message().to_owned())?;
    let mut homeless = String::new();
    patch_table(document.as_table_mut(), old, new, &mut homeless);
    document.set_trailing(homeless + document.trailing().as_str().unwrap_or(""));
    Ok(document.to_string())
}

/// Comments that have lost their place gather in `homeless`, for the end of the text.
fn patch_table(table: &mut dyn TableLike, old: &Table, new: &Table, homeless: &mut String) {
    for key in old.keys().filter(|key| !new.contains_key(*key)) {
        remove(table, key, homeless);
    }
    for (key, value) in new.iter().filter(|(key, value)| old.get(*key) != Some(value)) {
        // A value that was not understood may be a slip from what was meant, so it is kept.
        if let Some(item) = table.get(key).filter(|_| !old.contains_key(key)) {
            let was = item.clone().into_value().unwrap_or_else(|_| "".into());
            let was = format!("{key} ={was}");
            remove(table, key, homeless);
            homeless.extend(was.lines().map(|line| format!("# {line}\n")));
        }
        if let Value::Table(new) = value {
            if !table.get(key).is_some_and(Item::is_table_like) {
                let mut inner = toml_edit::Table::new();
                inner.set_implicit(true);
                table.insert(key, inner.into());
            }
            let old = old.get(key).and_then(Value::as_table).cloned().unwrap_or_default();
            if let Some(inner) = table.get_mut(key).and_then(Item::as_table_like_mut) {
                patch_table(inner, &old, new, homeless);
            }
        } else {
            let mut value: toml_edit::Value = value.to_string().parse().expect("it is TOML");
            match table.get_mut(key).and_then(Item::as_value_mut) {
                Some(stored) => {
                    value.decor_mut().clone_from(stored.decor());
                    *stored = value;
                }
                None => _ = table.insert(key, value.into()),
            }
        }
    }
}

/// The comments above a line may be about those below it too, so they stay.
fn remove(table: &mut dyn TableLike, key: &str, homeless: &mut String) {
    let above = |decor: &Decor| decor.prefix().and_then(|it| it.as_str()).unwrap_or("").to_owned();
    let comments = table.key(key).map(|key| above(key.leaf_decor())).filter(|it| it.contains('#'));
    let mut later = table.iter().skip_while(|(name, _)| *name != key).skip(1);
    let next = later.find(|(_, item)| item.is_value()).map(|(name, _)| name.to_owned());
    drop(later);
    table.remove(key);
    match (comments, next.and_then(|next| table.key_mut(&next))) {
        (Some(comments), Some(mut next)) => {
            let comments = comments + &above(next.leaf_decor());
            next.leaf_decor_mut().set_prefix(comments);
        }
        (comments, _) => homeless.extend(comments),
    }
}
