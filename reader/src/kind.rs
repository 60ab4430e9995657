//! The types of document that can be read.

use serde::{Deserialize, Serialize};

/// A type of document, named as in the `types` setting and the `type` filter.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// HTML or XHTML.
    #[default]
    Html,
    /// PDF.
    Pdf,
    /// `.doc` and `.docx`.
    Word,
    /// `.ppt` and `.pptx`.
    PowerPoint,
    /// `.xls` and `.xlsx`.
    Excel,
    /// Markdown, with or without front matter.
    Markdown,
    /// Plain text.
    Text,
}

impl Kind {
    /// Every type.
    pub const ALL: [Self; 7] = [
        Self::Html,
        Self::Pdf,
        Self::Word,
        Self::PowerPoint,
        Self::Excel,
        Self::Markdown,
        Self::Text,
    ];

    /// The types that are read unless the `types` setting says otherwise.
    pub const DEFAULT: [Self; 3] = [Self::Html, Self::Pdf, Self::Word];

    /// The name in settings and filters.
    pub fn name(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Pdf => "pdf",
            Self::Word => "word",
            Self::PowerPoint => "powerpoint",
            Self::Excel => "excel",
            Self::Markdown => "markdown",
            Self::Text => "text",
        }
    }

    /// Whether it is a download, with no links of its own, and not a page.
    pub fn is_file(self) -> bool {
        !matches!(self, Self::Html | Self::Markdown)
    }

    /// The type that a file name, or the path of a URL, stands for.
    pub fn of_path(path: &str) -> Option<Self> {
        let (_, extension) = path.rsplit_once('.')?;
        Some(match extension.to_ascii_lowercase().as_str() {
            "html" | "htm" | "xhtml" | "shtml" => Self::Html,
            "pdf" => Self::Pdf,
            "doc" | "docx" | "docm" => Self::Word,
            "ppt" | "pptx" | "pptm" | "pps" | "ppsx" => Self::PowerPoint,
            "xls" | "xlsx" | "xlsm" => Self::Excel,
            "md" | "markdown" => Self::Markdown,
            "txt" => Self::Text,
            _ => return None,
        })
    }

    /// The type of a response. The name of its file, or else its path, decides where the
    /// `Content-Type` is absent or vague.
    pub fn of(path: &str, content_type: Option<&str>) -> Option<Self> {
        let media_type = content_type.unwrap_or_default();
        let media_type = media_type.split([';', ',']).next().unwrap_or_default();
        let media_type = media_type.trim().to_ascii_lowercase();
        let named = || {
            let name = content_type.and_then(file_name);
            (name.as_deref().and_then(Self::of_path)).or_else(|| Self::of_path(path))
        };
        let office = "application/vnd.openxmlformats-officedocument.";
        match media_type.strip_prefix(office).unwrap_or(&media_type) {
            // PHP says HTML unless its script says otherwise.
            "text/html" if content_type.is_some_and(|it| it.contains("filename")) => {
                let name = content_type.and_then(file_name).unwrap_or_default();
                Self::of_path(&name)
                    .filter(|it| it.is_file())
                    .or(Some(Self::Html))
            }
            "text/html" | "application/xhtml+xml" => Some(Self::Html),
            "application/pdf" | "application/x-pdf" => Some(Self::Pdf),
            "application/msword" | "wordprocessingml.document" => Some(Self::Word),
            "application/vnd.ms-powerpoint"
            | "presentationml.presentation"
            | "presentationml.slideshow" => Some(Self::PowerPoint),
            "application/vnd.ms-excel" | "spreadsheetml.sheet" => Some(Self::Excel),
            "text/markdown" | "text/x-markdown" => Some(Self::Markdown),
            "text/plain" => named().or(Some(Self::Text)),
            "" => named().or(names_a_page(path).then_some(Self::Html)),
            // Servers have many names for "a download".
            other if other.starts_with("application/") || other.starts_with("binary/") => {
                named().filter(|&kind| kind != Self::Html)
            }
            _ => None,
        }
    }
}

/// The name that a `Content-Disposition` gives, where one follows the `Content-Type`.
pub(crate) fn file_name(content_type: &str) -> Option<String> {
    let mut parameters = mailparse::parse_content_type(content_type).params;
    parameters.remove("filename").or(parameters.remove("name"))
}

/// Whether a path has no extension, or that of a program which writes pages.
fn names_a_page(path: &str) -> bool {
    const PROGRAMS: [&str; 11] = [
        "action", "asp", "aspx", "cfm", "cgi", "do", "jsf", "jsp", "jspx", "php", "phtml",
    ];
    let name = path.rsplit('/').next().unwrap_or_default();
    name.rsplit_once('.')
        .is_none_or(|(_, extension)| PROGRAMS.iter().any(|it| extension.eq_ignore_ascii_case(it)))
}

impl std::fmt::Display for Kind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name())
    }
}
