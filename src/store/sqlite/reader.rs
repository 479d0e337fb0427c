//! Reads, on a pool of read-only connections.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use r2d2::Pool;
use r2d2_sqlite::SqliteConnectionManager;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Row, Rows, params};

use super::OpenError;
use crate::store::{Expect, Item, Key, Order, Page, Range, StoreError, Version};
use crate::time::Clock;

const CONNECTIONS: u32 = 8;
const CONNECTION_WAIT: Duration = Duration::from_secs(5);
/// The most items in a range that is read without leaving the async thread.
const BRIEF_RANGE: usize = 128;
/// A page ends once it holds this much, as DynamoDB's does.
const PAGE_BYTES: usize = 1024 * 1024;

/// A query for unexpired items, where `?1` is the time.
macro_rules! select {
    ($rest:literal) => {
        concat!(
            "SELECT pk, sk, version, expires, value FROM items ",
            "WHERE (expires IS NULL OR expires > ?1) AND ",
            $rest
        )
    };
}

pub(super) struct Readers {
    pool: Pool<SqliteConnectionManager>,
    clock: Arc<dyn Clock>,
}

impl Readers {
    pub(super) fn open(path: &Path, clock: Arc<dyn Clock>) -> Result<Self, OpenError> {
        Self::with(path, clock, CONNECTIONS, "")
    }

    /// One connection, in a transaction that never ends.
    pub(super) fn frozen(path: &Path, clock: Arc<dyn Clock>) -> Result<Self, OpenError> {
        Self::with(path, clock, 1, "BEGIN; SELECT 1 FROM items LIMIT 0")
    }

    fn with(
        path: &Path,
        clock: Arc<dyn Clock>,
        connections: u32,
        setup: &'static str,
    ) -> Result<Self, OpenError> {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let manager = SqliteConnectionManager::file(std::fs::canonicalize(path)?)
            .with_flags(flags)
            .with_init(|connection| connection.execute_batch(setup));
        let pool = Pool::builder()
            .max_size(connections)
            .connection_timeout(CONNECTION_WAIT)
            .test_on_check_out(false)
            .idle_timeout(None)
            .max_lifetime(None)
            .build(manager)?;
        Ok(Self { pool, clock })
    }

    pub(super) async fn get(&self, key: &Key) -> Result<Option<Item>, StoreError> {
        key.check()?;
        self.briefly(key, get).await
    }

    pub(super) async fn range(&self, wanted: &Range) -> Result<Page, StoreError> {
        wanted.check()?;
        if wanted.limit.get() <= BRIEF_RANGE {
            return self.briefly(wanted, range).await;
        }
        let wanted = wanted.clone();
        self.on_own_thread(move |connection, now| range(connection, now, &wanted)).await
    }

    pub(super) async fn scan(&self, after: Option<&Key>) -> Result<Page, StoreError> {
        let after = after.cloned().unwrap_or_else(|| Key::new("", ""));
        self.on_own_thread(move |connection, now| {
            let mut query =
                connection.prepare_cached(select!("(pk, sk) > (?2, ?3) ORDER BY pk, sk"))?;
            page(query.query(params![now, after.pk, after.sk])?, usize::MAX)
        })
        .await
    }

    /// SQLite shows a commit whole, and versions do not repeat. So items that are all unchanged
    /// since they were read were all current when this began.
    pub(super) async fn confirm(&self, reads: &[(Key, Expect)]) -> Result<(), StoreError> {
        for (key, expected) in reads {
            if Expect::from(self.get(key).await?.map(|item| item.version)) != *expected {
                return Err(StoreError::Conflict(key.clone()));
            }
        }
        Ok(())
    }

    pub(super) async fn count(&self) -> Result<u64, StoreError> {
        let sql = "SELECT count(*) FROM items";
        self.on_own_thread(|connection, _| {
            connection.query_row(sql, [], |row| row.get(0).map(i64::cast_unsigned))
        })
        .await
    }

    /// A short read takes less time than handing it to another thread would.
    async fn briefly<Q: Clone + Send + 'static, T: Send + 'static>(
        &self,
        query: &Q,
        read: fn(&Connection, i64, &Q) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        if let Some(connection) = self.pool.try_get() {
            return Ok(read(&connection, self.now(), query)?);
        }
        let query = query.clone();
        self.on_own_thread(move |connection, now| read(connection, now, &query)).await
    }

    async fn on_own_thread<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Connection, i64) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (pool, now) = (self.pool.clone(), self.now());
        let task = tokio::task::spawn_blocking(move || {
            let connection =
                pool.get().map_err(|error| StoreError::Unavailable(error.to_string()))?;
            Ok(read(&connection, now)?)
        });
        task.await.map_err(|error| StoreError::Unavailable(error.to_string()))?
    }

    fn now(&self) -> i64 {
        self.clock.now().unix_seconds().cast_signed()
    }
}

fn get(connection: &Connection, now: i64, key: &Key) -> rusqlite::Result<Option<Item>> {
    let mut query = connection.prepare_cached(select!("pk = ?2 AND sk = ?3"))?;
    query.query_row(params![now, key.pk, key.sk], item).optional()
}

fn range(connection: &Connection, now: i64, range: &Range) -> rusqlite::Result<Page> {
    // No UTF-8 text holds the byte 0xFF, so this sorts after all that has the prefix.
    let past_prefix = [range.prefix.as_bytes(), &[0xFF]].concat();
    let (low, high) = match (range.order, range.after.clone()) {
        (_, None) => (range.prefix.clone(), past_prefix),
        (Order::Ascending, Some(after)) => (after + "\0", past_prefix),
        (Order::Descending, Some(after)) => (range.prefix.clone(), after.into_bytes()),
    };
    let mut query = connection.prepare_cached(match range.order {
        Order::Ascending => select!("pk = ?2 AND sk >= ?3 AND sk < CAST(?4 AS TEXT) ORDER BY sk"),
        Order::Descending => {
            select!("pk = ?2 AND sk >= ?3 AND sk < CAST(?4 AS TEXT) ORDER BY sk DESC")
        }
    })?;
    page(query.query(params![now, range.pk, low, high])?, range.limit.get())
}

fn page(mut rows: Rows<'_>, limit: usize) -> rusqlite::Result<Page> {
    let mut items: Vec<Item> = Vec::new();
    let mut bytes = 0;
    while let Some(row) = rows.next()? {
        if items.len() == limit || bytes >= PAGE_BYTES {
            let next = items.last().map(|last| last.key.clone());
            return Ok(Page { items, next });
        }
        let item = item(row)?;
        bytes += item.key.pk.len() + item.key.sk.len() + item.value.len();
        items.push(item);
    }
    Ok(Page { items, next: None })
}

fn item(row: &Row<'_>) -> rusqlite::Result<Item> {
    Ok(Item {
        key: Key { pk: row.get(0)?, sk: row.get(1)? },
        version: Version(row.get(2)?),
        expires: row.get::<_, Option<i64>>(3)?.map(i64::cast_unsigned),
        value: row.get(4)?,
    })
}
