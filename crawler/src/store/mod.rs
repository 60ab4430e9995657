//! The SQLite file that holds links and documents between runs. `schema.sql` describes it.

mod database;
mod documents;
mod edit;
mod lock;
mod pack;
mod query;
mod run;

pub use database::Store;
pub(crate) use documents::{NewDocument, ReadForm};
pub use edit::Edit;
pub(crate) use pack::Packed;
pub use query::{Counts, LinkQuery, LinkRecord};
pub(crate) use run::{Known, LinkRow, Run};
