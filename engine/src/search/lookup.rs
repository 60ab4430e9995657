//! Finds the posting lists for one term: its word, other forms of it, completions, or what a typo meant.

use alloc::vec::Vec;

use super::Index;
use super::plan::Depth;
use super::query::{Found, Role, Term};
use super::scan::{Mode, Probe, Source};
use super::syntax::Occur;
use super::typos;
use crate::analysis::{is_spelt, is_stemmable, vietnamese};
use crate::format::envelope::Kind;
use crate::ranking::WEIGHTS;

/// A prefix of up to this many bytes starts very many words.
const SHORT_PREFIX: usize = 2;
const MAX_TITLE_BLOCKS: u32 = 2;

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
    /// How many titles have a completion.
    pub titles: u32,
}

impl Lookup<'_> {
    /// Fills `sources`. Each way to find the word is tried only once the one before has surely failed.
    pub fn run(&mut self, is_bonus: bool) {
        let key = self.term.key.clone();
        let probe = Probe {
            key: &key,
            marks: self.term.marks,
            mode: Mode::Word,
            table: Kind::Terms,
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
                .stemmer
                .and_then(|block| store.get(Kind::Stemmer, block.0))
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
        if !self.has_neighbours {
            self.complete_titles(probe);
        }
    }

    fn complete_titles(&mut self, probe: Probe<'_>) {
        let mut range = self.index.store.find_prefix(Kind::Titles, probe.key);
        range.end = range.end.min(range.start.saturating_add(MAX_TITLE_BLOCKS));
        self.term.found.title_blocks = range.clone();
        let table = Kind::Titles;
        self.scan_all(range.collect(), Probe { table, ..probe }, usize::MAX);
    }
}
