//! Shows and edits the config file.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::slips;
use super::state::{Admin, NoInput};
use crate::config::edit::{self, Edit};
use crate::config::{self, Config, Pattern, Subject, resolved, tables};
use crate::guard::Roster;

pub fn show(admin: &Admin, _: NoInput) -> Result<Value> {
    let text = config::read_text(&admin.config_file)?;
    let parsed = Config::parse(&text, &admin.config_file);
    let sources = parsed.iter().flat_map(|config| &config.sources);
    let names: Vec<&str> = sources.map(|it| it.name.as_str()).collect();
    let output = parsed.as_ref().ok().map(|config| {
        json!({
            "folder": resolved(&config.out_dir()).display().to_string(),
            "url": config.out_url(),
            "tags": config.search_tags(),
        })
    });
    Ok(json!({
        "file": resolved(&admin.config_file).display().to_string(),
        "mistake": parsed.as_ref().err(),
        "tables": tables::read(&text).unwrap_or_default(),
        "sourceNames": names,
        "output": output,
    }))
}

/// Answers as [`show`] does, and with the new boost patterns that match no published page.
pub fn edit(admin: &Admin, mut edit: Edit) -> Result<Value> {
    if let Edit::Add { values, .. } | Edit::Set { values, .. } = &mut edit {
        let home = admin.config_file.parent().unwrap_or(Path::new(""));
        slips::check_values(values, home)?;
    }
    let mut unused = Vec::new();
    edit::apply_if(&admin.config_file, &[edit], |before, after| {
        unused = unused_boosts(before, after);
        Ok(slips::check_twins(before, after)?)
    })?;
    let mut answer = show(admin, NoInput {})?;
    answer["unusedPatterns"] = unused.into();
    Ok(answer)
}

fn unused_boosts(before: Option<&Config>, after: &Config) -> Vec<String> {
    let known: Vec<&Pattern> = before.iter().flat_map(|it| it.boost_patterns()).collect();
    let new: Vec<&Pattern> = (after.boost_patterns().filter(|it| !known.contains(it))).collect();
    let Some(roster) = (!new.is_empty())
        .then(|| Roster::published(after))
        .flatten()
    else {
        return Vec::new();
    };
    let pages = roster.pages.iter().map(|page| Subject::new(&page.url));
    Pattern::unused(new, pages)
        .iter()
        .map(ToString::to_string)
        .collect()
}
