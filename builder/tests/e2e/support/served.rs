//! A running `timra serve` or `timra admin`, and a client that sends requests exactly as written.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use super::Project;

/// Killed when dropped.
pub struct Served {
    child: Child,
    /// `127.0.0.1:port`
    pub host: String,
    /// The path of the link that it printed.
    pub path: String,
}

/// A response. `head` is in lower case.
pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Project {
    /// Runs a command that serves, on a free port, until it prints its link.
    pub fn serve(&self, arguments: &[&str]) -> Served {
        let mut command = self.command(&[arguments, &["--port", "0"]].concat());
        command.stderr(Stdio::null());
        self.serve_command(command)
    }

    /// The same, for a command that names its own port and stderr.
    pub fn serve_command(&self, mut command: Command) -> Served {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut link = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut link)
            .unwrap();
        let link = link.trim().strip_prefix("http://").unwrap_or("no link/");
        let (host, path) = link.split_at(link.find('/').unwrap());
        Served {
            child,
            host: host.into(),
            path: path.into(),
        }
    }
}

impl Served {
    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &[("Host", &self.host)], "")
    }

    /// `line` is the method and the path.
    pub fn send(&self, line: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        let mut request = format!("{line} HTTP/1.1\r\nConnection: close\r\n");
        for (name, value) in headers {
            request += &format!("{name}: {value}\r\n");
        }
        request += &format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        let response = String::from_utf8_lossy(&response);
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        Answer {
            status: head[9..12].parse().unwrap(),
            head: head.to_lowercase(),
            body: body.into(),
        }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
