//! Finds the pages that repeat another but for details: one article in two places, or a
//! translation that was never made.

use std::collections::VecDeque;
use std::hash::Hash;
use std::ops::Range;

use anyhow::Result;
use foldhash::HashMap;
use rayon::prelude::*;
use timra_address::last_name;
use timra_engine::document::Document;
use timra_reader::language_folder;

use super::likeness;
use crate::intake::{Candidate, Intake};

/// A page is compared with this many of the earlier ones that have its headline.
const COMPARED: usize = 16;

/// The position of a page, and of the one that it repeats.
pub type Repeat = (usize, usize);

/// Of the pages at `positions`, those that are an earlier one's article.
pub fn articles(intake: &Intake, positions: &[usize]) -> Result<Vec<Repeat>> {
    let pages = &intake.pages;
    let key = |page: &Candidate| Some((page.from, page.headline?, page.schema.language.clone()));
    repeats(pages, positions, key, |bucket| {
        let (mut kept, mut repeats) = (VecDeque::<(usize, Document)>::new(), Vec::new());
        for &at in bucket {
            let document = intake.document(&pages[at])?;
            let is_same = |(other, text): &&(usize, Document)| {
                let (page, other) = (&pages[at], &pages[*other]);
                let has_one_name = name(page).is_some() && name(page) == name(other);
                // What differs between two versions is no accident.
                if page.versions.first() != other.versions.first() {
                    return has_one_name && likeness::is_same_text(&document, text);
                }
                (has_one_name || document.filters == text.filters)
                    && likeness::is_same_article(&document, text, has_one_name)
            };
            match kept.iter().find(is_same) {
                Some((other, _)) => repeats.push((at, *other)),
                None => kept.push_front((at, document)),
            }
            kept.truncate(COMPARED);
        }
        Ok(repeats)
    })
}

/// Of the pages at `positions`, those that show another's text under their own language.
pub fn fallbacks(intake: &Intake, positions: &[usize]) -> Result<Vec<Repeat>> {
    let pages = &intake.pages;
    if positions
        .iter()
        .all(|&at| own_language_folder(&pages[at]).is_none())
    {
        return Ok(Vec::new());
    }
    let key = |page: &Candidate| {
        let mut url = page.public_url.to_string();
        url.replace_range(own_language_folder(page).map_or(0..0, |it| it.0), "");
        Some((page.from, page.headline?, url))
    };
    repeats(pages, positions, key, |bucket| {
        let mut read = Vec::new();
        for &at in bucket {
            let (page, language) = (intake.spool.get(&pages[at].slot)?, audience(&pages[at]));
            let is_translated = page.content.detect_language() == language;
            let order = (!is_translated, own_language_folder(&pages[at]).is_some());
            read.push((order, at, language, intake.profile.document(&page)));
        }
        read.sort_by_key(|it| it.0);
        let (_, original, its_language, text) = &read[0];
        let fallbacks = read.iter().filter(|(_, _, language, document)| {
            language != its_language && likeness::is_untranslated(document, text)
        });
        Ok(fallbacks.map(|it| (it.1, *original)).collect())
    })
}

/// The language of the visitors that a page is for: that of its folder, or else its own.
pub fn audience(page: &Candidate) -> String {
    own_language_folder(page).map_or_else(|| page.schema.language.clone(), |it| it.1)
}

/// `it/` and `hr/` are departments as often, so such a folder counts only for a page in its language.
fn own_language_folder(page: &Candidate) -> Option<(Range<usize>, String)> {
    let has_region = |place: &Range<usize>| place.len() > "vi/".len();
    language_folder(&page.public_url).filter(|it| it.1 == page.schema.language || has_region(&it.0))
}

/// Gives `judge` each group of several pages with one key, in the order of `positions`.
fn repeats<K: Eq + Hash>(
    pages: &[Candidate],
    positions: &[usize],
    key: impl Fn(&Candidate) -> Option<K>,
    judge: impl Fn(&[usize]) -> Result<Vec<Repeat>> + Sync,
) -> Result<Vec<Repeat>> {
    let mut buckets: HashMap<K, Vec<usize>> = HashMap::default();
    for &at in positions {
        if let Some(key) = key(&pages[at]) {
            buckets.entry(key).or_default().push(at);
        }
    }
    let buckets: Vec<_> = buckets.into_values().filter(|it| it.len() > 1).collect();
    let found = buckets.par_iter().map(|bucket| judge(bucket));
    Ok(found.collect::<Result<Vec<_>>>()?.concat())
}

/// The last name in its path, unless a query says which page it is.
fn name(page: &Candidate) -> Option<&str> {
    Some(last_name(&page.public_url))
        .filter(|name| !name.is_empty() && !page.public_url.contains('?'))
}
