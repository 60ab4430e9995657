//! The date of a page: the day that it was published, and not one that it mentions.

mod address;
mod byline;
mod labels;
mod months;
mod printed;
mod statements;

use url::Url;

use crate::{Content, Page, text};
use byline::{Byline, Found};
use printed::Locale;
pub(crate) use statements::{Statements, Time};

const UNREAD: &str = "what `selectors.date` matches is not a date, or its day and month could be \
    either way round; select a whole date, or declare the page's language with its region";

/// Dates a page whose language is settled, unless it has a date already.
pub(crate) fn settle(page: &mut Page, url: &Url) {
    let content = &mut page.content;
    let stated = std::mem::take(&mut content.dates);
    let language = content.language.clone();
    let locale = Locale::new(&language, &stated.language_tag);
    if let Some(selected) = &stated.selected {
        match read(selected, locale) {
            Some(date) => {
                content.meta.retain(|(name, _)| name != "date");
                return content.offer_date(&date);
            }
            None => page.warnings.push(UNREAD.to_owned()),
        }
    }
    // What the owner marked is shown as written.
    let marked = content.meta.iter().find(|(name, _)| name == "date");
    let marked = marked.filter(|(_, date)| text::iso_date(date).is_none());
    let date = match marked {
        Some((_, date)) => read(date, locale).or_else(|| first(&stated.published, locale)),
        None => find(content, &stated, locale, url),
    };
    let is_marked = content.meta.iter().any(|(name, _)| name == "date");
    match (date, address::month(url.path())) {
        (None, Some(month)) if !is_marked => content.set_date(&month),
        (date, _) => content.offer_date(&date.unwrap_or_default()),
    }
}

/// From the surest source to the least sure.
fn find(content: &mut Content, stated: &Statements, locale: Locale, url: &Url) -> Option<String> {
    if let Some(date) = first(&stated.published, locale) {
        return Some(date);
    }
    let byline = Byline::of(content, stated, locale);
    let found = match (byline.published, address::day(url.path())) {
        (Some(found), _) => found,
        (None, Some(date)) => return Some(date),
        (None, None) => (first(&stated.modified, locale).map(Found::unworded)).or(byline.updated)?,
    };
    content.date_wording = Some(found.wording);
    Some(found.date)
}

fn first(values: &[String], locale: Locale) -> Option<String> {
    values.iter().find_map(|value| read(value, locale))
}

/// The first date in a text that is known to state one.
fn read(value: &str, locale: Locale) -> Option<String> {
    text::iso_date(value).or_else(|| {
        let dates = printed::dates(value, locale);
        let date = dates.first()?;
        let locale = labels::language(&value[..date.span.start]).map_or(locale, Locale::of);
        Some(date.day(locale)?.to_string())
    })
}
