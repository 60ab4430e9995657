//! Shows and edits the config file.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::state::{Admin, NoInput};
use crate::config::edit::{self, Edit};
use crate::config::{self, Config, Mistake, resolved, tables};

pub fn show(admin: &Admin, _: NoInput) -> Result<Value> {
    let text = config::read_text(&admin.config_file)?;
    let parsed = Config::parse(&text, &admin.config_file);
    let mistake = parsed.as_ref().err().cloned();
    let config = parsed.unwrap_or_default();
    let names: Vec<&str> = config.sources.iter().map(|it| it.name.as_str()).collect();
    Ok(json!({
        "file": resolved(&admin.config_file).display().to_string(),
        "mistake": mistake,
        "tables": tables::read(&text).unwrap_or_default(),
        "sourceNames": names,
        "out": resolved(&config.out_dir()).display().to_string(),
        "outUrl": config.out_url(),
        "tags": config.search_tags(),
    }))
}

pub fn edit(admin: &Admin, edit: Edit) -> Result<Value> {
    if let Edit::Add { values, .. } | Edit::Set { values, .. } = &edit {
        let home = admin.config_file.parent().unwrap_or(Path::new(""));
        check_paths(values, home)?;
    }
    edit::apply(&admin.config_file, &[edit])?;
    show(admin, NoInput {})
}

/// A file may name a folder that a later step makes. Typed into a form, that is a slip.
fn check_paths(values: &tables::Values, home: &Path) -> Result<(), Mistake> {
    for (key, noun) in [("folder", "folder"), ("records", "file"), ("warc", "file")] {
        let Some(written) = values.get(key).and_then(Value::as_str) else {
            continue;
        };
        let path = resolved(&home.join(written));
        if !path.exists() || path.is_dir() != (key == "folder") {
            return Err(Mistake {
                line: 0,
                key: key.to_owned(),
                message: format!("there is no {noun} at {}", path.display()),
            });
        }
    }
    Ok(())
}
