//! Deciding which of the links in a site's scope are fetched.

use url::Url;

use super::link::{Link, Role, Via};
use crate::limits;
use crate::reading::Outline;
use crate::reason::Reason;
use crate::settings::Site;
use crate::traps::{self, Traps};

/// Endings that no web page has. Any other URL is judged by its `Content-Type`.
const MEDIA_EXTENSIONS: [&str; 34] = [
    "7z", "apk", "avi", "avif", "bmp", "bz2", "deb", "dmg", "exe", "flac", "gif", "gz", "ico",
    "iso", "jar", "jpeg", "jpg", "mkv", "mov", "mp3", "mp4", "msi", "png", "rar", "rpm", "svg",
    "tgz", "ttf", "wav", "webm", "webp", "woff2", "xz", "zip",
];

/// Whether the owner's patterns for a site let a URL be fetched.
pub(crate) type Patterns<'a> = &'a dyn Fn(usize, &Url) -> bool;

pub(super) struct Admission<'a> {
    sites: &'a [Site],
    patterns: Patterns<'a>,
    traps: Vec<Traps>,
}

impl<'a> Admission<'a> {
    pub fn new(sites: &'a [Site], patterns: Patterns<'a>) -> Self {
        Self {
            sites,
            patterns,
            traps: sites.iter().map(|_| Traps::default()).collect(),
        }
    }

    pub fn admits(&self, site: usize, url: &Url) -> bool {
        (self.patterns)(site, url)
    }

    /// Why `link`, found on `parent`, is not to be fetched.
    pub fn objection(&mut self, link: &Link, parent: &Link, via: Via) -> Option<(Reason, String)> {
        let url = &link.url;
        if url.as_str().len() > limits::URL_BYTES {
            return Some((
                Reason::Trap,
                format!("longer than {} bytes", limits::URL_BYTES),
            ));
        }
        if link.role == Role::Sitemap {
            let detail = || "sitemap indexes nest too deep; flatten them".into();
            let is_too_deep = link.distance.depth > limits::SITEMAP_NESTING;
            return is_too_deep.then(|| (Reason::Unreadable, detail()));
        }
        if link.is_start {
            return None;
        }
        let max_depth = self.sites[link.site].max_depth.unwrap_or(u32::MAX);
        let rules = [
            (!self.admits(link.site, url), Reason::Excluded),
            (is_media(url), Reason::Type),
            (link.distance.depth > max_depth, Reason::TooDeep),
        ];
        if let Some((_, reason)) = rules.into_iter().find(|(applies, _)| *applies) {
            return Some((reason, String::new()));
        }
        // What a sitemap lists is real, whatever it looks like.
        if via == Via::Entry {
            return None;
        }
        let descends =
            parent.echoes >= traps::MAX_ECHOES && traps::step_down(&parent.url, url).is_some();
        let trap = if descends || traps::is_runaway(url) {
            Some("its path grows without end; look for a relative link that should start with /")
        } else {
            self.traps[link.site].judge(url, &parent.url, parent.is_barren)
        };
        trap.map(|detail| (Reason::Trap, detail.into()))
    }

    /// Notes a page, and gives its signs of a trap: [`Link::is_barren`] and [`Link::echoes`].
    pub fn observe(
        &mut self,
        page: &Link,
        referrer: Option<&Link>,
        outline: &Outline,
    ) -> (bool, u8) {
        let seen = &mut self.traps[page.site];
        let is_barren = seen.observe(&page.url, &outline.phrases, referrer.map(|it| &it.url));
        let echoed = referrer.filter(|it| traps::repeats_step(&it.url, &page.url, &outline.links));
        let echoes = echoed.map_or(0, |referrer| {
            match referrer.fingerprint == page.fingerprint {
                true => traps::MAX_ECHOES,
                false => referrer.echoes.saturating_add(1),
            }
        });
        (is_barren, echoes)
    }
}

/// Whether the URL plainly names an image, a film, an archive or the like.
pub(super) fn is_media(url: &Url) -> bool {
    url.path().rsplit_once('.').is_some_and(|(_, ending)| {
        MEDIA_EXTENSIONS
            .iter()
            .any(|media| ending.eq_ignore_ascii_case(media))
    })
}
