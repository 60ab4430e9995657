//! The parts of a score.

use super::numbers::WEIGHTS;
use super::power::{logarithm, power};
use crate::format::class::{NO_BOOST, PageClass};
use crate::format::postings::Field;
use crate::format::scale::scale;

/// A page's length counts for its prior between about these many bytes.
const STUB_BYTES: f32 = 300.0;
const CHAPTER_BYTES: f32 = 30_000.0;

/// What tells a name from a topic, and both from a question.
#[derive(Clone, Copy)]
pub struct QueryShape {
    /// How many it searches for.
    pub words: u32,
    /// It has no space.
    pub is_lone: bool,
    /// It has a word such as `pg_dump` or `HashMap`, where `read file` only happens to equal one.
    pub has_code: bool,
    /// It names a year, and so does not ask for the newest.
    pub has_year: bool,
}

/// What a word is worth that `doc_freq` of all the pages have.
pub fn idf(doc_freq: u32, pages: u32) -> f32 {
    logarithm((pages as f32 + 1.0) / (doc_freq as f32 + 0.5))
}

/// BM25's gain from `count` occurrences, which rises to 1.
#[inline(always)]
pub fn saturation(count: f32, k1: f32) -> f32 {
    count / (count + k1)
}

/// BM25's `k1` for a page, which grows with its length.
pub fn page_k1(class: &PageClass, words: u32) -> f32 {
    WEIGHTS.k1 / 1000.0 * scale(class.length, 0) * brevity(words, WEIGHTS.long_query)
}

/// How many times a word in a field, or in the text, counts for its page.
pub fn field_count(field: Option<Field>) -> f32 {
    match field {
        None | Some(Field::Address | Field::Keyword) => 1.0,
        Some(Field::Link) => 0.0,
        Some(_) => WEIGHTS.heading_count,
    }
}

/// What a heading earns for each unit of idf that it matches. That is most when the query is all of
/// its name, and its name all of the query.
pub fn name_match(field: Field, shape: QueryShape, name_share: f32, query_share: f32) -> f32 {
    let weight = match field {
        Field::Title => WEIGHTS.title,
        Field::TopHeading | Field::Keyword => return 0.0,
        Field::Heading if shape.is_lone => WEIGHTS.lone_heading,
        Field::Heading => WEIGHTS.heading,
        Field::Definition if shape.has_code => WEIGHTS.code_definition,
        Field::Definition => WEIGHTS.definition,
        Field::Link | Field::Address => WEIGHTS.link,
    };
    let name_share = if name_share < 1.0 { name_share } else { 1.0 };
    weight * power(name_share, WEIGHTS.name_share) * query_share
}

/// The factor for a page that has only `share` of the query's idf.
pub fn coverage(share: f32) -> f32 {
    1.0 - WEIGHTS.coverage * (1.0 - share)
}

/// From 1 toward 0 as a query of this many words grows, and a half at `half`.
pub fn brevity(words: u32, half: f32) -> f32 {
    saturation(half, words as f32)
}

/// What a page is worth whatever it says. A short query seeks a topic's main page, and a long one
/// says enough to do without this.
pub fn prior(class: &PageClass, shape: QueryShape) -> f32 {
    let bytes = scale(class.length, 0);
    let standing = power(class.votes(), WEIGHTS.votes)
        * power(
            (bytes + STUB_BYTES) / (bytes + CHAPTER_BYTES),
            WEIGHTS.length,
        )
        * power(WEIGHTS.copy, class.copied_share());
    let code = if shape.has_code {
        WEIGHTS.code_prior
    } else {
        1.0
    };
    let freshness = if shape.has_year { 0 } else { class.freshness };
    scale(class.boost, NO_BOOST)
        * (1.0 + f32::from(freshness) / 128.0)
        * power(standing, code * brevity(shape.words, WEIGHTS.prior_words))
}

/// What one page scores, passages aside, for a query of one word with an idf of 1. The writer keeps
/// the best pages of a long list by it. `postings` are the word's in that page.
#[cfg(feature = "native")]
pub fn impact(postings: &[crate::format::postings::Posting], class: &PageClass) -> f32 {
    use crate::format::postings::FieldInfo;
    let shape = QueryShape {
        words: 1,
        is_lone: true,
        has_code: false,
        has_year: false,
    };
    // The best title, heading and link.
    let (mut count, mut names) = (0.0, [0f32; 3]);
    for posting in postings {
        let info = posting.field_info;
        let field = posting.place.is_heading().then_some(info.field());
        count += f32::from(posting.count) * field_count(field);
        let best = match field {
            None => continue,
            Some(Field::Title) => &mut names[0],
            Some(Field::Link | Field::Address) => &mut names[1],
            Some(_) => &mut names[2],
        };
        let share = match info.name_words() {
            FieldInfo::ASIDE | FieldInfo::QUALIFIER => 0.0,
            words => 1.0 / f32::from(words),
        };
        *best = best.max(name_match(info.field(), shape, share, 1.0));
    }
    (saturation(count, page_k1(class, 1)) + names.iter().sum::<f32>()) * prior(class, shape)
}
