//! Opening, creating and checking the database, and running statements in it.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Params, Row};

use crate::error::{Error, Result};

const FILE: &str = "crawl.sqlite";
/// "Timr", which marks the file as ours.
const APPLICATION_ID: i64 = 0x5469_6d72;
/// A change to `schema.sql` needs a new number, and a step that upgrades each older store.
const FORMAT: i64 = 1;

/// A crawl's links and documents. Any number may be open while one crawl writes.
pub struct Store {
    pub(super) connection: Connection,
    pub(super) folder: PathBuf,
}

impl Store {
    /// Opens the store in `folder`. `None` when nothing was ever crawled there.
    pub fn open(folder: &Path) -> Result<Option<Self>> {
        let file = folder.join(FILE);
        if !file.try_exists().map_err(|error| storage(folder, error))? {
            return Ok(None);
        }
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let store = Self::connect(folder, &file, flags)?;
        let pragma = |name| store.one::<i64>(&format!("PRAGMA {name}"), [], |row| row.get(0));
        if pragma("application_id")? != Some(APPLICATION_ID) {
            return Err(store.damaged(format!("{FILE} is empty, or not a crawl store")));
        }
        match pragma("user_version")?.unwrap_or_default() {
            FORMAT => {}
            found if found > FORMAT => {
                return Err(Error::Newer {
                    folder: folder.to_owned(),
                    found,
                    known: FORMAT,
                });
            }
            found => return Err(store.damaged(format!("there is no format {found}"))),
        }
        store.script("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -8192")?;
        Ok(Some(store))
    }

    /// Makes an empty store. It gets its name only when whole, so that a file of that name with
    /// nothing in it is known to be damaged. The caller holds the lock.
    pub(super) fn create(folder: &Path) -> Result<Self> {
        let failed = |error| storage(folder, error);
        let draft = folder.join(format!("{FILE}.new"));
        fs::write(&draft, "").map_err(failed)?;
        // A journal left by a store that was deleted would be replayed into the new one.
        for ending in ["wal", "shm"] {
            let _ = fs::remove_file(folder.join(format!("{FILE}-{ending}")));
        }
        Self::connect(folder, &draft, OpenFlags::default())?.script(&format!(
            "PRAGMA page_size = 8192; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
             PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT};
             {} PRAGMA journal_mode = WAL;",
            include_str!("schema.sql")
        ))?;
        let whole = fs::File::options().write(true).open(&draft);
        whole.and_then(|file| file.sync_all()).map_err(failed)?;
        fs::write(folder.join(".gitignore"), "*\n").map_err(failed)?;
        fs::rename(draft, folder.join(FILE)).map_err(failed)?;
        Self::open(folder)?.ok_or_else(|| storage(folder, "it vanished"))
    }

    fn connect(folder: &Path, file: &Path, flags: OpenFlags) -> Result<Self> {
        let failed = |error| classify(folder, error);
        let connection = Connection::open_with_flags(file, flags).map_err(failed)?;
        connection
            .busy_timeout(Duration::from_secs(30))
            .map_err(failed)?;
        connection.set_prepared_statement_cache_capacity(32);
        Ok(Self {
            connection,
            folder: folder.to_owned(),
        })
    }

    /// Looks for damage. Documents have checksums, and reading them all would take as long as the
    /// build.
    pub(super) fn check(&self) -> Result<()> {
        for table in ["meta", "links", "responses", "robots"] {
            let sql = format!("PRAGMA integrity_check({table})");
            let verdict = self.one::<String>(&sql, [], |row| row.get(0))?;
            if let Some(fault) = verdict.filter(|verdict| verdict != "ok") {
                return Err(self.damaged(fault));
            }
        }
        // A wrong number passes every other check, and would put one page in another's place.
        let sql = "SELECT 1 FROM responses WHERE document IS NOT NULL
            GROUP BY document HAVING min(link) != max(link)";
        match self.one(sql, [], |_| Ok(()))? {
            Some(()) => Err(self.damaged("two links have the same document")),
            None => Ok(()),
        }
    }

    pub(super) fn script(&self, sql: &str) -> Result<()> {
        self.checked(self.connection.execute_batch(sql))
    }

    pub(super) fn execute(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        let statement = self.connection.prepare_cached(sql);
        self.checked(statement.and_then(|mut it| it.execute(parameters)))
    }

    pub(super) fn one<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        let statement = self.connection.prepare_cached(sql);
        self.checked(statement.and_then(|mut it| it.query_row(parameters, read).optional()))
    }

    pub(super) fn all<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let statement = self.connection.prepare_cached(sql);
        self.checked(statement.and_then(|mut it| it.query_map(parameters, read)?.collect()))
    }

    pub(super) fn checked<T>(&self, result: rusqlite::Result<T>) -> Result<T> {
        result.map_err(|error| classify(&self.folder, error))
    }

    pub(crate) fn damaged(&self, cause: impl Display) -> Error {
        damaged(&self.folder, cause)
    }
}

/// Tells the faults of the machine, which deleting the store would not mend, from damage.
fn classify(folder: &Path, error: rusqlite::Error) -> Error {
    use ErrorCode::*;
    match error.sqlite_error_code() {
        Some(
            DiskFull
            | SystemIoFailure
            | CannotOpen
            | PermissionDenied
            | ReadOnly
            | OutOfMemory
            | DatabaseBusy
            | DatabaseLocked
            | FileLockingProtocolFailed,
        ) => storage(folder, error),
        _ => damaged(folder, error),
    }
}

pub(super) fn damaged(folder: &Path, cause: impl Display) -> Error {
    Error::Damaged {
        folder: folder.to_owned(),
        cause: format!("{:.120}", cause.to_string().replace(char::is_control, " ")),
    }
}

pub(super) fn storage(folder: &Path, cause: impl Display) -> Error {
    Error::Storage {
        folder: folder.to_owned(),
        cause: cause.to_string(),
    }
}
