//! The robots.txt files that an archive holds. Not every archiver obeys them.

use foldhash::HashMap;
use timra_address::site_of;
use timra_crawler::RobotsTxt;
use timra_reader::warc::Capture;
use url::Url;

use super::choice::moment;

/// The latest robots.txt of each site, with its moment. A site's http, https and `www.` forms
/// share one, since the others' often only redirect to it.
#[derive(Default)]
pub struct Robots(HashMap<String, (u128, RobotsTxt)>);

impl Robots {
    /// Takes the body of a capture that is a robots.txt.
    pub fn add(&mut self, capture: &mut Capture) {
        if capture.url.path() != "/robots.txt" {
            return;
        }
        let body = match capture.status {
            200 | 203 if capture.is_whole() => capture.take_body().ok(),
            404 | 410 => Some(Vec::new()),
            _ => None,
        };
        let (site, moment) = (site_of(capture.url.as_str()), moment(&capture.date));
        if let Some(body) = body
            && self.0.get(site).is_none_or(|latest| latest.0 <= moment)
        {
            (self.0).insert(site.to_owned(), (moment, RobotsTxt::parse(&body)));
        }
    }

    pub fn allows(&self, url: &Url) -> bool {
        let latest = self.0.get(site_of(url.as_str()));
        latest.is_none_or(|(_, robots)| robots.allows(url))
    }
}
