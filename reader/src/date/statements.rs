//! What a page's markup says of its date.

use serde::{Deserialize, Serialize};

/// Kept as written until the page's language is known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statements {
    /// What the owner's selector matches.
    pub selected: Option<String>,
    pub published: Vec<String>,
    pub modified: Vec<String>,
    pub times: Vec<Time>,
    /// Whether a paragraph opens between an `<article>` and the top heading.
    pub has_article_lead: bool,
    /// Whether comments begin after the first paragraph.
    pub has_comments: bool,
    /// Whether a sidebar or a list of other pages does.
    pub has_sidebar: bool,
    /// The declared language with its region, such as `en-GB`.
    pub language_tag: String,
}

/// A `<time>` in the content.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Time {
    /// In ISO 8601.
    pub value: String,
    /// Whether it comes before the end of the first paragraph under the top heading.
    pub is_leading: bool,
    /// Whether comments or a sidebar have begun before it.
    pub is_late: bool,
    /// Whether its attributes call it the time of publication.
    pub is_published: bool,
    /// Whether they call it the time of a change, and not of publication.
    pub is_updated: bool,
}

impl Time {
    pub fn day(&self) -> &str {
        self.value.split('T').next().unwrap_or_default()
    }
}
