//! Runs one build at a time, on a thread of its own, and says how it stands.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use timra_crawler::Store;

use super::{Admin, NoInput};
use crate::pipeline::Job;
use crate::report::Report;

/// The build that is running, or else the last one.
#[derive(Default)]
pub struct Builds(Mutex<Option<Arc<Run>>>);

struct Run {
    /// Counts the builds of this server, so that the page can tell one from the next.
    number: u32,
    job: Job,
    /// Set when it has ended.
    report: OnceLock<Report>,
}

#[derive(Deserialize)]
#[serde(
    tag = "action",
    rename_all = "lowercase",
    rename_all_fields = "camelCase"
)]
pub enum Steer {
    Start {
        #[serde(default)]
        allow_loss: bool,
    },
    Pause,
    Resume,
    Stop,
}

impl Builds {
    fn latest(&self) -> Option<Arc<Run>> {
        self.0.lock().unwrap().clone()
    }

    fn start(&self, job: Job) -> Result<()> {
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
        catch_unwind(AssertUnwindSafe(|| self.job.run().0)).unwrap_or_else(crash)
    }

    fn state(&self) -> &'static str {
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

pub fn steer(admin: &Admin, steer: Steer) -> Result<Value> {
    match (steer, admin.builds.latest()) {
        (Steer::Start { allow_loss }, _) => admin.builds.start(Job {
            config: admin.config()?,
            allow_loss,
            ..Job::default()
        })?,
        (_, None) => {}
        (_, Some(run)) if run.report.get().is_some() => {}
        (Steer::Pause, Some(run)) => run.job.control.pause(),
        (Steer::Resume, Some(run)) => run.job.control.resume(),
        (Steer::Stop, Some(run)) => run.job.control.stop(),
    }
    status(admin, NoInput {})
}

pub fn status(admin: &Admin, _: NoInput) -> Result<Value> {
    let Some(run) = admin.builds.latest() else {
        return Ok(json!({ "number": 0, "state": "idle", "queues": stored_queues(admin) }));
    };
    // Read first: a build that ends meanwhile must not be called ended without its outcome.
    let state = run.state();
    let progress = &run.job.progress;
    let (documents, expected) = progress.counts();
    let outcome = run.report.get().map(|report| {
        json!({
            "error": report.error,
            "pages": report.pages,
            "bytes": report.bytes,
            "seconds": report.seconds,
        })
    });
    Ok(json!({
        "number": run.number,
        "state": state,
        "phase": progress.phase(),
        "documents": documents,
        "expected": expected,
        "queues": match outcome {
            Some(_) => stored_queues(admin),
            None => json!(run.job.control.progress()),
        },
        "outcome": outcome,
    }))
}

/// The whole report of the last build, or null.
pub fn report(admin: &Admin, _: NoInput) -> Result<Value> {
    let run = admin.builds.latest();
    Ok(json!(run.as_ref().and_then(|run| run.report.get())))
}

/// The queues as the store has them, which also shows a build that another process runs. Whatever
/// is wrong with the config or the store, their own calls report it.
fn stored_queues(admin: &Admin) -> Value {
    let counts = || {
        let store = Store::open(&admin.config().ok()?.state_dir().ok()?).ok()??;
        store.counts().ok()
    };
    json!(counts().unwrap_or_default().states)
}
