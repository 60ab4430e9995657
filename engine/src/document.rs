//! What the index is built from.

use serde::{Deserialize, Serialize};

/// One page or file, cleaned and ready to index.
///
/// All text is NFC, with single spaces and no control characters.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    /// Where a hit links to: absolute, or from the site's root (`/guide/a.html`). No fragment.
    pub url: String,
    /// Never blank.
    pub title: String,
    /// The primary language subtag in lower case (`vi`), or empty when unknown.
    pub language: String,
    /// The content, in reading order.
    pub sections: Vec<Section>,
    /// Returned with every hit. They can be filtered by. Names are unique.
    pub meta: Vec<(String, String)>,
    /// Values to filter by, as (name, value). A name may repeat.
    pub filters: Vec<(String, String)>,
    /// Values to sort by, as (name, value). Names are unique.
    pub sort: Vec<(String, String)>,
    /// The values above, as (name, value), that their source gave as numbers. Their point is a
    /// decimal point in any language.
    pub numbers: Vec<(String, String)>,
    /// The distinct texts of the links that other pages' content has to this one.
    pub link_texts: Vec<String>,
    /// The words of its address. May be empty.
    pub slug: String,
    /// Short texts that find the page though it may not show them. The first 32 count.
    pub keywords: Vec<String>,
    /// How much other pages link to it. Each shares out about one vote among its links.
    pub votes: f32,
    /// The share of its text that much shorter pages have too, from 0 to 1.
    pub copied_share: f32,
    /// Multiplies the score. `None` is 1.
    pub boost: Option<f32>,
    /// The version of a manual that it is in, and then those in which it is the same. May be empty.
    pub versions: Vec<Version>,
}

/// A folder that holds one version of a manual. Pages at one path in such folders give one hit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Version {
    /// Equal for the versions of one manual.
    pub manual: u32,
    /// Lowest for the current version, and then from new to old.
    pub rank: u32,
    /// What visitors call it.
    pub name: String,
    /// How the URLs of its pages start. It ends with a slash.
    pub folder: String,
}

/// A heading and the text up to the next heading of any level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Section {
    /// Empty for the text before the first heading.
    pub heading: String,
    /// What sort of heading it is.
    pub role: Role,
    /// The URL fragment, percent-encoded and without `#` (`setup`, `page=3`). May be empty.
    pub anchor: String,
    /// The text under the heading.
    pub paragraphs: Vec<Paragraph>,
}

/// What a section's heading says about the text under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Shown as the section's name, but not searched: "Page 3", or a heading continued.
    #[default]
    Label,
    /// A heading of level 1 to 6.
    Heading(u8),
    /// A term or signature that the section defines, such as a `<dt>`.
    Definition,
}

/// A run of text that no phrase crosses: a paragraph, list item, table cell or code block.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Paragraph {
    /// Not empty.
    pub text: String,
    /// How many times each word counts, from 0 to 10. `None` is 1.
    pub weight: Option<f32>,
}
