//! The language of a page: the one it declares, or else the one its text is in.

use std::ops::Range;

use timra_address::split_origin;
use timra_engine::document::Role;
use whatlang::Script;

use crate::{Content, text};

const SAMPLE_BYTES: usize = 800;
/// Frequent in English, and not words of the languages that it is mistaken for.
const ENGLISH_WORDS: [&str; 16] = [
    "the", "and", "that", "with", "this", "from", "which", "you", "are", "not", "be", "by", "it",
    "if", "or", "can",
];

/// Frequent in the languages that can go on for a paragraph without an accented letter.
const OTHER_WORDS: [&str; 32] = [
    "ang", "att", "che", "dan", "das", "dei", "del", "della", "der", "des", "det", "di", "die",
    "een", "el", "est", "het", "ini", "kwa", "la", "les", "los", "ng", "och", "og", "para", "que",
    "und", "untuk", "van", "ya", "yang",
];

/// The primary subtag of a language tag such as `vi-VN` or `en_US`, if it names a language.
pub fn primary_subtag(tag: &str) -> Option<String> {
    let subtag = tag.trim().split(['-', '_', ',']).next()?;
    let subtag = subtag.to_ascii_lowercase();
    let language = match subtag.as_str() {
        // Vietnam's country code, which many sites declare in place of the language.
        "vn" => return Some("vi".to_owned()),
        "und" | "mul" | "zxx" => return None,
        code if code.len() == 2 => isolang::Language::from_639_1(code),
        code => isolang::Language::from_639_3(code),
    }?;
    Some(language.to_639_1().map_or(subtag, str::to_owned))
}

/// Where a URL has a folder such as `vi/` or `pt-BR/`, and that folder's language. Codes of three
/// letters do not count, as most short words are one.
pub fn language_folder(url: &str) -> Option<(Range<usize>, String)> {
    let (origin, path) = split_origin(url);
    let mut end = origin.len();
    path.split_inclusive('/').find_map(|segment| {
        end += segment.len();
        let tag = segment
            .strip_suffix('/')
            .filter(|tag| tag.len() <= "zh-Hant".len())?;
        let is_code = matches!(tag.as_bytes(), [_, _] | [_, _, b'-' | b'_', ..]);
        Some((
            end - segment.len()..end,
            is_code.then(|| primary_subtag(tag))??,
        ))
    })
}

/// Gives `content` a language if it declares none: `default`, or else the one detected.
pub(crate) fn settle(content: &mut Content, default: Option<&str>) {
    content.language_is_declared = !content.language.is_empty();
    if !content.language_is_declared {
        let language = default.unwrap_or_else(|| content.detect_language());
        content.language = language.to_owned();
    }
}

impl Content {
    /// The language that the text is in, whatever the page declares. Empty if it cannot be told.
    pub fn detect_language(&self) -> &'static str {
        detect(&sample(self))
    }
}

/// The first sentences of a page. Shorter blocks, such as menus, count only for want of those.
fn sample(content: &Content) -> String {
    let mut sample = String::new();
    for sentences in [true, false] {
        for block in &content.blocks {
            let is_sentence = block.text.len() >= 60 && !block.is_link;
            if is_sentence == sentences && block.role != Some(Role::Label) {
                // No one block decides: it may be a listing or a quotation.
                sample.push_str(text::shorten(content.slice(&block.text), SAMPLE_BYTES / 2));
                sample.push(' ');
            }
            if sample.len() >= SAMPLE_BYTES {
                return sample;
            }
        }
    }
    sample + &content.title
}

fn detect(sample: &str) -> &'static str {
    let (mut words, mut english, mut vietnamese, mut other) = (0, 0, 0, 0);
    let pieces = sample.split(|character: char| !character.is_alphabetic());
    for word in pieces.filter(|word| !word.is_empty()) {
        words += 1;
        if !word.is_ascii() {
            vietnamese += usize::from(word.contains(is_only_vietnamese));
            other += 1;
        } else if word.len() <= 5 {
            english += usize::from(ENGLISH_WORDS.iter().any(|w| w.eq_ignore_ascii_case(word)));
            other += usize::from(OTHER_WORDS.contains(&word));
        }
    }
    if words == 0 {
        return "";
    }
    // A Vietnamese name does not make an English sentence Vietnamese.
    if vietnamese * 8 >= words && vietnamese > english * 2 {
        return "vi";
    }
    // Statistics are slow, and take a list of English names for Catalan or French. They are asked
    // only when there is some sign of another language.
    let is_latin = sample.is_ascii() || whatlang::detect_script(sample) == Some(Script::Latin);
    if is_latin && (other * 20 < words || other <= english) {
        return "en";
    }
    let detected =
        whatlang::detect(sample).filter(|info| !is_latin || (other >= 3 && info.is_reliable()));
    match detected.map(|info| info.lang().code()) {
        Some("cmn") => "zh",
        Some("pes") => "fa",
        Some(code) => isolang::Language::from_639_3(code)
            .and_then(|language| language.to_639_1())
            .unwrap_or(code),
        None if vietnamese > english => "vi",
        None if sample.is_ascii() || english > 0 => "en",
        None => "",
    }
}

fn is_only_vietnamese(letter: char) -> bool {
    matches!(letter, '\u{1ea0}'..='\u{1ef9}' | 'ơ' | 'Ơ' | 'ư' | 'Ư')
}
