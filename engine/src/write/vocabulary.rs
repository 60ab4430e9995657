//! The spellings that one run of pages uses, and where each occurs.

use foldhash::HashMap;

use crate::Host;
use crate::analysis::stemming::Stemmer;
use crate::analysis::{Analyzer, Token};
use crate::format::bytes::{Reader, Writer};
use crate::format::ids::PageId;
use crate::format::postings::{FieldInfo, Place, Posting};
use crate::format::terms::FormKind;

/// What tells apart the lists of one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variant {
    pub kind: FormKind,
    pub diacritics: u16,
    pub weight: u8,
}

/// Finds the key of a word's group.
pub struct Stems {
    analyzer: Analyzer,
    stemmers: Vec<Option<Stemmer>>,
}

impl Stems {
    pub fn new(languages: &[String]) -> Self {
        let stemmers = languages
            .iter()
            .map(|language| Stemmer::for_language(language))
            .collect();
        Self {
            analyzer: Analyzer::new(Host::NATIVE),
            stemmers,
        }
    }

    pub fn has_stemmer(&self, language: u8) -> bool {
        self.stemmers[usize::from(language)].is_some()
    }

    pub fn stem(&mut self, token: &Token<'_>, text: &str, language: u8) -> Vec<u8> {
        let stem = match &self.stemmers[usize::from(language)] {
            Some(stemmer) if crate::analysis::is_stemmable(token.key) => {
                // The key has no soft hyphens, so it serves wherever it lacks nothing else.
                let plain = str::from_utf8(token.key)
                    .ok()
                    .filter(|_| token.diacritics == 0 && token.key.is_ascii());
                plain.map_or_else(
                    || stemmer.stem_written(&text[token.start..token.end]),
                    |word| stemmer.stem(word),
                )
            }
            _ => String::new(),
        };
        match stem {
            stem if stem.is_empty() => token.key.to_vec(),
            stem if stem.is_ascii() => stem.into_bytes(),
            stem => self.analyzer.fold(&stem),
        }
    }
}

/// One spelling in one run.
pub struct Spelling {
    pub stem: Box<[u8]>,
    pub key: Box<[u8]>,
    pub variant: Variant,
    occurrences: Vec<u8>,
    last: Option<(PageId, Place, u8)>,
}

impl Spelling {
    pub fn new(stem: &[u8], key: &[u8], variant: Variant) -> Self {
        Self {
            stem: stem.into(),
            key: key.into(),
            variant,
            occurrences: Vec::new(),
            last: None,
        }
    }

    pub fn occurs_in(&self, page: PageId) -> bool {
        self.last.is_some_and(|last| last.0 == page)
    }

    /// Occurrences come in order. [`read_occurrences`] reads them back.
    #[inline]
    pub fn record(&mut self, page: PageId, place: Place, position: u8, field_info: FieldInfo) {
        match self.last.replace((page, place, position)) {
            Some(last) if last == (page, place, position) => return,
            Some((last_page, last_place, _)) if last_page == page => {
                self.occurrences.put_varint((place.0 - last_place.0) << 1);
            }
            last => {
                self.occurrences
                    .put_varint((page.0 - last.map_or(0, |last| last.0.0)) << 1 | 1);
                self.occurrences.put_varint(place.0);
            }
        }
        self.occurrences.push(position);
        if place.is_heading() {
            self.occurrences.put_varint(field_info.0.into());
        }
    }

    /// Appends what [`Record::read`] reads.
    pub fn write(&self, shard: &mut Vec<u8>) {
        if self.occurrences.is_empty() && self.variant.kind.has_list() {
            return;
        }
        shard.put_bytes(&self.stem);
        shard.put_bytes(&self.key);
        shard.extend([self.variant.kind as u8, self.variant.weight]);
        shard.put_varint(self.variant.diacritics.into());
        shard.put_bytes(&self.occurrences);
    }
}

/// A [`Spelling`] as it was written.
pub struct Record<'a> {
    pub stem: &'a [u8],
    pub key: &'a [u8],
    pub variant: Variant,
    pub occurrences: &'a [u8],
}

impl<'a> Record<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Self {
        let (stem, key) = (reader.bytes(), reader.bytes());
        let (kind, weight) = (FormKind::from_code(reader.byte()), reader.byte());
        let variant = Variant {
            kind,
            weight,
            diacritics: reader.varint() as u16,
        };
        Self {
            stem,
            key,
            variant,
            occurrences: reader.bytes(),
        }
    }
}

/// Appends a record's occurrences as postings, and their positions as gaps within each posting.
pub fn read_occurrences(occurrences: &[u8], postings: &mut Vec<Posting>, positions: &mut Vec<u8>) {
    let mut reader = Reader(occurrences);
    let (mut page, mut place, mut position) = (PageId(0), Place::TITLE, 0u8);
    while !reader.is_empty() {
        let step = reader.varint();
        if step & 1 == 1 {
            page.0 += step >> 1;
            place = Place(reader.varint());
        } else {
            place.0 += step >> 1;
        }
        let previous = std::mem::replace(&mut position, reader.byte());
        let field_info = FieldInfo(if place.is_heading() {
            reader.varint() as u16
        } else {
            0
        });
        match postings.last_mut() {
            Some(last) if step == 0 && last.count == Posting::MAX_COUNT => continue,
            Some(last) if step == 0 => {
                last.count += 1;
                if matches!(
                    last.field_info.name_words(),
                    FieldInfo::QUALIFIER | FieldInfo::ASIDE
                ) && field_info.name_words() != FieldInfo::ASIDE
                {
                    last.field_info = field_info;
                }
            }
            _ => postings.push(Posting {
                page,
                place,
                count: 1,
                field_info,
            }),
        }
        positions.push(if step == 0 {
            position.wrapping_sub(previous)
        } else {
            position
        });
    }
}

/// Numbers the spellings of a run.
pub struct Vocabulary {
    pub spellings: Vec<Spelling>,
    /// Most keys fit in a number beside their variant, which makes them quick to find.
    short: HashMap<u128, u32>,
    long: HashMap<Box<[u8]>, u32>,
    buffer: Vec<u8>,
    pub stems: Stems,
}

const SHORT_KEY_BYTES: usize = 11;

impl Vocabulary {
    pub fn new(languages: &[String]) -> Self {
        let stems = Stems::new(languages);
        Self {
            spellings: Vec::new(),
            short: HashMap::default(),
            long: HashMap::default(),
            buffer: Vec::new(),
            stems,
        }
    }

    /// The number of a token of `text`.
    #[inline]
    pub fn number(&mut self, token: &Token<'_>, text: &str, variant: Variant, language: u8) -> u32 {
        let [diacritics_low, diacritics_high] = variant.diacritics.to_le_bytes();
        let tag = [
            variant.kind as u8,
            variant.weight,
            diacritics_low,
            diacritics_high,
            language,
        ];
        let next = self.spellings.len() as u32;
        let number = if token.key.len() <= SHORT_KEY_BYTES {
            let pack = |packed: u128, byte: &u8| packed << 8 | u128::from(*byte);
            *self
                .short
                .entry(tag.iter().fold(token.key.iter().fold(0, pack), pack))
                .or_insert(next)
        } else {
            self.buffer.clear();
            self.buffer.extend_from_slice(token.key);
            self.buffer.extend_from_slice(&tag);
            match self.long.get(self.buffer.as_slice()) {
                Some(&number) => number,
                None => *self
                    .long
                    .entry(self.buffer.as_slice().into())
                    .or_insert(next),
            }
        };
        if number == next {
            let stem = self.stems.stem(token, text, language);
            self.spellings
                .push(Spelling::new(&stem, token.key, variant));
        }
        number
    }
}
