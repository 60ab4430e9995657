//! The owner's `include`, `exclude` and `noindex` patterns, for every kind of source.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use url::Url;

use crate::config::{Config, Pattern, Subject};
use crate::notes::Notes;
use crate::problem::Problem;

/// Judges URLs on any number of threads, and remembers which patterns have matched.
pub struct Selection(Vec<SourcePatterns>);

struct SourcePatterns {
    include: Patterns,
    exclude: Patterns,
    noindex: Patterns,
}

struct Patterns(Vec<(Pattern, AtomicBool)>);

impl Patterns {
    fn new(patterns: &[Pattern]) -> Self {
        let unused = |pattern: &Pattern| (pattern.clone(), AtomicBool::new(false));
        Self(patterns.iter().map(unused).collect())
    }

    fn matches(&self, url: &Url) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let subject = Subject::new(url.as_str());
        let matching = self.0.iter().filter(|it| it.0.matches(&subject));
        matching.map(|it| it.1.store(true, Relaxed)).count() > 0
    }

    fn unused(&self) -> impl Iterator<Item = &Pattern> {
        let unused = self.0.iter().filter(|it| !it.1.load(Relaxed));
        unused.map(|it| &it.0)
    }
}

impl Selection {
    pub fn new(config: &Config) -> Self {
        let sources = config.sources.iter().map(|source| SourcePatterns {
            include: Patterns::new(&source.include),
            exclude: Patterns::new(&source.exclude),
            noindex: Patterns::new(&source.noindex),
        });
        Self(sources.collect())
    }

    /// Whether `url` passes both `include` and `exclude` of the source with this id.
    pub fn admits(&self, source: usize, url: &Url) -> bool {
        let SourcePatterns {
            include, exclude, ..
        } = &self.0[source];
        // Both are tried, so that neither seems unused.
        (include.0.is_empty() || include.matches(url)) & !exclude.matches(url)
    }

    /// Whether an `exclude` pattern matches `url`.
    pub fn excludes(&self, source: usize, url: &Url) -> bool {
        self.0[source].exclude.matches(url)
    }

    /// Whether `url` is to be read only for its links.
    pub fn is_noindex(&self, source: usize, url: &Url) -> bool {
        self.0[source].noindex.matches(url)
    }

    /// Names the patterns that matched nothing, since a mistyped `exclude` publishes its pages.
    pub fn report_unused(&self, config: &Config, notes: &Notes) {
        for source in config.active_sources() {
            let patterns = &self.0[source.id];
            for (key, patterns) in [
                ("include", &patterns.include),
                ("exclude", &patterns.exclude),
                ("noindex", &patterns.noindex),
            ] {
                let unused: Vec<String> = patterns.unused().map(|it| format!("`{it}`")).collect();
                if !unused.is_empty() {
                    let written = unused.join(", ").replace('`', "");
                    notes.warn_of(Problem::UnusedPattern { written }.saying(format!(
                        "source {}: in `{key}`, nothing matches {}; a pattern is a path from the \
                         site's root, as in \"/drafts/\", and case counts",
                        source.name,
                        unused.join(", ")
                    )));
                }
            }
        }
    }
}
