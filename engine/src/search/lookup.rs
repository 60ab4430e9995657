//! Finds the posting lists for one term: its word, other forms of it, completions, or what a typo meant.

use alloc::vec::Vec;

use super::Index;
use super::plan::Depth;
use super::query::{Found, Role, Term};
use super::syntax::Occur;
use super::typos::{self, is_spelt};
use super::weights::WEIGHTS;
use crate::analysis::vietnamese;
use crate::format::envelope::Kind;
use crate::format::terms::{Form, FormKind, Forms};

/// A prefix of up to this many bytes starts very many words.
const SHORT_PREFIX: usize = 2;

/// A posting list that a term matches.
#[derive(Clone, Copy)]
pub struct Source {
    pub term: u8,
    pub block: u32,
    pub list_offset: u32,
    pub position_offset: u32,
    pub form: Form,
    /// How good a match this spelling is, up to 1.
    pub factor: f32,
    /// It has other marks than were typed, so it is not the word itself.
    pub is_weak: bool,
    pub is_completion: bool,
}

/// A spelling to mark in excerpts.
pub struct Highlight {
    pub key: Vec<u8>,
    pub marks: u16,
    pub is_part: bool,
    pub is_weak: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// The groups that have the key as a word.
    Word,
    /// The groups that have the key as a word or as their stem.
    Stem,
    /// The words that start with the key.
    Prefix,
}

#[derive(Clone, Copy)]
struct Probe<'a> {
    key: &'a [u8],
    marks: u16,
    mode: Mode,
    factor: f32,
}

impl Probe<'_> {
    fn matches(&self, key: &[u8], kind: FormKind) -> bool {
        match (self.mode, kind) {
            (_, FormKind::Highlight)
            | (Mode::Word | Mode::Prefix, FormKind::Stem)
            | (Mode::Prefix, FormKind::Chain) => false,
            (Mode::Prefix, _) => key.len() > self.key.len() && key.starts_with(self.key),
            _ => key == self.key,
        }
    }
}

/// Whether a stemmer applies: names from code, and numbers, stay as they are.
pub fn is_stemmable(key: &[u8]) -> bool {
    key.iter()
        .all(|byte| !byte.is_ascii() || byte.is_ascii_lowercase())
}

pub struct Lookup<'a> {
    pub index: &'a mut Index,
    pub term: &'a mut Term,
    pub number: u8,
    /// The term as typed.
    pub written: &'a str,
    pub query_has_marks: bool,
    /// The query has other words.
    pub has_neighbours: bool,
    /// Whether to fetch positions with the term blocks, before it is known that the word is there.
    pub needs_positions: bool,
    pub depth: Depth,
    pub sources: Vec<Source>,
    /// How many pages have a completion, counting some twice.
    pub completion_pages: u32,
}

impl Lookup<'_> {
    /// Fills `sources`. Each way to find the word is tried only once the one before has surely failed.
    pub fn run(&mut self, is_bonus: bool) {
        let key = self.term.key.clone();
        let probe = Probe {
            key: &key,
            marks: self.term.marks,
            mode: Mode::Word,
            factor: 1.0,
        };
        let misses = self.index.store.misses;
        let is_vietnamese = self.index.language_number("vi").is_some();
        self.find(probe);
        if let Some(other) = vietnamese::other_spelling(&key).filter(|_| is_vietnamese) {
            self.find(Probe {
                key: &other,
                ..probe
            });
        }
        let is_absent = self.index.store.misses == misses && self.sources.is_empty();
        if self.term.is_prefix {
            self.complete(
                Probe {
                    mode: Mode::Prefix,
                    ..probe
                },
                is_absent,
            );
        }
        if !is_absent || is_bonus || self.term.clause.is_phrase || self.index.store.misses > misses
        {
            return;
        }
        let may_be_typo =
            self.sources.is_empty() && self.term.clause.occur != Occur::Not && !self.term.is_part;
        // An unfinished word is more likely the start of a longer one than a form of a shorter one.
        if self.sources.is_empty() {
            self.find_by_stem(probe);
        }
        if let Some((decoded, marks)) =
            vietnamese::decode_keystrokes(&key).filter(|_| is_vietnamese)
        {
            let (is_only_reading, decoded_probe) = (
                self.sources.is_empty(),
                Probe {
                    key: &decoded,
                    marks,
                    ..probe
                },
            );
            if self.find_with_marks(decoded_probe) && is_only_reading {
                self.term.found.correction = decoded;
            } else if self.term.is_prefix && is_only_reading {
                self.complete(
                    Probe {
                        mode: Mode::Prefix,
                        ..decoded_probe
                    },
                    true,
                );
            }
        }
        // The spelling blocks travel with the stemmer, as a word that neither knows is the usual typo.
        if may_be_typo && self.sources.is_empty() {
            let corrections = typos::nearest(
                &mut self.index.store,
                &key,
                self.term.is_prefix,
                probe.marks != 0,
            );
            if self.index.store.misses == misses {
                self.correct(&corrections, probe);
            }
        }
    }

    /// Searches for the candidates that have the typed marks, or failing that for the first.
    fn correct(&mut self, candidates: &[Vec<u8>], mut probe: Probe<'_>) {
        for key in candidates {
            if self.find_with_marks(Probe { key, ..probe }) {
                probe.factor *= WEIGHTS.next_correction;
                if self.term.found.correction.is_empty() {
                    self.term.found.correction = key.clone();
                }
            }
        }
        if let (Some(key), true) = (candidates.first(), self.sources.is_empty()) {
            self.find(Probe { key, ..probe });
            self.term.found.correction = key.clone();
        }
    }

    /// Finds the word only if the site has it with the probe's marks, and returns whether it does.
    fn find_with_marks(&mut self, probe: Probe<'_>) -> bool {
        let Found {
            pages,
            ref highlights,
            ..
        } = self.term.found;
        let (sources, highlights) = (self.sources.len(), highlights.len());
        self.find(probe);
        let is_found = self
            .sources
            .iter()
            .skip(sources)
            .any(|source| !source.is_weak);
        if !is_found {
            self.sources.truncate(sources);
            self.term.found.highlights.truncate(highlights);
            self.term.found.pages = pages;
        }
        is_found
    }

    fn find(&mut self, probe: Probe<'_>) {
        let mut blocks = Vec::new();
        blocks.extend(self.index.store.find(Kind::Terms, probe.key));
        self.scan_all(blocks, probe, usize::MAX);
    }

    fn find_by_stem(&mut self, probe: Probe<'_>) {
        if probe.key.len() < 4 || !is_stemmable(probe.key) || !is_spelt(probe.key) {
            return;
        }
        for number in 0..self.index.root.languages.len() {
            let Index {
                root,
                store,
                host,
                analyzer,
                ..
            } = &mut *self.index;
            let language = &root.languages[number];
            if let Some(module) = language
                .number
                .checked_sub(1)
                .and_then(|block| store.get(Kind::Stemmer, block))
            {
                let stem = analyzer.fold(&(host.stem)(&language.name, &module, self.written));
                self.find(Probe {
                    key: &stem,
                    mode: Mode::Stem,
                    marks: 0,
                    ..probe
                });
            }
        }
    }

    fn complete(&mut self, probe: Probe<'_>, is_absent: bool) {
        // Blocks grow with the site, so fewer of them make the same download.
        let thorough_blocks = (64 * 10_000 / self.index.pages.max(1) as usize).clamp(12, 64);
        let most = match (self.depth, probe.key.len()) {
            (Depth::Quick, ..=SHORT_PREFIX) => 1,
            (Depth::Quick, _) if self.index.root.has_inline_positions => 1,
            (Depth::Quick, _) => 2,
            (Depth::Thorough, ..=SHORT_PREFIX) => thorough_blocks / 8 + 1,
            (Depth::Thorough, _) => thorough_blocks,
        };
        let range = self.index.store.find_prefix(Kind::Terms, probe.key);
        self.term.found.lacks_completions = range.len() > most;
        // A few of the words that one letter starts would only unsettle what the other words have found.
        if self.term.found.lacks_completions && probe.key.len() == 1 && self.has_neighbours {
            if is_absent {
                self.term.found.role = Role::Unused;
            }
            return;
        }
        let blocks: Vec<u32> = range.take(most).collect();
        // Aliases cost a round trip, which a word that is already found need not wait for.
        let most = if is_absent || self.depth == Depth::Thorough {
            blocks.len() + most
        } else {
            blocks.len()
        };
        self.scan_all(blocks, probe, most);
    }

    /// Scans `blocks`, and those that their aliases lead to, up to `most` in all.
    fn scan_all(&mut self, mut blocks: Vec<u32>, probe: Probe<'_>, most: usize) {
        let mut next = 0;
        while let Some(&number) = blocks.get(next) {
            if next == most {
                self.term.found.lacks_completions = true;
                return;
            }
            self.scan(number, probe, &mut blocks);
            next += 1;
        }
    }

    fn scan(&mut self, number: u32, probe: Probe<'_>, blocks: &mut Vec<u32>) {
        if self.needs_positions && probe.mode != Mode::Prefix {
            self.index.store.get(Kind::Positions, number);
        }
        let Some(block) = self.index.store.get(Kind::Terms, number) else {
            return;
        };
        // A word may match late in its group, so a second reader trails the first and rereads the group.
        let (mut ahead, mut behind) = (Forms::new(&block), Forms::new(&block));
        let (mut read, mut reread, mut group_start, mut group_matches) = (0, 0, 0, false);
        loop {
            let has_more = ahead.advance();
            if !has_more || ahead.form.opens_group {
                if group_matches {
                    let mut pages = 0u32;
                    while reread < read && behind.advance() {
                        if reread >= group_start {
                            pages = pages.saturating_add(self.add_form(number, &behind, probe));
                        }
                        reread += 1;
                    }
                    self.term.found.pages = self
                        .term
                        .found
                        .pages
                        .saturating_add(pages.min(behind.form.group_pages));
                }
                (group_start, group_matches) = (read, false);
            }
            if !has_more {
                return;
            }
            read += 1;
            if !probe.matches(&ahead.key, ahead.form.kind) {
                continue;
            }
            if ahead.form.kind == FormKind::Alias {
                if !blocks.contains(&ahead.form.block) {
                    blocks.push(ahead.form.block);
                }
            } else if probe.mode == Mode::Prefix {
                self.add_completion(number, &ahead, probe);
                // The group says what to mark for it.
                group_matches |= ahead.form.kind == FormKind::Synonym;
            } else {
                group_matches = true;
            }
        }
    }

    fn source(&self, block: u32, forms: &Forms<'_>, factor: f32, is_weak: bool) -> Source {
        let Forms {
            list_offset,
            position_offset,
            form,
            ..
        } = *forms;
        let factor = factor
            * match form.kind {
                FormKind::Part if is_spelt(&forms.key) => WEIGHTS.part,
                FormKind::Synonym | FormKind::SynonymPiece => WEIGHTS.synonym,
                FormKind::Chain if self.term.is_word => WEIGHTS.inflection,
                _ => 1.0,
            };
        Source {
            term: self.number,
            block,
            list_offset,
            position_offset,
            form,
            factor,
            is_weak,
            is_completion: false,
        }
    }

    fn add_completion(&mut self, block: u32, forms: &Forms<'_>, probe: Probe<'_>) {
        // The word's own forms are few, and come first.
        let mut own_forms = self.sources.iter().take(self.term.found.highlights.len());
        let is_known = own_forms
            .any(|source| (source.block, source.list_offset) == (block, forms.list_offset));
        if !is_known && probe.marks & !forms.form.marks == 0 {
            let typed_share = probe.key.len() as f32 / forms.key.len() as f32;
            let source = self.source(
                block,
                forms,
                WEIGHTS.completion * (0.5 + typed_share / 2.0),
                false,
            );
            self.sources.push(Source {
                is_completion: true,
                ..source
            });
            self.completion_pages = self.completion_pages.saturating_add(forms.form.all_pages);
            self.term
                .found
                .completed
                .get_or_insert_with(|| (probe.key.to_vec(), probe.marks));
        }
    }

    /// Adds a form of a matching group, and returns how many pages it gives the word.
    fn add_form(&mut self, block: u32, forms: &Forms<'_>, probe: Probe<'_>) -> u32 {
        let (form, clause) = (forms.form, self.term.clause);
        let is_inflection = forms.key != probe.key || probe.mode == Mode::Stem;
        let (marks_factor, is_weak) = match probe.marks {
            marks if is_inflection || marks == form.marks => (1.0, false),
            0 => (
                if self.query_has_marks {
                    WEIGHTS.added_marks
                } else {
                    1.0
                },
                false,
            ),
            // The tone is typed last.
            marks if self.term.is_prefix && marks & !form.marks == 0 => (WEIGHTS.completion, true),
            _ => (WEIGHTS.other_marks, true),
        };
        let is_whole_word =
            form.kind == FormKind::Word || form.kind == FormKind::Part && !is_spelt(&forms.key);
        let is_literal = clause.is_phrase || clause.occur == Occur::Not;
        if form.kind == FormKind::Stem
            || probe.mode == Mode::Prefix && form.kind != FormKind::Highlight
            || is_literal && (is_weak || !is_whole_word)
            || clause.is_phrase && is_inflection
        {
            return 0;
        }
        let is_part = form.kind == FormKind::Part;
        self.term.found.highlights.push(Highlight {
            key: forms.key.clone(),
            marks: form.marks,
            is_part,
            is_weak,
        });
        if !form.kind.has_list() {
            return 0;
        }
        let factor = probe.factor
            * marks_factor
            * if is_inflection {
                WEIGHTS.inflection
            } else {
                1.0
            };
        let source = self.source(block, forms, factor, is_weak);
        match self
            .sources
            .iter_mut()
            .find(|known| (known.block, known.list_offset) == (block, forms.list_offset))
        {
            Some(known) => known.factor = known.factor.max(source.factor),
            None => {
                self.sources.push(source);
                if marks_factor == 1.0 {
                    return form.all_pages;
                }
            }
        }
        0
    }
}
