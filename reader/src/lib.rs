//! Turns HTML, PDF and office files into documents for Timra.
//!
//! A [`Reader`] makes a [`Page`] from the bytes of one file. What is content and what is a menu
//! shows only across pages, so a [`SiteObserver`] sees them all, and the [`SiteProfile`] that it
//! ends with makes each page a [`Document`](timra_engine::document::Document).

mod kind;
pub mod limits;
mod page;
mod reader;
mod refusal;
mod site;

pub use kind::Kind;
pub use page::{Content, Link, Page};
pub use reader::{Options, OptionsError, Reader};
pub use refusal::Refusal;
pub use site::{SiteObserver, SiteProfile};
