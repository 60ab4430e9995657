//! The reader through its public interface. Files and sources are tested with the binary.

mod content;
mod dates;
mod encodings;
mod front_matter;
mod hidden;
mod limits;
mod links;
mod marks;
mod moved;
mod office;
mod sections;
mod site;
mod themes;
mod warc;

use timra_engine::document::{Document, Role};
use timra_reader::{Options, Page, Reader, SiteProfile};
use url::Url;

fn url(path: &str) -> Url {
    Url::parse("https://example.org/guide/")
        .unwrap()
        .join(path)
        .unwrap()
}

fn page(html: &str) -> Page {
    Reader::default()
        .read(html.as_bytes(), &url("a.html"), None)
        .unwrap()
}

fn document(html: &str) -> Document {
    SiteProfile::default().document(&page(html))
}

/// The headings and paragraphs of a document, with `|` between them.
fn words(document: &Document) -> String {
    let texts = document.sections.iter().flat_map(|section| {
        let heading = (section.role != Role::Label).then_some(&*section.heading);
        heading
            .into_iter()
            .chain(section.paragraphs.iter().map(|it| &*it.text))
    });
    texts.collect::<Vec<_>>().join("|")
}

fn text(html: &str) -> String {
    words(&document(html))
}

/// The page as the streaming parser reads it, which must be as the full one does.
fn page_by_both(html: &str) -> Page {
    let reader = Reader::new(Options {
        exclude: vec!["no-such".to_owned()],
        ..Options::default()
    });
    let full = reader.unwrap().read(html.as_bytes(), &url("a.html"), None);
    assert_eq!(full, Ok(page(html)), "{html}");
    page(html)
}

fn pairs(values: &[(String, String)]) -> Vec<String> {
    values
        .iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect()
}
