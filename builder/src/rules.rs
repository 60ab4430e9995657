//! The rules that need all of a site's pages. They run once, whatever source the pages came from,
//! and their result does not depend on the order that the pages arrived in.

mod addresses;
mod canonical;
mod capacity;
mod copies;
mod likeness;
mod lists;
mod marks;
mod near_copies;
mod pagination;
mod placeholders;
mod versions;

use anyhow::Result;
use rayon::slice::ParallelSliceMut;

pub use self::addresses::Addresses;
use crate::config::Config;
use crate::intake::{Intake, retract_self_links};
use crate::notes::Notes;

/// Leaves the pages to index, in the order of their public URLs.
pub fn apply(intake: &mut Intake, config: &Config, notes: &Notes) -> Result<Addresses> {
    let addresses = Addresses::new(&intake.pages, config, notes);
    for page in &mut intake.pages {
        page.public_url = addresses.public(page.from, &page.url).into();
    }
    placeholders::remove(intake, config, notes)?;
    marks::remove_unmarked(intake, config, notes);
    retract_self_links(intake)?;
    lists::reduce(intake, notes)?;
    versions::assign(intake, config)?;
    copies::remove(intake, config, notes)?;
    (intake.pages).par_sort_unstable_by(|a, b| a.public_url.cmp(&b.public_url));
    capacity::remove_excess(intake, notes)?;
    capacity::trim_inherited_filters(&mut intake.pages, notes);
    intake.pages.shrink_to_fit();
    Ok(addresses)
}
