//! The limits past which a document is refused. All are far above real use.

use std::time::Duration;

/// The most bytes in one document, after any transfer compression is undone.
pub const DOCUMENT_BYTES: usize = 128 << 20;
/// The most bytes that the parts of a zipped office file may inflate to.
pub const DECOMPRESSED_BYTES: usize = 512 << 20;
/// The deepest nesting of HTML elements. Browsers flatten anything deeper.
pub const NESTING: usize = 512;
/// The most attributes on one HTML element.
pub const ATTRIBUTES: usize = 1024;
/// The most headings, terms and labels that open a section on one page. An index has room for
/// over four times as many.
pub const SECTIONS: usize = 1_000_000;
/// The most distinct links on one page.
pub const LINKS: usize = 100_000;
/// The most bytes in the addresses of one page's links.
pub const LINK_BYTES: usize = 32 << 20;
/// The most `data-timra-meta`, `-filter` and `-sort` values on one page, or values in one record.
pub const MARKS: usize = 10_000;
/// The longest address that a link may have. A longer link is ignored.
pub const URL_BYTES: usize = 8192;
/// The most form XObjects drawn on one PDF page. The rest are not read, and the page is named.
pub const PDF_FORMS: usize = 1_000_000;
/// The deepest nesting of form XObjects. Deeper ones are not read, and the page is named.
pub const PDF_FORM_NESTING: usize = 100;
/// How long one PDF or office file may take to read.
pub const FILE_TIME: Duration = Duration::from_secs(60);
/// How much memory one PDF or office file may take to read.
pub const FILE_MEMORY_BYTES: usize = 1 << 30;
