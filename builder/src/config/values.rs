//! Settings that check themselves as they are read, so that an error points at their line.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;
use std::time::Duration;

use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, SeqAccess, Visitor};
use url::Url;

use crate::usage::Usage;

/// Deserialises a type through its `FromStr`, from a string or a number.
macro_rules! deserialize_from_text {
    ($($name:ty),*) => {$(
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any($crate::config::values::FromText::default())
            }
        }
    )*};
}
pub(super) use deserialize_from_text;

deserialize_from_text!(ByteSize, Span, WebUrl, Link, Language, HeaderText);

/// A number of bytes: `1048576`, `"512MB"` or `"1 GB"`. Units are powers of 1,024.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ByteSize(pub u64);

impl ByteSize {
    /// Refuses a budget so small that its unit must have been forgotten.
    pub(crate) fn as_memory_budget(self) -> Result<Self, String> {
        if self.0 >= 1 << 20 {
            Ok(self)
        } else {
            Err("that is under a megabyte; give a unit, as in \"512MB\"".into())
        }
    }
}

impl FromStr for ByteSize {
    type Err = Usage;

    fn from_str(text: &str) -> Result<Self, Usage> {
        let bytes = quantity(text, |unit| match unit {
            "" | "b" => Some(1),
            "k" | "kb" | "kib" => Some(1 << 10),
            "m" | "mb" | "mib" => Some(1 << 20),
            "g" | "gb" | "gib" => Some(1 << 30),
            _ => None,
        });
        match bytes {
            Some(bytes) if bytes >= 1.0 => Ok(Self(bytes as u64)),
            _ => Err(Usage(format!(
                "`{text}` is not a size; write one like \"500KB\", \"512MB\" or \"2GB\""
            ))),
        }
    }
}

/// A length of time: a number of seconds, or `"250ms"`, `"30s"`, `"5m"`, `"12h"`, `"7d"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span(pub Duration);

impl FromStr for Span {
    type Err = Usage;

    fn from_str(text: &str) -> Result<Self, Usage> {
        const DAY: u64 = 24 * 3600 * 1000;
        let milliseconds = quantity(text, |unit| match unit {
            "ms" => Some(1),
            "" | "s" => Some(1000),
            "m" | "min" => Some(60 * 1000),
            "h" => Some(3600 * 1000),
            "d" => Some(DAY),
            _ => None,
        });
        match milliseconds {
            Some(milliseconds) if milliseconds <= (3650 * DAY) as f64 => {
                Ok(Self(Duration::from_millis(milliseconds.round() as u64)))
            }
            _ => Err(Usage(format!(
                "`{text}` is not a time up to ten years; write one like \"250ms\", \"30s\", \"12h\" or \"7d\""
            ))),
        }
    }
}

/// Multiplies the number that starts `text` by the value of the unit that follows it.
fn quantity(text: &str, unit_value: impl Fn(&str) -> Option<u64>) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let number: f64 = text[..text.len() - unit.len()].parse().ok()?;
    Some(number * unit_value(unit.trim())? as f64)
}

/// An absolute http or https URL, with no password in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WebUrl(pub(crate) Url);

impl FromStr for WebUrl {
    type Err = Usage;

    fn from_str(text: &str) -> Result<Self, Usage> {
        // Checked on the text, so that no message below repeats a password.
        let after_scheme = text.split_once("://").map_or(text, |(_, rest)| rest);
        let authority = after_scheme.split(['/', '?', '#']).next();
        let has_user = authority.is_some_and(|it| it.contains('@'));
        match Url::parse(text) {
            parsed
                if has_user
                    || parsed
                        .as_ref()
                        .is_ok_and(|url| url.authority().contains('@')) =>
            {
                Err(Usage(
                    "a user name or password in a URL would be published with the index; \
                 send it with `headers` instead"
                        .into(),
                ))
            }
            _ if has_second_address(text) => Err(Usage(format!(
                "`{text}` looks like several addresses; give each on its own"
            ))),
            Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(Self(url)),
            _ if !text.contains("://") && !text.starts_with(['/', '.']) => Err(Usage(format!(
                "`{text}` is not a full URL; did you mean `https://{text}`?"
            ))),
            Ok(_) | Err(url::ParseError::RelativeUrlWithoutBase) => Err(Usage(format!(
                "`{text}` must start with https:// or http://"
            ))),
            Err(error) => Err(Usage(format!("`{text}` is not a URL: {error}"))),
        }
    }
}

/// A path may hold spaces, and a query may hold other addresses.
fn has_second_address(text: &str) -> bool {
    let is_address = |it: &str| {
        ["http://", "https://", "www."]
            .iter()
            .any(|start| it.starts_with(start))
    };
    let before_query = text.split('?').next().unwrap_or(text);
    let mut later = text
        .split_whitespace()
        .skip(1)
        .chain(before_query.split([',', ';']).skip(1));
    later.any(is_address) || before_query.trim_end().contains("/ ")
}

/// Where a hit may link to: an http or https URL, or a path from the site's root. Percent-encoded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link(pub(crate) String);

impl FromStr for Link {
    type Err = Usage;

    fn from_str(text: &str) -> Result<Self, Usage> {
        if text.starts_with('/') && !text.starts_with("//") {
            let WebUrl(url) = format!("http://site.invalid{text}").parse()?;
            Ok(Self(url[url::Position::BeforePath..].to_owned()))
        } else if text.contains("://") {
            text.parse().map(|WebUrl(url)| Self(url.into()))
        } else {
            Err(Usage(format!(
                "`{text}` must start with / (the site's root), https:// or http://"
            )))
        }
    }
}

/// The primary subtag of a language tag, in lower case: `vi` for `vi-VN`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Language(pub(crate) String);

impl FromStr for Language {
    type Err = Usage;

    fn from_str(text: &str) -> Result<Self, Usage> {
        timra_reader::primary_subtag(text).map(Self).ok_or_else(|| {
            Usage(format!(
                "`{text}` is not a language code; write one like \"en\" or \"vi\""
            ))
        })
    }
}

/// Text that can stand in an HTTP header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeaderText(pub(crate) String);

impl FromStr for HeaderText {
    type Err = Usage;

    fn from_str(text: &str) -> Result<Self, Usage> {
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            Ok(Self(text.to_owned()))
        } else {
            Err(Usage(
                "this goes in an HTTP header, so it must be one line of ASCII".into(),
            ))
        }
    }
}

/// Multiplies a page's score.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(try_from = "f32")]
pub struct Weight(pub(crate) f32);

impl TryFrom<f32> for Weight {
    type Error = Usage;

    fn try_from(weight: f32) -> Result<Self, Usage> {
        if (0.01..=100.0).contains(&weight) {
            Ok(Self(weight))
        } else {
            Err(Usage(format!("a weight is from 0.01 to 100, not {weight}")))
        }
    }
}

/// Reads a list, or a single string as a list of one.
pub fn one_or_many<'de, D, T>(deserializer: D) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    struct List<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a string or a list of strings")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
            Ok(vec![T::deserialize(text.into_deserializer())?])
        }

        fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
            Vec::deserialize(de::value::SeqAccessDeserializer::new(items))
        }
    }

    deserializer.deserialize_any(List(PhantomData))
}

/// The visitor behind `deserialize_from_text`.
pub struct FromText<T>(PhantomData<T>);

impl<T> Default for FromText<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<T: FromStr<Err = Usage>> Visitor<'_> for FromText<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}
