//! The words of the whole site.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::format::terms::{FormKind, NORMAL_WEIGHT};
use crate::write::io::Failure;
use crate::write::occurrences::{Record, Variant};
use crate::write::shard::{Share, ShareWriter};
use crate::write::spill::Spill;

/// For each shard, one record without occurrences for each word, part and chain.
pub fn distinct_words(shares: &[Share], spill: &Spill<'_>) -> Result<Vec<Vec<u8>>, Failure> {
    let of_shard = |number: usize| {
        let segments: Vec<_> = (shares.iter())
            .map(|share| spill.read(&share.records, share.range(number..number + 1)))
            .collect::<Result<_, _>>()?;
        let (mut seen, mut words) = (HashSet::default(), Vec::new());
        for record in segments.iter().flat_map(|it| Record::all(it)) {
            if record.variant.kind <= FormKind::Chain
                && seen.insert((record.key, record.variant, record.language))
            {
                Record {
                    occurrences: &[],
                    ..record
                }
                .write(&mut words);
            }
        }
        Ok(words)
    };
    (0..shares.first().map_or(0, Share::shards))
        .into_par_iter()
        .map(of_shard)
        .collect()
}

pub struct Lexicon<'a> {
    pub words: Vec<Record<'a>>,
    /// The first whole word with each key.
    whole_words: HashMap<&'a [u8], u32>,
    languages: &'a [String],
}

impl<'a> Lexicon<'a> {
    pub fn new(shards: &'a [Vec<u8>], languages: &'a [String]) -> Self {
        let words: Vec<_> = shards.iter().flat_map(|it| Record::all(it)).collect();
        let numbered = words.iter().enumerate().rev();
        let whole = numbered.filter(|(_, word)| word.variant.kind == FormKind::Word);
        Self {
            whole_words: whole
                .map(|(number, word)| (word.key, number as u32))
                .collect(),
            words,
            languages,
        }
    }

    /// A word that stands on its own somewhere.
    pub fn word(&self, key: &[u8]) -> Option<&Record<'a>> {
        Some(&self.words[*self.whole_words.get(key)? as usize])
    }

    pub fn language(&self, word: &Record<'_>) -> &'a str {
        &self.languages[usize::from(word.language)]
    }
}

/// Adds a form without pages to the group of `stem`. As a word or a stem, it leads a query there.
pub fn add_form(share: &mut ShareWriter, stem: &[u8], key: &[u8], kind: FormKind, diacritics: u16) {
    let record = Record {
        stem,
        key,
        variant: Variant {
            kind,
            diacritics,
            weight: NORMAL_WEIGHT,
        },
        language: 0,
        digraphs: &[],
        occurrences: &[],
    };
    record.write(share.shard(stem));
}
