//! Adds to a result how each word was understood, and why each hit scored as it did.

use super::collect::Ranked;
use super::pass::Pass;
use super::query::{Occur, Query, TermKind};
use super::result::{SearchResult, TermExplanation};
use super::rewrite::Role;

pub fn add(result: &mut SearchResult, query: &Query, pass: &Pass, shown: &[Ranked]) {
    for (hit, ranked) in result.hits.iter_mut().zip(shown) {
        hit.explain = Some(ranked.explanation);
    }
    let terms = query
        .terms
        .iter()
        .zip(&pass.resolved)
        .zip(&pass.scorer.weight.idfs);
    let terms = terms
        .filter(|((term, found), _)| term.kind != TermKind::Part || found.role != Role::Unused);
    let explained = terms.map(|((term, found), &idf)| {
        let keys = found
            .spellings
            .iter()
            .map(|it| String::from_utf8_lossy(&it.key));
        let mut forms: Vec<String> = keys.map(String::from).collect();
        forms.sort_unstable();
        forms.dedup();
        TermExplanation {
            word: query.written(term).into(),
            role: match (found.role, term.clause.occur) {
                (Role::Unused, _) => "skipped",
                (Role::Bonus, _) => "bonus",
                (Role::Main, Occur::Should) => "wanted",
                (Role::Main, Occur::Must) => "required",
                (Role::Main, Occur::MustNot) => "excluded",
            },
            pages: found.doc_freq,
            idf,
            completes: found.has_completion,
            forms,
        }
    });
    result.terms = Some(explained.collect());
}
