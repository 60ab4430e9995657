//! One writer at a time. The system frees the lock when its process ends, however it ends.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use super::database::storage;
use crate::error::{Error, Result};

pub(super) struct Lock {
    _file: File,
}

impl Lock {
    pub fn take(folder: &Path) -> Result<Self> {
        // Windows lets nobody else read a locked file, so the holder's name stands in another.
        let holder = folder.join("lock-holder");
        let mut options = File::options();
        let file = options.create(true).write(true).open(folder.join("lock"));
        let file = file.map_err(|error| storage(folder, error))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                let name = fs::read_to_string(holder).ok().filter(|it| !it.is_empty());
                return Err(Error::Locked {
                    folder: folder.to_owned(),
                    holder: name.unwrap_or_else(|| "another build".into()),
                });
            }
            Err(TryLockError::Error(error)) => return Err(storage(folder, error)),
        }
        let since = jiff::Timestamp::now().strftime("%Y-%m-%d %H:%M:%S UTC");
        let name = format!("process {}, since {since}", std::process::id());
        fs::write(holder, name).map_err(|error| storage(folder, error))?;
        Ok(Self { _file: file })
    }
}
