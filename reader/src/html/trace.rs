//! What is known of a block until the page is narrowed to its content.

use super::purpose::Purpose;
use super::zone::Zone;
use crate::content::Scope;

#[derive(Clone, Copy, Debug)]
pub struct Trace {
    pub scope: Scope,
    /// Whether it is in the page's header.
    pub in_banner: bool,
    pub in_alert: bool,
    pub in_article: bool,
    /// Whether it opens with a button, or with an element about a version.
    pub is_about_page: bool,
    pub has_link: bool,
    /// What the link is for that is all of it.
    pub link: Purpose,
    /// How many lines it has, if it is a listing.
    pub lines: u32,
}

impl Trace {
    pub fn of(zone: &Zone) -> Self {
        Self {
            scope: zone.scope,
            in_banner: zone.banner,
            in_alert: zone.in_alert,
            in_article: zone.in_article,
            is_about_page: false,
            has_link: false,
            link: Purpose::Other,
            lines: 0,
        }
    }
}
