//! Finds the sibling folders that hold versions of one manual.

mod name;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use foldhash::HashMap;
use rayon::prelude::*;
use timra_address::{decoded, split_origin};
use timra_engine::document::Version;
use timra_reader::clean;

use self::name::Name;
use super::likeness;
use crate::config::Config;
use crate::intake::{Candidate, Intake};

/// The name of the version in the parent folder itself, where its pages declare none.
const UNNAMED: &str = "latest";
/// How many pairs of pages are compared for each folder.
const SAMPLE: usize = 16;
/// `1/` and `2/` are chapters as often, and `dev/` a guide of its own, so they must share more pages.
const LEAST_IF_DOUBTFUL: usize = 5;

/// A folder that may be a version.
struct Folder<'a> {
    /// Its URL, with the last slash.
    url: &'a str,
    name: Name,
    /// The positions of its pages.
    pages: Vec<usize>,
}

/// Gives each page of a versioned manual its version, and that version's name as a filter.
pub fn assign(intake: &mut Intake, config: &Config) -> Result<()> {
    let mut versions: Vec<Option<Arc<Version>>> = vec![None; intake.pages.len()];
    let mut by_url: Vec<usize> = (0..intake.pages.len()).collect();
    by_url.retain(|&at| config.sources[intake.pages[at].from.id()].records.is_none());
    let candidates = candidates(&intake.pages, &by_url);
    if candidates.is_empty() {
        return Ok(());
    }
    by_url.par_sort_unstable_by_key(|&at| (&intake.pages[at].public_url, intake.pages[at].from));
    // Outer folders come first, and a page is in one manual at most.
    for (manual, (parent, names)) in (0..).zip(candidates) {
        let mut folders = folders(&intake.pages, &by_url, parent, names);
        for folder in &mut folders {
            folder.pages.retain(|&at| versions[at].is_none());
        }
        for (rank, folder) in (0..).zip(mirrors(intake, folders)?) {
            let version = Arc::new(Version {
                manual,
                rank,
                name: label(&intake.pages, &folder, parent),
                folder: folder.url.to_owned(),
            });
            for at in folder.pages {
                versions[at] = Some(version.clone());
            }
        }
    }
    for (page, version) in intake.pages.iter_mut().zip(versions) {
        if let Some(version) = version {
            if page.declared_version.is_none() {
                page.inherited_filters = [("version".to_owned(), version.name.clone())].into();
            }
            page.versions = [version].into();
        }
    }
    Ok(())
}

/// By the URL of their parent, the folders that are named as versions are.
fn candidates<'a>(
    pages: &'a [Candidate],
    positions: &[usize],
) -> BTreeMap<&'a str, BTreeMap<&'a str, Name>> {
    let mut parents: BTreeMap<&str, BTreeMap<&str, Name>> = BTreeMap::new();
    for page in positions.iter().map(|&at| &pages[at]) {
        let url = page.public_url.split('?').next().unwrap_or_default();
        let mut start = split_origin(url).0.len();
        for segment in url[start..].split_inclusive('/') {
            let declared = page.declared_version.as_deref();
            if let Some(name) = segment
                .strip_suffix('/')
                .and_then(|it| Name::of(it, declared))
            {
                let siblings = parents.entry(&url[..start]).or_default();
                siblings.insert(&url[..start + segment.len()], name);
            }
            start += segment.len();
        }
    }
    parents
}

/// The named folders, and the parent with the rest of its pages: the current one first.
fn folders<'a>(
    pages: &[Candidate],
    by_url: &[usize],
    parent: &'a str,
    names: BTreeMap<&'a str, Name>,
) -> Vec<Folder<'a>> {
    let all = names.into_iter().chain([(parent, Name::Parent)]);
    let folder = |(url, name)| Folder {
        url,
        name,
        pages: Vec::new(),
    };
    let mut folders: Vec<Folder<'_>> = all.map(folder).collect();
    let named = folders.len() - 1;
    let first = by_url.partition_point(|&at| *pages[at].public_url < *parent);
    for &at in &by_url[first..] {
        let Some(path) = pages[at].public_url.strip_prefix(parent) else {
            break;
        };
        let url = &pages[at].public_url[..parent.len() + path.find('/').map_or(0, |it| it + 1)];
        let own = folders[..named].binary_search_by_key(&url, |it| it.url);
        folders[own.unwrap_or(named)].pages.push(at);
    }
    folders.sort_by(|a, b| a.name.cmp(&b.name));
    folders
}

/// A page of a folder, and the page at its path in another.
#[derive(Clone, Copy)]
struct Pair {
    page: usize,
    twin: usize,
    /// Whether the two folders' names say that they are versions.
    is_vouched: bool,
}

/// Of the folders of one parent, those that mirror each other.
fn mirrors<'a>(intake: &Intake, mut folders: Vec<Folder<'a>>) -> Result<Vec<Folder<'a>>> {
    let pairs = pairs(&intake.pages, &folders);
    let verdicts = folders.par_iter().zip(&pairs);
    let verdicts = verdicts.map(|(folder, pairs)| is_mirror(intake, folder, pairs));
    let verdicts: Vec<bool> = verdicts.collect::<Result<_>>()?;
    let is_manual = verdicts.contains(&true);
    for ((folder, pairs), is_mirror) in folders.iter_mut().zip(&pairs).zip(verdicts) {
        if folder.name == Name::Parent {
            // It may hold the rest of the site too.
            let declared = |at: usize| intake.pages[at].declared_version.as_ref();
            let own = pairs.iter().find_map(|it| declared(it.page));
            let is_paired = |at| pairs.binary_search_by_key(&at, |it| it.page).is_ok();
            folder
                .pages
                .retain(|&at| is_mirror && (is_paired(at) || own.is_some() && declared(at) == own));
        } else if !(is_mirror || is_manual && pairs.iter().any(|it| it.is_vouched)) {
            // Beside two versions, a third counts however much it has changed.
            folder.pages.clear();
        }
    }
    folders.retain(|folder| !folder.pages.is_empty());
    Ok(if folders.len() > 1 {
        folders
    } else {
        Vec::new()
    })
}

/// For each folder, its pages that a folder near it in the order has too, by position.
fn pairs(pages: &[Candidate], folders: &[Folder<'_>]) -> Vec<Vec<Pair>> {
    let mut last_at_path: HashMap<&str, (usize, usize)> = HashMap::default();
    let mut pairs = vec![Vec::new(); folders.len()];
    for (number, folder) in folders.iter().enumerate() {
        for &page in &folder.pages {
            let path = &pages[page].public_url[folder.url.len()..];
            let earlier = last_at_path.insert(path, (number, page));
            if let Some((other, twin)) = earlier.filter(|it| it.0 != number) {
                let is_vouched = folder.name.vouches_with(&folders[other].name);
                for (number, page, twin) in [(number, page, twin), (other, twin, page)] {
                    pairs[number].push(Pair {
                        page,
                        twin,
                        is_vouched,
                    });
                }
            }
        }
    }
    for pairs in &mut pairs {
        pairs.sort_by_key(|it| (it.page, !it.is_vouched));
        pairs.dedup_by_key(|it| it.page);
    }
    pairs
}

/// Whether a fair part of a folder's pages have twins, and most of those are revisions of them.
fn is_mirror(intake: &Intake, folder: &Folder<'_>, pairs: &[Pair]) -> Result<bool> {
    let is_fair_part = folder.name == Name::Parent || pairs.len() * 4 >= folder.pages.len();
    let mut sample = pairs.to_vec();
    sample.sort_by_key(|it| &intake.pages[it.page].public_url);
    let (mut alike, mut compared) = (0, 0);
    for pair in sample.iter().step_by(pairs.len().div_ceil(SAMPLE).max(1)) {
        let [page, twin] = [pair.page, pair.twin].map(|at| &intake.pages[at]);
        compared += 1;
        alike += usize::from(match (&page.declared_version, &twin.declared_version) {
            (Some(first), Some(second)) if first != second => true,
            _ if !is_fair_part || !pair.is_vouched && pairs.len() < LEAST_IF_DOUBTFUL => false,
            _ => {
                let (page, twin) = (intake.document(page)?, intake.document(twin)?);
                // The notes of two releases have one page each, and a number in their titles.
                pair.is_vouched && page.title == twin.title
                    || pairs.len() > 1 && likeness::is_revision(&page, &twin, pair.is_vouched)
            }
        });
    }
    Ok(alike * 2 > compared)
}

/// What its pages call the version, or else its folder's name.
fn label(pages: &[Candidate], folder: &Folder<'_>, parent: &str) -> String {
    let declared = folder
        .pages
        .iter()
        .find_map(|&at| pages[at].declared_version.as_deref());
    let own = clean(&decoded(folder.url[parent.len()..].trim_end_matches('/')));
    let own = if own.is_empty() { UNNAMED } else { &own };
    declared.unwrap_or(own).to_owned()
}
