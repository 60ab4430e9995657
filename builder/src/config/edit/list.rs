//! Rewrites a list of several lines so that each comment stays with its entry.

use toml_edit::{Array, RawString, Value};

/// Two strings at least this alike are one entry, before and after a correction.
const CORRECTION_LIKENESS: f64 = 0.8;

/// An entry with the text that belongs to it. toml_edit keeps the comment after an entry with
/// whatever follows it.
struct Entry<'a> {
    value: &'a Value,
    /// From the line break before it: comment lines, then its indent.
    above: &'a str,
    /// The rest of its line.
    beside: String,
}

/// Lays `new` out like `old`. The comments of an entry that is gone go with it.
pub fn keep_layout(old: &Array, new: &mut Array) {
    new.set_trailing_comma(old.trailing_comma());
    let (opening, entries, closing) = take_apart(old);
    let last_break = entries
        .iter()
        .rev()
        .find_map(|it| Some(&it.above[it.above.rfind('\n')?..]));
    let Some(indent) = last_break.or(closing.contains('\n').then_some("\n  ")) else {
        return;
    };

    let mut unclaimed: Vec<&Entry> = entries.iter().collect();
    let mut formers: Vec<Option<&Entry>> = vec![None; new.len()];
    for is_match in [same, resembles] {
        for (item, former) in new.iter().zip(&mut formers).filter(|it| it.1.is_none()) {
            let at = unclaimed.iter().position(|it| is_match(it.value, item));
            *former = at.map(|at| unclaimed.remove(at));
        }
    }

    let mut beside = opening;
    for (item, former) in new.iter_mut().zip(formers) {
        if let Some(former) = former.filter(|it| same(it.value, item)) {
            *item = former.value.clone();
        }
        item.decor_mut().clear();
        let above = former.map_or(indent, |it| it.above);
        item.decor_mut().set_prefix(after(beside, above, indent));
        beside = former.map_or("", |it| &it.beside);
    }
    new.set_trailing(after(beside, &closing, "\n"));
}

/// The comment after the opening bracket, the entries, and the lines before the closing bracket.
fn take_apart(list: &Array) -> (&str, Vec<Entry<'_>>, String) {
    let (mut opening, mut entries) = ("", Vec::<Entry>::new());
    for value in list {
        let (comment, above) = split_line(raw(value.decor().prefix()));
        match entries.last_mut() {
            Some(previous) if !comment.is_empty() => previous.beside = comment.to_owned(),
            Some(_) => {}
            None => opening = comment,
        }
        let beside = split_line(raw(value.decor().suffix())).0.to_owned();
        entries.push(Entry {
            value,
            above,
            beside,
        });
    }
    // With no final comma, what closes the list is the last entry's suffix.
    let suffix = list.iter().last().filter(|_| !list.trailing_comma());
    let suffix = raw(suffix.and_then(|it| it.decor().suffix()));
    let trailing = raw(Some(list.trailing()));
    let (comment, closing) = split_line(if suffix.is_empty() { trailing } else { suffix });
    match entries.last_mut() {
        Some(last) if !comment.is_empty() => last.beside = comment.to_owned(),
        Some(_) => {}
        None => opening = comment,
    }
    (opening, entries, closing.to_owned())
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

/// The comment that ends the first line, and the rest from that line break on.
fn split_line(text: &str) -> (&str, &str) {
    let (line, rest) = text.split_at(text.find('\n').unwrap_or(0));
    (line.trim_end(), rest)
}

/// `text` after `comment`, which only a line break can end.
fn after(comment: &str, text: &str, line_break: &str) -> String {
    match comment.is_empty() || text.starts_with('\n') {
        true => format!("{comment}{text}"),
        false => format!("{comment}{line_break}"),
    }
}

fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        _ => a.is_str() && a.as_str() == b.as_str(),
    }
}

fn resembles(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => a.iter().any(|a| b.iter().any(|b| same(a, b))),
        (Value::String(a), Value::String(b)) => {
            strsim::normalized_damerau_levenshtein(a.value(), b.value()) >= CORRECTION_LIKENESS
        }
        _ => false,
    }
}
