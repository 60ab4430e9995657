//! What a page is worth whatever the query, from its class.

use crate::format::ids::PageId;
use crate::format::root::Root;
use crate::ranking::{FACTORS, QueryShape, page_k1, prior};

/// Looks up pages in ascending order.
pub struct Priors {
    /// The visitor's, if the site has it.
    language: Option<usize>,
    shape: QueryShape,
    /// How many classes have been entered, and the page after the last of those.
    classes: usize,
    end: u32,
    /// Of the last page: BM25's `k1`.
    pub k1: f32,
    /// Of the last page: what its score is multiplied by.
    pub factor: f32,
}

impl Priors {
    pub fn new(root: &Root, language: &str, shape: QueryShape) -> Self {
        Self {
            language: root.languages.iter().position(|it| it.name == language),
            shape,
            classes: 0,
            end: 0,
            k1: 1.0,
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
                FACTORS.other_language
            } else {
                1.0
            };
            // A class that has no result is passed without this work.
            if page.0 < self.end {
                (self.k1, self.factor) = (
                    page_k1(class, self.shape.words),
                    prior(class, self.shape) * language,
                );
            }
        }
    }
}
