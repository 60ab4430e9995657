//! Hashes of files' names, sizes and times, which differ when the files have changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::config::{Config, resolved};
use crate::publish::{is_build_name, is_written_by_timra};
use crate::sources::folder::{UNPUBLISHED, is_hidden};

/// Of one file, which need not exist.
pub fn of_file(path: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    let state = path
        .metadata()
        .ok()
        .map(|it| (it.len(), it.modified().ok()));
    (path, state).hash(&mut hasher);
    hasher.finish()
}

/// Of all files that a build of `config` may read, and none that it writes.
pub fn of_sources(config: &Config) -> u64 {
    let out = resolved(&config.out_dir());
    let sources = config.active_sources();
    let roots = sources
        .flat_map(|it| [&it.folder, &it.records, &it.warc])
        .flatten();
    let entries = roots.flat_map(|root| {
        // A build follows only the links that stay inside the folder, whose targets are walked.
        let walk = WalkDir::new(resolved(root)).into_iter();
        walk.filter_entry(|entry| is_input(entry, &out)).flatten()
    });
    // A folder's own time changes when the output is made in it.
    let is_folder =
        |it: &DirEntry| it.file_type().is_dir() || it.path_is_symlink() && it.path().is_dir();
    let files = entries.filter(|entry| !is_folder(entry));
    let hashes = files.map(|file| of_file(file.path()));
    hashes.fold(0, u64::wrapping_add)
}

fn is_input(entry: &DirEntry, out: &Path) -> bool {
    let (name, path) = (entry.file_name(), entry.path());
    let is_unread =
        (is_hidden(name) && name != ".htaccess") || UNPUBLISHED.iter().any(|it| name == *it);
    // The output folder may hold the owner's pages too.
    let is_output =
        || path.parent() == Some(out) && (is_build_name(name) || is_written_by_timra(path));
    entry.depth() == 0 || !(is_unread || is_output())
}
