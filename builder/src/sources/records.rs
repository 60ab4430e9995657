//! JSON Lines records, for content that lives in a CMS or a database.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rayon::prelude::*;
use serde_json::{Map, Value};
use timra_engine::analysis::number;
use timra_reader::{Reader, Record, Refusal, limits};
use url::Url;

use super::source::Source;
use crate::config::SourceConfig;
use crate::intake::{Cause, Omission, Sink};
use crate::job::Job;
use crate::problem::Problem;

const EXAMPLE: &str =
    r#"write one object a line, as in {"url": "/a", "title": "A", "text": "..."}"#;

pub struct Records<'a> {
    config: &'a SourceConfig,
    /// `-` is standard input.
    path: &'a Path,
    /// Read in place of standard input.
    given: Option<&'a File>,
    root: Url,
    reader: Reader,
}

impl<'a> Records<'a> {
    pub fn open(job: &'a Job, config: &'a SourceConfig, path: &'a Path) -> Result<Self> {
        Ok(Self {
            config,
            path,
            given: job.records.as_ref(),
            root: config.local_root(),
            reader: Reader::new(config.reader_options())?,
        })
    }

    fn name(&self) -> String {
        match (self.config.is_piped(), self.given) {
            (true, Some(_)) => "the given list".to_owned(),
            (true, None) => "standard input".to_owned(),
            (false, _) => self.path.display().to_string(),
        }
    }

    fn input(&self) -> io::Result<impl BufRead + Send> {
        let input: Box<dyn Read + Send> = match (self.config.is_piped(), self.given) {
            (true, Some(file)) => Box::new(file),
            (true, None) => Box::new(io::stdin()),
            (false, _) => Box::new(File::open(self.path)?),
        };
        // Windows tools write a byte order mark, and PowerShell writes UTF-16.
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoded = decoder.utf8_passthru(true).strip_bom(true).build(input);
        Ok(BufReader::with_capacity(1 << 16, decoded))
    }

    fn read_line(&self, number: usize, line: &[u8], sink: &Sink) -> Result<()> {
        if line.trim_ascii().is_empty() {
            return Ok(());
        }
        match parse(line, &self.root) {
            Ok((url, ..)) if !sink.wants(self.config, &url) => {}
            Ok((url, record, numbers)) => match self.reader.read_record(record, &url) {
                Ok(page) => {
                    let has_date =
                        |values: &[(String, String)]| values.iter().any(|(name, _)| name == "date");
                    if has_date(&page.content.meta) && !has_date(&page.content.sort) {
                        sink.warn(format!("some records in {} cannot be sorted by date; write each date as 2026-01-31", self.name()));
                    }
                    sink.record(self.config, page, numbers)?;
                }
                Err(refusal) => sink.refused(self.config, &url, &refusal),
            },
            Err(problem) => {
                let place = format!("{}, line {number}", self.name());
                let omission = Omission::new(self.config, &place, Cause::Unusable, "bad record");
                sink.omit(omission.fault(problem));
            }
        }
        Ok(())
    }
}

impl Source for Records<'_> {
    fn read(&mut self, sink: &Sink) -> Result<()> {
        let failure = || format!("cannot read the records in {}", self.name());
        let mut input = self.input().with_context(failure)?;
        if input
            .fill_buf()
            .with_context(failure)?
            .trim_ascii_start()
            .starts_with(b"[")
        {
            sink.blame(Problem::Unreadable {
                path: self.name().to_string(),
            });
            bail!(
                "{} is one JSON array; {EXAMPLE}, which `jq -c '.[]'` does",
                self.name()
            );
        }
        let lines = std::iter::from_fn(|| next_line(&mut input).transpose());
        (lines.zip(1..).par_bridge()).try_for_each(|(line, number)| {
            self.read_line(number, &line.with_context(failure)?, sink)
        })
    }
}

/// The next line. Of one that is too long, only enough is kept to show that it is.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input
        .take(limits::DOCUMENT_BYTES as u64 + 1)
        .read_until(b'\n', &mut line)?;
    if line.len() > limits::DOCUMENT_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then_some(line))
}

type Pairs = Vec<(String, String)>;

/// The record on a line with its [`fractions`], or what is wrong with it.
fn parse(line: &[u8], root: &Url) -> Result<(Url, Record, Pairs), String> {
    if line.len() > limits::DOCUMENT_BYTES {
        return Err(Refusal::TooLarge.to_string());
    }
    let line = std::str::from_utf8(line).map_err(|_| "not valid UTF-8; save the file as UTF-8")?;
    // Files that were joined end to end have a byte order mark at each joint.
    let mut fields = match serde_json::from_str(line.trim_start_matches('\u{feff}').trim_end()) {
        Ok(Value::Object(fields)) => fields,
        Ok(_) => return Err(format!("not a JSON object; {EXAMPLE}")),
        Err(error) => {
            return Err(format!(
                "not valid JSON at column {}; {EXAMPLE}",
                error.column()
            ));
        }
    };
    let url = take_text(&mut fields, "url")?.filter(|url| !url.trim().is_empty());
    let url = url.ok_or_else(|| format!("no \"url\"; {EXAMPLE}"))?;
    let is_usable = |url: &Url| matches!(url.scheme(), "http" | "https");
    let url = root.join(&url).ok().filter(is_usable).ok_or(
        "its \"url\" is not a web address; write one such as \"/a\" or \"https://example.com/a\"",
    )?;
    if url.as_str().len() > limits::URL_BYTES {
        return Err(format!(
            "its \"url\" is longer than {} bytes; shorten it",
            limits::URL_BYTES
        ));
    }
    let has_body = fields.contains_key("text") || fields.contains_key("html");
    let numbers = fractions(&fields);
    let record = Record {
        title: take_text(&mut fields, "title")?,
        text: take_text(&mut fields, "text")?,
        html: take_text(&mut fields, "html")?,
        language: take_text(&mut fields, "language")?,
        meta: take_values(&mut fields, "meta", |items| vec![items.join(", ")])?,
        filters: take_values(&mut fields, "filters", |items| items)?,
        sort: take_values(&mut fields, "sort", |items| vec![items.join(", ")])?,
    };
    // Text under another name would be lost in silence.
    if !has_body && !fields.is_empty() {
        let names: Vec<&str> = fields.keys().take(8).map(String::as_str).collect();
        let names = names.join("\", \"");
        return Err(format!(
            "no \"text\" or \"html\", but \"{names}\"; rename the one that holds the content"
        ));
    }
    Ok((url, record, numbers))
}

/// The meta, filter and sort values that are JSON numbers which a language with a decimal comma
/// would read otherwise, such as 1.234.
fn fractions(fields: &Map<String, Value>) -> Pairs {
    let objects = ["meta", "filters", "sort"].into_iter();
    let mut found = Vec::new();
    for (name, value) in objects
        .filter_map(|it| fields.get(it)?.as_object())
        .flatten()
    {
        let items = value
            .as_array()
            .map_or(std::slice::from_ref(value), Vec::as_slice);
        let texts = items
            .iter()
            .filter_map(Value::as_f64)
            .map(|it| it.to_string());
        let ambiguous = texts.filter(|it| number::parse(it, true) != number::plain(it));
        found.extend(ambiguous.map(|text| (timra_reader::clean(name), text)));
    }
    found
}

fn take_text(fields: &mut Map<String, Value>, name: &str) -> Result<Option<String>, String> {
    plain(fields.remove(name).unwrap_or_default(), name)
}

/// The object under `name`, as pairs. `of_list` makes the values for a list.
fn take_values(
    fields: &mut Map<String, Value>,
    name: &str,
    of_list: fn(Vec<String>) -> Vec<String>,
) -> Result<Vec<(String, String)>, String> {
    let object = match fields.remove(name).unwrap_or_default() {
        Value::Object(object) => object,
        // PHP writes an empty map as an empty list.
        Value::Array(items) if items.is_empty() => Map::new(),
        Value::Null => Map::new(),
        _ => {
            return Err(format!(
                "\"{name}\" is not an object; write it as {{\"name\": \"value\"}}"
            ));
        }
    };
    let mut pairs = Vec::new();
    for (key, value) in object {
        let items = match value {
            Value::Array(items) => items,
            single => vec![single],
        };
        let items = items
            .into_iter()
            .filter_map(|item| plain(item, &key).transpose());
        let values = of_list(items.collect::<Result<_, _>>()?);
        pairs.extend(values.into_iter().map(|value| (key.clone(), value)));
    }
    Ok(pairs)
}

fn plain(value: Value, name: &str) -> Result<Option<String>, String> {
    match value {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text)),
        // Exports from a spreadsheet write 12 as 12.0, which must not be a second filter value.
        Value::Number(number) if number.is_f64() => Ok(number.as_f64().map(|it| it.to_string())),
        Value::Number(_) | Value::Bool(_) => Ok(Some(value.to_string())),
        Value::Array(_) | Value::Object(_) => Err(format!(
            "\"{name}\" holds a list or an object; give it a string or a number"
        )),
    }
}
