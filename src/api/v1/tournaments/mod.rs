//! Tournaments.

mod changes;
mod csv;
mod reads;
mod reply;

use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::service::Service;

pub(super) fn routes() -> OpenApiRouter<Service> {
    OpenApiRouter::new()
        .routes(routes!(changes::create))
        .routes(routes!(reads::show))
        .routes(routes!(changes::join))
        .routes(routes!(changes::leave))
        .routes(routes!(changes::remove))
        .routes(routes!(changes::start))
        .routes(routes!(changes::end))
        .routes(routes!(reads::games))
        .routes(routes!(reads::game))
        .routes(routes!(reads::standings))
        .routes(routes!(reads::mine))
}
