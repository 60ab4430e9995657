//! What a page says about itself: title, description, keywords, date, language and directions to robots.

use super::attributes::Attributes;
use super::dates::Dates;
use super::tag::Class;
use crate::{Content, language, text};

/// A page that waits longer than this many seconds before it moves on is there to be read.
const PROMPT_REFRESH: u32 = 10;

/// The first of each kind of statement in a page.
#[derive(Debug, Default)]
pub struct Head {
    pub base: Option<String>,
    pub canonical: Option<String>,
    pub refresh: Option<String>,
    pub noindex: bool,
    pub nofollow: bool,
    title: Option<String>,
    description: Option<String>,
    keywords: Option<String>,
    authors_and_tags: Vec<String>,
    language: Option<String>,
    dates: Dates,
    social_title: Option<String>,
    social_description: Option<String>,
    social_language: Option<String>,
    /// The names of its version of a manual, with commas between them.
    version: Option<String>,
    /// Whether the open `<script>` holds JSON-LD.
    in_linked_data: bool,
}

impl Head {
    pub fn open(&mut self, class: Class, attributes: &Attributes) {
        self.dates.open(class, attributes);
        match class {
            Class::Html | Class::Body => {
                let tag = attributes.text("lang").or(attributes.text("xml:lang"));
                self.declare_language(tag.unwrap_or_default());
            }
            Class::Base => offer(&mut self.base, attributes.text("href")),
            Class::Link if attributes.has_word("rel", "canonical") => {
                offer(&mut self.canonical, attributes.text("href"));
            }
            Class::Script => {
                self.in_linked_data = attributes.has_word("type", "application/ld+json");
            }
            _ => {}
        }
    }

    fn declare_language(&mut self, tag: &str) {
        if self.language.is_none() {
            self.language = language::primary_subtag(tag);
            tag.clone_into(&mut self.dates.statements.language_tag);
        }
    }

    /// Reads a `<time>` in the content.
    pub fn time(&mut self, attributes: &Attributes) {
        self.dates.time(attributes);
    }

    /// Reads the whole text of an element that is not shown.
    pub fn text(&mut self, class: Class, raw: &[u8]) {
        match class {
            Class::Title => offer(&mut self.title, Some(text::clean_bytes(raw))),
            Class::Script if self.in_linked_data => {
                let data = serde_json::from_slice(raw).unwrap_or_default();
                self.dates.linked_data(&data);
            }
            _ => {}
        }
    }

    /// Reads a `<meta>`. Of one that is not public, only the directions count.
    pub fn meta(&mut self, attributes: &Attributes, is_public: bool) {
        let Some(value) = attributes.text("content") else {
            return;
        };
        let key = ["http-equiv", "name", "property", "itemprop"]
            .into_iter()
            .find_map(|attribute| Some((attribute, attributes.text(attribute)?)));
        let Some((attribute, name)) = key else {
            return;
        };
        match name.trim().to_ascii_lowercase().as_str() {
            "refresh" if attribute == "http-equiv" => {
                offer(&mut self.refresh, refresh_target(value));
            }
            "robots" | "timra" => {
                let says = |word| attributes.has_word("content", word);
                self.noindex |= says("noindex") || says("none");
                self.nofollow |= says("nofollow") || says("none");
            }
            _ if !is_public => {}
            "description" => offer(&mut self.description, Some(text::clean(value))),
            "og:description" => offer(&mut self.social_description, Some(text::clean(value))),
            "keywords" => offer(&mut self.keywords, Some(text::clean(value))),
            "author" | "dc.creator" | "citation_author" | "article:tag" => {
                self.authors_and_tags.push(text::clean(value));
            }
            "docsearch:version" => offer(&mut self.version, Some(value)),
            "og:title" => offer(&mut self.social_title, Some(text::clean(value))),
            "content-language" | "dc.language" => self.declare_language(value),
            "og:locale" => offer(&mut self.social_language, language::primary_subtag(value)),
            name => self.dates.meta(name, value),
        }
    }

    pub fn has_title(&self) -> bool {
        self.title.is_some() || self.social_title.is_some()
    }

    /// Fills in what the owner's marks have left open.
    pub fn describe(self, content: &mut Content) {
        if !content.title_is_final {
            content.title = self.title.or(self.social_title).unwrap_or_default();
        }
        let description = self.description.or(self.social_description);
        content.description = description.unwrap_or_default();
        if content.filters.iter().all(|(name, _)| name != "version") {
            let names = self.version.iter().flat_map(|names| names.split(','));
            let filters = names.map(|name| ("version".to_owned(), name.to_owned()));
            content.add_values(Vec::new(), filters.collect(), Vec::new());
        }
        content.keywords = self.authors_and_tags;
        content.keywords.extend(self.keywords);
        content.language = self.language.or(self.social_language).unwrap_or_default();
        let selected = content.dates.selected.take();
        content.dates = self.dates.statements;
        content.dates.selected = selected;
    }
}

fn offer(slot: &mut Option<String>, value: Option<impl Into<String>>) {
    if slot.is_none() {
        *slot = value.map(Into::into).filter(|value| !value.is_empty());
    }
}

/// The address in a prompt refresh, by the standard's "shared declarative refresh steps".
fn refresh_target(value: &str) -> Option<&str> {
    let value = value.trim_start();
    let rest = value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let delay = &value[..value.len() - rest.len()];
    let seconds = match delay.split('.').next()? {
        "" if !delay.is_empty() => 0,
        whole => whole.parse::<u32>().ok()?,
    };
    if seconds > PROMPT_REFRESH || !rest.starts_with([';', ',', ' ', '\t', '\n']) {
        return None;
    }
    let rest = rest.trim_start();
    let rest = rest.strip_prefix([';', ',']).unwrap_or(rest).trim_start();
    let address = match rest.split_once('=') {
        Some((key, address)) if key.trim_end().eq_ignore_ascii_case("url") => address.trim_start(),
        _ => rest,
    };
    match address.chars().next()? {
        quote @ ('"' | '\'') => address[1..].split(quote).next(),
        _ => Some(address),
    }
}
