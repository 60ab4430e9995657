//! What holds for every query, on indexes so small in their thresholds that every shortcut is taken.

mod corpus;
mod dice;
mod examples;
mod fields;
mod matcher;
mod matching;
mod paging;
mod phrases;
mod queries;
mod results;
mod typing;
