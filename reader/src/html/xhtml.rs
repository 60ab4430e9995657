//! What an HTML parser must be told of XML.

use super::tag::{Tag, VOID};

/// Whether a browser would parse the document at `path` as XML.
pub fn is_xhtml(path: &str, content_type: Option<&str>) -> bool {
    match content_type {
        Some(value) => value.to_ascii_lowercase().contains("application/xhtml+xml"),
        None => path.to_ascii_lowercase().ends_with(".xhtml"),
    }
}

/// Whether it is a news feed. Exports of a CMS save theirs as `feed/index.html`.
pub fn is_feed(markup: &str) -> bool {
    let mut tags = markup.split('<').skip(1);
    let root = tags.find(|tag| !tag.starts_with(['?', '!']));
    let name = root.and_then(|tag| tag.split(|it: char| it.is_whitespace() || it == '>').next());
    matches!(name, Some("rss" | "feed" | "rdf:RDF"))
}

/// Gives each element such as `<script/>` an end tag. In HTML it would run to the end of the page.
pub fn with_end_tags(xhtml: &str) -> String {
    let mut html = String::with_capacity(xhtml.len());
    // XML allows no `<` inside a tag.
    for piece in xhtml.split_inclusive('<') {
        match empty_element(piece).filter(|_| !html.is_empty()) {
            Some((name, tag, rest)) => html.extend([tag, "></", name, ">", rest]),
            None => html.push_str(piece),
        }
    }
    html
}

/// The name, the name with its attributes, and what follows, of a tag that closes itself.
fn empty_element(after_bracket: &str) -> Option<(&str, &str, &str)> {
    let (tag, rest) = after_bracket.split_once('>')?;
    let tag = tag.strip_suffix('/')?;
    let name = tag.split(char::is_whitespace).next()?;
    let needs_end = name.starts_with(char::is_alphabetic) && !Tag::html(name.as_bytes()).is(VOID);
    needs_end.then_some((name, tag, rest))
}
