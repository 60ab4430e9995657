//! Paths on this machine, made comparable.

use std::path::{Component, Path, PathBuf};

/// `path` made absolute and free of links, though its end may not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let mut real = Path::new(".").canonicalize().unwrap_or_default();
    for component in path.components() {
        if component == Component::ParentDir {
            real.pop();
        } else {
            real.push(component);
        }
        if !matches!(component, Component::Prefix(_)) {
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}
