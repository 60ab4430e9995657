//! What to fetch next, and when. Nothing here touches a socket, the store or a clock.
//!
//! The caller gives a [`Frontier`] events and the time through `handle_*`, and takes work from
//! `poll_*`. A link is found by `graph`, let in by `admission`, held for its turn by `rounds`, and
//! paced by `hosts`.

mod admission;
mod graph;
mod hosts;
mod link;
mod links;
mod messages;
mod missed;
mod pace;
mod rounds;
mod schedule;
#[cfg(test)]
mod simulation;
#[cfg(test)]
mod tests;

pub(crate) use graph::{Graph, NamedSitemaps};
pub(crate) use link::{Found, Link, LinkId, Role};
pub(crate) use links::Links;
pub(crate) use messages::{Action, Answer, Outcome, Request};
pub(crate) use schedule::Frontier;
