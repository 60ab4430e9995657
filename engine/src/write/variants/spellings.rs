//! Files each word under its other spellings too.

use foldhash::HashMap;
use hanconv::RawDictionary;

use super::british::British;
use super::lexicon::{Lexicon, add_form};
use crate::analysis::diacritics::OTHER;
use crate::analysis::stemming::Stemmer;
use crate::analysis::{MAX_KEY_BYTES, is_spelt};
use crate::format::terms::FormKind;
use crate::write::digraphs::without_digraphs;
use crate::write::occurrences::Record;
use crate::write::shard::ShareWriter;

/// `Ph.D.` and `Node.js` are also written without dots, and longer names are not.
const MAX_ABBREVIATION_BYTES: usize = 8;

pub fn add(lexicon: &Lexicon<'_>, share: &mut ShareWriter) {
    let (british, mut chinese) = (British::new(), None);
    // For the stem of another spelling, the groups that have it.
    let mut twins = HashMap::<Vec<u8>, Vec<&[u8]>>::default();
    for word in &lexicon.words {
        let (language, key) = (lexicon.language(word), word.key);
        let mut add =
            |key: &[u8], diacritics| add_form(share, word.stem, key, FormKind::Word, diacritics);
        if let [b'0', digit @ b'1'..=b'9'] = key {
            add(&[*digit], 0);
        } else if let [digit @ b'1'..=b'9'] = key {
            add(&[b'0', *digit], 0);
        } else if let [0xe3..=0xe9, _, _] | [0xe3..=0xe9, _, _, 0xe3..=0xe9, _, _] = key {
            for others in chinese
                .get_or_insert_with(chinese_characters)
                .iter()
                .filter(|_| language != "ja")
            {
                convert(key, others)
                    .iter()
                    .filter(|other| *other != key)
                    .for_each(|other| add(other, 0));
            }
        } else if word.variant.kind == FormKind::Chain {
            without_signs(word, lexicon).inspect(|other| add(other, 0));
        } else {
            if matches!(language, "de" | "en") && word.variant.kind == FormKind::Word {
                without_digraphs(key).inspect(|other| add(other, OTHER));
            }
            let other = match language {
                "en" if word.variant.diacritics == 0 => british.other_spelling(key),
                // These write their umlauts in no other way.
                "et" | "fi" | "hu" | "tr" => None,
                _ => Some(word.digraphs.to_vec()),
            };
            let Some(other) =
                other.filter(|it| (1..=MAX_KEY_BYTES).contains(&it.len()) && it != key)
            else {
                continue;
            };
            add(&other, 0);
            if let (Some(stemmer), Ok(other)) =
                (Stemmer::for_language(language), str::from_utf8(&other))
            {
                let stem = stemmer.stem(other).into_bytes();
                if stem != word.stem {
                    add_form(share, word.stem, &stem, FormKind::Stem, 0);
                    twins.entry(stem).or_default().push(word.stem);
                }
            }
        }
    }
    // `organizations` finds `organisation` though no page has `organisations`.
    for word in &lexicon.words {
        if let Some(groups) = twins.get(word.stem)
            && (lexicon.language(word) == "de" || british.other_spelling(word.key).is_some())
        {
            for stem in groups {
                add_form(
                    share,
                    stem,
                    word.key,
                    FormKind::Word,
                    word.variant.diacritics,
                );
            }
        }
    }
}

/// `phd` for `Ph.D.`, and `oreilly` for `O'Reilly`.
fn without_signs(chain: &Record<'_>, lexicon: &Lexicon<'_>) -> Option<Vec<u8>> {
    let key = chain.key;
    let bare = |sign| Vec::from_iter(key.iter().copied().filter(|&byte| byte != sign));
    let has_only = |sign| {
        key.contains(&sign)
            && (key.iter())
                .all(|&byte| byte == sign || byte.is_ascii_lowercase() || !byte.is_ascii())
    };
    if has_only(b'.') && key.len() <= MAX_ABBREVIATION_BYTES && is_spelt(key) {
        Some(bare(b'.'))
    } else if has_only(b'\'') {
        // `we'll` is not `well`, and `user's` is found as `user`.
        let is_clitic = matches!(
            key,
            [.., b'\'', b's' | b'd'] | [.., b'\'', b'l' | b'r', b'l' | b'e']
        );
        Some(bare(b'\'')).filter(|bare| !is_clitic || lexicon.word(bare).is_none())
    } else {
        None
    }
}

type Characters = HashMap<&'static [u8], Vec<&'static [u8]>>;

/// For each traditional character its simplified ones, and the other way round.
fn chinese_characters() -> [Characters; 2] {
    // As constants, so that the library's megabyte of phrases is not linked.
    const TABLES: [&str; 2] = [
        RawDictionary::TSCharacters.text(),
        RawDictionary::STCharacters.text(),
    ];
    TABLES.map(|table| {
        let entry = |line: &'static str| {
            let mut characters = line.split_whitespace().map(str::as_bytes);
            Some((characters.next()?, characters.collect()))
        };
        let lines = table.lines().filter(|line| !line.starts_with('#'));
        lines.filter_map(entry).collect()
    })
}

/// Each way to write a key of three-byte characters in the other script.
fn convert(key: &[u8], others: &Characters) -> Vec<Vec<u8>> {
    key.chunks(3).fold(vec![Vec::new()], |starts, character| {
        let own = [character];
        let choices = others.get(character).map_or(&own[..], Vec::as_slice);
        let extend =
            |start: &Vec<u8>| Vec::from_iter(choices.iter().map(|it| [start, *it].concat()));
        starts.iter().flat_map(extend).collect()
    })
}
