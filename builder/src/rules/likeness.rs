//! Whether two documents that differ a little say the same.

use foldhash::{HashMap, HashSet};
use timra_address::decoded;
use timra_engine::Host;
use timra_engine::analysis::Analyzer;
use timra_engine::document::Document;

/// A counter, a breadcrumb or a theme's label is on a line no longer than this.
const SHORT_LINE_BYTES: usize = 200;
/// A theme translates its labels and bylines, which are shorter than this and have no full stop.
const SENTENCE_BYTES: usize = 100;
/// Without marks, what stands beside a number that changes with each visit.
const COUNTER_LABELS: [&str; 16] = [
    "view",
    "views",
    "viewed",
    "hits",
    "visits",
    "reads",
    "da xem",
    "luot xem",
    "lan xem",
    "luot doc",
    "lan doc",
    "luot truy cap",
    "vues",
    "aufrufe",
    "vistas",
    "visitas",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Heading,
    Text,
    /// Links and boilerplate.
    Minor,
}

fn lines(document: &Document) -> impl Iterator<Item = (&str, Kind)> {
    let lines = document.sections.iter().flat_map(|section| {
        let paragraphs = section.paragraphs.iter().map(|it| {
            let is_minor = it.weight.is_some_and(|weight| weight < 1.0);
            (&*it.text, if is_minor { Kind::Minor } else { Kind::Text })
        });
        std::iter::once((&*section.heading, Kind::Heading)).chain(paragraphs)
    });
    lines.filter(|line| !line.0.is_empty())
}

/// The lines of `document` that `other` lacks, and whether they are the lesser part of its text.
fn own_lines<'a>(document: &'a Document, other: &Document) -> (Vec<(&'a str, Kind)>, bool) {
    let others: HashSet<&str> = lines(other).map(|line| line.0).collect();
    let (shared, own): (Vec<_>, Vec<_>) = lines(document).partition(|it| others.contains(it.0));
    let bytes = |lines: &[(&str, Kind)]| lines.iter().map(|it| it.0.len()).sum::<usize>();
    let is_lesser = bytes(&own) < bytes(&shared);
    (own, is_lesser)
}

/// Whether most of one's text is in the other, or if that suffices, the titles differ only in numbers.
pub fn is_revision(first: &Document, second: &Document, title_suffices: bool) -> bool {
    let letters = |it: &Document| it.title.replace(|it: char| !it.is_alphabetic(), "");
    title_suffices && letters(first) == letters(second)
        || own_lines(first, second).1
        || own_lines(second, first).1
}

/// Whether `fallback` has every heading and sentence of `original`, and little else.
pub fn is_untranslated(fallback: &Document, original: &Document) -> bool {
    // One sentence may say that there is no translation yet.
    own_lines(original, fallback).1
        && foreign_lines(original, fallback) == 0
        && foreign_lines(fallback, original) <= 1
}

/// How many headings and sentences of `document` have many words that `other` lacks. A few may be a
/// generator's own, as in "see Section 2".
fn foreign_lines(document: &Document, other: &Document) -> usize {
    let known: HashSet<&str> = lines(other).flat_map(|line| line.0.split(' ')).collect();
    let is_foreign = |&(text, kind): &(&str, Kind)| {
        let unknown = text.split(' ').filter(|word| !known.contains(word));
        let is_sentence = text.len() >= SENTENCE_BYTES || text.ends_with(['.', '!', '?', '。']);
        (kind == Kind::Heading || kind == Kind::Text && is_sentence)
            && unknown.count() * 3 > text.split(' ').count()
    };
    lines(document).filter(is_foreign).count()
}

/// Whether they have the same title and lines.
pub fn is_same_text(first: &Document, second: &Document) -> bool {
    (&first.title, &first.meta) == (&second.title, &second.meta) && lines(first).eq(lines(second))
}

/// Whether they differ only in counters, and in the words of their addresses, as a breadcrumb does.
/// Pages of one file name may differ in their lines of links too. Only a date or a counter shows
/// that a page is an article: two offices' pages may differ as little.
pub fn is_same_article(first: &Document, second: &Document, has_one_name: bool) -> bool {
    if (&first.title, &first.meta, &first.sort) != (&second.title, &second.meta, &second.sort) {
        return false;
    }
    let mut analyzer = Analyzer::new(Host::NATIVE);
    let mut words = |text: &str| -> Vec<String> {
        let folded = String::from_utf8_lossy(&analyzer.fold(text)).into_owned();
        let words = folded.split(|it: char| !it.is_alphanumeric());
        words.filter(|it| !it.is_empty()).map(Into::into).collect()
    };
    // How many more times the first has each word.
    let mut surplus: HashMap<String, i32> = HashMap::default();
    let mut places = HashSet::default();
    let (mut has_counter, mut is_labelled) = (false, false);
    for (document, other, sign) in [(first, second, 1), (second, first, -1)] {
        let (own, is_lesser) = own_lines(document, other);
        if !is_lesser {
            return false;
        }
        let address = words(&decoded(&document.url));
        places.extend(address.into_iter().filter(|it| !is_number(it)));
        for (text, kind) in own {
            if kind == Kind::Minor && has_one_name {
                continue;
            }
            if kind == Kind::Heading || text.len() > SHORT_LINE_BYTES {
                return false;
            }
            let all = words(text);
            let kept = without_counters(&all);
            has_counter |= kept.len() < all.len();
            is_labelled |=
                kept.iter().any(|it| is_number(it)) && !kept.iter().all(|it| is_number(it));
            for word in kept {
                *surplus.entry(word).or_default() += sign;
            }
        }
    }
    surplus.retain(|word, count| *count != 0 && !places.contains(word));
    // An icon may be a counter's only label.
    let is_dated = first.meta.iter().any(|(name, _)| name == "date");
    let is_one_number =
        !is_labelled && surplus.len() <= 2 && surplus.keys().all(|it| is_number(it));
    surplus.is_empty() && (is_dated || has_counter) || has_one_name && is_dated && is_one_number
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|it| it.is_ascii_digit())
}

/// Leaves out each run of digits that has a counter's label beside it.
fn without_counters(words: &[String]) -> Vec<String> {
    let (mut kept, mut start) = (Vec::new(), 0);
    // A separator cuts a number before each three digits.
    for run in words.chunk_by(|a, b| is_number(a) && is_number(b) && b.len() == 3) {
        let (before, after) = (&words[..start], &words[start + run.len()..]);
        start += run.len();
        let is_beside = |label: &&str| {
            let label: Vec<String> = label.split(' ').map(Into::into).collect();
            before.ends_with(&label) || after.starts_with(&label)
        };
        if !(is_number(&run[0]) && COUNTER_LABELS.iter().any(is_beside)) {
            kept.extend_from_slice(run);
        }
    }
    kept
}
