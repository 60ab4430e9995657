//! Makes each hit from the passage that it shows.

use alloc::string::String;
use alloc::vec::Vec;

use super::highlights::{Highlight, Highlighter};
use super::window::window;
use crate::format::bytes::Reader;
use crate::format::postings::Place;
use crate::format::text::{MIN_EXCERPT_BYTES, Passage, Passages};
use crate::search::collect::Ranked;
use crate::search::query::{Query, TermSet};
use crate::search::reader::text;
use crate::search::reader::{Fetch, Index};
use crate::search::result::{ExcerptPart, Hit};
use crate::search::rewrite::ResolvedTerm;

/// How many later passages may fill out a short one.
const MAX_LATER_PASSAGES: usize = 4;

pub fn hits(
    index: &mut Index,
    query: &Query,
    resolved: &[ResolvedTerm],
    ranked: &[Ranked],
) -> Fetch<Vec<Hit>> {
    // Only a query of one word reads title blocks.
    let title_blocks = resolved
        .iter()
        .map(|it| &it.title_blocks)
        .find(|it| !it.is_empty());
    let (mut texts, mut loaded) = (Vec::new(), Ok(()));
    for hit in ranked {
        let snippets = title_blocks.filter(|_| hit.shows_title).cloned();
        let text = text::find(
            &mut index.cache,
            hit.page,
            hit.place,
            snippets.unwrap_or(0..0),
        );
        loaded = text.map(|text| texts.push(text)).and(loaded);
    }
    loaded?;
    let mut highlighter = Highlighter {
        query,
        resolved,
        analyzer: &mut index.analyzer,
    };
    let mut hits = Vec::new();
    for (ranked, text) in ranked.iter().zip(&texts) {
        let mut passages = text.passages();
        let passage = seek(&mut passages, ranked, ranked.place);
        let mut body = body(&passage, passages);
        // A hit names the passage where its phrase ends, and now and then it starts in the one before.
        if ranked.place.slot() > 1 && highlighter.opens_inside_phrase(&body) {
            let place = Place(ranked.place.0 - 1);
            let earlier = text::find(&mut index.cache, ranked.page, place, 0..0)?;
            let start = utf8(seek(&mut earlier.passages(), ranked, place).text);
            // Some scripts have no space where a passage is cut.
            for joiner in [" ", ""] {
                let mut joined = String::from(start);
                joined.push_str(joiner);
                joined.push_str(&body);
                if highlighter.has_phrase(&joined) {
                    body = joined;
                    break;
                }
            }
        }
        hits.push(hit(&mut highlighter, ranked, &passage, body));
    }
    Ok(hits)
}

fn seek<'a>(passages: &mut Passages<'a>, ranked: &Ranked, place: Place) -> Passage<'a> {
    let passage = passages.find(|it| (it.page, it.place) == (ranked.page, place));
    passage.unwrap_or_default()
}

fn utf8(bytes: &[u8]) -> &str {
    core::str::from_utf8(bytes).unwrap_or("")
}

#[inline(never)]
fn hit(
    highlighter: &mut Highlighter<'_>,
    ranked: &Ranked,
    passage: &Passage<'_>,
    body: String,
) -> Hit {
    let mut hit = Hit {
        id: ranked.page.0,
        url: utf8(passage.url).into(),
        title: utf8(passage.title).into(),
        section: utf8(passage.heading).into(),
        excerpt: excerpt(highlighter, passage, body),
        score: ranked.score,
        other_sections: ranked.other_sections,
        ..Hit::default()
    };
    if !passage.anchor.is_empty() {
        hit.url.push('#');
        hit.url.push_str(utf8(passage.anchor));
    }
    let mut meta = Reader(passage.meta);
    while !meta.is_empty() {
        hit.meta.push((meta.text().into(), meta.text().into()));
    }
    let query = highlighter.query;
    for (number, term) in query.terms.iter().enumerate() {
        if ranked.missing >> number & 1 == 1 {
            hit.missing.push(query.written(term).into());
        }
    }
    hit
}

/// A passage's text, filled out with what follows it.
fn body(passage: &Passage<'_>, later: Passages<'_>) -> String {
    let mut body = String::from(utf8(passage.text));
    let later = later.take_while(|next| next.page == passage.page);
    for next in later.take(MAX_LATER_PASSAGES) {
        let heading = if next.place.slot() == 1 {
            next.heading
        } else {
            &[]
        };
        for piece in [heading, next.text] {
            if body.len() < MIN_EXCERPT_BYTES {
                append_line(&mut body, utf8(piece));
            }
        }
    }
    body
}

fn excerpt(
    highlighter: &mut Highlighter<'_>,
    passage: &Passage<'_>,
    mut body: String,
) -> Vec<ExcerptPart> {
    // Where only the heading or the title matches, the excerpt opens with it. Of a phrase that
    // spans three passages, the last words are shown.
    let mut highlights = highlighter.find(&body, false);
    for opening in [passage.heading, passage.title].map(utf8) {
        if highlights.is_empty() {
            highlights = highlighter.find(opening, false);
            if !highlights.is_empty() {
                let rest = core::mem::replace(&mut body, opening.into());
                append_line(&mut body, &rest);
            }
        }
    }
    if highlights.is_empty() {
        highlights = highlighter.find(&body, true);
    }
    parts(&body, &highlights, highlighter.phrase_terms())
}

fn append_line(text: &mut String, line: &str) {
    if !text.is_empty() && !line.is_empty() {
        text.push('\n');
    }
    text.push_str(line);
}

/// The best stretch of `body`, cut at its highlights.
fn parts(body: &str, highlights: &[Highlight], phrases: TermSet) -> Vec<ExcerptPart> {
    let (window, mut parts) = (window(body, highlights, phrases), Vec::<ExcerptPart>::new());
    // Highlights that touch become one part, and an ellipsis joins the text beside it.
    let mut push = |text: &str, is_match| match parts.last_mut() {
        _ if text.is_empty() => {}
        Some(last) if last.is_match == is_match => last.text.push_str(text),
        _ => parts.push(ExcerptPart {
            text: text.into(),
            is_match,
        }),
    };
    let is_cut = window.start > 0 && body.as_bytes().get(window.start - 1) != Some(&b'\n');
    push(if is_cut { "…" } else { "" }, false);
    let mut written = window.start;
    for &Highlight { start, end, .. } in highlights {
        if start >= window.start && end <= window.end && end > written {
            push(body.get(written..start).unwrap_or(""), false);
            push(body.get(start.max(written)..end).unwrap_or(""), true);
            written = end;
        }
    }
    push(body.get(written..window.end).unwrap_or(""), false);
    push(if window.end < body.len() { "…" } else { "" }, false);
    parts
}
