use std::sync::Arc;

use gridhall::store::sqlite::SqliteStore;
use gridhall::store::{Item, Store};
use gridhall::time::Clock;
use tempfile::TempDir;

/// An empty store of the kind under test.
pub struct TestStore {
    pub store: Arc<dyn Store>,
    _folder: TempDir,
}

impl TestStore {
    pub async fn new(clock: Arc<dyn Clock>) -> Self {
        let folder = TempDir::new().unwrap();
        let store = Arc::new(SqliteStore::open(&folder.path().join("test.db"), clock).unwrap());
        Self { store, _folder: folder }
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
