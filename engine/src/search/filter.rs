//! Finds the pages that pass a filter.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::query::{Clause, Query};
use super::reader::{Extension, Fetch, Index, PageSet, columns};
use super::request::Filter;
use crate::analysis::{number, primary_language};
use crate::format::column::{self, Value};
use crate::format::root::Column;

/// The pages that pass a filter of the request.
#[inline(never)]
pub fn requested(_: Extension, index: &mut Index, filter: &Filter) -> Fetch<PageSet> {
    let test = Test {
        filter,
        is_exclusive: false,
        // A program writes 1.234 the same way in any language.
        decimal_comma: false,
    };
    let (mut pages, column) = (
        PageSet::new(index.pages),
        columns::named(&index.root, &filter.name),
    );
    columns::for_each_value(&mut index.cache, column, &mut |value| {
        if test.allows(value) {
            value.for_each_page(&mut |page| pages.insert(page));
        }
    })?;
    Ok(pages)
}

/// The pages that have the value of a `name:value` clause, in any case and with or without accents.
#[inline(never)]
pub fn typed(
    _: Extension,
    index: &mut Index,
    query: &Query,
    clause: &Clause,
    column: u8,
) -> Fetch<PageSet> {
    let column = index.root.columns.get(usize::from(column));
    let text = query.text.get(clause.start..clause.end).unwrap_or("");
    let (filter, is_exclusive) = parse(text, column);
    let test = Test {
        filter: &filter,
        is_exclusive,
        decimal_comma: index.root.has_decimal_comma,
    };
    // Folding would drop a number's sign.
    let is_text = filter.ranges.is_empty() && test.number(text).is_none();
    let wanted = if is_text {
        index.analyzer.fold(text)
    } else {
        Vec::new()
    };
    // A value that ends the query may be unfinished: if no value equals it, those that start with
    // it pass.
    let (mut equal, mut started) = (PageSet::new(index.pages), PageSet::new(index.pages));
    let mut is_finished = clause.end < query.text.len() || wanted.is_empty();
    columns::for_each_value(&mut index.cache, column.map(|it| it.block), &mut |value| {
        let folded = if is_text {
            index.analyzer.fold(value.text)
        } else {
            Vec::new()
        };
        let is_equal = match folded.strip_suffix(wanted.as_slice()) {
            Some([]) => !wanted.is_empty(),
            // `site:example.com` takes in its subdomains.
            Some([.., b' ']) => filter.name == "site",
            _ => false,
        } || test.allows(value);
        is_finished |= is_equal;
        if is_equal || folded.starts_with(&wanted) && !is_finished {
            let pages = if is_equal { &mut equal } else { &mut started };
            value.for_each_page(&mut |page| pages.insert(page));
        }
    })?;
    Ok(if is_finished { equal } else { started })
}

/// A typed value, range or comparison, and whether its bound is outside it.
fn parse(text: &str, column: Option<&Column>) -> (Filter, bool) {
    let mut filter = Filter {
        name: column.map_or("", |it| &it.name).into(),
        ..Filter::default()
    };
    let text = text
        .strip_prefix('"')
        .or(text.strip_prefix('“'))
        .unwrap_or(text);
    let (length, is_exclusive) = match text.as_bytes() {
        [b'<' | b'>', b'=', ..] => (2, false),
        [b'<' | b'>', ..] => (1, true),
        _ => (0, false),
    };
    let bound = text.get(length..).unwrap_or("").into();
    match text.as_bytes().first() {
        Some(b'>') => filter.ranges.push((bound, "".into())),
        Some(b'<') => filter.ranges.push(("".into(), bound)),
        _ => filter.allow(text),
    }
    (filter, is_exclusive)
}

struct Test<'a> {
    filter: &'a Filter,
    is_exclusive: bool,
    decimal_comma: bool,
}

impl Test<'_> {
    fn allows(&self, value: &Value<'_>) -> bool {
        let is_within = |bound: &str, inside| match self.compare(value, bound) {
            _ if bound.is_empty() => true,
            Some(Ordering::Equal) => !self.is_exclusive,
            order => order == Some(inside),
        };
        let mut ranges = self.filter.ranges.iter();
        ranges.any(|(min, max)| is_within(min, Ordering::Greater) && is_within(max, Ordering::Less))
            || self.filter.values.iter().any(|it| self.equals(value, it))
    }

    fn equals(&self, value: &Value<'_>, wanted: &str) -> bool {
        let is_in_period = column::is_date(value.text)
            && wanted.len() >= 4
            && value.text.as_bytes().starts_with(wanted.as_bytes())
            && matches!(
                value.text.as_bytes().get(wanted.len()),
                Some(b'-' | b'T' | b' ')
            );
        // `$1,200` is 1200, but version 3.10 is not 3.1.
        let is_amount = value.number.is_some() && value.number != number::plain(value.text);
        wanted == value.text
            || is_in_period
            || is_amount && value.number == self.number(wanted)
            || self.filter.name == "lang"
                && primary_language(wanted) == primary_language(value.text)
    }

    /// `2027-01-31` equals the bounds `2027` and `2027-01`.
    fn compare(&self, value: &Value<'_>, bound: &str) -> Option<Ordering> {
        match (value.number, self.number(bound)) {
            (Some(value), Some(bound)) => value.partial_cmp(&bound),
            // Beside a number, only a date has an order.
            (None, Some(_)) if !column::is_date(value.text) => None,
            _ => {
                let text = value.text.as_bytes();
                Some(
                    text.get(..bound.len())
                        .unwrap_or(text)
                        .cmp(bound.as_bytes()),
                )
            }
        }
    }

    fn number(&self, text: &str) -> Option<f64> {
        number::parse(text, self.decimal_comma)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::ids::PageId;
    use crate::search::fixture::Fixture;

    #[test]
    fn a_typed_value_may_be_a_comparison_an_amount_or_unfinished() {
        let values = ["$1,200", "100", "3.10", "Leaf Tea", "2026-01-31T10:00:00Z"];
        let mut site = Fixture::with_values("x", &values);
        for (text, expected) in [
            ("x:>100", &[0][..]),
            ("x:<=100", &[1, 2]),
            ("x:1200", &[0]),
            ("x:3.1", &[]),
            ("X:\"leaf tea\"", &[3]),
            ("x:lea", &[3]),
            ("x:lea ", &[]),
            ("x:2026-01-31", &[4]),
        ] {
            let query = site.query(text);
            let pages =
                site.fetch(|index| typed(index.extension()?, index, &query, &query.clauses[0], 0));
            // Dates order beside numbers, so the last value is left to its own case.
            let count = if text.contains("2026") { 5 } else { 4 };
            let found: Vec<u32> = (0..count)
                .filter(|&it| pages.contains(PageId(it)))
                .collect();
            assert_eq!(found, expected, "{text}");
        }
    }
}
