//! Sitemaps, in each form that the protocol allows: XML, an index, plain text, RSS and Atom.

use std::io::Read;

use flate2::read::MultiGzDecoder;
use jiff::Timestamp;
use jiff::civil::{Date, date};
use jiff::fmt::rfc2822::DateTimeParser;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::{Prefix, QName};
use serde::{Deserialize, Serialize};

use crate::limits::SITEMAP_BYTES;

/// What a sitemap lists. URLs are as written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sitemap {
    pub pages: Vec<Entry>,
    pub sitemaps: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub url: String,
    /// From 0 to 1.
    pub priority: Option<f32>,
    /// The latest Unix time that its `lastmod` can mean.
    pub modified: Option<i64>,
}

/// Whether the path of `url` is like a sitemap's.
pub(crate) fn is_named_as_one(url: &str) -> bool {
    let path = url.split('?').next().unwrap_or(url);
    [".xml", ".xml.gz"].iter().any(|it| path.ends_with(it))
}

impl Sitemap {
    /// Reads a sitemap. Its first bytes say whether it is gzipped, since servers and CDNs often
    /// inflate a `.gz` on the way.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let mut inflated = Vec::new();
        let bytes = if bytes.starts_with(&[0x1f, 0x8b]) {
            MultiGzDecoder::new(bytes)
                .take(SITEMAP_BYTES as u64 + 1)
                .read_to_end(&mut inflated)
                .map_err(|error| format!("a damaged gzip file ({error}); write it again"))?;
            &inflated
        } else {
            bytes
        };
        if bytes.len() > SITEMAP_BYTES {
            let limit = SITEMAP_BYTES >> 20;
            return Err(format!("inflates to more than {limit} MiB; split it"));
        }
        let text = str::from_utf8(bytes).map_err(|_| "not UTF-8, as a sitemap must be")?;
        let text = text.trim_start_matches('\u{feff}').trim_start();
        if text.starts_with('<') {
            from_xml(text).map_err(|cause| format!("not a valid sitemap ({cause}); write it again"))
        } else {
            from_lines(text)
        }
    }
}

fn from_lines(text: &str) -> Result<Sitemap, String> {
    let urls = text
        .lines()
        .map(str::trim)
        .filter(|it| it.starts_with("http"));
    let entry = |url: &str| Entry {
        url: url.to_owned(),
        ..Entry::default()
    };
    let pages: Vec<Entry> = urls.map(entry).collect();
    if pages.is_empty() {
        return Err("not a sitemap, as it lists no URL; check its address".into());
    }
    Ok(Sitemap {
        pages,
        sitemaps: Vec::new(),
    })
}

fn from_xml(xml: &str) -> Result<Sitemap, Box<dyn std::error::Error>> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    // Hand-made sitemaps often leave the `&` of a query unescaped.
    reader.config_mut().allow_dangling_amp = true;
    let mut sitemap = Sitemap::default();
    let mut depth = 0_usize;
    let mut root_prefix = String::new();
    // The entry being read, and its depth. Only its own children count: `<image:loc>` is deeper.
    let mut open: Option<(Entry, usize)> = None;
    let mut text = String::new();
    loop {
        match reader.read_event()? {
            Event::Start(tag) => {
                depth += 1;
                text.clear();
                if depth == 1 {
                    root_prefix = prefix(tag.name()).to_owned();
                }
                match (tag.local_name().into_inner(), &mut open) {
                    ("urlset" | "sitemapindex" | "rss" | "feed", _) => {}
                    (name, _) if depth == 1 => return Err(format!("it is <{name:.20}>").into()),
                    ("url" | "sitemap" | "item" | "entry", None) => {
                        open = Some((Entry::default(), depth));
                    }
                    ("link", Some(_)) => text = atom_link(&tag).unwrap_or_default(),
                    _ => {}
                }
            }
            Event::Text(part) => text.push_str(&part),
            Event::CData(part) => text.push_str(&part),
            Event::GeneralRef(name) => {
                match (name.resolve_char_ref()?, resolve_xml_entity(&name)) {
                    (Some(letter), _) => text.push(letter),
                    (_, Some(letter)) => text.push_str(letter),
                    _ => text.extend(["&", &name, ";"]),
                }
            }
            Event::End(tag) => {
                let name = tag.local_name().into_inner();
                if let Some((entry, _)) = open.take_if(|(_, at)| *at == depth) {
                    sitemap.add(name, entry);
                } else if let Some((entry, _)) = open.as_mut().filter(|(_, at)| at + 1 == depth)
                    && ["", &root_prefix].contains(&prefix(tag.name()))
                {
                    entry.set(name, text.trim());
                }
                depth = depth.saturating_sub(1);
                if depth == 0 {
                    return Ok(sitemap);
                }
            }
            Event::Eof => return Err("it is cut short".into()),
            _ => {}
        }
    }
}

/// An extension of the protocol has a prefix of its own, and may use the same names.
fn prefix(name: QName<'_>) -> &str {
    name.prefix().map_or("", Prefix::into_inner)
}

impl Sitemap {
    fn add(&mut self, element: &str, entry: Entry) {
        match element {
            _ if entry.url.is_empty() => {}
            "sitemap" => self.sitemaps.push(entry.url),
            _ => self.pages.push(entry),
        }
    }
}

impl Entry {
    fn set(&mut self, element: &str, text: &str) {
        match element {
            "loc" => text.clone_into(&mut self.url),
            "link" if self.url.is_empty() => text.clone_into(&mut self.url),
            "lastmod" | "updated" | "modified" => self.modified = latest_time(text),
            "pubDate" => {
                let time = DateTimeParser::new().parse_timestamp(text);
                self.modified = time.ok().map(Timestamp::as_second);
            }
            "priority" => self.priority = text.parse().ok().filter(|it| (0.0..=1.0).contains(it)),
            _ => {}
        }
    }
}

/// The page that an Atom `<link>` names. An enclosure or a comment feed is not the page.
fn atom_link(tag: &BytesStart<'_>) -> Option<String> {
    let attribute = |name: &str| {
        let value = tag.try_get_attribute(name).ok()??.value;
        Some(quick_xml::escape::unescape(&value).ok()?.into_owned())
    };
    attribute("href").filter(|_| attribute("rel").is_none_or(|rel| rel == "alternate"))
}

/// Without a time zone, a W3C date may end as late as 36 hours after its start in UTC.
fn latest_time(text: &str) -> Option<i64> {
    if let Ok(exact) = text.parse::<Timestamp>() {
        return Some(exact.as_second());
    }
    // It may also be just a year, or a month.
    let last_day = match text.len() {
        4 => format!("{text}-12-31").parse(),
        7 => format!("{text}-01").parse().map(Date::last_of_month),
        _ => text.parse::<Date>(),
    };
    let start = last_day.ok()?;
    Some(start.duration_since(date(1970, 1, 1)).as_secs() + 36 * 3600)
}

#[cfg(test)]
mod tests;
