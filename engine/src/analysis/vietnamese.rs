//! Other ways to type a Vietnamese syllable.

use alloc::vec::Vec;

use super::diacritics::{ACUTE, BREVE, CIRCUMFLEX, DOT, GRAVE, HOOK, HORN, STROKE, TILDE, TONES};

/// The other spelling of a syllable that may end in i or y: `kỹ` and `kĩ`, `quý` and `quí`.
pub fn other_spelling(key: &[u8]) -> Option<Vec<u8>> {
    let (&last, onset) = key.split_last()?;
    let varies = matches!(
        onset,
        [b'h' | b'k' | b'l' | b'm' | b's' | b't' | b'v'] | b"qu"
    );
    if !varies || !matches!(last, b'i' | b'y') {
        return None;
    }
    let mut other = onset.to_vec();
    other.push(last ^ b'i' ^ b'y');
    Some(other)
}

/// The key and diacritics that Telex or VNI would make of keys typed with the input method off.
pub fn decode_keystrokes(typed: &[u8]) -> Option<(Vec<u8>, u16)> {
    let mut key = Vec::new();
    let mut diacritics = 0;
    for &byte in typed {
        let has_vowel = key.iter().any(|letter| b"aeiouy".contains(letter));
        let mark = match byte {
            // VNI numbers the diacritics in the order of their bits.
            b'1'..=b'9' if !key.is_empty() => 1 << (byte - b'1'),
            b's' if has_vowel => ACUTE,
            b'f' if has_vowel => GRAVE,
            b'r' if has_vowel => HOOK,
            b'x' if has_vowel => TILDE,
            b'j' if has_vowel => DOT,
            b'd' if key.first() == Some(&b'd') => STROKE,
            b'a' | b'e' | b'o' if key.contains(&byte) => CIRCUMFLEX,
            b'w' if takes_breve(&key) => BREVE,
            b'w' => {
                if !has_vowel {
                    key.push(b'u');
                }
                HORN
            }
            _ => {
                key.push(byte);
                0
            }
        };
        if mark & TONES != 0 {
            diacritics &= !TONES;
        }
        diacritics |= mark;
    }
    (diacritics != 0).then_some((key, diacritics))
}

/// `w` makes `ă` of an a, except in `ưa`.
fn takes_breve(key: &[u8]) -> bool {
    key.contains(&b'a') && (!key.contains(&b'u') || key.starts_with(b"qu"))
}

/// Whether a key is only the consonants that start a syllable.
pub fn is_onset(key: &[u8]) -> bool {
    matches!(
        key,
        [b'b'
            | b'c'
            | b'd'
            | b'g'
            | b'h'
            | b'k'
            | b'l'
            | b'm'
            | b'n'
            | b'p'
            | b'q'
            | b'r'
            | b's'
            | b't'
            | b'v'
            | b'x']
            | [b'c' | b'k' | b'n' | b'p' | b't', b'h']
            | b"ng"
            | b"tr"
    )
}
