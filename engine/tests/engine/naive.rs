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
    /// Each text, and how many times its words count for the page.
    fn texts(&self) -> impl Iterator<Item = (&str, f32)> {
        let sections = self
            .sections
            .iter()
            .flat_map(|(heading, body)| [(&**heading, WEIGHTS.heading_count), (&**body, 1.0)]);
        std::iter::once((&*self.title, WEIGHTS.title_count)).chain(sections)
    }

    fn has(&self, word: &str) -> bool {
        self.texts().any(|(text, _)| text.contains(word))
    }

    fn bytes(&self) -> usize {
        self.texts().map(|(text, _)| text.len()).sum::<usize>() + self.sections.len()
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

/// A length in eighths of a doubling, as docs/format.md defines it.
fn length_code(bytes: usize) -> i32 {
    let doublings = bytes.ilog2();
    doublings as i32 * 8 + ((bytes as f32 / (1 << doublings) as f32 - 1.0) * 8.0).round() as i32
}

fn length_ratio(bytes: usize, average: usize) -> f32 {
    let steps = length_code(bytes) / 3 * 3 + 1 - length_code(average);
    2f32.powi(steps.div_euclid(8)) * (1.0 + steps.rem_euclid(8) as f32 / 8.0)
}

struct Naive<'a> {
    /// Each word and each pair of neighbours in the query, with its idf.
    features: Vec<(String, f32)>,
    words: &'a [String],
    average_bytes: usize,
}

fn occurrences(text: &str, feature: &str) -> f32 {
    (0..text.len())
        .filter(|&at| text[at..].starts_with(feature))
        .count() as f32
}

impl<'a> Naive<'a> {
    fn new(pages: &[Page], words: &'a [String]) -> Self {
        let idf = |word: &String| match pages.iter().filter(|page| page.has(word)).count() {
            0 => 0.0,
            count => ((pages.len() as f32 + 1.0) / (count as f32 + 0.5)).ln(),
        };
        let pairs = words.windows(2).map(|pair| {
            (
                pair.join(" "),
                WEIGHTS.pair * (idf(&pair[0]) + idf(&pair[1])) / 2.0,
            )
        });
        let features = words
            .iter()
            .map(|word| (word.clone(), idf(word)))
            .chain(pairs)
            .collect();
        Self {
            features,
            words,
            average_bytes: pages.iter().map(Page::bytes).sum::<usize>() / pages.len(),
        }
    }

    fn bm25(&self, saturation: f32, half: f32, count: impl Fn(&str) -> f32) -> f32 {
        let gain = |(feature, idf): &(String, f32)| {
            idf * (saturation + 1.0) * count(feature) / (count(feature) + half)
        };
        self.features.iter().map(gain).sum()
    }

    /// The idf of the query's words that pass a test, and its share of them all.
    fn idf_where(&self, test: impl Fn(&str) -> bool) -> (f32, f32) {
        let words = &self.features[..self.words.len()];
        let idf: f32 = words
            .iter()
            .filter(|word| test(&word.0))
            .map(|word| word.1)
            .sum();
        (idf, idf / words.iter().map(|word| word.1).sum::<f32>())
    }

    fn passage(&self, text: &str, heading: &str, title: &str) -> f32 {
        if !self.words.iter().any(|word| text.contains(word)) {
            return 0.0;
        }
        let context =
            |text: &str, feature: &str| f32::from(!feature.contains(' ') && text.contains(feature));
        self.bm25(WEIGHTS.passage_k1, WEIGHTS.passage_k1, |feature| {
            occurrences(text, feature)
                + context(heading, feature)
                + WEIGHTS.title_context * context(title, feature)
        })
    }

    fn name(&self, text: &str, weight: f32, floor: f32) -> f32 {
        let (idf, query_share) = self.idf_where(|word| text.contains(word));
        let matched = self
            .words
            .iter()
            .filter(|word| text.contains(*word))
            .count();
        let share = (matched as f32 / text.split(' ').count() as f32).min(1.0);
        weight
            * idf
            * (floor
                + (1.0 - floor)
                    * share
                    * (share + WEIGHTS.partial_name * (1.0 - share))
                    * query_share)
    }

    fn score(&self, page: &Page) -> f32 {
        let length = length_ratio(page.bytes(), self.average_bytes);
        let half = WEIGHTS.k1 * (1.0 - WEIGHTS.b + WEIGHTS.b * length);
        let whole = self.bm25(WEIGHTS.k1, half, |feature| {
            page.texts()
                .map(|(text, count)| count * occurrences(text, feature))
                .sum()
        });
        let best = |score: &dyn Fn(&str, &str) -> f32| {
            page.sections
                .iter()
                .map(|(heading, body)| score(heading, body))
                .fold(0.0, f32::max)
        };
        let passage = best(&|heading, body| {
            self.passage(body, heading, &page.title)
                .max(self.passage(heading, "", &page.title))
        });
        let opening = self.passage(&page.sections[0].1, &page.sections[0].0, &page.title);
        let heading = best(&|heading, _| self.name(heading, WEIGHTS.fields[2], WEIGHTS.name_floor));
        let title = self.name(&page.title, WEIGHTS.fields[0], WEIGHTS.title_floor);
        let share = self.idf_where(|word| page.has(word)).1;
        let coverage = match self.words.iter().all(|word| page.has(word)) {
            true => 1.0,
            false => WEIGHTS.incomplete * (1.0 - WEIGHTS.coverage * (1.0 - share * share)),
        };
        (whole + WEIGHTS.passage * passage + WEIGHTS.opening * opening + heading + title) * coverage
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
                        (score - wanted).abs() < 0.003 + wanted * 0.002,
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
