//! Runs one build at a time, on a thread of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Result, anyhow, ensure};

use crate::job::Job;
use crate::pipeline;
use crate::report::Report;

/// The build that is running, or else the last one.
#[derive(Default)]
pub struct Builds(Mutex<Option<Arc<Run>>>);

pub struct Run {
    /// Counts the builds of this server, so that the page can tell one from the next.
    pub number: u32,
    pub job: Job,
    /// Set when it has ended.
    pub report: OnceLock<Report>,
}

impl Builds {
    pub fn latest(&self) -> Option<Arc<Run>> {
        self.0.lock().unwrap().clone()
    }

    pub fn start(&self, job: Job) -> Result<()> {
        let mut latest = self.0.lock().unwrap();
        let is_idle = latest.as_ref().is_none_or(|run| run.report.get().is_some());
        ensure!(is_idle, "a build is running already");
        let run = Arc::new(Run {
            number: latest.as_ref().map_or(1, |run| run.number + 1),
            job,
            report: OnceLock::new(),
        });
        *latest = Some(run.clone());
        std::thread::spawn(move || run.report.get_or_init(|| run.build()).print());
        Ok(())
    }
}

impl Run {
    fn build(&self) -> Report {
        let crash = |_| Report::failure(&anyhow!("the build crashed; the terminal says where"));
        catch_unwind(AssertUnwindSafe(|| pipeline::build(&self.job).0)).unwrap_or_else(crash)
    }

    pub fn state(&self) -> &'static str {
        let control = &self.job.control;
        match self.report.get() {
            Some(report) if report.published => "published",
            Some(_) if control.is_stopped() => "stopped",
            Some(_) => "failed",
            None if control.is_stopped() => "stopping",
            None if control.is_paused() => "paused",
            None => "running",
        }
    }
}
