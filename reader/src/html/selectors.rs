//! The owner's CSS selectors.

use ego_tree::NodeId;
use foldhash::HashMap;
use scraper::{Html, Selector};

use super::marks::Field;
use super::zone::Selected;
use crate::{Options, OptionsError};

/// A title or a date is looked for in this many matches.
const CANDIDATES: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Selectors {
    content: Option<Selector>,
    exclude: Vec<Selector>,
    title: Option<Selector>,
    date: Option<Selector>,
    filters: Vec<(String, Selector)>,
}

impl Selectors {
    pub fn parse(options: &Options) -> Result<Self, OptionsError> {
        let parse =
            |css: &String| Selector::parse(css).map_err(|_| OptionsError::Selector(css.to_owned()));
        let filter = |(name, css): &(String, String)| Ok((name.clone(), parse(css)?));
        let fields = &options.fields;
        Ok(Self {
            content: options.content.as_ref().map(parse).transpose()?,
            exclude: options
                .exclude
                .iter()
                .map(parse)
                .collect::<Result<_, _>>()?,
            title: fields.title.as_ref().map(parse).transpose()?,
            date: fields.date.as_ref().map(parse).transpose()?,
            filters: fields
                .filters
                .iter()
                .map(filter)
                .collect::<Result<_, _>>()?,
        })
    }

    pub fn is_empty(&self) -> bool {
        let single = [&self.content, &self.title, &self.date];
        single.iter().all(|it| it.is_none()) && self.exclude.is_empty() && self.filters.is_empty()
    }

    /// Asks the whole document, since asking each element makes `:nth-child` quadratic.
    pub(super) fn select(&self, document: &Html) -> HashMap<NodeId, Selected> {
        let content = self.content.iter().map(|css| (css, Selected::Content));
        let excluded = self.exclude.iter().map(|css| (css, Selected::Excluded));
        // Of two entries for one element the later stays.
        content
            .chain(excluded)
            .flat_map(|(css, verdict)| document.select(css).map(move |it| (it.id(), verdict)))
            .collect()
    }

    /// The elements that state a value, each with the fields that it is of.
    pub(super) fn select_fields(&self, document: &Html) -> HashMap<NodeId, Vec<Field<'_>>> {
        let title = self.title.iter().map(|css| (css, Field::Title, CANDIDATES));
        let date = self.date.iter().map(|css| (css, Field::Date, CANDIDATES));
        let filters = self.filters.iter();
        let filters = filters.map(|(name, css)| (css, Field::Filter(name), usize::MAX));
        let mut fields: HashMap<NodeId, Vec<Field>> = HashMap::default();
        for (css, field, count) in title.chain(date).chain(filters) {
            for element in document.select(css).take(count) {
                fields.entry(element.id()).or_default().push(field);
            }
        }
        fields
    }
}
