//! Every number that ranking rests on, and the formulas that the writer shares with the search.

mod formulas;
mod numbers;
mod power;
mod table;

pub(crate) use self::formulas::*;
#[cfg(feature = "native")]
pub(crate) use self::numbers::RECENCY;
#[cfg(feature = "fitting")]
pub use self::numbers::replace;
pub use self::numbers::{FACTORS, Factors, WEIGHTS, Weights};
pub(crate) use self::power::power;
