//! A small index in memory, for the tests of single stages.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::depth::Depth;
use super::query::Query;
use super::reader::{Fetch, Index};
use super::request::Request;
use super::rewrite::{self, ResolvedTerm};
use crate::Host;
use crate::document::{Document, Paragraph, Role, Section};
use crate::format::envelope;
use crate::write::{Failure, Output, Plan, Scratch, Settings, Sizes};

pub struct Fixture {
    files: BTreeMap<String, Vec<u8>>,
    /// With no block loaded at first.
    pub index: Index,
}

/// Each line of `text` is a paragraph or a `# heading`.
fn document(language: &str, text: &str) -> Document {
    let mut sections = vec![Section::default()];
    for line in text.lines() {
        match line.strip_prefix("# ") {
            Some(heading) => sections.push(Section {
                heading: heading.into(),
                role: Role::Heading(2),
                ..Section::default()
            }),
            None => sections.last_mut().unwrap().paragraphs.push(Paragraph {
                text: line.into(),
                weight: None,
            }),
        }
    }
    Document {
        title: "Untitled".into(),
        language: language.into(),
        sections,
        ..Document::default()
    }
}

impl Fixture {
    /// English pages.
    pub fn new(texts: &[&str]) -> Self {
        Self::of(texts.iter().map(|it| document("en", it)), Sizes::default())
    }

    pub fn in_languages(pages: &[(&str, &str)]) -> Self {
        let documents = pages
            .iter()
            .map(|(language, text)| document(language, text));
        Self::of(documents, Sizes::default())
    }

    /// A list of over 10 postings is long, and its blocks have 50.
    pub fn with_long_lists(texts: &[&str]) -> Self {
        let sizes = Sizes {
            long_list: 10,
            ..Sizes::default()
        };
        Self::of(texts.iter().map(|it| document("en", it)), sizes)
    }

    /// One page for each value of a filter, numbered in that order.
    pub fn with_values(name: &str, values: &[&str]) -> Self {
        let documents = values.iter().map(|value| Document {
            filters: vec![(name.into(), (*value).into())],
            ..document("en", "ab cd")
        });
        Self::of(documents, Sizes::default())
    }

    fn of(documents: impl Iterator<Item = Document>, sizes: Sizes) -> Self {
        let settings = Settings {
            sizes,
            stemmers: vec![("en".into(), vec![0])],
            ..Settings::default()
        };
        let build = Build {
            files: Mutex::default(),
        };
        let documents: Vec<Document> = documents.collect();
        let plan = Plan::new(&documents, &settings).unwrap();
        let root = plan.write(&build, &build, usize::MAX).unwrap();
        let root = envelope::inflate(&root, &[]).unwrap();
        Self {
            index: Index::open(plan.build_id(), &root, Host::NATIVE).unwrap(),
            files: build.files.into_inner().unwrap(),
        }
    }

    pub fn load_wants(&mut self) {
        assert!(!self.index.wants().is_empty(), "it waits for nothing");
        for want in std::mem::take(&mut self.index.cache.wants) {
            let dictionary = self.index.compression_dictionary(want.id);
            let content = envelope::inflate(&self.files[&want.file], dictionary).unwrap();
            self.index.accept(want.id, content);
        }
    }

    /// Runs a stage until it has its blocks.
    pub fn fetch<T>(&mut self, mut stage: impl FnMut(&mut Index) -> Fetch<T>) -> T {
        loop {
            match stage(&mut self.index) {
                Ok(value) => return value,
                Err(_) => self.load_wants(),
            }
        }
    }

    pub fn query(&mut self, text: &str) -> Query {
        let Index { root, analyzer, .. } = &mut self.index;
        Query::parse(text.into(), &Request::default(), root, analyzer).unwrap()
    }

    pub fn resolve(&mut self, text: &str) -> (Query, Vec<ResolvedTerm>) {
        let query = self.query(text);
        let resolved = self.fetch(|index| rewrite::resolve(index, &query, Depth::Quick));
        (query, resolved)
    }
}

struct Build {
    files: Mutex<BTreeMap<String, Vec<u8>>>,
}

impl Output for Build {
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Failure> {
        self.files.lock().unwrap().insert(name.into(), bytes.into());
        Ok(())
    }
}

impl Scratch for Build {
    fn append(&self, _: &[u8]) -> Result<u64, Failure> {
        Err("a fixture fits in memory".into())
    }

    fn read(&self, _: u64, _: &mut [u8]) -> Result<(), Failure> {
        Err("a fixture fits in memory".into())
    }
}
