//! Reading lists of pointers. A pointer's key ends in the id of a game or a tournament, and its value
//! is that one's kind.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

use futures_util::future::try_join_all;

use super::{Listing, Result, Service, decode};
use crate::store::{Order, Range};

impl Service {
    /// Of the next so many pointers in these ranges, newest first, the ids that may be of this kind.
    pub(in crate::service) async fn pointers<Id: Copy + Display + FromStr>(
        &self,
        (ranges, count): (&[Range], NonZeroUsize),
        before: Option<Id>,
        kind: Option<&str>,
    ) -> Result<Listing<Id, Id>> {
        let fetch = |range: &Range| {
            let after = before.map(|id| format!("{}{id}", range.prefix));
            // One more than is wanted shows whether there are others.
            let limit = count.saturating_add(1);
            self.fetch_range(Range { after, order: Order::Descending, limit, ..range.clone() })
        };
        let mut items = try_join_all(ranges.iter().map(fetch)).await?.concat();
        items.sort_unstable_by(|a, b| b.key.sk.cmp(&a.key.sk));
        let (mut ids, mut last) = (Vec::new(), None);
        for item in items.iter().take(count.get()) {
            let Some(Ok(id)) = item.key.sk.rsplit('#').next().map(str::parse) else { continue };
            // A pointer that is unreadable still leads to its game, which knows its own kind.
            let is_of =
                |only| decode(&item.key, &item.value).map_or(true, |kind: String| kind == only);
            if kind.is_none_or(is_of) {
                ids.push(id);
            }
            last = Some(id);
        }
        Ok(Listing { items: ids, next: last.filter(|_| items.len() > count.get()) })
    }
}
