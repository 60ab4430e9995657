//! Opens the one-file edition: every block of an index, as postcard compressed with xz.

use alloc::vec::Vec;

use timra_engine::Error;
use timra_engine::format::archive::Archive;
use timra_engine::search::Index;
use wasm_bindgen::prelude::*;
use xz4rust::{XzDecoder, XzNextBlockResult};

use crate::{Engine, host, thrown};

const CHUNK_BYTES: usize = 1 << 20;

/// Opens the index that an archive holds, with all of its blocks loaded for good.
#[wasm_bindgen(js_name = openArchive)]
pub fn open_archive(compressed: &[u8]) -> Result<Engine, JsValue> {
    let stored = decompress(compressed)
        .ok_or(Error::Damaged)
        .map_err(thrown)?;
    let index =
        Archive::decode(&stored).and_then(|archive| Index::open_whole(&archive, host::BROWSER));
    index.map(Engine).map_err(thrown)
}

fn decompress(mut compressed: &[u8]) -> Option<Vec<u8>> {
    let mut decoder = XzDecoder::in_heap_with_alloc_dict_size(0, 1 << 26);
    let (mut stored, mut chunk) = (Vec::new(), alloc::vec![0; CHUNK_BYTES]);
    loop {
        let step = decoder.decode(compressed, &mut chunk).ok()?;
        stored.extend_from_slice(chunk.get(..step.output_produced())?);
        compressed = compressed.get(step.input_consumed()..)?;
        match step {
            XzNextBlockResult::EndOfStream(..) => return Some(stored),
            XzNextBlockResult::NeedMoreData(0, 0) => return None,
            XzNextBlockResult::NeedMoreData(..) => {}
        }
    }
}
