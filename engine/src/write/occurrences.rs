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
