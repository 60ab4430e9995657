//! The preview of an index that is built again while pages are open.

use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::{Duration, Instant};

use axum::Router;
use axum::http::Uri;
use axum::response::{IntoResponse, Response};

use super::preview::{self, Preview};
use crate::index::live_build;
use crate::publish::{ROOT_FILE, holds_index};

const SCRIPT: &str = include_str!("live.js");
/// How long a request waits for an index that a generator has deleted.
const PATIENCE: Duration = Duration::from_secs(10);

/// The current preview, which follows the config.
#[derive(Clone)]
pub struct Live(Arc<Mutex<Arc<Preview>>>);

impl Live {
    pub fn new(preview: Preview) -> Self {
        Self(Arc::new(Mutex::new(Arc::new(preview))))
    }

    pub fn show(&self, preview: Preview) {
        *self.0.lock().unwrap() = Arc::new(preview);
    }

    pub fn into_router(self) -> Router {
        preview::router(move |uri| self.respond(uri))
    }

    fn respond(&self, uri: &Uri) -> Response {
        let preview = self.0.lock().unwrap().clone();
        let (out, out_url) = &preview.out;
        let path = preview::decoded(uri.path());
        let Some(name) = path.strip_prefix(out_url) else {
            return preview.respond(uri);
        };
        let deadline = Instant::now() + PATIENCE;
        while !holds_index(out) && Instant::now() < deadline {
            sleep(Duration::from_millis(50));
        }
        let is_loader = name == ROOT_FILE && uri.query().is_none();
        match is_loader.then(|| live_build(out)).flatten() {
            Some(build) => {
                let headers = [("content-type", "text/javascript"), ("timra-build", &build)];
                (headers, SCRIPT.replace("@build@", &build)).into_response()
            }
            None => preview.respond(uri),
        }
    }
}
