//! Finds what a theme puts among a page's content, as far as the page alone shows it.

use std::ops::Range;

use foldhash::HashSet;
use timra_engine::document::Role;

use super::line_numbers::Count;
use super::purpose::Purpose;
use super::trace::Trace;
use crate::Reason;
use crate::content::{Content, Scope};

/// The longest title of a table of contents, such as "On this page".
const TITLE_BYTES: usize = 40;
/// A table of contents names one of this many first headings. The page's and its own may precede.
const FIRST_HEADINGS: usize = 3;
/// With more blocks above it, a heading is not the top of its page.
const LEAD_BLOCKS: usize = 8;

/// For each block, why it is furniture. Those that are only if they repeat get `may_be_notice`.
pub fn find(content: &mut Content, traces: &[Trace], scope: Scope) -> Vec<Option<Reason>> {
    let mut found = vec![None; traces.len()];
    notices(content, traces, scope, &mut found);
    for (found, trace) in found.iter_mut().zip(traces) {
        if trace.link == Purpose::Source {
            *found = Some(Reason::Control);
        }
    }
    tables_of_contents(content, traces, scope, &mut found);
    gutters(content, traces, &mut found);
    found
}

/// Marks the entries of a table of contents that repeat a heading, and its title.
fn tables_of_contents(
    content: &Content,
    traces: &[Trace],
    scope: Scope,
    found: &mut [Option<Reason>],
) {
    // Only one of an entry and its heading may be numbered.
    let name = |index: usize| {
        let text = content.slice(&content.blocks[index].text);
        text.trim_start_matches(|it: char| it.is_ascii_digit() || matches!(it, '.' | ' '))
    };
    let is_heading = |&index: &usize| {
        traces[index].scope == scope && matches!(content.blocks[index].role, Some(Role::Heading(_)))
    };
    let headings = || (0..traces.len()).filter(is_heading).map(name);
    let first: Vec<&str> = headings().take(FIRST_HEADINGS).collect();
    let (mut all, mut groups) = (None, None);
    let mut start = 0;
    for run in traces.chunk_by(|a, b| (a.link, a.scope) == (b.link, b.scope)) {
        let range = start..start + run.len();
        start = range.end;
        if run[0].link != Purpose::Jump || !range.clone().any(|it| first.contains(&name(it))) {
            continue;
        }
        let all: &HashSet<&str> = all.get_or_insert_with(|| headings().collect());
        for index in range.clone().filter(|&index| all.contains(name(index))) {
            found[index] = Some(Reason::Contents);
        }
        let groups: &HashSet<&Range<u32>> =
            groups.get_or_insert_with(|| content.groups.iter().collect());
        // Its title shares an element with it and with nothing else.
        if let Some(title) = range.start.checked_sub(1)
            && content.blocks[title].text.len() <= TITLE_BYTES
            && content.blocks[title].role != Some(Role::Heading(1))
            && groups.contains(&(title as u32..range.end as u32))
        {
            found[title] = Some(Reason::Contents);
        }
    }
}

/// Marks what stands above the page's heading, as a version's banner does.
fn notices(content: &mut Content, traces: &[Trace], scope: Scope, found: &mut [Option<Reason>]) {
    let lead = (0..traces.len()).filter(|&index| traces[index].scope == scope);
    let mut lead = lead.take(LEAD_BLOCKS);
    let Some(top) = lead.find(|&index| content.blocks[index].role == Some(Role::Heading(1))) else {
        return;
    };
    for (index, trace) in traces[..top].iter().enumerate() {
        let is_banner = trace.in_alert && traces[top].in_article && !trace.in_article;
        if is_banner || (trace.is_about_page && !traces[top].is_about_page) {
            found[index] = Some(Reason::Notice);
        }
        content.blocks[index].may_be_notice = trace.in_alert || !trace.has_link;
    }
}

/// Marks the blocks before a listing that number its lines.
fn gutters(content: &Content, traces: &[Trace], found: &mut [Option<Reason>]) {
    let (mut start, mut count) = (0, Count::default());
    // Where each line is a listing of its own: the last such line's number, and its block.
    let mut last_line = None;
    for (index, (block, trace)) in content.blocks.iter().zip(traces).enumerate() {
        let text = content.slice(&block.text).as_bytes();
        if let Some(next) = Count::of(text).filter(|_| block.role.is_none()) {
            (start, count) = match count.then(next).filter(|_| count.len > 0) {
                Some(longer) => (start, longer),
                None => (index, next),
            };
            continue;
        }
        let count = std::mem::take(&mut count);
        if count.len == 0 || count.len != trace.lines as usize {
            continue;
        }
        if count.len > 1 {
            found[start..index].fill(Some(Reason::LineNumbers));
        } else if let Some((number, at)) = last_line.replace((count.first, start))
            && (number + 1, at + 2) == (count.first, start)
        {
            found[at] = Some(Reason::LineNumbers);
            found[start] = Some(Reason::LineNumbers);
        }
    }
}
