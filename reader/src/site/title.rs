//! Gives a page a title without the site's name, and never a blank one.

use percent_encoding::percent_decode_str;
use timra_engine::document::{Role, Section};

use super::sample::{Repeats, Trait};
use crate::{Kind, Page, text};

const TITLE_BYTES: usize = 300;
/// The share of a site's pages on which one end of the title is the site's name.
const NAME_SHARE: f32 = 0.5;
const SEPARATORS: [&str; 14] = [
    " | ", " - ", " – ", " — ", " · ", " • ", " :: ", " » ", " « ", " / ", " : ", ": ", " (", " [",
];

/// Each way to cut a title, as what might be the site's name and what would be left.
pub fn cuts(title: &str) -> impl Iterator<Item = (&str, &str)> {
    let title = text::shorten(title, 2 * TITLE_BYTES);
    let places = title.match_indices([' ', ':']).map(|(place, _)| place);
    places
        .filter_map(move |place| {
            let separator = SEPARATORS
                .iter()
                .find(|s| title[place..].starts_with(**s))?;
            let (before, after) = (&title[..place], &title[place + separator.len()..]);
            let suffix = (&title[place..], before);
            let prefix = (&title[..place + separator.len()], after);
            Some([
                Some(suffix),
                (!separator.ends_with(['(', '['])).then_some(prefix),
            ])
        })
        .flatten()
        .flatten()
        .filter(|(_, rest)| !rest.trim().is_empty())
}

pub fn traits(title: &str) -> impl Iterator<Item = Trait> {
    let names = cuts(title).map(|(name, _)| name);
    names.chain([title]).map(Trait::title)
}

pub fn choose(page: &Page, sections: &[Section], repeats: &Repeats) -> String {
    let written = page.content.title.as_str();
    let headings = sections.iter().filter_map(|section| match section.role {
        Role::Heading(level) => Some((level, section.heading.as_str())),
        _ => None,
    });
    let heading = headings.min_by_key(|&(level, _)| level).map(|it| it.1);
    let title = match page.kind {
        _ if page.content.title_is_final => written,
        Kind::Html => of_html(written, heading, repeats),
        _ if is_blank(written, repeats) => heading.unwrap_or(written),
        _ => written,
    };
    match shorten(title) {
        "" => from_address(&page.url),
        title => title.to_owned(),
    }
}

pub fn shorten(title: &str) -> &str {
    text::shorten(title, TITLE_BYTES)
}

/// Whether a text is empty, or only the site's name.
fn is_blank(text: &str, repeats: &Repeats) -> bool {
    text.is_empty() || repeats.share(Trait::title(text)) >= NAME_SHARE
}

/// The title of a page with this `<title>` and top heading.
pub fn of_html<'a>(written: &'a str, heading: Option<&'a str>, repeats: &Repeats) -> &'a str {
    if is_blank(written, repeats) {
        return heading.unwrap_or(written);
    }
    let named = cuts(written).filter(|&(name, rest)| {
        // A part of a site may have a name of its own, which the heading then goes without.
        is_blank(name, repeats)
            || (heading == Some(rest.trim()) && repeats.share(Trait::title(name)) > 0.0)
    });
    let shortest = named
        .map(|(_, rest)| rest.trim())
        .min_by_key(|rest| rest.len());
    // A wiki puts the page's identifier before its own name, as in "news:fees [Wiki]".
    let is_identifier = |rest: &str| {
        !rest.contains(char::is_uppercase)
            && written
                .strip_prefix(rest)
                .is_some_and(|it| it.starts_with(" ["))
    };
    if let Some(heading) = heading.filter(|_| shortest.is_some_and(is_identifier)) {
        return heading;
    }
    // "Tea: green" and "Tea: black" name no site, if their headings say the same.
    shortest
        .filter(|_| heading != Some(written))
        .unwrap_or(written)
}

/// The name of the file or folder, or else of the host.
pub fn from_address(url: &str) -> String {
    let path = url.split('?').next().unwrap_or(url);
    let names = path.rsplit('/').map(|name| match Kind::of_path(name) {
        Some(_) => name.rsplit_once('.').map_or(name, |(stem, _)| stem),
        None => name,
    });
    let mut titles = names.filter(|&name| name != "index").map(|name| {
        let name = percent_decode_str(name).decode_utf8_lossy();
        text::clean(&name.replace(['_', '-'], " "))
    });
    match titles.find(|title| !title.is_empty()) {
        // Folders and records are read at a host that does not exist.
        Some(title) if !title.ends_with(".invalid") => title,
        _ => "Home".to_owned(),
    }
}
