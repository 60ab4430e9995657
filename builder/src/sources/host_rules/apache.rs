//! `.htaccess` files, as Apache 2.4 applies them to an anonymous GET from a stranger's address.

mod access;
mod expression;
mod pattern;
mod rewrite;
mod section;
mod syntax;

use std::path::{Path, PathBuf};
use std::sync::{Arc, RwLock};

use anyhow::Result;
use foldhash::HashMap;
use timra_address::folder_of_index;

use self::access::Access;
use self::pattern::Request;
use self::section::Section;
use super::file::{self, Bar, url_path};

/// The files that apply in one folder, from the root down, each with its folder's URL path.
type Chain = Arc<[Arc<(String, Section)>]>;

pub struct Apache {
    root: PathBuf,
    chains: RwLock<HashMap<PathBuf, Chain>>,
}

impl Apache {
    pub fn read(root: &Path) -> Result<Self> {
        let apache = Self {
            root: root.to_owned(),
            chains: RwLock::default(),
        };
        apache.chain(Path::new(""))?;
        Ok(apache)
    }

    pub fn bars(&self, path: &Path) -> Result<Option<Bar>> {
        let chain = self.chain(path.parent().unwrap_or(Path::new("")))?;
        if chain.is_empty() {
            return Ok(None);
        }
        let written = url_path(path);
        let name = written.rsplit('/').next().unwrap_or_default();
        let (mut is_protected, mut robots_tags) = answer(&chain, &written, name);
        // An index page is linked by its folder. That request must pass too, with no file's name,
        // and is then answered as one for the page.
        if let Some(folder) = folder_of_index(&written) {
            is_protected |= answer(&chain, folder, "").0;
            robots_tags.extend(answer(&chain, folder, name).1);
        }
        Ok(Bar::of(is_protected, robots_tags))
    }

    fn chain(&self, folder: &Path) -> Result<Chain> {
        if let Some(chain) = self.chains.read().unwrap().get(folder) {
            return Ok(chain.clone());
        }
        let mut chain = match folder.parent() {
            Some(parent) => self.chain(parent)?,
            None => Chain::default(),
        };
        let file = self.root.join(folder).join(".htaccess");
        if let Some(section) = file::read(&file, |text| Section::new(&syntax::parse(text)?))? {
            let own = Arc::new((url_path(folder) + "/", section));
            chain = chain.iter().cloned().chain([own]).collect();
        }
        (self.chains.write().unwrap()).insert(folder.to_owned(), chain.clone());
        Ok(chain)
    }
}

/// Whether a request is turned away, and the values of its `X-Robots-Tag`.
fn answer<'a>(chain: &'a Chain, uri: &'a str, name: &'a str) -> (bool, Vec<&'a str>) {
    let mut request = Request {
        uri,
        name,
        variables: Vec::new(),
    };
    // Apache merges every folder's own directives, then their `<Files>`, and then their `<If>`.
    let mut sections: Vec<&Section> = chain.iter().map(|file| &file.1).collect();
    for file in chain.iter() {
        sections.extend(file.1.files_for(&request));
    }
    let mut next = 0;
    while let Some(&section) = sections.get(next) {
        sections.extend(section.branches_for(&request));
        next += 1;
    }
    for section in &sections {
        section.set_variables(&mut request);
    }

    // Only the nearest folder that has rewrite rules is asked.
    let mut rewriting = chain.iter().rev().filter(|file| file.1.rewrite.is_used());
    let is_on = rewriting.clone().find_map(|file| file.1.rewrite.is_on);
    let is_forbidden = rewriting.next().is_some_and(|file| {
        is_on == Some(true) && file.1.rewrite.forbids(&uri[file.0.len()..], &request)
    });
    let is_protected = is_forbidden
        || sections.iter().any(|section| section.refuses(&request))
        || !Access::allows(sections.iter().map(|section| &section.access), &request);
    let mut robots_tags = Vec::new();
    for section in &sections {
        section.edit_robots_tags(&mut robots_tags, &request);
    }
    let robots_tags = robots_tags.into_iter().map(|(_, tag)| tag);
    (is_protected, robots_tags.collect())
}
