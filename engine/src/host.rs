//! What the engine borrows from its surroundings, so that a visitor need not download it.

use alloc::string::String;

/// A character's Unicode category, as far as cutting words needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CharKind {
    /// `\p{M}`
    Mark,
    /// `\p{N}`
    Number,
    /// `\p{Uppercase}`
    Upper,
    /// Any other `\p{Alphabetic}`
    Letter,
    /// Everything else
    Other,
}

/// Unicode data and stemming: crates in a native program, and the JavaScript engine in a browser.
#[derive(Clone, Copy)]
pub struct Host {
    /// The first kind, in the order of [`CharKind`], that the character belongs to.
    pub kind: fn(char) -> CharKind,
    /// The character in NFKD, then in lower case.
    pub decompose: fn(char) -> String,
    /// A text in NFC.
    pub compose: fn(&str) -> String,
    /// Makes the functions of the engine's extension callable. A native program has them already.
    pub link: fn(module: &[u8]),
    /// Stems a word as written. `module` is the language's stemmer as WebAssembly.
    pub stem: fn(language: &str, module: &[u8], word: &str) -> String,
}
