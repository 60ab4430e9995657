//! The title that a file gives itself, in its properties or its first lines.

use foldhash::HashMap;
use timra_engine::document::Role;
use xxhash_rust::xxh3::xxh3_64;

use super::letterhead;
use crate::files::title::sensible;
use crate::site::hash_sample::HashSample;
use crate::{Kind, Page, text};

/// How many blocks at the start of a file may hold its title.
const BLOCKS: usize = 12;
/// No title, even with a letterhead run into it, is longer.
const LINE_BYTES: usize = 400;
/// A line is the site's stationery in this many files, or in three that are a tenth of all.
const MANY_FILES: usize = 20;

/// How far a file's own title can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// A letterhead, or a line that many files share.
    Stationery,
    /// A line that reads as a sentence.
    Sentence,
    /// A line below a letterhead, or one that another file has too.
    Doubtful,
    /// The first line.
    Line,
    /// A property, or a heading.
    Stated,
}

fn lines(page: &Page) -> impl Iterator<Item = (Option<Role>, &str)> {
    // The name of a sheet, or its first row, says less than the name of the file.
    let count = if page.kind == Kind::Excel { 0 } else { BLOCKS };
    let blocks = page.content.blocks.iter().take(count);
    let blocks = blocks.filter(|block| block.role != Some(Role::Label));
    blocks.map(|block| {
        let line = page.content.slice(&block.text);
        (block.role, text::shorten(line, LINE_BYTES))
    })
}

/// For each opening line, the fingerprints of some files that have it.
#[derive(Debug, Default)]
pub struct LineTally(HashSample<Vec<u64>, 400_000>);

impl LineTally {
    pub fn observe(&self, page: &Page) {
        let lines = lines(page).map(|(_, line)| line);
        for line in lines.chain([page.content.title.as_str()]) {
            self.0.update(xxh3_64(line.as_bytes()), Vec::new, |files| {
                if files.len() < MANY_FILES && !files.contains(&page.fingerprint) {
                    files.push(page.fingerprint);
                }
            });
        }
    }

    pub fn finish(self, files: usize) -> SharedLines {
        let counts = self.0.into_entries().map(|(line, it)| (line, it.len()));
        SharedLines {
            counts: counts.filter(|&(_, count)| count > 1).collect(),
            many: files.div_ceil(10).clamp(3, MANY_FILES),
        }
    }
}

/// The opening lines that several files have.
#[derive(Debug, Default)]
pub struct SharedLines {
    counts: HashMap<u64, usize>,
    many: usize,
}

impl SharedLines {
    /// The best title in the file itself.
    pub fn own_title(&self, page: &Page) -> Option<(Standing, String)> {
        let property = page.content.title.as_str();
        let standing = match page.kind {
            Kind::Text => Standing::Line,
            _ => Standing::Stated,
        };
        let all: Vec<_> = lines(page).collect();
        let head = letterhead::length(all.iter().map(|it| it.1));
        // Word processors offer the first line as the title.
        let is_in_head = all[..head].iter().any(|it| it.1 == property);
        let title = sensible(property).filter(|_| !is_in_head);
        let property = title.map(|it| (self.limit(property).min(standing), it));
        // Of equals the last is taken.
        let titles = [self.in_lines(&all, head), property].into_iter().flatten();
        titles.max_by_key(|it| it.0.min(Standing::Doubtful))
    }

    /// The most that `line` can be trusted, wherever it stands.
    fn limit(&self, line: &str) -> Standing {
        match self.counts.get(&xxh3_64(line.as_bytes())) {
            _ if letterhead::is_part(line) => Standing::Stationery,
            Some(&count) if count >= self.many => Standing::Stationery,
            Some(_) => Standing::Doubtful,
            None => Standing::Stated,
        }
    }

    fn in_lines(&self, all: &[(Option<Role>, &str)], head: usize) -> Option<(Standing, String)> {
        let mut lines = all[head..].to_vec();
        let kind = lines
            .iter()
            .map(|it| it.1)
            .find(|it| letterhead::is_kind(it));
        lines.retain(|it| !letterhead::is_part(it.1) && !letterhead::is_kind(it.1));
        let is_own = |at: &usize| self.limit(lines[*at].1) > Standing::Stationery;
        let level = |at: usize| match lines[at].0 {
            Some(Role::Heading(level)) => Some((level, at)),
            _ => None,
        };
        let own = || (0..lines.len()).filter(is_own);
        let top_heading = own().filter_map(level).min().map(|(_, at)| at);
        let mut places = top_heading.into_iter().chain(own().take(1)).chain(0..1);
        let (at, title) = places.find_map(|at| Some((at, sensible(lines.get(at)?.1)?)))?;

        let standing = match lines[at].0 {
            None if title.ends_with('.') => Standing::Sentence,
            _ if lines.len() < all.len() || (at > 0 && !is_own(&0)) => Standing::Doubtful,
            None => Standing::Line,
            Some(_) => Standing::Stated,
        };
        // A kind of paper and its subject are one title on two lines.
        let joined = kind.and_then(|kind| sensible(&format!("{kind} {title}")));
        let standing = standing.min(self.limit(lines[at].1));
        Some((standing, joined.unwrap_or(title)))
    }
}
