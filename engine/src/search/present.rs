//! Turns the ranked pages into the result that the JavaScript API and the CLI both return.

use alloc::string::String;
use alloc::vec::Vec;

use super::excerpt::{self, Mark};
use super::json::Json;
use super::query::{Query, Role};
use super::rank::{Ranked, Ranking};
use super::store::{LoadedBlock, Store};
use super::syntax::Occur;
use super::{Index, Request, Want};
use crate::analysis::Case;
use crate::format::bytes::Reader;
use crate::format::directory::passage_key;
use crate::format::envelope::Kind;
use crate::format::ids::PageId;
use crate::format::root::ColumnRole;
use crate::format::root::Root;
use crate::format::terms::tail;
use crate::format::text::{MIN_EXCERPT_BYTES, Passage, Passages};

fn text(bytes: &[u8]) -> &str {
    core::str::from_utf8(bytes).unwrap_or("")
}

pub fn settings(root: &Root) -> String {
    let mut json = Json::default();
    json.open("{").key("baseUrl").string(&root.base_url);
    for (name, role) in [("filters", ColumnRole::Filter), ("sorts", ColumnRole::Sort)] {
        json.key(name).open("[");
        for field in root.columns.iter().filter(|column| column.role == role) {
            json.string(&field.name);
        }
        json.close("]");
    }
    json.close("}");
    json.0
}

pub fn wants(wants: &[Want]) -> String {
    let mut json = Json::default();
    json.open("[");
    for want in wants {
        json.open("[")
            .number(want.id.0)
            .string(&want.file)
            .number(want.start)
            .number(want.length)
            .close("]");
    }
    json.close("]");
    json.0
}

/// The result. It is complete unless the store is now waiting.
#[inline(never)]
pub fn result(index: &mut Index, request: &Request, query: &Query, ranking: &Ranking) -> String {
    let mut total = ranking.total;
    let mut is_exact = true;
    for term in query.terms.iter().filter(|term| {
        (term.found.is_cut || term.found.lacks_completions) && term.found.role == Role::Main
    }) {
        is_exact = false;
        if request.filters.is_empty()
            && request.within.is_none()
            && query
                .terms
                .iter()
                .all(|term| term.clause.occur == Occur::Should)
        {
            total = total.max(term.found.least_pages);
        }
    }
    let mut writer = HitWriter {
        index,
        query,
        json: Json::default(),
        corrections: alloc::vec![String::new(); query.terms.len()],
    };
    writer
        .json
        .open("{")
        .key("total")
        .number(total)
        .key("totalIsExact")
        .boolean(is_exact)
        .key("hits")
        .open("[");
    let hits = ranking.best.get(request.offset as usize..).unwrap_or(&[]);
    // The first pass only names the blocks, so that no excerpt is made twice.
    for writes in [false, true] {
        for ranked in hits {
            let store = &mut writer.index.store;
            let source = text_of(store, query, ranked);
            if let Some((block, is_card)) = source.filter(|_| writes && !store.is_waiting()) {
                writer.hit(ranked, if is_card { tail(&block) } else { &block });
                #[cfg(feature = "native")]
                if request.explain {
                    super::explain::hit(&mut writer.json, ranked);
                }
                writer.json.close("}");
            }
        }
    }
    let HitWriter {
        mut json,
        corrections,
        ..
    } = writer;
    json.close("]").key("facets").open("{");
    for name in &request.facets {
        json.key(name).open("{");
        ranking
            .selection
            .count_facet(index, request, name, &mut |value, count| {
                json.key(value).number(count);
            });
        json.close("}");
    }
    json.close("}").key("correction");
    match corrected_query(query, &corrections) {
        Some(corrected) => json.string(&corrected),
        None => json.open("null"),
    };
    #[cfg(feature = "native")]
    if request.explain {
        super::explain::terms(&mut json, query);
    }
    json.close("}");
    json.0
}

/// The block that a hit is read from, and whether that is a title block.
fn text_of(store: &mut Store, query: &Query, ranked: &Ranked) -> Option<(LoadedBlock, bool)> {
    for term in query.terms.iter().filter(|_| ranked.shows_title) {
        for number in term.found.title_blocks.clone() {
            let block = store.get(Kind::Titles, number)?;
            if Passages::new(tail(&block)).any(|card| card.page.0 == ranked.page) {
                return Some((block, true));
            }
        }
    }
    let number = store.find(Kind::Text, &passage_key(PageId(ranked.page), ranked.place))?;
    Some((store.get(Kind::Text, number)?, false))
}

fn corrected_query(query: &Query, as_written: &[String]) -> Option<String> {
    let (mut corrected, mut copied) = (String::new(), 0);
    for (term, written) in query
        .terms
        .iter()
        .zip(as_written)
        .filter(|(term, _)| !term.found.correction.is_empty())
    {
        corrected.push_str(query.text.get(copied..term.start)?);
        corrected.push_str(if written.is_empty() {
            text(&term.found.correction)
        } else {
            written
        });
        copied = term.end;
    }
    corrected.push_str(query.text.get(copied..)?);
    (copied > 0).then_some(corrected)
}

struct HitWriter<'a> {
    index: &'a mut Index,
    query: &'a Query,
    json: Json,
    /// For each term, its correction as a page writes it, where accents or capitals make that better.
    corrections: Vec<String>,
}

impl HitWriter<'_> {
    /// Writes a hit, all but its closing brace.
    #[inline(never)]
    fn hit(&mut self, ranked: &Ranked, block: &[u8]) {
        let mut passages = Passages::new(block);
        let passage = passages
            .find(|passage| (passage.page.0, passage.place) == (ranked.page, ranked.place))
            .unwrap_or_default();
        let mut url = String::from(text(passage.url));
        if !passage.anchor.is_empty() {
            url.push('#');
            url.push_str(text(passage.anchor));
        }
        self.json
            .open("{")
            .key("id")
            .number(ranked.page)
            .key("url")
            .string(&url);
        self.json
            .key("title")
            .string(text(passage.title))
            .key("section")
            .string(text(passage.heading));
        self.json.key("excerpt").open("[");
        self.excerpt(&passage, passages);
        self.json.close("]").key("meta").open("{");
        let mut meta = Reader(passage.meta);
        while !meta.is_empty() {
            self.json.key(meta.text()).string(meta.text());
        }
        self.json
            .close("}")
            .key("score")
            .decimal(ranked.score)
            .key("missing")
            .open("[");
        for (number, term) in self.query.terms.iter().enumerate() {
            // The page may well have a completion that was not read.
            if ranked.missing >> number & 1 == 1 && !term.found.lacks_completions {
                let correction = text(&term.found.correction);
                self.json.string(if correction.is_empty() {
                    self.query.written(term)
                } else {
                    correction
                });
            }
        }
        self.json
            .close("]")
            .key("otherSections")
            .number(ranked.other_sections);
    }

    fn excerpt(&mut self, passage: &Passage<'_>, following: Passages<'_>) {
        let mut body = String::from(text(passage.text));
        for next in following
            .take_while(|next| next.page == passage.page)
            .take(4)
        {
            for piece in [
                if next.place.slot() == 1 {
                    next.heading
                } else {
                    &[]
                },
                next.text,
            ] {
                if body.len() < MIN_EXCERPT_BYTES && !piece.is_empty() {
                    body.push_str(if body.is_empty() { "" } else { "\n" });
                    body.push_str(text(piece));
                }
            }
        }
        // Where only the heading or the title matches, the excerpt opens with it.
        let mut marks = excerpt::marks(&mut self.index.analyzer, self.query, &body);
        for opening in [passage.heading, passage.title] {
            if marks.is_empty() {
                marks = excerpt::marks(&mut self.index.analyzer, self.query, text(opening));
                if !marks.is_empty() {
                    body = String::from(text(opening))
                        + if body.is_empty() { "" } else { "\n" }
                        + &body;
                }
            }
        }
        self.note_corrections(&body, &marks);
        let window = excerpt::window(&body, &marks);
        let is_cut = window.start > 0 && body.as_bytes().get(window.start - 1) != Some(&b'\n');
        let mut plain = String::from(if is_cut { "…" } else { "" });
        let mut written = window.start;
        let mut marks = marks
            .iter()
            .filter(|mark| mark.start >= window.start && mark.end <= window.end)
            .peekable();
        while let Some(&Mark { start, mut end, .. }) = marks.next() {
            while let Some(touching) = marks.next_if(|next| next.start <= end) {
                end = end.max(touching.end);
            }
            plain.push_str(body.get(written..start).unwrap_or(""));
            self.part(&plain, false);
            self.part(body.get(start..end).unwrap_or(""), true);
            plain.clear();
            written = end;
        }
        plain.push_str(body.get(written..window.end).unwrap_or(""));
        plain.push_str(if window.end < body.len() { "…" } else { "" });
        self.part(&plain, false);
    }

    fn part(&mut self, text: &str, is_match: bool) {
        if !text.is_empty() {
            self.json
                .open("{")
                .key("text")
                .string(text)
                .key("match")
                .boolean(is_match)
                .close("}");
        }
    }

    fn note_corrections(&mut self, body: &str, marks: &[Mark]) {
        for (number, (term, correction)) in self
            .query
            .terms
            .iter()
            .zip(&mut self.corrections)
            .enumerate()
        {
            for mark in marks
                .iter()
                .filter(|mark| !term.found.correction.is_empty() && mark.terms >> number & 1 == 1)
            {
                let written = body.get(mark.start..mark.end).unwrap_or("");
                let says_more =
                    term.case != Case::Lower || written.len() != term.found.correction.len();
                if correction.is_empty()
                    && says_more
                    && self.index.analyzer.fold(written) == term.found.correction
                {
                    *correction = written.into();
                }
            }
        }
    }
}
