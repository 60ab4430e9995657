use foldhash::HashMap;

use super::*;
use crate::document::Role;
use crate::format::bytes::Reader;
use crate::write::occurrences::{Record, read_occurrences};

/// For each word of a page with one section, its places with its first position in each.
fn index(title: &str, heading: &str, text: &str) -> HashMap<String, Vec<(Place, u8)>> {
    let section = Section {
        heading: heading.into(),
        role: Role::Heading(2),
        paragraphs: vec![Paragraph {
            text: text.into(),
            weight: None,
        }],
        ..Section::default()
    };
    let document = Document {
        title: title.into(),
        sections: vec![section],
        ..Document::default()
    };
    let languages = ["vi".to_owned()];
    let synonyms = Synonyms::new(&[], &languages);
    let mut indexer = PageIndexer::new(&languages, &synonyms, TextBlocks::new(1400, &[]));
    indexer.index(PageId(0), 0, &document);
    let words = indexer
        .finish()
        .1
        .filter(|it| it.variant.kind == FormKind::Word);
    let read = |spelling: Spelling| {
        let (mut bytes, mut postings, mut positions) = (Vec::new(), Vec::new(), Vec::new());
        spelling.write(&mut bytes);
        let record = Record::read(&mut Reader(&bytes));
        read_occurrences(record.occurrences, &mut postings, &mut positions);
        let places = postings.iter().map(|posting| posting.place);
        (
            String::from_utf8(record.key.to_vec()).unwrap(),
            places.zip(positions).collect(),
        )
    };
    words.map(read).collect()
}

fn distinct_words(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("w{number}")).collect()
}

/// Asserts that each word is one position after the one before, in the same or the next place.
/// Returns the first and the last place.
#[track_caller]
fn assert_runs_on(found: &HashMap<String, Vec<(Place, u8)>>, words: &[String]) -> (Place, Place) {
    let last = |word: &String| *found[word].last().unwrap();
    for [earlier, later] in words.array_windows() {
        let ((place, position), (next_place, next_position)) = (last(earlier), last(later));
        assert_eq!(next_position, position.wrapping_add(1), "{later}");
        assert!(
            [place, later_place(place, 1)].contains(&next_place),
            "{later}"
        );
    }
    (last(&words[0]).0, last(&words[words.len() - 1]).0)
}

#[test]
fn a_long_heading_runs_on_into_its_overflow_and_no_further() {
    let words = distinct_words(150);
    let found = index("Title", &words.join(" "), "body");
    assert_eq!(
        assert_runs_on(&found, &words),
        (Place::new(1, 0), Place::new(1, 1))
    );
    assert_eq!(found["body"][0].1, 151);
}

#[test]
fn a_long_heading_without_spaces_keeps_the_pair_across_its_cut() {
    let characters: Vec<char> = ('\u{4e00}'..).take(200).collect();
    let pairs: Vec<String> = characters.windows(2).map(String::from_iter).collect();
    let found = index("Title", &String::from_iter(characters), "body");
    assert_eq!(
        assert_runs_on(&found, &pairs),
        (Place::new(1, 0), Place::new(1, 1))
    );
}

#[test]
fn a_long_title_is_text_from_its_first_word_to_its_last() {
    let words = distinct_words(200);
    let found = index(&words.join(" "), "Heading", "body");
    assert_eq!(assert_runs_on(&found, &words).0, Place::FIRST_PASSAGE);
    assert_eq!(found["w0"][0], (Place::TITLE, 0));
}

#[test]
fn a_paragraph_runs_on_past_the_last_slot_of_its_section() {
    let words = distinct_words(32_000);
    let found = index("Title", "Heading", &words.join(" "));
    assert_eq!(assert_runs_on(&found, &words).1.section(), 2);
}
