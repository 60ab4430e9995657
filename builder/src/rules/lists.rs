//! Leaves tag, category, archive and home pages with only their own text, so that one post gives
//! one hit.

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use timra_address::PageKey;
use timra_crawler::Reason;
use timra_reader::{Label, Page, Target};
use xxhash_rust::xxh3::xxh3_64;

use super::pagination;
use crate::config::without_local_origin;
use crate::intake::{Cause, Intake, Omission, Slot};
use crate::notes::Notes;

/// How many lists are in memory at once.
const BATCH: usize = 64;
/// A list with no more text of its own than this has nothing to say but its title.
const CAPTION_BYTES: usize = 120;

/// A page that repeats others. Pages are named by their position in the intake.
struct Found {
    position: usize,
    listed: Vec<usize>,
    /// Of a page of bare titles: all that it links to.
    linked: Vec<usize>,
    /// The page with only its own text.
    remainder: Slot,
    title: String,
    /// A hash of that text, unless it is only a caption.
    own_text: Option<u64>,
    has_teasers: bool,
    /// Whether it shows only the titles of undated pages.
    is_bare: bool,
    is_mostly_repeated: bool,
}

pub fn reduce(intake: &mut Intake, notes: &Notes) -> Result<()> {
    let directory = Directory::new(intake);
    let judged = (0..intake.pages.len()).into_par_iter();
    let judged = judged.filter_map(|position| judge(intake, &directory, position).transpose());
    let mut found: Vec<Found> = judged.collect::<Result<_>>()?;
    drop(directory);

    let mut firsts = first_pages(intake, &found);
    let contents = tables_of_contents(&found, &firsts);
    found.retain(|list| !contents.contains(&list.position));
    // A short post with teasers of related ones is a post still.
    let teasers = found.iter().filter(|list| list.has_teasers);
    let posts: HashSet<usize> = teasers.flat_map(|it| it.listed.iter().copied()).collect();
    firsts.retain(|later, _| !posts.contains(later));
    for batch in found.chunks(BATCH) {
        apply(intake, batch, &posts)?;
    }

    let firsts = firsts.into_iter();
    let mut firsts: HashMap<usize, Box<str>> =
        (firsts.map(|(later, first)| (later, intake.pages[first].url.clone()))).collect();
    for page in &mut intake.pages {
        page.outline = None;
    }
    intake.remove(notes, |position, page| {
        let first = firsts.remove(&position)?;
        let omission = Omission::new(
            page.from,
            &page.url,
            Cause::Intended,
            "later page of a list",
        );
        Some(Omission {
            detail: format!("it continues {}", without_local_origin(&first)),
            ..omission.with_verdict(Reason::Duplicate)
        })
    });
    Ok(())
}

/// The web pages, by address.
struct Directory {
    positions: HashMap<PageKey, usize>,
    /// A date that nearly all pages have is the day that the site was generated.
    build_date: Option<u32>,
}

impl Directory {
    fn new(intake: &Intake) -> Self {
        let mut positions = HashMap::default();
        let mut dates: HashMap<u32, usize> = HashMap::default();
        for (position, page) in intake.pages.iter().enumerate() {
            let Some((label, _)) = page.outline.as_deref() else {
                continue;
            };
            let known = positions.entry(PageKey::of(&page.url)).or_insert(position);
            if page.url < intake.pages[*known].url {
                *known = position;
            }
            if let Some(date) = label.date {
                *dates.entry(date).or_default() += 1;
            }
        }
        let most = (dates.values().sum::<usize>() * 4 / 5).max(5);
        let build_date = dates.into_iter().find(|it| it.1 > most).map(|it| it.0);
        Self {
            positions,
            build_date,
        }
    }

    fn target(&self, intake: &Intake, key: PageKey) -> Option<Target> {
        let id = *self.positions.get(&intake.profile.resolve(key))?;
        let mut label: Label = intake.pages[id].outline.as_ref()?.0;
        label.date = label.date.filter(|&date| Some(date) != self.build_date);
        Some(Target { id, label })
    }
}

fn judge(intake: &Intake, directory: &Directory, position: usize) -> Result<Option<Found>> {
    let candidate = &intake.pages[position];
    let Some((_, outline)) = candidate.outline.as_deref() else {
        return Ok(None);
    };
    let outline = intake.spool.outline(outline)?;
    let target = |key| directory.target(intake, key).filter(|it| it.id != position);
    if !outline.may_list(|key| Some(target(key)?.label)) {
        return Ok(None);
    }
    let mut seen = HashSet::default();
    let targets = outline
        .links
        .iter()
        .filter_map(|link| target(link.target()));
    let targets: Vec<Target> = targets.filter(|it| seen.insert(it.id)).collect();
    let read = |position: usize| intake.spool.get(&intake.pages[position].slot);
    let Some(listing) = intake.profile.listing(&read(position)?, &targets, read)? else {
        return Ok(None);
    };
    let content = &listing.remainder.content;
    let own_text: String = content.texts().collect();
    let is_bare = !listing.has_teasers && !listing.is_dated;
    let letters = own_text.replace(|c: char| !c.is_alphabetic(), "");
    Ok(Some(Found {
        position,
        remainder: intake.spool.put(&listing.remainder)?,
        title: content.title.clone(),
        own_text: (own_text.len() > CAPTION_BYTES).then(|| xxh3_64(letters.as_bytes())),
        listed: listing.listed,
        linked: targets.iter().filter(|_| is_bare).map(|it| it.id).collect(),
        has_teasers: listing.has_teasers,
        is_bare,
        is_mostly_repeated: listing.is_mostly_repeated,
    }))
}

/// The first page of each later one that says nothing of its own.
fn first_pages(intake: &Intake, found: &[Found]) -> HashMap<usize, usize> {
    let address = |list: &Found| &*intake.pages[list.position].url;
    let lists: Vec<_> = found.iter().map(|it| (address(it), &*it.title)).collect();
    let firsts = pagination::first_pages(&lists).into_iter().zip(found);
    let firsts = firsts.filter_map(|(first, list)| {
        let first = &found[first?];
        let adds_nothing = list.own_text.is_none() || list.own_text == first.own_text;
        adds_nothing.then_some((list.position, first.position))
    });
    firsts.collect()
}

/// The pages that give a manual its structure. They list undated pages by bare titles, and
/// either nest or are the only way to those pages, where tags cut across each other.
fn tables_of_contents(found: &[Found], firsts: &HashMap<usize, usize>) -> HashSet<usize> {
    let lists: HashSet<usize> = found.iter().map(|list| list.position).collect();
    let paginated: HashSet<usize> = firsts.iter().flat_map(|(&a, &b)| [a, b]).collect();
    let mut listers: HashMap<usize, usize> = HashMap::default();
    for &page in found.iter().flat_map(|list| &list.listed) {
        *listers.entry(page).or_default() += 1;
    }
    let mut nested: HashSet<usize> = HashSet::default();
    for list in found {
        let children = list.linked.iter().filter(|page| lists.contains(page));
        nested.extend(children.flat_map(|&child| [list.position, child]));
    }
    let is_contents = |list: &&Found| {
        let shared = list.listed.iter().filter(|page| listers[page] > 1).count();
        list.is_bare
            && !paginated.contains(&list.position)
            && (nested.contains(&list.position) || shared * 2 <= list.listed.len())
    };
    found
        .iter()
        .filter(is_contents)
        .map(|it| it.position)
        .collect()
}

/// Puts each page's remainder in its place, and takes what it repeated out of the site's counts.
fn apply(intake: &mut Intake, batch: &[Found], posts: &HashSet<usize>) -> Result<()> {
    let is_list = |list: &Found| list.is_mostly_repeated && !posts.contains(&list.position);
    let read = |list: &Found| {
        let candidate = &intake.pages[list.position];
        let outline = candidate
            .outline
            .as_ref()
            .map(|it| intake.spool.outline(&it.1));
        let mut remainder = intake.spool.get(&list.remainder)?;
        if is_list(list) {
            remove_borrowed_values(&mut remainder, list.own_text.is_some());
        }
        let slot = intake.spool.put(&remainder)?;
        let page = intake.spool.get(&candidate.slot)?;
        Ok((
            page,
            outline.transpose()?.unwrap_or_default(),
            remainder,
            slot,
        ))
    };
    let read: Vec<_> = batch.par_iter().map(read).collect::<Result<_>>()?;
    for (list, (page, outline, remainder, slot)) in batch.iter().zip(read) {
        let listed = list
            .listed
            .iter()
            .map(|&it| PageKey::of(&intake.pages[it].url));

        intake.profile.retract_links(&outline, listed);
        intake.profile.retract_text(&page, &remainder);
        if is_list(list) {
            intake.profile.mark_list(PageKey::of(&page.url));
        }
        intake.pages[list.position].slot = slot;
    }
    Ok(())
}

/// A list's date, and often its description, are those of its first post.
fn remove_borrowed_values(list: &mut Page, has_own_text: bool) {
    let content = &mut list.content;
    content.meta.retain(|(name, _)| name != "date");
    content.sort.retain(|(name, _)| name != "date");
    if !has_own_text {
        content.description.clear();
        content.keywords.clear();
    }
}
