//! The root, which every search needs and which travels inside `timra.js`, and the text root.
//!
//! Each list is stored as one byte string, and read until that is empty.

use alloc::string::String;
use alloc::vec::Vec;

use super::bytes::Reader;
#[cfg(feature = "native")]
use super::bytes::Writer;
use super::class::PageClass;
use super::ids::{BlockNo, PageId};

/// The most pages in one index.
pub const MAX_PAGES: u32 = 1 << 24;

const HAS_INLINE_POSITIONS: u8 = 1;
const IS_PRUNED: u8 = 1 << 1;
const HAS_DECIMAL_COMMA: u8 = 1 << 2;
const HAS_EXTENSION: u8 = 1 << 3;
const HAS_VERSIONS: u8 = 1 << 4;

/// Describes an index.
#[derive(Debug, Default, PartialEq)]
pub struct Root {
    /// Replaces the site's root in front of relative URLs, unless empty.
    pub base_url: String,
    /// Pages are numbered class by class, so a page's number gives its class without a table.
    pub classes: Vec<PageClass>,
    pub languages: Vec<Language>,
    /// Filters first, then sorts, then meta.
    pub columns: Vec<Column>,
    pub pins: Vec<Pin>,
    /// Term blocks end with their positions, except for the blocks of long lists.
    pub has_inline_positions: bool,
    /// Some posting list lacks pages that have its word.
    pub is_pruned: bool,
    /// Most pages are in a language that writes a decimal comma.
    pub has_decimal_comma: bool,
    /// The index has an extension block.
    pub has_extension: bool,
    /// The index has a versions block.
    pub has_versions: bool,
    pub terms: Table,
    pub spelling: Table,
    pub titles: Table,
}

/// A language that some page is in.
#[derive(Debug, PartialEq)]
pub struct Language {
    /// The primary subtag.
    pub name: String,
    pub stemmer: Option<BlockNo>,
}

/// The values of one field of the pages.
#[derive(Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub role: ColumnRole,
    /// The first of its blocks.
    pub block: BlockNo,
}

/// What the pages declared a column's values as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColumnRole {
    /// Values to filter and count by.
    Filter,
    /// Values to sort by.
    Sort,
    /// Values that are shown with a hit.
    Meta,
}

/// A query, and a page that leads its results.
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    /// The query, as [`crate::analysis::Analyzer::fold`] gives it.
    pub key: Vec<u8>,
    /// Two little-endian bytes for each word of the key.
    pub diacritics: Vec<u8>,
    pub page: PageId,
}

/// Finds the block for a key.
#[derive(Debug, Default, PartialEq)]
pub struct Table {
    /// Above 1, blocks share files, and `keys` leads to directory blocks instead of to them.
    pub blocks_per_file: u32,
    /// The first key of each block, as [`super::directory::Keys`] reads them.
    pub keys: Vec<u8>,
}

/// What only the hits' text needs. It is fetched with the first term blocks, which keeps the root small.
#[derive(Debug, Default, PartialEq)]
pub struct TextRoot {
    pub table: Table,
    /// Common phrases, which the text blocks' deflate streams refer back to.
    pub compression_dictionary: Vec<u8>,
}

impl Root {
    /// Reads the content of a root block.
    pub fn read(content: &[u8]) -> Self {
        let reader = &mut Reader(content);
        let flags = reader.byte();
        let mut class_bytes = [(); 5].map(|()| Reader(reader.bytes()));
        Self {
            has_inline_positions: flags & HAS_INLINE_POSITIONS != 0,
            is_pruned: flags & IS_PRUNED != 0,
            has_decimal_comma: flags & HAS_DECIMAL_COMMA != 0,
            has_extension: flags & HAS_EXTENSION != 0,
            has_versions: flags & HAS_VERSIONS != 0,
            classes: read_list(reader, |reader| PageClass {
                language: class_bytes[0].byte(),
                boost: class_bytes[1].byte(),
                length: class_bytes[2].byte(),
                standing: class_bytes[3].byte(),
                freshness: class_bytes[4].byte() as i8,
                pages: reader.varint(),
            }),
            base_url: reader.text().into(),
            languages: read_list(reader, |reader| Language {
                name: reader.text().into(),
                stemmer: reader.varint().checked_sub(1).map(BlockNo),
            }),
            columns: read_list(reader, |reader| Column {
                name: reader.text().into(),
                role: match reader.byte() {
                    0 => ColumnRole::Filter,
                    1 => ColumnRole::Sort,
                    _ => ColumnRole::Meta,
                },
                block: BlockNo(reader.varint()),
            }),
            pins: read_list(reader, |reader| Pin {
                key: reader.bytes().to_vec(),
                diacritics: reader.bytes().to_vec(),
                page: PageId(reader.varint()),
            }),
            terms: Table::read(reader),
            spelling: Table::read(reader),
            titles: Table::read(reader),
        }
    }

    /// The number of pages.
    pub fn pages(&self) -> u32 {
        (self.classes.iter()).fold(0, |sum, class| sum.saturating_add(class.pages))
    }

    /// The number of pages in a language.
    pub fn pages_in(&self, language: &str) -> u32 {
        let number = self.languages.iter().position(|it| it.name == language);
        let own = (self.classes.iter()).filter(|class| Some(class.language.into()) == number);
        own.map(|class| class.pages).sum()
    }

    /// Writes what [`Self::read`] reads.
    #[cfg(feature = "native")]
    pub fn encode(&self) -> Vec<u8> {
        let flags = (u8::from(self.has_inline_positions) * HAS_INLINE_POSITIONS)
            | (u8::from(self.is_pruned) * IS_PRUNED)
            | (u8::from(self.has_decimal_comma) * HAS_DECIMAL_COMMA)
            | (u8::from(self.has_extension) * HAS_EXTENSION)
            | (u8::from(self.has_versions) * HAS_VERSIONS);
        let mut block = vec![flags];
        // Field by field, the classes deflate better.
        for field in 0..5 {
            put_list(&mut block, &self.classes, |list, class| {
                let freshness = class.freshness as u8;
                list.push(
                    [
                        class.language,
                        class.boost,
                        class.length,
                        class.standing,
                        freshness,
                    ][field],
                );
            });
        }
        put_list(&mut block, &self.classes, |list, class| {
            list.put_varint(class.pages);
        });
        block.put_bytes(self.base_url.as_bytes());
        put_list(&mut block, &self.languages, |list, language| {
            list.put_bytes(language.name.as_bytes());
            list.put_varint(language.stemmer.map_or(0, |block| block.0 + 1));
        });
        put_list(&mut block, &self.columns, |list, column| {
            list.put_bytes(column.name.as_bytes());
            list.push(column.role as u8);
            list.put_varint(column.block.0);
        });
        put_list(&mut block, &self.pins, |list, pin| {
            list.put_bytes(&pin.key);
            list.put_bytes(&pin.diacritics);
            list.put_varint(pin.page.0);
        });
        for table in [&self.terms, &self.spelling, &self.titles] {
            table.put(&mut block);
        }
        block
    }
}

impl TextRoot {
    /// Reads the content of a text root block.
    pub fn read(content: &[u8]) -> Self {
        let reader = &mut Reader(content);
        Self {
            table: Table::read(reader),
            compression_dictionary: reader.bytes().to_vec(),
        }
    }

    /// Writes what [`Self::read`] reads.
    #[cfg(feature = "native")]
    pub fn encode(&self) -> Vec<u8> {
        let mut block = Vec::new();
        self.table.put(&mut block);
        block.put_bytes(&self.compression_dictionary);
        block
    }
}

impl Table {
    fn read(reader: &mut Reader<'_>) -> Self {
        Self {
            blocks_per_file: reader.varint(),
            keys: reader.bytes().to_vec(),
        }
    }

    #[cfg(feature = "native")]
    fn put(&self, block: &mut Vec<u8>) {
        block.put_varint(self.blocks_per_file);
        block.put_bytes(&self.keys);
    }
}

/// `read_item` must take at least one byte.
#[inline(always)]
fn read_list<T>(
    reader: &mut Reader<'_>,
    mut read_item: impl FnMut(&mut Reader<'_>) -> T,
) -> Vec<T> {
    let (mut list, mut items) = (Reader(reader.bytes()), Vec::new());
    while !list.is_empty() {
        items.push(read_item(&mut list));
    }
    items
}

#[cfg(feature = "native")]
fn put_list<T>(block: &mut Vec<u8>, items: &[T], put_item: impl Fn(&mut Vec<u8>, &T)) {
    let mut list = Vec::new();
    items.iter().for_each(|item| put_item(&mut list, item));
    block.put_bytes(&list);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_root_is_read_as_written_and_any_start_of_it_is_read_without_panic() {
        let root = Root {
            base_url: "/docs/".into(),
            classes: vec![PageClass {
                standing: 9,
                freshness: -20,
                language: 1,
                boost: 128,
                length: 200,
                pages: 70_000,
            }],
            languages: [("en", Some(BlockNo(0))), ("vi", None)]
                .map(|(name, stemmer)| Language {
                    name: name.into(),
                    stemmer,
                })
                .into(),
            columns: vec![Column {
                name: "author".into(),
                role: ColumnRole::Meta,
                block: BlockNo(300),
            }],
            pins: vec![Pin {
                key: b"ban".into(),
                diacritics: vec![1, 0],
                page: PageId(9),
            }],
            is_pruned: true,
            titles: Table {
                blocks_per_file: 2,
                keys: vec![1, 2, 3],
            },
            ..Root::default()
        };
        let bytes = root.encode();
        assert_eq!(Root::read(&bytes), root);
        assert!((0..bytes.len()).all(|end| Root::read(&bytes[..end]) != root));
    }
}
