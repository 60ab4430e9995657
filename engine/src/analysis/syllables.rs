//! Tells Vietnamese syllables by their keys: an onset, vowels, and a coda that those can take.
//!
//! The lists are patterns, which compile to code. A table would be data, and all data is in the wasm
//! that every visitor downloads, though only the extension reads it.

/// Whether Vietnamese can spell a syllable with these letters.
pub fn is_syllable(key: &[u8]) -> bool {
    cuts(key, 3).any(|(onset, rhyme)| {
        is_onset(onset) && cuts(rhyme, 2).any(|(vowels, coda)| is_rhyme(vowels, coda))
    })
}

/// Each way to cut off the first `most` letters or fewer.
fn cuts(letters: &[u8], most: usize) -> impl Iterator<Item = (&[u8], &[u8])> {
    (0..=most).filter_map(|at| letters.split_at_checked(at))
}

#[rustfmt::skip]
fn is_onset(letters: &[u8]) -> bool {
    matches!(
        letters,
        b"" | b"b" | b"c" | b"ch" | b"d" | b"g" | b"gh" | b"gi" | b"h" | b"k" | b"kh" | b"l" | b"m" | b"n"
            | b"ng" | b"ngh" | b"nh" | b"p" | b"ph" | b"q" | b"qu" | b"r" | b"s" | b"t" | b"th" | b"tr" | b"v" | b"x"
    )
}

#[rustfmt::skip]
fn is_rhyme(vowels: &[u8], coda: &[u8]) -> bool {
    match vowels {
        b"a" => matches!(coda, b"" | b"c" | b"ch" | b"i" | b"m" | b"n" | b"ng" | b"nh" | b"o" | b"p" | b"t" | b"u" | b"y"),
        b"e" => matches!(coda, b"" | b"c" | b"ch" | b"m" | b"n" | b"ng" | b"nh" | b"o" | b"p" | b"t" | b"u"),
        b"i" => matches!(coda, b"" | b"a" | b"ch" | b"m" | b"n" | b"nh" | b"p" | b"t" | b"u"),
        b"ie" => matches!(coda, b"c" | b"m" | b"n" | b"ng" | b"p" | b"t" | b"u"),
        b"o" => matches!(coda, b"" | b"c" | b"i" | b"m" | b"n" | b"ng" | b"p" | b"t"),
        b"oa" => matches!(coda, b"" | b"c" | b"ch" | b"i" | b"m" | b"n" | b"ng" | b"nh" | b"o" | b"p" | b"t" | b"y"),
        b"oe" => matches!(coda, b"" | b"n" | b"o" | b"t"),
        b"oo" => matches!(coda, b"c" | b"ng"),
        b"u" => matches!(coda, b"" | b"a" | b"c" | b"i" | b"m" | b"n" | b"ng" | b"p" | b"t" | b"u"),
        b"ua" => matches!(coda, b"n" | b"ng" | b"t" | b"y"),
        b"ue" => matches!(coda, b"" | b"ch" | b"nh"),
        b"uo" => matches!(coda, b"" | b"c" | b"i" | b"m" | b"n" | b"ng" | b"p" | b"t" | b"u"),
        b"uy" => matches!(coda, b"" | b"a" | b"ch" | b"en" | b"et" | b"nh" | b"p" | b"t" | b"u"),
        b"y" => matches!(coda, b""),
        b"ye" => matches!(coda, b"m" | b"n" | b"ng" | b"t" | b"u"),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_syllable_follows_the_rules_of_spelling() {
        for key in "ngon nghieng truong quyen khuyu gi gieng yeu o hoach quoc".split(' ') {
            assert!(is_syllable(key.as_bytes()), "{key}");
        }
        for key in "ding ngno truogn best tr hocphi ".split(' ') {
            assert!(!is_syllable(key.as_bytes()), "{key}");
        }
    }
}
