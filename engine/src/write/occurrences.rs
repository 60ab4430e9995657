//! The compact form in which a run holds a spelling's occurrences until the merge.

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

/// One spelling in one run.
pub struct Spelling {
    pub stem: Box<[u8]>,
    pub key: Box<[u8]>,
    pub variant: Variant,
    pub language: u8,
    /// Its key with `ue` for `ü`, or nothing.
    pub digraphs: Box<[u8]>,
    occurrences: Vec<u8>,
    last: Option<(PageId, Place, u8)>,
}

impl Spelling {
    pub fn new(stem: &[u8], key: &[u8], variant: Variant) -> Self {
        Self {
            stem: stem.into(),
            key: key.into(),
            variant,
            language: 0,
            digraphs: Box::default(),
            occurrences: Vec::new(),
            last: None,
        }
    }

    pub fn occurs_in(&self, page: PageId) -> bool {
        self.last.is_some_and(|last| last.0 == page)
    }

    /// Occurrences come in order. [`occurrences`] reads them back.
    pub fn record(&mut self, page: PageId, place: Place, position: u8, field_info: FieldInfo) {
        self.record_token(page, place, position, field_info, false);
    }

    /// The same, and notes whether only a space parts it from the word before.
    #[inline]
    pub fn record_token(
        &mut self,
        page: PageId,
        place: Place,
        position: u8,
        field_info: FieldInfo,
        follows_space: bool,
    ) {
        let flag = u32::from(follows_space) << 1;
        match self.last.replace((page, place, position)) {
            Some(last) if last == (page, place, position) => return,
            Some((last_page, last_place, _)) if last_page == page => {
                self.occurrences
                    .put_varint((place.0 - last_place.0) << 2 | flag);
            }
            last => {
                self.occurrences
                    .put_varint((page.0 - last.map_or(0, |last| last.0.0)) << 2 | flag | 1);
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
        let record = Record {
            stem: &self.stem,
            key: &self.key,
            variant: self.variant,
            language: self.language,
            digraphs: &self.digraphs,
            occurrences: &self.occurrences,
        };
        record.write(shard);
    }
}

/// A [`Spelling`] as it was written.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub stem: &'a [u8],
    pub key: &'a [u8],
    pub variant: Variant,
    pub language: u8,
    pub digraphs: &'a [u8],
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
            language: reader.byte(),
            digraphs: reader.bytes(),
            occurrences: reader.bytes(),
        }
    }

    /// All that stand end to end in `bytes`.
    pub fn all(bytes: &'a [u8]) -> impl Iterator<Item = Self> {
        let mut reader = Reader(bytes);
        std::iter::from_fn(move || (!reader.is_empty()).then(|| Self::read(&mut reader)))
    }

    pub fn write(&self, shard: &mut Vec<u8>) {
        shard.put_bytes(self.stem);
        shard.put_bytes(self.key);
        shard.extend([self.variant.kind as u8, self.variant.weight]);
        shard.put_varint(self.variant.diacritics.into());
        shard.push(self.language);
        shard.put_bytes(self.digraphs);
        shard.put_bytes(self.occurrences);
    }
}

/// One use of a spelling.
#[derive(Clone, Copy)]
pub struct Occurrence {
    pub page: PageId,
    pub place: Place,
    pub position: u8,
    pub field_info: FieldInfo,
    pub follows_space: bool,
}

/// Decodes a record's occurrences.
pub fn occurrences(bytes: &[u8]) -> impl Iterator<Item = Occurrence> {
    let mut reader = Reader(bytes);
    let (mut page, mut place) = (PageId(0), Place::TITLE);
    std::iter::from_fn(move || {
        if reader.is_empty() {
            return None;
        }
        let step = reader.varint();
        if step & 1 == 1 {
            page.0 += step >> 2;
            place = Place(reader.varint());
        } else {
            place.0 += step >> 2;
        }
        Some(Occurrence {
            page,
            place,
            position: reader.byte(),
            field_info: FieldInfo(if place.is_heading() {
                reader.varint() as u16
            } else {
                0
            }),
            follows_space: step & 2 != 0,
        })
    })
}

/// Appends a record's occurrences as postings, and their positions as gaps within each posting.
pub fn read_occurrences(bytes: &[u8], postings: &mut Vec<Posting>, positions: &mut Vec<u8>) {
    let mut previous = None::<Occurrence>;
    for occurrence in occurrences(bytes) {
        let Occurrence {
            page,
            place,
            position,
            field_info,
            ..
        } = occurrence;
        let earlier = previous
            .replace(occurrence)
            .filter(|it| (it.page, it.place) == (page, place));
        match postings.last_mut() {
            Some(last) if earlier.is_some() && last.count == Posting::MAX_COUNT => continue,
            Some(last) if earlier.is_some() => {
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
        positions.push(position.wrapping_sub(earlier.map_or(0, |it| it.position)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn occurrences_come_back_as_postings_with_gaps_between_positions() {
        let variant = Variant {
            kind: FormKind::Word,
            diacritics: 3,
            weight: 64,
        };
        let mut spelling = Spelling::new(b"tea", b"teas", variant);
        let (first, second) = (Place::new(1, 1), Place::new(4, 2));
        for (page, place, position) in [
            (2, first, 250),
            (2, first, 4),
            (2, second, 9),
            (7, first, 1),
        ] {
            spelling.record(PageId(page), place, position, FieldInfo::default());
        }
        let mut shard = Vec::new();
        spelling.write(&mut shard);
        let record = Record::read(&mut Reader(&shard));
        assert_eq!((record.key, record.variant), (&b"teas"[..], variant));

        let (mut postings, mut positions) = (Vec::new(), Vec::new());
        read_occurrences(record.occurrences, &mut postings, &mut positions);
        let found: Vec<_> = postings
            .iter()
            .map(|it| (it.page.0, it.place, it.count))
            .collect();
        assert_eq!(found, [(2, first, 2), (2, second, 1), (7, first, 1)]);
        assert_eq!(positions, [250, 10, 9, 1]);
    }
}
