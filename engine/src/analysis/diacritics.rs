//! The accents that a word carries, as bits. Which letter carries each is not kept.

/// á
pub const ACUTE: u16 = 1;
/// à
pub const GRAVE: u16 = 1 << 1;
/// ả
pub const HOOK: u16 = 1 << 2;
/// ã
pub const TILDE: u16 = 1 << 3;
/// ạ
pub const DOT: u16 = 1 << 4;
/// â
pub const CIRCUMFLEX: u16 = 1 << 5;
/// ơ
pub const HORN: u16 = 1 << 6;
/// ă
pub const BREVE: u16 = 1 << 7;
/// đ, ø
pub const STROKE: u16 = 1 << 8;
/// Any other accent.
pub const OTHER: u16 = 1 << 9;
/// The five written tones of Vietnamese.
pub const TONES: u16 = ACUTE | GRAVE | HOOK | TILDE | DOT;

/// One character for those that stand for each other.
pub(super) fn unify(character: char) -> char {
    let code = character as u32;
    let unified = match code {
        // Katakana become hiragana.
        0x30a1..=0x30f6 => code - 0x60,
        // Arabic and Persian digits.
        0x660..=0x669 | 0x6f0..=0x6f9 => 0x30 + (code & 15),
        // Their keyboards have different letters for yeh and kaf, and ة is often typed as ه.
        0x649 | 0x6cc => 0x64a,
        0x6a9 => 0x643,
        0x629 | 0x6d5 => 0x647,
        // Apostrophes, and the hyphen.
        0x2bb | 0x2bc | 0x2018 | 0x2019 => 0x27,
        0x2010 => 0x2d,
        _ => code,
    };
    char::from_u32(unified).unwrap_or(character)
}

/// The key text and the diacritics for a decomposed, lower-case character. `None` keeps it as it is.
pub(super) fn fold(character: char) -> Option<(&'static str, u16)> {
    Some(match character {
        '\u{301}' => ("", ACUTE),
        '\u{300}' => ("", GRAVE),
        '\u{309}' => ("", HOOK),
        '\u{303}' => ("", TILDE),
        '\u{323}' => ("", DOT),
        '\u{302}' => ("", CIRCUMFLEX),
        '\u{31b}' => ("", HORN),
        '\u{306}' => ("", BREVE),
        '\u{300}'..='\u{36f}' => ("", OTHER),
        // Optional vowel signs of Hebrew and Arabic, the Arabic filler, and variation selectors.
        '\u{591}'..='\u{5c7}'
        | '\u{640}'
        | '\u{64b}'..='\u{65f}'
        | '\u{670}'
        | '\u{fe00}'..='\u{fe0f}' => ("", 0),
        // Eth stands in for the Vietnamese letter in text from old fonts.
        'đ' | 'ð' => ("d", STROKE),
        'ø' => ("o", STROKE),
        'ł' => ("l", STROKE),
        'ß' => ("ss", 0),
        'æ' => ("ae", 0),
        'œ' => ("oe", 0),
        'ı' => ("i", 0),
        'ς' => ("σ", 0),
        _ => return None,
    })
}
