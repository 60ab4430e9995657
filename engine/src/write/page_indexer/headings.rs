//! Records the words of a title, a heading or another name of a page.

use super::words::Words;
use crate::analysis::{Token, TokenKind, is_spelt, stop_words};
use crate::document::Role;
use crate::format::ids::PageId;
use crate::format::postings::{Field, FieldInfo, Place};
use crate::format::terms::{FormKind, NORMAL_WEIGHT};
use crate::write::names;
use crate::write::occurrences::Variant;
use crate::write::titles::TitleWord;
use crate::write::vocabulary::NumberedToken;

/// The field that a heading is searched in. A label is not searched.
pub fn field_of(role: Role, heading: &str, title: &str) -> Option<Field> {
    Some(match role {
        Role::Label => return None,
        Role::Heading(..=1) if title.contains(heading) || heading.contains(title) => {
            Field::TopHeading
        }
        Role::Heading(_) if !names::is_signature(heading) => Field::Heading,
        Role::Heading(_) | Role::Definition => Field::Definition,
    })
}

/// Records `words.tokens`, which are of `heading`.
pub fn record(words: &mut Words<'_>, heading: &str, page: PageId, place: Place, field: Field) {
    let infos = names::field_infos(heading, &words.tokens, field);
    for (token, info) in words.tokens.iter().zip(infos) {
        let spelling = &mut words.vocabulary.spellings[token.spelling as usize];
        // A link's word is recorded only if the page has it too, so that a hit can show it.
        if field != Field::Link || spelling.occurs_in(page) {
            spelling.record_token(page, place, token.position as u8, info, token.follows_space);
        }
    }
    // Queries skip stop words only in languages that have a stemmer.
    if field.is_shown() && words.vocabulary.stems.has_stemmer(words.language) {
        record_stop_word_pairs(words, page, place, field);
    }
}

/// Those of `words.tokens`, which are of `title`, that the title table completes.
pub fn title_words(words: &Words<'_>, title: &str) -> Vec<TitleWord> {
    let infos = names::field_infos(title, &words.tokens, Field::Title);
    let title_word = |(token, field_info): (&NumberedToken, FieldInfo)| {
        let spelling = &words.vocabulary.spellings[token.spelling as usize];
        let is_name = !matches!(
            field_info.name_words(),
            FieldInfo::QUALIFIER | FieldInfo::ASIDE
        );
        (token.kind == FormKind::Word && is_name && is_spelt(&spelling.key)).then(|| TitleWord {
            key: spelling.key.clone(),
            diacritics: spelling.variant.diacritics,
            field_info,
        })
    };
    (words.tokens.iter().zip(infos))
        .filter_map(title_word)
        .collect()
}

fn record_stop_word_pairs(words: &mut Words<'_>, page: PageId, place: Place, field: Field) {
    let vocabulary = &mut words.vocabulary;
    words.tokens.retain(|token| token.kind == FormKind::Word);
    for [first, second] in words.tokens.array_windows() {
        let key_of = |token: &NumberedToken| &vocabulary.spellings[token.spelling as usize].key;
        let Some(key) = stop_words::pair_key(key_of(first), key_of(second)) else {
            continue;
        };
        let token = Token {
            key: &key,
            diacritics: 0,
            kind: TokenKind::Chain,
            case: first.case,
            start: 0,
            end: 0,
            position: 0,
        };
        let variant = Variant {
            kind: FormKind::Chain,
            diacritics: 0,
            weight: NORMAL_WEIGHT,
        };
        let number = vocabulary.number(&token, "", variant, words.language);
        let info = FieldInfo::new(field, first.case, FieldInfo::QUALIFIER);
        vocabulary.spellings[number as usize].record(page, place, first.position as u8, info);
    }
}
