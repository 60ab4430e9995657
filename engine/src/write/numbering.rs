//! The first pass: gives each page its number, and the build its ID.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use rayon::prelude::*;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::io::{Corpus, Failure};
use super::recency::{self, Dated};
use super::settings::Settings;
use crate::Host;
use crate::analysis::{Analyzer, TokenKind, has_decimal_comma};
use crate::document::Document;
use crate::format::class::{NO_BOOST, PageClass};
use crate::format::envelope::{BuildId, VERSION};
use crate::format::ids::PageId;
use crate::format::root::{MAX_PAGES, Pin};
use crate::format::scale::scale_code;

/// Length codes are rounded to this step, about 30%, which keeps the classes few.
const LENGTH_STEP: u8 = 3;
/// How many stretches of text are sampled for the compression dictionary.
const SAMPLES: usize = 160;
/// The most languages in one index.
pub const MAX_LANGUAGES: usize = 256;

/// A primary language subtag, padded with zeros.
type LanguageTag = [u8; 3];

/// What the first pass keeps of a document.
struct Summary {
    hash: u64,
    stored_bytes: usize,
    language: LanguageTag,
    class: PageClass,
    /// Absent too if newer pages are not preferred.
    dated: Option<Dated>,
    pinned_url: Option<Box<str>>,
}

/// The order of the pages, and what follows from it.
pub struct Numbering {
    pub build: BuildId,
    /// For each page, its number in the corpus.
    pub documents: Vec<u32>,
    /// For each page, its index in `classes`.
    class_of_page: Vec<u32>,
    pub classes: Vec<PageClass>,
    pub languages: Vec<String>,
    pub pins: Vec<Pin>,

    /// An upper bound on the bytes that count toward the size of text blocks.
    pub text_bytes: usize,
    /// The pages that are inverted together.
    pub runs: Vec<Range<u32>>,
    pub run_bytes: usize,
    /// Evenly spaced over all the text: a page, and an offset in it.
    pub sample_offsets: Vec<(u32, usize)>,
}

impl Numbering {
    pub fn new(corpus: &dyn Corpus, settings: &Settings) -> Result<Self, Failure> {
        if corpus.count() >= MAX_PAGES as usize {
            return Err(
                format!("an index holds fewer than {MAX_PAGES} pages: split the site").into(),
            );
        }
        let mut summaries: Vec<Summary> = (0..corpus.count())
            .into_par_iter()
            .map_init(Vec::new, |buffer, number| {
                summarize(&corpus.document(number)?, settings, buffer)
            })
            .collect::<Result<_, _>>()?;

        let languages = number_languages(&mut summaries)?;
        let dated = (summaries.iter_mut()).filter_map(|page| Some((page.dated?, &mut page.class)));
        recency::weigh(dated.collect(), settings.recency);
        let mut documents: Vec<u32> = (0..summaries.len() as u32).collect();
        // Of two pages with one score the lower number leads.
        documents.sort_by_key(|&number| {
            let page = &summaries[number as usize];
            (page.class, Reverse(page.dated.map(|it| it.seconds)))
        });
        let pages: Vec<&Summary> = documents
            .iter()
            .map(|&number| &summaries[number as usize])
            .collect();

        let (classes, class_of_page) = classes_of(&pages);
        let text_bytes = pages.iter().map(|page| page.stored_bytes).sum::<usize>();
        let run_bytes = (text_bytes / 12).clamp(settings.sizes.text_block * 100, 4 << 20);

        Ok(Self {
            build: build_id(settings, &summaries)?,
            runs: cut_runs(&pages, run_bytes),
            sample_offsets: sample_offsets(&pages, text_bytes.div_ceil(SAMPLES)),
            documents,
            class_of_page,
            classes,
            languages,
            pins: resolve_pins(settings, &pages),
            text_bytes,
            run_bytes,
        })
    }

    /// Whether most pages are in a language that writes a decimal comma.
    pub fn has_decimal_comma(&self) -> bool {
        let classes = self
            .classes
            .iter()
            .filter(|class| has_decimal_comma(&self.languages[usize::from(class.language)]));
        classes.map(|class| class.pages as usize).sum::<usize>() * 2 > self.documents.len()
    }

    pub fn class(&self, page: PageId) -> PageClass {
        self.classes[self.class_of_page[page.index()] as usize]
    }
}

fn build_id(settings: &Settings, summaries: &[Summary]) -> Result<BuildId, Failure> {
    let mut hasher = Xxh3::with_seed(VERSION.into());
    hasher.update(env!("TIMRA_ENGINE_SOURCES").as_bytes());
    hasher.update(&postcard::to_allocvec(settings)?);
    for page in summaries {
        hasher.update(&page.hash.to_le_bytes());
    }
    Ok(hasher.digest().to_be_bytes())
}

/// Returns the pages' languages in order, and sets each page's index among them.
fn number_languages(summaries: &mut [Summary]) -> Result<Vec<String>, Failure> {
    let tags: BTreeSet<LanguageTag> = summaries.iter().map(|page| page.language).collect();
    let tags: Vec<LanguageTag> = tags.into_iter().collect();
    if tags.len() > MAX_LANGUAGES {
        return Err(format!(
            "an index holds at most {MAX_LANGUAGES} languages: check the pages' `lang`"
        )
        .into());
    }
    for page in summaries {
        page.class.language = tags.partition_point(|tag| *tag < page.language) as u8;
    }
    let name = |tag: &LanguageTag| String::from_utf8_lossy(tag).replace('\0', "");
    Ok(tags.iter().map(name).collect())
}

/// The classes of pages that are sorted by class, and each page's index among them.
fn classes_of(pages: &[&Summary]) -> (Vec<PageClass>, Vec<u32>) {
    let (mut classes, mut class_of_page) = (Vec::new(), Vec::new());
    for alike in pages.chunk_by(|a, b| a.class == b.class) {
        class_of_page.extend(alike.iter().map(|_| classes.len() as u32));
        classes.push(PageClass {
            pages: alike.len() as u32,
            ..alike[0].class
        });
    }
    (classes, class_of_page)
}

fn summarize(
    document: &Document,
    settings: &Settings,
    buffer: &mut Vec<u8>,
) -> Result<Summary, Failure> {
    buffer.clear();
    *buffer = postcard::to_extend(document, std::mem::take(buffer))?;
    let (mut text_bytes, mut anchor_bytes) = (document.title.len(), 0);
    for section in &document.sections {
        let body: usize = section
            .paragraphs
            .iter()
            .map(|paragraph| paragraph.text.len() + 1)
            .sum();
        text_bytes += section.heading.len() + body;
        anchor_bytes += section.anchor.len();
    }
    let length = scale_code(text_bytes as f32, 0);
    let class = PageClass {
        boost: scale_code(document.boost.unwrap_or(1.0), NO_BOOST),
        length: length - length % LENGTH_STEP + LENGTH_STEP / 2,
        standing: PageClass::standing(document.votes, document.copied_share),
        ..PageClass::default()
    };
    let is_pinned = settings.pins.iter().any(|pin| pin.1 == document.url);
    Ok(Summary {
        hash: xxh3_64(buffer),
        stored_bytes: text_bytes + anchor_bytes + document.url.len(),
        language: language_tag(&document.language),
        class,
        dated: Dated::of(document).filter(|_| settings.recency > 0.0),
        pinned_url: is_pinned.then(|| document.url.as_str().into()),
    })
}

/// A page of unknown language is stemmed as English.
fn language_tag(language: &str) -> LanguageTag {
    match *crate::analysis::primary_language(language).as_bytes() {
        [a @ b'a'..=b'z', b @ b'a'..=b'z'] => [a, b, 0],
        [a @ b'a'..=b'z', b @ b'a'..=b'z', c @ b'a'..=b'z'] => [a, b, c],
        _ => *b"en\0",
    }
}

fn cut_runs(pages: &[&Summary], run_bytes: usize) -> Vec<Range<u32>> {
    let (mut runs, mut start, mut bytes) = (Vec::new(), 0, 0);
    for (end, page) in (1..).zip(pages) {
        bytes += page.stored_bytes;
        if bytes >= run_bytes || end as usize == pages.len() {
            runs.push(start..end);
            (start, bytes) = (end, 0);
        }
    }
    runs
}

fn sample_offsets(pages: &[&Summary], spacing: usize) -> Vec<(u32, usize)> {
    let (mut offsets, mut offset) = (Vec::new(), 0);
    for (number, page) in (0..).zip(pages) {
        while offset < page.stored_bytes {
            offsets.push((number, offset));
            offset += spacing;
        }
        offset -= page.stored_bytes;
    }
    offsets
}

fn resolve_pins(settings: &Settings, pages: &[&Summary]) -> Vec<Pin> {
    let mut analyzer = Analyzer::new(Host::NATIVE);
    let pinned: HashMap<&str, u32> = (0..)
        .zip(pages)
        .filter_map(|(number, page)| Some((page.pinned_url.as_deref()?, number)))
        .collect();
    let resolve = |(query, url): &(String, String)| {
        let mut diacritics = Vec::new();
        analyzer.tokenize(query, &mut |token| {
            if token.kind == TokenKind::Word {
                diacritics.extend(token.diacritics.to_le_bytes());
            }
        });
        Some(Pin {
            key: analyzer.fold(query),
            diacritics,
            page: PageId(*pinned.get(url.as_str())?),
        })
    };
    settings.pins.iter().filter_map(resolve).collect()
}
