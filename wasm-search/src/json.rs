//! The engine's values as JSON, without the formatting machinery that would add a third to the download.

use alloc::string::String;

use timra_engine::format::bytes::push_number;
use timra_engine::search::{ColumnRole, Hit, Index, SearchResult, Want};

/// The base URL, and the names of the filters and sort fields.
pub fn settings(index: &Index) -> String {
    let mut json = Json::default();
    json.open("{").key("baseUrl").string(index.base_url());
    for (name, role) in [("filters", ColumnRole::Filter), ("sorts", ColumnRole::Sort)] {
        json.key(name).open("[");
        index.fields(role).for_each(|field| _ = json.string(field));
        json.close("]");
    }
    json.close("}");
    json.0
}

/// An array of `[id, file, start, length]`.
pub fn wants(wants: &[Want]) -> String {
    let mut json = Json::default();
    json.open("[");
    for want in wants {
        json.open("[").number(want.id.0).string(&want.file);
        json.number(want.start).number(want.length).close("]");
    }
    json.close("]");
    json.0
}

/// `Result` of `timra.d.ts`.
#[inline(never)]
pub fn result(result: &SearchResult) -> String {
    let mut json = Json::default();
    json.open("{").key("total").number(result.total);
    json.key("totalIsExact").boolean(result.total_is_exact);
    json.key("hits").open("[");
    result.hits.iter().for_each(|it| hit(&mut json, it));
    json.close("]").key("facets").open("{");
    for facet in &result.facets {
        json.key(&facet.name).open("{");
        for (value, count) in &facet.counts {
            json.key(value).number(*count);
        }
        json.close("}");
    }
    json.close("}")
        .key("correction")
        .optional(&result.correction);
    json.key("suggestion").optional(&result.suggestion);
    json.close("}");
    json.0
}

fn hit(json: &mut Json, hit: &Hit) {
    json.open("{").key("id").number(hit.id);
    json.key("url").string(&hit.url);
    json.key("title").string(&hit.title);
    json.key("section").string(&hit.section);
    json.key("excerpt").open("[");
    for part in &hit.excerpt {
        json.open("{").key("text").string(&part.text);
        json.key("match").boolean(part.is_match).close("}");
    }
    json.close("]").key("meta").open("{");
    for (name, value) in &hit.meta {
        json.key(name).string(value);
    }
    json.close("}").key("score").decimal(hit.score);
    json.key("missing").open("[");
    for word in &hit.missing {
        json.string(word);
    }
    json.close("]").key("otherSections");
    json.number(hit.other_sections);
    json.key("otherVersions").open("[");
    for version in &hit.other_versions {
        json.open("{").key("name").string(&version.name);
        json.key("url").string(&version.url).close("}");
    }
    json.close("]}");
}

/// JSON under construction. Commas are placed for the caller.
#[derive(Default)]
struct Json(String);

impl Json {
    fn separate(&mut self) {
        if !matches!(self.0.as_bytes().last(), None | Some(b'{' | b'[' | b':')) {
            self.0.push(',');
        }
    }

    /// Starts an object or array, or writes a literal.
    fn open(&mut self, text: &str) -> &mut Self {
        self.separate();
        self.close(text)
    }

    /// Ends an object or array.
    fn close(&mut self, text: &str) -> &mut Self {
        self.0.push_str(text);
        self
    }

    fn key(&mut self, name: &str) -> &mut Self {
        self.string(name).close(":")
    }

    fn string(&mut self, text: &str) -> &mut Self {
        self.open("\"");
        for character in text.chars() {
            match character {
                '"' | '\\' => self.0.push('\\'),
                '\0'..' ' => {
                    self.0.push_str(if character < '\x10' {
                        "\\u000"
                    } else {
                        "\\u001"
                    });
                    self.0
                        .push(char::from(b"0123456789abcdef"[character as usize & 15]));
                    continue;
                }
                _ => {}
            }
            self.0.push(character);
        }
        self.close("\"")
    }

    fn optional(&mut self, text: &Option<String>) -> &mut Self {
        match text {
            Some(text) => self.string(text),
            None => self.open("null"),
        }
    }

    fn number(&mut self, number: u32) -> &mut Self {
        self.separate();
        push_number(&mut self.0, number);
        self
    }

    /// To four decimal places.
    fn decimal(&mut self, value: f32) -> &mut Self {
        self.number((value * 10_000.0) as u32).close("e-4")
    }

    fn boolean(&mut self, value: bool) -> &mut Self {
        self.open(if value { "true" } else { "false" })
    }
}
