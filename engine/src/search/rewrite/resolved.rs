//! What the index has for one term.

use alloc::vec::Vec;
use core::ops::Range;

use crate::format::terms::FormKind;
use crate::search::reader::dictionary::{Entry, List};
use crate::search::reader::{Fetch, Index, PageSet, postings};

/// What a term does for the query.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// It decides which pages match.
    Main,
    /// It lifts the pages that the main terms find.
    Bonus,
    #[default]
    Unused,
}

/// How many of a term's completions were read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Completions {
    /// All, or it is no prefix.
    #[default]
    All,
    /// A deeper pass would read more.
    Some,
    /// Not all, at any depth: it is a first letter or starts a stop word, and waits for more.
    Deferred,
}

/// A posting list that a term matches.
#[derive(Clone, Copy)]
pub struct Variant {
    pub list: List,
    /// How good a match it is. The term's best form has 1.
    pub factor: f32,
    /// It has other diacritics than were typed, so a page with only this lacks the term.
    pub is_weak: bool,
    pub is_completion: bool,
}

/// A spelling to highlight in excerpts.
pub struct Spelling {
    pub key: Vec<u8>,
    pub diacritics: u16,
    pub is_part: bool,
    pub is_weak: bool,
}

#[derive(Default)]
pub struct ResolvedTerm {
    pub role: Role,
    pub variants: Vec<Variant>,
    pub spellings: Vec<Spelling>,
    /// About how many pages have it.
    pub doc_freq: u32,
    /// Whether the site has the very word that was typed, diacritics aside.
    pub is_on_site: bool,
    /// No page has the very word, or one has it as a misprint.
    pub may_be_mistyped: bool,
    pub completions: Completions,
    /// Whether the words that it starts are highlighted.
    pub has_completion: bool,
    /// The title blocks that were read for it.
    pub title_blocks: Range<u32>,
}

impl ResolvedTerm {
    /// Whether it is certain that no page matches it.
    pub fn is_absent(&self) -> bool {
        self.variants.is_empty() && self.completions == Completions::All
    }

    /// Whether it is a word of the query that no page has.
    pub fn is_unknown(&self) -> bool {
        self.role == Role::Main && self.is_absent()
    }

    /// At least this many pages match it.
    pub fn longest_list(&self) -> u32 {
        let forms = self.variants.iter().map(|variant| variant.list.form);
        let whole_words = forms.filter(|it| it.kind != FormKind::SynonymPiece && it.pages > 0);
        whole_words.fold(0, |most, form| most.max(form.doc_freq))
    }

    /// The pages that match it. Of a long list, only the best pages are among them.
    pub fn pages(&self, index: &mut Index) -> Fetch<PageSet> {
        let mut pages = PageSet::new(index.pages);
        for variant in &self.variants {
            postings::for_each_page(index, &variant.list, &mut |page| pages.insert(page))?;
        }
        Ok(pages)
    }

    pub(super) fn highlight(&mut self, entry: &Entry, is_weak: bool) {
        self.spellings.push(Spelling {
            key: entry.key.clone(),
            diacritics: entry.list.form.diacritics,
            is_part: entry.list.form.kind == FormKind::Part,
            is_weak,
        });
    }
}
