//! What a search finds. Serialised, it is the result object of the JavaScript API.

use alloc::string::String;
use alloc::vec::Vec;

#[cfg(feature = "native")]
use serde::{Serialize, Serializer};

/// One page of results.
#[derive(Debug, Default, PartialEq)]
#[cfg_attr(feature = "native", derive(Serialize), serde(rename_all = "camelCase"))]
pub struct SearchResult {
    /// How many pages match, or if it is not exact, at least how many.
    pub total: u32,
    /// False when a list or a prefix was read in part, or the index is pruned.
    pub total_is_exact: bool,
    /// Those that the request's offset and limit select.
    pub hits: Vec<Hit>,
    /// One for each that the request names.
    #[cfg_attr(feature = "native", serde(serialize_with = "facets_by_name"))]
    pub facets: Vec<Facet>,
    /// The query that was searched in place of the typed one.
    pub correction: Option<String>,
    /// A query that may have been meant, and was not searched.
    pub suggestion: Option<String>,
    /// If the request asks to explain.
    #[cfg(feature = "native")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terms: Option<Vec<TermExplanation>>,
}

/// A page, or one section of it.
#[derive(Debug, Default, PartialEq)]
#[cfg_attr(feature = "native", derive(Serialize), serde(rename_all = "camelCase"))]
pub struct Hit {
    /// The page's number in this build.
    pub id: u32,
    /// With the anchor of the section.
    pub url: String,
    /// The page's title.
    pub title: String,
    /// The heading over the excerpt, or empty.
    pub section: String,
    /// The text around the matches.
    pub excerpt: Vec<ExcerptPart>,
    /// The page's meta values, by name.
    #[cfg_attr(feature = "native", serde(serialize_with = "as_map"))]
    pub meta: Vec<(String, String)>,
    /// Higher is better.
    #[cfg_attr(feature = "native", serde(serialize_with = "four_places"))]
    pub score: f32,
    /// The query's words that the page lacks.
    pub missing: Vec<String>,
    /// How many more of its sections match.
    pub other_sections: u32,
    /// The same page in the other versions of its manual.
    pub other_versions: Vec<OtherVersion>,
    /// If the request asks to explain.
    #[cfg(feature = "native")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explain: Option<ScoreExplanation>,
}

/// Where a hit's page is in another version.
#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "native", derive(Serialize))]
pub struct OtherVersion {
    /// The version's name.
    pub name: String,
    /// With the hit's anchor.
    pub url: String,
}

/// A run of plain text.
#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "native", derive(Serialize))]
pub struct ExcerptPart {
    /// Never markup.
    pub text: String,
    /// Whether it matches the query.
    #[cfg_attr(feature = "native", serde(rename = "match"))]
    pub is_match: bool,
}

/// The values that the results have for one filter.
#[derive(Debug, PartialEq)]
pub struct Facet {
    /// The filter.
    pub name: String,
    /// Each value, with its number of results.
    pub counts: Vec<(String, u32)>,
}

/// A score is the sum of the first five, times the next two.
#[cfg(feature = "native")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct ScoreExplanation {
    /// BM25 over the page.
    #[serde(serialize_with = "four_places")]
    pub page: f32,
    /// BM25 over its best passage.
    #[serde(serialize_with = "four_places")]
    pub passage: f32,
    /// How well its title names the query.
    #[serde(serialize_with = "four_places")]
    pub title: f32,
    /// The same for its best heading.
    #[serde(serialize_with = "four_places")]
    pub heading: f32,
    /// The same for the best text of a link to it.
    #[serde(serialize_with = "four_places")]
    pub links: f32,
    /// Under 1 when it lacks words.
    #[serde(serialize_with = "four_places")]
    pub coverage: f32,
    /// What it is worth whatever the query.
    #[serde(serialize_with = "four_places")]
    pub prior: f32,
    /// Whether a pin puts it first.
    pub pinned: bool,
}

/// How one word of the query was understood.
#[cfg(feature = "native")]
#[derive(Debug, PartialEq, Serialize)]
pub struct TermExplanation {
    /// As typed.
    pub word: String,
    /// `wanted`, `required`, `excluded`, `bonus` or `skipped`.
    pub role: &'static str,
    /// About how many pages have it.
    pub pages: u32,
    /// What it is worth.
    #[serde(serialize_with = "four_places")]
    pub idf: f32,
    /// Whether it also matches the words that it starts.
    pub completes: bool,
    /// The site's words that it matches.
    pub forms: Vec<String>,
}

/// As the browser gives numbers.
#[cfg(feature = "native")]
fn four_places<S: Serializer>(value: &f32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(f64::from((value * 10_000.0) as u32) / 10_000.0)
}

#[cfg(feature = "native")]
fn as_map<S: Serializer>(
    pairs: &[(String, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

#[cfg(feature = "native")]
fn facets_by_name<S: Serializer>(facets: &[Facet], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Counts<'a>(#[serde(serialize_with = "as_map")] &'a [(String, u32)]);
    serializer.collect_map(facets.iter().map(|it| (&it.name, Counts(&it.counts))))
}
