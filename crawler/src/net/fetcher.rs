//! Making one request.

use std::error::Error as _;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use reqwest::header::{self, HeaderMap, HeaderValue};
use reqwest::{Client, StatusCode, redirect};
use tokio::time::timeout_at;
use url::Url;

use super::bandwidth::Bandwidth;
use super::coding;
use super::guard::{self, Guard};
use super::reply::{Body, Reply};
use crate::response::content_type;
use crate::settings::Settings;

/// Each of these many bytes moves a request's deadline on by a second.
const BYTES_PER_EXTRA_SECOND: f64 = 32.0 * 1024.0;
/// An unwanted body up to this size is read anyway, which keeps its connection open.
const DISCARDED_BYTES: u64 = 32 * 1024;
/// Shorter than the five seconds after which many servers close a connection, and short enough
/// that a crawl of thousands of hosts does not run out of sockets.
const IDLE_CONNECTION: Duration = Duration::from_secs(4);
/// The client's own limit of 100 is within reach of a page that preloads much.
const HEADER_LINES: usize = 1000;
/// A server that has a page in several forms should give the one that visitors see.
const PAGE_TYPES: &str = "text/html,application/xhtml+xml,*/*;q=0.8";

pub(crate) struct Fetcher {
    pub guard: Arc<Guard>,
    user_agent: String,
    timeout: Duration,
    pub(super) retries: u32,
    bandwidth: Option<Bandwidth>,
    /// By whether the host is on loopback, then by whether it speaks TLS. Loading the system's
    /// certificates takes longer than crawling a small local site, so each is made when needed.
    clients: [[OnceLock<Result<Client, String>>; 2]; 2],
}

impl Fetcher {
    pub fn new(settings: &Settings, guard: Guard) -> Self {
        // This fails only when a provider is installed already.
        #[expect(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but builds anywhere"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let about = settings.contact.as_ref().map(|it| format!("; +{it}"));
        Self {
            guard: Arc::new(guard),
            user_agent: format!(
                "Timra/{} (site search crawler{})",
                env!("CARGO_PKG_VERSION"),
                about.unwrap_or_default()
            ),
            timeout: settings.timeout,
            retries: settings.retries,
            bandwidth: settings.bandwidth.map(Bandwidth::new),
            clients: Default::default(),
        }
    }

    fn client(&self, url: &Url) -> Result<Client, String> {
        let (local, secure) = (guard::is_loopback(url), url.scheme() == "https");
        let build = || {
            let mut builder = Client::builder()
                .user_agent(&self.user_agent)
                .pool_idle_timeout(IDLE_CONNECTION)
                .redirect(redirect::Policy::none())
                .no_gzip()
                // Browsers show a page whose headers have these flaws.
                .http1_allow_obsolete_multiline_headers_in_responses(true)
                .http1_allow_spaces_after_header_name_in_responses(true)
                .http1_ignore_invalid_headers_in_responses(true)
                .http1_max_headers(HEADER_LINES)
                .dns_resolver(guard::Resolver(self.guard.clone()));
            if local {
                builder = builder.no_proxy();
            }
            if local && !secure {
                builder = builder.tls_certs_only([]);
            }
            builder.build().map_err(describe)
        };
        let client = &self.clients[usize::from(local)][usize::from(secure)];
        client.get_or_init(build).clone()
    }

    /// Makes one GET, and follows no redirect. The body of a document is downloaded up to `limit`,
    /// unless `accepts` declines its `Content-Type`. The error says what went wrong on the way.
    pub async fn get(
        &self,
        url: &Url,
        mut headers: HeaderMap,
        limit: usize,
        accepts: impl FnOnce(Option<&str>) -> Result<(), String>,
    ) -> Result<Reply, String> {
        let accepted = HeaderValue::from_static(coding::ACCEPTED);
        headers.insert(header::ACCEPT_ENCODING, accepted);
        let request = self.client(url)?.get(url.clone()).headers(headers);
        let started = Instant::now();
        let deadline = started + self.timeout;
        let mut response = self.before(deadline, request.send()).await?;
        let latency = started.elapsed();
        let status = response.status();
        let headers = std::mem::take(response.headers_mut());
        let codings = coding::applied(&headers);
        let wanted = match brings_document(status) {
            true => accepts(content_type(&headers).as_deref()),
            false => Err(status.to_string()),
        };
        let body = match wanted {
            Ok(()) => {
                let body = self.download(response, deadline, limit).await?;
                coding::undo(&codings, body, limit)?
            }
            Err(reason) => {
                if response
                    .content_length()
                    .is_some_and(|it| it <= DISCARDED_BYTES)
                {
                    let soon = deadline.min(Instant::now() + Duration::from_secs(1));
                    let _ = self.download(response, soon, usize::MAX).await;
                }
                Body::Declined(reason)
            }
        };
        Ok(Reply {
            status,
            headers,
            body,
            latency,
        })
    }

    async fn download(
        &self,
        mut response: reqwest::Response,
        mut deadline: Instant,
        limit: usize,
    ) -> Result<Body, String> {
        // A length is only a claim, so it reserves no more than a large page needs.
        let expected = response.content_length().unwrap_or(0).min(1 << 20);
        let mut bytes = Vec::with_capacity(expected as usize);
        loop {
            let stalled = Instant::now() + self.timeout;
            let next = self.before(deadline.min(stalled), response.chunk());
            let Some(chunk) = next.await? else {
                return Ok(Body::Whole(bytes));
            };
            bytes.extend_from_slice(&chunk);
            if bytes.len() > limit {
                return Ok(Body::TooLarge(bytes));
            }
            deadline += Duration::from_secs_f64(chunk.len() as f64 / BYTES_PER_EXTRA_SECOND);
            if let Some(bandwidth) = &self.bandwidth {
                deadline += bandwidth.spend(chunk.len()).await;
            }
        }
    }

    async fn before<T>(
        &self,
        deadline: Instant,
        step: impl Future<Output = reqwest::Result<T>>,
    ) -> Result<T, String> {
        match timeout_at(deadline.into(), step).await {
            Ok(result) => result.map_err(describe),
            Err(_) => Err(format!("timed out after {:?}", self.timeout)),
        }
    }
}

/// Asks for the form of a page that a browser gets, unless the owner's `headers` ask for another.
pub(crate) fn prefer_html(headers: &mut HeaderMap) {
    let types = HeaderValue::from_static(PAGE_TYPES);
    headers.entry(header::ACCEPT).or_insert(types);
}

/// A 202 tells of work to come, and a 206 holds only a part.
fn brings_document(status: StatusCode) -> bool {
    status.is_success() && !matches!(status, StatusCode::ACCEPTED | StatusCode::PARTIAL_CONTENT)
}

/// The client's own message only says that a request failed; the last cause says why.
fn describe(error: reqwest::Error) -> String {
    let step = match &error {
        error if error.is_dns() => "cannot find the host",
        error if error.is_connect() => "cannot connect",
        error if error.is_body() || error.is_decode() => "the download broke off",
        error if error.is_builder() => "cannot make the request",
        _ => "no valid answer",
    };
    let causes = std::iter::successors(error.source(), |&cause| cause.source());
    match causes.last() {
        Some(cause) => format!("{step}: {cause}"),
        None => step.to_owned(),
    }
}
