//! Rows that something other than gridhall has written.

use gridhall::internal::store::dynamodb::{Claim, DynamoStore, load_config};
use gridhall::internal::store::{Key, Range, Store, StoreError};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::new_table;
use crate::support::{TestClock, TestStore, dump, gridhall};

/// A table with the items `a`, `b` and `c`, where `b` has this attribute changed, or removed if null.
async fn damaged(attribute: &str, change: &Value) -> (String, DynamoStore) {
    let (table, config) = (new_table().await, load_config().await.unwrap());
    let store = DynamoStore::new(&config, &table, Claim::IfEmpty, TestClock::new());
    store.open().await.unwrap();
    for sk in ["a", "b", "c"] {
        let mut row =
            json!({"pk": {"S": "p"}, "sk": {"S": sk}, "version": {"N": "1"}, "value": {"S": "1"}});
        if sk == "b" {
            row[attribute] = change.clone();
            row.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        }
        TestStore::call_dynamodb("PutItem", &json!({"TableName": table, "Item": row})).await;
    }
    (table, store)
}

#[tokio::test]
async fn a_damaged_row_is_empty_in_a_page_and_is_named_by_a_get_and_by_a_copy() {
    for (attribute, change) in [
        ("value", Value::Null),
        ("value", json!({"N": "1"})),
        ("version", Value::Null),
        ("version", json!({"N": "1.5"})),
        ("expires", json!({"S": "soon"})),
    ] {
        let (table, store) = damaged(attribute, &change).await;
        for items in [store.range(&Range::new("p", "")).await.unwrap().items, dump(&store).await] {
            let found = Vec::from_iter(items.iter().map(|item| (&*item.key.sk, &*item.value)));
            assert_eq!(found, [("a", "1"), ("b", ""), ("c", "1")], "{attribute}: {change}");
        }
        let cause = format!("in the item p / b, `{attribute}` is missing or of the wrong type");
        assert_eq!(store.get(&Key::new("p", "b")).await, Err(StoreError::Corrupt(cause)));

        let folder = TempDir::new().unwrap();
        let mut copy = gridhall();
        copy.args(["copy", &format!("dynamodb://{table}")]).arg(folder.path().join("a.db"));
        let output = copy.output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && error.contains("item p / b is damaged"), "{error}");
    }
}
