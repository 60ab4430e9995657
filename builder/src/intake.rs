//! What the sources gave: pages, and the reasons why other documents are not among them.

mod candidate;
mod gathered;
mod omission;
mod published;
mod schema;
mod selection;
mod sink;
mod spool;

pub use self::candidate::{Candidate, Canonical, Provenance};
pub use self::gathered::Intake;
pub use self::omission::{Cause, Omission};
pub use self::published::{canonical_roots, retract_self_links};
pub use self::schema::{BUILT_IN_FILTERS, Field, Schema};
pub use self::selection::Selection;
pub use self::sink::Sink;
pub use self::spool::Slot;
