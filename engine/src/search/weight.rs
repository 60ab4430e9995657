//! What each term of a query is worth, from the index's statistics.

use alloc::vec::Vec;

use super::query::{Query, TermSet};
use super::rewrite::{ResolvedTerm, Role};
use crate::analysis::is_spelt;
use crate::ranking::WEIGHTS;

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
}

impl Weight {
    pub fn new(query: &Query, resolved: &[ResolvedTerm], pages: u32) -> Self {
        let count = resolved.len();
        let mut weight = Self {
            idfs: alloc::vec![0.0; count * 2],
            previous: alloc::vec![None; count],
            wanted: 0,
            query_idf: 0.0,
        };
        let mut last_main = None::<usize>;
        for (number, (term, found)) in query.terms.iter().zip(resolved).enumerate() {
            let is_spelt = is_spelt(&term.key);
            let share = match (found.role, is_spelt) {
                _ if found.variants.is_empty() => 0.0,
                (Role::Bonus, true) => WEIGHTS.chain,
                (Role::Bonus, false) => WEIGHTS.character,
                _ => 1.0,
            };
            let idf = share * idf(found.doc_freq, pages);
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
                let share = match (is_spelt, query.is_vietnamese) {
                    (false, _) => WEIGHTS.overlapping_pair,
                    (true, true) => WEIGHTS.syllable_pair,
                    (true, false) => WEIGHTS.pair,
                };
                weight.previous[number] = Some(before as u8);
                weight.idfs[count + number] = share * (idf + weight.idfs[before]) / 2.0;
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
            sum += if terms & 1 == 1 { *idf } else { 0.0 };
            terms >>= 1;
        }
        sum
    }
}

fn idf(doc_freq: u32, pages: u32) -> f32 {
    logarithm((pages as f32 + 1.0) / (doc_freq as f32 + 0.5))
}

/// The natural logarithm of a number from 1, by steps that every platform rounds alike.
fn logarithm(value: f32) -> f32 {
    let exponent = (value.to_bits() >> 23) as f32 - 127.0;
    let mantissa = f32::from_bits(value.to_bits() & 0x7f_ffff | 1f32.to_bits());
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    exponent * core::f32::consts::LN_2
        + 2.0 * ratio * (1.0 + ratio * ratio * (1.0 / 3.0 + ratio * ratio / 5.0))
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
