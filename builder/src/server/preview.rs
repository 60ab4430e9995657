//! Serves the source folders and the output as a static host would.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use percent_encoding::percent_decode_str;
use timra_address::split_origin;
use timra_reader::Kind;

use super::host::local_host;
use crate::config::{self, Config, resolved};
use crate::publish;

const MARKDOWN_PAGE: &str = include_str!("markdown.html");

/// The files that may be served, and their addresses.
pub struct Preview {
    /// URL prefixes, percent-decoded and with both slashes, and the folders behind them.
    mounts: Vec<(String, PathBuf)>,
    /// Never served, wherever they lie.
    private: Vec<PathBuf>,
    /// The path of the search page.
    pub search_url: String,
    search_tags: String,
    /// The output folder, and its percent-decoded URL path.
    pub(super) out: (PathBuf, String),
}

impl Preview {
    pub fn new(config: &Config, config_file: &Path) -> Self {
        let out = resolved(&config.out_dir());
        let mut mounts = vec![(decoded(&config.out_url()), out.clone())];
        for source in config.active_sources() {
            let public = source.public_url.as_ref().map_or("", |url| &url.0);
            let path = split_origin(public).1.trim_end_matches('/');
            let prefix = decoded(&format!("{}{path}/", config.base_path()));
            mounts.extend(
                source
                    .folder
                    .iter()
                    .map(|it| (prefix.clone(), resolved(it))),
            );
        }
        let state = config.state_dir().into_iter().map(|it| resolved(&it));
        Self {
            mounts,
            private: state.chain([resolved(config_file)]).collect(),
            search_url: config.out_url() + publish::search_page_in(&out),
            search_tags: config.search_tags().concat(),
            out: (out, decoded(&config.out_url())),
        }
    }

    pub fn into_router(self) -> Router {
        router(move |uri| self.respond(uri))
    }

    /// The file behind a decoded URL path, if it may be served.
    fn find(&self, path: &str) -> Option<PathBuf> {
        self.mounts.iter().find_map(|(prefix, folder)| {
            let relative = path.strip_prefix(prefix.as_str())?;
            // Links and `..` are followed first, so that the checks see where they lead.
            let file = folder.join(relative).canonicalize().ok()?;
            let is_hidden = |path: &Path| {
                let mut names = path.iter().map(|name| name.to_string_lossy());
                names.any(|it| it.starts_with('.') || it.eq_ignore_ascii_case(config::FILE_NAME))
            };
            let is_public = !is_hidden(Path::new(relative))
                && !is_hidden(file.strip_prefix(folder).ok()?)
                && !self.private.iter().any(|private| file.starts_with(private));
            (is_public && file.is_file()).then_some(file)
        })
    }

    pub(super) fn respond(&self, uri: &Uri) -> Response {
        let path = decoded(uri.path());
        let folder_pages = ["index.html", "index.htm", "index.md", "README.md"];
        let find_in = |folder: &str| {
            (folder_pages.iter()).find_map(|name| self.find(&format!("{folder}{name}")))
        };
        let file = if path.ends_with('/') {
            find_in(&path)
        } else {
            (self.find(&path)).or_else(|| self.find(&format!("{path}.html")))
        };
        if let Some(file) = file {
            self.content(&file)
        } else if path == "/" {
            Redirect::temporary(&self.search_url).into_response()
        } else if find_in(&format!("{path}/")).is_some() {
            let query = uri.query().map(|it| format!("?{it}")).unwrap_or_default();
            Redirect::temporary(&format!("{}/{query}", uri.path())).into_response()
        } else {
            let message = "Not found. `timra serve` shows the search, and the pages of the folders \
                           that are named to it. Crawled pages stay on their own site.";
            (StatusCode::NOT_FOUND, message).into_response()
        }
    }

    fn content(&self, file: &Path) -> Response {
        let bytes = match fs::read(file) {
            Ok(bytes) => bytes,
            Err(error) => return (StatusCode::FORBIDDEN, error.to_string()).into_response(),
        };
        let content_type = match Kind::of_path(&file.to_string_lossy()) {
            Some(Kind::Markdown) => return self.markdown(file, &bytes).into_response(),
            Some(Kind::Text) => mime_guess::mime::TEXT_PLAIN_UTF_8,
            _ => mime_guess::from_path(file).first_or_octet_stream(),
        };
        ([(header::CONTENT_TYPE, content_type.as_ref())], bytes).into_response()
    }

    /// A Markdown file as a readable page, with the search on it.
    fn markdown(&self, file: &Path, bytes: &[u8]) -> Html<String> {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let title = name.replace('&', "&amp;").replace('<', "&lt;");
        let text = String::from_utf8_lossy(bytes);
        let body = timra_reader::markdown_to_html(text.trim_start_matches('\u{feff}'));
        let tags = &self.search_tags;
        Html(format!(
            "{MARKDOWN_PAGE}<title>{title}</title><header>{tags}</header><main>{body}</main>"
        ))
    }
}

type Respond = Arc<dyn Fn(&Uri) -> Response + Send + Sync>;

/// Answers this machine's requests with `respond`, which may block.
pub(super) fn router(respond: impl Fn(&Uri) -> Response + Send + Sync + 'static) -> Router {
    let respond: Respond = Arc::new(respond);
    Router::new().fallback(get(answer)).with_state(respond)
}

async fn answer(State(respond): State<Respond>, headers: HeaderMap, uri: Uri) -> Response {
    if local_host(&headers).is_none() {
        return (StatusCode::FORBIDDEN, "Use 127.0.0.1 or localhost.").into_response();
    }
    match tokio::task::spawn_blocking(move || respond(&uri)).await {
        Ok(response) => ([(header::CACHE_CONTROL, "no-cache")], response).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

pub(super) fn decoded(path: &str) -> String {
    percent_decode_str(path).decode_utf8_lossy().into_owned()
}
