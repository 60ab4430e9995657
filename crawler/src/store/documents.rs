//! Responses and their documents.

use std::path::Path;

use rusqlite::params;
use rusqlite::types::FromSql;

use super::database::{Store, damaged};
use super::pack::Packed;
use crate::error::Result;
use crate::reading::Digest;
use crate::response::Response;

/// What reading a body gave.
pub(crate) struct ReadForm {
    /// The key of the reader that made it. `None` if it should be read again next time.
    reader: Option<i64>,
    digest: Packed,
    form: Packed,
}

impl ReadForm {
    pub fn new(reader: u64, digest: &Digest, form: &[u8]) -> Self {
        let encoded = postcard::to_stdvec(digest).expect("a digest has no unsized sequence");
        Self {
            reader: digest.is_lasting().then_some(reader.cast_signed()),
            digest: Packed::new(&encoded),
            form: Packed::new(form),
        }
    }
}

pub(crate) struct NewDocument {
    pub hash: u64,
    pub size: usize,
    /// A batch crawl keeps none.
    pub body: Option<Packed>,
}

impl Packed {
    /// Unpacks a blob of the store in `folder`.
    pub fn open(&self, folder: &Path) -> Result<Vec<u8>> {
        let bytes = self.unpack();
        bytes.ok_or_else(|| damaged(folder, "a document does not match its checksum"))
    }
}

impl Store {
    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// A link's pending response if there is one and it is wanted, or else its accepted one.
    pub(crate) fn response(&self, link: i64, with_pending: bool) -> Result<Option<Response>> {
        let sql = "SELECT pending, status, location, content_type, robots_tag, etag, last_modified,
                private, document, first_at, checked_at, changed_at, changes
            FROM responses WHERE link = ? AND pending <= ? ORDER BY pending DESC LIMIT 1";
        self.one(sql, (link, with_pending), |row| {
            Ok(Response {
                pending: row.get(0)?,
                status: row.get(1)?,
                location: row.get(2)?,
                content_type: row.get(3)?,
                robots_tag: row.get(4)?,
                etag: row.get(5)?,
                last_modified: row.get(6)?,
                private: row.get(7)?,
                document: row.get(8)?,
                first_at: row.get(9)?,
                checked_at: row.get(10)?,
                changed_at: row.get(11)?,
                changes: row.get(12)?,
            })
        })
    }

    pub(crate) fn add_pending(&self, link: i64, response: &Response) -> Result<()> {
        let values = params![
            link,
            response.status,
            response.location,
            response.content_type,
            response.robots_tag,
            response.etag,
            response.last_modified,
            response.private,
            response.document,
            response.first_at,
            response.checked_at,
            response.changed_at,
            response.changes,
        ];
        let sql = "REPLACE INTO responses VALUES (?, 1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        self.execute(sql, values).map(drop)
    }

    pub(crate) fn add_document(&self, document: &NewDocument, read: &ReadForm) -> Result<i64> {
        let values = params![
            document.hash.cast_signed(),
            document.size as i64,
            read.reader,
            read.digest.0,
            read.form.0,
            document.body.as_ref().map(|body| &body.0),
        ];
        self.execute(
            "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            values,
        )?;
        Ok(self.connection.last_insert_rowid())
    }

    pub(crate) fn replace_reading(&self, document: i64, read: &ReadForm) -> Result<()> {
        let sql = "UPDATE documents SET reader = ?, digest = ?, form = ? WHERE id = ?";
        let values = (read.reader, &read.digest.0, &read.form.0, document);
        self.execute(sql, values).map(drop)
    }

    pub(crate) fn has_hash(&self, document: i64, hash: u64) -> Result<bool> {
        let sql = "SELECT 1 FROM documents WHERE id = ? AND hash = ?";
        let found = self.one(sql, (document, hash.cast_signed()), |_| Ok(()))?;
        Ok(found.is_some())
    }

    /// Whether the reader with this key has read the document, or still can.
    pub(crate) fn is_readable(&self, document: i64, reader: u64) -> Result<bool> {
        let sql = "SELECT reader IS ? OR typeof(body) = 'blob' FROM documents WHERE id = ?";
        let found = self.one(sql, (reader.cast_signed(), document), |row| row.get(0))?;
        found.ok_or_else(|| self.damaged("a document is missing"))
    }

    /// The document's digest, if the reader with this key made it.
    pub(crate) fn digest(&self, document: i64, reader: u64) -> Result<Option<Digest>> {
        let sql = "SELECT digest FROM documents WHERE id = ? AND reader = ?";
        let packed = self.one(sql, (document, reader.cast_signed()), |row| row.get(0))?;
        let Some(packed) = packed.map(Packed) else {
            return Ok(None);
        };
        let digest = postcard::from_bytes(&packed.open(&self.folder)?);
        digest.map(Some).map_err(|error| self.damaged(error))
    }

    /// The bytes of a document, unless a batch crawl stored it.
    pub(crate) fn body(&self, document: i64) -> Result<Option<Vec<u8>>> {
        let packed: Option<Vec<u8>> =
            self.column("SELECT body FROM documents WHERE id = ?", document)?;
        packed
            .map(|bytes| Packed(bytes).open(&self.folder))
            .transpose()
    }

    pub(crate) fn packed_form(&self, document: i64) -> Result<Packed> {
        self.column("SELECT form FROM documents WHERE id = ?", document)
            .map(Packed)
    }

    fn column<T: FromSql>(&self, sql: &str, document: i64) -> Result<T> {
        let found = self.one(sql, [document], |row| row.get(0))?;
        found.ok_or_else(|| self.damaged("a document is missing"))
    }
}
