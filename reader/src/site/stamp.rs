//! Tells a page's date from a clock or a generator's stamp, which the whole site shares.

use timra_engine::document::Document;

use super::sample::{Repeats, Trait};
use crate::Content;

/// Words that date this share of a site's pages, and three at least, date none of them.
const SITE_WIDE: f32 = 0.7;

pub fn trait_of(content: &Content) -> Option<Trait> {
    content.date_wording.as_deref().map(Trait::date)
}

pub fn remove(content: &Content, repeats: &Repeats, document: &mut Document) {
    let share = trait_of(content).map_or(0.0, |it| repeats.share(it));
    if share >= SITE_WIDE && repeats.pages() >= 3 {
        for values in [&mut document.meta, &mut document.sort] {
            values.retain(|(name, _)| name != "date");
        }
    }
}
