//! What a language tag says about its text.

use alloc::string::String;

/// `vi` for `vi-VN`. Both written forms of Norwegian share a stemmer, and count as one.
pub fn primary_language(tag: &str) -> String {
    let mut primary = String::new();
    for byte in tag.bytes().take_while(u8::is_ascii_alphabetic) {
        primary.push(char::from(byte.to_ascii_lowercase() & 0x7f));
    }
    if primary == "nb" || primary == "nn" {
        "no".into()
    } else {
        primary
    }
}

/// Whether the language of this tag writes one and a half as `1,5`.
#[cfg(feature = "native")]
pub fn has_decimal_comma(tag: &str) -> bool {
    const LANGUAGES: &str = "af az be bg bs ca cs da de el eo es et eu fi fo fr gl hr hu hy id is it ka kk \
        ky lb lt lv mk nl no pl pt ro ru sk sl sq sr sv tk tr uk uz vi";
    let primary = primary_language(tag);
    LANGUAGES.split(' ').any(|language| language == primary)
}
