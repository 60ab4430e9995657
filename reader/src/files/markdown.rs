//! Reads Markdown, as the HTML that it stands for, and what its front matter says.

use foldhash::HashMap;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use url::Url;

use crate::html::{self, Selectors};
use crate::{Page, Refusal, front_matter, language, text};

pub fn read(source: &str, url: &str) -> Result<Page, Refusal> {
    let (fields, body) = front_matter::split(source)?;
    let markup = format!("<!doctype html><main>{}", body_to_html(body));
    let url = Url::parse(url).map_err(Refusal::damaged)?;
    let mut page = html::read(&markup, &url, &Selectors::default(), None)?;
    page.noindex |= front_matter::is_unpublished(&fields);

    let content = &mut page.content;
    let mut tags = Vec::new();
    for (name, value) in fields {
        match name.to_lowercase().as_str() {
            "title" => content.title = text::clean(&value),
            "description" | "summary" => content.description = text::clean(&value),
            "keywords" | "author" | "authors" => content.keywords.push(text::clean(&value)),
            "date" => content.offer_date(&value),
            "lang" | "language" => {
                content.language = language::primary_subtag(&value).unwrap_or_default()
            }
            "tags" => tags.push(("tags".to_owned(), value)),
            _ => {}
        }
    }
    content.add_values(Vec::new(), tags, Vec::new());
    Ok(page)
}

/// The HTML that a Markdown file stands for, without its front matter.
pub fn markdown_to_html(source: &str) -> String {
    body_to_html(front_matter::split(source).map_or(source, |(_, body)| body))
}

fn body_to_html(body: &str) -> String {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_DEFINITION_LIST;
    let mut markup = String::new();
    pulldown_cmark::html::push_html(
        &mut markup,
        with_heading_ids(Parser::new_ext(body, options)),
    );
    markup
}

/// Names each heading as GitHub does, and as most tools that show Markdown do.
fn with_heading_ids(parser: Parser<'_>) -> impl Iterator<Item = Event<'_>> {
    let mut events: Vec<Event> = parser.collect();
    let mut uses: HashMap<String, usize> = HashMap::default();
    let mut rest = events.as_mut_slice();
    while let [event, after @ ..] = rest {
        if let Event::Start(Tag::Heading { id: id @ None, .. }) = event {
            let name = slug(after);
            let earlier = uses.entry(name.clone()).or_default();
            *id = Some(match *earlier {
                0 => name.into(),
                number => format!("{name}-{number}").into(),
            });
            *earlier += 1;
        }
        rest = after;
    }
    events.into_iter()
}

/// The name for the heading that `events` start inside of.
fn slug(events: &[Event]) -> String {
    let mut words = String::new();
    for event in events {
        match event {
            Event::Text(text) | Event::Code(text) => words.push_str(text),
            Event::End(TagEnd::Heading(_)) => break,
            _ => {}
        }
    }
    let words = text::clean(&words).to_lowercase().replace(' ', "-");
    words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
}
