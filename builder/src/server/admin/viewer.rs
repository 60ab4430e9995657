//! Opens the hits of a trial search that have no address on the web yet. It has an origin and a
//! token of its own, so that an indexed page learns nothing that lets it edit the config.

use std::path::PathBuf;

use anyhow::Result;
use axum::Router;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use timra_address::{is_loopback, split_origin};

use super::guard::Guard;
use crate::config::Config;
use crate::server::preview::Preview;

/// A page may show its pictures and styles, but no script of its may read the other files.
const POLICY: &str = "script-src 'none'; frame-ancestors 'none'";

pub fn router(config_file: PathBuf, guard: Guard) -> Router {
    let token_length = guard.root().len() - 1;
    let answer = move |uri: Uri| async move {
        let respond = move || respond(config_file, &uri.to_string()[token_length..]).ok();
        let response = tokio::task::spawn_blocking(respond).await.ok().flatten();
        response.unwrap_or_else(|| StatusCode::NOT_FOUND.into_response())
    };
    guard.protect(Router::new().fallback(get(answer)), POLICY)
}

/// `url` counts from the site's root.
fn respond(config_file: PathBuf, url: &str) -> Result<Response> {
    let config = Config::load(Some(&config_file))?;
    let response = Preview::new(&config, &config_file).respond(&url.parse()?);
    // The pages of a server on this machine are indexed without their origin.
    let starts = config.active_sources().filter_map(|it| it.first_url());
    let mut origins = starts.map(|url| split_origin(url.as_str()).0);
    Ok(match origins.find(|it| is_loopback(it)) {
        Some(origin) if !response.status().is_success() => {
            Redirect::temporary(&format!("{origin}{url}")).into_response()
        }
        _ => response,
    })
}
