//! Mends or refuses what is a slip when typed into a form, though a file may hold it on purpose.

use std::path::{Path, PathBuf};

use serde_json::Value;
use timra_address::PageKey;

use super::refusal::Refusal;
use crate::config::tables::Values;
use crate::config::{Config, Location, SourceConfig, resolved};

/// `home` is the folder of the config file.
pub fn check_values(values: &mut Values, home: &Path) -> Result<(), Refusal> {
    for key in ["folder", "records", "warc", "out"] {
        let Some(Value::String(written)) = values.get_mut(key) else {
            continue;
        };
        *written = meant_path(written).to_string_lossy().into();
        let path = resolved(&home.join(&written));
        let kind = match key {
            _ if written.contains("://") => "address-for-path",
            "folder" if !path.is_dir() => "no-folder",
            "records" | "warc" if !path.exists() || path.is_dir() => "no-file",
            "out" if path.ancestors().any(Path::is_file) => "file-for-folder",
            _ => continue,
        };
        return Err(Refusal::of_setting(kind, key, path.display()));
    }
    for key in ["delay", "timeout", "keep_failing", "bandwidth"] {
        let written = values.get(key).and_then(Value::as_str).unwrap_or_default();
        if written.parse::<f64>().is_ok_and(|number| number != 0.0) {
            let kind = if key == "bandwidth" {
                "no-size-unit"
            } else {
                "no-time-unit"
            };
            return Err(Refusal::of_setting(kind, key, written));
        }
    }
    Ok(())
}

/// Undoes the forms in which a file manager, a browser or a shell gives a path.
fn meant_path(typed: &str) -> PathBuf {
    let pairs = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    let inside = |(open, close): (char, char)| typed.strip_prefix(open)?.strip_suffix(close);
    let text = pairs.into_iter().find_map(inside).unwrap_or(typed);
    let from_home = || Some(dirs::home_dir()?.join(Path::new(text).strip_prefix("~").ok()?));
    let from_url = || {
        let url = url::Url::parse(text)
            .ok()
            .filter(|it| it.scheme() == "file");
        url?.to_file_path().ok()
    };
    from_home().or_else(from_url).unwrap_or_else(|| text.into())
}

/// Refuses a change that makes two sources read the same pages.
pub fn check_twins(before: Option<&Config>, after: &Config) -> Result<(), Refusal> {
    let known = before.map_or(0, |before| twins(before).count());
    match twins(after).nth(known) {
        Some(first) => {
            let key = match first.location() {
                Location::Web => "url",
                Location::Folder(_) => "folder",
                Location::Records(_) => "records",
                Location::Warc(_) => "warc",
            };
            Err(Refusal::of_setting("listed-already", key, &first.name))
        }
        None => Ok(()),
    }
}

/// The first of each pair of sources that read one place, and do not share it out by patterns.
fn twins(config: &Config) -> impl Iterator<Item = &SourceConfig> {
    let share_place = |a: &SourceConfig, b: &SourceConfig| {
        let page = |url: &url::Url| PageKey::of(url.as_str());
        a.holds(b) || a.starts().any(|a| b.starts().any(|b| page(a) == page(b)))
    };
    config.sources.iter().flat_map(move |second| {
        let earlier = config.sources[..second.id].iter();
        earlier.filter(move |first| first.include == second.include && share_place(first, second))
    })
}
