//! Pages that a server sends with status 200 in place of the one that was asked for.

use anyhow::Result;
use foldhash::HashMap;
use rayon::prelude::*;
use timra_crawler::Reason;
use timra_reader::Placeholder;

use crate::config::Config;
use crate::intake::{Candidate, Cause, Intake, Omission};
use crate::notes::Notes;

/// A site has a sign-in page or two of its own. With this many, they stand in for other pages.
const BARRIERS_OF_A_WALL: usize = 3;

pub fn remove(intake: &mut Intake, config: &Config, notes: &Notes) -> Result<()> {
    let recognise = |page: &Candidate| {
        let is_served = config.sources[page.from.id()].is_served();
        if !(is_served && page.is_short && page.marks_body.is_some()) {
            return Ok(None);
        }
        Ok(intake.profile.placeholder(&intake.spool.get(&page.slot)?))
    };
    let found: Vec<_> = intake
        .pages
        .par_iter()
        .map(recognise)
        .collect::<Result<_>>()?;

    // By source, its barriers and its other pages.
    let mut counts: HashMap<_, (usize, usize)> = HashMap::default();
    for (page, found) in intake.pages.iter().zip(&found) {
        let (barriers, others) = counts.entry(page.from).or_default();
        *barriers += usize::from(*found == Some(Placeholder::Barrier));
        *others += usize::from(found.is_none());
    }
    intake.remove(notes, |position, page| {
        let (barriers, others) = counts[&page.from];
        let (cause, reason, detail) = match found[position]? {
            Placeholder::NotFound => (
                Cause::Withdrawn,
                "not-found page",
                "it answers 200, but says that the page does not exist; mend the links to it",
            ),
            Placeholder::Barrier if barriers >= BARRIERS_OF_A_WALL || others == 0 => (
                Cause::Denied,
                "sign-in, bot check or maintenance page",
                "it answers 200, but not with the page; let the user agent Timra in, or exclude it",
            ),
            Placeholder::Barrier => return None,
        };
        let omission = Omission::new(page.from, &page.url, cause, reason);
        Some(omission.fault(detail).with_verdict(Reason::Broken))
    });
    Ok(())
}
