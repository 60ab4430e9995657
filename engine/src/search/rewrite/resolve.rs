//! Finds the posting lists of each term: its word and other forms, else its completions, else its
//! stem, else its parts.

use alloc::vec::Vec;

use super::resolved::{Completions, ResolvedTerm, Role};
use super::{completions, forms};
use crate::analysis::{Case, is_spelt, is_stemmable, vietnamese};
use crate::format::envelope::Kind;
use crate::ranking::FACTORS;
use crate::search::depth::Depth;
use crate::search::query::{Query, Term, TermKind};
use crate::search::reader::dictionary::{self, Match, Probe};
use crate::search::reader::{Fetch, Index, Lookup, Pending, spelling};

/// No stemmer shortens a word of fewer bytes.
const MIN_STEMMED_BYTES: usize = 4;

/// One for each of the query's terms.
#[inline(never)]
pub fn resolve(index: &mut Index, query: &Query, depth: Depth) -> Fetch<Vec<ResolvedTerm>> {
    let mut resolver = Resolver {
        index,
        query,
        depth,
    };
    let (mut resolved, mut loaded) = (Vec::new(), Ok(()));
    for word in query.terms.chunk_by(|_, next| next.kind == TermKind::Part) {
        loaded = resolver.word_and_parts(word, &mut resolved).and(loaded);
    }
    loaded.map(|()| resolved)
}

struct Resolver<'a> {
    index: &'a mut Index,
    query: &'a Query,
    depth: Depth,
}

impl Resolver<'_> {
    /// An unknown `max_heat` is searched by its parts, but only if the site has them all.
    fn word_and_parts(&mut self, terms: &[Term], resolved: &mut Vec<ResolvedTerm>) -> Fetch<()> {
        let (first, mut loaded) = (resolved.len(), Ok(()));
        let mut needs_parts = false;
        for term in terms {
            let found = match term.kind {
                TermKind::StopWord => Ok(ResolvedTerm::default()),
                TermKind::Part if !needs_parts => Ok(ResolvedTerm::default()),
                _ => self.term(term),
            };
            needs_parts |= found.as_ref().is_ok_and(ResolvedTerm::is_unknown);
            resolved.push(found.unwrap_or_else(|pending| {
                loaded = Err(pending);
                ResolvedTerm::default()
            }));
        }
        if let Some([whole, parts @ ..]) = resolved.get_mut(first..) {
            if parts.len() > 1 && parts.iter().all(|part| !part.variants.is_empty()) {
                // It may still be a typo of another name.
                whole.role = Role::Unused;
            } else {
                parts.fill_with(ResolvedTerm::default);
            }
        }
        loaded
    }

    fn term(&mut self, term: &Term) -> Fetch<ResolvedTerm> {
        let is_bonus = term.kind.is_bonus();
        let mut resolved = ResolvedTerm {
            role: if is_bonus { Role::Bonus } else { Role::Main },
            ..ResolvedTerm::default()
        };
        let waits = self.waits_for_more(term)?;
        // The consonants of a syllable are no word, though a page may have them alone.
        let exact = match waits && self.is_onset(term) {
            true => Ok(()),
            false => self.add_word(&mut resolved, term),
        };
        resolved.is_on_site = !resolved.variants.is_empty();
        let is_absent = exact.is_ok() && !resolved.is_on_site;
        if waits {
            resolved.completions = Completions::Deferred;
            resolved.role = if is_absent { Role::Unused } else { Role::Main };
        } else if term.is_prefix && (is_absent || !term.clause.is_signed) {
            self.complete(&mut resolved, term, is_absent)?;
        }
        exact?;
        // An unfinished word is more likely the start of a longer one than a form of a shorter one.
        if resolved.is_absent() && term.kind == TermKind::Symbol {
            resolved.role = if term.clause.is_signed {
                Role::Main
            } else {
                Role::Unused
            };
        } else if resolved.is_absent() && !is_bonus {
            let stemmed = self.add_stem(&mut resolved, term);
            // What the stemmer does not know either is the usual typo, so both travel together.
            // The `s` that it drops may be a tone in Telex.
            if (resolved.is_absent() || self.query.is_vietnamese) && term.is_word() {
                resolved.may_be_mistyped = self.prepare_correction(term);
            }
            stemmed?;
        } else if matches!(&resolved.variants[..], [only] if only.list.form.is_misprint) {
            resolved.may_be_mistyped = term.may_be_typo() && self.prepare_correction(term);
        }
        if resolved.role == Role::Main {
            self.add_joined(&mut resolved, term)?;
        }
        self.finish(&mut resolved);
        Ok(resolved)
    }

    /// To `time` and to `table`, `timetable` is a word that they are parts of.
    fn add_joined(&mut self, resolved: &mut ResolvedTerm, term: &Term) -> Fetch<()> {
        let own = resolved.variants.len();
        for joined in &self.query.terms {
            let has_term = joined.start <= term.start && term.end <= joined.end;
            if joined.kind.is_bonus() && has_term && !joined.key.contains(&b'_') {
                self.add_groups(resolved, joined, &joined.key, Match::Word)?;
            }
        }
        for variant in resolved.variants.iter_mut().skip(own) {
            variant.factor *= FACTORS.part;
            // Its positions would show no pair, and cost a round trip.
            variant.list.form.occurrences = 0;
            resolved.may_be_mistyped = false;
        }
        Ok(())
    }

    /// Asks for the blocks that correcting a term will need, and returns whether it can be corrected.
    fn prepare_correction(&mut self, term: &Term) -> bool {
        if !term.clause.is_phrase {
            let _ = spelling::blocks(&mut self.index.cache, &term.key);
        }
        let is_needed =
            is_spelt(&term.key) && (!term.clause.is_phrase || self.index.root.pages_in("vi") > 0);
        if is_needed {
            let _ = self.index.extension();
        }
        is_needed
    }

    /// After other words, a few of the words that one letter starts would only unsettle the results.
    fn waits_for_more(&mut self, term: &Term) -> Fetch<bool> {
        let is_short = term.key.len() == 1 || self.is_onset(term);
        if !(term.is_prefix && is_short && self.query.has_several_words && term.clause.is_plain()) {
            return Ok(false);
        }
        let blocks = self.index.cache.blocks_for_prefix(Kind::Terms, &term.key)?;
        Ok(blocks.len() > term.key.len())
    }

    fn is_onset(&self, term: &Term) -> bool {
        self.query.is_vietnamese && term.case == Case::Lower && vietnamese::is_onset(&term.key)
    }

    fn add_word(&mut self, resolved: &mut ResolvedTerm, term: &Term) -> Fetch<()> {
        let typed = self.add_groups(resolved, term, &term.key, Match::Word);
        match vietnamese::other_spelling(&term.key) {
            Some(other) if self.index.root.pages_in("vi") > 0 => self
                .add_groups(resolved, term, &other, Match::Word)
                .and(typed),
            _ => typed,
        }
    }

    fn add_groups(
        &mut self,
        resolved: &mut ResolvedTerm,
        term: &Term,
        key: &[u8],
        mode: Match,
    ) -> Fetch<()> {
        let probe = Probe {
            with_positions: self.query.has_several_words
                && !term.kind.is_bonus()
                && !self.index.root.has_inline_positions,
            ..Probe::new(key, mode)
        };
        match dictionary::lookup(&mut self.index.cache, probe) {
            Lookup::Pending => return Err(Pending),
            Lookup::Absent => {}
            Lookup::Found(entries) => {
                forms::add(resolved, &entries, mode == Match::Stem, term, self.query);
            }
        }
        Ok(())
    }

    fn complete(&mut self, resolved: &mut ResolvedTerm, term: &Term, is_absent: bool) -> Fetch<()> {
        // To leave out some of an excluded word's completions would let their pages in.
        let depth = if term.clause.is_excluded() {
            Depth::Whole
        } else {
            self.depth
        };
        // Aliases cost a round trip, which a word that is already found need not wait for.
        let follows_aliases = is_absent || depth > Depth::Quick;
        let skips_stop_words = self.query.has_several_words && term.clause.is_plain();
        let words = completions::add_words(
            resolved,
            self.index,
            term,
            depth,
            follows_aliases,
            skips_stop_words,
        );
        if !self.query.has_several_words && term.kind == TermKind::Word {
            completions::add_titles(resolved, self.index, term)?;
        }
        words
    }

    fn add_stem(&mut self, resolved: &mut ResolvedTerm, term: &Term) -> Fetch<()> {
        let is_exact = term.clause.is_phrase && !term.clause.is_signed;
        let key = &term.key;
        if is_exact || key.len() < MIN_STEMMED_BYTES || !is_stemmable(key) || !is_spelt(key) {
            return Ok(());
        }
        let mut loaded = Ok(());
        for number in 0..self.index.root.languages.len() {
            let index = &mut *self.index;
            let language = &index.root.languages[number];
            let Some(block) = language.stemmer else {
                continue;
            };
            let stem = index.cache.get(Kind::Stemmer, block).map(|module| {
                let written = self.query.written(term);
                (index.analyzer).fold(&(index.host.stem)(&language.name, &module, written))
            });
            let added = stem.and_then(|stem| self.add_groups(resolved, term, &stem, Match::Stem));
            loaded = added.and(loaded);
        }
        loaded
    }

    /// Where the word as typed is absent, the nearest thing to it takes its place in full.
    fn finish(&self, resolved: &mut ResolvedTerm) {
        let (mut best, mut all_weak, mut completed_pages) = (0f32, true, 0u32);
        for variant in &resolved.variants {
            if variant.list.table == Kind::Terms {
                best = best.max(variant.factor);
            }
            all_weak &= variant.is_weak;
            if variant.is_completion {
                completed_pages = completed_pages.saturating_add(variant.list.form.doc_freq);
            }
        }
        for variant in &mut resolved.variants {
            variant.is_weak &= !all_weak;
            if variant.list.table == Kind::Terms {
                variant.factor /= best;
            }
        }
        let pages = self.index.pages;
        if resolved.doc_freq == 0 {
            resolved.doc_freq = completed_pages.min(pages / 2).max(resolved.longest_list());
        }
        resolved.doc_freq = resolved.doc_freq.min(pages);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::fixture::Fixture;

    /// For each term in use, its pages and the spellings that it highlights.
    fn found(site: &mut Fixture, text: &str) -> Vec<(u32, String)> {
        let used = site.resolve(text).1.into_iter();
        let describe = |term: ResolvedTerm| {
            let keys: Vec<Vec<u8>> = term.spellings.into_iter().map(|it| it.key).collect();
            (term.doc_freq, String::from_utf8(keys.join(&b' ')).unwrap())
        };
        used.filter(|it| it.role == Role::Main)
            .map(describe)
            .collect()
    }

    #[test]
    fn a_word_brings_its_forms_unless_it_is_only_quoted() {
        let mut site = Fixture::new(&["runs", "running", "walks"]);
        for text in ["runs ", "+runs ", "+\"runs\"", "runned "] {
            assert_eq!(
                found(&mut site, text),
                [(2, "running runs".into())],
                "{text}"
            );
        }
        assert_eq!(found(&mut site, "\"runs\""), [(1, "runs".into())]);
    }

    #[test]
    fn parts_stand_in_for_a_word_only_if_the_site_has_them_all() {
        let mut site = Fixture::new(&["max heat", "min_heat"]);
        assert_eq!(found(&mut site, "max_heat ").len(), 2);
        assert_eq!(found(&mut site, "min_heat "), [(1, "min_heat".into())]);
        assert_eq!(found(&mut site, "max_cold "), [(0, String::new())]);
    }

    #[test]
    fn a_signed_word_is_completed_only_if_the_site_lacks_it() {
        let mut site = Fixture::new(&["tea", "teacher"]);
        for (text, completes) in [("tea", true), ("+tea", false), ("+teac", true)] {
            assert_eq!(site.resolve(text).1[0].has_completion, completes, "{text}");
        }
    }
}
