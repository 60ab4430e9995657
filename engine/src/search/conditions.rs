//! What a query's required, excluded and alternative clauses ask of a page.

use alloc::vec::Vec;

use super::query::{Query, Role, TermSet};
use super::syntax::Occur;

/// Clauses of which a page needs one, or for `Occur::Not` may have none.
struct Group {
    number: u16,
    occur: Occur,
    clauses: Vec<TermSet>,
    terms: TermSet,
}

pub struct Conditions(Vec<Group>);

impl Conditions {
    pub fn new(query: &Query) -> Self {
        let mut groups: Vec<Group> = Vec::new();
        for term in query
            .terms
            .iter()
            .filter(|term| term.found.role == Role::Main)
        {
            let clause = term.clause;
            let terms = query.terms_where(&|other| {
                other.clause.number == clause.number && other.found.role == Role::Main
            });
            let is_excluded = clause.occur == Occur::Not;
            match groups.last_mut() {
                Some(group)
                    if group.number == clause.group
                        && (group.occur == Occur::Not) == is_excluded =>
                {
                    group.occur = if clause.occur == Occur::Should {
                        group.occur
                    } else {
                        clause.occur
                    };
                    if group.terms & terms == 0 {
                        group.clauses.push(terms);
                    }
                    group.terms |= terms;
                }
                _ => groups.push(Group {
                    number: clause.group,
                    occur: clause.occur,
                    clauses: alloc::vec![terms],
                    terms,
                }),
            }
        }
        Self(groups)
    }

    pub fn has_exclusion(&self) -> bool {
        self.0.iter().any(|group| group.occur == Occur::Not)
    }

    /// The terms that a page lacks, given those that it has, unless the query rules it out.
    pub fn missing(&self, satisfied: TermSet) -> Option<TermSet> {
        let mut missing = 0;
        for group in &self.0 {
            let is_met = group.clauses.iter().any(|&clause| clause & !satisfied == 0);
            match (group.occur, is_met) {
                (Occur::Must, false) | (Occur::Not, true) => return None,
                (Occur::Should, false) => missing |= group.terms & !satisfied,
                _ => {}
            }
        }
        Some(missing)
    }
}
