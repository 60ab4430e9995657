//! Why a crawl ended with a page or two, and the setting that would take it further.

use foldhash::HashSet;
use timra_address::decoded;

use crate::frontier::{Graph, Link, Role};
use crate::reason::Reason;
use crate::settings::Site;

/// A crawl with no more distinct pages than this has probably missed its site.
const FEW_PAGES: usize = 2;

/// A message for each likely cause, for the site with this number.
pub(super) fn of_short_crawl(graph: &Graph<'_>, number: usize, site: &Site) -> Vec<String> {
    let links = || (graph.links.iter()).filter(|it| it.site == number && it.role == Role::Page);
    let pages = links().filter(|it| it.is_page());
    let texts: HashSet<_> = pages.map(|it| it.fingerprint).collect();
    let is_limited = site.max_depth.is_some() || site.max_pages.is_some();
    if texts.len() > FEW_PAGES || is_limited {
        return Vec::new();
    }
    let first = |is_it: &dyn Fn(&Link) -> bool| {
        let url = links().filter(|it| is_it(it)).map(|it| &it.url).min()?;
        Some(timra_address::Credentials::of(url).strip(url.as_str()))
    };
    let missed = &graph.missed[number];
    let causes = [
        first(&|it| it.hindrance.is_drawn_by_scripts).map(|url| {
            format!(
                "{url} seems to be drawn by scripts, and Timra runs no JavaScript; index a \
                 prerendered copy with `folder`, give the text as `records`, or name a `sitemap` if \
                 only the menu is drawn"
            )
        }),
        missed.own_host.as_ref().map(|url| {
            let path = decoded(url.path());
            format!(
                "its links lead out of the start URL's folder, as to {path}; to follow them, set \
                 scope = \"host\", or start higher up"
            )
        }),
        missed.own_domain.as_ref().map(|url| {
            format!(
                "its links lead to {}, which is out of its scope; to follow them, start there, or \
                 set scope = \"domain\"",
                url.origin().ascii_serialization()
            )
        }),
        first(&|it| it.hindrance.is_nofollow).map(|url| {
            format!(
                "{url} says nofollow, so its links are not followed; take that out of its robots \
                 <meta> or X-Robots-Tag, or name a `sitemap`"
            )
        }),
        first(&|it| it.reason == Some(Reason::Robots) && !it.is_start).map(|url| {
            format!("robots.txt bans links such as {url}; allow the user agent Timra there")
        }),
    ];
    let count = ["no page", "one page", "two pages"][texts.len()];
    let message = |cause| format!("source {} has {count}, as {cause}", site.name);
    causes.into_iter().flatten().map(message).collect()
}
