//! A caller for a frontier, with a made-up web and a made-up clock.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::time::{Duration, Instant};

use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::link::LinkId;
use super::messages::{Action, Answer, Outcome, Request};
use super::schedule::Frontier;
use crate::reading::{Digest, Outline};
use crate::reason::Reason;
use crate::robots::{Access, RobotsTxt};
use crate::settings::{Settings, Site};

const ORIGIN: &str = "http://a.test";

/// A site at [`ORIGIN`]. Paths that it does not list answer 404.
#[derive(Default)]
pub(super) struct Web {
    pub settings: Settings,
    pub site: Site,
    /// What robots.txt says at each request for it. After the last, it allows all.
    pub robots: VecDeque<&'static str>,
    /// The links of each page.
    pub pages: HashMap<String, Vec<String>>,
    /// The status and `Retry-After` of a path's first answers.
    pub failures: HashMap<String, VecDeque<(u16, Option<Duration>)>>,
    /// Seeds latencies of up to a second. With none, each answer takes 100 ms.
    pub jitter: Option<u64>,
}

/// What a crawl did.
#[derive(Default)]
pub(super) struct Trace {
    /// The path of each request, and the milliseconds from the start until it.
    pub requests: Vec<(String, u128)>,
    pub most_in_flight: usize,
    /// The reason and depth of each link.
    pub links: BTreeMap<String, (Option<Reason>, u32)>,
}

impl Trace {
    pub fn times(&self, path: &str) -> Vec<u128> {
        let requests = self.requests.iter().filter(|it| it.0 == path);
        requests.map(|it| it.1).collect()
    }

    pub fn count(&self, reason: Option<Reason>) -> usize {
        self.links.values().filter(|it| it.0 == reason).count()
    }
}

impl Web {
    /// A home page that links to `/p0`, `/p1` and so on.
    pub fn with_pages(count: usize) -> Self {
        let paths: Vec<String> = (0..count).map(|number| format!("/p{number}")).collect();
        let mut web = Self::default();
        web.pages
            .extend(paths.iter().map(|path| (path.clone(), Vec::new())));
        web.pages.insert("/".into(), paths);
        web
    }

    fn digest(&self, path: &str) -> Option<Digest> {
        let links = self.pages.get(path)?.iter();
        Some(Digest::Page(Outline {
            links: links.map(|to| format!("{ORIGIN}{to}")).collect(),
            fingerprint: Some(xxh3_64(path.as_bytes())),
            ..Outline::default()
        }))
    }

    pub fn crawl(mut self) -> Trace {
        let sites = [Site {
            start_urls: vec![Url::parse(ORIGIN).unwrap()],
            ..self.site.clone()
        }];
        let settings = self.settings.clone();
        let mut frontier = Frontier::new(&sites, &settings, &|_, _| true);
        frontier.graph.seed();
        let (start, mut trace) = (Instant::now(), Trace::default());
        let (mut now, mut rng) = (start, self.jitter.map(fastrand::Rng::with_seed));
        let mut in_flight = BTreeMap::new();
        loop {
            while let Some(action) = frontier.poll_action(now) {
                self.act(&mut frontier, action, now);
            }
            if frontier.is_finished() {
                break;
            }
            let (requests, wake) = frontier.poll_requests(usize::MAX, now);
            for request in requests {
                let path = match request {
                    Request::Robots(_) => "/robots.txt".into(),
                    Request::Fetch(id) => path(&frontier, id),
                };
                trace.requests.push((path, (now - start).as_millis()));
                let latency = Duration::from_millis(rng.as_mut().map_or(100, |it| it.u64(..1000)));
                in_flight.insert((now + latency, trace.requests.len()), (request, latency));
            }
            trace.most_in_flight = trace.most_in_flight.max(in_flight.len());
            let answer_at = in_flight.keys().next().map(|key| key.0);
            now = wake
                .into_iter()
                .chain(answer_at)
                .min()
                .expect("the frontier is stuck");
            if let Some(entry) = in_flight.first_entry().filter(|it| it.key().0 <= now) {
                let (request, latency) = entry.remove();
                self.answer(&mut frontier, request, latency, now);
            }
        }
        let links = frontier.graph.links.iter();
        trace.links = links
            .map(|it| (it.url.path().into(), (it.reason, it.distance.depth)))
            .collect();
        trace
    }

    fn act(&self, frontier: &mut Frontier<'_>, action: Action, now: Instant) {
        match action {
            Action::Consult(id) => frontier.handle_outcome(id, Outcome::Due, now),
            Action::GiveUp(id, cause) => {
                frontier.handle_outcome(id, Outcome::LeftOut(Reason::Failing, cause), now);
            }
            Action::Reload(id) => {
                let digest = self.digest(&path(frontier, id));
                frontier.handle_reload(id, digest.as_ref());
            }
            Action::TrustTwin(..) => {}
        }
    }

    fn answer(
        &mut self,
        frontier: &mut Frontier<'_>,
        request: Request,
        latency: Duration,
        now: Instant,
    ) {
        let id = match request {
            Request::Fetch(id) => id,
            Request::Robots(id) => {
                let rules = self.robots.pop_front().unwrap_or_default();
                let rules = RobotsTxt::parse(format!("User-agent: *\n{rules}").as_bytes());
                return frontier.handle_access(id, Access::Open(rules), now);
            }
        };
        let path = path(frontier, id);
        if let Some((status, retry_after)) =
            self.failures.get_mut(&path).and_then(VecDeque::pop_front)
        {
            let (cause, status) = (status.to_string(), Some(status));
            return frontier.handle_answer(
                id,
                Answer::Failed {
                    status,
                    cause,
                    retry_after,
                },
                now,
            );
        }
        let (status, outcome) = match self.digest(&path) {
            Some(digest) => (200, Outcome::Content(200, digest)),
            None => (404, Outcome::LeftOut(Reason::Broken, String::new())),
        };
        frontier.handle_answer(
            id,
            Answer::Served {
                status,
                latency,
                retry_after: None,
            },
            now,
        );
        frontier.handle_outcome(id, outcome, now);
    }
}

fn path(frontier: &Frontier<'_>, id: LinkId) -> String {
    frontier.graph.links[id].url.path().to_owned()
}
