//! Unicode data from the JavaScript engine, and stemmers from modules of their own.

use alloc::string::String;

use timra_engine::{CharKind, Host};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "timra:host")]
extern "C" {
    #[wasm_bindgen(js_name = charKind)]
    fn char_kind(code_point: u32) -> u32;
    fn decompose(code_point: u32) -> String;
    fn compose(text: &str) -> String;
    fn link(module: &[u8]);
    fn stem(language: &str, module: &[u8], word: &str) -> String;
}

pub const BROWSER: Host = Host {
    kind: |character| match char_kind(character.into()) {
        0 => CharKind::Mark,
        1 => CharKind::Number,
        2 => CharKind::Upper,
        3 => CharKind::Letter,
        _ => CharKind::Other,
    },
    decompose: |character| decompose(character.into()),
    compose: |text| compose(text),
    link: |module| link(module),
    stem: |language, module, word| stem(language, module, word),
};
