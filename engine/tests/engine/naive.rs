//! Checks the search against a scorer that has no index, and reads each page's words.

use proptest::prelude::*;
use timra_engine::document::Document;
use timra_engine::ranking::WEIGHTS;
use timra_engine::search::Request;
use timra_engine::write::Settings;

use crate::support::{Site, TINY, any_text, any_word, names, page, request, seeded};

const VOCABULARY: usize = 25;

/// A title, then sections of a heading and a paragraph that fits in one passage.
#[derive(Clone, Debug)]
struct Page {
    title: String,
    sections: Vec<(String, String)>,
}

impl Page {
    fn texts(&self) -> impl Iterator<Item = &str> {
        let sections = self.sections.iter();
        let sections = sections.flat_map(|(heading, body)| [&**heading, &**body]);
        std::iter::once(&*self.title).chain(sections)
    }

    fn has(&self, word: &str) -> bool {
        self.texts().any(|text| text.contains(word))
    }

    fn bytes(&self) -> usize {
        self.texts().map(str::len).sum::<usize>() + self.sections.len()
    }

    fn document(&self, name: usize) -> Document {
        let body: String = self
            .sections
            .iter()
            .map(|(heading, body)| format!("# {heading}\n{body}\n"))
            .collect();
        page(&name.to_string(), &self.title, &body)
    }
}

/// A length as the index rounds it; see docs/internals/format.md.
fn rounded(bytes: usize) -> f32 {
    let doublings = bytes.ilog2();
    let eighths = ((bytes as f32 / (1 << doublings) as f32 - 1.0) * 8.0).round() as u32;
    let code = (doublings * 8 + eighths) / 3 * 3 + 1;
    (1 << (code / 8)) as f32 * (1.0 + (code % 8) as f32 / 8.0)
}

/// A word of the query, or a word with the one before it.
struct Feature<'a> {
    before: Option<&'a str>,
    word: &'a str,
    idf: f32,
}

impl Feature<'_> {
    /// In a text that follows a heading, with one position between them.
    fn count(&self, heading: &str, text: &str) -> f32 {
        let words: Vec<&str> = heading
            .split(' ')
            .chain([""])
            .chain(text.split(' '))
            .collect();
        let first = words.len() - text.split(' ').count();
        let count = |at: usize| {
            let has = |offset| words.get(at.wrapping_add_signed(offset)).copied() == self.before;
            match self.before {
                None => 1.0,
                _ if has(-1) => WEIGHTS.pair_count,
                _ if [-3, -2, 1, 2, 3].into_iter().any(has) => WEIGHTS.pair_count * WEIGHTS.near,
                _ => 0.0,
            }
        };
        let places = (first..words.len()).filter(|&at| words[at] == self.word);
        places.map(count).sum()
    }
}

struct Naive<'a> {
    /// The words, and then the pairs.
    features: Vec<Feature<'a>>,
    words: &'a [String],
}

fn brevity(words: &[String], half: f32) -> f32 {
    half / (half + words.len() as f32)
}

impl<'a> Naive<'a> {
    fn new(pages: &[Page], words: &'a [String]) -> Self {
        let idf = |word: &String| {
            let count = pages.iter().filter(|page| page.has(word)).count();
            ((pages.len() as f32 + 1.0) / (count as f32 + 0.5)).ln()
        };
        let pair_weight = brevity(words, WEIGHTS.long_query);
        let pairs = words.windows(2).map(|pair| Feature {
            before: Some(&pair[0]),
            word: &pair[1],
            idf: pair_weight * (idf(&pair[0]) + idf(&pair[1])) / 2.0,
        });
        let features = words.iter().map(|word| Feature {
            before: None,
            word,
            idf: idf(word),
        });
        Self {
            features: features.chain(pairs).collect(),
            words,
        }
    }

    fn bm25(&self, k1: f32, count: impl Fn(&Feature) -> f32) -> f32 {
        let gain = |feature: &Feature| feature.idf * count(feature) / (count(feature) + k1);
        self.features.iter().map(gain).sum()
    }

    /// The idf of the query's words that pass a test, and its share of them all.
    fn idf_where(&self, test: impl Fn(&str) -> bool) -> (f32, f32) {
        let words = &self.features[..self.words.len()];
        let passing = words.iter().filter(|it| test(it.word));
        let idf: f32 = passing.map(|it| it.idf).sum();
        (idf, idf / words.iter().map(|it| it.idf).sum::<f32>())
    }

    fn passage(&self, text: &str, heading: &str, title: &str) -> f32 {
        if !self.words.iter().any(|word| text.contains(word)) {
            return 0.0;
        }
        let context =
            |text: &str, it: &Feature| f32::from(it.before.is_none() && text.contains(it.word));
        let count =
            |it: &Feature| it.count(heading, text) + context(heading, it) + context(title, it);
        WEIGHTS.passage * self.bm25(1.0, count)
    }

    fn name(&self, text: &str, title: &str) -> f32 {
        let idf = self.idf_where(|word| text.contains(word)).0;
        let (_, query_share) = self.idf_where(|word| text.contains(word) || title.contains(word));
        let matched = self.words.iter().filter(|word| text.contains(*word));
        let share = (matched.count() as f32 / text.split(' ').count() as f32).min(1.0);
        idf * share.powf(WEIGHTS.name_share) * query_share
    }

    fn score(&self, page: &Page) -> f32 {
        let (bytes, title) = (rounded(page.bytes()), &*page.title);
        let k1 = WEIGHTS.k1 * bytes / 1000.0 * brevity(self.words, WEIGHTS.long_query);
        let whole = self.bm25(k1, |feature| {
            let sections = page.sections.iter().map(|(heading, body)| {
                WEIGHTS.heading_count * feature.count("", heading) + feature.count(heading, body)
            });
            WEIGHTS.heading_count * feature.count("", title) + sections.sum::<f32>()
        });
        let best = |score: &dyn Fn(&str, &str) -> f32| {
            let scores = page
                .sections
                .iter()
                .map(|(heading, body)| score(heading, body));
            scores.fold(0.0, f32::max)
        };
        let passage = best(&|heading, body| {
            (self.passage(body, heading, title)).max(self.passage(heading, "", title))
        });
        let opening = self.passage(&page.sections[0].1, &page.sections[0].0, title);
        let heading = best(&|heading, _| self.name(heading, title))
            * if self.words.len() == 1 {
                WEIGHTS.lone_heading
            } else {
                WEIGHTS.heading
            };
        let title = WEIGHTS.title * self.name(title, "");
        let coverage = 1.0 - WEIGHTS.coverage * (1.0 - self.idf_where(|word| page.has(word)).1);
        let standing = ((bytes + 300.0) / (bytes + 30_000.0)).powf(WEIGHTS.length);
        let prior = standing.powf(brevity(self.words, WEIGHTS.prior_words));
        (whole + passage + opening + heading + title) * coverage * prior
    }
}

type Test<'a> = &'a dyn Fn(&Page) -> bool;

fn any_page() -> impl Strategy<Value = Page> {
    let section = (any_text(VOCABULARY, 1..4), any_text(VOCABULARY, 1..30));
    (
        any_text(VOCABULARY, 1..4),
        prop::collection::vec(section, 1..4),
    )
        .prop_map(|(title, sections)| Page { title, sections })
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn scores_and_the_best_ten_agree(
        pages in prop::collection::vec(any_page(), 20..700),
        queries in prop::collection::vec(prop::collection::vec(any_word(VOCABULARY), 1..5), 8),
    ) {
        let documents: Vec<Document> = pages
            .iter()
            .enumerate()
            .map(|(name, page)| page.document(name))
            .collect();
        let site = Site::new(&documents);
        for words in queries.iter().filter(|words| {
            words
                .iter()
                .all(|word| pages.iter().any(|page| page.has(word)))
        }) {
            let naive = Naive::new(&pages, words);
            let mut expected: Vec<f32> = pages
                .iter()
                .filter(|page| words.iter().any(|word| page.has(word)))
                .map(|page| naive.score(page))
                .collect();
            expected.sort_by(|a, b| b.total_cmp(a));
            let result = site.search(&words.join(" "));
            prop_assert_eq!(result["total"].as_u64(), Some(expected.len() as u64));
            prop_assert_eq!(names(&result).len(), expected.len().min(10));
            for (rank, name) in names(&result).iter().enumerate() {
                let score = result["hits"][rank]["score"].as_f64().unwrap() as f32;
                for wanted in [
                    expected[rank],
                    naive.score(&pages[name.parse::<usize>().unwrap()]),
                ] {
                    prop_assert!(
                        (score - wanted).abs() < 0.0003 + wanted * 0.004,
                        "{words:?} at {rank}: {score}, not {wanted}"
                    );
                }
            }
        }
    }

    #[test]
    fn operators_select_the_same_pages_in_any_shape_of_index(
        pages in prop::collection::vec(any_page(), 20..120),
        queries in prop::collection::vec(
            [
                any_word(VOCABULARY),
                any_word(VOCABULARY),
                any_word(VOCABULARY),
            ],
            6,
        ),
    ) {
        let documents: Vec<Document> = pages
            .iter()
            .enumerate()
            .map(|(name, page)| page.document(name))
            .collect();
        let site = Site::with(
            &documents,
            Settings {
                sizes: TINY,
                ..Settings::default()
            },
            1 << 30,
        );
        for [a, b, c] in queries.iter().filter(|words| {
            words
                .iter()
                .all(|word| pages.iter().any(|page| page.has(word)))
        }) {
            let cases: [(String, Test<'_>); 4] = [
                (a.to_string(), &|page| page.has(a)),
                (format!("+{a} +{b} -{c}"), &|page| {
                    page.has(a) && page.has(b) && !page.has(c)
                }),
                (format!("+{a} OR {b} -{c}"), &|page| {
                    (page.has(a) || page.has(b)) && !page.has(c)
                }),
                (format!("title:{a} {b}"), &|page| page.title.contains(a)),
            ];
            for (query, is_wanted) in cases {
                let mut found: Vec<usize> = names(
                    &site
                        .visit(Request {
                            limit: 1000,
                            ..request(&query)
                        })
                        .result,
                )
                .iter()
                .map(|name| name.parse().unwrap())
                .collect();
                found.sort();
                prop_assert_eq!(
                    found,
                    (0..pages.len())
                        .filter(|&name| is_wanted(&pages[name]))
                        .collect::<Vec<_>>(),
                    "{}",
                    query
                );
            }
        }
    }
}
