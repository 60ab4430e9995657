//! One build: source → page → site rules → guard → index → publish.

use std::time::Instant;

use anyhow::{Error, Result, anyhow};
use timra_engine::write::Plan;

use crate::config::Config;
use crate::corpus::Corpus;
use crate::guard::{self, Roster};
use crate::intake::Sink;
use crate::job::Job;
use crate::notes::Notes;
use crate::problem::Problem;
use crate::progress::Phase;
use crate::report::Report;
use crate::sources;
use crate::usage::Usage;
use crate::{index, preflight, rules};

/// Runs a build. There is a report whether or not it succeeds.
pub fn build(job: &Job) -> (Report, Result<()>) {
    let started = Instant::now();
    let notes = Notes::new(job.config.credentials());
    let mut report = Report::new(&job.config);
    let outcome = run(job, &notes, &mut report);
    let from_crawler = outcome.as_ref().err().and_then(Error::downcast_ref);
    if let Some(problem) = from_crawler.and_then(Problem::of_crawler) {
        notes.blame(problem);
    }
    job.progress.enter(Phase::Done);
    report.close(notes, started.elapsed(), &outcome);
    (report, outcome)
}

fn run(job: &Job, notes: &Notes, report: &mut Report) -> Result<()> {
    let config = &job.config;
    preflight::check(config).map_err(|finding| {
        notes.blame(finding.problem);
        Usage(finding.message)
    })?;
    let mut sources = sources::open(job, notes)?;
    job.progress.enter(Phase::Reading);
    let sink = Sink::new(job, notes);
    for source in &mut sources {
        source.read(&sink)?;
        source.describe(report);
    }
    let mut intake = sink.finish();
    let addresses = rules::apply(&mut intake, config, notes)?;
    let corpus = Corpus::new(job, &intake, &addresses, notes);

    job.progress.enter(Phase::Indexing);
    let settings = index::settings(&corpus, config);
    let approve = || -> Result<_> {
        // Planning reads every page, which gives the guard their digests for nothing.
        let plan = (corpus.len() > 0).then(|| Plan::new(&corpus, &settings));
        let plan = plan.transpose().map_err(Error::from_boxed)?;
        let stored = sources.iter().flat_map(|it| it.stored_pages());
        let baseline = guard::baseline(config, &addresses, stored);
        let history = guard::check(job, &corpus, &addresses, baseline.as_ref(), notes)?;
        let plan = plan.filter(|_| !intake.pages.is_empty());
        Ok((plan.ok_or_else(|| no_page(config, notes))?, history))
    };
    let approval = approve();
    // A stopped build leaves its crawl for the next one to resume.
    job.checkpoint()?;
    for source in &mut sources {
        source.settle(approval.is_ok(), &intake.omissions)?;
    }
    let (plan, history) = approval?;
    report.count_pages(corpus.len(), &corpus.pages_by_source());

    let roster = Roster::of(&corpus, config)?;
    let published =
        index::publish(plan, &roster.to_bytes()?, &corpus, config).inspect_err(|_| {
            let path = report.out.clone();
            notes.blame(Problem::Unwritable { path });
        })?;
    (report.files, report.bytes, report.changed) =
        (published.files, published.bytes, published.changed);
    for warning in published.warnings {
        notes.warn(warning);
    }
    if let Err(error) = roster.store(history, config) {
        notes.warn(format!("{error:#}"));
    }
    Ok(())
}

fn no_page(config: &Config, notes: &Notes) -> Error {
    notes.blame(Problem::NoPage);
    let places: Vec<String> = config.active_sources().map(|it| it.describe()).collect();
    anyhow!(
        "found no page to index in {}; name the folder that holds the built site, or the address \
         of its home page, and check `include`, `exclude` and `types`",
        places.join(", ")
    )
}
