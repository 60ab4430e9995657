//! Collects what a build left out, and why.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use serde::Serialize;
use timra_address::Credentials;

use crate::problem::{Finding, Problem};

/// How many documents are listed for a reason that is a rule, and for one that is a fault. The
/// count is always whole.
const LISTED_SKIPS: usize = 1_000;
const LISTED_FAULTS: usize = 10_000;

/// Takes notes from any number of threads. The result does not depend on their order.
pub struct Notes {
    /// Kept out of every note, since a report may be public.
    credentials: Credentials,
    /// Keyed so that faults come first.
    skipped: Mutex<BTreeMap<(bool, String), Skipped>>,
    flaws: Mutex<BTreeSet<SkippedDocument>>,
    warnings: Mutex<BTreeSet<String>>,
    /// By the warning's message.
    warning_causes: Mutex<BTreeMap<String, Problem>>,
    causes: Mutex<Vec<Problem>>,
}

/// The documents that were left out for one reason.
#[derive(Clone, Debug, Serialize)]
pub struct Skipped {
    /// A few words, such as `robots.txt`.
    pub reason: String,
    /// Whether the owner would want them indexed, as opposed to a rule keeping them out.
    pub fault: bool,
    /// How many there are, listed or not.
    pub count: usize,
    /// The first of them by URL.
    pub documents: BTreeSet<SkippedDocument>,
}

/// A document that was left out, in whole or in part.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct SkippedDocument {
    /// Its address, or a record's line.
    pub url: String,
    /// What is wrong with it. May be empty.
    pub detail: String,
}

impl Notes {
    pub fn new(credentials: Credentials) -> Self {
        Self {
            credentials,
            skipped: Mutex::default(),
            flaws: Mutex::default(),
            warnings: Mutex::default(),
            warning_causes: Mutex::default(),
            causes: Mutex::default(),
        }
    }

    /// Notes a document that is indexed, though not all of it was read.
    pub fn flaw(&self, url: &str, detail: &str) {
        let mut flaws = self.flaws.lock().unwrap();
        flaws.insert(self.document(url, detail));
        if flaws.len() > LISTED_FAULTS {
            flaws.pop_last();
        }
    }

    pub fn skip(&self, url: &str, reason: &str, detail: &str) {
        self.add(url, reason, detail, false);
    }

    pub fn fault(&self, url: &str, reason: &str, detail: &str) {
        self.add(url, reason, detail, true);
    }

    pub fn warn(&self, message: String) {
        self.warnings.lock().unwrap().insert(self.redacted(message));
    }

    pub fn warn_of(&self, Finding { message, problem }: Finding) {
        let mut causes = self.warning_causes.lock().unwrap();
        causes.insert(self.redacted(message.clone()), problem);
        self.warn(message);
    }

    /// Notes why the build is about to fail.
    pub fn blame(&self, problem: Problem) {
        self.causes.lock().unwrap().push(problem);
    }

    /// Why the build failed, and the cause of each warning that has one.
    pub fn causes(&self) -> (Vec<Problem>, BTreeMap<String, Problem>) {
        let of_warnings = self.warning_causes.lock().unwrap().clone();
        (self.causes.lock().unwrap().clone(), of_warnings)
    }

    pub fn redacted(&self, mut text: String) -> String {
        self.credentials.redact(&mut text);
        text
    }

    fn document(&self, url: &str, detail: &str) -> SkippedDocument {
        SkippedDocument {
            url: self.credentials.strip(url),
            detail: self.redacted(detail.to_owned()),
        }
    }

    fn add(&self, url: &str, reason: &str, detail: &str, fault: bool) {
        let document = self.document(url, detail);
        let mut skipped = self.skipped.lock().unwrap();
        let group = skipped.entry((!fault, reason.to_owned()));
        let group = group.or_insert_with(|| Skipped {
            reason: reason.to_owned(),
            fault,
            count: 0,
            documents: BTreeSet::new(),
        });
        group.count += 1;
        group.documents.insert(document);
        if group.documents.len() > if fault { LISTED_FAULTS } else { LISTED_SKIPS } {
            group.documents.pop_last();
        }
    }

    /// What was skipped, what was read in part, and the warnings.
    pub fn into_lists(self) -> (Vec<Skipped>, Vec<SkippedDocument>, Vec<String>) {
        let skipped = self.skipped.into_inner().unwrap().into_values();
        let flaws = self.flaws.into_inner().unwrap().into_iter();
        let warnings = self.warnings.into_inner().unwrap().into_iter();
        (skipped.collect(), flaws.collect(), warnings.collect())
    }
}

impl SkippedDocument {
    /// The URL as its owner would write it, with spaces and letters in place of escapes.
    pub fn readable_url(&self) -> String {
        let decoded = percent_encoding::percent_decode_str(&self.url).decode_utf8();
        match decoded {
            Ok(path) if self.url.starts_with('/') => path.into_owned(),
            _ => self.url.clone(),
        }
    }
}
