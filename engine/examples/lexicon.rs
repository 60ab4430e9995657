//! Makes `data/english.bin` of the words on standard input; see `data/README.md`.

use std::collections::BTreeSet;
use std::io::{Result, Write, read_to_string, stdin, stdout};

fn main() -> Result<()> {
    let text = read_to_string(stdin())?.to_lowercase();
    let is_key = |word: &&[u8]| word.iter().all(u8::is_ascii_lowercase);
    let words: BTreeSet<&[u8]> = text.lines().map(str::as_bytes).filter(is_key).collect();
    stdout().write_all(&timra_engine::format::lexicon::encode(&words))
}
