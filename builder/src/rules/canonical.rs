//! Finds the page that each canonical link names, and whether to believe it.

use foldhash::HashMap;
use timra_address::{PageKey, decoded, split_origin};

use crate::config::Config;
use crate::intake::{Candidate, Canonical, Intake, Provenance, canonical_roots};

/// For each page, the position of the page that its canonical link names, which may be its own.
pub fn targets(intake: &Intake, config: &Config) -> Vec<Option<usize>> {
    let pages = &intake.pages;
    let names_another = |page: &Candidate| matches!(page.canonical, Canonical::Other(_));
    let directory = pages
        .iter()
        .any(names_another)
        .then(|| Directory::new(intake));
    let target = |(position, page): (usize, &Candidate)| match &page.canonical {
        _ if config.sources[page.from.id()].records.is_some() => None,
        Canonical::Itself => Some(position),
        Canonical::Undeclared => None,
        Canonical::Other(named) => directory.as_ref()?.find(page, named),
    };
    let mut targets: Vec<_> = pages.iter().enumerate().map(target).collect();

    let mut namers = vec![0_usize; pages.len()];
    let mut sizes: HashMap<Provenance, usize> = HashMap::default();
    for (page, target) in pages.iter().zip(&targets) {
        *sizes.entry(page.from).or_default() += 1;
        target.inspect(|&target| namers[target] += 1);
    }
    for (page, target) in pages.iter().zip(&mut targets) {
        // A template that names one page on every page would fold the whole site into it.
        target.take_if(|&mut target| {
            let other = &pages[target];
            let is_named_by_most = namers[target] > (sizes[&page.from] / 2).max(5);
            path(&page.url) != path(&other.url)
                && page.fingerprint != other.fingerprint
                && (is_named_by_most || is_home(other, config))
        });
    }
    targets
}

fn path(url: &str) -> &str {
    split_origin(url).1.split('?').next().unwrap_or_default()
}

fn is_home(page: &Candidate, config: &Config) -> bool {
    let key = PageKey::of(&page.url);
    let mut starts = config.sources[page.from.id()].urls.iter();
    path(&page.url) == "/" || starts.any(|start| PageKey::of(start.0.as_str()) == key)
}

/// Finds pages by address. No page can name one of another source, or of another site.
struct Directory<'a> {
    exact: HashMap<(Provenance, &'a str), usize>,
    by_key: HashMap<(Provenance, PageKey), usize>,
    /// The URL at which each source's canonical links put its root. A folder or a preview server
    /// does not know where it will be published.
    roots: HashMap<Provenance, String>,
}

impl<'a> Directory<'a> {
    fn new(intake: &'a Intake) -> Self {
        let mut directory = Self {
            exact: HashMap::default(),
            by_key: HashMap::default(),
            roots: canonical_roots(&intake.pages),
        };
        for (position, page) in intake.pages.iter().enumerate() {
            directory.exact.insert((page.from, &page.url), position);
            for url in [&page.url, &page.public_url] {
                let key = (page.from, PageKey::of(url));
                directory.by_key.entry(key).or_insert(position);
            }
        }
        for omission in &intake.omissions {
            let end = omission.leads_to.as_deref().map(|url| (omission.from, url));
            if let Some(&position) = end.and_then(|end| directory.exact.get(&end)) {
                let start = (omission.from, &*omission.url);
                directory.exact.entry(start).or_insert(position);
            }
        }
        directory
    }

    fn find(&self, page: &Candidate, named: &str) -> Option<usize> {
        let at = |url: &str| {
            let key = PageKey::of(url);
            let own = (key == PageKey::of(&page.url)).then_some(&*page.url);
            let exact = |url: &str| self.exact.get(&(page.from, url)).copied();
            (exact(url).or_else(|| exact(own?)))
                .or_else(|| self.by_key.get(&(page.from, key)).copied())
        };
        let named = timra_address::parse(named)?;
        at(named.as_str()).or_else(|| {
            let named = decoded(named.as_str());
            let path = named.strip_prefix(self.roots.get(&page.from)?)?;
            at(&format!("{}{path}", split_origin(&page.url).0))
        })
    }
}
