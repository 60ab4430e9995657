//! Cuts what does not show out of a zipped office file, where the library would read it: hidden
//! shapes, all that hidden or deleted runs hold or refer to, and headers that are switched off.

use std::io::{Cursor, Read, Write};
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use office_oxide::docx::{RunProperties, StyleSheet};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::xml::{self, Step, Tag};
use crate::limits;

/// How much of a part is inflated to learn its root element.
const HEAD_BYTES: u64 = 16 << 10;
/// The root elements of the parts to cut, each after those that it depends on.
const ROOTS: [&str; 10] = [
    "settings",
    "document",
    "hdr",
    "ftr",
    "footnotes",
    "endnotes",
    "sld",
    "sldLayout",
    "sldMaster",
    "wsDr",
];

/// The file without what is hidden, if anything is.
pub fn cut(bytes: &[u8], styles: Option<&StyleSheet>) -> ZipResult<Option<Vec<u8>>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut parts = Vec::new();
    for index in 0..archive.len() {
        let head = inflate(&mut archive, index, HEAD_BYTES).unwrap_or_default();
        let rank = xml::tags(&xml::decode(&head))
            .next()
            .and_then(|root| ROOTS.iter().position(|&name| name == root.name()));
        parts.extend(rank.map(|rank| (rank, index)));
    }
    parts.sort_unstable();
    let mut cutter = Cutter {
        styles,
        has_even_headers: false,
        cited_notes: HashSet::default(),
    };
    let mut changed = HashMap::default();
    for (_, index) in parts {
        let part = inflate(&mut archive, index, limits::DECOMPRESSED_BYTES as u64)?;
        changed.extend(cutter.cut(&xml::decode(&part)).map(|rest| (index, rest)));
    }
    if changed.is_empty() {
        return Ok(None);
    }
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index)?;
        match changed.remove(&index) {
            Some(rest) => {
                writer.start_file(part.name()?, stored)?;
                writer.write_all(rest.as_bytes())?;
            }
            None => writer.raw_copy_file(part)?,
        }
    }
    Ok(Some(writer.finish()?.into_inner()))
}

fn inflate(archive: &mut ZipArchive<Cursor<&[u8]>>, index: usize, most: u64) -> ZipResult<Vec<u8>> {
    let mut bytes = Vec::new();
    archive
        .by_index(index)?
        .take(most)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// An element whose end has not been reached.
struct Open<'a> {
    tag: Tag<'a>,
    start: usize,
    is_hidden: bool,
    /// Of a paragraph or run.
    style: Option<String>,
    /// What a run says for itself about being hidden.
    vanishes: Option<bool>,
}

struct Cutter<'a> {
    styles: Option<&'a StyleSheet>,
    has_even_headers: bool,
    /// The element name and ID of each note that visible text refers to.
    cited_notes: HashSet<(String, String)>,
}

impl Cutter<'_> {
    /// The part without what is hidden, if anything is.
    fn cut(&mut self, xml: &str) -> Option<String> {
        let mut open: Vec<Open> = Vec::new();
        let mut cuts: Vec<Range<usize>> = Vec::new();
        let mut root_start = None;
        for step in xml::steps(xml) {
            match step {
                Step::Open(tag, start) => {
                    root_start.get_or_insert(start);
                    describe_ancestor(&tag, &mut open);
                    let is_hidden = self.is_hidden(&tag, &open);
                    if !is_hidden {
                        self.note(&tag, &open);
                    }
                    open.push(Open {
                        tag,
                        start,
                        is_hidden,
                        style: None,
                        vanishes: None,
                    });
                }
                Step::Close(end) => {
                    if let Some(element) = open.pop().filter(|element| element.is_hidden) {
                        cuts.truncate(cuts.partition_point(|inner| inner.start < element.start));
                        cuts.push(element.start..end);
                    }
                }
            }
        }
        // The XML declaration goes too, as it may name another encoding.
        let mut from = root_start.filter(|_| !cuts.is_empty())?;
        let mut rest = String::new();
        for cut in cuts {
            rest += &xml[from..cut.start];
            from = cut.end;
        }
        Some(rest + &xml[from..])
    }

    fn is_hidden(&self, tag: &Tag, open: &[Open]) -> bool {
        let parent = open.last().map_or("", |parent| parent.tag.name());
        match tag.name() {
            // Among properties, these speak of a paragraph mark or the like.
            "del" | "moveFrom" => !parent.ends_with("Pr"),
            "headerReference" | "footerReference" => {
                !self.has_even_headers && tag.attribute("type").as_deref() == Some("even")
            }
            name @ ("footnote" | "endnote") if open.len() == 1 => {
                let id = tag.attribute("id").unwrap_or_default().into_owned();
                tag.attribute("type").is_none_or(|kind| kind == "normal")
                    && !self.cited_notes.contains(&(name.to_owned(), id))
            }
            // A field must keep its beginning and its end.
            "rPr" | "fldChar" | "instrText" => false,
            _ if parent == "r" => self.is_in_hidden_run(open),
            _ => tag.attribute("style").is_some_and(|css| {
                css.to_ascii_lowercase()
                    .replace(' ', "")
                    .contains("visibility:hidden")
            }),
        }
    }

    fn is_in_hidden_run(&self, open: &[Open]) -> bool {
        let run = &open[open.len() - 1];
        let Some(styles) = self.styles else {
            return run.vanishes == Some(true);
        };
        let paragraph = open.iter().rfind(|element| element.tag.name() == "p");
        let properties = RunProperties {
            hidden: run.vanishes,
            style_id: run.style.as_deref().map(Into::into),
            ..RunProperties::default()
        };
        styles.effective_hidden(
            paragraph.and_then(|p| p.style.as_deref()),
            Some(&properties),
        )
    }

    /// Remembers what decides about the parts that are cut later.
    fn note(&mut self, tag: &Tag, open: &[Open]) {
        match tag.name() {
            "evenAndOddHeaders" => self.has_even_headers = tag.flag("val").unwrap_or(true),
            name @ ("footnoteReference" | "endnoteReference")
                if !open.iter().any(|element| element.is_hidden) =>
            {
                let id = tag.attribute("id").unwrap_or_default().into_owned();
                self.cited_notes.insert((name.replace("Reference", ""), id));
            }
            _ => {}
        }
    }
}

/// Applies a property to the element that it belongs to.
fn describe_ancestor(tag: &Tag, open: &mut [Open]) {
    if matches!(tag.name(), "docPr" | "cNvPr") && tag.flag("hidden") == Some(true) {
        let mut ancestors = open.iter_mut().rev();
        if let Some(shape) = ancestors.find(|element| !element.tag.name().starts_with("nv")) {
            shape.is_hidden = true;
        }
    } else if let [.., owner, properties] = open {
        match (properties.tag.name(), tag.name()) {
            ("rPr", "vanish") => owner.vanishes = Some(tag.flag("val").unwrap_or(true)),
            ("rPr", "rStyle") | ("pPr", "pStyle") => {
                owner.style = tag.attribute("val").map(Into::into);
            }
            ("trPr", "del") | ("tcPr", "cellDel") => owner.is_hidden = true,
            _ => {}
        }
    }
}
