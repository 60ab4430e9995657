//! Finds what is wrong with a build before it reads anything, and not after hours of crawling.

use std::path::Path;

use crate::config::{Config, SourceConfig, resolved};
use crate::problem::{Finding, Problem};
use crate::publish;

pub fn check(config: &Config) -> Result<(), Finding> {
    if config.active_sources().next().is_none() {
        return Err(Problem::NoSource.saying(
            "nothing to index; name a folder or a URL (`timra build public`), or list a source in \
             timra.toml (`timra init`)",
        ));
    }
    let out = config.out_dir();
    if let Some(file) = out.ancestors().find(|path| path.is_file()) {
        let path = file.display().to_string();
        return Err(Problem::OutIsFile { path }.saying(format!(
            "{} is a file, so the index cannot go there; name a folder with `--out`",
            file.display()
        )));
    }
    for source in config.active_sources() {
        let Some(folder) = &source.folder else {
            continue;
        };
        check_excludes(source, folder)?;
        // A second source moves the default output, and the first one's index would go on showing
        // pages that have been removed.
        let former = folder.join("timra");
        let has_moved = config.out.is_none() && resolved(&former) != resolved(&out);
        if has_moved && publish::holds_index(&former) {
            let path = resolved(&former).display().to_string();
            return Err(Problem::OlderIndex { path }.saying(format!(
                "{} holds an older index, which this build would not update; delete it, or make \
                 it the output folder (`out`)",
                former.display()
            )));
        }
    }
    Ok(())
}

/// `public/drafts`, or the full path, for the folder `public` would match nothing, and the drafts
/// would be published.
fn check_excludes(source: &SourceConfig, folder: &Path) -> Result<(), Finding> {
    let absolute = std::path::absolute(folder).unwrap_or_default();
    let name = Path::new(folder.file_name().unwrap_or_default());
    for path in [name, folder, &absolute, &resolved(folder)] {
        let path = path.to_string_lossy();
        let path = path.trim_start_matches("./").trim_matches('/');
        for pattern in source.exclude.iter().chain(&source.noindex) {
            if let Some(meant) = pattern.after_leading(path).filter(|it| !it.is_empty())
                && folder.join(meant).exists()
                && !folder.join(path).exists()
            {
                let problem = Problem::PatternNamesFolder {
                    written: pattern.to_string(),
                    meant: format!("/{meant}"),
                };
                return Err(problem.saying(format!(
                    "source {}: patterns start inside the folder, so the list should have `/{meant}` \
                     and not `{pattern}`",
                    source.name
                )));
            }
        }
    }
    Ok(())
}
