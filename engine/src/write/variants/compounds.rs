//! Finds the parts of compounds, in languages that write them as one word.
//!
//! The site's own words are the dictionary. Where they do not explain a long word, it may part
//! before any syllable, and those guesses only lead to the word's group.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use super::lexicon::{Lexicon, add_form};
use crate::analysis::stemming::Stemmer;
use crate::format::terms::FormKind;
use crate::write::occurrences::{Record, Variant};
use crate::write::shard::ShareWriter;

const LANGUAGES: [&str; 8] = ["af", "da", "de", "fi", "is", "nl", "no", "sv"];
const LENGTHS: std::ops::RangeInclusive<usize> = 7..=48;
/// A guess that more words share gets a list of its own, as each of them could cost a block.
const MAX_GROUPS_OF_GUESS: usize = 4;

/// What may stand between two parts, as in `Arbeitszeit`.
const LINKS: [&[u8]; 6] = [b"", b"s", b"n", b"e", b"en", b"es"];
/// Starts and ends of words that are no parts, though some are words.
static AFFIXES: LazyLock<HashSet<&[u8]>> = LazyLock::new(|| {
    set(
        "aan auf aus bei ein ent for fra ge hin her med mit nach om ont op over til uber \
    uit und unter van ver voor vor weg zer zu bar bare baren chen de den der des dem die een end ends ens ende \
    enden er ern gen haft heden heid heit heiten het ieren iert ing ingen isch ische ischen keit \
    keiten lich liche lichem lichen licher liches lig lige lijk lijke ling los lose nde nden ning \
    nis rung rungen sam sche schen schaft schaften ste sten ten ter tion tionen tung tungen ung ungen",
    )
});
static ONSETS: LazyLock<HashSet<&[u8]>> = LazyLock::new(|| {
    set(
        "bl br ch dr fj fl fr gl gr kj kl kn kr kv pf pfl ph pl pr qu sch schl schm schn \
    schr schw sj sk skj skr sl sm sn sp spr st str sv th tr tw vl vr zw",
    )
});

/// A part of a compound.
struct Part<'a> {
    key: &'a [u8],
    stem: Vec<u8>,
    diacritics: u16,
}

/// The parts that have lists, by the key and the language of their compound.
pub struct Compounds<'a>(HashMap<(&'a [u8], u8), Vec<Part<'a>>>);

impl<'a> Compounds<'a> {
    /// Adds to `share` the guesses, and what to highlight for each part.
    pub fn new(lexicon: &'a Lexicon<'a>, share: &mut ShareWriter) -> Self {
        let mut compounds = HashMap::<_, Vec<_>>::default();
        let mut guesses = HashMap::<_, Vec<&Record<'_>>>::default();
        let mut add_part = |share: &mut ShareWriter, word: &Record<'a>, part: Part<'a>| {
            add_form(
                share,
                &part.stem,
                word.key,
                FormKind::Highlight,
                word.variant.diacritics,
            );
            let parts = compounds.entry((word.key, word.language)).or_default();
            if parts.iter().all(|it: &Part<'_>| it.key != part.key) {
                parts.push(part);
            }
        };
        let is_compound = |word: &&Record<'_>| {
            word.variant.kind == FormKind::Word
                && LANGUAGES.contains(&lexicon.language(word))
                && LENGTHS.contains(&word.key.len())
                && word.key.iter().all(u8::is_ascii_lowercase)
        };
        for word in lexicon.words.iter().filter(is_compound) {
            for key in split(word.key, &|key| lexicon.word(key).is_some()) {
                match lexicon.word(key) {
                    // `Rechnungen` is a form of `Rechnung`.
                    Some(known) if known.stem == word.stem => {}
                    Some(known) => {
                        let diacritics = known.variant.diacritics & word.variant.diacritics;
                        add_part(
                            share,
                            word,
                            Part {
                                key,
                                stem: known.stem.into(),
                                diacritics,
                            },
                        );
                    }
                    None => guesses.entry((key, word.language)).or_default().push(word),
                }
            }
        }
        for ((key, _), words) in guesses {
            let stemmer = Stemmer::for_language(lexicon.language(words[0]));
            let stemmed = stemmer
                .zip(str::from_utf8(key).ok())
                .map(|(it, word)| it.stem(word));
            let stem = stemmed.map_or(key.to_vec(), String::into_bytes);
            for word in &words {
                if words.len() > MAX_GROUPS_OF_GUESS {
                    add_part(
                        share,
                        word,
                        Part {
                            key,
                            stem: stem.clone(),
                            diacritics: 0,
                        },
                    );
                } else {
                    add_form(share, word.stem, key, FormKind::Word, 0);
                    if stem != key && word.key.ends_with(key) {
                        add_form(share, word.stem, &stem, FormKind::Stem, 0);
                    }
                }
            }
        }
        Self(compounds)
    }

    /// Adds the parts of the compounds among one run's `records`.
    pub fn add(&self, records: &[Record<'_>], share: &mut ShareWriter) {
        for record in records
            .iter()
            .filter(|it| it.variant.kind == FormKind::Word)
        {
            for part in self
                .0
                .get(&(record.key, record.language))
                .into_iter()
                .flatten()
            {
                let variant = Variant {
                    kind: FormKind::Part,
                    diacritics: part.diacritics,
                    ..record.variant
                };
                Record {
                    stem: &part.stem,
                    key: part.key,
                    variant,
                    ..*record
                }
                .write(share.shard(&part.stem));
            }
        }
    }
}

fn set(words: &'static str) -> HashSet<&'static [u8]> {
    words.split(' ').map(str::as_bytes).collect()
}

fn is_vowel(byte: &u8) -> bool {
    b"aeiouy".contains(byte)
}

/// Whether a word could start so.
fn starts_syllable(key: &[u8]) -> bool {
    let onset = key.iter().position(is_vowel);
    onset.is_some_and(|length| length == 1 || ONSETS.contains(&key[..length]))
}

/// The parts of `key`: those that `is_word` vouches for with what they leave, or else guesses.
fn split<'a>(key: &'a [u8], is_word: &dyn Fn(&[u8]) -> bool) -> Vec<&'a [u8]> {
    let (mut parts, mut guesses, mut is_explained) = (Vec::new(), Vec::new(), false);
    for (head, tail) in (3..key.len().saturating_sub(2)).map(|at| key.split_at(at)) {
        let mut unlinked = LINKS.iter().filter_map(|link| head.strip_suffix(*link));
        let known_head = unlinked.find(|it| it.len() >= 3 && is_word(it));
        let (is_tail_known, may_start) = (is_word(tail), starts_syllable(tail));
        if !is_tail_known && !may_start && known_head.is_none()
            || !head.iter().any(is_vowel)
            || AFFIXES.contains(tail)
            || AFFIXES.contains(known_head.unwrap_or(head))
        {
            continue;
        }
        // Three letters are a word by chance too often to be trusted alone.
        let found = match known_head {
            Some(_) if is_tail_known => &mut parts,
            _ if tail.len() < 4 => {
                guesses.extend(
                    (may_start && head.len() >= 4 && !is_vowel(&head[head.len() - 1]))
                        .then_some(tail),
                );
                continue;
            }
            Some(known) if known.len() >= 4 && (may_start || is_vowel(&tail[0])) => &mut parts,
            None if is_tail_known => &mut parts,
            _ if may_start => &mut guesses,
            _ => continue,
        };
        let head = known_head.unwrap_or(head);
        found.extend([head, tail]);
        if known_head.is_none() {
            found.extend(head.strip_suffix(b"s"));
        }
        is_explained |= is_tail_known && known_head.is_some();
        // The middle of three parts.
        let middles = (3..head.len().saturating_sub(3)).map(|at| &head[at..]);
        parts.extend(middles.filter(|it| is_word(it) && !AFFIXES.contains(it)));
    }
    if !is_explained {
        // A guess must not add a false part to a word that the site has.
        parts.extend(guesses.into_iter().filter(|it| !is_word(it)));
    }
    parts.sort_unstable();
    parts.dedup();
    parts
}
