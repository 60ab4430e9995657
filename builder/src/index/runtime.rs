//! The browser runtime that the binary carries, and the entry files made from it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;

use crate::publish::ROOT_FILE;

/// Changes whenever the browser runtime's sources do. The writer adds a hash of its own to a build's ID.
pub const SOURCE_HASH: &str = include_str!("../../runtime/engine.hash");

/// What `timra.js` leaves out of the engine, and loads for a correction, filter, facet or sort.
pub const EXTENSION: &[u8] = include_bytes!("../../runtime/engine/extension.wasm");
const LOADER: &str = include_str!("../../runtime/engine/online.js");
const ONE_FILE_LOADER: &str = include_str!("../../runtime/engine/offline.js");
const SEARCH_BOX: &str = include_str!("../../runtime/search/timra-ui.js");
const SEARCH_PAGE: &str = include_str!("../../runtime/search/index.html");
/// Opens the line of `timra.js` that names the build.
const BUILD_LINE: &str = "// build ";

/// A file's name and content.
pub type EntryFile = (&'static str, Vec<u8>);

/// Where the site's pages are, for the entry files that lead to them.
pub struct Site {
    /// Absolute, or from the output folder. `None` is its parent.
    pub root: Option<String>,
    /// The same when the output is opened from a disk.
    pub root_on_disk: String,
    /// The output folder's path on its host, with both slashes.
    pub out_url: String,
    pub has_clean_links: bool,
}

macro_rules! embedded {
    ($prefix:literal, $suffix:literal, $($name:literal),*) => {
        [$(($name, include_bytes!(concat!("../../runtime/", $prefix, $name, $suffix)).as_slice())),*]
    };
}

/// Each language's stemmer as WebAssembly. An index gets those of its own languages.
pub fn stemmers() -> Vec<(String, Vec<u8>)> {
    let stemmers = embedded!(
        "engine/stemmers/",
        ".wasm",
        "ar",
        "da",
        "de",
        "en",
        "es",
        "fi",
        "fr",
        "hu",
        "it",
        "nl",
        "no",
        "pt",
        "ro",
        "ru",
        "sv",
        "ta",
        "tr"
    );
    stemmers
        .map(|(language, module)| (language.to_owned(), module.to_vec()))
        .into()
}

/// The files with fixed names, for the build that has this sealed root block.
pub fn entry_files(build: u64, root: &[u8], site: &Site) -> Vec<EntryFile> {
    let fixed = embedded!(
        "search/",
        "",
        "timra-ui.js",
        "timra-ui.d.ts",
        "timra-page.js",
        "timra-page.css",
        "timra.d.ts"
    );
    let name = folder_name(build);
    let loader = LOADER
        .replace("@timra-build@", &name)
        .replace("@timra-root@", &BASE64_STANDARD.encode(root));
    let mut files: Vec<EntryFile> = fixed.map(|(name, content)| (name, content.to_vec())).into();
    files.push(("index.html", search_page(site).into_bytes()));
    files.push((
        ROOT_FILE,
        format!("{BUILD_LINE}{name}\n{loader}").into_bytes(),
    ));
    files
}

/// The results page, with its way back to the site.
fn search_page(site: &Site) -> String {
    let escaped = |url: &str| url.replace('&', "&amp;").replace('"', "&quot;");
    // A `..` too many stops at the host's root, so this is right with or without the final slash.
    let path = site.out_url.trim_start_matches('/');
    let own_folder = "../".repeat(path.matches('/').count()) + path;
    let homes = [
        ("data-home", site.root.as_deref().unwrap_or("../")),
        ("data-home-on-disk", &site.root_on_disk),
    ];
    let page = SEARCH_PAGE.replace("../timra/", &escaped(&own_folder));
    homes.iter().fold(page, |page, (name, url)| {
        let attribute = format!("{name}=\"{}\"", escaped(url));
        page.replace(&format!("{name}=\"../\""), &attribute)
    })
}

/// One script with the search box, the runtime and the index.
pub fn one_file_edition(archive: &[u8], site: &Site) -> EntryFile {
    let disk = json!({ "root": site.root_on_disk, "hasCleanLinks": site.has_clean_links });
    let loader = ONE_FILE_LOADER
        .replace("@timra-disk@", &BASE64_STANDARD.encode(disk.to_string()))
        .replace("@timra-archive@", &BASE64_STANDARD.encode(archive));
    (
        "timra-offline.js",
        format!("{SEARCH_BOX}\n{loader}").into_bytes(),
    )
}

/// The build that a `timra.js` belongs to.
pub fn build_named_in(script: &str) -> Option<u64> {
    let name = script
        .lines()
        .find_map(|line| line.strip_prefix(BUILD_LINE))?;
    u64::from_str_radix(name, 16).ok()
}

/// Whether a `timra.js` is whole, as far as this version can tell: one of another version passes.
pub fn is_whole_loader(script: &str, root: &[u8]) -> bool {
    script.contains(&BASE64_STANDARD.encode(root)) && script.trim_end().ends_with("};")
}

pub fn folder_name(build: u64) -> String {
    format!("{build:016x}")
}

#[cfg(test)]
mod tests {
    use timra_engine::analysis::stemming::Stemmer;

    #[test]
    fn every_language_that_is_stemmed_has_a_module() {
        let letters = || 'a'..='z';
        let stemmed: Vec<String> = letters()
            .flat_map(|first| letters().map(move |second| format!("{first}{second}")))
            .filter(|language| Stemmer::for_language(language).is_some())
            .collect();
        let embedded: Vec<String> = super::stemmers().into_iter().map(|it| it.0).collect();
        assert_eq!(embedded, stemmed);
    }
}
