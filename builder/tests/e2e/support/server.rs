//! A programmable HTTP server on loopback. It writes its own bytes, so it can misbehave.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

type Handler = Arc<dyn Fn(&Request) -> Reply + Send + Sync>;
type Script = Arc<dyn Fn(&mut TcpStream) + Send + Sync>;

/// A request that the server received.
#[derive(Clone, Debug)]
pub struct Request {
    /// With its query.
    pub path: String,
    /// Names are in lower case.
    pub headers: HashMap<String, String>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }
}

/// What to answer.
#[derive(Clone)]
pub struct Reply {
    status: u16,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
    script: Option<Script>,
}

impl Reply {
    pub fn status(status: u16) -> Self {
        Self {
            status,
            headers: Vec::new(),
            body: Vec::new(),
            script: None,
        }
    }

    pub fn ok(content_type: &str, body: impl AsRef<[u8]>) -> Self {
        Self::status(200)
            .header("Content-Type", content_type)
            .body(body)
    }

    pub fn html(body: impl AsRef<[u8]>) -> Self {
        Self::ok("text/html", body)
    }

    pub fn redirect(location: &str) -> Self {
        Self::status(301).header("Location", location)
    }

    /// Hands the connection to `script`, and then closes it.
    pub fn raw(script: impl Fn(&mut TcpStream) + Send + Sync + 'static) -> Self {
        Self {
            script: Some(Arc::new(script)),
            ..Self::status(0)
        }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    pub fn body(mut self, body: impl AsRef<[u8]>) -> Self {
        self.body = body.as_ref().to_vec();
        self
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut head = format!("HTTP/1.1 {} \r\n", self.status);
        for (name, value) in &self.headers {
            head += &format!("{name}: {value}\r\n");
        }
        head += &format!("Content-Length: {}\r\n\r\n", self.body.len());
        [head.as_bytes(), &self.body].concat()
    }
}

#[derive(Default)]
struct Shared {
    routes: Mutex<HashMap<String, Handler>>,
    log: Mutex<Vec<Request>>,
    stopped: AtomicBool,
}

/// Answers 404 until told otherwise. Routes may change while it runs. It stops when dropped.
pub struct Server {
    address: SocketAddr,
    shared: Arc<Shared>,
}

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            address: listener.local_addr().unwrap(),
            shared: Arc::default(),
        };
        let shared = server.shared.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if shared.stopped.load(Ordering::SeqCst) {
                    break;
                }
                let shared = shared.clone();
                thread::spawn(move || converse(stream, &shared));
            }
        });
        server
    }

    pub fn port(&self) -> u16 {
        self.address.port()
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    /// Serves an HTML page at `path`, which includes any query.
    pub fn page(&self, path: &str, html: impl AsRef<[u8]>) -> &Self {
        self.reply(path, Reply::html(html))
    }

    pub fn reply(&self, path: &str, reply: Reply) -> &Self {
        self.route(path, move |_| reply.clone())
    }

    /// Answers `path` with `handler`, on the connection's own thread. `*` is every other path.
    pub fn route(
        &self,
        path: &str,
        handler: impl Fn(&Request) -> Reply + Send + Sync + 'static,
    ) -> &Self {
        self.shared
            .routes
            .lock()
            .unwrap()
            .insert(path.into(), Arc::new(handler));
        self
    }

    /// The requests since the last call, in order of arrival.
    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.shared.log.lock().unwrap())
    }

    /// How many of the requests not yet taken were for `path`.
    pub fn hits(&self, path: &str) -> usize {
        let log = self.shared.log.lock().unwrap();
        log.iter().filter(|request| request.path == path).count()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.stopped.store(true, Ordering::SeqCst);
        // Wakes the listener, so that it sees the flag.
        let _ = TcpStream::connect(self.address);
    }
}

/// Answers the requests of one connection until it closes.
fn converse(mut stream: TcpStream, shared: &Shared) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let mut lines = BufReader::new(stream.try_clone().ok()?)
        .lines()
        .map_while(Result::ok);
    loop {
        let path = lines.next()?.split(' ').nth(1)?.to_owned();
        let header = |line: String| {
            let (name, value) = line.split_once(':')?;
            Some((name.to_ascii_lowercase(), value.trim().to_owned()))
        };
        let request = Request {
            path,
            headers: lines.by_ref().map_while(header).collect(),
        };
        shared.log.lock().unwrap().push(request.clone());
        let routes = shared.routes.lock().unwrap();
        let handler = routes.get(&request.path).or(routes.get("*")).cloned();
        drop(routes);
        let reply = handler.map_or(Reply::status(404), |handler| handler(&request));
        if let Some(script) = reply.script {
            script(&mut stream);
            return None;
        }
        stream.write_all(&reply.to_bytes()).ok()?;
    }
}
