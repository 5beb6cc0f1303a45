//! Damage that keeps a format's syntax. Flipped bytes seldom get past a parser, to what it trusts.

use arbitrary::{Result, Unstructured};
use serde_json::Value;

/// The edges of the types that a number is read into.
const EDGES: [i64; 12] = [
    0,
    1,
    -1,
    127,
    255,
    256,
    32_767,
    65_535,
    65_536,
    i32::MIN as i64,
    i32::MAX as i64,
    u32::MAX as i64,
];
const MAX_EDITS: usize = 16;

pub fn bytes(bytes: &mut [u8], edits: &[u8]) {
    for &[low, high, byte] in edits.as_chunks().0 {
        bytes[usize::from(u16::from_le_bytes([low, high])) % bytes.len()] = byte;
    }
}

pub fn json(value: &mut Value, edits: &[u8]) {
    let edits = &mut Unstructured::new(edits);
    for _ in 0..MAX_EDITS {
        if edits.is_empty() || edit(value, edits).is_err() {
            break;
        }
    }
}

/// Each byte picks a way down the tree, until one says what to do there.
fn edit(value: &mut Value, edits: &mut Unstructured) -> Result<()> {
    let choice = edits.arbitrary::<u8>()?;
    match (choice, &mut *value) {
        (255, _) => *value = Value::Null,
        (254, Value::Array(items)) => items.clear(),
        (253, Value::Array(items)) => _ = items.remove(edits.choose_index(items.len())?),
        (252, Value::Array(items)) => items.push(edits.choose(items)?.clone()),
        (251, Value::Array(items)) => {
            let from = edits.choose(items)?.clone();
            let to = edits.choose_index(items.len())?;
            items[to] = from;
        }
        (_, Value::Array(items)) if !items.is_empty() => {
            let index = usize::from(choice) % items.len();
            edit(&mut items[index], edits)?;
        }
        (_, Value::Object(fields)) if !fields.is_empty() => {
            let index = usize::from(choice) % fields.len();
            edit(fields.values_mut().nth(index).expect("it is in range"), edits)?;
        }
        (_, Value::Bool(flag)) => *flag ^= true,
        (_, Value::String(text)) => {
            *text = String::from_utf8_lossy(edits.bytes(usize::from(choice % 16))?).into();
        }
        (_, Value::Array(items)) => items.push(number(choice, 0, edits)?),
        _ => *value = number(choice, value.as_i64().unwrap_or(0), edits)?,
    }
    Ok(())
}

fn number(choice: u8, old: i64, edits: &mut Unstructured) -> Result<Value> {
    Ok(match choice % 6 {
        0 | 1 => (*edits.choose(&EDGES)?).into(),
        2 => old.wrapping_add(edits.arbitrary::<i8>()?.into()).into(),
        3 => edits.arbitrary::<u8>()?.into(),
        4 => edits.arbitrary::<i32>()?.into(),
        _ => edits.arbitrary::<f32>()?.into(),
    })
}
