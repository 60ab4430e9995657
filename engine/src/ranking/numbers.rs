//! One set of numbers serves all sites. `examples/fit` fits them; docs/benchmarks.md has the scores.

use super::table::table;

table! {
    /// What the parts of a score weigh, beside the page's BM25 at 1.
    WEIGHTS: Weights {
        /// BM25's `k1` for each kilobyte of a page.
        k1: 9.34,
        /// How many times a word in a title or a heading counts for its page.
        heading_count: 2.72,
        /// The best passage, and the first, which tends to say what the page is about.
        passage: 0.045,
        /// How many times two words of the query count, as one more term, where they stand together.
        pair_count: 3.3,
        /// How much of a pair two words are that are near each other, or in the other order.
        near: 0.75,
        /// `k1` and the idf of a pair fade as a query grows, and are halved at this many words.
        long_query: 18.61,
        /// A title that is the query.
        title: 1.59,
        /// The same for a heading.
        heading: 0.24,
        /// The same for a definition.
        definition: 0.12,
        /// `heading` for a query of one word.
        lone_heading: 0.08,
        /// `definition` for a query that is written as code.
        code_definition: 0.97,
        /// The same for the page's address, or the text of a link to it.
        link: 0.5,
        /// The power of the share of its name that a heading matches.
        name_share: 1.65,
        /// What a word of a name is worth in other capitals than the query's.
        other_case: 0.91,
        /// The same in a definition, where the query has capitals.
        definition_case: 0.31,
        /// The share of a score that depends on how much of the query a page has.
        coverage: 0.95,
        /// The power of a page's votes in its prior.
        votes: 0.3,
        /// The power of its length there.
        length: 0.69,
        /// What is left of the prior of a page that only repeats others.
        copy: 0.77,
        /// The prior fades too, and its power is halved at this many words.
        prior_words: 3.28,
        /// What is left of that power for a query with code, which names its page.
        code_prior: 0.45,
    }
}

table! {
    /// How good a match is, from 0 to 1, that is not the very word or language asked for.
    FACTORS: Factors {
        /// Another form of the same stem.
        inflection: 0.86,
        /// A part of a word.
        part: 0.3,
        /// A synonym.
        synonym: 0.8,
        /// A longer word that starts with the query's last.
        completion: 0.29,
        /// A word with other marks than the query's.
        other_diacritics: 0.15,
        /// A word with marks, where the query has marks but not on this word.
        added_diacritics: 0.5,
        /// Each further candidate for a typo.
        next_correction: 0.7,
        /// A page in another language than the visitor's.
        other_language: 0.6,
        /// A page that the visitor's version of its manual lacks.
        other_version: 0.6,
        /// A section is offered beside the best one if its passage scores this share of that one's.
        other_section: 0.5,
    }
}

/// How a page's date counts. The writer applies these.
#[cfg(feature = "native")]
pub struct Recency {
    /// The factor of the site's newest page, where a page with no date has 1.
    pub newest: f32,
    /// The factor falls as `1 + age / days` to the power of `decay`, so weeks matter among new
    /// pages, and years among old ones.
    pub days: f32,
    pub decay: f32,
    /// It falls no lower, so that an old page that answers better still leads.
    pub oldest: f32,
    /// The factor for each newer page whose title differs only in numbers and names.
    pub edition: f32,
    /// The factor for all pages behind one that is far ahead of them.
    pub pause: f32,
    /// A dated page needs this many more votes than is usual before they count.
    pub gathered_votes: f32,
}

#[cfg(feature = "native")]
pub const RECENCY: Recency = Recency {
    newest: 1.125,
    days: 20.0,
    decay: 0.053,
    oldest: 0.85,
    edition: 0.92,
    pause: 0.93,
    gathered_votes: 8.0,
};

/// Makes this thread rank by other numbers.
#[cfg(feature = "fitting")]
pub fn replace(weights: Weights, factors: Factors) {
    WEIGHTS.0.set(Box::leak(Box::new(weights)));
    FACTORS.0.set(Box::leak(Box::new(factors)));
}
