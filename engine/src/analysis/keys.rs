//! What can be told of a word from its key alone.

/// Whether a key is spelt in letters: not a number, and not from a script that is cut into pairs.
pub fn is_spelt(key: &[u8]) -> bool {
    let starts_unspaced = |pair: &[u8]| {
        matches!(
            pair,
            [0xe0, 0xb8..=0xbb]
                | [0xe1, 0x80 | 0x81 | 0x84..=0x87 | 0x9e | 0x9f]
                | [0xe2..=0xf4, _]
        )
    };
    !key.get(..2).is_some_and(starts_unspaced)
        && key
            .iter()
            .any(|byte| !byte.is_ascii_digit() && *byte != b'.')
}

/// Whether a stemmer applies: names from code, and numbers, stay as they are.
pub fn is_stemmable(key: &[u8]) -> bool {
    key.iter()
        .all(|byte| !byte.is_ascii() || byte.is_ascii_lowercase())
}
