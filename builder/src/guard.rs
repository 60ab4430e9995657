//! Refuses a build that would replace a good index with a bad one, whatever its sources are.
//!
//! The pages that visitors can find now are listed in a [`Roster`]. A comparison says what would
//! become of each, and a policy says how much loss is too much.

mod comparison;
mod policy;
mod roster;
mod tally;
mod walls;

use anyhow::{Result, bail};
use timra_crawler::FormerPage;

use self::roster::History;
pub use self::roster::Roster;
use crate::config::{Config, SourceConfig};
use crate::corpus::Corpus;
use crate::job::Job;
use crate::notes::Notes;
use crate::problem::Problem;
use crate::rules::Addresses;
use crate::terminal::count;

/// What visitors can find now: by the state folder's roster, else by the pages that the crawl
/// store has in the index, else by the roster in the output folder.
pub fn baseline<'a>(
    config: &Config,
    addresses: &Addresses,
    stored_pages: impl Iterator<Item = (&'a SourceConfig, &'a FormerPage)>,
) -> Option<Roster<'static>> {
    let public = |(source, page): (&SourceConfig, &FormerPage)| {
        let url = addresses.public(source.into(), page.url.as_str());
        (source.id, url, page.has_changed)
    };
    (Roster::stored(config))
        .or_else(|| Roster::of_urls(stored_pages.map(public), config))
        .or_else(|| Roster::published(config))
}

/// Fails if visitors would lose too much. Otherwise gives what the next build must know of this one.
pub fn check(
    job: &Job,
    corpus: &Corpus,
    addresses: &Addresses,
    baseline: Option<&Roster>,
    notes: &Notes,
) -> Result<History> {
    let config = &job.config;
    let mut history = History::new(config);
    let mut objections = corpus.intake().gaps.clone();
    objections.sort();
    let tallies = comparison::compare(baseline, corpus, addresses, config)?;
    for (source, tally) in config.active_sources().zip(&tallies) {
        if let Some(example) = tally.cut_off.first() {
            notes.warn(format!(
                "source {}: `exclude` cut off {} that only excluded pages link to, such as \
                 {example}; to follow a page's links and not index it, list it under `noindex`",
                source.name,
                count(tally.cut_off.len(), "page"),
            ));
        }
        let objection = policy::objection(source, tally);
        history.record(match objection {
            Some(_) => None,
            None => policy::shortfall(source, tally),
        });
        objections.extend(objection);
    }
    if !objections.is_empty() && !job.allow_loss {
        let (messages, problems): (Vec<_>, Vec<_>) = objections
            .into_iter()
            .map(|it| (it.message, it.problem))
            .unzip();
        let way_on = (!corpus.intake().pages.is_empty()).then_some(Problem::LossRefused);
        for problem in problems.into_iter().chain(way_on) {
            notes.blame(problem);
        }
        bail!(
            "{}\nNothing was published, and the stored pages are kept. To build without these \
             pages, pass --allow-loss.",
            messages.join("\n")
        );
    }
    for objection in objections {
        notes.warn_of(objection);
    }
    Ok(history)
}
