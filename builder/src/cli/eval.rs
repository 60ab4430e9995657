//! `timra eval`

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use timra_engine::search::Request;

use super::search::IndexOption;
use crate::index::PublishedIndex;
use crate::terminal;
use crate::usage::Usage;

const DEPTH: usize = 10;

const EXAMPLES: &str = r#"The file lists queries, each with the pages that answer it, as paths or URLs:
  [{"query": "opening hours", "pages": ["/visit/", "/contact.html"]}]

Examples:
  timra eval queries.json --index public/timra
  timra eval queries.json --min-mrr 0.8        Fail in CI if the right pages sink"#;

/// Score an index against queries whose right pages you know
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Eval {
    /// The judged queries, as JSON
    #[arg(value_name = "QUERIES.json")]
    queries: PathBuf,

    #[command(flatten)]
    index: IndexOption,

    /// Exit with status 1 if MRR@10 is lower
    #[arg(long, visible_alias = "threshold", value_name = "SCORE")]
    min_mrr: Option<f64>,

    /// Exit with status 1 if nDCG@10 is lower
    #[arg(long, value_name = "SCORE")]
    min_ndcg: Option<f64>,

    /// How many of the worst queries to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    worst: usize,

    /// Print the scores as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Deserialize)]
struct Judged {
    query: String,
    pages: Vec<String>,
}

#[derive(Serialize)]
struct Outcome {
    query: String,
    /// Of the first right page, from 1.
    rank: Option<usize>,
    ndcg: f64,
    expected: Vec<String>,
    first: Option<String>,
}

#[derive(Serialize)]
struct Scores {
    queries: usize,
    mrr: f64,
    ndcg: f64,
    worst: Vec<Outcome>,
}

impl Eval {
    pub fn run(self) -> Result<()> {
        let judged = self.read_queries()?;
        let mut index = self.index.open()?;
        let mut outcomes: Vec<Outcome> = judged
            .into_iter()
            .map(|judged| try_query(&mut index, judged))
            .collect::<Result<_>>()?;
        let queries = outcomes.len();
        let mean =
            |score: fn(&Outcome) -> f64| outcomes.iter().map(score).sum::<f64>() / queries as f64;
        let (mrr, ndcg) = (
            mean(|outcome| outcome.rank.map_or(0.0, |rank| 1.0 / rank as f64)),
            mean(|outcome| outcome.ndcg),
        );
        outcomes.retain(|outcome| outcome.rank != Some(1));
        outcomes.sort_by_key(|outcome| std::cmp::Reverse(outcome.rank.unwrap_or(usize::MAX)));
        outcomes.truncate(self.worst);
        let scores = Scores {
            queries,
            mrr,
            ndcg,
            worst: outcomes,
        };
        if self.json {
            terminal::json(&scores)?;
        } else {
            print(scores);
        }
        for (name, score, least) in [
            ("MRR@10", mrr, self.min_mrr),
            ("nDCG@10", ndcg, self.min_ndcg),
        ] {
            if let Some(least) = least.filter(|&least| score < least) {
                bail!(
                    "{name} is {score:.3}, under the {least} asked for; `timra search --explain` shows why a query ranks as it does"
                );
            }
        }
        Ok(())
    }

    fn read_queries(&self) -> Result<Vec<Judged>> {
        let usage = |problem: String| {
            Usage(format!(
                "{}: {problem}; see `timra eval --help`",
                self.queries.display()
            ))
        };
        let bytes = fs::read(&self.queries).map_err(|error| usage(error.to_string()))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let judged: Vec<Judged> =
            serde_json::from_str(&text).map_err(|error| usage(error.to_string()))?;
        if let Some(unjudged) = judged.iter().find(|judged| judged.pages.is_empty()) {
            bail!(usage(format!(
                "the query {:?} lists no pages",
                unjudged.query
            )));
        }
        if judged.is_empty() {
            bail!(usage("there are no queries".to_owned()));
        }
        Ok(judged)
    }
}

fn try_query(index: &mut PublishedIndex, Judged { query, pages }: Judged) -> Result<Outcome> {
    let request = Request {
        query: query.clone(),
        limit: DEPTH as u32,
        ..Request::default()
    };
    let result = index.search(request)?;
    let mut unfound: Vec<(Option<&str>, String)> =
        pages.iter().map(|page| origin_and_path(page)).collect();
    unfound.sort();
    unfound.dedup();
    let gain = |place: usize| 1.0 / (place as f64 + 2.0).log2();
    let ideal: f64 = (0..unfound.len().min(DEPTH)).map(gain).sum();
    let mut places = Vec::new();
    for (place, hit) in result.hits.iter().enumerate() {
        let (origin, path) = origin_and_path(&hit.url);
        // A page given as a path is right on any site.
        let is_hit = |page: &(Option<&str>, String)| {
            page.1 == path && (page.0.is_none() || origin.is_none() || page.0 == origin)
        };
        if let Some(found) = unfound.iter().position(is_hit) {
            unfound.remove(found);
            places.push(place);
        }
    }
    Ok(Outcome {
        query,
        rank: places.first().map(|place| place + 1),
        ndcg: places
            .into_iter()
            .map(gain)
            .fold(0.0, |sum, gain| sum + gain)
            / ideal,
        first: result.hits.into_iter().next().map(|hit| hit.url),
        expected: pages,
    })
}

/// The path is the same for every way to write one page's.
fn origin_and_path(url: &str) -> (Option<&str>, String) {
    let url = url.split('#').next().unwrap_or(url);
    let (origin, path) = match url.split_once("://") {
        Some((_, rest)) => rest
            .split_once('/')
            .map_or((Some(rest), ""), |(host, path)| (Some(host), path)),
        None => (None, url.trim_start_matches('/')),
    };
    let path = format!("/{}", percent_decode_str(path).decode_utf8_lossy());
    (
        origin,
        path.strip_suffix("/index.html")
            .unwrap_or(&path)
            .trim_end_matches('/')
            .to_owned(),
    )
}

fn print(
    Scores {
        queries,
        mrr,
        ndcg,
        worst,
    }: Scores,
) {
    terminal::result(&format!(
        "MRR@10 {mrr:.3}  nDCG@10 {ndcg:.3}  queries {queries}"
    ));
    if !worst.is_empty() {
        terminal::result("");
        let row = |outcome: Outcome| {
            let rank = outcome.rank.map_or("-".to_owned(), |rank| rank.to_string());
            [
                rank,
                outcome.query,
                outcome.expected[0].clone(),
                outcome.first.unwrap_or_default(),
            ]
        };
        terminal::table(
            ["rank", "query", "expected", "first hit"],
            worst.into_iter().map(row),
        );
    }
}
