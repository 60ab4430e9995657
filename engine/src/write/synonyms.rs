//! Indexes a synonym wherever the text has another of its group, so that a query needs no list of them.

use foldhash::HashMap;

use super::occurrences::{Spelling, Variant};
use super::stems::Stems;
use super::vocabulary::{NumberedToken, Vocabulary};
use crate::Host;
use crate::analysis::{Analyzer, TokenKind};
use crate::format::terms::FormKind;

/// A word as synonyms compare it: its stem, and its diacritics where the language has no stemmer.
type Sense = (Vec<u8>, u16);

/// One member of a group of synonyms.
struct Rule<'a> {
    words: Vec<Sense>,
    others: Vec<&'a str>,
}

/// The owner's synonyms, for each language by the stem that starts them.
pub struct Synonyms<'a> {
    rules: Vec<HashMap<Vec<u8>, Vec<Rule<'a>>>>,
}

impl<'a> Synonyms<'a> {
    pub fn new(groups: &'a [Vec<String>], languages: &[String]) -> Self {
        let mut analyzer = Analyzer::new(Host::NATIVE);
        let mut stems = Stems::new(languages);
        let mut rules_for = |language: u8| {
            let mut rules: HashMap<Vec<u8>, Vec<Rule<'a>>> = HashMap::default();
            for (group, member) in groups
                .iter()
                .flat_map(|group| group.iter().map(move |member| (group, member)))
            {
                let mut words: Vec<Sense> = Vec::new();
                analyzer.tokenize(member, &mut |token| {
                    if token.kind == TokenKind::Word {
                        let diacritics = if stems.has_stemmer(language) {
                            0
                        } else {
                            token.diacritics
                        };
                        words.push((stems.stem(token, member, language), diacritics));
                    }
                });
                let others = group
                    .iter()
                    .filter(|other| *other != member)
                    .map(String::as_str)
                    .collect();
                if let Some(first) = words.first() {
                    rules
                        .entry(first.0.clone())
                        .or_default()
                        .push(Rule { words, others });
                }
            }
            rules
        };
        Self {
            rules: (0..languages.len())
                .map(|language| rules_for(language as u8))
                .collect(),
        }
    }

    /// Adds to `tokens` the synonyms of its words, and to `highlights` what to mark for them.
    pub fn expand(
        &self,
        tokens: &mut Vec<NumberedToken>,
        language: u8,
        analyzer: &mut Analyzer,
        vocabulary: &mut Vocabulary,
        highlights: &mut HashMap<(u32, u32), Spelling>,
    ) {
        let rules = &self.rules[usize::from(language)];
        if rules.is_empty() {
            return;
        }
        let ignores_diacritics = vocabulary.stems.has_stemmer(language);
        let words: Vec<NumberedToken> = tokens
            .iter()
            .filter(|token| token.kind == FormKind::Word)
            .copied()
            .collect();
        for (index, first) in words.iter().enumerate() {
            let stem = &vocabulary.spellings[first.spelling as usize].stem;
            for rule in rules.get(&**stem).into_iter().flatten() {
                let Some(matched) = words.get(index..index + rule.words.len()) else {
                    continue;
                };
                let agrees = |(word, (stem, diacritics)): (&NumberedToken, &Sense)| {
                    let spelling = &vocabulary.spellings[word.spelling as usize];
                    *spelling.stem == **stem
                        && (ignores_diacritics || spelling.variant.diacritics == *diacritics)
                };
                if !matched.iter().zip(&rule.words).all(agrees) {
                    continue;
                }
                for other in &rule.others {
                    let added = tokens.len();
                    push_synonym(tokens, first, other, language, analyzer, vocabulary);
                    for synonym in &tokens[added..] {
                        for word in matched {
                            let entry = highlights.entry((synonym.spelling, word.spelling));
                            entry.or_insert_with(|| vocabulary.highlight(synonym, word));
                        }
                    }
                }
            }
        }
    }
}

/// Adds the words of `synonym` at the position of the word `first`, and with its weight.
fn push_synonym(
    tokens: &mut Vec<NumberedToken>,
    first: &NumberedToken,
    synonym: &str,
    language: u8,
    analyzer: &mut Analyzer,
    vocabulary: &mut Vocabulary,
) {
    let weight = vocabulary.spellings[first.spelling as usize].variant.weight;
    let kind = match analyzer.tokenize(synonym, &mut |_| ()) {
        ..=1 => FormKind::Synonym,
        _ => FormKind::SynonymPiece,
    };
    analyzer.tokenize(synonym, &mut |token| {
        if token.kind == TokenKind::Word {
            let variant = Variant {
                kind,
                diacritics: token.diacritics,
                weight,
            };
            let spelling = vocabulary.number(token, synonym, variant, language);
            tokens.push(NumberedToken {
                spelling,
                kind,
                ..*first
            });
        }
    });
}
