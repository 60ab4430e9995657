//! Says whether a page matches by reading its words, with no index and none of the engine's analysis.

use std::collections::BTreeSet;

use rust_stemmers::{Algorithm, Stemmer};
use timra_engine::document::Document;

#[derive(Clone)]
pub struct Word {
    /// In lower case, without accents.
    pub key: String,
    pub stem: String,
}

impl Word {
    pub fn new(written: &str) -> Self {
        let plain = |text: &str| text.replace('é', "e").replace('ñ', "n").replace('ï', "i");
        let lower = written.to_lowercase();
        let stem = match lower.chars().all(char::is_alphabetic) {
            true => plain(&Stemmer::create(Algorithm::English).stem(&lower)),
            false => plain(&lower),
        };
        Self {
            key: plain(&lower),
            stem,
        }
    }
}

pub fn words(text: &str) -> Vec<Word> {
    text.split([' ', '-']).map(Word::new).collect()
}

/// A title, a heading or a paragraph.
pub struct Text {
    pub written: String,
    words: Vec<Word>,
    /// The parts of its words, and its chains run together.
    extras: Vec<Word>,
}

impl Text {
    fn new(written: &str) -> Self {
        let mut extras = Vec::new();
        for chunk in written.split(' ') {
            if chunk.contains('-') {
                extras.push(Word::new(&chunk.replace('-', "")));
            } else if chunk.contains('_') {
                extras.extend(chunk.split('_').map(Word::new));
            } else if let Some(hump @ 1..) = chunk.find(char::is_uppercase) {
                extras.extend([&chunk[..hump], &chunk[hump..]].map(Word::new));
            }
        }
        Self {
            written: written.into(),
            words: words(written),
            extras,
        }
    }

    fn tokens(&self) -> impl Iterator<Item = &Word> {
        self.words.iter().chain(&self.extras)
    }

    pub fn has(&self, pattern: &Pattern) -> bool {
        let has_run = |run: &[Word], is_same: fn((&Word, &Word)) -> bool| {
            let mut windows = self.words.windows(run.len());
            windows.any(|window| window.iter().zip(run).all(is_same))
        };
        match pattern {
            Pattern::Stems(stems) => self.tokens().any(|word| stems.contains(&word.stem)),
            Pattern::Exact(run) => has_run(run, |(a, b)| a.key == b.key),
            Pattern::AnyForms(run) => has_run(run, |(a, b)| a.stem == b.stem),
        }
    }
}

/// What to look for in a text.
pub enum Pattern {
    Stems(BTreeSet<String>),
    Exact(Vec<Word>),
    AnyForms(Vec<Word>),
}

impl Pattern {
    pub fn word(written: &str) -> Self {
        Self::Stems([Word::new(written).stem].into())
    }

    /// Any form of any word of the site that starts so, and is not `skipped`.
    pub fn prefix(written: &str, pages: &[Page], skipped: &[&str]) -> Self {
        let start = Word::new(written).key;
        let tokens = pages.iter().flat_map(Page::texts).flat_map(Text::tokens);
        let completions =
            tokens.filter(|word| word.key.starts_with(&start) && !skipped.contains(&&*word.key));
        Self::Stems(completions.map(|word| word.stem.clone()).collect())
    }
}

pub struct Section {
    pub anchor: String,
    pub heading: Text,
    pub paragraphs: Vec<Text>,
}

impl Section {
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        std::iter::once(&self.heading).chain(&self.paragraphs)
    }
}

pub struct Page {
    pub title: Text,
    pub sections: Vec<Section>,
    fields: Vec<(String, String)>,
}

impl Page {
    pub fn new(document: &Document) -> Self {
        let sections = document.sections.iter().map(|section| Section {
            anchor: section.anchor.clone(),
            heading: Text::new(&section.heading),
            paragraphs: Vec::from_iter(section.paragraphs.iter().map(|it| Text::new(&it.text))),
        });
        Self {
            title: Text::new(&document.title),
            sections: sections.collect(),
            fields: [&document.filters[..], &document.sort, &document.meta].concat(),
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        std::iter::once(&self.title).chain(self.sections.iter().flat_map(Section::texts))
    }

    pub fn has(&self, pattern: &Pattern) -> bool {
        self.texts().any(|text| text.has(pattern))
    }

    pub fn values(&self, name: &str) -> Vec<&str> {
        let fields = self.fields.iter().filter(|field| field.0 == name);
        fields.map(|field| &*field.1).collect()
    }
}

/// The numbers of some pages.
pub type Pages = BTreeSet<usize>;

pub fn pages_where(pages: &[Page], test: impl Fn(&Page) -> bool) -> Pages {
    (0..pages.len()).filter(|&at| test(&pages[at])).collect()
}
