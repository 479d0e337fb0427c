use std::env;
use std::sync::Arc;

use gridhall::internal::store::sqlite::SqliteStore;
use gridhall::internal::store::{Item, Store};
use gridhall::internal::time::Clock;
use serde_json::Value;
use tempfile::TempDir;

use super::http_client;

/// scripts/test-aws sets this to the CreateTable request for the table in template.yaml.
const TABLE_REQUEST: &str = "GRIDHALL_TEST_TABLE";

/// An empty store of the kind under test: SQLite, or DynamoDB under scripts/test-aws.
pub struct TestStore {
    pub store: Arc<dyn Store>,
    _folder: Option<TempDir>,
}

impl TestStore {
    pub async fn new(clock: Arc<dyn Clock>) -> Self {
        if env::var_os(TABLE_REQUEST).is_some() {
            return Self { store: Self::dynamodb(clock).await, _folder: None };
        }
        let folder = TempDir::new().unwrap();
        let store = Arc::new(SqliteStore::open(&folder.path().join("test.db"), clock).unwrap());
        Self { store, _folder: Some(folder) }
    }

    #[cfg(feature = "dynamodb")]
    async fn dynamodb(clock: Arc<dyn Clock>) -> Arc<dyn Store> {
        use gridhall::internal::store::dynamodb::{Claim, DynamoStore, load_config};

        let table = Self::create_table(|_| ()).await;
        let store = DynamoStore::new(&load_config().await.unwrap(), &table, Claim::IfEmpty, clock);
        store.open().await.unwrap();
        Arc::new(store)
    }

    #[cfg(not(feature = "dynamodb"))]
    async fn dynamodb(_: Arc<dyn Clock>) -> Arc<dyn Store> {
        panic!("{TABLE_REQUEST} is set, but the feature dynamodb is off")
    }

    /// Makes the template's table, as `change` leaves the request, and gives its name.
    pub async fn create_table(change: impl FnOnce(&mut Value)) -> String {
        let request = env::var(TABLE_REQUEST).expect("run this suite with scripts/test-aws");
        let mut request: Value = serde_json::from_str(&request).unwrap();
        let name = format!("test-{:016x}", rand::random::<u64>());
        request["TableName"] = name.as_str().into();
        change(&mut request);
        Self::call_dynamodb("CreateTable", &request).await;
        name
    }

    /// Calls the emulator, which wants a signature but does not check it.
    pub async fn call_dynamodb(operation: &str, request: &Value) -> Value {
        let response = (http_client().post(env::var("AWS_ENDPOINT_URL").unwrap()))
            .header("authorization", "AWS4-HMAC-SHA256 Credential=a, SignedHeaders=a, Signature=a")
            .header("x-amz-date", "20260101T000000Z")
            .header("x-amz-target", format!("DynamoDB_20120810.{operation}"))
            .json(request);
        let response = response.send().await.unwrap();
        assert!(response.status().is_success(), "{}", response.text().await.unwrap());
        response.json().await.unwrap()
    }
}

/// Everything in a store, in key order.
pub async fn dump(store: &dyn Store) -> Vec<Item> {
    let (mut items, mut after) = (Vec::new(), None);
    loop {
        let page = store.scan(after.as_ref()).await.unwrap();
        items.extend(page.items);
        after = page.next;
        if after.is_none() {
            items.sort_by(|a, b| a.key.cmp(&b.key));
            return items;
        }
    }
}
