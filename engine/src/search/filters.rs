//! Filters, facets and sorting, from the columns that a request names.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::{Index, Request};
use crate::Error;
use crate::analysis::primary_language;
use crate::format::column::{self, Value};
use crate::format::envelope::Kind;
use crate::format::root::{ColumnRole, MAX_PAGES, Root};

/// A condition on one of a page's filter fields.
#[derive(Clone, Default)]
pub struct Filter {
    /// The field.
    pub name: String,
    /// The page must have one of these, or a value in one of the ranges.
    pub values: Vec<String>,
    /// The least and the greatest value. An empty one is no bound.
    pub ranges: Vec<(String, String)>,
    /// The page must not pass.
    pub is_negated: bool,
    /// It was typed in the query, where case and accents do not count.
    pub is_typed: bool,
    /// It ends the query, so where no value equals the last one, those that start with it pass.
    pub may_be_unfinished: bool,
}

impl Filter {
    /// The query's filter on a field, which is added if need be. Its values are alternatives.
    pub(super) fn typed<'a>(
        filters: &'a mut Vec<Self>,
        name: &str,
        is_negated: bool,
    ) -> &'a mut Self {
        let is_same = |filter: &Self| {
            filter.is_typed && filter.name == name && filter.is_negated == is_negated
        };
        let number = filters.iter().position(is_same).unwrap_or(filters.len());
        if number == filters.len() {
            filters.push(Self {
                name: name.into(),
                is_negated,
                is_typed: true,
                ..Self::default()
            });
        }
        &mut filters[number]
    }

    /// Adds a value, or a range if it is written `min..max`.
    pub fn allow(&mut self, value: &str) {
        let part = |range| String::from(value.get(range).unwrap_or(""));
        match value.as_bytes().windows(2).position(|pair| pair == b"..") {
            Some(dots) => self
                .ranges
                .push((part(0..dots), part(dots + 2..value.len()))),
            None => self.values.push(value.into()),
        }
    }

    /// `folded` has the value, and `typed` the filter's values, without case or accents.
    fn allows(&self, value: &str, folded: &[u8], typed: &[Vec<u8>]) -> bool {
        let is_within = |bound: &str, outside| {
            bound.is_empty()
                || compare_with_bound(value, bound).is_some_and(|order| order != outside)
        };
        // `site:example.com` takes in its subdomains.
        let is_typed = |typed: &Vec<u8>| match folded.strip_suffix(typed.as_slice()) {
            Some([]) => !typed.is_empty(),
            Some([.., b' ']) => self.name == "site",
            _ => false,
        };
        let is_wanted = |wanted: &String| {
            wanted == value
                || self.is_typed
                    && column::is_date(value)
                    && wanted.len() >= 4
                    && value
                        .strip_prefix(wanted.as_str())
                        .is_some_and(|rest| rest.starts_with(['-', 'T']))
                || self.name == "lang" && primary_language(wanted) == primary_language(value)
        };
        self.ranges
            .iter()
            .any(|(min, max)| is_within(min, Ordering::Less) && is_within(max, Ordering::Greater))
            || self.values.iter().any(is_wanted)
            || typed.iter().any(is_typed)
    }
}

/// In place of a filter's number: the page fails more than one.
const SEVERAL: u8 = u8::MAX;
/// The rank of a page with no value to sort by.
const UNSORTED: u32 = MAX_PAGES;

/// What a request's filters and sort say of each page. A vector that is not needed stays empty.
#[derive(Default)]
pub struct Selection {
    /// Zero, or the number from 1 of the one filter that the page fails.
    failures: Vec<u8>,
    ranks: Vec<u32>,
    /// Whether the page matches the query, whatever the filters say.
    matches: Vec<bool>,
}

impl Selection {
    /// It is complete unless the store is now waiting.
    pub fn load(index: &mut Index, request: &Request) -> Result<Self, Error> {
        let mut selection = Self::default();
        for (number, filter) in request.filters.iter().enumerate() {
            if !(filter.ranges.is_empty() && filter.values.is_empty()) {
                selection.apply(index, filter, (number + 1).min(SEVERAL.into()) as u8);
            }
        }
        for name in &request.facets {
            selection.matches.resize(index.pages as usize, false);
            for_each_value(
                index,
                first_block(&index.root, ColumnRole::Filter, name),
                &mut |_, _| (),
            );
        }
        if !request.sort.is_empty() {
            selection.sort(index, &request.sort)?;
        }
        Ok(selection)
    }

    fn apply(&mut self, index: &mut Index, filter: &Filter, number: u8) {
        let mut typed = Vec::new();
        // Folding would drop a number's sign.
        for value in filter
            .values
            .iter()
            .filter(|value| filter.is_typed && crate::analysis::number::plain(value).is_none())
        {
            typed.push(index.analyzer.fold(value));
        }
        let mut passes = alloc::vec![filter.is_negated; index.pages as usize];
        let start = typed
            .last()
            .filter(|start| filter.may_be_unfinished && !start.is_empty());
        let mut is_known = false;
        for by_start in [false, true] {
            if by_start && (is_known || start.is_none()) {
                break;
            }
            for_each_value(
                index,
                first_block(&index.root, ColumnRole::Filter, &filter.name),
                &mut |index, value| {
                    let folded = if typed.is_empty() {
                        Vec::new()
                    } else {
                        index.analyzer.fold(value.text)
                    };
                    is_known |= start == Some(&folded);
                    if filter.allows(value.text, &folded, &typed)
                        || by_start && start.is_some_and(|start| folded.starts_with(start))
                    {
                        value.for_each_page(&mut |page| {
                            if let Some(passes) = passes.get_mut(page.index()) {
                                *passes = !filter.is_negated;
                            }
                        });
                    }
                },
            );
        }
        self.failures.resize(passes.len(), 0);
        for (failure, _) in self
            .failures
            .iter_mut()
            .zip(passes)
            .filter(|(_, passes)| !passes)
        {
            *failure = if *failure == 0 { number } else { SEVERAL };
        }
    }

    fn sort(&mut self, index: &mut Index, sort: &str) -> Result<(), Error> {
        let descends = sort.as_bytes().first() == Some(&b'-');
        let name = sort.get(usize::from(descends)..).unwrap_or("");
        let block = first_block(&index.root, ColumnRole::Sort, name).ok_or(Error::UnknownSort)?;
        self.ranks = alloc::vec![UNSORTED; index.pages as usize];
        let mut rank = 0;
        for_each_value(index, Some(block), &mut |_, value| {
            rank = (rank + 1) % UNSORTED;
            value.for_each_page(&mut |page| {
                if let Some(slot) = self.ranks.get_mut(page.index()) {
                    *slot = if descends { UNSORTED - rank } else { rank };
                }
            });
        });
        Ok(())
    }

    /// Notes that a page matches the query, and returns whether it passes the filters.
    pub fn admit(&mut self, page: u32) -> bool {
        if let Some(matches) = self.matches.get_mut(page as usize) {
            *matches = true;
        }
        self.failures
            .get(page as usize)
            .is_none_or(|&failure| failure == 0)
    }

    /// Where a page stands in the order asked for, if one was.
    pub fn rank(&self, page: u32) -> Option<u32> {
        self.ranks.get(page as usize).copied()
    }

    /// Passes each value of a facet that some result has to `visit`, with the count. The caller's own
    /// filter on that field is left out, so that a visitor sees what else they could choose.
    pub fn count_facet(
        &self,
        index: &mut Index,
        request: &Request,
        name: &str,
        visit: &mut dyn FnMut(&str, u32),
    ) {
        let own = request
            .filters
            .iter()
            .position(|filter| filter.name == name && !filter.is_typed);
        for_each_value(
            index,
            first_block(&index.root, ColumnRole::Filter, name),
            &mut |_, value| {
                let mut count = 0;
                value.for_each_page(&mut |page| {
                    let failure = self
                        .failures
                        .get(page.index())
                        .map_or(0, |&failure| usize::from(failure));
                    let passes = failure == 0 || Some(failure - 1) == own;
                    count += u32::from(passes && self.matches.get(page.index()) == Some(&true));
                });
                if count > 0 {
                    visit(value.text, count);
                }
            },
        );
    }
}

fn first_block(root: &Root, role: ColumnRole, name: &str) -> Option<u32> {
    root.columns
        .iter()
        .find(|field| field.role == role && field.name == name)
        .map(|field| field.block.0)
}

fn for_each_value(
    index: &mut Index,
    first: Option<u32>,
    visit: &mut dyn FnMut(&mut Index, &Value<'_>),
) {
    let Some(first) = first else { return };
    let count = index
        .store
        .get(Kind::Column, first)
        .map_or(0, |block| column::block_count(&block));
    for number in first..first.saturating_add(count) {
        if let Some(block) = index.store.get(Kind::Column, number) {
            column::for_each_value(&block, &mut |value| visit(index, value));
        }
    }
}

/// Compares a value with one end of a range. `2027-01-31` equals the bounds `2027` and `2027-01`.
fn compare_with_bound(value: &str, bound: &str) -> Option<Ordering> {
    match (
        crate::analysis::number::plain(value),
        crate::analysis::number::plain(bound),
    ) {
        (Some(value), Some(bound)) => value.partial_cmp(&bound),
        // Beside a number, only a date has an order.
        (None, Some(_)) if !column::is_date(value) => None,
        _ => Some(
            value
                .as_bytes()
                .get(..bound.len())
                .unwrap_or(value.as_bytes())
                .cmp(bound.as_bytes()),
        ),
    }
}
