//! Lists, and the parameters that page through them.

use std::num::NonZeroUsize;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::json::Invalid;
use crate::service::Listing;

const MAX_LIMIT: usize = 100;

/// One page. It is full unless it is the last.
#[derive(Serialize, ToSchema)]
pub(in crate::api) struct Page<T> {
    items: Vec<T>,
    /// The `cursor` of the next page; null on the last.
    #[schema(required)]
    next: Option<String>,
}

impl<T> Page<T> {
    pub(in crate::api) fn new<Item: Into<T>>(listing: Listing<Item, impl ToString>) -> Self {
        let Listing { items, next } = listing;
        Self {
            items: items.into_iter().map(Into::into).collect(),
            next: next.map(|cursor| cursor.to_string()),
        }
    }
}

/// The query of a list that has no filters.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(in crate::api) struct Paging {
    /// The most items in the page.
    #[param(minimum = 1, maximum = 100, nullable = false)]
    pub(in crate::api) limit: Option<usize>,
    /// The `next` of the page before.
    #[param(nullable = false)]
    pub(in crate::api) cursor: Option<String>,
}

impl Paging {
    pub(in crate::api) fn limit_or(&self, default: NonZeroUsize) -> Result<NonZeroUsize, Invalid> {
        self.limit
            .map(|limit| Invalid::unless_within("limit", limit, 1..=MAX_LIMIT))
            .transpose()?;
        Ok(self.limit.and_then(NonZeroUsize::new).unwrap_or(default))
    }

    pub(in crate::api) fn cursor<T: FromStr>(&self) -> Result<Option<T>, Invalid> {
        self.cursor_by(|text| text.parse().ok())
    }

    pub(in crate::api) fn cursor_by<T>(
        &self,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Invalid> {
        let foreign = || Invalid("cursor must be the `next` of a page of this list".into());
        self.cursor.as_deref().map(|text| read(text).ok_or_else(foreign)).transpose()
    }
}
