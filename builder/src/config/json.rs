//! A config that a program wrote as JSON.

use std::fs;
use std::path::Path;

use anyhow::Result;
use serde_json::{Map, Value};

use super::model::Config;
use crate::usage::Usage;

impl Config {
    /// Reads a JSON object with the keys of `timra.toml`. Its paths start from the working
    /// directory, wherever the file is, and a key that is `null` is not set.
    pub(crate) fn load_json(path: &Path) -> Result<Self> {
        let name = path.display();
        let json = fs::read(path).map_err(|error| Usage(format!("cannot read {name}: {error}")))?;
        let mut settings: Map<String, Value> = serde_json::from_slice(&json)
            .map_err(|error| Usage(format!("{name} is not a JSON object: {error}")))?;
        drop_nulls(&mut settings);
        // As TOML, the settings get the same checks and advice as a file's.
        let text = toml::to_string(&settings).map_err(|_| {
            Usage("a list in the settings holds a null, or a number is too large".into())
        })?;
        Self::parse(&text, Path::new(""))
            .map_err(|it| Usage::of_setting(&it.key, &it.message).into())
    }
}

fn drop_nulls(table: &mut Map<String, Value>) {
    table.retain(|_, value| !value.is_null());
    for value in table.values_mut() {
        let items = match value {
            Value::Array(items) => items.as_mut_slice(),
            other => std::slice::from_mut(other),
        };
        (items.iter_mut().filter_map(Value::as_object_mut)).for_each(drop_nulls);
    }
}
