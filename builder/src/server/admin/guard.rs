//! Keeps out everyone but the person who was given the link: other users of the machine, who lack
//! the token, and other sites open in the same browser, which cannot forge `Host` or `Origin`.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use axum::Router;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::server::host::local_host;

/// The secret of one run of the server.
pub struct Guard {
    root: String,
    port: u16,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        let mut token = [0; 16];
        getrandom::fill(&mut token).map_err(|error| anyhow!("cannot make a token: {error}"))?;
        let root = format!("/{:032x}/", u128::from_ne_bytes(token));
        Ok(Self { root, port })
    }

    /// The path under which everything is served. It holds the token, so that the page's relative
    /// URLs carry it. A cookie would also be sent to every other server on this machine.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// `policy` is the Content-Security-Policy of every answer.
    pub(super) fn protect(self, router: Router, policy: &'static str) -> Router {
        router.layer(axum::middleware::from_fn_with_state(
            (Arc::new(self), policy),
            check,
        ))
    }

    fn admit(&self, request: &Request) -> Result<(), (StatusCode, &'static str)> {
        let on_port = |host: &&str| {
            let port = host.rsplit_once(':').map_or("80", |(_, port)| port);
            port.parse() == Ok(self.port)
        };
        let Some(host) = local_host(request.headers()).filter(on_port) else {
            return Err((StatusCode::FORBIDDEN, "Wrong Host."));
        };
        if !self.has_token(request.uri().path()) {
            let message = "Open the link that `timra admin` printed. It is new on every start.\n\
                           Hãy mở liên kết mà `timra admin` đã in ra. Mỗi lần chạy có một liên kết mới.";
            return Err((StatusCode::UNAUTHORIZED, message));
        }
        // Browsers leave `Origin` out only when a page reads from its own site, or follows a link.
        match request.headers().get(header::ORIGIN) {
            Some(origin) if *origin == format!("http://{host}") => Ok(()),
            None if request.method() == Method::GET => Ok(()),
            _ => Err((StatusCode::FORBIDDEN, "Wrong Origin.")),
        }
    }

    /// Takes the same time wherever a guess goes wrong.
    fn has_token(&self, path: &str) -> bool {
        let pairs = self.root.bytes().zip(path.bytes());
        path.len() >= self.root.len() && pairs.fold(0, |differ, (a, b)| differ | (a ^ b)) == 0
    }
}

async fn check(
    State((guard, policy)): State<(Arc<Guard>, &'static str)>,
    request: Request,
    next: Next,
) -> Response {
    let response = match guard.admit(&request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (headers, response).into_response()
}
