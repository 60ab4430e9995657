//! Starts and steers builds, and says how they stand.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::outcome::{self, Published};
use super::state::{Admin, NoInput};
use crate::config::edit::{self, Edit};
use crate::config::{self, Config};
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
        (Steer::Start { allow_loss }, _) => start(admin, allow_loss)?,
        (_, None) => {}
        (_, Some(run)) if run.end.get().is_some() => {}
        (Steer::Pause, Some(run)) => run.job.control.pause(),
        (Steer::Resume, Some(run)) => run.job.control.resume(),
        (Steer::Stop, Some(run)) => run.job.control.stop(),
    }
    status(admin, NoInput {})
}

fn start(admin: &Admin, allow_loss: bool) -> Result<()> {
    let (file, former) = (&admin.config_file, admin.published());
    // An editor may have changed the sources, and with them the default output folder.
    if let Some(out) = former.as_ref().and_then(|it| it.default_out.as_ref())
        && let Some(edit) = Edit::keep_out(&config::read_text(file)?, &admin.config()?, out)?
    {
        edit::apply(file, &[edit])?;
    }
    let text = config::read_text(file)?;
    let config = Config::parse(&text, file)?;
    let planned = Published::of(&config, &text);
    let job = Job {
        config,
        allow_loss,
        ..Job::default()
    };
    admin.builds.start(job, planned, former)
}

pub fn status(admin: &Admin, _: NoInput) -> Result<Value> {
    let run = admin.builds.latest();
    let number = run.as_ref().map_or(0, |run| run.number);
    if let Some(run) = run.filter(|run| run.end.get().is_none()) {
        let (documents, expected) = run.job.progress.counts();
        return Ok(json!({
            "number": number,
            "state": run.live_state(),
            "phase": run.job.progress.phase(),
            "documents": documents,
            "expected": expected,
            "queues": run.job.control.progress(),
        }));
    }
    let outcome = admin.outcome();
    Ok(json!({
        "number": number,
        "state": outcome.as_ref().map_or("idle", |it| &it.state),
        "queues": stored_queues(admin),
        "outcome": outcome.as_ref().map(|it| &it.summary),
        "needsBuild": admin.config().is_ok_and(|config| admin.needs_build(&config)),
    }))
}

/// What the last build found to need attention, or null if that is not known.
pub fn report(admin: &Admin, _: NoInput) -> Result<Value> {
    let own = (admin.builds.latest()).and_then(|run| Some(outcome::findings(&run.end.get()?.1)));
    let findings = own.or_else(|| outcome::saved_findings(&admin.config().ok()?));
    Ok(json!(admin.outcome().and(findings)))
}

/// The queues as the store has them, which also shows a build that another process runs. Whatever
/// is wrong with the config or the store, their own calls report it.
fn stored_queues(admin: &Admin) -> Value {
    let counts = || {
        let crawl = admin.crawl().ok()??;
        crawl.store.counts_of(crawl.shown.as_deref()).ok()
    };
    json!(counts().unwrap_or_default().states)
}
