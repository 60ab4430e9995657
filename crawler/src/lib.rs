//! A polite, resumable web crawler.
//!
//! [`crawl`] walks [`Site`]s from their start URLs and ends with the pages to index, or with an
//! [`Error`] that leaves the stored pages as they were. It parses no document itself: a [`Reader`]
//! does. All that it learns goes into a [`Store`], which can be queried while a crawl runs.

mod address;
mod control;
mod crawl;
mod error;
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
pub use crawl::{FailedStart, Harvest, LeftOut, Summary, Verdict, crawl};
pub use error::Error;
pub use reading::{Outline, Reader, Reading, Refusal};
pub use reason::{Reason, State};
pub use robots::{RobotsTag, RobotsTxt};
pub use scope::{covers, start_folder};
pub use settings::{Header, Mode, Order, Revisit, Scope, Settings, Site};
pub use single::{Fetched, fetch_one};
pub use store::{Counts, Edit, LinkQuery, LinkRecord, Store};
pub use traps::phrases;
