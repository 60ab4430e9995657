//! Sites on the web. They all share one crawl.

mod reading;
mod reasons;

use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result};
use foldhash::HashMap;
use timra_crawler::{Error, Fetched, FormerPage, Harvest, Header, Reason, Settings, Site, Verdict};
use timra_reader::{Page, limits};
use url::Url;

use self::reading::Readers;
use self::reasons::{leads_to_sign_in, omission, verdict};
use super::source::Source;
use crate::config::{Config, SourceConfig};
use crate::intake::{Omission, Provenance, Sink};
use crate::job::Job;
use crate::problem::Problem;
use crate::report::Report;
use crate::terminal;
use crate::usage::Usage;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub struct Crawl<'a> {
    job: &'a Job,
    sources: Vec<&'a SourceConfig>,
    sites: Vec<Site>,
    /// Kept for its lock on the store, which must last until the index is published.
    harvest: Option<Harvest>,
}

impl<'a> Crawl<'a> {
    pub fn new(job: &'a Job, sources: Vec<&'a SourceConfig>) -> Result<Self> {
        let sites = sources.iter().map(|source| site(source, job.offline));
        Ok(Self {
            job,
            sites: sites.collect::<Result<_>>()?,
            sources,
            harvest: None,
        })
    }

    fn crawl(&self, sink: &Sink) -> Result<Harvest> {
        let job = self.job;
        let (folder, readers) = (
            job.config.state_dir()?,
            Readers::new(&self.sources, sink.selection().clone())?,
        );
        let settings = Settings {
            offline: job.offline,
            ..settings(&job.config)
        };
        let before = job.progress.counts().0 as usize;
        let (running, ended) = mpsc::channel::<()>();
        let outcome = std::thread::scope(|scope| {
            let _running = running;
            scope.spawn(move || {
                while ended.recv_timeout(PROGRESS_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout)
                {
                    show_progress(job, before);
                }
            });
            timra_crawler::crawl(
                &folder,
                &self.sites,
                &settings,
                Arc::new(readers),
                &job.control,
            )
        });
        // The sink counts the same links again as it takes them.
        let links = job.control.progress();
        job.progress.set(before, links.complete + links.error);
        job.progress.say("");
        if matches!(outcome, Err(Error::Setting { .. })) && !job.offline {
            sink.blame(Problem::Headers);
        }
        outcome.map_err(with_status)
    }

    /// Hands over what the crawl did not get.
    fn report(&self, harvest: &Harvest, sink: &Sink) {
        for warning in &harvest.warnings {
            sink.warn(warning);
        }
        for start in &harvest.failed_starts {
            let problem = Problem::StartFailed {
                url: start.url.clone(),
                reason: start.reason,
                status: start.status,
            };
            match start.was_stored {
                true => sink.warn_of(problem.saying(&start.message)),
                false => sink.gap(problem.saying(&start.message)),
            }
        }
        if harvest.summary.resumed {
            let message = "the last crawl did not finish, and this one carried on from it";
            sink.warn_of(Problem::Resumed.saying(message));
        }
        let (kept, left_out): (Vec<_>, Vec<_>) = harvest.left_out.iter().partition(|it| it.is_kept);
        if let Some(first) = kept.first() {
            sink.warn_of(Problem::Stale { count: kept.len() }.saying(format!(
                "{} could not be fetched and stayed as last seen, such as {} ({})",
                terminal::count(kept.len(), "page"),
                first.url,
                first.detail
            )));
        }
        for link in left_out
            .into_iter()
            .filter(|it| it.reason != Reason::Sitemap)
        {
            let is_own = timra_crawler::covers(&self.sites[link.site], &link.url);
            let source = self.sources[link.site];
            if source.urls.iter().any(|it| it.0 == link.url) && leads_to_sign_in(link) {
                let url = self.job.config.credentials().strip(link.url.as_str());
                let message = format!(
                    "the start URL {url} redirects to a sign-in page; start at a public page, or \
                     give the source `headers` that sign it in"
                );
                sink.gap(Problem::SignIn { url }.saying(message));
            }
            sink.omit(omission(link, source, is_own));
        }
    }
}

impl Source for Crawl<'_> {
    fn read(&mut self, sink: &Sink) -> Result<()> {
        let harvest = self.crawl(sink)?;
        let redirects = harvest.left_out.iter();
        let redirects = redirects.filter_map(|it| Some((it.url.as_str(), it.leads_to.as_ref()?)));
        let redirects: HashMap<&str, &Url> = redirects.collect();
        harvest.deliver(|site, is_own, form| {
            let mut page: Page = postcard::from_bytes(form).context(
                "a stored page cannot be decoded; delete the .timra folder to crawl everything afresh",
            )?;
            // A download script often redirects to its file, which the link's text is to name.
            for link in page.links.iter_mut().filter(|it| it.around.is_some()) {
                if let Some(end) = redirects.get(link.url.as_str()) {
                    link.url = end.to_string();
                }
            }
            let from = Provenance::new(self.sources[site], is_own);
            match sink.wants(from, &page.url.parse()?) {
                true => sink.page(from, page),
                false => Ok(()),
            }
        })?;
        self.report(&harvest, sink);
        self.harvest = Some(harvest);
        Ok(())
    }

    fn describe(&self, report: &mut Report) {
        report.crawl = self.harvest.as_ref().map(|harvest| harvest.summary);
    }

    fn stored_pages(&self) -> Vec<(&SourceConfig, &FormerPage)> {
        let stored = self.harvest.iter().flat_map(|it| &it.formerly_indexed);
        stored.map(|page| (self.sources[page.site], page)).collect()
    }

    fn settle(&mut self, is_accepted: bool, omissions: &[Omission]) -> Result<()> {
        let is_crawled =
            |it: &&Omission| self.job.config.sources[it.from.id()].first_url().is_some();
        let verdicts = omissions.iter().filter(is_crawled).filter_map(verdict);
        let verdicts: Vec<Verdict> = verdicts.collect();
        match &mut self.harvest {
            Some(harvest) if is_accepted => harvest.accept(&verdicts)?,
            Some(harvest) => harvest.reject(&verdicts)?,
            None => {}
        }
        Ok(())
    }
}

/// Fetches one URL as the source on its origin would, and gives that source too.
pub fn fetch_one(config: &Config, url: &Url) -> Result<(Fetched, SourceConfig)> {
    let on_origin = config.sources.iter().filter(|source| {
        source
            .first_url()
            .is_some_and(|first| first.origin() == url.origin())
    });
    let closeness = |source: &&SourceConfig| {
        let folder = source.first_url().map(timra_crawler::start_folder);
        folder
            .filter(|folder| url.path().starts_with(folder))
            .map(|folder| folder.len())
    };
    let source = on_origin.max_by_key(closeness).cloned().unwrap_or_default();
    let (site, settings) = (site(&source, false)?, settings(config));
    let fetched = timra_crawler::fetch_one(url, &site, &settings, limits::DOCUMENT_BYTES);
    Ok((fetched.map_err(with_status)?, source))
}

/// A mistake in the settings ends the command with the status for wrong usage.
fn with_status(error: Error) -> anyhow::Error {
    match error {
        Error::Setting { .. } => Usage(error.to_string()).into(),
        _ => error.into(),
    }
}

fn settings(all: &Config) -> Settings {
    let config = &all.crawl;
    Settings {
        mode: config.mode,
        order: config.order,
        revisit: config.revisit,
        concurrency: config.concurrency as usize,
        delay: config.delay.0,
        bandwidth: config.bandwidth.map(|size| size.0),
        timeout: config.timeout.0,
        retries: config.retries,
        keep_failing: config.keep_failing.0,
        contact: config.contact.as_ref().map(|text| text.0.clone()),
        resting: resting(all),
        ..Settings::default()
    }
}

/// The sources of the config file that this build leaves out. Their stored pages are kept.
fn resting(config: &Config) -> Vec<String> {
    let resting = config.sources.iter().filter(|source| source.disabled);
    resting.map(|source| source.name.clone()).collect()
}

fn site(source: &SourceConfig, offline: bool) -> Result<Site> {
    let header = |(name, variable): (&String, &String)| {
        // CI gives an empty value for a secret that is not defined.
        let value = std::env::var(variable).ok().filter(|it| !it.is_empty());
        let value = value.or(offline.then(String::new)).ok_or_else(|| {
            // The variable is not named, in case the secret itself was written in its place.
            Usage(format!(
                "source {}: the environment variable for the header {name} is not set; `headers` \
                 names variables, so export that one before the build",
                source.name
            ))
        })?;
        let name = name.clone();
        Ok(Header { name, value })
    };
    Ok(Site {
        name: source.name.clone(),
        start_urls: source.urls.iter().map(|url| url.0.clone()).collect(),
        sitemaps: source.sitemaps.iter().map(|url| url.0.clone()).collect(),
        scope: source.scope,
        hops: source.external_hops,
        max_depth: source.max_depth,
        max_pages: source.max_pages.map(|limit| limit as usize),
        public_url: source
            .public_url
            .as_ref()
            .and_then(|link| Url::parse(&link.0).ok()),
        headers: source.headers.iter().map(header).collect::<Result<_>>()?,
        publish_private_pages: source.publish_private_pages,
    })
}

/// Shows the crawl's links on the bar, on top of the documents that were read `before` it.
fn show_progress(job: &Job, before: usize) {
    let links = job.control.progress();
    let finished = links.complete + links.error;
    job.progress
        .set(before + finished, links.waiting + links.running);
    job.progress.say(&format!(
        "{:.0} a second, {} failed",
        links.rate, links.error
    ));
}
