//! Gathers a build's blocks into the archive of the one-file edition.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use timra_engine::format::archive::Archive;
use timra_engine::format::envelope::{self, BlockId, BuildId, Kind};
use xz2::stream::{Check, Stream};
use xz2::write::XzEncoder;

/// A browser holds the whole archive in memory several times over while it opens it.
const MAX_BYTES: usize = 100 << 20;
const XZ_PRESET: u32 = 6;

#[derive(Default)]
pub struct Archiver {
    /// Sealed blocks, by kind and then number, so that like content is compressed together.
    blocks: Mutex<(BTreeMap<u32, Vec<u8>>, usize)>,
}

impl Archiver {
    pub fn add(&self, id: BlockId, sealed: &[u8]) {
        let (blocks, bytes) = &mut *self.blocks.lock().unwrap();
        *bytes += sealed.len();
        if *bytes <= MAX_BYTES {
            blocks.insert(id.0.rotate_right(8), sealed.to_vec());
        }
    }

    /// The archive as postcard, compressed with xz.
    pub fn finish(self, build: BuildId) -> Result<Vec<u8>> {
        let (blocks, bytes) = self.blocks.into_inner().unwrap();
        ensure!(
            bytes <= MAX_BYTES,
            "the index is over {} MB, too large for one file; build without --single-file",
            MAX_BYTES >> 20
        );
        let text_root = &blocks[&BlockId::TEXT_ROOT.0.rotate_right(8)];
        let compression_dictionary =
            timra_engine::format::compression_dictionary(&envelope::inflate(text_root, &[])?);
        let inflate = |(order, sealed): (u32, Vec<u8>)| {
            let id = BlockId(order.rotate_left(8));
            Ok((
                id.0,
                envelope::inflate(
                    &sealed,
                    if id.is(Kind::Text) {
                        &compression_dictionary
                    } else {
                        &[]
                    },
                )?,
            ))
        };
        let inflated: Vec<(u32, Vec<u8>)> =
            blocks.into_iter().map(inflate).collect::<Result<_>>()?;
        let blocks = inflated
            .iter()
            .map(|(id, content)| (*id, content.as_slice()))
            .collect();
        let mut encoder = XzEncoder::new_stream(
            Vec::new(),
            Stream::new_easy_encoder(XZ_PRESET, Check::Crc32)?,
        );
        encoder.write_all(&postcard::to_stdvec(&Archive { build, blocks })?)?;
        Ok(encoder.finish()?)
    }
}
