//! How text is cut into tokens.

use proptest::prelude::*;
use timra_engine::Host;
use timra_engine::analysis::{Analyzer, MAX_KEY_BYTES, TokenKind};

use crate::support::seeded;

/// Parts are in round brackets, and chains in square ones.
fn tokens(text: &str) -> String {
    let mut shown = Vec::new();
    Analyzer::new(Host::NATIVE).tokenize(text, &mut |token| {
        let key = String::from_utf8_lossy(token.key);
        shown.push(match token.kind {
            TokenKind::Word => key.into_owned(),
            TokenKind::Part => format!("({key})"),
            TokenKind::Chain => format!("[{key}]"),
            TokenKind::Symbol => return,
        });
    });
    shown.join(" ")
}

fn keys_and_marks(text: &str) -> Vec<(Vec<u8>, u16, u32)> {
    let mut found = Vec::new();
    Analyzer::new(Host::NATIVE).tokenize(text, &mut |token| {
        found.push((token.key.to_vec(), token.diacritics, token.position))
    });
    found
}

#[test]
fn code_is_whole_and_in_parts() {
    assert_eq!(
        tokens("pg_dump __init__"),
        "pg_dump (pg) (dump) __init__ (init)"
    );
    assert_eq!(
        tokens("HTMLParser URLs addFruit"),
        "htmlparser (html) (parser) urls addfruit (add) (fruit)"
    );
    assert_eq!(
        tokens("os.path.join std::vec"),
        "os path join [os.path.join] std vec [std.vec]"
    );
    assert_eq!(tokens("--dry-run."), "dry run [dryrun]");
    assert_eq!(tokens("utf-8"), "utf 8 [utf8]");
    assert_eq!(tokens("C++, C# and page#top"), "c++ c# and page top");
    assert_eq!(tokens("15.2 v2.14.1 ___"), "15.2 v2.14.1 (2.14.1)");
}

#[test]
fn accents_and_compatibility_forms_fold() {
    assert_eq!(
        tokens("Đà Nẵng Malmö Straße Œuvre"),
        "da nang malmo strasse oeuvre"
    );
    assert_eq!(
        tokens("ﬁle Ｗｉｄｅ Java™ ΟΔΟΣ οδός"),
        "file wide java οδοσ οδοσ"
    );
    assert_eq!(tokens("hy\u{ad}phen"), "hyphen");
}

#[test]
fn vietnamese_spellings_of_one_syllable_are_equal() {
    assert_eq!(keys_and_marks("viện"), keys_and_marks("vie\u{323}\u{302}n"));
    assert_eq!(keys_and_marks("viện"), keys_and_marks("viê\u{323}n"));
    assert_eq!(keys_and_marks("hòa thủy"), keys_and_marks("hoà thuỷ"));
    assert_ne!(keys_and_marks("mã"), keys_and_marks("má"));
}

#[test]
fn scripts_without_spaces_are_cut_into_pairs() {
    assert_eq!(tokens("新幹線"), "新幹 (新) 幹線 (幹) (線)");
    assert_eq!(tokens("第3章"), "第 3 章");
    assert_eq!(tokens("กินข้าว"), "กิน นข้ ข้า าว");
    assert_eq!(
        keys_and_marks("한글"),
        keys_and_marks("\u{1112}\u{1161}\u{11ab}\u{1100}\u{1173}\u{11af}")
    );
    assert_eq!(keys_and_marks("ガス"), keys_and_marks("ｶﾞｽ"));
}

#[test]
fn marks_stay_inside_indic_words() {
    assert_eq!(tokens("हिन्दी भाषा"), "हिन्दी भाषा");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn tokens_lie_on_characters_of_any_text(
        text in "(\\PC|[aZ_.#+'0-9 -]|\u{301}|新|ก){0,40}",
    ) {
        let mut faults = Vec::new();
        let positions = Analyzer::new(Host::NATIVE).tokenize(&text, &mut |token| {
            let is_sound = text
                .get(token.start..token.end)
                .is_some_and(|written| !written.is_empty());
            faults.push((
                !is_sound || token.key.is_empty() || token.key.len() > MAX_KEY_BYTES,
                token.position,
            ));
        });
        prop_assert!(
            faults
                .iter()
                .all(|&(is_faulty, position)| !is_faulty && position <= positions)
        );
    }
}
