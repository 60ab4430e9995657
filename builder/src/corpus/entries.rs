//! The results that an owner writes by hand.

use anyhow::Result;
use timra_engine::document::{Document, Paragraph, Section};
use timra_reader::{Options, Reader, Record, SiteProfile, clean};

use crate::config::{Entry, SourceConfig};

/// A document in the language of `entry`, so that the entry's words are stemmed as a page's are.
pub fn blank_document(entry: &Entry) -> Result<Document> {
    let record = Record {
        title: Some(entry.title.clone()),
        text: Some(entry.description.clone()),
        ..Record::default()
    };
    let reader = Reader::new(Options::default())?;
    let page = reader.read_record(record, &SourceConfig::default().local_root())?;
    Ok(Document {
        language: SiteProfile::default().document(&page).language,
        ..Document::default()
    })
}

/// Gives a document the owner's title, and the owner's description before its own text.
pub fn describe(document: &mut Document, entry: &Entry) {
    document.title = clean(&entry.title);
    let text = clean(&entry.description);
    if !text.is_empty() {
        let section = Section {
            paragraphs: vec![Paragraph { text, weight: None }],
            ..Section::default()
        };
        document.sections.insert(0, section);
    }
}
