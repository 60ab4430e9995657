//! Every number that ranking rests on, and the formulas that the writer shares with the search.
//! One set serves all sites; docs/benchmarks.md has its scores.

use crate::format::postings::Field;

/// See each field. Factors scale a match from 0 to 1; the rest weigh the parts of a score.
pub struct Weights {
    /// BM25's `k1` over a page.
    pub k1: f32,
    /// BM25's `b`.
    pub b: f32,
    /// How many times a word in the title counts for its page.
    pub title_count: f32,
    /// The same for any other heading.
    pub heading_count: f32,
    /// The best passage, beside the page's BM25 at 1.
    pub passage: f32,
    /// The first passage, which tends to say what the page is about.
    pub opening: f32,
    /// How many times a word in the title counts for each passage.
    pub title_context: f32,
    /// BM25's `k1` over a passage.
    pub passage_k1: f32,
    /// Two words in the query's order, as a share of their mean idf.
    pub pair: f32,
    /// The same in Vietnamese, where most words are two syllables.
    pub syllable_pair: f32,
    /// The same in a script without spaces, where the words of the query overlap.
    pub overlapping_pair: f32,
    /// A heading that is just the query, as a title, its echo, levels 1 and 2, lower levels, a definition
    /// and a link.
    pub fields: [f32; 6],
    /// The share of that which a heading earns by holding the words, whatever else it says.
    pub name_floor: f32,
    /// What a name earns that is only partly the query: at 0 the square of that share, at 1 the share.
    pub partial_name: f32,
    /// `name_floor` for a title.
    pub title_floor: f32,
    /// Factor for a heading's word beside its name, such as a parameter.
    pub aside: f32,
    /// Factor for a heading's word in other capitals than a query that has some.
    pub other_case: f32,
    /// The same for a query in lower case.
    pub any_case: f32,
    /// Factor for another form of the same stem.
    pub inflection: f32,
    /// Factor for a part of a word.
    pub part: f32,
    /// Factor for a synonym.
    pub synonym: f32,
    /// Factor for a longer word that starts with the query's last.
    pub completion: f32,
    /// Factor for such a word in a title, where the query is one word and starts very many titles.
    pub title_completion: f32,
    /// How many titles it must start for half of that.
    pub few_titles: f32,
    /// The share of that factor which depends on how much of the title's word is typed.
    pub typed_title: f32,
    /// Factor for a word with other marks than the query's.
    pub other_diacritics: f32,
    /// Factor for a word with marks, where the query has marks but not on this word.
    pub added_diacritics: f32,
    /// Factor for each further candidate for a typo.
    pub next_correction: f32,
    /// The share of its idf that a chain of words adds when it matches whole.
    pub chain: f32,
    /// The same for one character of a Chinese, Japanese or Korean word.
    pub character: f32,
    /// The share of a score that depends on how much of the query a page has.
    pub coverage: f32,
    /// Factor for a page that lacks any word.
    pub incomplete: f32,

    /// Factor for a page in another language than the visitor's.
    pub other_language: f32,
    /// A section is offered beside the best one if its passage scores this share of that one's.
    pub other_section: f32,
}

/// The weights in use.
pub const WEIGHTS: Weights = Weights {
    k1: 0.5,
    b: 0.7,
    title_count: 3.0,
    heading_count: 1.0,
    passage: 0.5,
    opening: 0.1,
    title_context: 0.4,
    passage_k1: 0.8,
    pair: 0.4,
    syllable_pair: 0.5,
    overlapping_pair: 0.1,
    fields: [1.5, 0.5, 1.2, 1.2, 1.9, 0.8],
    name_floor: 0.25,
    partial_name: 0.2,
    title_floor: 0.28,
    aside: 0.3,
    other_case: 0.7,
    any_case: 0.97,
    inflection: 0.85,
    part: 0.5,
    synonym: 0.8,
    completion: 0.55,
    title_completion: 1.35,
    few_titles: 1.0,
    typed_title: 0.2,
    other_diacritics: 0.15,
    added_diacritics: 0.5,
    next_correction: 0.7,
    chain: 0.5,
    character: 0.5,
    coverage: 0.25,
    incomplete: 0.95,

    other_language: 0.6,
    other_section: 0.5,
};

/// BM25's gain from `count` occurrences, for an idf of 1.
#[inline(always)]
pub(crate) fn saturation(count: f32, k1: f32, length_norm: f32) -> f32 {
    count * (k1 + 1.0) / (count + k1 * length_norm)
}

/// BM25's norm for a page of `length` times the average.
pub(crate) fn length_norm(length: f32) -> f32 {
    1.0 - WEIGHTS.b + WEIGHTS.b * length
}

/// How many times a word in a field, or in the text, counts for its page.
pub(crate) fn field_count(field: Option<Field>) -> f32 {
    match field {
        None => 1.0,
        Some(Field::Title) => WEIGHTS.title_count,
        Some(Field::Link) => 0.0,
        Some(_) => WEIGHTS.heading_count,
    }
}

/// What a heading earns for each unit of idf that it matches. That is most when the query is all of
/// its name, and its name all of the query.
pub(crate) fn name_match(field: Field, name_share: f32, query_share: f32) -> f32 {
    let name_share = if name_share < 1.0 { name_share } else { 1.0 };
    let floor = match field {
        Field::Title => WEIGHTS.title_floor,
        _ => WEIGHTS.name_floor,
    };
    let fit = name_share * (name_share + WEIGHTS.partial_name * (1.0 - name_share)) * query_share;
    WEIGHTS.fields[field as usize] * (floor + (1.0 - floor) * fit)
}

/// The factor for a page that has only `share` of the query's idf.
pub(crate) fn coverage(share: f32) -> f32 {
    WEIGHTS.incomplete * (1.0 - WEIGHTS.coverage * (1.0 - share * share))
}

/// What one page scores, passages aside, for a query of one word with an idf of 1. The writer keeps
/// the best pages of a long list by it. `postings` are the word's in that page.
#[cfg(feature = "native")]
pub(crate) fn impact(postings: &[crate::format::postings::Posting], length: f32) -> f32 {
    use crate::format::postings::FieldInfo;
    // The best title, heading and link.
    let (mut count, mut names) = (0.0, [0f32; 3]);
    for posting in postings {
        let field = posting
            .place
            .is_heading()
            .then_some(posting.field_info.field());
        count += f32::from(posting.count) * field_count(field);
        let best = match field {
            None => continue,
            Some(Field::Title) => &mut names[0],
            Some(Field::Link) => &mut names[1],
            Some(_) => &mut names[2],
        };
        let (factor, share) = match posting.field_info.name_words() {
            FieldInfo::ASIDE => (WEIGHTS.aside, 0.0),
            FieldInfo::QUALIFIER => (1.0, 0.0),
            words => (1.0, 1.0 / f32::from(words)),
        };
        *best = best.max(factor * name_match(posting.field_info.field(), share, 1.0));
    }
    saturation(count, WEIGHTS.k1, length_norm(length)) + names.iter().sum::<f32>()
}
