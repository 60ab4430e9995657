//! The engine through its public interface: documents in, blocks in memory, results out.

mod analysis;
mod corrections;
mod damage;
mod excerpts;
mod filters;
mod laws;
mod marks;
mod naive;
mod ranking;
mod recency;
mod shapes;
mod support;
mod syntax;
mod titles;
mod variants;
mod words;
