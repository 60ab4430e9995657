//! The site that a file is in, read as a build reads it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use timra_address::PageKey;
use timra_reader::{Kind, SiteProfile};
use url::Url;

use crate::config::{Config, SourceConfig, resolved};
use crate::intake::Sink;
use crate::job::Job;
use crate::notes::Notes;
use crate::rules::Addresses;
use crate::sources::Source;
use crate::sources::folder::{self, Folder};

/// Folders in a row without an index page, as in `/blog/2026/12/08/`, that may be inside a site.
const FOLDERS_WITHOUT_INDEX: usize = 4;

pub struct Surroundings {
    /// With the file's source as its only one.
    config: Config,
    root: PathBuf,
    file: PathBuf,
    /// If not, the root is only the file's folder, which may hold anything.
    is_site: bool,
}

/// What the whole site shows of the file.
pub struct Survey {
    pub public_url: String,
    pub profile: SiteProfile,
    /// Why the file is not read.
    pub omission: Option<String>,
}

impl Surroundings {
    /// `file` is absolute, and free of links.
    pub fn of(config: &Config, file: &Path) -> Self {
        let parent = file.parent().unwrap_or(file);
        let configured = config.sources.iter().find_map(|source| {
            let root = resolved(source.folder.as_ref()?);
            file.starts_with(&root).then(|| (source.clone(), root))
        });
        let found = configured.or_else(|| Some((SourceConfig::default(), site_root(parent)?)));
        let is_site = found.is_some();
        let (mut source, root) = found.unwrap_or((SourceConfig::default(), parent.to_owned()));
        (source.id, source.folder) = (0, Some(root.clone()));
        let mut config = config.clone();
        config.sources = vec![source];
        Self {
            config,
            root,
            file: file.to_owned(),
            is_site,
        }
    }

    pub fn source(&self) -> &SourceConfig {
        &self.config.sources[0]
    }

    /// The address that the file is read at.
    pub fn url(&self) -> Url {
        let path = self.file.strip_prefix(&self.root).unwrap_or(&self.file);
        folder::page_url(&folder::url_of(path, &self.source().local_root()))
    }

    /// Reads the site. `kind` is that of the file.
    pub fn survey(self, kind: Kind) -> Result<Survey> {
        let url = self.url();
        let mut job = Job {
            config: self.config,
            ..Job::default()
        };
        // Other files are slow to read, and say nothing of a page.
        if kind == Kind::Html {
            job.config.sources[0].types = vec![Kind::Html];
        }
        let (source, notes) = (&job.config.sources[0], Notes::new(job.config.credentials()));
        let sink = Sink::new(&job, &notes);
        let mut folder = Folder::open(&job, source, &self.root)?;
        match self.is_site {
            true => folder.read(&sink)?,
            false => folder.read_beside(&self.file, &sink)?,
        }
        let intake = sink.finish();
        let addresses = Addresses::new(&intake.pages, &job.config, &notes);
        let key = PageKey::of(url.as_str());
        let omission = intake
            .omissions
            .iter()
            .find(|it| PageKey::of(&it.url) == key);
        Ok(Survey {
            public_url: addresses.public(source.into(), url.as_str()),
            omission: omission.map(|it| it.summary()),
            profile: intake.profile,
        })
    }
}

/// Where the site that `folder` is in seems to begin: at the highest index page near above it.
fn site_root(folder: &Path) -> Option<PathBuf> {
    let (mut root, mut gap) = (None, 0);
    // A stray page in one of these would make a site of all that is below.
    let shared = [std::env::home_dir(), Some(std::env::temp_dir())];
    let is_own = |it: &&Path| !shared.iter().flatten().any(|shared| shared == it);
    for folder in folder.ancestors().take_while(is_own) {
        // A project's own index.html is a template, and its built site is further down.
        let is_project = folder.join("package.json").is_file();
        if gap > FOLDERS_WITHOUT_INDEX || (is_project && root.is_some()) {
            break;
        }
        gap += 1;
        if folder.join("index.html").is_file() {
            (root, gap) = (Some(folder.to_owned()), 0);
        }
    }
    root
}
