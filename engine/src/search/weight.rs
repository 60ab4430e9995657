//! What each term of a query is worth, from the index's statistics.

use alloc::vec::Vec;

use super::query::{Query, Term, TermKind, TermSet};
use super::rewrite::{ResolvedTerm, Role};
use crate::ranking::{FACTORS, QueryShape, WEIGHTS, brevity, idf};

/// Words are a name if one in this many of the rarest one's pages has them joined.
const JOINED_SHARE: u32 = 8;

/// A query's features are its terms, and then for each term the pair that it ends.
pub struct Weight {
    /// For each feature.
    pub idfs: Vec<f32>,
    /// For each term, the number of the word that it follows in a pair or a phrase.
    pub previous: Vec<Option<u8>>,
    /// The main terms that are not excluded.
    pub wanted: TermSet,
    /// The sum of their idfs.
    pub query_idf: f32,
    pub shape: QueryShape,
}

impl Weight {
    pub fn new(query: &Query, resolved: &[ResolvedTerm], pages: u32) -> Self {
        let count = resolved.len();
        let mut weight = Self {
            idfs: alloc::vec![0.0; count * 2],
            previous: alloc::vec![None; count],
            wanted: 0,
            query_idf: 0.0,
            shape: shape(query, resolved),
        };
        let pair = brevity(weight.shape.words, WEIGHTS.long_query);
        let mut last_main = None::<usize>;
        for (number, (term, found)) in query.terms.iter().zip(resolved).enumerate() {
            let mut idf = match found.variants.is_empty() {
                true => 0.0,
                false => idf(found.doc_freq, pages),
            };
            // Words are no rarer for being joined, or for the stop word beside them.
            if matches!(term.kind, TermKind::Joined | TermKind::Name) {
                let within = |_, word: &Term| term.start <= word.start && word.end <= term.end;
                idf = idf.min(weight.idf_of(query.terms_where(&within) & weight.wanted));
                if term.kind == TermKind::Name && !weight.shape.has_code {
                    idf *= FACTORS.part;
                }
            }
            weight.idfs[number] = idf;
            if found.role != Role::Main {
                continue;
            }
            if !term.clause.is_excluded() {
                weight.wanted |= 1 << number;
                weight.query_idf += idf;
            }
            let Some(before) = last_main.replace(number) else {
                continue;
            };
            let (earlier, own) = (query.terms[before].clause, term.clause);
            let are_wanted = !earlier.is_excluded() && !own.is_excluded();
            if earlier.start == own.start || are_wanted && earlier.group != own.group {
                weight.previous[number] = Some(before as u8);
                weight.idfs[count + number] = pair * (idf + weight.idfs[before]) / 2.0;
            }
        }
        weight
    }

    /// The share of the query that this much idf is, up to 1.
    pub fn share(&self, idf: f32) -> f32 {
        if idf < self.query_idf {
            idf / self.query_idf
        } else {
            1.0
        }
    }

    /// The sum of the idfs of some terms.
    pub fn idf_of(&self, mut terms: TermSet) -> f32 {
        let mut sum = 0.0;
        for idf in self.idfs.iter().take(self.previous.len()) {
            if terms == 0 {
                break;
            }
            sum += if terms & 1 == 1 { *idf } else { 0.0 };
            terms >>= 1;
        }
        sum
    }
}

fn shape(query: &Query, resolved: &[ResolvedTerm]) -> QueryShape {
    let mut words = (query.terms.iter()).filter(|it| it.is_word() && !it.clause.is_excluded());
    let (start, end) = words.next().map_or((0, 0), |first| {
        (first.start, words.next_back().unwrap_or(first).end)
    });
    let text = query.text.as_bytes().get(start..end).unwrap_or(&[]);
    let is_lone = !text.contains(&b' ');
    let is_plain = text
        .iter()
        .all(|it| it.is_ascii_lowercase() || !it.is_ascii());
    let mut has_year = false;
    let mut has_code = is_lone && !is_plain || text.contains(&b'_');
    let (mut words, mut rarest) = (0, u32::MAX);
    for (term, found) in query.terms.iter().zip(resolved) {
        if found.role == Role::Main {
            has_year |= matches!(*term.key, [b'1', b'9', _, _] | [b'2', b'0', _, _]);
            (words, rarest) = (words + 1, rarest.min(found.doc_freq));
        }
        // `max connections` is mostly written as one name, and `read file` seldom is.
        let is_usual = term.kind == TermKind::Name && found.doc_freq > rarest / JOINED_SHARE;
        has_code |= term.kind == TermKind::Part || is_usual;
    }
    QueryShape {
        words,
        is_lone,
        has_code,
        has_year,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::fixture::Fixture;

    #[test]
    fn a_term_is_worth_its_rarity_and_pairs_with_the_word_before_it() {
        let mut site = Fixture::new(&["tea pot", "tea cup", "tea jug", "milk"]);
        let (query, resolved) = site.resolve("tea +pot OR cup -\"milk jug\"");
        let weight = Weight::new(&query, &resolved, 4);
        assert!((weight.idfs[0] - (5.0f32 / 3.5).ln()).abs() < 1e-3);
        assert!((weight.idfs[1] - (5.0f32 / 1.5).ln()).abs() < 1e-3);
        assert_eq!(weight.previous, [None, Some(0), None, None, Some(3)]);
        assert_eq!(weight.wanted, 0b111);
        assert_eq!(weight.share(weight.idf_of(weight.wanted)), 1.0);
    }
}
