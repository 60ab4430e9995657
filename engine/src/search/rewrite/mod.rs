//! From the terms that were typed to the words that the site has.
//!
//! [`resolve`] finds each term's forms, stem and completions. Where a term has none, [`correct`]
//! gives another query text, which is then searched like any other, or offered.

mod company;
mod completions;
mod correction;
mod forms;
mod fuzzy;
mod resolve;
mod resolved;
mod split;
mod telex;
mod typo;

pub use self::correction::correct;
pub use self::resolve::resolve;
pub use self::resolved::{Completions, ResolvedTerm, Role, Variant};
