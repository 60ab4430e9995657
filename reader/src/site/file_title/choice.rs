//! Weighs a file's own title against what its links say.

use foldhash::HashMap;
use timra_address::PageKey;
use timra_engine::document::Document;

use super::captions::{Caption, CaptionTally, Captions};
use super::opening::{LineTally, SharedLines, Standing};
use crate::Page;
use crate::naming::telling_words;
use crate::site::hash_sample::HashSample;
use crate::site::sample::Repeats;
use crate::site::title;

/// A text may stand for a paper in two formats. One that stands for more files names none of them.
const FORMATS: usize = 2;
/// A link with this many telling words was written as a title.
const TITLE_WORDS: usize = 3;

/// Sees every page and file of a build.
#[derive(Debug, Default)]
pub struct FileTally {
    captions: CaptionTally,
    lines: LineTally,
    /// The fingerprint of the file at each address.
    files: HashSample<u64, 3_500_000>,
}

impl FileTally {
    pub fn observe(&self, page: &Page) {
        self.captions.observe(page);
        if page.kind.is_file() {
            self.lines.observe(page);
            let (key, file) = (PageKey::of(&page.url).0, page.fingerprint);
            self.files.update(key, || file, |it| *it = file.min(*it));
        }
    }

    pub fn finish(
        self,
        sites: &HashMap<u64, Repeats>,
        aliases: &HashMap<PageKey, PageKey>,
    ) -> FileTitles {
        let mut files: HashMap<u64, u64> = self.files.into_entries().collect();
        let lines = self.lines.finish(files.len());
        for (alias, key) in aliases {
            if let Some(&file) = files.get(&key.0) {
                files.insert(alias.0, file);
            }
        }
        FileTitles {
            captions: self.captions.finish(&files, sites),
            lines,
        }
    }
}

#[derive(Debug, Default)]
pub struct FileTitles {
    captions: HashMap<u64, Captions>,
    lines: SharedLines,
}

impl FileTitles {
    /// Whether the content of some page links to this file.
    pub fn is_linked(&self, page: &Page) -> bool {
        self.captions.contains_key(&page.fingerprint)
    }

    /// Gives the document of a file its title, and that of a scan the language of its link.
    pub fn complete(&self, page: &Page, document: &mut Document) {
        if !page.kind.is_file() {
            return;
        }
        let captions = self.captions.get(&page.fingerprint);
        let name = title::from_address(page.file_name.as_ref().unwrap_or(&page.url));
        let own = self.lines.own_title(page);
        let chosen = match captions {
            Some(captions) => choose(own, captions, name),
            None => own.map_or(name, |(_, title)| title),
        };
        document.title = title::shorten(&chosen).to_owned();
        if let Some(captions) = captions.filter(|_| page.is_scan) {
            document.language.clone_from(&captions.language);
        }
    }
}

fn choose(own: Option<(Standing, String)>, captions: &Captions, file_name: String) -> String {
    let own_from = |least: Standing| own.as_ref().filter(|it| it.0 >= least).map(|it| &it.1);
    let (link, around, page) = (&captions.link, &captions.around, &captions.page);
    let link_words = telling_words(&link.text);
    let says_more = |title: &&String| telling_words(title) > link_words;
    // "Introduction" or "NOTICE" heads a file, but does not tell it from others.
    let is_full = |title: &&String| telling_words(title) >= TITLE_WORDS.min(link_words);
    let best = (own_from(Standing::Stated).filter(is_full))
        .or(own_from(Standing::Doubtful).filter(|it| link_words < TITLE_WORDS && says_more(it)))
        .or(distinct(link))
        .or(own_from(Standing::Doubtful))
        .or(distinct(around))
        .or(distinct(page))
        .or(Some(&link.text).filter(|_| link_words >= TITLE_WORDS))
        .or(own_from(Standing::Sentence));
    match best {
        Some(title) => title.clone(),
        None if page.text.is_empty() => own.map_or(file_name, |(_, title)| title),
        None => format!("{}: {file_name}", page.text),
    }
}

fn distinct(caption: &Caption) -> Option<&String> {
    (!caption.text.is_empty() && caption.files <= FORMATS).then_some(&caption.text)
}
