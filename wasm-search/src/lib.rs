//! The Timra engine in a browser. `www/src` fetches and inflates the blocks that it asks for.

// Without the standard library, no panic message or formatting code is downloaded.
#![no_std]

extern crate alloc;

#[cfg(feature = "one-file")]
mod archive;
mod host;
mod json;

use alloc::string::String;
use alloc::vec::Vec;

use timra_engine::Error;
use timra_engine::format::envelope::{self, BlockId};
use timra_engine::search::{Filter, Index, Request, Search, Step};
use wasm_bindgen::prelude::*;

#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}

/// Errors are thrown as strings, which the loader completes with a file name and a remedy.
fn thrown(error: Error) -> JsValue {
    error.message().into()
}

/// An open index.
#[wasm_bindgen]
pub struct Engine(Index);

#[wasm_bindgen]
impl Engine {
    /// Opens an index from its root block, as stored and as inflated.
    #[wasm_bindgen(constructor)]
    pub fn new(sealed: &[u8], content: &[u8]) -> Result<Engine, JsValue> {
        let build = envelope::verify(sealed, BlockId::ROOT, None).map_err(thrown)?;
        Index::open(build, content, host::BROWSER)
            .map(Self)
            .map_err(thrown)
    }

    /// The base URL and the names of the filters and sort fields, as JSON.
    pub fn settings(&self) -> String {
        json::settings(&self.0)
    }

    /// Checks fetched bytes, and returns the raw deflate stream to inflate.
    pub fn verify(&self, id: u32, sealed: &[u8]) -> Result<Vec<u8>, JsValue> {
        self.0.verify(BlockId(id), sealed).map_err(thrown)?;
        Ok(envelope::stream(
            sealed,
            self.0.compression_dictionary(BlockId(id)),
        ))
    }

    /// Takes what that stream inflates to.
    pub fn accept(&mut self, id: u32, inflated: &[u8]) {
        let content = inflated
            .get(self.0.compression_dictionary(BlockId(id)).len()..)
            .unwrap_or(&[]);
        self.0.accept(BlockId(id), content.to_vec());
    }

    /// Takes one short step. Returns JSON: the result, or an array of the blocks to fetch before the
    /// next call, which may be empty.
    pub fn step(&mut self, query: &mut Query) -> Result<String, JsValue> {
        let step = match &mut query.search {
            Some(search) => search.step(&mut self.0),
            unstarted => {
                let request = core::mem::take(&mut query.request);
                *unstarted = Some(Search::new(&mut self.0, request).map_err(thrown)?);
                Step::Busy
            }
        };
        Ok(match step {
            Step::Done(result) => json::result(&result),
            Step::Fetch => json::wants(self.0.wants()),
            Step::Busy => json::wants(&[]),
        })
    }
}

/// A request, and then its search.
#[wasm_bindgen]
pub struct Query {
    request: Request,
    search: Option<Search>,
}

/// A text of a request. Values and bounds belong to the last filter, and a `Max` follows its `Min`.
#[wasm_bindgen]
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "each is a field of a request or of a filter")]
pub enum Part {
    Text,
    Sort,
    Language,
    Version,
    Facet,
    Filter,
    Value,
    Min,
    Max,
}

#[wasm_bindgen]
impl Query {
    /// `within` is the number of the page whose sections to search, or negative.
    #[wasm_bindgen(constructor)]
    pub fn new(limit: u32, offset: u32, within: i32, is_verbatim: bool) -> Self {
        let request = Request {
            limit,
            offset,
            within: within.try_into().ok(),
            is_verbatim,
            ..Request::default()
        };
        Self {
            request,
            search: None,
        }
    }

    /// One method takes all texts, as each that takes any adds its own code to the download.
    pub fn add(&mut self, part: Part, text: String) {
        let request = &mut self.request;
        match (part, request.filters.last_mut()) {
            (Part::Text, _) => request.query = text,
            (Part::Sort, _) => request.sort = text,
            (Part::Language, _) => request.language = text,
            (Part::Version, _) => request.version = text,
            (Part::Facet, _) => request.facets.push(text),
            (Part::Value, Some(filter)) => filter.values.push(text),
            (Part::Min, Some(filter)) => filter.ranges.push((text, String::new())),
            (Part::Max, Some(filter)) => {
                if let Some(range) = filter.ranges.last_mut() {
                    range.1 = text;
                }
            }
            _ => request.filters.push(Filter {
                name: text,
                ..Filter::default()
            }),
        }
    }
}
