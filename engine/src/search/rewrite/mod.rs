//! From the terms that were typed to the words that the site has.
//!
//! [`resolve`] finds each term's forms, stem and completions. Where a term has none, [`correct`]
//! gives another query text, which is then searched like any other, or offered. [`marks`] guesses
//! the marks of Vietnamese that was typed without them.

mod company;
mod completions;
mod correction;
mod forms;
mod fuzzy;
pub mod marks;
mod resolve;
mod resolved;
mod split;
mod telex;
mod typo;

pub use self::correction::correct;
pub use self::resolve::resolve;
pub use self::resolved::{Completions, ResolvedTerm, Role, Variant};
