//! An owner who marks the content of some of a site's pages means the others not to be searched.

use timra_crawler::Reason;

use crate::config::Config;
use crate::intake::{Cause, Intake, Omission};
use crate::notes::Notes;

pub fn remove_unmarked(intake: &mut Intake, config: &Config, notes: &Notes) {
    let mut is_marked = vec![false; config.sources.len()];
    for page in &intake.pages {
        let is_record = config.sources[page.from.id()].records.is_some();
        is_marked[page.from.id()] |=
            page.marks_body == Some(true) && !page.from.is_foreign && !is_record;
    }
    intake.remove(notes, |_, page| {
        let lacks_mark = is_marked[page.from.id()] && page.marks_body == Some(false);
        let reason = "no data-timra-body, which other pages have";
        (lacks_mark && !page.from.is_foreign).then(|| {
            Omission::new(page.from, &page.url, Cause::Unusable, reason).with_verdict(Reason::Empty)
        })
    });
}
