//! Reads Markdown, as the HTML that it stands for, and its YAML or TOML front matter.

use foldhash::HashMap;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use url::Url;
use yaml_rust2::{Yaml, YamlLoader};

use crate::content::Values;
use crate::html::{self, Selectors};
use crate::{Page, Refusal, language, text};

pub fn read(source: &str, url: &str) -> Result<Page, Refusal> {
    let (fields, body) = split_front_matter(source)?;
    let markup = format!("<!doctype html><main>{}", body_to_html(body));
    let url = Url::parse(url).map_err(Refusal::damaged)?;
    let mut page = html::read(&markup, &url, &Selectors::default(), None)?;

    let content = &mut page.content;
    let mut tags = Vec::new();
    for (name, value) in fields {
        match name.to_lowercase().as_str() {
            "title" => content.title = text::clean(&value),
            "description" | "summary" => content.description = text::clean(&value),
            "date" => content.offer_date(&value),
            "lang" | "language" => {
                content.language = language::primary_subtag(&value).unwrap_or_default()
            }
            "tags" => tags.push(("tags".to_owned(), value)),
            "draft" | "noindex" => page.noindex |= value == "true",
            "published" => page.noindex |= value == "false",
            _ => {}
        }
    }
    content.add_values(Vec::new(), tags, Vec::new());
    Ok(page)
}

/// The HTML that a Markdown file stands for, without its front matter.
pub fn markdown_to_html(source: &str) -> String {
    body_to_html(split_front_matter(source).map_or(source, |(_, body)| body))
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

/// The front matter's plain values, with one for each item of a list, and the rest of the file.
fn split_front_matter(source: &str) -> Result<(Values, &str), Refusal> {
    let mut lines = source.split_inclusive('\n');
    let opening = lines.next().unwrap_or_default();
    let fence = opening.trim_end();
    let mut end = opening.len();
    for line in lines.take_while(|_| matches!(fence, "---" | "+++")) {
        if line.trim_end() == fence {
            let matter = &source[opening.len()..end];
            let fields = match fence {
                "---" => yaml_fields(matter)?,
                _ => Some(toml_fields(matter)?),
            };
            return Ok(fields.map_or((Vec::new(), source), |f| (f, &source[end + line.len()..])));
        }
        end += line.len();
    }
    Ok((Vec::new(), source))
}

/// `None` if it is not a map, and so is text between two rules.
fn yaml_fields(matter: &str) -> Result<Option<Values>, Refusal> {
    let documents = YamlLoader::load_from_str(matter).map_err(faulty)?;
    let Some(Yaml::Hash(map)) = documents.first() else {
        return Ok(None);
    };
    let mut fields = Vec::new();
    for (name, value) in map {
        let items = value
            .as_vec()
            .map_or(std::slice::from_ref(value), Vec::as_slice);
        for item in items {
            let value = match item {
                Yaml::String(text) | Yaml::Real(text) => text.clone(),
                Yaml::Integer(number) => number.to_string(),
                Yaml::Boolean(truth) => truth.to_string(),
                _ => continue,
            };
            fields.push((name.as_str().unwrap_or_default().to_owned(), value));
        }
    }
    Ok(Some(fields))
}

fn toml_fields(matter: &str) -> Result<Values, Refusal> {
    let table: toml::Table = matter.parse().map_err(faulty)?;
    let mut fields = Vec::new();
    for (name, value) in &table {
        let items = value
            .as_array()
            .map_or(std::slice::from_ref(value), Vec::as_slice);
        for item in items {
            let value = item
                .as_str()
                .map_or_else(|| item.to_string(), str::to_owned);
            fields.push((name.clone(), value));
        }
    }
    Ok(fields)
}

/// Front matter may say that the page is a draft, so the page is not read without it.
fn faulty(error: impl std::fmt::Display) -> Refusal {
    Refusal::FrontMatter(text::shorten(&text::clean(&error.to_string()), 200).to_owned())
}
