//! The rules that span more than one setting, or that a setting's type cannot hold.

use timra_address::split_origin;
use timra_crawler::Scope;
use timra_reader::{Options, Reader};

use super::model::Config;
use super::pattern::Pattern;
use super::source::{Location, SourceConfig};
use super::values::ByteSize;

/// The dotted key at fault (`source.0.url`), and what is wrong with it.
type Broken = (String, String);

fn require(holds: bool, key: impl Into<String>, message: &str) -> Result<(), Broken> {
    if holds {
        Ok(())
    } else {
        Err((key.into(), message.to_owned()))
    }
}

pub fn config(config: &Config) -> Result<(), Broken> {
    require(
        (0.0..=0.9).contains(&config.prune),
        "prune",
        "`prune` is the share of postings to drop, from 0 to 0.9",
    )?;
    if let Some(out) = &config.out {
        require(
            !out.to_string_lossy().contains("://"),
            "out",
            "`out` is a folder on this computer, not an address; the site's address is `base_url`",
        )?;
        require(
            !out.starts_with("~"),
            "out",
            "only a shell knows what `~` stands for; write the folder's full path",
        )?;
    }
    if let Some(Err(message)) = config.memory.map(ByteSize::as_memory_budget) {
        return require(false, "memory", &message);
    }
    require(
        !config.crawl.timeout.0.is_zero(),
        "crawl.timeout",
        "a time-out of zero would fail every request; write one like \"30s\"",
    )?;
    require(
        (1..=256).contains(&config.crawl.concurrency),
        "crawl.concurrency",
        "`concurrency` is the number of requests to one host at a time, from 1 to 256",
    )?;
    for (at, source) in config.sources.iter().enumerate() {
        let earlier = &config.sources[..at];
        require(
            source.name.is_empty() || earlier.iter().all(|other| other.name != source.name),
            format!("source.{at}.name"),
            "another source has this name; choose a different one",
        )?;
        self::source(source).map_err(|(key, message)| (format!("source.{at}.{key}"), message))?;
    }
    ranking(config)
}

fn ranking(config: &Config) -> Result<(), Broken> {
    require(
        (config.recency).is_none_or(|it| (0.0..=10.0).contains(&it)),
        "recency",
        "`recency` is how much newer pages are preferred, from 0 (not at all) to 10; the default is 1",
    )?;
    let has_text = |text: &String| !text.trim().is_empty();
    for (at, words) in config.synonyms.iter().enumerate() {
        require(
            words.len() > 1 && words.iter().all(has_text),
            format!("synonyms.{at}"),
            "a group of synonyms needs two or more words, as in [\"car\", \"automobile\"]",
        )?;
    }
    for (at, pin) in config.pins.iter().enumerate() {
        require(
            !pin.queries.is_empty() && pin.queries.iter().all(has_text),
            format!("pin.{at}.query"),
            "a pin needs the words that a visitor would search for",
        )?;
    }
    for (at, entry) in config.entries.iter().enumerate() {
        require(
            has_text(&entry.title),
            format!("entry.{at}.title"),
            "an entry needs a title",
        )?;
        require(
            config.entries[..at].iter().all(|it| it.url != entry.url),
            format!("entry.{at}.url"),
            "another entry has this URL; keep one of them",
        )?;
    }
    Ok(())
}

fn source(source: &SourceConfig) -> Result<(), Broken> {
    let mut locations = [
        ("url", source.first_url().is_some()),
        ("folder", source.folder.is_some()),
        ("records", source.records.is_some()),
        ("warc", source.warc.is_some()),
    ]
    .into_iter()
    .filter_map(|(key, is_set)| is_set.then_some(key));
    let Some(first) = locations.next() else {
        let message = "a source needs a `url`, `sitemap`, `folder`, `records` or `warc`";
        return require(false, "url", message);
    };
    if let Some(second) = locations.next() {
        let message =
            format!("this source has a `{first}`; give `{second}` a [[source]] of its own");
        return require(false, second, &message);
    }
    require(!source.describe().is_empty(), first, "the path is empty")?;

    for (key, is_set) in [
        ("max_depth", source.max_depth.is_some()),
        ("max_pages", source.max_pages.is_some()),
        ("scope", source.scope != Scope::default()),
        ("external_hops", source.external_hops > 0),
        ("headers", !source.headers.is_empty()),
    ] {
        let message = format!("`{key}` applies only to a crawled source; remove it");
        require(!is_set || source.location() == Location::Web, key, &message)?;
    }
    require(
        source.max_pages != Some(0),
        "max_pages",
        "a limit of 0 would fetch nothing; remove `max_pages` for no limit",
    )?;
    patterns(source, "include", &source.include)?;
    patterns(source, "exclude", &source.exclude)?;
    patterns(source, "noindex", &source.noindex)?;
    for (name, variable) in &source.headers {
        header(name, variable)?;
    }
    reader_options(source.reader_options())
}

/// Refuses the patterns that could never match, since an `exclude` that does not would leak.
fn patterns(source: &SourceConfig, key: &str, patterns: &[Pattern]) -> Result<(), Broken> {
    let host = source.first_url().and_then(|url| url.host_str());
    let public = source.public_url.as_ref().map(|it| split_origin(&it.0).0);
    let is_unread = |origin: &str| match source.location() {
        Location::Folder(_) => true,
        Location::Web if public == Some(origin) => {
            (source.starts()).all(|start| split_origin(start.as_str()).0 != origin)
        }
        _ => false,
    };
    for pattern in patterns {
        require(
            host.is_none_or(|host| pattern.after_leading(host).is_none()),
            key,
            "a pattern that names the host must start with https:// or http://; or leave the host out",
        )?;
        require(
            !pattern.origin().is_some_and(is_unread),
            key,
            "a pattern is matched against where a page is read, not where visitors find it; write \
             just the path, as in \"/drafts/*\"",
        )?;
    }
    Ok(())
}

fn header(name: &str, variable: &str) -> Result<(), Broken> {
    require(
        axum::http::HeaderName::try_from(name).is_ok(),
        "headers",
        "a header's name has only letters, digits and hyphens, as in \"Authorization\"",
    )?;
    let is_name_part = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    require(
        variable.starts_with(|c: char| !c.is_ascii_digit()) && variable.chars().all(is_name_part),
        "headers",
        "write the upper-case name of the environment variable that holds the value, never the \
         value itself: headers = { Authorization = \"SITE_TOKEN\" }",
    )
}

/// Tries each option alone, to know which one the reader refuses.
fn reader_options(all: Options) -> Result<(), Broken> {
    let try_alone = |key: &str, set: &dyn Fn(&mut Options)| {
        let mut options = Options::default();
        set(&mut options);
        match Reader::new(options) {
            Ok(_) => Ok(()),
            Err(error) => Err((key.to_owned(), error.to_string())),
        }
    };
    try_alone("charset", &|it| it.charset = all.charset.clone())?;
    try_alone("selectors.content", &|it| it.content = all.content.clone())?;
    try_alone("selectors.exclude", &|it| it.exclude = all.exclude.clone())?;
    let fields = &all.fields;
    try_alone("selectors.title", &|it| {
        it.fields.title = fields.title.clone()
    })?;
    try_alone("selectors.date", &|it| it.fields.date = fields.date.clone())?;
    for filter @ (name, _) in &fields.filters {
        let is_name_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
        require(
            !name.is_empty() && name.chars().all(is_name_part),
            "selectors.filters",
            "a filter's name has only letters, digits, `_` and `-`, as in \
             selectors.filters.category = \".post-category a\"",
        )?;
        try_alone(&format!("selectors.filters.{name}"), &|it| {
            it.fields.filters = vec![filter.clone()]
        })?;
    }
    Ok(())
}
