//! `timra inspect`: what is extracted from one document, and what is dropped.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use serde_json::json;
use timra_engine::document::{Document, Role};
use timra_reader::{Dropped, Kind, Options, Page, Reader, SiteObserver, SiteProfile};
use walkdir::WalkDir;

use super::config_option::ConfigOption;
use crate::config::values::WebUrl;
use crate::config::{Config, SourceConfig, resolved, without_local_origin};
use crate::intake::Selection;
use crate::sources::{crawl, folder};
use crate::terminal::{self, Style};
use crate::usage::Usage;

/// How many other pages of a file's site are read, to see what repeats among them.
const NEIGHBOURS: usize = 100;
const FILES_LOOKED_AT: usize = 20_000;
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
        document.url = without_local_origin(&page.url).to_owned();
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
    let parent = path.parent().unwrap_or(&path);
    let configured = config.sources.iter().find_map(|source| {
        let root = resolved(source.folder.as_ref()?);
        path.starts_with(&root).then(|| (source.clone(), root))
    });
    let is_site = configured.is_some() || parent.join("index.html").is_file();
    let (source, root) = configured.unwrap_or_else(|| (SourceConfig::default(), site_root(parent)));
    let url_of = |path: &Path| {
        folder::url_of(
            path.strip_prefix(&root).unwrap_or(path),
            &source.local_root(),
        )
    };
    let reader = reader_of_all_types(&source)?;
    let read = bytes.and_then(|bytes| reader.explain(&bytes, &url_of(&path), None));
    let mut inspection = Inspection::of(
        read.map_err(|refusal| anyhow!("{name}: {refusal}"))?,
        &source,
    );
    if inspection.page.kind == Kind::Html {
        let observer = SiteObserver::default();
        observer.observe(&inspection.page);
        for path in &neighbours(&path, &root, is_site) {
            if let Ok(Ok(page)) =
                folder::load(path).map(|bytes| reader.read(&bytes?, &url_of(path), None))
            {
                observer.observe(&page);
            }
        }
        inspection.profile = observer.finish();
    }
    Ok(inspection)
}

/// Where the site that `folder` is in seems to begin: each folder up to there has an index page.
fn site_root(folder: &Path) -> PathBuf {
    let above = folder.ancestors().skip(1);
    let root = above
        .take_while(|it| it.join("index.html").is_file())
        .last();
    root.unwrap_or(folder).to_owned()
}

/// Other pages, from all over a site, or else from the same folder.
fn neighbours(path: &Path, root: &Path, is_site: bool) -> Vec<PathBuf> {
    let walk = match path.parent().filter(|_| !is_site) {
        Some(parent) => WalkDir::new(parent).max_depth(1),
        None => WalkDir::new(root),
    };
    let entries = walk.sort_by_file_name().into_iter().flatten();
    let files = entries
        .take(FILES_LOOKED_AT)
        .filter(|entry| entry.file_type().is_file());
    let pages: Vec<PathBuf> = files
        .map(|entry| entry.into_path())
        .filter(|other| {
            other != path && Kind::of_path(&other.to_string_lossy()) == Some(Kind::Html)
        })
        .collect();
    let step = pages.len().div_ceil(NEIGHBOURS).max(1);
    pages.into_iter().step_by(step).collect()
}

fn inspect_url(config: &Config, address: &str) -> Result<Inspection> {
    let WebUrl(url) = address.parse().map_err(Usage)?;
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
        Self {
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
