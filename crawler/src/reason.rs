//! Where a link stands, and why. The names are part of the store's format.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// Defines an enum whose variants have the same names in the store, in JSON and in arguments.
macro_rules! named {
    ($(#[$doc:meta])* $type:ident { $($(#[$variant_doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $type {
            $($(#[$variant_doc])* #[serde(rename = $name)] $variant,)*
        }

        impl $type {
            /// Every name.
            pub const NAMES: &[&str] = &[$($name),*];

            /// The name in the store, in JSON and in arguments.
            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl FromStr for $type {
            type Err = String;

            fn from_str(name: &str) -> Result<Self, String> {
                match name {
                    $($name => Ok(Self::$variant),)*
                    _ => Err(format!("{name:?} is none of {}", Self::NAMES.join(", "))),
                }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(self.name())
            }
        }
    };
}

named! {
    /// The queue that a link is in.
    State {
        /// Not yet requested, or waiting for a retry.
        Waiting = "waiting",
        /// Being fetched or read.
        Running = "running",
        /// Done with: indexed, or left out for a [`Reason`].
        Complete = "complete",
        /// Failed, for a [`Reason`].
        Error = "error",
    }
}

named! {
    /// Why a finished link is not simply a page in the index.
    Reason {
        /// The server answered 4xx.
        Broken = "broken",
        /// The server failed or did not answer. A stored copy may stand in.
        Failing = "failing",
        /// The document was fetched, but cannot be read.
        Unreadable = "unreadable",
        /// A redirect with no target, in a loop, or one too many.
        BadRedirect = "bad-redirect",
        /// It resolves to an address that links may not lead to.
        PrivateAddress = "private-address",
        /// robots.txt forbids it.
        Robots = "robots",
        /// It asks not to be indexed.
        Noindex = "noindex",
        /// Another URL stands for the same page.
        Duplicate = "duplicate",
        /// It leads to another URL.
        Redirect = "redirect",
        /// It redirects out of the scope.
        Outside = "outside",
        /// It is a sitemap.
        Sitemap = "sitemap",
        /// It has no text, or does not mark any where its site's pages do.
        Empty = "empty",
        /// It is not a type of document that is read.
        Type = "type",
        /// A pattern leaves it out.
        Excluded = "excluded",
        /// It is past the depth limit.
        TooDeep = "too-deep",
        /// It is past the page limit.
        OverLimit = "over-limit",
        /// It is one of an endless set of URLs.
        Trap = "trap",
        /// It was in the index, and no page links to it now.
        Unlinked = "unlinked",
        /// An offline build found no copy of it.
        NotStored = "not-stored",
    }
}

impl Reason {
    /// The state of a link that finished for this reason.
    pub fn state(self) -> State {
        match self {
            Self::Broken
            | Self::Failing
            | Self::Unreadable
            | Self::BadRedirect
            | Self::PrivateAddress => State::Error,
            _ => State::Complete,
        }
    }

    /// A few words to count links under.
    pub fn label(self) -> &'static str {
        match self {
            Self::Broken => "broken link",
            Self::Failing => "server failing",
            Self::Unreadable => "unreadable",
            Self::BadRedirect => "bad redirect",
            Self::PrivateAddress => "private address",
            Self::Robots => "banned by robots.txt",
            Self::Noindex => "noindex",
            Self::Duplicate => "duplicate",
            Self::Redirect => "redirect",
            Self::Outside => "redirect out of scope",
            Self::Sitemap => "sitemap",
            Self::Empty => "no text",
            Self::Type => "not a document",
            Self::Excluded => "excluded",
            Self::TooDeep => "past max_depth",
            Self::OverLimit => "past max_pages",
            Self::Trap => "crawler trap",
            Self::Unlinked => "no longer linked",
            Self::NotStored => "not in the store",
        }
    }
}
