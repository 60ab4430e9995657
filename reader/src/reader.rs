//! The way in: from bytes to a page.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use url::{Position, Url};
use xxhash_rust::xxh3::xxh3_64;

use crate::files::Job;
use crate::html::{self, Selectors, xhtml};
use crate::worker::{Pool, Workers};
use crate::{Dropped, Kind, Options, OptionsError, Page, Refusal};
use crate::{date, decode, front_matter, kind, language, limits, text};

/// What a record from a CMS or a database says, apart from its address.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Overrides a title in `html`.
    pub title: Option<String>,
    /// Plain text, whose paragraphs end at blank lines.
    pub text: Option<String>,
    /// A whole page, or the markup of its content alone.
    pub html: Option<String>,
    /// A language tag.
    pub language: Option<String>,
    /// Values returned with a hit. A `date` can also be sorted by.
    pub meta: Vec<(String, String)>,
    /// Values to filter by.
    pub filters: Vec<(String, String)>,
    /// Values to sort by.
    pub sort: Vec<(String, String)>,
}

/// Reads documents, from any number of threads. Clones share their child processes.
#[derive(Clone, Debug)]
pub struct Reader {
    types: Vec<Kind>,
    selectors: Selectors,
    encoding: &'static Encoding,
    language: Option<String>,
    pool: Arc<Pool>,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new(Options::default()).expect("the default options are valid")
    }
}

impl Reader {
    /// Checks the options and prepares them for use.
    pub fn new(options: Options) -> Result<Self, OptionsError> {
        let selectors = Selectors::parse(&options)?;
        let encoding = match options.charset {
            Some(label) => Encoding::for_label_no_replacement(label.as_bytes())
                .ok_or(OptionsError::Charset(label))?,
            None => UTF_8,
        };
        Ok(Self {
            types: options.types,
            selectors,
            encoding,
            language: options
                .language
                .as_deref()
                .and_then(language::primary_subtag),
            pool: Arc::new(Pool::new(Workers::default())),
        })
    }

    /// Changes how files other than HTML are read.
    pub fn with_workers(mut self, workers: Workers) -> Self {
        self.pool = Arc::new(Pool::new(workers));
        self
    }

    /// The type of the document at `url`, if it is one to read. Ask before downloading a body.
    pub fn kind(&self, url: &Url, content_type: Option<&str>) -> Result<Kind, Refusal> {
        let kind = Kind::of(url.path(), content_type).ok_or(Refusal::UnknownType)?;
        if self.types.contains(&kind) {
            Ok(kind)
        } else {
            Err(Refusal::TypeOff(kind))
        }
    }

    /// Reads the document at the http(s) address `url`. Blocks until it is done.
    ///
    /// `content_type` is the whole `Content-Type` header, where there is one. Any
    /// `Content-Disposition` may follow it, after a semicolon.
    pub fn read(
        &self,
        bytes: &[u8],
        url: &Url,
        content_type: Option<&str>,
    ) -> Result<Page, Refusal> {
        self.read_noting(bytes, url, content_type, None)
    }

    /// [`Self::read`], and the text that was left out.
    pub fn explain(
        &self,
        bytes: &[u8],
        url: &Url,
        content_type: Option<&str>,
    ) -> Result<(Page, Vec<Dropped>), Refusal> {
        let mut dropped = Vec::new();
        let page = self.read_noting(bytes, url, content_type, Some(&mut dropped))?;
        Ok((page, dropped))
    }

    /// Makes the page at the http(s) address `url` from a record.
    pub fn read_record(&self, record: Record, url: &Url) -> Result<Page, Refusal> {
        let markup = record.html.unwrap_or_default();
        let plain = record.text.unwrap_or_default();
        if markup.len() + plain.len() > limits::DOCUMENT_BYTES {
            return Err(Refusal::TooLarge);
        }
        if record.meta.len() + record.filters.len() + record.sort.len() > limits::MARKS {
            return Err(Refusal::TooManyMarks);
        }
        let mut page = match markup.as_str() {
            "" => Page::default(),
            markup => html::read(markup, url, &self.selectors, None)?,
        };
        let content = &mut page.content;
        content.push_plain_text(&plain);
        let title = text::clean(&record.title.unwrap_or_default());
        if !title.is_empty() {
            content.title = title;
            content.title_is_final = true;
        }
        if let Some(language) = record
            .language
            .as_deref()
            .and_then(language::primary_subtag)
        {
            content.language = language;
        }
        content.add_values(record.meta, record.filters, record.sort);
        language::settle(content, self.language.as_deref());
        let mut page = finish(page, url, Kind::Html);
        // Several records may stand for parts of one page, such as the answers in a FAQ.
        if let Some(fragment) = url.fragment().filter(|fragment| !fragment.is_empty()) {
            page.url = format!("{}#{fragment}", page.url);
            page.content.remove_anchors();
        }
        Ok(page)
    }

    fn read_noting(
        &self,
        bytes: &[u8],
        url: &Url,
        content_type: Option<&str>,
        dropped: Option<&mut Vec<Dropped>>,
    ) -> Result<Page, Refusal> {
        let kind = self.kind(url, content_type)?;
        if bytes.len() > limits::DOCUMENT_BYTES {
            return Err(Refusal::TooLarge);
        }
        let declared = content_type.and_then(|value| decode::of_content_type(value.as_bytes()));
        let page = if kind == Kind::Html {
            let encoding = declared.or_else(|| decode::of_html(bytes));
            let mut markup = decode::decode(bytes, encoding.unwrap_or(self.encoding))?;
            if xhtml::is_feed(&markup) {
                return Err(Refusal::UnknownType);
            }
            if xhtml::is_xhtml(url.path(), content_type) {
                markup.text = xhtml::with_end_tags(&markup).into();
            }
            let (fields, body) = front_matter::split(&markup)?;
            let mut page = html::read(body, url, &self.selectors, dropped)?;
            page.noindex |= front_matter::is_unpublished(&fields);
            page.warnings.extend(markup.warning);
            language::settle(&mut page.content, self.language.as_deref());
            page
        } else {
            let encoding = declared.unwrap_or(self.encoding);
            let job = Job {
                kind,
                url: url.to_string(),
                encoding: encoding.name().to_owned(),
                language: self.language.clone(),
            };
            match self.pool.read(job, bytes) {
                Err(Refusal::Scanned) => Page {
                    is_scan: true,
                    ..Page::default()
                },
                read => read?,
            }
        };
        let mut page = finish(page, url, kind);
        // One text in two formats is two downloads, and a visitor may want either.
        if kind != Kind::Html {
            page.fingerprint = xxh3_64(bytes);
            let name = content_type.and_then(kind::file_name);
            page.file_name = name.as_deref().map(text::clean);
        }
        Ok(page)
    }
}

/// Gives the page its date and its identity.
fn finish(mut page: Page, url: &Url, kind: Kind) -> Page {
    date::settle(&mut page, url);
    let mut url = url.clone();
    crate::page::remove_login(&mut url);
    Page {
        url: url[..Position::AfterQuery].to_owned(),
        kind,
        fingerprint: page.content.fingerprint(),
        ..page
    }
}
