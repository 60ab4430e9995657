//! Reads Vietnamese that was typed in Telex or VNI with the input method off.

use alloc::string::String;
use alloc::vec::Vec;

use super::company;
use crate::analysis::Case;
use crate::analysis::diacritics::{BREVE, CIRCUMFLEX, HORN, STROKE, TONES};
use crate::analysis::syllables::is_syllable;
use crate::analysis::vietnamese::decode_keystrokes;
use crate::format::terms::Form;
use crate::search::query::Term;
use crate::search::reader::dictionary::{self, List, Match, Probe};
use crate::search::reader::{Fetch, Index};

/// The combining forms of the tones, in the order of their bits.
const TONE_MARKS: [char; 5] = ['\u{301}', '\u{300}', '\u{309}', '\u{303}', '\u{323}'];

/// What some keystrokes spell.
pub struct Reading {
    pub text: String,
    /// How many pages have it, or a word that it starts.
    pub doc_freq: u32,
    /// Empty if it is only the start of a word.
    pub lists: Vec<List>,
}

/// The term read as keystrokes, if they spell a syllable or something that the site has.
pub fn read(index: &mut Index, term: &Term) -> Fetch<Option<Reading>> {
    let decoded = decode_keystrokes(&term.key).filter(|_| index.root.pages_in("vi") > 0);
    let Some((key, decoded)) = decoded else {
        return Ok(None);
    };
    // `A4` and `CO2` are codes, not VNI.
    let has_digit = term.key.iter().any(u8::is_ascii_digit);
    if has_digit && (term.case == Case::Upper || key.len() == 1 && term.position == 0) {
        return Ok(None);
    }
    let typed = decoded | term.diacritics;
    let mode = if term.is_prefix {
        Match::Prefix
    } else {
        Match::Word
    };
    // The word with just these diacritics, or else the commonest that has more.
    let mut best = (false, 0, typed);
    for entry in dictionary::lookup(&mut index.cache, Probe::new(&key, mode)).or_empty()? {
        let Form {
            diacritics,
            doc_freq,
            ..
        } = entry.list.form;
        if entry.is_match && typed & !diacritics == 0 {
            let is_whole = entry.key == key;
            let diacritics = if is_whole { diacritics } else { typed };
            best = best.max((is_whole && diacritics == typed, doc_freq, diacritics));
        }
    }
    let (_, doc_freq, diacritics) = best;
    let lists = company::lookup(index, &key, diacritics, false)?;
    Ok((doc_freq > 0 || is_syllable(&key)).then(|| Reading {
        text: (index.host.compose)(&spell(&key, diacritics, term.case != Case::Lower)),
        doc_freq,
        lists,
    }))
}

/// A syllable with each of its diacritics, decomposed, on the letter that takes it.
fn spell(key: &[u8], diacritics: u16, is_capital: bool) -> String {
    let is_vowel = |at: usize| key.get(at).is_some_and(|it| b"aeiouy".contains(it));
    // In `qu` and `gi`, the second letter belongs to the consonant.
    let skip = match key {
        [b'q', b'u', ..] | [b'g', b'i', ..] if is_vowel(2) => 2,
        _ => 0,
    };
    let vowels: Vec<usize> = (skip..key.len()).filter(|&at| is_vowel(at)).collect();
    let circumflexed = b"eao".iter().find(|letter| key.contains(letter));
    let shape = |at: usize| match key[at] {
        letter if diacritics & CIRCUMFLEX != 0 && Some(&letter) == circumflexed => Some('\u{302}'),
        b'a' if diacritics & BREVE != 0 => Some('\u{306}'),
        // The second u of `ưu` and `ươu` takes none, nor does the u of `uơ` at the end.
        b'u' if vowels.first() != Some(&at) || &key[at..] == b"uo" => None,
        b'o' | b'u' if diacritics & HORN != 0 => Some('\u{31b}'),
        _ => None,
    };
    let is_open = vowels.last() == Some(&(key.len() - 1)) && vowels.len() > 1;
    let shaped = vowels.iter().rfind(|&&at| shape(at).is_some());
    let toned = shaped.or(vowels.iter().nth_back(usize::from(is_open)));
    let tone = TONE_MARKS.get((diacritics & TONES).trailing_zeros() as usize);

    let mut text = String::new();
    for (at, &letter) in key.iter().enumerate() {
        text.push(match (at, letter, is_capital) {
            (0, b'd', true) if diacritics & STROKE != 0 => 'Đ',
            (0, b'd', _) if diacritics & STROKE != 0 => 'đ',
            (0, _, true) => char::from(letter.to_ascii_uppercase()),
            _ => char::from(letter),
        });
        text.extend(shape(at));
        text.extend(tone.filter(|_| toned == Some(&at)));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Host;

    #[test]
    fn each_diacritic_lands_on_its_letter() {
        let typed = "ddinhj truwowngf quas giaf gif hoaf hoanf muaw cuuwr ruwowuj thuowr nguyeenx \
                     xuaan ddoocj hoawcj khuyur tuooir";
        let spelled = typed.split(' ').map(|keys| {
            let (key, diacritics) = decode_keystrokes(keys.as_bytes()).unwrap();
            (Host::NATIVE.compose)(&spell(&key, diacritics, false))
        });
        assert_eq!(
            spelled.collect::<Vec<_>>().join(" "),
            "định trường quá già gì hòa hoàn mưa cửu rượu thuở nguyễn xuân độc hoặc khuỷu tuổi"
        );
    }
}
