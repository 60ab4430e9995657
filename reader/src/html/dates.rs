//! Gathers what the markup says of a page's date.

use serde_json::Value;

use super::attributes::Attributes;
use super::tag::Class;
use crate::date::{Statements, Time};
use crate::text;

/// Of each kind of statement, no more are kept, and none that is longer.
const STATEMENTS: usize = 16;
const STATEMENT_BYTES: usize = 100;

/// How far the page has come since its top heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Progress {
    #[default]
    Opening,
    FirstParagraph,
    Past,
}

#[derive(Debug, Default)]
pub struct Dates {
    pub statements: Statements,
    progress: Progress,
    has_top_heading: bool,
    in_article: bool,
    /// Whether a lesser heading has followed the top one, as that of comments or a sidebar does.
    has_sections: bool,
}

impl Dates {
    pub fn open(&mut self, class: Class, attributes: &Attributes) {
        let is_box = matches!(
            class,
            Class::Aside | Class::Division | Class::List | Class::Section
        );
        if is_box && self.progress != Progress::Opening && self.statements.published.is_empty() {
            self.note_appendix(class, attributes);
        }
        self.in_article |= class == Class::Article;
        self.statements.has_article_lead |=
            class == Class::Paragraph && self.in_article && !self.has_top_heading;
        self.progress = match (class, self.progress) {
            // The first may be the site's name.
            (Class::Heading(1), _) if !self.has_top_heading || self.statements.times.is_empty() => {
                (self.has_top_heading, self.has_sections) = (true, false);
                (self.statements.has_comments, self.statements.has_sidebar) = (false, false);
                for time in &mut self.statements.times {
                    time.is_leading = false;
                }
                Progress::Opening
            }
            (Class::Heading(_), _) => {
                self.has_sections = true;
                Progress::Past
            }
            (Class::Paragraph, Progress::Opening) => Progress::FirstParagraph,
            (
                Class::Paragraph
                | Class::Division
                | Class::List
                | Class::Article
                | Class::Aside
                | Class::Table,
                Progress::FirstParagraph,
            ) => Progress::Past,
            (_, progress) => progress,
        };
    }

    /// Themes name the boxes that follow an article, with a heading or without.
    fn note_appendix(&mut self, class: Class, attributes: &Attributes) {
        self.statements.has_sidebar |= class == Class::Aside;
        let names = attributes
            .iter()
            .filter(|it| matches!(it.0, b"id" | b"class"));
        for word in names.flat_map(|it| it.1.split(|byte| !byte.is_ascii_alphabetic())) {
            match word {
                b"comment" | b"comments" | b"commentlist" => self.statements.has_comments = true,
                b"sidebar" | b"related" | b"widget" => self.statements.has_sidebar = true,
                _ => {}
            }
        }
    }

    /// Reads a `<time>` in the content.
    pub fn time(&mut self, attributes: &Attributes) {
        let is_late = self.statements.has_comments || self.statements.has_sidebar;
        let times = &mut self.statements.times;
        let value = attributes
            .text("datetime")
            .filter(|_| times.len() < STATEMENTS);
        let Some(value) = value.and_then(text::iso_date) else {
            return;
        };
        let says = |words: &[&str]| {
            let has =
                |word| attributes.has_word("class", word) || attributes.has_word("itemprop", word);
            words.iter().copied().any(has)
        };
        // Comments have `datePublished` too. The classes are those of hAtom and h-entry.
        let is_published = says(&["published", "dt-published", "entry-date"])
            || (!(self.has_sections || is_late)
                && (says(&["datePublished"]) || attributes.get("pubdate").is_some()));
        times.push(Time {
            value,
            is_late,
            is_leading: self.progress != Progress::Past,
            is_published: is_published && !times.iter().any(|it| it.is_published),
            is_updated: !is_published && says(&["updated", "dt-updated", "dateModified"]),
        });
    }

    /// Reads a `<meta>`, whose `name` is in lower case.
    pub fn meta(&mut self, name: &str, value: &str) {
        let list = match name {
            "article:published_time"
            | "og:published_time"
            | "datepublished"
            | "date"
            | "pubdate"
            | "publishdate"
            | "dc.date"
            | "dc.date.issued"
            | "dc.date.created"
            | "dcterms.date"
            | "dcterms.issued"
            | "dcterms.created"
            | "citation_date"
            | "citation_publication_date" => &mut self.statements.published,
            "article:modified_time"
            | "og:updated_time"
            | "datemodified"
            | "dc.date.modified"
            | "dcterms.modified" => &mut self.statements.modified,
            _ => return,
        };
        add(list, value);
    }

    /// Reads the dates of the thing that JSON-LD describes, and not of those that it refers to.
    pub fn linked_data(&mut self, data: &Value) {
        let thing = match data.get("@graph").unwrap_or(data) {
            Value::Array(things) => return things.iter().for_each(|it| self.linked_data(it)),
            thing => thing,
        };
        let text = |key| thing.get(key).and_then(Value::as_str);
        if !matches!(
            text("@type"),
            Some("Comment" | "Review" | "WebSite" | "ImageObject")
        ) {
            let Statements {
                published,
                modified,
                ..
            } = &mut self.statements;
            add(published, text("datePublished").unwrap_or_default());
            add(modified, text("dateModified").unwrap_or_default());
        }
    }
}

fn add(list: &mut Vec<String>, value: &str) {
    if list.len() < STATEMENTS && (1..=STATEMENT_BYTES).contains(&value.len()) {
        list.push(text::clean(value));
    }
}
