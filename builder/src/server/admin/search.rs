//! Tries a query on the published index.

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use timra_engine::search::Request;

use super::state::Admin;
use crate::index::PublishedIndex;
use crate::publish::ROOT_FILE;

const HITS: u32 = 10;

#[derive(Deserialize)]
pub struct Trial {
    query: String,
}

/// The result with its explanations and the viewer's address, or null before the first build.
pub fn explain(admin: &Admin, Trial { query }: Trial) -> Result<Value> {
    let out = admin.config()?.out_dir();
    if !out.join(ROOT_FILE).exists() {
        return Ok(Value::Null);
    }
    let result = PublishedIndex::open(&out)?.search(Request {
        query,
        limit: HITS,
        explain: true,
        ..Request::default()
    })?;
    let mut answer = serde_json::to_value(result)?;
    answer["viewer"] = admin.viewer.as_str().into();
    Ok(answer)
}
