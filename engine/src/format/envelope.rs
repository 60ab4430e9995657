//! The wrapper of every block: what it is, which build it belongs to, and that it is whole.

use alloc::vec::Vec;

use super::bytes::push_number;
use super::ids::BlockNo;
use crate::Error;

/// The first bytes of every block.
pub const MAGIC: [u8; 4] = *b"TMRA";
/// The version of the index format.
pub const VERSION: u8 = 2;
/// A raw deflate stream follows a header of this length.
pub const HEADER_BYTES: usize = 22;
const CHECKSUM_START: usize = 14;
const CHECKSUM_END: usize = 18;

/// A hash of everything that went into an index.
pub type BuildId = [u8; 8];

/// What a block holds. Each value is the letter that starts its file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    /// Where everything else is.
    Root = b'r',
    /// Words and their postings.
    Terms = b't',
    /// The positions for the term block of the same number.
    Positions = b'p',
    /// Passages, with their page's title and URL.
    Text = b'x',
    /// Where the text blocks are, and their compression dictionary.
    TextRoot = b'b',
    /// Where the term blocks of a very large site are.
    TermDirectory = b'd',
    /// Where the text blocks of a very large site are.
    TextDirectory = b'e',
    /// The words of short titles, with their pages' openings.
    Titles = b'h',
    /// The site's words, for correcting typos.
    Spelling = b's',
    /// The words of English, which are no typos.
    Lexicon = b'l',
    /// The values of a filter, sort or meta field.
    Column = b'c',
    /// Which pages are versions of one another.
    Versions = b'v',
    /// A stemmer as WebAssembly.
    Stemmer = b'w',
    /// The part of the browser's engine that only some searches need, as WebAssembly.
    Extension = b'm',
}

/// Names one block of a build: its kind, and its number among that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockId(pub u32);

impl BlockId {
    /// The one root of a build.
    pub const ROOT: Self = Self::new(Kind::Root, BlockNo(0));

    /// Block `number` of a kind.
    pub const fn new(kind: Kind, number: BlockNo) -> Self {
        Self(number.0 << 8 | kind as u32)
    }

    /// The block that comes before every text block.
    pub const TEXT_ROOT: Self = Self::new(Kind::TextRoot, BlockNo(0));

    /// Whether the block is of this kind.
    pub fn is(self, kind: Kind) -> bool {
        self.letter() == kind as u8
    }

    fn letter(self) -> u8 {
        self.0 as u8
    }

    /// The name of the file, when each file holds `blocks_per_file` blocks of this kind.
    pub fn file_name(self, blocks_per_file: u32) -> alloc::string::String {
        let mut name = alloc::string::String::new();
        name.push(char::from(self.letter() & 0x7f));
        push_number(&mut name, (self.0 >> 8) / blocks_per_file.max(1));
        name + ".bin"
    }
}

/// FNV-1a, which notices any change of one byte, seeded with `id` so that another block fails the check.
fn checksum(id: BlockId, before: &[u8], after: &[u8]) -> [u8; 4] {
    let mix = |hash: u32, byte: &u8| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193);
    after
        .iter()
        .fold(before.iter().fold(0x811c_9dc5 ^ id.0, mix), mix)
        .to_le_bytes()
}

/// Checks that `sealed` is the whole block `id`, of the given build if one is expected.
pub fn verify(sealed: &[u8], id: BlockId, build: Option<&BuildId>) -> Result<BuildId, Error> {
    if sealed
        .iter()
        .zip(&MAGIC)
        .any(|(found, expected)| found != expected)
    {
        return Err(Error::NotAnIndexFile);
    }
    let Some(header) = sealed.first_chunk::<HEADER_BYTES>() else {
        return Err(Error::Damaged);
    };
    let found: BuildId = *header[6..].first_chunk().unwrap_or(&[0; 8]);
    let expected = checksum(id, &header[..CHECKSUM_START], &sealed[CHECKSUM_END..]);
    if header[4] != VERSION {
        Err(Error::OtherVersion)
    } else if header[CHECKSUM_START..CHECKSUM_END] != expected {
        Err(Error::Damaged)
    } else if build.is_some_and(|build| *build != found) {
        Err(Error::OtherBuild)
    } else {
        Ok(found)
    }
}

/// A raw deflate stream of `compression dictionary`, then the content of a block that [`verify`] has passed.
///
/// Browsers take no preset dictionary, so the compression dictionary goes in front as a stored block (RFC 1951, 3.2.4).
pub fn stream(sealed: &[u8], compression_dictionary: &[u8]) -> Vec<u8> {
    let [low, high] = (compression_dictionary.len() as u16).to_le_bytes();
    let mut stream = Vec::new();
    for piece in [
        &[0, low, high, !low, !high],
        compression_dictionary,
        sealed.get(HEADER_BYTES..).unwrap_or(&[]),
    ] {
        stream.extend_from_slice(piece);
    }
    stream
}

/// The content of a block that [`verify`] has passed. Only a text block has a compression dictionary.
#[cfg(feature = "native")]
pub fn inflate(sealed: &[u8], compression_dictionary: &[u8]) -> Result<Vec<u8>, Error> {
    const MAX_DEFLATE_RATIO: usize = 1032;
    let header = sealed.first_chunk::<HEADER_BYTES>().ok_or(Error::Damaged)?;
    let length = compression_dictionary.len()
        + u32::from_le_bytes(*header.last_chunk().ok_or(Error::Damaged)?) as usize;
    let stream = stream(sealed, compression_dictionary);
    let mut content = vec![0; length.min(stream.len() * MAX_DEFLATE_RATIO)];
    match libdeflater::Decompressor::new().deflate_decompress(&stream, &mut content) {
        Ok(written) if written == length => Ok(content.split_off(compression_dictionary.len())),
        _ => Err(Error::Damaged),
    }
}

/// A block's compressed content, whose header [`Self::seal`] fills in.
#[cfg(feature = "native")]
pub struct Deflated(Vec<u8>);

#[cfg(feature = "native")]
impl Deflated {
    /// Compresses `content` at a libdeflate level, from 0 (stored) to 12.
    pub fn new(content: &[u8], level: u8) -> Self {
        use libdeflater::{CompressionLvl, Compressor};
        thread_local! {
            // Setting one up costs more than compressing a small block.
            static COMPRESSORS: std::cell::RefCell<[Option<Compressor>; 13]> = Default::default();
        }
        COMPRESSORS.with_borrow_mut(|compressors| {
            let compressor = compressors[usize::from(level)].get_or_insert_with(|| {
                Compressor::new(CompressionLvl::new(level.into()).expect("levels end at 12"))
            });
            let mut stream = vec![0; compressor.deflate_compress_bound(content.len())];
            let written = compressor
                .deflate_compress(content, &mut stream)
                .expect("the buffer has the size that libdeflate asked for");
            Self::of_stream(content, &stream[..written])
        })
    }

    /// Compresses `content` as what follows `compression dictionary`, which libdeflate cannot do.
    pub fn with_dictionary(
        content: &[u8],
        compression_dictionary: &[u8],
        compressor: &mut zlib_rs::Deflate,
    ) -> Self {
        compressor.reset();
        compressor
            .set_dictionary(compression_dictionary)
            .expect("a fresh stream takes a dictionary");
        let mut stream = vec![0; zlib_rs::compress_bound(content.len())];
        let status = compressor.compress(content, &mut stream, zlib_rs::DeflateFlush::Finish);
        assert_eq!(
            status,
            Ok(zlib_rs::Status::StreamEnd),
            "the buffer has the size that zlib asked for"
        );
        Self::of_stream(content, &stream[..compressor.total_out() as usize])
    }

    fn of_stream(content: &[u8], stream: &[u8]) -> Self {
        Self(
            [
                &[0; CHECKSUM_END][..],
                &(content.len() as u32).to_le_bytes(),
                stream,
            ]
            .concat(),
        )
    }

    /// The length that the block will have once sealed.
    pub fn sealed_length(&self) -> usize {
        self.0.len()
    }

    /// The finished block.
    pub fn seal(self, id: BlockId, build: &BuildId) -> Vec<u8> {
        let mut block = self.0;
        block[..4].copy_from_slice(&MAGIC);
        block[4] = VERSION;
        block[5] = id.letter();
        block[6..CHECKSUM_START].copy_from_slice(build);
        let sum = checksum(id, &block[..CHECKSUM_START], &block[CHECKSUM_END..]);
        block[CHECKSUM_START..CHECKSUM_END].copy_from_slice(&sum);
        block
    }
}
