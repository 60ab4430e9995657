//! What was left out of a page, for `timra inspect`.

/// Text that is not indexed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dropped {
    /// Why not.
    pub reason: Reason,
    /// The text, clean and not empty.
    pub text: String,
}

/// Why text is not indexed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// In a navigation, header, footer, sidebar, search or dialog landmark.
    Landmark,
    /// In a button, list box or the like.
    Control,
    /// Not shown to visitors.
    Hidden,
    /// The name of an icon in a font.
    Icon,
    /// In a table of contents, or the link that a heading has to itself.
    Contents,
    /// Beside a listing.
    LineNumbers,
    /// In a banner, badge or button above the page's heading.
    Notice,
    /// Under `data-timra-ignore`.
    Ignored,
    /// Matched by an `exclude` selector.
    Excluded,
    /// Outside `<main>`, `data-timra-body` or the `content` selector.
    OutsideContent,
    /// Part of the template that the site's pages share.
    Repeated,
}

impl std::fmt::Display for Reason {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Landmark => "navigation, header, footer or sidebar",
            Self::Control => "button or form control",
            Self::Hidden => "hidden",
            Self::Icon => "name of an icon",
            Self::Contents => "link to a heading of this page",
            Self::LineNumbers => "line numbers",
            Self::Notice => "banner above the heading",
            Self::Ignored => "data-timra-ignore",
            Self::Excluded => "`exclude` selector",
            Self::OutsideContent => "outside the main content",
            Self::Repeated => "repeats across the site",
        })
    }
}
