//! The two HTTP servers, the preview and the admin page. Both listen on loopback only.

pub mod admin;
mod host;
pub mod live;
pub mod preview;

use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result};
use axum::Router;

/// Listens on `port`. With none, on `usual`, or on any free port if that one is taken.
pub fn listen(port: Option<u16>, usual: u16) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match port {
        Some(port) => bind(port),
        None => bind(usual).or_else(|_| bind(0)),
    };
    listener.with_context(|| {
        let port = port.unwrap_or(usual);
        format!("cannot listen on port {port} (choose another with `--port`)")
    })
}

/// Serves until the process ends.
pub fn run(listener: TcpListener, router: Router) -> Result<()> {
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        Ok(axum::serve(listener, router).await?)
    })
}
