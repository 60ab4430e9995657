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

#[wasm_bindgen]
impl Query {
    /// `within` is the number of the page whose sections to search, or negative.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::too_many_arguments, reason = "a struct would need a class of its own")]
    pub fn new(
        query: String,
        limit: u32,
        offset: u32,
        sort: String,
        language: String,
        version: String,
        within: i32,
        is_verbatim: bool,
    ) -> Self {
        let within = within.try_into().ok();
        let request = Request {
            query,
            limit,
            offset,
            sort,
            language,
            version,
            within,
            is_verbatim,
            ..Request::default()
        };
        Self {
            request,
            search: None,
        }
    }

    /// Adds a filter. An empty bound is no bound.
    pub fn filter(&mut self, name: String, min: String, max: String) {
        let mut filter = Filter {
            name,
            ..Filter::default()
        };
        if !(min.is_empty() && max.is_empty()) {
            filter.ranges.push((min, max));
        }
        self.request.filters.push(filter);
    }

    /// Adds a value to the last filter.
    pub fn value(&mut self, value: String) {
        if let Some(filter) = self.request.filters.last_mut() {
            filter.values.push(value);
        }
    }

    /// Asks for the counts of a filter's values.
    pub fn facet(&mut self, name: String) {
        self.request.facets.push(name);
    }
}
