//! A polite, resumable web crawler.
//!
//! [`crawl`] walks [`Site`]s from their start URLs and ends with a [`Harvest`], which its caller
//! accepts or rejects. It parses no document itself: a [`Reader`] does. All that it learns goes into
//! a [`Store`], which can be queried while a crawl runs.
//!
//! The `frontier` decides what to fetch and when, with no I/O. The `driver` does what it says, with
//! the sockets of `net` and the database of `store`.

mod control;
mod driver;
mod error;
mod frontier;
pub mod limits;
mod net;
mod reading;
mod reason;
mod response;
mod robots;
mod scope;
mod settings;
mod single;
mod sitemap;
mod store;
mod traps;

pub use control::{Control, Progress};
pub use driver::{FailedStart, FormerPage, Harvest, LeftOut, Summary, Verdict, crawl};
pub use error::Error;
pub use reading::{Hindrance, Outline, Reader, Reading, Refusal};
pub use reason::{Reason, State};
pub use robots::{RobotsTag, RobotsTxt};
pub use scope::{covers, start_folder};
pub use settings::{Header, Mode, Order, Revisit, Scope, Settings, Site};
pub use single::{Fetched, fetch_one};
pub use store::{Counts, Edit, LinkQuery, LinkRecord, Store};
pub use traps::phrases;
