//! Filters, facets and sorting, from the columns that a request names.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Index, Request, primary_language};
use crate::Error;
use crate::format::column::{self, Value, compare_with_bound};
use crate::format::envelope::Kind;
use crate::format::root::{MAX_PAGES, Named};

/// A condition on one of a page's filter fields.
#[derive(Clone, Default)]
pub struct Filter {
    /// The field.
    pub name: String,
    /// The page must have one of these, or a value in the range.
    pub values: Vec<String>,
    /// The least value, or empty.
    pub min: String,
    /// The greatest value, or empty.
    pub max: String,
    /// The page must not pass.
    pub is_negated: bool,
    /// It was typed in the query, where case and accents do not count.
    pub is_typed: bool,
}

impl Filter {
    /// Adds `name:value` from a query. Values of one name are alternatives.
    pub(super) fn add_typed(filters: &mut Vec<Self>, name: &str, value: &str, is_negated: bool) {
        let is_same = |filter: &Self| {
            filter.is_typed && filter.name == name && filter.is_negated == is_negated
        };
        if !filters.iter().any(is_same) {
            filters.push(Self {
                name: name.into(),
                is_negated,
                is_typed: true,
                ..Self::default()
            });
        }
        let Some(filter) = filters.iter_mut().find(|filter| is_same(filter)) else {
            return;
        };
        filter.allow(&if name == "lang" {
            primary_language(value)
        } else {
            value.into()
        });
    }

    /// Adds a value, or sets the range if it is written `min..max`.
    pub fn allow(&mut self, value: &str) {
        match value.as_bytes().windows(2).position(|pair| pair == b"..") {
            Some(dots) => {
                self.min = value.get(..dots).unwrap_or("").into();
                self.max = value.get(dots + 2..).unwrap_or("").into();
            }
            None => self.values.push(value.into()),
        }
    }

    fn is_range(&self) -> bool {
        !(self.min.is_empty() && self.max.is_empty())
    }

    fn is_in_range(&self, value: &str) -> bool {
        let is_within = |bound: &str, outside| {
            bound.is_empty()
                || compare_with_bound(value, bound).is_some_and(|order| order != outside)
        };
        self.is_range()
            && is_within(&self.min, core::cmp::Ordering::Less)
            && is_within(&self.max, core::cmp::Ordering::Greater)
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
            if filter.is_range() || !filter.values.is_empty() {
                selection.apply(index, filter, (number + 1).min(SEVERAL.into()) as u8);
            }
        }
        for name in &request.facets {
            selection.matches.resize(index.pages as usize, false);
            for_each_value(
                index,
                first_block(&index.root.filters, name),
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
        for value in filter.values.iter().filter(|_| filter.is_typed) {
            typed.push(index.analyzer.fold(value));
        }
        let mut passes = alloc::vec![filter.is_negated; index.pages as usize];
        for_each_value(
            index,
            first_block(&index.root.filters, &filter.name),
            &mut |index, value| {
                let folded = if typed.is_empty() {
                    Vec::new()
                } else {
                    index.analyzer.fold(value.text)
                };
                // `site:example.com` takes in its subdomains.
                let is_typed = |typed: &Vec<u8>| match folded.strip_suffix(typed.as_slice()) {
                    Some([]) => true,
                    Some([.., b' ']) => filter.name == "site",
                    _ => false,
                };
                if filter.is_in_range(value.text)
                    || filter.values.iter().any(|wanted| wanted == value.text)
                    || typed.iter().any(is_typed)
                {
                    value.for_each_page(&mut |page| {
                        if let Some(passes) = passes.get_mut(page) {
                            *passes = !filter.is_negated;
                        }
                    });
                }
            },
        );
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
        let block = first_block(&index.root.sorts, name).ok_or(Error::UnknownSort)?;
        self.ranks = alloc::vec![UNSORTED; index.pages as usize];
        let mut rank = 0;
        for_each_value(index, Some(block), &mut |_, value| {
            rank = (rank + 1) % UNSORTED;
            value.for_each_page(&mut |page| {
                if let Some(slot) = self.ranks.get_mut(page) {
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
            first_block(&index.root.filters, name),
            &mut |_, value| {
                let mut count = 0;
                value.for_each_page(&mut |page| {
                    let failure = self
                        .failures
                        .get(page)
                        .map_or(0, |&failure| usize::from(failure));
                    let passes = failure == 0 || Some(failure - 1) == own;
                    count += u32::from(passes && self.matches.get(page) == Some(&true));
                });
                if count > 0 {
                    visit(value.text, count);
                }
            },
        );
    }
}

fn first_block(fields: &[Named], name: &str) -> Option<u32> {
    fields
        .iter()
        .find(|field| field.name == name)
        .map(|field| field.number)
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
