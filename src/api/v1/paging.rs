//! Lists, and the parameters that page through them.

use std::num::NonZeroUsize;
use std::str::FromStr;

use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

use crate::api::extract::Params;
use crate::json::Invalid;
use crate::service::Listing;

const MAX_LIMIT: usize = 100;

/// One page. A filtered page may be short, or empty, and still have a `next`.
#[derive(Serialize, ToSchema)]
pub(super) struct Page<T> {
    items: Vec<T>,
    /// The `cursor` of the next page; null on the last.
    #[schema(required)]
    next: Option<String>,
}

impl<T> Page<T> {
    pub(super) fn new<Item: Into<T>>(listing: Listing<Item, impl ToString>) -> Self {
        let Listing { items, next } = listing;
        Self {
            items: items.into_iter().map(Into::into).collect(),
            next: next.map(|cursor| cursor.to_string()),
        }
    }
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// The most items in the page.
    #[param(minimum = 1, maximum = 100, value_type = Option<usize>, nullable = false)]
    limit: Option<NonZeroUsize>,
    /// The `next` of the page before.
    #[param(nullable = false)]
    cursor: Option<String>,
}

impl Paging {
    /// Reads a query that may also hold the named filters.
    pub(super) fn read(query: &Params, filters: &[&str]) -> Result<Self, Invalid> {
        query.allow_only(&[filters, &["limit", "cursor"]].concat())?;
        let wanted = format!("1 to {MAX_LIMIT}");
        let limit = query.parsed::<NonZeroUsize>("limit", &wanted)?;
        if limit.is_some_and(|limit| limit.get() > MAX_LIMIT) {
            return Err(Invalid(format!("limit must be {wanted}")));
        }
        Ok(Self { limit, cursor: query.get("cursor")?.map(str::to_owned) })
    }

    pub(super) fn limit_or(&self, default: NonZeroUsize) -> NonZeroUsize {
        self.limit.unwrap_or(default)
    }

    pub(super) fn cursor<T: FromStr>(&self) -> Result<Option<T>, Invalid> {
        let cursor = self.cursor.as_deref().map(str::parse).transpose();
        cursor.map_err(|_| Invalid("cursor must be the `next` of a page of this list".into()))
    }
}
