//! An index in memory, and the documents to fill it with.

use std::collections::BTreeMap;
use std::sync::Mutex;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use timra_engine::document::{Document, Paragraph, Role, Section};
use timra_engine::format::envelope::{self, BlockId};
use timra_engine::search::{Index, Request, Search, Step};
use timra_engine::write::{Failure, Output, Plan, Scratch, Settings, Sizes};
use timra_engine::{Error, Host};

/// Makes a few hundred pages act as a huge site does: long lists, and blocks that share files.
pub const TINY: Sizes = Sizes {
    text_block: 50,
    term_block: 40,
    shared_block: 20,
    long_list: 40,
    files: 60,
    small_site_pages: 20_000,
};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2027),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A page whose URL is its name. Each line of `body` is a paragraph, a `# heading` or a `: definition`.
pub fn page(name: &str, title: &str, body: &str) -> Document {
    let mut sections: Vec<Section> = Vec::new();
    for line in body.lines() {
        let heading = line.strip_prefix("# ").map(|text| (text, Role::Heading(2)));
        if let Some((heading, role)) =
            heading.or(line.strip_prefix(": ").map(|text| (text, Role::Definition)))
        {
            let anchor = format!("s{}", sections.len());
            sections.push(Section {
                heading: heading.into(),
                role,
                anchor,
                paragraphs: Vec::new(),
            });
            continue;
        }
        if sections.is_empty() {
            sections.push(Section::default());
        }
        sections.last_mut().unwrap().paragraphs.push(Paragraph {
            text: line.into(),
            weight: None,
        });
    }
    Document {
        url: name.into(),
        title: title.into(),
        language: "en".into(),
        sections,
        ..Document::default()
    }
}

/// Untitled pages in one language, named a, b, c and so on.
pub fn pages(language: &str, bodies: &[&str]) -> Vec<Document> {
    let named = ('a'..)
        .zip(bodies)
        .map(|(name, body)| page(&name.to_string(), "Untitled", body));
    named
        .map(|page| Document {
            language: language.into(),
            ..page
        })
        .collect()
}

/// Words that no stemmer changes and that do not start one another. Low numbers come most often.
pub fn word(number: usize) -> String {
    let letter = |number: usize| char::from(b"bcfghjkmnp"[number % 10]);
    format!(
        "{}o{}a{}x",
        letter(number),
        letter(number / 10),
        letter(number / 100)
    )
}

pub fn any_word(vocabulary: usize) -> impl Strategy<Value = String> {
    (0..vocabulary, 1..=vocabulary).prop_map(|(number, limit)| word(number % limit))
}

pub fn any_text(vocabulary: usize, words: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    prop::collection::vec(any_word(vocabulary), words).prop_map(|words| words.join(" "))
}

#[derive(Default)]
struct Memory {
    files: Mutex<BTreeMap<String, Vec<u8>>>,
    scratch: Mutex<Vec<u8>>,
}

impl Output for Memory {
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Failure> {
        assert!(
            self.files
                .lock()
                .unwrap()
                .insert(name.into(), bytes.into())
                .is_none(),
            "{name} twice"
        );
        Ok(())
    }
}

impl Scratch for Memory {
    fn append(&self, bytes: &[u8]) -> Result<u64, Failure> {
        let mut scratch = self.scratch.lock().unwrap();
        scratch.extend(bytes);
        Ok((scratch.len() - bytes.len()) as u64)
    }

    fn read(&self, offset: u64, buffer: &mut [u8]) -> Result<(), Failure> {
        buffer.copy_from_slice(&self.scratch.lock().unwrap()[offset as usize..][..buffer.len()]);
        Ok(())
    }
}

#[derive(Clone)]
pub struct Site {
    pub files: BTreeMap<String, Vec<u8>>,
    pub spilled_bytes: usize,
}

/// A result, and the files of each round trip with the bytes that they took.
pub struct Visit {
    pub result: Value,
    pub trips: Vec<Vec<String>>,
    pub bytes: usize,
}

impl Site {
    pub fn new(documents: &[Document]) -> Self {
        Self::with(documents, Settings::default(), 1 << 30)
    }

    pub fn with(documents: &[Document], mut settings: Settings, memory: usize) -> Self {
        settings.stemmers = ["en", "fr", "de", "ru"]
            .map(|language| (language.into(), vec![0]))
            .into();
        let (corpus, output) = (documents.to_vec(), Memory::default());
        Plan::new(&corpus, &settings)
            .unwrap()
            .write(&output, &output, memory)
            .unwrap();
        Self {
            files: output.files.into_inner().unwrap(),
            spilled_bytes: output.scratch.into_inner().unwrap().len(),
        }
    }

    /// Searches with nothing loaded. `tamper` may change each block after its check.
    pub fn try_visit(
        &self,
        request: Request,
        tamper: &mut dyn FnMut(&mut Vec<u8>),
    ) -> Result<Visit, Error> {
        let build = envelope::verify(&self.files["r0.bin"], BlockId::ROOT, None)?;
        let mut root = envelope::inflate(&self.files["r0.bin"], &[])?;
        tamper(&mut root);
        let mut index = Index::open(build, &root, Host::NATIVE)?;
        let mut search = Search::new(&mut index, request)?;
        let (mut trips, mut bytes) = (Vec::new(), 0);
        loop {
            if let Step::Done(result) = search.step(&mut index) {
                return Ok(Visit {
                    result: serde_json::to_value(result).unwrap(),
                    trips,
                    bytes,
                });
            }
            let wants = index.wants().to_vec();
            for want in &wants {
                let file = self.files.get(&want.file).ok_or(Error::Damaged)?;
                let extent = want.start as usize..want.start as usize + want.length as usize;
                let sealed = if want.length == 0 {
                    file
                } else {
                    file.get(extent).ok_or(Error::Damaged)?
                };
                index.verify(want.id, sealed)?;
                let mut content = envelope::inflate(sealed, index.compression_dictionary(want.id))?;
                tamper(&mut content);
                index.accept(want.id, content);
                bytes += sealed.len();
            }
            trips.extend(
                (!wants.is_empty()).then(|| wants.into_iter().map(|want| want.file).collect()),
            );
        }
    }

    pub fn visit(&self, request: Request) -> Visit {
        self.try_visit(request, &mut |_| ()).unwrap()
    }

    pub fn search(&self, query: &str) -> Value {
        self.visit(request(query)).result
    }

    /// The names of the pages found, best first.
    pub fn find(&self, query: &str) -> String {
        names(&self.search(query)).join(" ")
    }

    /// The names of the pages found, in the order of names.
    pub fn find_set(&self, query: &str) -> String {
        let mut names = names(&self.search(query));
        names.sort();
        names.join(" ")
    }

    /// The first hit's excerpt, with its matches in brackets.
    pub fn excerpt(&self, query: &str) -> String {
        let part = |part: &Value| match part["text"].as_str().unwrap() {
            text if part["match"] == true => format!("[{text}]"),
            text => text.to_owned(),
        };
        self.search(query)["hits"][0]["excerpt"]
            .as_array()
            .unwrap()
            .iter()
            .map(part)
            .collect()
    }
}

pub fn request(query: &str) -> Request {
    Request {
        query: query.into(),
        limit: 10,
        ..Request::default()
    }
}

pub fn names(result: &Value) -> Vec<String> {
    let name = |hit: &Value| {
        hit["url"]
            .as_str()
            .unwrap()
            .split('#')
            .next()
            .unwrap()
            .to_owned()
    };
    result["hits"]
        .as_array()
        .unwrap()
        .iter()
        .map(name)
        .collect()
}
