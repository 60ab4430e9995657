//! When two URLs name one page. The crawler, the reader and the builder all ask here.
//!
//! [`normalize`] gives the URL to fetch. [`spellings`] lists the other addresses at which hosts
//! serve that page, and [`PageKey`] is equal for all of them.

mod credentials;
mod identity;
mod normal;
mod parts;

pub use credentials::Credentials;
pub use identity::{PageKey, folder_of_index, last_name, shortest_spelling, spellings};
pub use normal::{normalize, parse};
pub use parts::{decoded, is_loopback, site_of, split_origin, split_path};
