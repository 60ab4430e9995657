//! Indexes `health care` as `healthcare`, where the site has that too.
//!
//! A word that the site lacks altogether is split when it is searched for, so no other pair is stored.

use foldhash::{HashMap, HashSet};

use super::lexicon::Lexicon;
use crate::analysis::is_spelt;
use crate::analysis::stop_words::is_stop_word;
use crate::format::terms::FormKind;
use crate::write::occurrences::{Occurrence, Record, Spelling, Variant, occurrences};
use crate::write::shard::ShareWriter;

/// A longer key is a name from code.
const MAX_JOINED_BYTES: usize = 24;

/// For each first word, the words of the site that it starts and that end in another word.
pub struct Pairs<'a> {
    joined: HashMap<&'a [u8], Vec<&'a Record<'a>>>,
    seconds: HashSet<&'a [u8]>,
}

impl<'a> Pairs<'a> {
    pub fn new(lexicon: &'a Lexicon<'a>) -> Self {
        let (mut pairs, mut seen) = (HashMap::<_, Vec<_>>::default(), HashSet::default());
        let mut seconds = HashSet::default();
        for word in &lexicon.words {
            let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
            let key = word.key;
            if key.len() > MAX_JOINED_BYTES
                || !key.iter().all(is_plain)
                || !is_spelt(key)
                || !seen.insert(key)
            {
                continue;
            }
            for (first, second) in (1..key.len()).map(|at| key.split_at(at)) {
                if lexicon.word(first).is_some()
                    && lexicon.word(second).is_some()
                    && may_join(first, second, lexicon.language(word))
                {
                    pairs.entry(first).or_default().push(word);
                    seconds.insert(second);
                }
            }
        }
        Self {
            joined: pairs,
            seconds,
        }
    }

    /// Adds a chain wherever one run's `records` have both words with only a space between.
    pub fn add(&self, records: &[Record<'_>], share: &mut ShareWriter) {
        let mut by_key = HashMap::<&[u8], Vec<usize>>::default();
        let words = || {
            records
                .iter()
                .enumerate()
                .filter(|it| it.1.variant.kind == FormKind::Word)
        };
        for (number, record) in words().filter(|it| self.seconds.contains(it.1.key)) {
            by_key.entry(record.key).or_default().push(number);
        }
        let mut decoded: Vec<Option<Vec<Occurrence>>> = vec![None; records.len()];
        for (first, record) in words() {
            for joined in self.joined.get(record.key).into_iter().flatten() {
                for &second in by_key
                    .get(&joined.key[record.key.len()..])
                    .into_iter()
                    .flatten()
                {
                    let diacritics = record.variant.diacritics | records[second].variant.diacritics;
                    if joined.variant.diacritics & !diacritics != 0 {
                        continue;
                    }
                    for number in [first, second] {
                        decoded[number].get_or_insert_with(|| {
                            occurrences(records[number].occurrences).collect()
                        });
                    }
                    let [firsts, seconds] =
                        [first, second].map(|it| decoded[it].as_deref().unwrap_or(&[]));
                    let found = adjacent(firsts, seconds);
                    if !found.is_empty() {
                        let variant = Variant {
                            kind: FormKind::Chain,
                            diacritics,
                            // A little under `dry-run`, which is one name for certain.
                            weight: record.variant.weight.saturating_sub(1),
                        };
                        chain(joined, variant, &found).write(share.shard(joined.stem));
                    }
                }
            }
        }
    }
}

fn may_join(first: &[u8], second: &[u8], language: &str) -> bool {
    let (last, next) = (first[first.len() - 1], second[0]);
    if last.is_ascii_digit() || next.is_ascii_digit() {
        // `750 ml` and `BIO 214`, but not `a 4`.
        return last.is_ascii_digit() != next.is_ascii_digit() && first != b"a";
    }
    match language {
        _ if first.len() < 2 || second.len() < 2 => false,
        // `log in` is `login`, but `in to` is not `into`, nor `no table` `notable`.
        "en" => {
            !is_stop_word(first, false)
                && first != b"no"
                && (!is_stop_word(second, false) || matches!(second, b"in" | b"on"))
        }
        // `thu an` is not the one syllable `thuan`.
        "vi" => !b"aeiouy".contains(&next) && !matches!(second, b"ng" | b"nh" | b"ch"),
        _ => first.len() + second.len() >= 6,
    }
}

/// The occurrences in `firsts` that one of `seconds` follows.
fn adjacent(firsts: &[Occurrence], seconds: &[Occurrence]) -> Vec<Occurrence> {
    let are_firsts_fewer = firsts.len() < seconds.len();
    let (fewer, mut more) = if are_firsts_fewer {
        (firsts, seconds)
    } else {
        (seconds, firsts)
    };
    let place = |it: &Occurrence| u64::from(it.page.0) << 32 | u64::from(it.place.0);
    let mut found = Vec::new();
    for one in fewer {
        // The next match is usually near, so the search widens from here.
        let (wanted, mut reach) = (place(one), 1);
        while reach < more.len() && place(&more[reach - 1]) < wanted {
            reach *= 2;
        }
        let near = &more[..reach.min(more.len())];
        more = &more[near.partition_point(|it| place(it) < wanted)..];
        for other in more.iter().take_while(|it| place(it) == wanted) {
            let (first, second) = if are_firsts_fewer {
                (one, other)
            } else {
                (other, one)
            };
            if second.follows_space && second.position == first.position.wrapping_add(1) {
                found.push(*first);
            }
        }
    }
    found
}

fn chain(joined: &Record<'_>, variant: Variant, found: &[Occurrence]) -> Spelling {
    let mut spelling = Spelling::new(joined.stem, joined.key, variant);
    for first in found {
        // As for any chain, only the words themselves count toward a heading's name.
        let field_info = first.field_info.as_qualifier();
        spelling.record(first.page, first.place, first.position, field_info);
    }
    spelling
}
