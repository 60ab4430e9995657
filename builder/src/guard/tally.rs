//! What would become of one source's pages.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::roster::Shortfall;

/// Counts of pages. Those that the owner plainly took away are in none but `former`.
#[derive(Default)]
pub struct Tally {
    /// Visitors can find them now.
    pub former: usize,
    /// Former pages whose text stays, edited or moved.
    pub kept: usize,
    /// Former pages that now say something else.
    pub rewritten: usize,
    /// Former pages that the site no longer offers. New pages make up for these.
    pub withdrawn: usize,
    /// Those of the withdrawn that now all give one text.
    pub walled: usize,
    /// Former pages that are still there, and cannot be read.
    pub failed: usize,
    pub gained: usize,
    /// The former pages that only excluded pages link to.
    pub cut_off: Vec<String>,
    /// Whether the build that is compared with is known to have had this `shortfall`.
    pub has_history: bool,
    pub shortfall: Option<Shortfall>,
    /// Why former pages are withdrawn or failed.
    pub losses: Causes,

    /// The source's own pages in this build.
    pub indexed: usize,
    /// Its pages whose server fails, former or not.
    pub unavailable: usize,
    /// Its pages whose server does not let the crawler in, former or not.
    pub denied: usize,
    /// Why pages are unavailable or denied.
    pub failures: Causes,
}

/// For each cause, a number of pages and the first of them.
#[derive(Default)]
pub struct Causes(BTreeMap<String, (usize, String)>);

impl Causes {
    pub fn add(&mut self, cause: &str, url: &str) {
        let (count, example) = (self.0.entry(cause.to_owned())).or_insert((0, url.to_owned()));
        *count += 1;
        if url < example.as_str() {
            url.clone_into(example);
        }
    }

    /// A line for each of the commonest, each after a line break.
    pub fn lines(&self) -> String {
        self.commonest()
            .map(|(cause, (count, url))| format!("\n  {count} {cause}, such as {url}"))
            .collect()
    }

    /// A page for each of the commonest.
    pub fn examples(&self) -> Vec<String> {
        self.commonest().map(|(_, (_, url))| url.clone()).collect()
    }

    fn commonest(&self) -> impl Iterator<Item = (&String, &(usize, String))> {
        let mut causes: Vec<_> = self.0.iter().collect();
        causes.sort_by_key(|(_, (count, _))| Reverse(count));
        causes.into_iter().take(5)
    }
}
