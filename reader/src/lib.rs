//! Turns HTML, PDF and office files into documents for Timra.
//!
//! A [`Reader`] makes a [`Page`] from the bytes of one file. What is content and what is a menu
//! shows only across pages, so a [`SiteObserver`] sees them all, and the [`SiteProfile`] that it
//! ends with makes each page a [`Document`](timra_engine::document::Document).

mod content;
mod date;
mod decode;
mod dropped;
mod files;
mod front_matter;
mod html;
mod kind;
mod language;
pub mod limits;
mod naming;
mod options;
mod page;
mod reader;
mod refusal;
mod site;
mod text;
pub mod warc;
pub mod worker;

pub use content::Content;
pub use dropped::{Dropped, Reason};
pub use files::markdown::markdown_to_html;
pub use kind::Kind;
pub use language::{language_folder, primary_subtag};
pub use options::{FieldSelectors, Options, OptionsError};
pub use page::{Link, Page};
pub use reader::{Reader, Record};
pub use refusal::Refusal;
pub use site::{
    HashSample, Label, Listing, Outline, Placeholder, SiteObserver, SiteProfile, Target,
};
pub use text::clean;
