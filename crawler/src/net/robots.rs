//! Getting an origin's robots.txt, by section 2.3 of RFC 9309.

use reqwest::header::HeaderMap;
use url::Url;

use super::cookies::Cookies;
use super::credentials::Credentials;
use super::fetcher::Fetcher;
use super::guard::Denial;
use super::reply::{Body, Reply};
use crate::limits::{self, backoff};
use crate::robots::{Access, RobotsTxt};
use crate::scope;

impl Fetcher {
    /// Finds out whether the origin of `url` may be crawled.
    pub async fn access(&self, url: &Url, credentials: &Credentials) -> Access {
        match self.admit_with_retries(url).await {
            Ok(()) => {}
            Err(denial @ Denial::Private(_)) => return Access::Private(denial.to_string()),
            Err(denial @ Denial::Unknown(_)) => return Access::Unreachable(denial.to_string()),
        }
        match self.robots_txt(url, credentials).await {
            Ok(bytes) if credentials.appear_in(&bytes) => {
                Access::Unreachable("robots.txt repeats a secret header".into())
            }
            Ok(bytes) => match RobotsTxt::parse(&bytes) {
                rules if rules.delay() > limits::WAIT => Access::Unreachable(format!(
                    "robots.txt sets a Crawl-delay of {:?}, too long to finish",
                    rules.delay()
                )),
                rules => Access::Open(rules),
            },
            Err(cause) => Access::Unreachable(cause),
        }
    }

    /// The file, which is empty where there is none.
    async fn robots_txt(&self, url: &Url, credentials: &Credentials) -> Result<Vec<u8>, String> {
        let mut url = url.join("/robots.txt").map_err(|it| it.to_string())?;
        let mut cookies = Cookies::default();
        for _ in 0..=limits::REDIRECTS {
            let mut headers = credentials.headers(&url);
            cookies.add_to(&url, &mut headers);
            let reply = self.get_with_retries(&url, headers).await?;
            cookies.take_from(&url, &reply.headers);
            let Some(target) = reply.location(&url) else {
                return match reply.body {
                    Body::Whole(bytes) | Body::TooLarge(bytes) => Ok(bytes),
                    Body::Encoded(cause) => Err(format!("robots.txt is {cause}")),
                    Body::Declined(_) if reply.status.is_client_error() => Ok(Vec::new()),
                    Body::Declined(_) => Err(bars_all(&reply)),
                };
            };
            if scope::are_twins(&url, &target) {
                self.guard.trust_twin(&url, &target);
            }
            let admitted = self.admit_with_retries(&target).await;
            admitted.map_err(|reason| format!("robots.txt redirects, and {reason}"))?;
            url = target;
        }
        Ok(Vec::new())
    }

    async fn admit_with_retries(&self, url: &Url) -> Result<(), Denial> {
        for failures in 1..=self.retries {
            match self.guard.admit(url).await {
                Err(Denial::Unknown(_)) => tokio::time::sleep(backoff(failures)).await,
                verdict => return verdict,
            }
        }
        self.guard.admit(url).await
    }

    async fn get_with_retries(&self, url: &Url, headers: HeaderMap) -> Result<Reply, String> {
        let mut failures = 0;
        loop {
            let result = self
                .get(url, headers.clone(), robotxt::BYTE_LIMIT, |_| Ok(()))
                .await;
            let (cause, asked) = match result {
                Ok(reply) if reply.is_transient() => {
                    (bars_all(&reply), reply.retry_after().unwrap_or_default())
                }
                Ok(reply) => return Ok(reply),
                Err(cause) => (cause, Default::default()),
            };
            failures += 1;
            if failures > self.retries || asked > limits::WAIT {
                return Err(cause);
            }
            tokio::time::sleep(backoff(failures).max(asked)).await;
        }
    }
}

/// Only a 4xx says that there are no rules. Any other answer without the file leaves them unknown.
fn bars_all(reply: &Reply) -> String {
    let status = reply.status;
    format!("robots.txt answers {status}, so nothing may be fetched")
}
