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

/// The table's schema makes sure of these two attributes.
pub(super) fn into_key(mut row: Row) -> Result<Key, StoreError> {
    take_key(&mut row)
}

/// The item, and the name of an attribute that is missing or of the wrong type. If there is one,
/// the item's value is empty.
pub(super) fn into_item(mut row: Row) -> Result<(Item, Option<&'static str>), StoreError> {
    let (version, expires) = (read_number(&row, "version"), read_number(&row, "expires"));
    let (value, damage) = match take_text(&mut row, "value") {
        None => (String::new(), Some("value")),
        Some(_) if version.is_none() => (String::new(), Some("version")),
        Some(_) if expires.is_none() && row.contains_key("expires") => {
            (String::new(), Some("expires"))
        }
        Some(value) => (value, None),
    };
    // No write is given version 0.
    let version = Version(version.unwrap_or(0));
    Ok((Item { key: take_key(&mut row)?, version, value, expires }, damage))
}

fn take_key(row: &mut Row) -> Result<Key, StoreError> {
    let key = take_text(row, "pk").zip(take_text(row, "sk")).map(|(pk, sk)| Key { pk, sk });
    key.ok_or_else(|| StoreError::Corrupt("an item's key is not two strings".into()))
}

fn take_text(row: &mut Row, name: &str) -> Option<String> {
    match row.remove(name) {
        Some(AttributeValue::S(text)) => Some(text),
        _ => None,
    }
}

fn read_number<T: FromStr>(row: &Row, name: &str) -> Option<T> {
    row.get(name)?.as_n().ok()?.parse().ok()
}
