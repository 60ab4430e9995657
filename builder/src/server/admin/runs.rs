//! Runs one build at a time, on a thread of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Result, anyhow, ensure};

use super::outcome::{Outcome, Published};
use super::refusal::Refusal;
use crate::job::Job;
use crate::report::Report;
use crate::{pipeline, terminal};

/// The build that is running, or else the last one.
#[derive(Default)]
pub struct Builds(Mutex<Option<Arc<Run>>>);

pub struct Run {
    /// Counts the builds of this server, so that the page can tell one from the next.
    pub number: u32,
    pub job: Job,
    pub end: OnceLock<(Outcome, Report)>,
}

impl Builds {
    pub fn latest(&self) -> Option<Arc<Run>> {
        self.0.lock().unwrap().clone()
    }

    /// `planned` is what the build will publish, and `former` what stays if it fails.
    pub fn start(&self, job: Job, planned: Published, former: Option<Published>) -> Result<()> {
        let mut latest = self.0.lock().unwrap();
        let is_idle = latest.as_ref().is_none_or(|run| run.end.get().is_some());
        ensure!(is_idle, Refusal::new("building"));
        let run = Arc::new(Run {
            number: latest.as_ref().map_or(1, |run| run.number + 1),
            job,
            end: OnceLock::new(),
        });
        *latest = Some(run.clone());
        std::thread::spawn(move || run.end.get_or_init(|| run.build(planned, former)).1.print());
        Ok(())
    }
}

impl Run {
    fn build(&self, planned: Published, former: Option<Published>) -> (Outcome, Report) {
        let crash = |_| Report::failure(&anyhow!("the build crashed; the terminal says where"));
        let build = AssertUnwindSafe(|| pipeline::build(&self.job).0);
        let report = catch_unwind(build).unwrap_or_else(crash);
        let (state, published) = match report.published {
            true => ("published", Some(planned)),
            false if self.job.control.is_stopped() => ("stopped", former),
            false => ("failed", former),
        };
        let outcome = Outcome::new(state, &report, published, &self.job.config);
        if let Err(error) = outcome.save(&report, &self.job.config) {
            terminal::warning(&format!("cannot keep the build's report: {error:#}"));
        }
        (outcome, report)
    }

    /// Its state until it ends.
    pub fn live_state(&self) -> &'static str {
        match &self.job.control {
            control if control.is_stopped() => "stopping",
            control if control.is_paused() => "paused",
            _ => "running",
        }
    }
}
