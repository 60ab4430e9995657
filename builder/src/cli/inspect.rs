//! `timra inspect`: what is extracted from one document, and what is dropped.

mod surroundings;

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use serde_json::json;
use timra_engine::document::{Document, Role};
use timra_reader::{Dropped, Kind, Options, Page, Reader, SiteProfile};

use self::surroundings::Surroundings;
use super::config_option::ConfigOption;
use crate::config::values::WebUrl;
use crate::config::{Config, SourceConfig, resolved, without_local_origin};
use crate::intake::Selection;
use crate::sources::{crawl, folder};
use crate::terminal::{self, Style};
use crate::usage::Usage;

const DROPPED_CHARACTERS: usize = 200;

const EXAMPLES: &str = "\
Examples:
  timra inspect public/guide/index.html
  timra inspect https://example.com/fees.pdf --json";

/// Show what is extracted from one document, and what is dropped and why
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Inspect {
    /// A file or a URL
    #[arg(value_name = "FILE-or-URL")]
    document: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    config: ConfigOption,
}

struct Inspection {
    /// The address that visitors are given.
    url: String,
    page: Page,
    dropped: Vec<Dropped>,
    profile: SiteProfile,
    /// Why a build would leave the whole document out, and what else its owner should know.
    notes: Vec<String>,
}

impl Inspect {
    pub fn run(self) -> Result<()> {
        let config = self.config.load()?;
        let mut inspection = if self.document.contains("://") {
            inspect_url(&config, &self.document)
        } else {
            inspect_file(&config, Path::new(&self.document))
        }?;
        let Inspection {
            page,
            dropped,
            profile,
            notes,
            url,
        } = &mut inspection;
        dropped.extend(profile.dropped(page));
        if page.noindex {
            notes.push("not indexed: it is marked noindex".to_owned());
        }
        if let Some(target) = &page.refresh {
            notes.push(format!(
                "not indexed: it redirects to {}",
                without_local_origin(target)
            ));
        }
        let mut document = profile.document(page);
        document.url.clone_from(url);
        if self.json {
            return print_json(&document, &inspection);
        }
        print_fields(&document, &inspection);
        print_sections(&document);
        print_dropped(&inspection.dropped);
        Ok(())
    }
}

fn inspect_file(config: &Config, path: &Path) -> Result<Inspection> {
    let name = path.display();
    if path.is_dir() || Kind::of_path(&path.to_string_lossy()).is_none() {
        let types = Kind::ALL.map(Kind::name).join(", ");
        return Err(Usage(format!(
            "{name} is not a document; name a file of one of these types: {types}"
        ))
        .into());
    }
    let bytes = folder::load(path).with_context(|| format!("cannot read {name}"))?;
    let path = resolved(path);
    let site = Surroundings::of(config, &path);
    let reader = reader_of_all_types(site.source())?;
    let read = bytes.and_then(|bytes| reader.explain(&bytes, &site.url(), None));
    let read = read.map_err(|refusal| anyhow!("{name}: {refusal}"))?;
    let mut inspection = Inspection::of(read, site.source());
    let survey = site.survey(inspection.page.kind)?;
    (inspection.url, inspection.profile) = (survey.public_url, survey.profile);
    let note = survey
        .omission
        .map(|reason| format!("not indexed: {reason}"));
    if inspection.notes.is_empty() && !inspection.page.noindex && inspection.page.refresh.is_none()
    {
        inspection.notes.extend(note);
    }
    Ok(inspection)
}

fn inspect_url(config: &Config, address: &str) -> Result<Inspection> {
    let WebUrl(url) = address.parse()?;
    let (fetched, source) = crawl::fetch_one(config, &url)?;
    let content_type = fetched.content_type.as_deref();
    let read = reader_of_all_types(&source)?.explain(&fetched.bytes, &fetched.url, content_type);
    let mut inspection = Inspection::of(
        read.map_err(|refusal| anyhow!("{url}: {refusal}"))?,
        &source,
    );
    inspection.page.noindex |= fetched.noindex;
    // A URL that no source covers has no patterns.
    let (selection, is_listed) = (Selection::new(config), source.first_url().is_some());
    for (applies, note) in [
        (fetched.banned, "not indexed: robots.txt bans it"),
        (
            is_listed && !selection.admits(source.id, &fetched.url),
            "not indexed: `include` or `exclude` leaves it out",
        ),
        (
            is_listed && selection.is_noindex(source.id, &fetched.url),
            "not indexed: the `noindex` setting leaves it out",
        ),
        (
            inspection.page.kind == Kind::Html,
            "a build also drops the blocks that repeat across the site's pages",
        ),
    ] {
        inspection.notes.extend(applies.then(|| note.to_owned()));
    }
    Ok(inspection)
}

fn reader_of_all_types(source: &SourceConfig) -> Result<Reader> {
    Ok(Reader::new(Options {
        types: Kind::ALL.to_vec(),
        ..source.reader_options()
    })?)
}

impl Inspection {
    fn of((page, dropped): (Page, Vec<Dropped>), source: &SourceConfig) -> Self {
        let mut notes = page.warnings.clone();
        if !source.reader_options().types.contains(&page.kind) {
            notes.push(format!(
                "not indexed: {}",
                timra_reader::Refusal::TypeOff(page.kind)
            ));
        }
        if page.is_scan {
            notes.push(format!(
                "indexed only if a page links to it: it {}",
                timra_reader::Refusal::Scanned
            ));
        }
        Self {
            url: page.url.clone(),
            page,
            dropped,
            profile: SiteProfile::default(),
            notes,
        }
    }
}

fn print_json(document: &Document, inspection: &Inspection) -> Result<()> {
    let dropped = inspection.dropped.iter();
    let dropped = dropped.map(|it| json!({ "reason": it.reason.to_string(), "text": it.text }));
    terminal::json(&json!({
        "url": document.url,
        "type": inspection.page.kind,
        "title": document.title,
        "language": document.language,
        "meta": document.meta,
        "filters": document.filters,
        "sort": document.sort,
        "sections": document.sections,
        "dropped": dropped.collect::<Vec<_>>(),
        "notes": inspection.notes,
    }))
}

fn print_fields(document: &Document, inspection: &Inspection) {
    let field = |name: &str, value: &str| {
        terminal::styled_result(&[(Style::Dim, &format!("{name:10}")), (Style::Plain, value)]);
    };
    field("url", &document.url);
    field("type", inspection.page.kind.name());
    field("title", &document.title);
    field("language", &document.language);
    for (list, values) in [
        ("meta", &document.meta),
        ("filter", &document.filters),
        ("sort", &document.sort),
    ] {
        for (name, value) in values {
            field(list, &format!("{name}: {value}"));
        }
    }
    for note in &inspection.notes {
        field("note", note);
    }
}

fn print_sections(document: &Document) {
    for section in &document.sections {
        let heading = match section.role {
            Role::Heading(level) => format!("{} {}", "#".repeat(level.into()), section.heading),
            Role::Definition => format!("definition: {}", section.heading),
            Role::Label if section.heading.is_empty() => "(no heading)".to_owned(),
            Role::Label => format!("({})", section.heading),
        };
        let anchor = match section.anchor.as_str() {
            "" => String::new(),
            anchor => format!("  #{anchor}"),
        };
        terminal::styled_result(&[
            (Style::Plain, "\n"),
            (Style::Bold, &heading),
            (Style::Dim, &anchor),
        ]);
        for paragraph in &section.paragraphs {
            let weight = paragraph
                .weight
                .map(|weight| format!("  (weight {weight})"));
            terminal::styled_result(&[
                (Style::Plain, &format!("  {}", paragraph.text)),
                (Style::Dim, &weight.unwrap_or_default()),
            ]);
        }
    }
}

fn print_dropped(dropped: &[Dropped]) {
    for group in dropped.chunk_by(|a, b| a.reason == b.reason) {
        let heading = format!("\nDropped: {}", group[0].reason);
        terminal::styled_result(&[(Style::Warning, &heading)]);
        for Dropped { text, .. } in group {
            match text.char_indices().nth(DROPPED_CHARACTERS) {
                Some((end, _)) => terminal::result(&format!("  {}…", &text[..end])),
                None => terminal::result(&format!("  {text}")),
            }
        }
    }
}
