//! A request that is turned down for a reason which the page words for itself.

use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Refusal {
    /// Names the page's sentence for it.
    kind: &'static str,
    /// The setting at fault, if there is one.
    key: &'static str,
    /// What the sentence speaks of.
    subject: String,
}

impl Refusal {
    pub fn new(kind: &'static str) -> Self {
        Self::of_setting(kind, "", "")
    }

    pub fn of_setting(kind: &'static str, key: &'static str, subject: impl ToString) -> Self {
        let subject = subject.to_string();
        Self { kind, key, subject }
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.kind)
    }
}

impl std::error::Error for Refusal {}
