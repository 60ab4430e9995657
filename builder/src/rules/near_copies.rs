//! Finds the pages that repeat another but for details: one article in two places, or a
//! translation that was never made.

use std::collections::VecDeque;
use std::hash::Hash;

use anyhow::Result;
use foldhash::HashMap;
use rayon::prelude::*;
use timra_address::{folder_of_index, split_origin, split_path};
use timra_engine::document::Document;
use timra_reader::primary_subtag;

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
                let is_versioned = !page.versions.is_empty();
                (has_one_name || document.filters == text.filters)
                    && likeness::is_same_article(&document, text, has_one_name && !is_versioned)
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
    let language = |at: usize| &pages[at].schema.language;
    if positions
        .iter()
        .all(|&at| language(at) == language(positions[0]))
    {
        return Ok(Vec::new());
    }
    let key = |page: &Candidate| Some((page.from, page.headline?, without_language(page)));
    repeats(pages, positions, key, |bucket| {
        let mut read = Vec::new();
        for &at in bucket {
            let page = intake.spool.get(&pages[at].slot)?;
            let is_as_declared = page.content.detect_language() == language(at);
            let has_language_folder = without_language(&pages[at]) != *pages[at].public_url;
            let order = (!is_as_declared, has_language_folder);
            read.push((order, at, intake.profile.document(&page)));
        }
        read.sort_by_key(|it| it.0);
        let (_, original, text) = &read[0];
        let fallbacks = read.iter().filter(|(_, at, document)| {
            language(*at) != language(*original) && likeness::is_untranslated(document, text)
        });
        Ok(fallbacks.map(|it| (it.1, *original)).collect())
    })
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
    let url = folder_of_index(&page.public_url).unwrap_or(&page.public_url);
    let path = split_origin(url).1.trim_end_matches('/');
    Some(split_path(path).1).filter(|name| !name.is_empty() && !path.contains('?'))
}

/// Its URL without the folder that is named for its language.
fn without_language(page: &Candidate) -> String {
    let (origin, path) = split_origin(&page.public_url);
    let mut segments: Vec<&str> = path.split_inclusive('/').collect();
    let is_language = |segment: &&str| {
        let tag = segment.strip_suffix('/').and_then(primary_subtag);
        tag.is_some_and(|tag| tag == page.schema.language)
    };
    if let Some(at) = segments.iter().position(is_language) {
        segments.remove(at);
    }
    origin.to_owned() + &segments.concat()
}
