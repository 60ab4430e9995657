//! What the pages that link to a file call it.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};

use foldhash::{HashMap, HashSet};
use timra_address::{PageKey, split_origin};
use timra_engine::document::Role;
use xxhash_rust::xxh3::xxh3_64;

use crate::naming::{name_in, telling_words};
use crate::site::hash_sample::HashSample;
use crate::site::sample::{self, Repeats};
use crate::site::title;
use crate::{Kind, Page};

/// A page that links to a file. The least is the likeliest to be about that file.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Referrer {
    links: usize,
    title: String,
    heading: Option<String>,
    language: String,
    site: u64,
    /// Unless it marks its content: a hash of its origin.
    unmarked_at: Option<u64>,
}

impl Referrer {
    fn of(page: &Page) -> Self {
        let content = &page.content;
        let headings = content.blocks.iter().filter_map(|block| match block.role {
            Some(Role::Heading(level)) if !block.is_link => Some((level, &block.text)),
            _ => None,
        });
        let heading = headings.min_by_key(|&(level, _)| level);
        Self {
            links: page.links.iter().filter(|it| !it.text.is_empty()).count(),
            title: content.title.clone(),
            heading: heading.map(|(_, text)| content.slice(text).to_owned()),
            language: content.language.clone(),
            site: sample::site(page),
            unmarked_at: (!page.marks_body()).then(|| origin(page)),
        }
    }
}

fn origin(page: &Page) -> u64 {
    xxh3_64(split_origin(&page.url).0.as_bytes())
}

/// The best that any link to one address has shown.
#[derive(Clone, Debug)]
struct Seen {
    target: u64,
    text: Box<str>,
    around: Box<str>,
    referrer: Arc<Referrer>,
}

impl Seen {
    /// The result is the same in any order.
    fn merge(&mut self, other: Self) {
        for (own, other) in [
            (&mut self.text, other.text),
            (&mut self.around, other.around),
        ] {
            if (Reverse(other.len()), &other) < (Reverse(own.len()), &*own) {
                *own = other;
            }
        }
        if other.referrer < self.referrer {
            self.referrer = other.referrer;
        }
    }
}

#[derive(Debug, Default)]
pub struct CaptionTally {
    /// Addresses that end as files do. They are kept apart, so that no number of pages crowds them out.
    named: HashSample<Seen, 200_000>,
    others: HashSample<Seen, 100_000>,
    /// The origins where some page marks its content. Their other pages are not to be published.
    marked: Mutex<HashSet<u64>>,
}

/// A text, and how many files it stands for.
#[derive(Debug, Default)]
pub struct Caption {
    pub text: String,
    pub files: usize,
}

/// What is said of one file. Any of the texts may be empty.
#[derive(Debug)]
pub struct Captions {
    pub link: Caption,
    pub around: Caption,
    /// The title of a page that links to it.
    pub page: Caption,
    pub language: String,
}

impl CaptionTally {
    pub fn observe(&self, page: &Page) {
        if page.marks_body() {
            self.marked.lock().unwrap().insert(origin(page));
        }
        let mut referrer = None;
        for link in &page.links {
            let Some(around) = &link.around else {
                continue;
            };
            let seen = Seen {
                target: PageKey::of(&link.url).0,
                text: name_in(&link.text).unwrap_or_default().into(),
                around: around.as_str().into(),
                referrer: Arc::clone(referrer.get_or_insert_with(|| Referrer::of(page).into())),
            };
            let key = seen.target ^ seen.referrer.unmarked_at.unwrap_or(0);
            let (new, merge) = (|| seen.clone(), |it: &mut Seen| it.merge(seen.clone()));
            match Kind::of_path(&link.url) {
                Some(_) => self.named.update(key, new, merge),
                None => self.others.update(key, new, merge),
            }
        }
    }

    /// By fingerprint, so that copies of a file agree. `files` has it for each file's address.
    pub fn finish(
        self,
        files: &HashMap<u64, u64>,
        sites: &HashMap<u64, Repeats>,
    ) -> HashMap<u64, Captions> {
        let mut merged: HashMap<u64, Seen> = HashMap::default();
        let marked = self.marked.into_inner().unwrap();
        for (_, seen) in self.named.into_entries().chain(self.others.into_entries()) {
            let is_public = (seen.referrer.unmarked_at).is_none_or(|it| !marked.contains(&it));
            if let Some(&file) = files.get(&seen.target).filter(|_| is_public) {
                let known = merged.entry(file).or_insert_with(|| seen.clone());
                known.merge(seen);
            }
        }
        let texts = |seen: &Seen| {
            let page = &seen.referrer;
            let repeats = sites.get(&page.site).unwrap_or(Repeats::none());
            let title = title::of_html(&page.title, page.heading.as_deref(), repeats);
            let title = Some(title).filter(|it| telling_words(it) > 0);
            [&*seen.text, &*seen.around, title.unwrap_or_default()].map(str::to_owned)
        };
        let mut counts: HashMap<(usize, String), usize> = HashMap::default();
        for text in (merged.values()).flat_map(|seen| texts(seen).into_iter().enumerate()) {
            *counts.entry(text).or_default() += 1;
        }
        let captions = |(file, seen): (u64, Seen)| {
            let mut texts = texts(&seen);
            let [link, around, page] = std::array::from_fn(|place| {
                let key = (place, std::mem::take(&mut texts[place]));
                Caption {
                    files: counts[&key],
                    text: key.1,
                }
            });
            let captions = Captions {
                link,
                around,
                page,
                language: seen.referrer.language.clone(),
            };
            (file, captions)
        };
        merged.into_iter().map(captions).collect()
    }
}
