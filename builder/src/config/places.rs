//! Where a build writes: the output, and the state that must never be published.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use timra_address::split_origin;
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::model::Config;
use super::paths::resolved;

impl Config {
    /// The folder that is the only source, if that is all there is.
    pub(crate) fn only_folder(&self) -> Option<&Path> {
        let mut sources = self.active_sources();
        match (sources.next(), sources.next()) {
            (Some(source), None) => source.folder.as_deref(),
            _ => None,
        }
    }

    /// Where the index is published.
    pub fn out_dir(&self) -> PathBuf {
        let parent = self.only_folder().unwrap_or(&self.home);
        self.out.clone().unwrap_or_else(|| parent.join("timra"))
    }

    /// The output folder's path from the site's root, as segments: where it lies in a source
    /// folder, or else directly under the root.
    pub(crate) fn out_segments(&self) -> Vec<String> {
        let name = resolved(&self.out_dir()).file_name().map(PathBuf::from);
        let path = self.out_in_folder().or(name);
        let segments = path.iter().flatten();
        segments.map(|it| it.to_string_lossy().into()).collect()
    }

    /// Where the output folder lies in a source folder, if it does.
    pub(crate) fn out_in_folder(&self) -> Option<PathBuf> {
        let out = resolved(&self.out_dir());
        let mut folders = self.active_sources().filter_map(|it| it.folder.as_deref());
        folders.find_map(|folder| Some(out.strip_prefix(resolved(folder)).ok()?.to_owned()))
    }

    /// The path of the site's root on its host, as far as it is known, with no final slash.
    pub(crate) fn base_path(&self) -> &str {
        let base = self.base_url.as_ref().map_or("", |base| &base.0);
        split_origin(base).1.trim_end_matches('/')
    }

    /// The output folder's path on its host, with both slashes.
    pub(crate) fn out_url(&self) -> String {
        let mut url = Url::parse("http://site.invalid/").expect("a constant");
        if let Ok(mut path) = url.path_segments_mut() {
            path.pop_if_empty().extend(self.out_segments()).push("");
        }
        format!("{}{}", self.base_path(), url.path())
    }

    /// The two tags that put search on a page.
    pub fn search_tags(&self) -> [String; 2] {
        let folder = self.out_url().replace('&', "&amp;");
        [
            format!("<script type=\"module\" src=\"{folder}timra-ui.js\"></script>"),
            "<timra-search></timra-search>".to_owned(),
        ]
    }

    /// Where crawl state is kept. It may not exist yet.
    pub(crate) fn state_dir(&self) -> Result<PathBuf> {
        let beside_config = self.home.join(".timra");
        let absolute = resolved(&beside_config);
        let out = self.out_dir();
        // A disabled folder is still part of the site.
        let folders = self.sources.iter().filter_map(|it| it.folder.as_ref());
        let mut published = folders.chain([&out]);
        if !published.any(|folder| absolute.starts_with(resolved(folder))) {
            return Ok(beside_config);
        }
        let cache = dirs::cache_dir().context(
            "the crawl state would be published with the site, and there is no cache folder to \
             keep it in; move timra.toml out of the source and output folders",
        )?;
        let project = xxh3_64(absolute.as_os_str().as_encoded_bytes());
        Ok(cache.join("timra/state").join(format!("{project:016x}")))
    }
}
