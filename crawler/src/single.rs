//! Fetching one URL that a person named, as a crawl would, with no store.

use url::Url;

use crate::error::{Error, Result};
use crate::net::{Body, Cookies, Credentials, Fetcher, Guard, prefer_html};
use crate::response::{Response, content_type};
use crate::robots::Access;
use crate::settings::{Settings, Site};
use crate::{limits, scope};

/// One document, and what its server asks of crawlers.
#[derive(Clone, Debug)]
pub struct Fetched {
    /// Where the redirects ended.
    pub url: Url,
    /// The whole `Content-Type` header, followed by any `Content-Disposition`.
    pub content_type: Option<String>,
    /// Whether `X-Robots-Tag` keeps it out of the index.
    pub noindex: bool,
    /// Whether robots.txt would keep a crawl from it, or from a redirect on the way.
    pub banned: bool,
    /// The body.
    pub bytes: Vec<u8>,
}

/// Fetches `url`, with the headers of `site` where they apply. Blocks, like [`crawl`](crate::crawl).
pub fn fetch_one(url: &Url, site: &Site, settings: &Settings, max_bytes: usize) -> Result<Fetched> {
    let guard = Guard::default();
    site.seeds().chain([url]).for_each(|url| guard.trust(url));
    let (fetcher, credentials) = (Fetcher::new(settings, guard), Credentials::new(site)?);
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build();
    let runtime = runtime.map_err(|error| Error::System(error.to_string()))?;
    let fetched = runtime.block_on(follow(&fetcher, &credentials, url.clone(), max_bytes));
    fetched.map_err(|cause| Error::Fetch {
        url: url.to_string(),
        cause,
    })
}

async fn follow(
    fetcher: &Fetcher,
    credentials: &Credentials,
    mut url: Url,
    max_bytes: usize,
) -> Result<Fetched, String> {
    let (mut banned, mut cookies) = (false, Cookies::default());
    for _ in 0..=limits::REDIRECTS {
        match fetcher.access(&url, credentials).await {
            Access::Open(rules) => banned |= !rules.allows(&url),
            Access::Unreachable(cause) | Access::Private(cause) => return Err(cause),
        }
        let mut headers = credentials.headers(&url);
        prefer_html(&mut headers);
        cookies.add_to(&url, &mut headers);
        let reply = fetcher.get(&url, headers, max_bytes, |_| Ok(())).await?;
        if let Some(target) = reply.location(&url) {
            if credentials.appear_in(target.as_str().as_bytes()) {
                return Err("its redirect repeats a secret header".into());
            }
            if scope::are_twins(&url, &target) {
                fetcher.guard.trust_twin(&url, &target);
            }
            cookies.take_from(&url, &reply.headers);
            url = target;
            continue;
        }
        let mut response = Response::default();
        response.update(&reply.headers);
        return match reply.body {
            Body::Declined(cause) | Body::Encoded(cause) => Err(cause),
            Body::TooLarge(_) => Err(format!("larger than {} MiB", max_bytes >> 20)),
            Body::Whole(bytes) if credentials.appear_in(&bytes) => {
                Err("it repeats a secret header".into())
            }
            Body::Whole(bytes) => Ok(Fetched {
                url,
                content_type: content_type(&reply.headers),
                noindex: response.directives().noindex,
                banned,
                bytes,
            }),
        };
    }
    Err(format!(
        "more than {} redirects in a row",
        limits::REDIRECTS
    ))
}
