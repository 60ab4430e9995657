//! Doing what the frontier says, with sockets, threads, the store and the clock.
//!
//! Every run walks the sites from their start URLs. For each link it either asks the server or
//! recalls the stored response, so resuming, `--offline`, adaptive revisits and riding out a
//! failing server are all the same walk.

mod answer;
mod cache;
mod crawl;
mod detours;
mod diagnosis;
mod harvest;
mod ledger;
mod meter;
mod resume;
mod starts;
mod truncation;
mod unlinked;
mod walk;
mod workers;

pub use crawl::crawl;
pub use harvest::{Harvest, LeftOut, Verdict};
pub use meter::Summary;
pub use starts::FailedStart;
pub use unlinked::FormerPage;
