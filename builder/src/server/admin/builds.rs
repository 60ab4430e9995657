//! Starts and steers builds, and says how they stand.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use timra_crawler::Store;

use super::state::{Admin, NoInput};
use crate::job::Job;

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
