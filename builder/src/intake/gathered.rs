//! All that the sources gave, once they have been read.

use anyhow::Result;
use timra_engine::document::Document;
use timra_reader::SiteProfile;

use super::candidate::Candidate;
use super::omission::Omission;
use super::spool::Spool;
use crate::notes::Notes;
use crate::problem::Finding;

/// All that the sources gave. The site rules move pages to the omissions.
pub struct Intake {
    pub pages: Vec<Candidate>,
    pub omissions: Vec<Omission>,
    /// Why some part of a source, of unknown size, was not read.
    pub gaps: Vec<Finding>,
    pub spool: Spool,
    pub profile: SiteProfile,
}

impl Intake {
    /// A page without its site's template.
    pub fn document(&self, page: &Candidate) -> Result<Document> {
        Ok(self.profile.document(&self.spool.get(&page.slot)?))
    }

    /// Leaves out each page for which `judge`, given its position too, has a reason.
    pub fn remove(
        &mut self,
        notes: &Notes,
        mut judge: impl FnMut(usize, &Candidate) -> Option<Omission>,
    ) {
        let mut position = 0;
        self.pages.retain(|page| {
            let omission = judge(position, page).inspect(|it| it.report(notes));
            position += 1;
            omission.map(|it| self.omissions.push(it)).is_none()
        });
    }
}
