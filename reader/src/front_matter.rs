//! The YAML or TOML at the top of a Markdown or HTML file.

use foldhash::HashMap;
use yaml_rust2::parser::Parser;
use yaml_rust2::{Event, Yaml, YamlLoader};

use crate::content::Values;
use crate::{Refusal, text};

/// The most memory that YAML may take once its aliases are copied out, and its deepest nesting.
const YAML_BYTES: usize = 64 << 20;
const YAML_DEPTH: usize = 100;

/// The front matter's plain values, with one for each item of a list, and the rest of the file.
pub fn split(source: &str) -> Result<(Values, &str), Refusal> {
    // Hugo allows blank lines above it.
    let text = source.trim_start_matches(['\r', '\n']);
    if !text.starts_with(['-', '+']) {
        return Ok((Vec::new(), source));
    }
    let mut lines = text.split_inclusive('\n');
    let opening = lines.next().unwrap_or_default();
    let fence = opening.trim_end();
    let mut end = opening.len();
    for line in lines.take_while(|_| matches!(fence, "---" | "+++")) {
        if line.trim_end() == fence || (fence == "---" && line.trim_end() == "...") {
            let matter = &text[opening.len()..end];
            let fields = match fence {
                "---" => yaml_fields(matter)?,
                _ => Some(toml_fields(matter)?),
            };
            return Ok(fields.map_or((Vec::new(), source), |f| (f, &text[end + line.len()..])));
        }
        end += line.len();
    }
    Ok((Vec::new(), source))
}

/// Whether the fields keep their page from being published or searched.
pub fn is_unpublished(fields: &Values) -> bool {
    fields
        .iter()
        .any(|(name, value)| match name.to_lowercase().as_str() {
            "draft" | "noindex" => truth(value) == Some(true),
            "published" => truth(value) == Some(false),
            _ => false,
        })
}

/// What a value says as a switch. Jekyll and Hugo take the words of YAML 1.1 too.
fn truth(value: &str) -> Option<bool> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// `None` if it is not a map, and so is text between two rules.
fn yaml_fields(matter: &str) -> Result<Option<Values>, Refusal> {
    check_yaml_size(matter)?;
    let documents = YamlLoader::load_from_str(matter).map_err(faulty)?;
    let map = match documents.first() {
        Some(Yaml::Hash(map)) => map,
        // Jekyll processes only files with front matter, so many have an empty one.
        None => return Ok(Some(Vec::new())),
        Some(_) => return Ok(None),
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

/// The loader recurses and copies each alias, and HTML is not read in a child process.
fn check_yaml_size(matter: &str) -> Result<(), Refusal> {
    let mut parser = Parser::new_from_str(matter);
    let (mut size, mut open, mut anchors) = (0, Vec::new(), HashMap::default());
    while size <= YAML_BYTES && open.len() <= YAML_DEPTH {
        let start = size;
        size += size_of::<Yaml>();
        let ended = match parser.next_token().map_err(faulty)?.0 {
            Event::StreamEnd => return Ok(()),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, start));
                None
            }
            Event::SequenceEnd | Event::MappingEnd => open.pop(),
            Event::Scalar(text, _, anchor, _) => {
                size += text.len();
                Some((anchor, start))
            }
            Event::Alias(anchor) => {
                size += anchors.get(&anchor).unwrap_or(&0);
                None
            }
            _ => None,
        };
        // The loader keeps a copy of each node that has an anchor.
        if let Some((anchor @ 1.., start)) = ended {
            anchors.insert(anchor, size - start);
            size += size - start;
        }
    }
    Err(faulty("it nests or repeats itself too much"))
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
