//! The crawl itself: one thread that decides, while tasks fetch and a pool reads.
//!
//! Every run walks the sites from their start URLs. For each link it either asks the server or
//! recalls the stored response, so resuming, `--offline`, adaptive revisits and riding out a
//! failing server are all the same walk. A link passes through these modules in turn: `discover`,
//! `admission`, `rounds`, `dispatch`, `answer`, `examine`. Then `harvest` hands over the whole.

mod admission;
mod answer;
mod discover;
mod dispatch;
mod examine;
mod harvest;
mod hosts;
mod links;
mod pace;
mod rounds;
mod starts;
mod truncation;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::net::{Access, Credentials, Fetcher, Guard, Reply};
use crate::response::Response;
use crate::scope::Scopes;
use crate::store::Run;
use crate::{Control, Mode, Progress, Reader, Reason, Settings, Site, State};
use examine::Examined;
pub use harvest::{Harvest, LeftOut, Summary, Verdict};
use hosts::{Hosts, OriginId};
use links::{LinkId, Links, Stage};
use rounds::SiteState;
pub use starts::FailedStart;

/// How often progress is saved and reported, and a pause or stop noticed.
const TICK: Duration = Duration::from_millis(100);
/// How far back the reported rate looks.
const RATE_WINDOW: Duration = Duration::from_secs(5);

/// Crawls `sites` with the store in `folder`. Blocks, so must not be called from an async task.
pub fn crawl(
    folder: &Path,
    sites: &[Site],
    settings: &Settings,
    reader: Arc<dyn Reader>,
    control: &Control,
) -> Result<Harvest> {
    let mut crawler = Crawler::new(folder, sites, settings, reader, control)?;
    let resumed = !settings.offline && crawler.run.begin()?;
    crawler.seed()?;
    crawler.work()?;
    crawler.harvest(resumed)
}

/// What the tasks and the pool send back.
enum Event {
    Access(OriginId, Access),
    Answer(LinkId, Option<Response>, Result<Reply, String>),
    Examined(Examined),
}

struct Crawler<'a> {
    sites: &'a [Site],
    settings: &'a Settings,
    control: &'a Control,
    reader: Arc<dyn Reader>,
    run: Run,

    scopes: Scopes,
    links: Links,
    states: Vec<SiteState>,
    hosts: Hosts,
    /// Links to look at again when their time comes.
    retries: BinaryHeap<Reverse<(Instant, LinkId)>>,
    /// Links whose stored responses stand in for a request.
    recalls: VecDeque<(LinkId, Response)>,
    /// Links that came nearer to a start URL after their own links were followed.
    nearer: Vec<LinkId>,
    /// Requests in flight, and documents in the pool.
    busy: usize,
    /// The bytes of the documents in the pool.
    unread_bytes: usize,
    summary: Summary,
    finished_at: VecDeque<(Instant, usize)>,

    fetcher: Arc<Fetcher>,
    tasks: Tasks,
    pool: rayon::ThreadPool,
    sender: mpsc::Sender<Event>,
    events: mpsc::Receiver<Event>,
}

/// A runtime that does not wait, when dropped, for a name lookup that hangs.
struct Tasks(Option<tokio::runtime::Runtime>);

impl Tasks {
    fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        if let Some(runtime) = &self.0 {
            runtime.spawn(task);
        }
    }
}

impl Drop for Tasks {
    fn drop(&mut self) {
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}

impl<'a> Crawler<'a> {
    fn new(
        folder: &Path,
        sites: &'a [Site],
        settings: &'a Settings,
        reader: Arc<dyn Reader>,
        control: &'a Control,
    ) -> Result<Self> {
        let guard = Guard::default();
        let mut states = Vec::new();
        for (number, site) in sites.iter().enumerate() {
            check(site, settings)?;
            site.seeds().for_each(|url| guard.trust(url));
            states.push(SiteState::new(Credentials::new(site)?, reader.key(number)));
        }
        let threads = rayon::current_num_threads();
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(threads.div_ceil(4))
            .enable_all()
            .build();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let (sender, events) = mpsc::channel();
        Ok(Self {
            sites,
            settings,
            control,
            reader,
            run: Run::new(folder)?,
            scopes: Scopes::new(sites),
            links: Links::default(),
            states,
            hosts: Hosts::default(),
            retries: BinaryHeap::new(),
            recalls: VecDeque::new(),
            nearer: Vec::new(),
            busy: 0,
            unread_bytes: 0,
            summary: Summary::default(),
            finished_at: VecDeque::new(),
            fetcher: Arc::new(Fetcher::new(settings, guard)),
            tasks: Tasks(Some(runtime.map_err(|it| Error::System(it.to_string()))?)),
            pool: pool.map_err(|it| Error::System(it.to_string()))?,
            sender,
            events,
        })
    }

    /// Runs until no link is waiting or running.
    fn work(&mut self) -> Result<()> {
        let mut next_tick = Instant::now();
        loop {
            if Instant::now() >= next_tick {
                self.checkpoint()?;
                next_tick = Instant::now() + TICK;
                if self.control.is_stopped() {
                    return Err(Error::Stopped);
                }
            }
            while let Some(id) = self.nearer.pop() {
                self.follow_stored(id)?;
            }
            self.advance_sites()?;
            if self.nearer.is_empty() && self.states.iter().all(SiteState::is_finished) {
                return Ok(());
            }
            let wake = match self.control.is_paused() {
                true => None,
                false => self.dispatch()?,
            };
            let is_ready = self.states.iter().any(SiteState::can_advance);
            let wait = match is_ready || !self.nearer.is_empty() {
                true => Duration::ZERO,
                false => (wake.map_or(next_tick, |wake| wake.min(next_tick)))
                    .saturating_duration_since(Instant::now()),
            };
            if let Ok(event) = self.events.recv_timeout(wait) {
                self.busy -= 1;
                match event {
                    Event::Access(origin, access) => self.on_access(origin, access)?,
                    Event::Answer(id, stored, reply) => self.on_answer(id, stored, reply)?,
                    Event::Examined(examined) => self.on_examined(examined)?,
                }
            }
        }
    }

    /// Ends a link's part in the crawl, with a reason if it is not simply a page.
    fn finish(&mut self, id: LinkId, reason: Option<(Reason, String)>) {
        self.states[self.links[id].site].unfinished -= 1;
        self.links.update(id, |link| {
            link.stage = Stage::Done;
            if let Some((reason, detail)) = reason {
                link.explain(reason, detail);
            }
        });
    }

    fn checkpoint(&mut self) -> Result<()> {
        self.report();
        if !self.settings.offline {
            self.links.save(&self.run, self.sites)?;
        }
        self.run.checkpoint()
    }

    fn report(&mut self) {
        let count = |state| self.links.count(state);
        let (now, finished) = (Instant::now(), count(State::Complete) + count(State::Error));
        let window = &mut self.finished_at;
        window.retain(|(at, _)| now - *at <= RATE_WINDOW);
        let rate = window.front().map_or(0.0, |&(then, before)| {
            finished.saturating_sub(before) as f64 / (now - then).max(TICK).as_secs_f64()
        });
        window.push_back((now, finished));
        self.control.report(Progress {
            waiting: count(State::Waiting),
            running: count(State::Running),
            complete: count(State::Complete),
            error: count(State::Error),
            rate,
            bytes: self.summary.bytes,
        });
    }
}

fn check(site: &Site, settings: &Settings) -> Result<()> {
    let has_login = |url: &url::Url| !url.username().is_empty() || url.password().is_some();
    let problem = if site.seeds().any(has_login) {
        "its URL holds a login; send an Authorization header from the environment instead"
    } else if settings.offline && settings.mode == Mode::Batch {
        "a batch crawl keeps no pages to rebuild from; drop --offline, or set mode = \"incremental\""
    } else {
        return Ok(());
    };
    Err(Error::Setting {
        site: site.name.clone(),
        problem: problem.into(),
    })
}
