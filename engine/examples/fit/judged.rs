//! A built site with its judged queries, recorded so that they can be ranked again quickly.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use timra_engine::Host;
use timra_engine::format::envelope::{self, BlockId};
use timra_engine::search::{Index, Replay, Request, Search, Step};

use crate::weights::Vector;

/// How many of a query's results are ranked again.
const CANDIDATES: u32 = 30;

#[derive(Deserialize)]
struct Judged {
    query: String,
    pages: Vec<String>,
}

pub struct Set {
    pub name: String,
    /// How much it counts beside other sets.
    pub weight: f32,
    judged: Vec<Judged>,
    /// For each query, its candidates, and whether each is right.
    pub replays: Vec<(Replay, Vec<bool>)>,
}

pub struct Site {
    out: PathBuf,
    blocks: PathBuf,
    pub index: Index,
    pub sets: Vec<Set>,
    /// The factors that the replays have resolved their words with.
    factors: Vec<f32>,
}

/// Adds the set that `INDEX:QUERIES.json[:WEIGHT]` names.
pub fn add(sites: &mut Vec<Site>, argument: &str) -> Result<(), Box<dyn Error>> {
    let mut parts = argument.split(':');
    let [out, queries] = [parts.next(), parts.next()].map(|it| Path::new(it.unwrap_or("")));
    if sites.last().is_none_or(|site| site.out != out) {
        sites.push(Site::open(out)?);
    }
    let name = queries.file_stem().ok_or("a set needs its queries")?;
    let set = Set {
        name: name.to_string_lossy().into_owned(),
        weight: parts.next().map_or(Ok(1.0), str::parse)?,
        judged: serde_json::from_slice(&fs::read(queries)?)?,
        replays: Vec::new(),
    };
    sites.last_mut().expect("it was added").sets.push(set);
    Ok(())
}

impl Site {
    fn open(out: &Path) -> Result<Self, Box<dyn Error>> {
        let loader = fs::read_to_string(out.join("timra.js"))?;
        let build = loader.lines().find_map(|it| it.strip_prefix("// build "));
        let blocks = out.join(build.ok_or("timra.js names no build")?);
        let root = fs::read(blocks.join(BlockId::ROOT.file_name(1)))?;
        let build = envelope::verify(&root, BlockId::ROOT, None)?;
        Ok(Self {
            out: out.into(),
            index: Index::open(build, &envelope::inflate(&root, &[])?, Host::NATIVE)?,
            blocks,
            sets: Vec::new(),
            factors: Vec::new(),
        })
    }

    /// Searches for each query, and keeps its best results as the candidates.
    pub fn record(&mut self, weights: &Vector) {
        weights.apply();
        self.factors = weights.factors().to_vec();
        let (index, blocks) = (&mut self.index, &self.blocks);
        for set in &mut self.sets {
            let replays = set.judged.iter().map(|judged| {
                let request = Request {
                    query: judged.query.clone(),
                    limit: CANDIDATES,
                    ..Request::default()
                };
                let mut search = Search::new(index, request).expect("a query within the limits");
                let result = loop {
                    match search.step(index) {
                        Step::Busy => {}
                        Step::Fetch => fetch(index, blocks),
                        Step::Done(result) => break result,
                    }
                };
                let is_right = |url| judged.pages.iter().any(|page| path(page) == path(url));
                let rights = result.hits.iter().map(|hit| is_right(&hit.url)).collect();
                let replay = Replay::new(search, index, &result.hits, &mut |it| fetch(it, blocks));
                (replay, rights)
            });
            set.replays = replays.collect();
        }
    }

    /// Makes the replays score by these weights.
    pub fn apply(&mut self, weights: &Vector) {
        weights.apply();
        if self.factors != weights.factors() {
            self.factors = weights.factors().to_vec();
            for (replay, _) in self.sets.iter_mut().flat_map(|set| &mut set.replays) {
                replay.resolve(&mut self.index, &mut |it| fetch(it, &self.blocks));
            }
        }
    }

    /// Each set with its MRR@10.
    pub fn scores(&mut self, weights: &Vector) -> Vec<(&Set, f32)> {
        self.apply(weights);
        let index = &self.index;
        let scores = self.sets.iter_mut().map(|set| {
            let mut sum = 0.0;
            for (replay, rights) in &mut set.replays {
                sum += reciprocal_rank(&replay.scores(index), rights);
            }
            (&*set, sum / set.replays.len() as f32)
        });
        scores.collect()
    }
}

fn reciprocal_rank(scores: &[f32], rights: &[bool]) -> f32 {
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    let rank = order.iter().take(10).position(|&hit| rights[hit]);
    rank.map_or(0.0, |rank| 1.0 / (rank + 1) as f32)
}

fn path(url: &str) -> &str {
    let url = url.split('#').next().unwrap_or(url);
    url.trim_end_matches("index.html").trim_matches('/')
}

fn fetch(index: &mut Index, blocks: &Path) {
    for want in index.wants().to_vec() {
        let sealed = want.read(blocks).expect("the index is whole");
        index.load(&want, &sealed).expect("the index is whole");
    }
}
