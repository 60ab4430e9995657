//! Cuts what a visitor types into clauses and filters. Whatever is not complete syntax is text.

use alloc::vec::Vec;

use super::{Filter, Index};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Occur {
    #[default]
    Should,
    Must,
    Not,
}

/// A run of text without spaces, or in quotes.
#[derive(Clone, Copy, Default)]
pub struct Clause {
    pub number: u16,
    /// Clauses joined by `OR` share this.
    pub group: u16,
    pub occur: Occur,
    pub is_phrase: bool,
    pub in_title: bool,
    pub is_alternative: bool,
}

impl Clause {
    /// Whether no syntax applies to it.
    pub fn is_plain(self) -> bool {
        self.occur == Occur::Should && !self.is_phrase && !self.is_alternative
    }
}

/// A clause and where its text is.
pub struct Chunk {
    pub clause: Clause,
    pub start: usize,
    pub end: usize,
}

/// Cuts the query into clauses and filters.
pub fn split(index: &Index, text: &str, filters: &mut Vec<Filter>) -> Vec<Chunk> {
    let syntax = plain_syntax(text);
    let find = |from: usize, byte: u8| {
        Some(
            from + syntax
                .get(from..)?
                .iter()
                .position(|&other| other == byte)?,
        )
    };
    let own_filters_start = filters.len();
    let mut chunks: Vec<Chunk> = Vec::new();
    let (mut start, mut after_or) = (0, false);
    while let Some(rest @ [first, ..]) = syntax.get(start..) {
        let space = find(start, b' ').unwrap_or(syntax.len());
        let follows_clause = !chunks.is_empty() || filters.len() > own_filters_start;
        if *first == b' '
            || follows_clause
                && rest.starts_with(b"OR ")
                && rest.iter().skip(3).any(|&byte| byte != b' ')
        {
            after_or |= *first != b' ';
            start = space + 1;
            continue;
        }
        let number = chunks.len() as u16;
        let mut clause = Clause {
            number,
            group: number,
            ..Clause::default()
        };
        if let Some(Chunk { clause: last, .. }) = chunks.last_mut().filter(|_| after_or) {
            (clause.group, clause.is_alternative, last.is_alternative) = (last.group, true, true);
        }
        after_or = false;
        // `-t` and `-Fc` are options of a pasted command.
        let is_option = matches!(
            syntax.get(start..space),
            Some([b'-', _] | [b'-', b'A'..=b'Z', b'a'..=b'z'])
        );
        if let [sign @ (b'+' | b'-'), next, ..] = rest
            && !matches!(next, b' ' | b'+' | b'-')
            && !is_option
        {
            clause.occur = if *sign == b'+' {
                Occur::Must
            } else {
                Occur::Not
            };
            start += 1;
        }
        let mut field = "";
        if let Some(colon) = find(start, b':')
            .filter(|&colon| colon + 1 < space)
            .filter(|&colon| match syntax.get(colon + 1) {
                Some(b'"') => find(colon + 2, b'"').is_some(),
                next => next != Some(&b':'),
            })
        {
            let name = text.get(start..colon).unwrap_or("");
            if matches!(name, "title" | "site" | "type" | "lang")
                || index.root.columns.iter().any(|filter| {
                    filter.role == crate::format::root::ColumnRole::Filter && filter.name == name
                })
            {
                (field, start) = (name, colon + 1);
            }
        }
        let mut end = space;
        if let (Some(b'"'), Some(closing)) = (syntax.get(start), find(start + 1, b'"')) {
            (clause.is_phrase, end) = (true, closing);
        }
        clause.in_title = field == "title";
        if field.is_empty() || clause.in_title {
            if clause.occur == Occur::Should && (clause.is_phrase || clause.in_title) {
                clause.occur = Occur::Must;
            }
            chunks.push(Chunk { clause, start, end });
        } else {
            let value = text.get(start..end).unwrap_or("");
            let filter = Filter::typed(filters, field, clause.occur == Occur::Not);
            filter.allow(value);
            filter.may_be_unfinished = end == text.len();
        }
        start = end + 1;
    }
    chunks
}

/// The text's bytes, with every kind of space and the quotes that phones type made plain.
fn plain_syntax(text: &str) -> Vec<u8> {
    let mut syntax = Vec::new();
    for character in text.chars() {
        syntax.push(match character {
            '“' | '”' => b'"',
            '\0'..=' ' | '\u{a0}' | '\u{3000}' => b' ',
            '!'..='~' => character as u8,
            _ => b'x',
        });
        let filler = if syntax.last() == Some(&b'x') {
            b'x'
        } else {
            b' '
        };
        (1..character.len_utf8()).for_each(|_| syntax.push(filler));
    }
    syntax
}
