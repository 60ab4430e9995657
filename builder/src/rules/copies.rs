//! Chooses one page among those that a canonical link, their address or their text shows to be one.

use std::collections::BTreeSet;
use std::hash::Hash;

use anyhow::Result;
use foldhash::HashMap;
use rayon::prelude::*;
use timra_address::folder_of_index;
use timra_crawler::Reason;

use super::{canonical, near_copies};
use crate::config::{Config, without_local_origin};
use crate::intake::{Candidate, Canonical, Cause, Intake, Omission};
use crate::notes::Notes;

/// What shows that a page is a copy.
#[derive(Clone, Copy)]
enum Evidence {
    Canonical,
    Address,
    Text,
    Article,
    Fallback,
}

/// For each page that another stands for, the position of that one.
struct Folds(Vec<Option<(usize, Evidence)>>);

/// Leaves one page for each public URL and one for each text.
pub fn remove(intake: &mut Intake, config: &Config, notes: &Notes) -> Result<()> {
    (intake.pages).par_sort_unstable_by(|a, b| preference(a).cmp(&preference(b)));
    let folds = find(intake, config)?;
    let omission = |(position, page)| {
        let (_, evidence) = folds.0[position]?;
        let kept = &intake.pages[folds.survivor(position)];
        Some((position, describe(page, kept, evidence, config)))
    };
    let copies = intake.pages.iter().enumerate().filter_map(omission);
    let mut copies: HashMap<usize, Omission> = copies.collect();
    inherit_filters(intake, &folds, config)?;
    inherit_versions(&mut intake.pages, &folds);
    intake.remove(notes, |position, _| copies.remove(&position));
    Ok(())
}

/// Gives each page that stays the filters of its copies, where it lacks them.
fn inherit_filters(intake: &mut Intake, folds: &Folds, config: &Config) -> Result<()> {
    let pages = &intake.pages;
    let mut copies_of: HashMap<usize, Vec<(&Candidate, Evidence)>> = HashMap::default();
    for (position, (page, fold)) in pages.iter().zip(&folds.0).enumerate() {
        let Some((_, evidence)) = *fold else { continue };
        let survivor = folds.survivor(position);
        let kept = &pages[survivor];
        // A fingerprint covers the declared filters.
        let is_alike = page.fingerprint == kept.fingerprint
            && page.site(config) == kept.site(config)
            && page.inherited_filters == kept.inherited_filters;
        let is_fallback = matches!(evidence, Evidence::Fallback);
        if (is_fallback || !is_alike) && !is_clash(page, kept, evidence, config) {
            copies_of
                .entry(survivor)
                .or_default()
                .push((page, evidence));
        }
    }
    let filters_of = |page: &Candidate| -> Result<Vec<(String, String)>> {
        let mut filters = intake.spool.get(&page.slot)?.content.filters;
        let site = page.site(config);
        if !site.is_empty() && filters.iter().all(|(name, _)| name != "site") {
            filters.push(("site".to_owned(), site));
        }
        Ok(filters)
    };
    let inherit = |(&survivor, copies): (&usize, &Vec<(&Candidate, Evidence)>)| {
        let mut filters = BTreeSet::from_iter(pages[survivor].inherited_filters.to_vec());
        for (copy, evidence) in copies {
            // The site shows a fallback to the visitors of its language.
            if matches!(evidence, Evidence::Fallback) {
                filters.insert(("lang".to_owned(), near_copies::audience(copy)));
            }
            filters.extend(copy.inherited_filters.to_vec());
            filters.extend(filters_of(copy)?);
        }
        for own in filters_of(&pages[survivor])? {
            filters.remove(&own);
        }
        Ok((survivor, filters))
    };
    let inherited: Vec<_> = copies_of.par_iter().map(inherit).collect::<Result<_>>()?;
    for (survivor, filters) in inherited {
        intake.pages[survivor].inherited_filters = filters.into_iter().collect();
    }
    Ok(())
}

/// Lets each page that stays stand for the versions in which a copy has its path.
fn inherit_versions(pages: &mut [Candidate], folds: &Folds) {
    fn place(page: &Candidate) -> Option<(u32, &str)> {
        let version = page.versions.first()?;
        Some((version.manual, &page.public_url[version.folder.len()..]))
    }
    for position in (0..pages.len()).filter(|&position| folds.0[position].is_some()) {
        let survivor = folds.survivor(position);
        let (copy, kept) = (&pages[position], &pages[survivor]);
        if place(copy).is_some()
            && place(copy) == place(kept)
            && !kept.versions.contains(&copy.versions[0])
        {
            pages[survivor].versions = [&kept.versions[..], &copy.versions[..1]].concat().into();
        }
    }
}

/// Whether `page` is no copy of `kept`, but another document that was given the same URL.
fn is_clash(page: &Candidate, kept: &Candidate, evidence: Evidence, config: &Config) -> bool {
    let is_one_place = page.from == kept.from && config.sources[page.from.id()].is_served();
    matches!(evidence, Evidence::Address) && page.fingerprint != kept.fingerprint && !is_one_place
}

/// Lower is better: of the first source, of the current version, secure, with no query, short.
fn preference(page: &Candidate) -> impl Ord {
    let url = &*page.public_url;
    let shape = (url.starts_with("http:"), url.contains('?'), url.len());
    let version = page.versions.first().map_or(0, |it| it.rank);
    (page.from, version, shape, url, page.fingerprint, &*page.url)
}

fn find(intake: &Intake, config: &Config) -> Result<Folds> {
    let pages = &intake.pages;
    let source = |page: &Candidate| &config.sources[page.from.id()];
    let targets = canonical::targets(intake, config);
    let mut folds = Folds(vec![None; pages.len()]);
    // The least preferred go first, so that of two pages that name each other the better stays.
    for (position, target) in targets.iter().enumerate().rev() {
        if let Some(target) = *target {
            folds.fold(position, target, Evidence::Canonical);
        }
    }

    let mut order: Vec<usize> = (0..pages.len()).collect();
    order.sort_by_key(|&position| {
        let page = &pages[position];
        let names_itself = targets[position] == Some(position);
        let names_another = matches!(page.canonical, Canonical::Other(_));
        (page.from, !names_itself, !names_itself && names_another)
    });
    // Two answers for one place may differ by a counter or a date, but two files are two pages.
    folds.join(&order, Evidence::Address, |position| {
        let page = &pages[position];
        let url = folder_of_index(&page.public_url).unwrap_or(&page.public_url);
        let place = url.trim_start_matches("https:").trim_start_matches("http:");
        source(page).is_served().then_some((page.from, place))
    });
    folds.join(&order, Evidence::Address, |position| {
        Some(&pages[position].public_url)
    });
    // Records are listed one by one on purpose, so two with equal text are two results.
    order.retain(|&at| folds.0[at].is_none() && source(&pages[at]).records.is_none());
    for (copy, original) in near_copies::fallbacks(intake, &order)? {
        folds.fold(copy, original, Evidence::Fallback);
    }
    folds.join(&order, Evidence::Text, |at| Some(pages[at].fingerprint));
    order.retain(|&at| folds.0[at].is_none());
    for (copy, first) in near_copies::articles(intake, &order)? {
        folds.fold(copy, first, Evidence::Article);
    }
    Ok(folds)
}

impl Folds {
    fn survivor(&self, mut position: usize) -> usize {
        while let Some((next, _)) = self.0[position] {
            position = next;
        }
        position
    }

    /// Folds `copy` into the page that stands for `other`, unless that is `copy` itself.
    fn fold(&mut self, copy: usize, other: usize, evidence: Evidence) {
        let survivor = self.survivor(other);
        if survivor != copy {
            self.0[copy] = Some((survivor, evidence));
        }
    }

    /// Folds each page that still stands into the first in `order` with the same key.
    fn join<K: Eq + Hash>(
        &mut self,
        order: &[usize],
        evidence: Evidence,
        key: impl Fn(usize) -> Option<K>,
    ) {
        let mut firsts = HashMap::default();
        for &position in order {
            if let (None, Some(key)) = (self.0[position], key(position)) {
                let first = *firsts.entry(key).or_insert(position);
                self.0[position] = (first != position).then_some((first, evidence));
            }
        }
    }
}

fn describe(page: &Candidate, kept: &Candidate, evidence: Evidence, config: &Config) -> Omission {
    let omission = |reason| Omission {
        leads_to: Some(kept.url.clone()),
        ..Omission::new(page.from, &page.url, Cause::Withdrawn, reason)
            .with_verdict(Reason::Duplicate)
    };
    let kept_url = without_local_origin(&kept.url);
    let detail = match evidence {
        _ if is_clash(page, kept, evidence, config) => {
            return omission("same URL").fault(
                "two different documents have this URL, and only one is indexed; give each record \
                 its own URL, and each folder its own `public_url`",
            );
        }
        Evidence::Address => format!("same address as {kept_url}"),
        Evidence::Canonical => format!("its canonical link leads to {kept_url}"),
        Evidence::Text => format!("same text as {kept_url}"),
        Evidence::Article => format!("nearly the same text as {kept_url}"),
        Evidence::Fallback => format!("an untranslated copy of {kept_url}"),
    };
    Omission {
        detail,
        ..omission("duplicate")
    }
}
