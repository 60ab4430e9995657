//! Takes one request through the stages, a step at a time.
//!
//! A query has one list of results, whatever part of it is asked for. The list starts with the hits
//! of a quick pass, as far as those can be trusted. Each deeper pass adds the results that are not
//! listed yet, and is made only when the request reaches that far.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::collect::{Ranked, Selection};
use super::depth::Depth;
use super::matcher::{self, Matcher};
use super::pass::Pass;
use super::plan::{Plan, Unread};
use super::query::{Occur, Query};
use super::reader::{Fetch, Index, columns};
use super::request::Request;
use super::result::SearchResult;
use super::rewrite::{self, marks};
use super::snippet;
use crate::Error;
use crate::analysis::primary_language;

/// A quick pass is judged by this many of its hits, whatever the request's limit.
const FIRST_HITS: usize = 10;
/// One correction may give another word the company that makes its own sure.
const MAX_CORRECTIONS: u8 = 3;

/// What a search needs next.
#[derive(Debug, PartialEq)]
pub enum Step {
    /// The blocks of [`Index::wants`].
    Fetch,
    /// Another call. A browser draws a frame in between.
    Busy,
    /// Nothing more.
    Done(SearchResult),
}

/// One query on its way to a result.
pub struct Search {
    request: Request,
    query: Query,
    /// How often `query` has been replaced.
    corrections: u8,
    suggestion: Option<String>,
    depth: Depth,
    /// The start of the query's list of results.
    listed: Vec<Ranked>,
    /// Absent until its blocks are loaded.
    pass: Option<Box<Pass>>,
    /// Whether `listed` reaches as far as the request does.
    is_ranked: bool,
}

impl Search {
    /// Parses the request's query, and checks the fields that it names.
    pub fn new(index: &mut Index, mut request: Request) -> Result<Self, Error> {
        request.language = primary_language(&request.language);
        (request.filters).retain(|it| !(it.values.is_empty() && it.ranges.is_empty()));
        let root = &index.root;
        if (request.filters.iter()).any(|it| columns::named(root, &it.name).is_none()) {
            return Err(Error::UnknownFilter);
        }
        if !request.sort.is_empty() && columns::sortable(root, request.sort_order().0).is_none() {
            return Err(Error::UnknownSort);
        }
        let text = core::mem::take(&mut request.query);
        let query = Query::parse(text, &request, root, &mut index.analyzer)?;
        index.cache.start_search();
        Ok(Self {
            depth: first_depth(&request, &query),
            request,
            query,
            corrections: 0,
            suggestion: None,
            listed: Vec::new(),
            pass: None,
            is_ranked: false,
        })
    }

    /// Gets as far as the loaded blocks allow.
    pub fn step(&mut self, index: &mut Index) -> Step {
        index.cache.wants.clear();
        let step = match self.pass.take() {
            None => self.start_pass(index).map(|()| Step::Busy),
            Some(mut pass) => {
                let mut step = Ok(Step::Busy);
                if self.is_ranked {
                    step = self.result(index, &pass).map(Step::Done);
                } else if pass.advance(index, &self.query) {
                    pass.fold((index, &self.request, &self.query), &self.listed);
                    self.is_ranked = self.list(&mut pass);
                    if !self.is_ranked {
                        self.depth = self.depth.deeper();
                        return Step::Busy;
                    }
                }
                self.pass = Some(pass);
                step
            }
        };
        step.unwrap_or(Step::Fetch)
    }

    /// The number of results up to the last one asked for.
    fn reach(&self) -> usize {
        self.request.offset.saturating_add(self.request.limit) as usize
    }

    /// Sets `pass`, or replaces the query with its correction.
    #[inline(never)]
    fn start_pass(&mut self, index: &mut Index) -> Fetch<()> {
        let (request, query) = (&self.request, &self.query);
        // The snippets wait for it, so it need only be on its way.
        let _ = index.cache.load_text_root();
        let selection = Selection::load(index, request);
        let filter_pages = matcher::filter_pages(index, query);
        // Asked for first, so that it travels with the term blocks.
        let for_marks = marks::are_left_out(query).then(|| index.extension());
        let mut resolved = rewrite::resolve(index, query, self.depth)?;
        let may_replace = !request.is_verbatim && self.corrections < MAX_CORRECTIONS;
        if self.listed.is_empty()
            && (for_marks.is_some() || resolved.iter().any(|term| term.may_be_mistyped))
            && let Some(other) =
                rewrite::correct(index.extension()?, index, query, &resolved, may_replace)?
        {
            if !other.is_sure {
                self.suggestion = Some(other.text);
            } else if let Ok(corrected) =
                Query::parse(other.text, request, &index.root, &mut index.analyzer)
            {
                (self.query, self.suggestion) = (corrected, None);
                self.corrections += 1;
                self.depth = first_depth(request, &self.query);
                return Ok(());
            }
        }
        if let Some(extension) = for_marks {
            marks::prefer_likeliest(extension?, index, query, &mut resolved)?;
        }
        let plan = Plan::new(index, query, &resolved, self.depth)?;
        let matcher = Matcher::new(query, &resolved, filter_pages?, request.browses());
        let capacity = self
            .reach()
            .max(FIRST_HITS)
            .saturating_sub(self.listed.len());
        let pass = Pass::new(
            index,
            request,
            query,
            resolved,
            plan,
            matcher,
            selection?,
            &self.listed,
            capacity,
        );
        self.pass = Some(Box::new(pass));
        Ok(())
    }

    /// Adds to the list what a finished pass can vouch for. Returns whether no deeper one is needed.
    fn list(&mut self, pass: &mut Pass) -> bool {
        let unread = pass.unread;
        let mut hits = pass.top.best();
        let mut is_last = unread.cut | unread.unfinished == 0 || self.depth == Depth::Whole;
        let is_within = self.request.within.is_some();
        if !is_last && self.depth == Depth::Quick {
            hits = trusted(hits, unread, if is_within { 1 } else { FIRST_HITS });
        } else {
            // More completions bring no more results where another word is required.
            is_last |=
                self.query.terms_where(&|_, it| it.clause.is_required()) & !unread.all() != 0;
        }
        for hit in hits {
            let missing = hit.missing & !unread.all();
            self.listed.push(Ranked { missing, ..*hit });
        }
        // Facets count every result, which a quick pass does not see.
        let has_counts = self.request.facets.is_empty() || self.depth > Depth::Quick;
        let needed = if is_within { 1 } else { self.reach().max(1) };
        is_last || has_counts && self.listed.len() >= needed
    }

    #[inline(never)]
    fn result(&self, index: &mut Index, pass: &Pass) -> Fetch<SearchResult> {
        let (request, query) = (&self.request, &self.query);
        let shown = request.offset as usize..self.reach().min(self.listed.len());
        let shown = self.listed.get(shown).unwrap_or(&[]);
        let hits = snippet::hits(index, query, &pass.resolved, shown);
        let mut result = SearchResult {
            total: self.total(pass),
            total_is_exact: pass.unread.all() == 0 && !index.root.is_pruned,
            facets: pass.selection.facets(index, request)?,
            hits: hits?,
            correction: (self.corrections > 0).then(|| String::clone(&query.text)),
            suggestion: self.suggestion.clone(),
            #[cfg(feature = "native")]
            terms: None,
        };
        if let Some(versions) = &pass.selection.versions {
            versions.describe((index, request, query), &mut result.hits);
        }
        #[cfg(feature = "native")]
        if request.explain {
            super::explain::add(&mut result, query, pass, shown);
        }
        Ok(result)
    }

    /// Where any one word makes a result, each page of a list is one, read or not.
    fn total(&self, pass: &Pass) -> u32 {
        let is_unconditional = !self.request.browses()
            && self.request.within.is_none()
            && pass.selection.versions.is_none()
            && (self.query.clauses.iter()).all(|it| it.occur == Occur::Should);
        let main =
            (pass.resolved.iter()).filter(|it| is_unconditional && it.role == rewrite::Role::Main);
        main.fold(pass.total, |total, term| total.max(term.longest_list()))
    }
}

#[cfg(feature = "fitting")]
impl Search {
    /// Starts a finished search's last pass anew.
    pub(super) fn repeat_pass(
        &mut self,
        index: &mut Index,
        fetch: &mut dyn FnMut(&mut Index),
    ) -> &mut Pass {
        index.cache.start_search();
        (self.pass, self.request.is_verbatim) = (None, true);
        while self.step(index) == Step::Fetch {
            fetch(index);
        }
        self.last_pass().1
    }

    pub(super) fn last_pass(&mut self) -> (&Query, &mut Pass) {
        (&self.query, self.pass.as_mut().expect("it has begun"))
    }
}

/// The best pages of a list are no sample of a filter's pages, nor the first in a sorted order.
fn first_depth(request: &Request, query: &Query) -> Depth {
    if !request.sort.is_empty() {
        Depth::Whole
    } else if request.browses() || query.clauses.iter().any(|it| it.is_filter()) {
        Depth::Wide
    } else {
        Depth::Quick
    }
}

/// The hits of a quick pass before the first that may have a word it seems to lack. There are none
/// unless they are at least `least`, and one of the first ten has a completion.
fn trusted(hits: &[Ranked], unread: Unread, least: usize) -> &[Ranked] {
    let sure = hits
        .iter()
        .take_while(|hit| hit.missing & unread.cut == 0)
        .count();
    let mut first = hits.iter().take(FIRST_HITS);
    let is_enough = sure >= least && first.any(|hit| hit.missing & unread.unfinished == 0);
    hits.get(..sure).filter(|_| is_enough).unwrap_or(&[])
}
