//! Gathers the pages' versions into the versions block.

use std::collections::{BTreeSet, HashMap};

use super::files::Files;
use super::io::Failure;
use crate::document::{Document, Version};
use crate::format::bytes::Writer;
use crate::format::envelope::{BlockId, Deflated, Kind};
use crate::format::ids::{BlockNo, PageId};
use crate::format::versions::{self, Member};

struct VersionedPage {
    page: PageId,
    /// Its URL after its version's folder.
    path: String,
    versions: Vec<Version>,
}

/// The pages that are in some version of a manual, in order.
#[derive(Default)]
pub struct Versions(Vec<VersionedPage>);

impl Versions {
    pub fn add(&mut self, page: PageId, document: &Document) {
        let own = document.versions.first();
        if let Some(path) = own.and_then(|own| document.url.strip_prefix(&*own.folder)) {
            self.0.push(VersionedPage {
                page,
                path: path.to_owned(),
                versions: document.versions.clone(),
            });
        }
    }

    pub fn extend(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    /// Returns whether there was anything to write.
    pub fn write(&self, pages: usize, files: &Files<'_>) -> Result<bool, Failure> {
        if self.0.is_empty() {
            return Ok(false);
        }
        let all: BTreeSet<&Version> = self.0.iter().flat_map(|it| &it.versions).collect();
        let all = Vec::from_iter(all);
        let mut numbers = vec![Vec::new(); pages];
        let mut paths = vec![None; pages];
        for page in &self.0 {
            for version in &page.versions {
                let number = all.partition_point(|&it| it < version);
                numbers[page.page.index()].put_varint(number as u32);
            }
            paths[page.page.index()] = Some((page.versions[0].manual, &page.path));
        }
        // A group has the number of its first page, so that most steps between groups are small.
        let mut groups = HashMap::new();
        let members = (0..)
            .zip(paths)
            .zip(&numbers)
            .map(|((page, path), versions)| Member {
                group: path.map_or(page, |path| *groups.entry(path).or_insert(page)),
                versions,
            });
        let versions = all.iter().map(|version| versions::Version {
            name: &version.name,
            folder: &version.folder,
            current: all.partition_point(|it| it.manual < version.manual) as u32,
        });
        let block = versions::Versions {
            versions: versions.collect(),
            members: members.collect(),
        };
        let id = BlockId::new(Kind::Versions, BlockNo(0));
        files.write(id, Deflated::new(&block.encode(), 9))?;
        Ok(true)
    }
}
