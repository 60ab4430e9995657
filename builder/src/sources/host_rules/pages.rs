//! `_headers` and `_redirects`, as Netlify and Cloudflare Pages read them.

use std::path::Path;

use anyhow::Result;
use fancy_regex::{Regex, escape};
use foldhash::HashMap;
use timra_address::{decoded, spellings, split_origin};

use super::file::{self, Bar, is_refusal, url_path};

/// Under these, hosts serve previews and a second copy of each site.
const PREVIEW_DOMAINS: [&str; 3] = [".netlify.app", ".pages.dev", ".workers.dev"];

#[derive(Default)]
pub struct Pages {
    /// In the order of their files.
    effects: Vec<Effect>,
    /// Indexes of effects. A generator may write a rule for every page, so these are looked up.
    by_path: HashMap<String, Vec<usize>>,
    by_pattern: Vec<(Regex, usize)>,
}

enum Effect {
    Password,
    AttachRobotsTag(String),
    DetachRobotsTag,
    /// A rule of `_redirects` that holds although the file exists. The first to match decides.
    Forced {
        is_refusal: bool,
    },
}

impl Pages {
    pub fn read(root: &Path) -> Result<Self> {
        let mut pages = Self::default();
        file::read(&root.join("_headers"), |text| pages.add_headers(text))?;
        file::read(&root.join("_redirects"), |text| pages.add_redirects(text))?;
        Ok(pages)
    }

    fn add_headers(&mut self, text: &str) -> Result<()> {
        let mut url = "";
        for line in lines(text) {
            let is_url = line.starts_with(['/', '*']) || is_absolute(line);
            let header = line.split_once(':').filter(|_| !is_url);
            if let Some(name) = line.strip_prefix('!') {
                if name.trim().eq_ignore_ascii_case("x-robots-tag") {
                    self.add(url, Effect::DetachRobotsTag)?;
                }
            } else if let Some((name, value)) = header {
                let value = value.trim();
                match &*name.trim().to_ascii_lowercase() {
                    "basic-auth" if !value.is_empty() => self.add(url, Effect::Password)?,
                    // A whole host is marked so because it is a copy of the site.
                    "x-robots-tag" if is_absolute(url) && split_origin(url).1 == "/*" => {}
                    "x-robots-tag" => self.add(url, Effect::AttachRobotsTag(value.to_owned()))?,
                    _ => {}
                }
            } else {
                url = line;
            }
        }
        Ok(())
    }

    fn add_redirects(&mut self, text: &str) -> Result<()> {
        for line in lines(text) {
            let words = line
                .split_whitespace()
                .take_while(|it| !it.starts_with('#'));
            let words: Vec<_> = words.collect();
            let [url, rest @ ..] = &words[..] else {
                continue;
            };
            let needs_role = (rest.iter()).any(|it| it.to_ascii_lowercase().starts_with("role="));
            // A rule with a query before its target, or a condition after its status, is for only
            // some requests.
            let forced = match rest {
                [_, status] | [status] if !is_absolute(url) => status.strip_suffix('!'),
                _ => None,
            };
            if needs_role || forced.is_some() {
                let is_refusal = forced.is_none_or(is_refusal);
                self.add(url, Effect::Forced { is_refusal })?;
            }
        }
        Ok(())
    }

    fn add(&mut self, url: &str, effect: Effect) -> Result<()> {
        let (origin, path) = match is_absolute(url) {
            true => split_origin(url),
            false => ("", url),
        };
        if url.is_empty() || PREVIEW_DOMAINS.iter().any(|it| origin.ends_with(it)) {
            return Ok(());
        }
        // Netlify tells paths apart neither by case nor by a final slash.
        let path = format!("/{}", decoded(path).trim_start_matches('/')).to_lowercase();
        let at = self.effects.len();
        self.effects.push(effect);
        if path.contains(['*', ':']) {
            self.by_pattern.push((Regex::new(&regex_of(&path))?, at));
        } else {
            let path = path.trim_end_matches('/').to_owned();
            self.by_path.entry(path).or_default().push(at);
        }
        Ok(())
    }

    pub fn bars(&self, path: &Path) -> Option<Bar> {
        if self.effects.is_empty() {
            return None;
        }
        let mut matching = Vec::new();
        // The name is escaped and decoded again to put it in NFC, as the rules are.
        for path in spellings(&decoded(&url_path(path).replace('%', "%25")).to_lowercase()) {
            let named = self.by_path.get(path.trim_end_matches('/'));
            matching.extend(named.into_iter().flatten());
            let patterns = self.by_pattern.iter();
            let patterns = patterns.filter(|(regex, _)| regex.is_match(&path).unwrap_or(true));
            matching.extend(patterns.map(|&(_, at)| at));
        }
        matching.sort_unstable();
        let (mut has_password, mut is_refused, mut robots_tags) = (false, None, Vec::new());
        for at in matching {
            match &self.effects[at] {
                Effect::Password => has_password = true,
                Effect::AttachRobotsTag(value) => robots_tags.push(value.as_str()),
                Effect::DetachRobotsTag => robots_tags.clear(),
                Effect::Forced { is_refusal } => is_refused = is_refused.or(Some(*is_refusal)),
            }
        }
        Bar::of(has_password || is_refused == Some(true), robots_tags)
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']).map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn is_absolute(url: &str) -> bool {
    url.starts_with("https://") || url.starts_with("http://")
}

/// `*` matches anything, and `:name` anything but a slash.
fn regex_of(pattern: &str) -> String {
    let mut regex = String::from("(?s)^");
    let mut chars = pattern.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '*' => regex.push_str(".*"),
            ':' if chars.peek().is_some_and(char::is_ascii_alphabetic) => {
                while (chars.next_if(|c| c.is_ascii_alphanumeric() || *c == '_')).is_some() {}
                regex.push_str("[^/]+");
            }
            c => regex.push_str(&escape(c.encode_utf8(&mut [0; 4]))),
        }
    }
    regex + "$"
}
