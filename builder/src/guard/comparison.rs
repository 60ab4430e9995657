//! Finds what this build would make of each page that visitors can find now.

use anyhow::Result;
use foldhash::HashMap;
use timra_address::{PageKey, site_of, split_origin};
use timra_crawler::{Scope, start_folder};
use url::Url;

use super::roster::{Listed, Roster};
use super::tally::Tally;
use super::walls;
use crate::config::{Config, Location, SourceConfig, Subject};
use crate::corpus::{Corpus, Digest};
use crate::intake::{Cause, Omission};
use crate::rules::Addresses;

/// What becomes of a former page. Numbers are the positions of this build's pages.
#[derive(Clone, Copy)]
enum Fate<'a> {
    Kept(usize),
    /// Kept, unless its new text is that of a wall.
    Edited(usize),
    Replaced(usize),
    /// With the page that it leads to, if that has other text.
    Omitted(&'a Omission, Option<usize>),
    /// Nothing leads to its address.
    Unmet,
}

/// A tally for each active source.
pub fn compare(
    baseline: Option<&Roster>,
    corpus: &Corpus,
    addresses: &Addresses,
    config: &Config,
) -> Result<Vec<Tally>> {
    let (intake, ordinals) = (corpus.intake(), config.source_ordinals());
    let mut tallies: Vec<Tally> = config.active_sources().map(|_| Tally::default()).collect();
    for page in intake.pages.iter().filter(|it| !it.from.is_foreign) {
        tallies[ordinals[page.from.id()]].indexed += 1;
    }
    for omission in intake.omissions.iter().filter(|it| !it.from.is_foreign) {
        let tally = &mut tallies[ordinals[omission.from.id()]];
        match omission.cause {
            Cause::Unavailable => tally.unavailable += 1,
            Cause::Denied => tally.denied += 1,
            _ => continue,
        }
        let url = addresses.public(omission.from, &omission.url);
        tally.failures.add(&omission.summary(), &url);
    }
    if let Some(baseline) = baseline {
        let comparison = Comparison {
            baseline,
            fates: fates(baseline, corpus, addresses)?,
            corpus,
            addresses,
            config,
        };
        comparison.count(&mut tallies)?;
    }
    Ok(tallies)
}

fn fates<'a>(
    baseline: &Roster,
    corpus: &Corpus<'a>,
    addresses: &Addresses,
) -> Result<Vec<Fate<'a>>> {
    let pages = &corpus.intake().pages;
    let digests = (0..pages.len()).map(|position| corpus.digest(position));
    let digests: Vec<Digest> = digests.collect::<Result<_>>()?;
    let by_text: HashMap<Digest, usize> = digests.iter().copied().zip(0..).collect();
    let keys = pages.iter().map(|page| PageKey::of(&page.public_url));
    let by_key: HashMap<PageKey, usize> = keys.zip(0..).collect();
    let page_at = |url: &str| {
        let exact = pages.binary_search_by(|page| (*page.public_url).cmp(url));
        (exact.ok()).or_else(|| by_key.get(&PageKey::of(url)).copied())
    };
    // Of the omissions of one page, the one for the address that it had says most.
    let mut omissions: HashMap<PageKey, Vec<(String, &Omission)>> = HashMap::default();
    for omission in &corpus.intake().omissions {
        let url = addresses.public(omission.from, &omission.url);
        (omissions.entry(PageKey::of(&url)).or_default()).push((url, omission));
    }
    let omission_at = |url: &str| {
        let spellings = omissions.get(&PageKey::of(url))?.iter();
        Some(spellings.min_by_key(|it| (it.0 != url, &it.0))?.1)
    };

    let mut leads: HashMap<_, usize> = HashMap::default();
    for digest in baseline.pages.iter().filter_map(|it| it.digest) {
        *leads.entry(digest.lead).or_default() += 1;
    }

    let fate = |former: &Listed| {
        // Pages that were alike before are no wall for being alike now.
        let is_edited = |at: usize| match former.digest {
            Some(it) => it.lead != digests[at].lead && leads[&it.lead] < walls::FEWEST_ADDRESSES,
            None => former.has_changed,
        };
        let replaces = |&at: &usize| former.digest.is_some_and(|it| digests[at].replaces(it));
        let here = page_at(&former.url);
        // The text that a list has lost is still on the pages that it lists.
        if let Some(position) = here.filter(|&at| corpus.intake().profile.is_list(&pages[at].url)) {
            return Fate::Kept(position);
        }
        let moved = || by_text.get(&former.digest?).copied();
        if let Some(position) = here.filter(|at| !replaces(at)).or_else(moved) {
            return match is_edited(position) {
                true => Fate::Edited(position),
                false => Fate::Kept(position),
            };
        }
        match (here, omission_at(&former.url)) {
            (Some(position), _) => Fate::Replaced(position),
            (None, Some(omission)) if omission.cause != Cause::Unlinked => {
                let end = omission.leads_to.as_deref();
                let end = end.and_then(|url| page_at(&addresses.public(omission.from, url)));
                // With no digest to go by, a sign-in page shows by the way back in its query.
                let is_gate = |at: &usize| former.digest.is_none() && pages[*at].url.contains('?');
                Fate::Omitted(omission, end.filter(|at| replaces(at) || is_gate(at)))
            }
            _ => Fate::Unmet,
        }
    };
    Ok(baseline.pages.iter().map(fate).collect())
}

struct Comparison<'a> {
    baseline: &'a Roster<'a>,
    /// Of each page of the baseline.
    fates: Vec<Fate<'a>>,
    corpus: &'a Corpus<'a>,
    addresses: &'a Addresses,
    config: &'a Config,
}

impl Comparison<'_> {
    fn count(&self, tallies: &mut [Tally]) -> Result<()> {
        let replacement = |fate: &Fate| match *fate {
            Fate::Edited(at) | Fate::Replaced(at) | Fate::Omitted(_, Some(at)) => Some(at),
            _ => None,
        };
        let replacements: Vec<usize> = self.fates.iter().filter_map(replacement).collect();
        let walls = walls::among(&replacements, self.corpus)?;
        let pages = &self.corpus.intake().pages;
        let mut is_new: Vec<bool> = (0..pages.len()).map(|it| !walls.contains(&it)).collect();
        let mut unmet: Vec<Vec<&str>> = vec![Vec::new(); tallies.len()];
        let mut excludes_former = vec![false; tallies.len()];

        let is_wall = |fate: &Fate| replacement(fate).is_some_and(|it| walls.contains(&it));
        // By source, its walled pages less its others.
        let mut majorities: HashMap<usize, isize> = HashMap::default();
        for (former, fate) in self.baseline.pages.iter().zip(&self.fates) {
            *majorities.entry(former.source).or_default() += if is_wall(fate) { 1 } else { -1 };
        }
        let successors = self.successors();
        for (former, fate) in self.baseline.pages.iter().zip(&self.fates) {
            let Some(&ordinal) = successors.get(&former.source) else {
                continue;
            };
            let tally = &mut tallies[ordinal];
            tally.former += 1;
            // With no digests, a part of a site that is alike may always have been so.
            let is_walled =
                is_wall(fate) && (former.digest.is_some() || majorities[&former.source] > 0);
            tally.walled += usize::from(is_walled);
            match *fate {
                Fate::Edited(_) | Fate::Replaced(_) if is_walled => {
                    tally.withdrawn += 1;
                    (tally.losses).add("now nearly a duplicate of the others", &former.url);
                }
                Fate::Kept(position) | Fate::Edited(position) => {
                    tally.kept += 1;
                    is_new[position] = false;
                }
                Fate::Replaced(position) => {
                    tally.rewritten += 1;
                    is_new[position] = false;
                }
                Fate::Omitted(omission, _) => {
                    excludes_former[ordinal] |= omission.cause == Cause::Excluded;
                    match omission.cause {
                        Cause::Intended | Cause::Excluded | Cause::PastLimit => continue,
                        Cause::Withdrawn | Cause::Unlinked => tally.withdrawn += 1,
                        Cause::Unavailable | Cause::Denied | Cause::Unusable => tally.failed += 1,
                    }
                    tally.losses.add(&omission.summary(), &former.url);
                }
                Fate::Unmet => unmet[ordinal].push(&former.url),
            }
        }

        let ordinals = self.config.source_ordinals();
        for (page, _) in pages.iter().zip(is_new).filter(|(_, is_new)| *is_new) {
            tallies[ordinals[page.from.id()]].gained += 1;
        }
        if let Some(history) = &self.baseline.history {
            for (&former, &ordinal) in &successors {
                tallies[ordinal].has_history = true;
                tallies[ordinal].shortfall = history.shortfall(former);
            }
        }
        for (ordinal, source) in self.config.active_sources().enumerate() {
            let tally = &mut tallies[ordinal];
            self.count_unmet(source, &unmet[ordinal], excludes_former[ordinal], tally);
        }
        Ok(())
    }

    /// Pages that nothing leads to are lost, unless a change of settings explains it.
    fn count_unmet(
        &self,
        source: &SourceConfig,
        urls: &[&str],
        excludes_former: bool,
        tally: &mut Tally,
    ) {
        let is_crawled = source.location() == Location::Web;
        let omissions = &self.corpus.intake().omissions;
        let met =
            |cause| (omissions.iter()).any(|it| it.from.id() == source.id && it.cause == cause);
        let is_replaced = tally.kept == 0 && tally.rewritten > 0;
        let is_narrowed = match self.has_other_reach() {
            Some(is_changed) => is_changed && !is_replaced,
            None => is_crawled && (excludes_former || met(Cause::PastLimit)),
        };
        let is_cut = is_crawled && is_narrowed && met(Cause::Excluded) && !met(Cause::PastLimit);
        let folders = self.public_folders(source);
        for &url in urls {
            let subject = Subject::new(url);
            let is_outside = !folders.is_empty() && !folders.iter().any(|it| is_under(url, it));
            if source.exclude.iter().any(|it| it.matches(&subject))
                || (is_outside && self.has_other_reach() != Some(false) && !is_replaced)
            {
                continue;
            }
            if is_cut {
                tally.cut_off.push(url.to_owned());
            } else if !is_narrowed {
                tally.withdrawn += 1;
                let cause = if is_crawled {
                    "no longer linked"
                } else {
                    "no longer there"
                };
                tally.losses.add(cause, url);
            }
        }
    }

    /// Whether the settings that decide which pages are found have changed, if that is known.
    fn has_other_reach(&self) -> Option<bool> {
        match &self.baseline.history {
            Some(history) => Some(!history.has_reach_of(self.config)),
            None => (self.baseline.sources > self.config.active_sources().count()).then_some(true),
        }
    }

    /// The public URLs that a source's pages lie under. Records and archives have no such bounds.
    fn public_folders(&self, source: &SourceConfig) -> Vec<String> {
        let folder = |start: &Url| match source.scope {
            Scope::Path if !source.urls.is_empty() => start.join(&start_folder(start)).ok(),
            _ => start.join("/").ok(),
        };
        let root = source.folder.as_ref().map(|_| source.local_root());
        let folders = source.starts().filter_map(folder).chain(root);
        let public = folders.map(|url| self.addresses.public(source.into(), url.as_str()));
        public.collect()
    }

    /// For each source of the baseline, the ordinal of the source that has most of its pages now.
    /// One whose pages are all unmet keeps its place, unless the settings have changed.
    fn successors(&self) -> HashMap<usize, usize> {
        let (pages, ordinals) = (&self.corpus.intake().pages, self.config.source_ordinals());
        let mut votes: HashMap<(usize, usize), usize> = HashMap::default();
        let keeps_places = self.has_other_reach() != Some(true)
            && self.baseline.sources == self.config.active_sources().count();
        for (former, fate) in self.baseline.pages.iter().zip(&self.fates) {
            let (ordinal, weight) = match *fate {
                Fate::Kept(at) | Fate::Edited(at) | Fate::Replaced(at) => {
                    (ordinals[pages[at].from.id()], 1)
                }
                Fate::Omitted(omission, _) => (ordinals[omission.from.id()], 1),
                Fate::Unmet if keeps_places && former.source < self.baseline.sources => {
                    (former.source, 0)
                }
                Fate::Unmet => continue,
            };
            *votes.entry((former.source, ordinal)).or_default() += weight;
        }
        let mut votes: Vec<_> = votes.into_iter().collect();
        votes.sort_unstable_by_key(|&(pair, count)| (count, pair));
        votes.into_iter().map(|(pair, _)| pair).collect()
    }
}

fn is_under(url: &str, folder: &str) -> bool {
    let folder_path = split_origin(folder).1.trim_end_matches('/');
    let (site, home) = (site_of(url), site_of(folder));
    let is_on_domain = site == home || site.strip_suffix(home).is_some_and(|it| it.ends_with('.'));
    is_on_domain && split_origin(url).1.starts_with(folder_path)
}
