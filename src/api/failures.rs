//! The OpenAPI entries of problem documents, made from the codes that an operation can give.

use std::collections::BTreeMap;

use utoipa::openapi::header::HeaderBuilder;
use utoipa::openapi::{ContentBuilder, ObjectBuilder, Ref, RefOr, Response, ResponseBuilder, Type};

use super::problem::{Code, MEDIA_TYPE, Problem};

/// What any route may answer.
const ANYWHERE: [Code; 4] =
    [Code::ForeignOrigin, Code::RequestTimeout, Code::BodyTooLarge, Code::Unavailable];

/// Declares a type to name in `responses(…)`, standing for these codes and the universal ones.
/// Any codes of a game's own follow a semicolon.
macro_rules! failures {
    ($name:ident: $($code:ident),* $(; $($rule:literal),+)?) => {
        struct $name;

        impl utoipa::IntoResponses for $name {
            fn responses() -> std::collections::BTreeMap<String, utoipa::openapi::RefOr<utoipa::openapi::Response>> {
                $crate::api::failures::responses(&[$($crate::api::problem::Code::$code),*], &[$($($rule),+)?])
            }
        }
    };
}
pub(super) use failures;

pub(super) fn responses(codes: &[Code], rules: &[&str]) -> BTreeMap<String, RefOr<Response>> {
    let mut by_status = BTreeMap::<_, Vec<_>>::new();
    let named = codes.iter().chain(&ANYWHERE).map(|code| (*code, code.name()));
    for (code, name) in named.chain(rules.iter().map(|rule| (Code::Rule, (*rule).into()))) {
        by_status.entry(code.status().as_str().to_owned()).or_default().push((code, name));
    }
    by_status.into_iter().map(|(status, codes)| (status, response(&codes).into())).collect()
}

fn response(codes: &[(Code, String)]) -> Response {
    let name = |(_, name): &(Code, String)| format!("`{name}`");
    let example = codes.first().map(|(code, _)| Problem::new(*code, "the cause, in words"));
    let content = ContentBuilder::new()
        .schema(Some(Ref::from_schema_name("Problem")))
        .example(example.as_ref().map(|example| serde_json::json!(example)));
    let mut response = ResponseBuilder::new()
        .description(codes.iter().map(name).collect::<Vec<_>>().join(", "))
        .content(MEDIA_TYPE, content.build());
    if codes.iter().any(|(code, _)| matches!(code.status().as_u16(), 429 | 503)) {
        let seconds = HeaderBuilder::new()
            .schema(Some(ObjectBuilder::new().schema_type(Type::Integer)))
            .description(Some("Seconds to wait before trying again"));
        response = response.header("Retry-After", seconds.build());
    }
    response.build()
}
