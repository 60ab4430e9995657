//! The admin page, and the JSON API behind it.

mod builds;
mod guard;
mod links;
mod outcome;
mod refusal;
mod runs;
mod search;
mod settings;
mod slips;
mod state;
pub mod viewer;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use axum::Router;
use axum::extract::{Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Json, Response};
use axum::routing::{MethodRouter, get, post};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub use self::guard::Guard;
use self::refusal::Refusal;
use self::runs::Builds;
use self::state::Admin;
use crate::config::Mistake;
use crate::config::edit::Conflict;
use crate::problem::Problem;

const PAGE: &str = include_str!("../../runtime/admin/index.html");
const SCRIPT: &str = include_str!("../../runtime/admin/admin.js");
const STYLE: &str = include_str!("../../runtime/admin/admin.css");

/// Nothing loads or runs but the page's own files, and no markup is ever parsed from text.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

/// A handler runs on a thread that may block.
type Handler<Input> = fn(&Admin, Input) -> Result<Value>;

/// `viewer` is the address, with its token, at which [`viewer::router`] is served.
pub fn router(config_file: PathBuf, guard: Guard, viewer: &str) -> Router {
    let admin = Admin {
        config_file,
        builds: Builds::default(),
        viewer: viewer.trim_end_matches('/').to_owned(),
    };
    let routes = [
        ("", file("text/html; charset=utf-8", PAGE)),
        ("admin.js", file("text/javascript; charset=utf-8", SCRIPT)),
        ("admin.css", file("text/css; charset=utf-8", STYLE)),
        ("api/config", reads(settings::show)),
        ("api/config/edit", changes(settings::edit)),
        ("api/build", reads(builds::status)),
        ("api/build/report", reads(builds::report)),
        ("api/build/steer", changes(builds::steer)),
        ("api/links", reads(links::list)),
        ("api/links/one", reads(links::one)),
        ("api/links/edit", changes(links::edit)),
        ("api/search", reads(search::explain)),
    ];
    let mut router = Router::new();
    for (path, route) in routes {
        router = router.route(&format!("{}{path}", guard.root()), route);
    }
    guard.protect(router.with_state(Arc::new(admin)), POLICY)
}

fn file(content_type: &'static str, content: &'static str) -> MethodRouter<Arc<Admin>> {
    get(move || async move { ([(header::CONTENT_TYPE, content_type)], content) })
}

fn reads<I: DeserializeOwned + Send + 'static>(handler: Handler<I>) -> MethodRouter<Arc<Admin>> {
    get(move |State(admin), Query(input)| call(handler, admin, input))
}

fn changes<I: DeserializeOwned + Send + 'static>(handler: Handler<I>) -> MethodRouter<Arc<Admin>> {
    post(move |State(admin), Json(input)| call(handler, admin, input))
}

async fn call<I: Send + 'static>(handler: Handler<I>, admin: Arc<Admin>, input: I) -> Response {
    let outcome = tokio::task::spawn_blocking(move || handler(&admin, input)).await;
    match outcome.unwrap_or_else(|panic| Err(panic.into())) {
        Ok(answer) => Json(answer).into_response(),
        Err(error) => failure(&error),
    }
}

fn failure(error: &anyhow::Error) -> Response {
    if let Some(mistake) = error.downcast_ref::<Mistake>() {
        return (StatusCode::UNPROCESSABLE_ENTITY, Json(mistake)).into_response();
    }
    if let Some(refusal) = error.downcast_ref::<Refusal>() {
        return (StatusCode::UNPROCESSABLE_ENTITY, Json(refusal)).into_response();
    }
    let cause = error.downcast_ref().and_then(Problem::of_crawler);
    let status = if error.is::<Conflict>() {
        StatusCode::CONFLICT
    } else {
        StatusCode::BAD_REQUEST
    };
    (
        status,
        Json(json!({ "message": format!("{error:#}"), "cause": cause })),
    )
        .into_response()
}
