//! The parameters of a start URL that let the crawler in, and that visitors must not be given.

use url::Url;
use url::form_urlencoded::byte_serialize;

use crate::parts::decoded;

/// A parameter whose name ends so is a credential.
const SECRET_NAMES: [&str; 12] = [
    "auth",
    "apikey",
    "bypass",
    "credential",
    "jwt",
    "pass",
    "passwd",
    "password",
    "pwd",
    "secret",
    "signature",
    "token",
];
/// These name a page on some sites, so they are credentials unless the value is plain words.
const MAYBE_SECRET_NAMES: [&str; 6] = ["access", "code", "key", "preview", "share", "sig"];
/// Under any other name but an ID's, a value needs this many letters and digits in a row.
const RANDOM_RUN: usize = 16;

/// The credentials in the queries of some URLs, as decoded names and values.
#[derive(Clone, Debug, Default)]
pub struct Credentials(Vec<(String, String)>);

impl Credentials {
    /// Those of one URL.
    pub fn of(url: &Url) -> Self {
        std::iter::once(url).collect()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Blanks out their values in `text`, but for those so short that they may be ordinary words.
    pub fn redact(&self, text: &mut String) {
        for (_, secret) in self.0.iter().filter(|it| it.1.len() >= RANDOM_RUN / 2) {
            let escaped: String = byte_serialize(secret.as_bytes()).collect();
            *text = text.replace(secret, "…").replace(&escaped, "…");
        }
    }

    /// `url` without the parameters that have one of these values, or another credential under
    /// one of these names.
    pub fn strip(&self, url: &str) -> String {
        let Some((before, query)) = url.split_once('?').filter(|_| !self.is_empty()) else {
            return url.to_owned();
        };
        let is_public = |pair: &&str| {
            let (name, value) = parameter(pair);
            !(self.0.iter()).any(|known| {
                (known.0 == name && is_credential(&name, &value))
                    || (known.1.len() >= RANDOM_RUN / 2 && value.contains(&known.1))
            })
        };
        match query.split('&').filter(is_public).collect::<Vec<_>>() {
            kept if kept.is_empty() => before.to_owned(),
            kept => format!("{before}?{}", kept.join("&")),
        }
    }
}

impl<'a> FromIterator<&'a Url> for Credentials {
    fn from_iter<I: IntoIterator<Item = &'a Url>>(urls: I) -> Self {
        let queries = urls.into_iter().filter_map(Url::query);
        let parameters = queries.flat_map(|query| query.split('&')).map(parameter);
        let secret = parameters.filter(|(name, value)| is_credential(name, value));
        Self(secret.collect())
    }
}

/// A parameter with no `=` is all value.
fn parameter(pair: &str) -> (String, String) {
    let (name, value) = pair.split_once('=').unwrap_or(("", pair));
    (decoded(name).to_lowercase(), decoded(value).into_owned())
}

fn is_credential(name: &str, value: &str) -> bool {
    let name = name.replace(['-', '_', '.'], "");
    let is_among = |names: &[&str]| names.iter().any(|it| name.ends_with(it));
    let is_mixed = |text: &str| {
        text.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
            && text.contains(|c: char| c.is_ascii_alphabetic())
    };
    let mut runs = value.split(|c: char| !c.is_ascii_alphanumeric());
    (is_among(&SECRET_NAMES) && !value.is_empty())
        || (is_among(&MAYBE_SECRET_NAMES) && value.len() >= RANDOM_RUN / 2 && is_mixed(value))
        || (!name.ends_with("id")
            && runs.any(|run| {
                run.len() >= RANDOM_RUN
                    && is_mixed(run)
                    && run.contains(|c: char| c.is_ascii_digit())
            }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_go_and_what_chooses_the_page_stays() {
        for (query, public) in [
            ("?token=hunter", ""),
            ("?lang=vi&x-vercel-protection-bypass=open", "?lang=vi"),
            ("?api_key=a&page_id=2", "?page_id=2"),
            ("?key=s3cr3t-99", ""),
            ("?t=9f86d081884c7d659a2f", ""),
            ("?9f86d081884c7d659a2f", ""),
            (
                "?key=admissions&author=Nguyen1",
                "?key=admissions&author=Nguyen1",
            ),
            ("?title=Main_Page", "?title=Main_Page"),
            ("?id=9f86d081884c7d659a2f", "?id=9f86d081884c7d659a2f"),
        ] {
            let url = Url::parse(&format!("https://a.test/{query}")).unwrap();
            let stripped = Credentials::of(&url).strip(url.as_str());
            assert_eq!(stripped, format!("https://a.test/{public}"));
        }
    }

    #[test]
    fn other_links_lose_the_credential_however_they_carry_it() {
        let start = Url::parse("https://a.test/?token=open-sesame").unwrap();
        for link in [
            "/a?token=renewed&p=1",
            "/a?p=1&next=%2F%3Ftoken%3Dopen-sesame",
        ] {
            assert_eq!(Credentials::of(&start).strip(link), "/a?p=1");
        }
    }
}
