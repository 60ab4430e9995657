//! Cuts what a visitor types into clauses. Whatever is not complete syntax is text.

use alloc::vec::Vec;

use super::clause::{Clause, Occur, Target};

/// `field` says what a name before a colon stands for, if anything.
pub fn clauses(text: &str, field: &mut dyn FnMut(&str) -> Option<Target>) -> Vec<Clause> {
    let syntax = Syntax::of(text);
    let mut clauses: Vec<Clause> = Vec::new();
    let (mut start, mut follows_or) = (0, false);
    while let Some(rest @ [first, ..]) = syntax.0.get(start..) {
        let is_or = !clauses.is_empty()
            && rest.starts_with(b"OR ")
            && rest.iter().skip(3).any(|&byte| byte != b' ');
        if *first == b' ' || is_or {
            follows_or |= is_or;
            start = syntax.word_end(start) + 1;
            continue;
        }
        let mut clause = syntax.clause(text, start, field);
        if let Some(last) = clauses.last_mut().filter(|_| follows_or) {
            (clause.group, clause.is_alternative, last.is_alternative) = (last.group, true, true);
        }
        (start, follows_or) = (clause.end + 1, false);
        clauses.push(clause);
    }
    join_values_of_one_filter(&mut clauses);
    clauses
}

/// `topic:tea topic:coffee` asks for either.
fn join_values_of_one_filter(mut clauses: &mut [Clause]) {
    while let [first, later @ ..] = clauses {
        for other in later.iter_mut() {
            let are_values = first.is_filter() && first.target == other.target;
            if are_values && first.is_required() && other.is_required() {
                other.group = first.group;
            }
        }
        clauses = later;
    }
}

/// The query's bytes, with every kind of space and the quotes that phones type made plain.
struct Syntax(Vec<u8>);

impl Syntax {
    fn of(text: &str) -> Self {
        let mut syntax = Vec::new();
        for character in text.chars() {
            let byte = match character {
                '“' | '”' => b'"',
                '\0'..=' ' | '\u{a0}' | '\u{3000}' => b' ',
                '!'..='~' => character as u8,
                _ => b'x',
            };
            syntax.push(byte);
            let filler = if byte == b'x' { b'x' } else { b' ' };
            (1..character.len_utf8()).for_each(|_| syntax.push(filler));
        }
        Self(syntax)
    }

    fn find(&self, from: usize, byte: u8) -> Option<usize> {
        let mut rest = self.0.get(from..)?.iter();
        Some(from + rest.position(|&other| other == byte)?)
    }

    fn word_end(&self, from: usize) -> usize {
        self.find(from, b' ').unwrap_or(self.0.len())
    }

    /// Where the quotation that opens at `at` closes.
    fn closing_quote(&self, at: usize) -> Option<usize> {
        self.find(at + 1, b'"').filter(|_| self.0[at] == b'"')
    }

    fn sign(&self, start: usize, word_end: usize) -> Occur {
        match self.0.get(start..word_end).unwrap_or(&[]) {
            // `-t` and `-Fc` are options of a pasted command.
            [_] | [_, b'+' | b'-', ..] | [b'-', b'A'..=b'Z', b'a'..=b'z'] => Occur::Should,
            // `+=` and `->>` are operators.
            [_, b'=' | b'>', ..] => Occur::Should,
            [b'-', next] if *next != b'"' => Occur::Should,
            [b'+', ..] => Occur::Must,
            [b'-', ..] => Occur::MustNot,
            _ => Occur::Should,
        }
    }

    fn clause(
        &self,
        text: &str,
        group: usize,
        field: &mut dyn FnMut(&str) -> Option<Target>,
    ) -> Clause {
        let word_end = self.word_end(group);
        let sign = self.sign(group, word_end);
        let is_signed = sign != Occur::Should;
        let (mut start, mut target) = (group + usize::from(is_signed), Target::Text);
        let has_value = |&colon: &usize| match self.0.get(colon + 1..word_end) {
            Some([b'"', ..]) => self.closing_quote(colon + 1).is_some(),
            Some([next, ..]) => *next != b':',
            _ => false,
        };
        if let Some(colon) = self.find(start, b':').filter(has_value)
            && let Some(named) = field(text.get(start..colon).unwrap_or(""))
        {
            (start, target) = (colon + 1, named);
        }
        let closing = self.closing_quote(start);
        let is_plain = closing.is_none() && target == Target::Text;
        Clause {
            start,
            end: closing.unwrap_or(word_end),
            group,
            occur: if is_signed || is_plain {
                sign
            } else {
                Occur::Must
            },
            target,
            is_signed,
            is_phrase: closing.is_some(),
            is_alternative: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each clause as its sign, target and text, with `|` before an alternative to an earlier one.
    fn read(text: &str) -> String {
        let clauses = clauses(text, &mut |name| match name {
            "title" => Some(Target::Title),
            "a" | "b" => Some(Target::Column(name.as_bytes()[0] - b'a')),
            _ => None,
        });
        let describe = |(number, clause): (usize, &Clause)| {
            let joins = clauses[..number].iter().any(|it| it.group == clause.group);
            let words = &text[clause.start..clause.end];
            let or = if joins { "|" } else { "" };
            format!("{or}{:?} {:?} {words}", clause.occur, clause.target)
        };
        let described: Vec<String> = clauses.iter().enumerate().map(describe).collect();
        described.join(", ")
    }

    #[test]
    fn syntax_gives_clauses() {
        for (text, expected) in [
            ("+x -yz", "Must Text x, MustNot Text yz"),
            ("-“x y”", "MustNot Text “x y"),
            ("title:\"x y\"", "Must Title \"x y"),
            ("x OR b:2", "Should Text x, |Must Column(1) 2"),
            (
                "a:1 b:1 a:2",
                "Must Column(0) 1, Must Column(1) 1, |Must Column(0) 2",
            ),
            ("-a:1 -a:2", "MustNot Column(0) 1, MustNot Column(0) 2"),
        ] {
            assert_eq!(read(text), expected);
        }
    }

    #[test]
    fn incomplete_syntax_is_text() {
        for text in [
            "-t", "-Fc", "--dry", "a::b", "c:1", "a:", "a:\"x", "\"x", "OR", "+",
        ] {
            assert_eq!(read(text), format!("Should Text {text}"));
        }
    }
}
