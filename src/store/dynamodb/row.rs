//! How an item looks in the table: the same five columns as in SQLite.

use std::collections::HashMap;
use std::str::FromStr;

use aws_sdk_dynamodb::types::AttributeValue;

use crate::store::{Item, Key, StoreError, Version};

pub(super) type Row = HashMap<String, AttributeValue>;

pub(super) fn number(value: impl ToString) -> AttributeValue {
    AttributeValue::N(value.to_string())
}

pub(super) fn of_key(key: &Key) -> Row {
    Row::from([
        ("pk".into(), AttributeValue::S(key.pk.clone())),
        ("sk".into(), AttributeValue::S(key.sk.clone())),
    ])
}

pub(super) fn of_item(item: Item) -> Row {
    let mut row = of_key(&item.key);
    row.insert("version".into(), number(item.version.0));
    row.insert("value".into(), AttributeValue::S(item.value));
    row.extend(item.expires.map(|expires| ("expires".into(), number(expires))));
    row
}

pub(super) fn into_key(mut row: Row) -> Result<Key, StoreError> {
    Ok(Key { pk: take_text(&mut row, "pk")?, sk: take_text(&mut row, "sk")? })
}

pub(super) fn into_item(mut row: Row) -> Result<Item, StoreError> {
    Ok(Item {
        version: Version(read_number(&row, "version")?.ok_or_else(|| unreadable("version"))?),
        expires: read_number(&row, "expires")?,
        value: take_text(&mut row, "value")?,
        key: into_key(row)?,
    })
}

fn take_text(row: &mut Row, name: &str) -> Result<String, StoreError> {
    match row.remove(name) {
        Some(AttributeValue::S(text)) => Ok(text),
        _ => Err(unreadable(name)),
    }
}

fn read_number<T: FromStr>(row: &Row, name: &str) -> Result<Option<T>, StoreError> {
    let parse = |value: &AttributeValue| value.as_n().ok()?.parse().ok();
    row.get(name).map(|value| parse(value).ok_or_else(|| unreadable(name))).transpose()
}

/// Names neither the key nor the value, since both can hold secrets.
fn unreadable(name: &str) -> StoreError {
    StoreError::Corrupt(format!("an item's `{name}` is missing or of the wrong type"))
}
