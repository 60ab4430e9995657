//! How the last build from the admin page ended. It is kept in the state folder, so that a restart
//! forgets neither its problems nor the changes that still wait for a build.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::config::{self, Config, resolved, tables};
use crate::publish::ROOT_FILE;
use crate::report::Report;

const OUTCOME_FILE: &str = "admin-outcome.json";
const REPORT_FILE: &str = "admin-report.json";
/// Holds the fingerprint of the index that was published when stored links were edited.
const LINKS_EDITED_FILE: &str = "admin-links-edited";

#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    /// `published`, `stopped` or `failed`.
    pub state: String,
    /// The part of the report that the build panel shows.
    pub summary: Value,
    /// By this build, or else by an earlier one.
    pub published: Option<Published>,
    /// The output folder, and the fingerprint of its index when the build ended.
    index: (PathBuf, Option<u64>),
}

/// What an index was built from.
#[derive(Clone, Serialize, Deserialize)]
pub struct Published {
    /// See [`settings_hash`].
    pub settings: u64,
    /// The names of the active sources.
    pub sources: Vec<String>,
    /// The output folder, if no setting named it.
    pub default_out: Option<PathBuf>,
}

impl Published {
    pub fn of(config: &Config, text: &str) -> Self {
        Self {
            settings: settings_hash(text),
            sources: config.active_sources().map(|it| it.name.clone()).collect(),
            default_out: config.out.is_none().then(|| resolved(&config.out_dir())),
        }
    }
}

impl Outcome {
    pub fn new(
        state: &str,
        report: &Report,
        published: Option<Published>,
        config: &Config,
    ) -> Self {
        let out = resolved(&config.out_dir());
        let warnings: Vec<_> = report.warning_causes.values().collect();
        Self {
            state: state.to_owned(),
            summary: json!({
                "error": report.error,
                "causes": report.causes,
                "warnings": warnings,
                "pages": report.pages,
                "bytes": report.bytes,
                "seconds": report.seconds,
            }),
            published,
            index: (out.clone(), fingerprint(&out)),
        }
    }

    pub fn load(config: &Config) -> Option<Self> {
        serde_json::from_slice(&read(config, OUTCOME_FILE)?).ok()
    }

    pub fn save(&self, report: &Report, config: &Config) -> Result<()> {
        write(config, REPORT_FILE, &findings(report))?;
        write(config, OUTCOME_FILE, &serde_json::to_value(self)?)?;
        if report.published {
            let _ = fs::remove_file(config.state_dir()?.join(LINKS_EDITED_FILE));
        }
        Ok(())
    }

    /// Whether no other build has written the index since.
    pub fn is_current(&self) -> bool {
        fingerprint(&self.index.0) == self.index.1
    }
}

/// The part of a report that lists what needs attention.
pub fn findings(report: &Report) -> Value {
    let warning =
        |message| json!({ "message": message, "cause": report.warning_causes.get(message) });
    let warnings: Vec<Value> = report.warnings.iter().map(warning).collect();
    json!({ "warnings": warnings, "incomplete": report.incomplete, "skipped": report.skipped })
}

pub fn saved_findings(config: &Config) -> Option<Value> {
    serde_json::from_slice(&read(config, REPORT_FILE)?).ok()
}

pub fn note_edited_links(config: &Config) -> Result<()> {
    write(
        config,
        LINKS_EDITED_FILE,
        &json!(fingerprint(&config.out_dir())),
    )
}

/// Whether the settings or the stored links have changed since the index was written.
pub fn needs_build(config: &Config, config_file: &Path, published: Option<&Published>) -> bool {
    let out = config.out_dir();
    let modified = |path: &Path| fs::metadata(path).and_then(|it| it.modified()).ok();
    let has_new_settings = match published {
        Some(published) => {
            config::read_text(config_file).is_ok_and(|it| settings_hash(&it) != published.settings)
        }
        // Another program built it, from settings that are not known.
        None => modified(&out.join(ROOT_FILE)).is_some_and(|it| Some(it) < modified(config_file)),
    };
    let is_of_this_index =
        |noted: Vec<u8>| noted == json!(fingerprint(&out)).to_string().as_bytes();
    has_new_settings || read(config, LINKS_EDITED_FILE).is_some_and(is_of_this_index)
}

/// Of the values alone, so that a new comment asks for no build.
fn settings_hash(text: &str) -> u64 {
    xxh3_64(json!(tables::read(text).ok()).to_string().as_bytes())
}

fn fingerprint(out: &Path) -> Option<u64> {
    fs::read(out.join(ROOT_FILE)).ok().map(|it| xxh3_64(&it))
}

fn read(config: &Config, name: &str) -> Option<Vec<u8>> {
    fs::read(config.state_dir().ok()?.join(name)).ok()
}

fn write(config: &Config, name: &str, value: &Value) -> Result<()> {
    let folder = config.state_dir()?;
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(".gitignore"), "*\n")?;
    let draft = folder.join(name).with_extension("new");
    fs::write(&draft, value.to_string())?;
    Ok(fs::rename(draft, folder.join(name))?)
}
