//! The tasks that fetch and the pool that reads, off the thread that decides.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use reqwest::header::HeaderMap;
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::cache::{ReadBody, Unread};
use crate::error::{Error, Result};
use crate::frontier::{Link, LinkId, Role};
use crate::limits;
use crate::net::{Credentials, Fetcher, Guard, Reply};
use crate::reading::{Digest, Reader, Refusal};
use crate::response::Response;
use crate::robots::Access;
use crate::settings::{Mode, Settings, Site};
use crate::sitemap::Sitemap;
use crate::store::{NewDocument, Packed, ReadForm};

/// The most requests and unread documents at once, over all hosts. It fits the 256 open files
/// that macOS allows by default.
const MAX_BUSY: usize = 128;
const MAX_UNREAD_BYTES: usize = 32 << 20;

/// What a worker sends back.
pub(super) enum Done {
    Access(Access),
    /// With the stored response that the request was made for.
    Reply(Option<Response>, Result<Reply, String>),
    Read(ReadBody),
}

pub(super) struct Workers {
    fetcher: Arc<Fetcher>,
    reader: Arc<dyn Reader>,
    keeps_bodies: bool,
    /// Requests in flight, and documents in the pool.
    busy: usize,
    unread_bytes: usize,
    tasks: Tasks,
    pool: rayon::ThreadPool,
    sender: mpsc::Sender<(LinkId, Done)>,
    receiver: mpsc::Receiver<(LinkId, Done)>,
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

impl Workers {
    pub fn new(sites: &[Site], settings: &Settings, reader: Arc<dyn Reader>) -> Result<Self> {
        let guard = Guard::default();
        (sites.iter().flat_map(Site::seeds)).for_each(|url| guard.trust(url));
        let threads = rayon::current_num_threads();
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(threads.div_ceil(4))
            .enable_all()
            .build();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let (sender, receiver) = mpsc::channel();
        Ok(Self {
            fetcher: Arc::new(Fetcher::new(settings, guard)),
            reader,
            keeps_bodies: settings.mode == Mode::Incremental,
            busy: 0,
            unread_bytes: 0,
            tasks: Tasks(Some(runtime.map_err(|it| Error::System(it.to_string()))?)),
            pool: pool.map_err(|it| Error::System(it.to_string()))?,
            sender,
            receiver,
        })
    }

    /// How many more requests or documents may be taken on.
    pub fn room(&self) -> usize {
        match self.unread_bytes < MAX_UNREAD_BYTES {
            true => MAX_BUSY.saturating_sub(self.busy),
            false => 0,
        }
    }

    pub fn byte_limit(&self, role: Role) -> usize {
        match role {
            Role::Sitemap => limits::SITEMAP_BYTES,
            _ => self.reader.max_bytes(),
        }
    }

    pub fn trust_twin(&self, known: &Url, twin: &Url) {
        self.fetcher.guard.trust_twin(known, twin);
    }

    pub fn wait(&mut self, timeout: Duration) -> Option<(LinkId, Done)> {
        let (id, done) = self.receiver.recv_timeout(timeout).ok()?;
        self.busy -= 1;
        if let Done::Read(reading) = &done {
            self.unread_bytes -= reading.size;
        }
        Some((id, done))
    }

    fn spawn(&mut self, id: LinkId, task: impl Future<Output = Done> + Send + 'static) {
        let sender = self.sender.clone();
        self.busy += 1;
        self.tasks.spawn(async move {
            let _ = sender.send((id, task.await));
        });
    }

    pub fn ask_robots(&mut self, id: LinkId, url: Url, credentials: Arc<Credentials>) {
        let fetcher = self.fetcher.clone();
        self.spawn(id, async move {
            Done::Access(fetcher.access(&url, &credentials).await)
        });
    }

    pub fn fetch(&mut self, id: LinkId, link: &Link, headers: HeaderMap, stored: Option<Response>) {
        let (url, site, role) = (link.target().clone(), link.site, link.role);
        let (fetcher, reader) = (self.fetcher.clone(), self.reader.clone());
        let (limit, is_on_detour) = (self.byte_limit(role), link.is_on_detour());
        self.spawn(id, async move {
            let accepts = |content_type: Option<&str>| match role {
                _ if is_on_detour => Err(String::new()),
                Role::Page | Role::Recheck => reader.accepts(site, &url, content_type),
                Role::Sitemap => Ok(()),
                Role::Probe => Err(String::new()),
            };
            Done::Reply(stored, fetcher.get(&url, headers, limit, accepts).await)
        });
    }

    /// Reads a body, to be stored under the reader's `key`.
    pub fn read(&mut self, id: LinkId, link: &Link, key: u64, unread: Unread) {
        let (url, site, role) = (link.url.clone(), link.site, link.role);
        let (reader, sender, keeps_body) =
            (self.reader.clone(), self.sender.clone(), self.keeps_bodies);
        let Unread { response, body } = unread;
        let size = body.len();
        self.busy += 1;
        self.unread_bytes += size;
        self.pool.spawn_fifo(move || {
            let (digest, form) = Digest::catching(|| match role {
                Role::Sitemap => match Sitemap::parse(&body) {
                    Ok(sitemap) => Ok((Digest::Sitemap(sitemap), Vec::new())),
                    Err(message) => Err(Refusal {
                        message,
                        lasting: true,
                    }),
                },
                _ => {
                    let content_type = response.content_type.as_deref();
                    let reading = reader.read(site, &url, content_type, &body)?;
                    Ok((Digest::Page(reading.outline), reading.form))
                }
            });
            let new = response.document.is_none().then(|| NewDocument {
                hash: xxh3_64(&body),
                size,
                body: keeps_body.then(|| Packed::new(&body)),
            });
            let reading = ReadBody {
                form: ReadForm::new(key, &digest, &form),
                response,
                size,
                new,
                digest,
            };
            let _ = sender.send((id, Done::Read(reading)));
        });
    }
}
