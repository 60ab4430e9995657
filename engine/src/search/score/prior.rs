//! What a page is worth whatever the query, from its class.

use crate::format::ids::PageId;
use crate::format::root::{NO_BOOST, Root, scale};
use crate::ranking::WEIGHTS;

/// Looks up pages in ascending order.
pub struct Priors {
    /// The visitor's, if the site has it.
    language: Option<usize>,
    /// How many classes have been entered, and the page after the last of those.
    classes: usize,
    end: u32,
    /// Of the last page: its length over the average.
    pub length: f32,
    /// Of the last page: what its score is multiplied by.
    pub factor: f32,
}

impl Priors {
    pub fn new(root: &Root, language: &str) -> Self {
        Self {
            language: root.languages.iter().position(|it| it.name == language),
            classes: 0,
            end: 0,
            length: 1.0,
            factor: 1.0,
        }
    }

    pub fn seek(&mut self, root: &Root, page: PageId) {
        while let Some(class) = root
            .classes
            .get(self.classes)
            .filter(|_| page.0 >= self.end)
        {
            (self.classes, self.end) = (self.classes + 1, self.end + class.pages);
            let is_foreign = self
                .language
                .is_some_and(|it| it != usize::from(class.language));
            let language = if is_foreign {
                WEIGHTS.other_language
            } else {
                1.0
            };
            self.length = scale(class.length, root.average_length);
            self.factor = scale(class.boost, NO_BOOST) * language;
        }
    }
}
