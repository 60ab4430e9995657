//! An administrator's changes to links, between crawls.

use serde::Deserialize;

use super::database::Store;
use super::lock::Lock;
use super::run::{DROP_UNUSED, REQUEUE_RUNNING};
use crate::error::Result;

/// What to do with links. The published index changes with the next build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edit {
    /// Download and read them again, whatever their servers say of changes. Their stored copies
    /// stand until then.
    Refetch,
    /// The same, for those of them that failed.
    Retry,
    /// Forget them and their documents. One that is still linked is found again.
    Delete,
}

impl Store {
    /// Applies `edit` to all of the links or to none, and says how many it changed. Fails with
    /// [`Error::Locked`](crate::Error::Locked) while a crawl runs.
    pub fn edit(&self, edit: Edit, ids: &[i64]) -> Result<usize> {
        let _lock = Lock::take(&self.folder)?;
        let transaction = self.checked(self.connection.unchecked_transaction())?;
        let mut changed = 0;
        for &id in ids {
            changed += match edit {
                Edit::Delete => self.execute("DELETE FROM links WHERE id = ?", [id])?,
                _ => self.requeue(id, edit == Edit::Retry)?,
            };
        }
        self.script(DROP_UNUSED)?;
        self.checked(transaction.commit())?;
        Ok(changed)
    }

    /// Puts the links that a stopped or killed crawl left running back in the queue, unless a crawl
    /// is under way.
    pub fn requeue_abandoned(&self) -> Result<()> {
        // Asked first, since taking the lock could turn away a build that is starting.
        let sql = "SELECT 1 FROM links WHERE state = 'running' LIMIT 1";
        if self.one(sql, [], |_| Ok(()))?.is_some()
            && let Ok(_lock) = Lock::take(&self.folder)
        {
            self.script(REQUEUE_RUNNING)?;
        }
        Ok(())
    }

    fn requeue(&self, id: i64, only_if_failed: bool) -> Result<usize> {
        let sql = "UPDATE links SET state = 'waiting', reason = NULL, detail = ''
            WHERE id = ? AND (state = 'error' OR NOT ?)";
        if self.execute(sql, (id, only_if_failed))? == 0 {
            return Ok(0);
        }
        for sql in [
            "DELETE FROM responses WHERE link = ? AND pending",
            // A page last checked in 1970 is due in an adaptive crawl too.
            "UPDATE responses SET etag = NULL, last_modified = NULL, checked_at = 0 WHERE link = ?",
            "UPDATE documents SET reader = NULL
                WHERE id IN (SELECT document FROM responses WHERE link = ?)",
        ] {
            self.execute(sql, [id])?;
        }
        Ok(1)
    }
}
