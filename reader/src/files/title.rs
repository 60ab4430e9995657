//! Tells a file's title from what programs leave in its place.

use crate::text;

const TITLE_BYTES: usize = 200;
/// What programs call a file that its author has not named, with any number after it.
const PLACEHOLDERS: [&str; 25] = [
    "book",
    "chưa có tên",
    "contents",
    "table of contents",
    "mục lục",
    "default",
    "doc",
    "document",
    "không có tiêu đề",
    "layout",
    "no title",
    "none",
    "normal",
    "null",
    "page",
    "powerpoint presentation",
    "presentation",
    "print",
    "scan",
    "scanned document",
    "sheet",
    "slide",
    "title",
    "unknown",
    "unnamed",
];
/// Printer drivers name a PDF after the file that was printed.
const SOURCE_EXTENSIONS: [&str; 20] = [
    "ai", "cdr", "doc", "docx", "dot", "dotx", "dvi", "indd", "odt", "pdf", "pmd", "ppt", "pptx",
    "ps", "qxd", "rtf", "tex", "tmp", "xls", "xlsx",
];

/// The clean form of `raw`, if a person would take it for a title.
pub fn sensible(raw: &str) -> Option<String> {
    let title = text::clean(raw);
    let lower = title.to_lowercase();
    let name = lower.trim_matches(|character: char| !character.is_alphabetic());
    let extension = lower.rsplit_once('.').map_or("", |(_, end)| end);
    let letters = title.chars().filter(|c| c.is_alphabetic()).count();
    let is_code = title.is_ascii() && !title.contains(' ') && letters * 3 < title.len() * 2;
    let is_rubbish = letters < 2
        || is_code
        || title.len() > TITLE_BYTES
        || title.contains(['\u{fffd}', '\\'])
        || PLACEHOLDERS.contains(&name)
        || SOURCE_EXTENSIONS.contains(&extension)
        || [
            "untitled",
            "microsoft word - ",
            "microsoft powerpoint - ",
            "file:",
        ]
        .iter()
        .any(|start| name.starts_with(start));
    (!is_rubbish).then_some(title)
}
