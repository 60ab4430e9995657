//! Finds the line in which a page states its own date, by its label and by its place.

use std::ops::Range;

use timra_engine::document::Role;

use super::labels::{self, Label};
use super::printed::{self, Locale, Printed};
use super::statements::{Statements, Time};
use crate::content::{Block, Content, Scope};
use crate::text;

/// Of a longer block, only a labelled date at the start may be a byline.
const LINE_BYTES: usize = 240;
/// A block of this length is running text, and a link of this length is the title of another page.
const PROSE_BYTES: usize = 100;
const HEADLINE_BYTES: usize = 36;
/// The most that a day and a month take, with no year.
const DAY_BYTES: usize = 12;
/// How many blocks may come before the title, and how many above and under it may hold the byline.
const MENU_BLOCKS: usize = 600;
const ABOVE: usize = 3;
const UNDER: usize = 8;
/// How many blocks at the end of an article may hold it.
const CLOSING: usize = 12;
/// How far under the title the end of the article is looked for.
const ARTICLE_BLOCKS: usize = 400;

/// The dates that a page gives for itself in its content.
#[derive(Default)]
pub struct Byline {
    pub published: Option<Found>,
    pub updated: Option<Found>,
}

/// A date, and the text that states it.
#[derive(Clone)]
pub struct Found {
    pub date: String,
    pub wording: String,
}

impl Found {
    /// A date that only markup states.
    pub fn unworded(date: String) -> Self {
        let wording = date.clone();
        Self { date, wording }
    }
}

struct Lines<'a> {
    content: &'a Content,
    markup: &'a Statements,
    locale: Locale<'a>,
}

/// A date in a line.
struct Stated<'a> {
    label: Label,
    found: Found,
    /// The `<time>` that gives it too.
    time: Option<&'a Time>,
    block: usize,
    follows_link: bool,
}

impl Byline {
    pub fn of(content: &Content, markup: &Statements, locale: Locale) -> Self {
        let lines = Lines {
            content,
            markup,
            locale,
        };
        let title = lines.title();
        let start = title.map_or(0, |at| at + 1);
        let (opening, end) = (lines.opening_end(start), lines.article_end(start));
        // Where no heading opens the comments, only a `<time>` is known to come before them.
        let may_be_comments = markup.has_comments && end == content.blocks.len();
        let mut under = lines.stated(start..opening.min(end));
        // What looks like a summary may be all of a short post, with a comment under it.
        if may_be_comments {
            let mut blocks = lines.blocks_from(start, UNDER);
            let body = blocks.find(|(_, block)| lines.is_prose(block));
            let body = body.map_or(opening, |(at, _)| at);
            under.retain(|it| it.block <= body || it.time.is_some());
        }
        under.retain(|it| {
            it.time
                .is_none_or(|time| !time.is_late || time.is_published)
        });
        let above = lines.stated(title.map_or(0..0, |at| at.saturating_sub(ABOVE)..at));
        let mut closing = lines.stated(end.saturating_sub(CLOSING).max(opening)..end);
        closing.retain(|it| match it.time {
            // The date of an item in a list follows its link.
            _ if it.follows_link && it.label == Label::Bare => false,
            Some(time) => !time.is_late || time.is_published || it.label == Label::Updated,
            None => !(may_be_comments || (markup.has_sidebar && it.follows_link)),
        });
        // With no landmark, a lone date at the top may be the site's clock.
        let is_framed = content.scope != Scope::Body || markup.has_article_lead;
        let pick = |dates: &[Stated], label, is_sure: bool| {
            let mut dates = dates.iter().filter(|it| it.label == label);
            Some(dates.find(|it| is_sure || it.time.is_some())?.found.clone())
        };
        // Several dates at the end are those of a list.
        let mut ends = closing.iter().filter(|it| it.label != Label::Updated);
        let first = ends.next();
        let is_lone = ends.all(|it| first.is_some_and(|first| first.found.date == it.found.date));
        let unprinted = |is_updated| lines.unprinted(start, is_updated);
        let published = (pick(&under, Label::Published, true))
            .or_else(|| pick(&above, Label::Published, true))
            .or_else(|| pick(&under, Label::Bare, is_framed || title.is_some()))
            .or_else(|| pick(&closing, Label::Published, is_lone))
            .or_else(|| pick(&above, Label::Bare, is_framed))
            .or_else(|| unprinted(false))
            .or_else(|| pick(&closing, Label::Bare, false).filter(|_| is_lone));
        // At the foot of a page, a plain "last updated" is mostly the generator's.
        let updated = (pick(&under, Label::Updated, true))
            .or_else(|| pick(&closing, Label::Updated, false))
            .or_else(|| unprinted(true));
        Self { published, updated }
    }
}

impl Lines<'_> {
    fn text(&self, block: &Block) -> &str {
        self.content.slice(&block.text)
    }

    fn blocks_from(&self, start: usize, count: usize) -> impl Iterator<Item = (usize, &Block)> {
        let blocks = self.content.blocks.iter().enumerate();
        blocks.skip(start).take(count)
    }

    fn is_prose(&self, block: &Block) -> bool {
        let is_long = block.text.len() >= PROSE_BYTES || self.text(block).ends_with(['.', '。']);
        is_long && !block.is_link && block.role.is_none()
    }

    fn is_headline(&self, block: &Block) -> bool {
        block.is_link && block.text.len() >= HEADLINE_BYTES
    }

    /// The block that shows the page's title. The site's name and a breadcrumb may match the title
    /// too, but no running text comes between them and the real one.
    fn title(&self) -> Option<usize> {
        let title = &self.content.title;
        let (mut named, mut top) = (None, None);
        for (at, block) in self.blocks_from(0, MENU_BLOCKS) {
            let level = match block.role {
                Some(Role::Heading(level)) => Some(level),
                _ => None,
            };
            let is_much = !block.is_link && block.text.len() * 2 >= title.len();
            if (level.is_some() || is_much) && title.contains(self.text(block)) {
                named = Some(at);
            } else if named.is_some() && self.is_prose(block) {
                break;
            }
            if let Some(level) = level {
                top = Some(top.unwrap_or((level, at)).min((level, at)));
            }
        }
        named.or(top.map(|(_, at)| at))
    }

    /// Where the lines under the title end. A summary may stand among them, if more text follows.
    fn opening_end(&self, start: usize) -> usize {
        let (mut end, mut paragraphs) = (start, 0);
        for (at, block) in self.blocks_from(start, UNDER) {
            let is_dated = || {
                (at == start || block.text.len() <= LINE_BYTES) && !self.stated_in(at).is_empty()
            };
            let is_heading = matches!(block.role, Some(Role::Heading(_)));
            if (self.is_prose(block) || is_heading || self.is_headline(block)) && !is_dated() {
                let is_subtitle = at == start && !block.is_link;
                paragraphs += 1;
                let mut next = self.blocks_from(at + 1, UNDER);
                let is_summary = self.is_prose(block) && next.any(|(_, it)| self.is_prose(it));
                if paragraphs > 1 || !((is_subtitle && is_heading) || is_summary) {
                    break;
                }
            }
            end = at + 1;
        }
        end
    }

    /// Where comments or a list of other pages begin.
    fn article_end(&self, start: usize) -> usize {
        let opens_appendix = |block: &Block| {
            let text = self.text(block);
            // "3 comments" in a byline is only a count.
            let is_label = text.len() < HEADLINE_BYTES
                && !block.is_link
                && !text.contains(|it: char| it.is_ascii_digit());
            (matches!(block.role, Some(Role::Heading(_))) || is_label)
                && labels::opens_appendix(text)
        };
        let body = self.blocks_from(start, ARTICLE_BLOCKS);
        let mut body = body.skip_while(|(_, block)| block.role.is_none() && !self.is_prose(block));
        let end = body.find(|(_, block)| opens_appendix(block));
        end.map_or(self.content.blocks.len(), |(at, _)| at)
    }

    /// The dates in some blocks that may be the page's own.
    fn stated(&self, range: Range<usize>) -> Vec<Stated<'_>> {
        let lines = self.blocks_from(range.start, range.len());
        lines.flat_map(|(at, _)| self.stated_in(at)).collect()
    }

    fn stated_in(&self, at: usize) -> Vec<Stated<'_>> {
        let blocks = &self.content.blocks;
        let line = text::shorten(self.text(&blocks[at]), LINE_BYTES);
        let is_whole = line.len() == blocks[at].text.len();
        let dates = printed::dates(line, self.locale);
        let previous = at.checked_sub(1).map(|at| &blocks[at]);
        // The date of an item in a list follows its link.
        let is_item = previous.is_some_and(|it| self.is_headline(it) && it.role.is_none());
        let mut stated = Vec::new();
        for (number, date) in dates.iter().enumerate() {
            let start = number.checked_sub(1).map_or(0, |it| dates[it].span.end);
            let end = dates.get(number + 1).map_or(line.len(), |it| it.span.start);
            let (mut before, after) = (&line[start..date.span.start], &line[date.span.end..end]);
            // A label may have a cell or a term of its own.
            if let Some(block) = previous.filter(|it| number == 0 && it.text.len() < HEADLINE_BYTES)
            {
                let name = self.text(block);
                let is_label = name.ends_with(':')
                    || matches!(labels::label(name), Label::Published | Label::Updated);
                if is_label && labels::label(before) == Label::Bare {
                    before = name;
                }
            }
            let label = labels::label(before);
            let is_own = match label {
                Label::Other => false,
                _ if !is_whole => label == Label::Published && date.span.start < HEADLINE_BYTES,
                Label::Bare => {
                    let is_alone = dates.len() == 1 || labels::label(after) == Label::Updated;
                    let is_linked =
                        blocks[at].is_link && line.len() >= date.span.len() + HEADLINE_BYTES;
                    is_alone
                        && !is_linked
                        && !is_item
                        && labels::ends_field(after)
                        && !self.is_in_event(at)
                }
                Label::Published | Label::Updated => true,
            };
            let locale = labels::language(before).map_or(self.locale, Locale::of);
            let time = self.time_of(date);
            let day = || Some(date.day(locale)?.to_string());
            let date = time.map(|it| it.value.clone()).or_else(day);
            stated.extend(date.filter(|_| is_own).map(|date| Stated {
                label: match time {
                    Some(time) if time.is_published => Label::Published,
                    Some(time) if time.is_updated && label == Label::Bare => Label::Updated,
                    _ => label,
                },
                found: Found {
                    date,
                    wording: line.to_owned(),
                },
                time,
                block: at,
                follows_link: previous.is_some_and(|it| it.is_link),
            }));
        }
        stated
    }

    /// Whether the line before is a label such as "Deadline", or the next one such as "Venue".
    fn is_in_event(&self, at: usize) -> bool {
        let is_other = |at: usize, wants_value: bool| {
            (self.content.blocks.get(at)).is_some_and(|block| {
                let text = self.text(block);
                let is_heading = matches!(block.role, Some(Role::Heading(_)));
                let has_value = text.trim_end_matches(':').contains(':');
                has_value == wants_value && !is_heading && labels::is_other(text)
            })
        };
        let is_field = self.text(&self.content.blocks[at]).contains(": ");
        is_other(at.wrapping_sub(1), false) || (is_field && is_other(at + 1, true))
    }

    /// The `<time>` that gives a printed date, which settles its order and adds its hour.
    fn time_of(&self, date: &Printed) -> Option<&Time> {
        let days = date.readings.map(|day| day.map(|day| day.to_string()));
        let gives = |time: &&Time| days.iter().flatten().any(|day| day == time.day());
        self.markup.times.iter().find(gives)
    }

    /// The first `<time>` that stands as a byline does, with a text such as "3 days ago" or "8 Dec".
    /// One in a sentence is that of an event.
    fn unprinted(&self, start: usize, is_updated: bool) -> Option<Found> {
        let times = &self.markup.times;
        let time = times.iter().find(|it| it.is_updated == is_updated)?;
        let day = time.day().rsplit('-').next()?.trim_start_matches('0');
        let has_day = |block: &Block| {
            let mut numbers = self.text(block).split(|it: char| !it.is_ascii_digit());
            numbers.any(|it| it.trim_start_matches('0') == day)
        };
        let is_line = |block: &Block| !self.is_prose(block) && !labels::is_other(self.text(block));
        let is_own = if time.is_leading {
            let mut opening = self.blocks_from(start, 2);
            opening.all(|(at, block)| is_line(block) || (at > start && !has_day(block)))
        } else {
            let is_day = |it: &Block| is_line(it) && has_day(it) && it.text.len() <= DAY_BYTES;
            times.len() == 1 && !time.is_late && self.content.blocks.last().is_some_and(is_day)
        };
        (is_own || time.is_published || is_updated).then(|| Found::unworded(time.value.clone()))
    }
}
