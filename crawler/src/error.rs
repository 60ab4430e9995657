//! Why a crawl gave no pages.

use std::path::PathBuf;

/// Why a crawl, or a use of its store, failed. Each message names the cause and the way out.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A site cannot be crawled as it is configured.
    #[error("source {site}: {problem}")]
    Setting {
        /// The site's name.
        site: String,
        /// What is wrong, and what to write.
        problem: String,
    },
    /// [`Control::stop`](crate::Control::stop) was called.
    #[error("the crawl was stopped; the next build resumes it")]
    Stopped,
    /// [`fetch_one`](crate::fetch_one) got no document.
    #[error("cannot fetch {url} ({cause}); check the address")]
    Fetch {
        /// The URL as it was given.
        url: String,
        /// What went wrong.
        cause: String,
    },
    /// Another build is using the store.
    #[error("the crawl store {} is in use by {holder}; wait for it to end, or stop it", .folder.display())]
    Locked {
        /// The store's folder.
        folder: PathBuf,
        /// The process that holds it, and since when.
        holder: String,
    },
    /// The store cannot be read.
    #[error(
        "the crawl store is damaged ({cause}). Restore {0} from a copy, or delete that folder to \
         crawl everything afresh",
        .folder.display()
    )]
    Damaged {
        /// The store's folder.
        folder: PathBuf,
        /// What was found.
        cause: String,
    },
    /// A later release wrote the store.
    #[error(
        "the crawl store has format {found}, from a newer Timra; this one reads up to format \
         {known}. Upgrade Timra, or delete {} to crawl everything afresh",
        .folder.display()
    )]
    Newer {
        /// The store's folder.
        folder: PathBuf,
        /// Its format version.
        found: i64,
        /// The latest that this release reads.
        known: i64,
    },
    /// The file system refused.
    #[error(
        "cannot use the crawl store {} ({cause}); check the folder's permissions and free space",
        .folder.display()
    )]
    Storage {
        /// The store's folder.
        folder: PathBuf,
        /// What the system said.
        cause: String,
    },
    /// The system gave no threads or sockets.
    #[error("cannot start the crawler: {0}")]
    System(String),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
