//! Reads files in child processes, so that a panic, a hang or a runaway costs one file.
//!
//! A child is this same program. It takes jobs on standard input until that closes, so it is
//! started once for many files and never outlives its parent for long.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files::{self, Job};
use crate::{Page, Refusal, limits};

const ARGUMENT: &str = "--read-files-for-parent";
const EXIT_TOO_SLOW: i32 = 70;
const EXIT_TOO_MUCH_MEMORY: i32 = 71;
const WATCH_INTERVAL: Duration = Duration::from_millis(5);

static THIS_PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// How files other than HTML are read.
#[derive(Clone, Debug)]
pub struct Workers {
    /// A program that calls [`serve_if_asked`]. With none, files are read in this process and
    /// without limits. The default is this program, if it has made that call.
    pub program: Option<PathBuf>,
    /// The limit on one file's time.
    pub time: Duration,
    /// The limit on the memory of the process that reads it.
    pub memory_bytes: usize,
}

impl Default for Workers {
    fn default() -> Self {
        Self {
            program: THIS_PROGRAM.get().cloned(),
            time: limits::FILE_TIME,
            memory_bytes: limits::FILE_MEMORY_BYTES,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Request {
    job: Job,
    time: Duration,
    memory_bytes: usize,
}

#[derive(Serialize, Deserialize)]
struct Reply {
    outcome: Result<Page, Refusal>,
    /// Whether the child has kept so much memory that the next file would be blamed for it.
    is_spent: bool,
}

/// The children that are waiting for a job.
#[derive(Debug)]
pub(crate) struct Pool {
    workers: Workers,
    idle: Mutex<Vec<Worker>>,
}

#[derive(Debug)]
struct Worker(Child);

impl Pool {
    pub fn new(workers: Workers) -> Self {
        let idle = Mutex::default();
        Self { workers, idle }
    }

    pub fn read(&self, job: Job, bytes: &[u8]) -> Result<Page, Refusal> {
        let Workers {
            time, memory_bytes, ..
        } = self.workers;
        let Some(program) = &self.workers.program else {
            return files::read(&job, bytes.to_vec());
        };
        let idle = || {
            self.idle
                .lock()
                .expect("the list is only pushed and popped")
        };
        let waiting = idle().pop();
        let mut worker = waiting
            .map_or_else(|| Worker::start(program), Ok)
            .map_err(|error| Refusal::Crashed(format!("it could not be started: {error}")))?;
        let request = Request {
            job,
            time,
            memory_bytes,
        };
        match worker.ask(&request, bytes) {
            Ok(reply) => {
                if !reply.is_spent {
                    idle().push(worker);
                }
                reply.outcome
            }
            Err(error) => Err(match worker.stop(&error) {
                Ok(status) if status.code() == Some(EXIT_TOO_SLOW) => {
                    Refusal::TooSlow(time.as_secs())
                }
                Ok(status) if status.code() == Some(EXIT_TOO_MUCH_MEMORY) => {
                    Refusal::TooMuchMemory(memory_bytes >> 20)
                }
                Ok(status) => Refusal::Crashed(status.to_string()),
                Err(_) => Refusal::Crashed(error.to_string()),
            }),
        }
    }
}

impl Worker {
    fn start(program: &PathBuf) -> io::Result<Self> {
        let mut command = Command::new(program);
        command
            .arg(ARGUMENT)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        // What a library prints may quote the file, control characters and all.
        command.stderr(Stdio::null()).spawn().map(Self)
    }

    fn ask(&mut self, request: &Request, bytes: &[u8]) -> io::Result<Reply> {
        let (Some(input), Some(output)) = (&mut self.0.stdin, &mut self.0.stdout) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        send(input, request)?;
        send_bytes(input, bytes)?;
        receive(output)
    }

    /// Learns how a child ended. One that closed its pipes is on its way out already.
    fn stop(&mut self, error: &io::Error) -> io::Result<std::process::ExitStatus> {
        if error.kind() == io::ErrorKind::InvalidData {
            self.0.kill()?;
        }
        self.0.wait()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Either call fails only when the child is gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Call this first in `main`. In a child it does the child's work and exits. Otherwise it lets
/// readers start this program as their child.
pub fn serve_if_asked() {
    if std::env::args_os()
        .nth(1)
        .is_some_and(|argument| argument == ARGUMENT)
    {
        let Err(error) = serve();
        std::process::exit(i32::from(error.kind() != io::ErrorKind::UnexpectedEof));
    }
    if let Ok(program) = std::env::current_exe() {
        THIS_PROGRAM.get_or_init(|| program);
    }
}

fn serve() -> io::Result<std::convert::Infallible> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    loop {
        let request: Request = receive(&mut input)?;
        let bytes = receive_bytes(&mut input)?;
        let (working, done) = mpsc::channel::<()>();
        std::thread::spawn(move || watch(&done, request.time, request.memory_bytes));
        let outcome = files::read(&request.job, bytes);
        drop(working);
        let is_spent = resident_bytes() > request.memory_bytes / 4;
        send(&mut output, &Reply { outcome, is_spent })?;
    }
}

/// Ends the process if it passes a limit before `done` is closed. Unlike resource limits, this
/// works on every system, and counts memory that is used and not address space that is reserved.
fn watch(done: &Receiver<()>, time: Duration, memory_bytes: usize) {
    let start = Instant::now();
    while done.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        if resident_bytes() > memory_bytes {
            std::process::exit(EXIT_TOO_MUCH_MEMORY);
        }
        if start.elapsed() > time {
            std::process::exit(EXIT_TOO_SLOW);
        }
    }
}

fn resident_bytes() -> usize {
    memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem)
}

fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    send_bytes(pipe, &postcard::to_stdvec(message).map_err(invalid)?)
}

fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    postcard::from_bytes(&receive_bytes(pipe)?).map_err(invalid)
}

/// Writes the length twice, so that a stray line that a library prints is not taken for one.
fn send_bytes(pipe: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    let length = u32::try_from(bytes.len()).map_err(invalid)?;
    pipe.write_all([length.to_le_bytes(), (!length).to_le_bytes()].as_flattened())?;
    pipe.write_all(bytes)?;
    pipe.flush()
}

fn receive_bytes(pipe: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut header = [[0; 4]; 2];
    pipe.read_exact(header.as_flattened_mut())?;
    let [length, check] = header.map(u32::from_le_bytes);
    if length != !check {
        return Err(invalid("a message without a length"));
    }
    let mut bytes = vec![0; length as usize];
    pipe.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn invalid(error: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, error.to_string())
}
