//! The tokens of any text lie on its characters, within bounds and in order.

#![no_main]

use libfuzzer_sys::fuzz_target;
use timra_engine::Host;
use timra_engine::analysis::{Analyzer, MAX_KEY_BYTES, TokenKind};

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let mut analyzer = Analyzer::new(Host::NATIVE);
    let mut keys = Vec::new();
    let (mut last_word, mut last_position) = (None, None);
    let positions = analyzer.tokenize(&text, &mut |token| {
        assert!(!text[token.start..token.end].is_empty());
        assert!((1..=MAX_KEY_BYTES).contains(&token.key.len()));
        if token.kind != TokenKind::Symbol {
            last_position = last_position.max(Some(token.position));
        }
        if token.kind == TokenKind::Word {
            assert!(last_word < Some(token.position));
            last_word = Some(token.position);
            keys.push(token.key.to_vec());
        }
    });
    assert!(last_position < Some(positions));
    // The analyzer now has these letters in its cache, which must change nothing.
    assert_eq!(analyzer.fold(&text), keys.join(&b' '));
});
