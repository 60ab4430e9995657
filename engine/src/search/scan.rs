//! Reads term blocks for the spellings that match a key, and says how well each does.

use alloc::vec::Vec;

use super::lookup::Lookup;
use super::syntax::Occur;
use crate::analysis::is_spelt;
use crate::format::envelope::Kind;
use crate::format::terms::{Form, FormKind, Forms};
use crate::ranking::WEIGHTS;

/// A posting list that a term matches.
#[derive(Clone, Copy)]
pub struct Source {
    pub term: u8,
    pub table: Kind,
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
pub enum Mode {
    /// The groups that have the key as a word.
    Word,
    /// The groups that have the key as a word or as their stem.
    Stem,
    /// The words that start with the key.
    Prefix,
}

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub key: &'a [u8],
    pub marks: u16,
    pub mode: Mode,
    /// Terms or titles.
    pub table: Kind,
    pub factor: f32,
}

impl Probe<'_> {
    fn matches(&self, key: &[u8], kind: FormKind) -> bool {
        match (self.mode, kind) {
            (_, FormKind::Highlight)
            | (Mode::Word | Mode::Prefix, FormKind::Stem)
            | (Mode::Prefix, FormKind::Chain) => false,
            // In a title, the word itself must gain all that its completions do.
            (Mode::Prefix, _) => {
                key.starts_with(self.key)
                    && (key.len() > self.key.len() || self.table == Kind::Titles)
            }
            _ => key == self.key,
        }
    }
}

impl Lookup<'_> {
    /// Scans `blocks`, and those that their aliases lead to, up to `most` in all.
    pub fn scan_all(&mut self, mut blocks: Vec<u32>, probe: Probe<'_>, most: usize) {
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
        let Some(block) = self.index.store.get(probe.table, number) else {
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
                        .saturating_add(pages.min(behind.form.group_doc_freq));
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
                if !blocks.contains(&ahead.form.block.0) {
                    blocks.push(ahead.form.block.0);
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
            table: Kind::Terms,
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
        let is_skipped = if probe.table == Kind::Titles {
            forms.key == probe.key && probe.marks != 0 && probe.marks != forms.form.diacritics
        } else {
            own_forms.any(|source| (source.block, source.list_offset) == (block, forms.list_offset))
        };
        if !is_skipped && probe.marks & !forms.form.diacritics == 0 {
            let typed_share = probe.key.len() as f32 / forms.key.len() as f32;
            let factor = if probe.table == Kind::Titles {
                if typed_share < 1.0 {
                    self.titles = self.titles.saturating_add(forms.form.pages);
                }
                1.0 + WEIGHTS.typed_title * (typed_share - 1.0)
            } else {
                WEIGHTS.completion * (0.5 + typed_share / 2.0)
            };
            self.sources.push(Source {
                is_completion: true,
                table: probe.table,
                ..self.source(block, forms, factor, false)
            });
            self.completion_pages = self.completion_pages.saturating_add(forms.form.doc_freq);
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
            marks if is_inflection || marks == form.diacritics => (1.0, false),
            0 => (
                if self.query_has_marks {
                    WEIGHTS.added_marks
                } else {
                    1.0
                },
                false,
            ),
            // The tone is typed last.
            marks if self.term.is_prefix && marks & !form.diacritics == 0 => {
                (WEIGHTS.completion, true)
            }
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
            marks: form.diacritics,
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
                    return form.doc_freq;
                }
            }
        }
        0
    }
}
