//! The two letters that stand for one where a keyboard lacks it.

use unicode_normalization::UnicodeNormalization;

/// `mueller` for `Müller`, and `aarhus` for `Århus`. Nothing if the word has other signs.
pub fn with_digraphs(written: &str) -> Vec<u8> {
    let mut key = Vec::new();
    for letter in written.nfc().flat_map(char::to_lowercase) {
        match letter {
            'ä' | 'æ' => key.extend(b"ae"),
            'ö' | 'ø' => key.extend(b"oe"),
            'ü' => key.extend(b"ue"),
            'å' => key.extend(b"aa"),
            'ß' => key.extend(b"ss"),
            'a'..='z' => key.push(letter as u8),
            _ => return Vec::new(),
        }
    }
    key
}

/// `muller` for `mueller`, unless the key has no letters that could be an umlaut.
pub fn without_digraphs(key: &[u8]) -> Option<Vec<u8>> {
    let is_umlaut = |at: usize| match key[..=at] {
        // As in `neue`, `quer` and `values`.
        [.., b'a' | b'e' | b'o' | b'q', b'u', b'e'] => false,
        [.., b'a' | b'o' | b'u', b'e'] => !matches!(key[at + 1..], [] | [b's' | b'd']),
        _ => false,
    };
    let kept = (0..key.len()).filter(|&at| !is_umlaut(at));
    (0..key.len())
        .any(is_umlaut)
        .then(|| kept.map(|at| key[at]).collect())
}
