//! The one form that all extracted text has: NFC, single spaces, no control characters.

use serde::de::{Deserialize, Deserializer, Error};
use unicode_normalization::UnicodeNormalization;

/// Puts text in NFC, with single spaces and without control or invisible characters.
pub fn clean(raw: &str) -> String {
    clean_bytes(raw.as_bytes())
}

/// [`clean`], for the bytes of UTF-8 text.
pub(crate) fn clean_bytes(raw: &[u8]) -> String {
    let mut text = String::new();
    push_clean(&mut text, &mut raw.to_vec());
    text
}

/// Appends the clean form of the UTF-8 text `raw`, and leaves `raw` empty.
pub(crate) fn push_clean(out: &mut String, raw: &mut Vec<u8>) {
    collapse_ascii_spaces(raw);
    match simdutf8::basic::from_utf8(raw) {
        Ok(text) if text.is_ascii() || text.chars().all(is_settled) => out.push_str(text),
        _ => push_unicode(out, &String::from_utf8_lossy(raw)),
    }
    raw.clear();
}

/// Reads a long string of a stored page. The standard check of UTF-8 is slow outside ASCII.
pub(crate) fn deserialize_long<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let text = simdutf8::basic::from_utf8(<&[u8]>::deserialize(from)?);
    text.map(str::to_owned).map_err(D::Error::custom)
}

/// Trims, and makes one space of each run of ASCII spaces and controls.
fn collapse_ascii_spaces(bytes: &mut Vec<u8>) {
    let slice = bytes.as_mut_slice();
    let mut length = 0;
    let mut after_space = true;
    // Written without branches: spaces fall where no predictor can guess them.
    for index in 0..slice.len() {
        let byte = slice[index];
        let is_space = (byte <= b' ') | (byte == 0x7f);
        slice[length] = if is_space { b' ' } else { byte };
        length += usize::from(!(is_space & after_space));
        after_space = is_space;
    }
    bytes.truncate(length.saturating_sub(usize::from(after_space)));
}

/// Whether a character is visible, and stays as it is in NFC among others of its kind.
fn is_settled(character: char) -> bool {
    matches!(
        character,
        ' '..='~'
            | '\u{a1}'..='\u{ac}'
            | '\u{ae}'..='\u{2ff}'
            | '\u{1e00}'..='\u{1eff}'
            | '\u{2010}'..='\u{2027}'
            | '\u{2190}'..='\u{21ff}'
            | '\u{4e00}'..='\u{9fff}'
    )
}

/// Soft hyphens, zero-width spaces and direction marks. Joiners stay: they spell Persian and Indic.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{61c}'
            | '\u{200b}'
            | '\u{200e}'
            | '\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'
            | '\u{2066}'..='\u{2069}'
            | '\u{feff}'
    )
}

fn push_unicode(out: &mut String, text: &str) {
    let start = out.len();
    let mut space_due = false;
    let mut settled = true;
    for character in text.chars() {
        if character.is_whitespace() || character.is_control() {
            space_due = out.len() > start;
        } else if !is_invisible(character) {
            if std::mem::take(&mut space_due) {
                out.push(' ');
            }
            settled &= is_settled(character);
            out.push(character);
        }
    }
    if !settled && !unicode_normalization::is_nfc(&out[start..]) {
        let decomposed = out.split_off(start);
        out.extend(decomposed.nfc());
    }
}

/// Cuts text to at most `limit` bytes, between words where there are any.
pub(crate) fn shorten(text: &str, limit: usize) -> &str {
    if text.len() <= limit {
        return text;
    }
    let head = &text[..text.floor_char_boundary(limit)];
    head.rsplit_once(' ').map_or(head, |(words, _)| words)
}

/// A date that is written year first, as `YYYY-MM-DD`, followed by its time in ISO 8601 if it has one.
pub(crate) fn iso_date(text: &str) -> Option<String> {
    let mut parts = text.trim().splitn(3, ['-', '/']);
    let year: u32 = parts.next()?.parse().ok()?;
    let month: u32 = parts.next()?.parse().ok()?;
    let rest = parts.next()?;
    let time = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let day: u32 = rest.strip_suffix(time)?.parse().ok()?;
    // Generators write the year 1 for a page that has no date.
    let is_real =
        (1000..=9999).contains(&year) && (1..=12).contains(&month) && (1..=31).contains(&day);
    let date = is_real.then(|| format!("{year}-{month:02}-{day:02}"))?;
    Some(with_time(&date, time).unwrap_or(date))
}

/// `date` with a time such as `T09:30:00Z` or ` 9:30 +0700`, in the offset that it was written in.
fn with_time(date: &str, time: &str) -> Option<String> {
    let time = time.strip_prefix(['T', 't', ' '])?.replace(' ', "");
    let time = time.replace("UTC", "Z");
    let padding = if time.find(':')? == 1 { "0" } else { "" };
    let written = format!("{date}T{padding}{time}");
    Some(
        jiff::fmt::temporal::Pieces::parse(&written)
            .ok()?
            .to_string(),
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn agrees_with_the_obvious_way(raw in "([ -~\\t\\n\\x00\\x1b\u{80}-\u{36f}\u{1e00}-\u{21ff}]|.){0,40}") {
            let visible: String = raw.chars().filter(|&c| !is_invisible(c)).collect();
            let words: Vec<&str> = visible
                .split(|c: char| c.is_whitespace() || c.is_control())
                .filter(|word| !word.is_empty())
                .collect();
            prop_assert_eq!(clean(&raw), words.join(" ").nfc().collect::<String>());
        }
    }
}
