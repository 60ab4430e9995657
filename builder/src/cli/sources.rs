//! `timra sources`

use std::path::Path;

use anyhow::Result;
use clap::{Args, Subcommand};
use serde::Serialize;
use serde_json::{Value, json};

use super::config_option::ConfigOption;
use crate::config::edit::{self, Edit};
use crate::config::tables::{self, Kind, Table, Values};
use crate::config::{self, Config, Location, SourceConfig, resolved};
use crate::terminal;
use crate::usage::Usage;

const EXAMPLES: &str = "\
Examples:
  timra sources add https://example.com/docs/ --name docs --exclude '/docs/old/*'
  timra sources add files --types pdf,word,excel
  timra sources edit docs --max-depth 3 --set selectors.content=main
  timra sources edit docs --disable
  timra sources remove docs";

/// List and change the sources in timra.toml, keeping its comments
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Sources {
    #[command(subcommand)]
    action: Option<Action>,

    #[command(flatten)]
    config: ConfigOption,
}

#[derive(Subcommand)]
enum Action {
    /// List the sources
    List {
        /// Print every setting, as JSON
        #[arg(long)]
        json: bool,
    },
    /// Add a source
    Add {
        /// A URL, a folder, or a .jsonl or .warc file
        #[arg(value_name = "SOURCE")]
        location: String,
        #[command(flatten)]
        settings: Settings,
    },
    /// Change a source's settings
    Edit {
        /// Its name, URL or path
        source: String,
        #[command(flatten)]
        settings: Settings,
        /// Go back to the default of a setting
        #[arg(long, value_name = "KEY")]
        unset: Vec<String>,
        /// Use a disabled source again
        #[arg(long, conflicts_with = "disable")]
        enable: bool,
    },
    /// Remove a source. Its pages leave the index with the next build
    Remove {
        /// Its name, URL or path
        source: String,
    },
}

// The fields are named as in the file, which checks their values.
#[derive(Args, Serialize)]
struct Settings {
    /// What to call it
    #[arg(long)]
    name: Option<String>,
    /// A start URL; repeat it for more. Replaces the list, as do the next four
    #[arg(long, value_name = "URL")]
    url: Option<Vec<String>>,
    /// A sitemap to read
    #[arg(long, value_name = "URL")]
    sitemap: Option<Vec<String>>,
    /// Index only what matches
    #[arg(long, value_name = "PATTERN")]
    include: Option<Vec<String>>,
    /// Leave out what matches
    #[arg(long, value_name = "PATTERN")]
    exclude: Option<Vec<String>>,
    /// Follow the links of what matches, and do not index it
    #[arg(long, value_name = "PATTERN")]
    noindex: Option<Vec<String>>,
    /// The types of document to read
    #[arg(long, value_name = "TYPE,...", value_delimiter = ',')]
    types: Option<Vec<String>>,
    /// Which links to follow: path, host or domain
    #[arg(long)]
    scope: Option<String>,
    /// The most links from a start URL
    #[arg(long, value_name = "N")]
    max_depth: Option<u32>,
    /// The most pages to fetch
    #[arg(long, value_name = "N")]
    max_pages: Option<u32>,
    /// Multiplies its pages' scores
    #[arg(long)]
    weight: Option<f64>,
    /// The language of pages that declare none
    #[arg(long)]
    language: Option<String>,
    /// Where visitors find its pages
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// Keep it in the file, but out of builds
    #[arg(long)]
    #[serde(skip)]
    disable: bool,
    /// Any other setting of a [[source]]
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    #[serde(skip)]
    set: Vec<(String, Value)>,
}

impl Sources {
    pub fn run(self) -> Result<()> {
        let path = self.config.path();
        let file = ConfigFile::read(path)?;
        let (edit, done) = match self.action.unwrap_or(Action::List { json: false }) {
            Action::List { json } => return file.list(json),
            Action::Add { location, settings } => {
                let mut values = location_values(&location, path)?;
                values.extend(settings.into_values()?);
                if file.find(&location).is_ok() {
                    let message = format!("{location} is listed already; use `timra sources edit`");
                    return Err(Usage(message).into());
                }
                let kind = Kind::Source;
                (Edit::Add { kind, values }, format!("Added {location}"))
            }
            Action::Edit {
                source,
                settings,
                unset,
                enable,
            } => {
                let table = file.find(&source)?;
                if let Some(key) = unset.iter().find(|key| !is_set(table, key)) {
                    return Err(Usage(format!("{source} has no setting `{key}`")).into());
                }
                let mut values = settings.into_values()?;
                let removed = unset.into_iter().chain(enable.then(|| "disabled".into()));
                values.extend(removed.map(|key| (key, Value::Null)));
                if values.is_empty() {
                    let message = "name what to change; `timra sources edit --help` lists it";
                    return Err(Usage(message.into()).into());
                }
                let table = table.id.clone();
                (Edit::Set { table, values }, format!("Changed {source}"))
            }
            Action::Remove { source } => {
                let table = file.find(&source)?.id.clone();
                (Edit::Remove { table }, format!("Removed {source}"))
            }
        };
        edit::apply(path, &[edit]).map_err(edit::as_usage)?;
        terminal::message(&format!("{done}. `timra build` updates the index."));
        Ok(())
    }
}

/// The sources of a file, both as understood and as written.
struct ConfigFile {
    sources: Vec<(SourceConfig, Table)>,
}

impl ConfigFile {
    fn read(path: &Path) -> Result<Self> {
        let text = config::read_text(path)?;
        let config = Config::parse(&text, path).map_err(|it| Usage(it.report(path)))?;
        let tables = tables::read_sources(&text)?;
        Ok(Self {
            sources: config.sources.into_iter().zip(tables).collect(),
        })
    }

    fn find(&self, wanted: &str) -> Result<&Table, Usage> {
        let is_at = |source: &SourceConfig| {
            let named = SourceConfig::from_argument(wanted);
            source.describe() == wanted || named.is_ok_and(|named| source.holds(&named))
        };
        let by_name = self.sources.iter().find(|it| it.0.name == wanted);
        let found = by_name.or_else(|| self.sources.iter().find(|it| is_at(&it.0)));
        found.map(|(_, table)| table).ok_or_else(|| {
            let names: Vec<&str> = self.sources.iter().map(|it| it.0.name.as_str()).collect();
            Usage(match names.as_slice() {
                [] => "there is no source yet; add one with `timra sources add`".into(),
                _ => format!(
                    "no source is called {wanted}; {}",
                    config::choices(wanted, &names)
                ),
            })
        })
    }

    fn list(&self, as_json: bool) -> Result<()> {
        if as_json {
            let named = self.sources.iter().map(|(source, table)| {
                let mut values = table.values.clone();
                values.insert("name".into(), json!(source.name));
                values
            });
            return terminal::json(&named.collect::<Vec<_>>());
        }
        if self.sources.is_empty() {
            terminal::message("There is no source yet. Add one with `timra sources add`.");
            return Ok(());
        }
        let rows = self.sources.iter().map(|(source, _)| {
            let state = if source.disabled {
                "disabled"
            } else {
                "enabled"
            };
            let kind = location_key(source.location());
            [
                source.name.clone(),
                kind.into(),
                state.into(),
                source.describe(),
            ]
        });
        terminal::table(["NAME", "KIND", "STATE", "LOCATION"], rows);
        Ok(())
    }
}

impl Settings {
    fn into_values(self) -> Result<Values> {
        let mut values: Values = serde_json::from_value(serde_json::to_value(&self)?)?;
        values.retain(|_, value| !value.is_null());
        values.extend(self.set);
        if self.disable {
            values.insert("disabled".into(), true.into());
        }
        Ok(values)
    }
}

/// The setting that makes `argument` a source of the config file at `config_file`.
pub fn location_values(argument: &str, config_file: &Path) -> Result<Values> {
    let source = SourceConfig::from_argument(argument).map_err(Usage)?;
    let home = config_file.parent().unwrap_or(Path::new(""));
    let mut written = source.describe();
    // An argument starts from the working directory, and a setting from the file's folder.
    if source.location() != Location::Web && argument != "-" && home != Path::new("") {
        let path = resolved(Path::new(argument));
        let from_home = Path::new(".").join(path.strip_prefix(resolved(home)).unwrap_or(&path));
        written = from_home.display().to_string();
    }
    let key = location_key(source.location());
    Ok(Values::from_iter([(key.into(), written.into())]))
}

fn location_key(location: Location) -> &'static str {
    match location {
        Location::Web => "url",
        Location::Folder(_) => "folder",
        Location::Records(_) => "records",
        Location::Warc(_) => "warc",
    }
}

fn is_set(table: &Table, dotted_key: &str) -> bool {
    let pointer = format!("/{}", dotted_key.replace('.', "/"));
    json!(table.values).pointer(&pointer).is_some()
}

/// Reads the value as TOML where it is that, and else as text.
fn key_and_value(setting: &str) -> Result<(String, Value), &'static str> {
    let (key, text) = setting.split_once('=').ok_or("write it as KEY=VALUE")?;
    let parsed = toml::from_str::<Value>(&format!("value = {text}"));
    let value = parsed.map_or_else(|_| text.into(), |mut table| table["value"].take());
    Ok((key.trim().to_owned(), value))
}
