//! Noticing a page that was cut short where HTTP cannot: under a false length, or with none.
//!
//! A page is judged by its own bytes and its stored version alone.

use foldhash::HashMap;
use html5gum::{DefaultEmitter, Token, Tokenizer};
use memchr::memmem;
use url::{Position, Url};
use xxhash_rust::xxh3::xxh3_64;

/// How far from either end of a page its `<html>` tags are first looked for.
const MARGIN: usize = 1024;

/// Elements that hold content, and whose end tags may not be left out.
const CONTAINERS: [&str; 14] = [
    "article", "aside", "div", "dl", "footer", "header", "main", "nav", "ol", "pre", "script",
    "section", "table", "ul",
];

/// After this many second tries that changed nothing, an origin gets no more for mere doubts.
const NEEDLESS_TRIES: u32 = 3;

/// What to make of a page that ends before its `</html>`, which is optional.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    Whole,
    /// Valid as it is, but another try may bring more of it.
    Doubtful,
    Cut,
}

/// Whether `body` is HTML that does not run to its end tag.
pub(super) fn lacks_end_tag(content_type: Option<&str>, body: &[u8]) -> bool {
    let begins = |bytes: &[u8], start: &str| {
        let head = bytes.trim_ascii_start().get(..start.len());
        head.is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
    };
    let is_html = match content_type {
        Some(name) => ["text/html", "application/xhtml+xml"]
            .iter()
            .any(|it| begins(name.as_bytes(), it)),
        None => ["<!doctype html", "<html"]
            .iter()
            .any(|it| begins(body, it)),
    };
    is_html && !body.starts_with(b"%PDF") && !(is_opened(body) && is_closed(body))
}

/// Judges a body that [lacks its end tag](lacks_end_tag). `before` is its stored version.
pub(super) fn judge(body: &[u8], before: Option<&[u8]>) -> Ending {
    let before = before.filter(|it| is_opened(it));
    let was_closed = before.is_some_and(is_closed);
    if before.is_some_and(|it| lacks_the_end_of(body, it) && (was_closed || breaks_off(body, it))) {
        return Ending::Cut;
    }
    if !is_opened(body) {
        return Ending::Whole;
    }
    let ends_in_text = !ends_with_tag(body);
    let is_unfinished = ends_in_container(body);
    let is_cut = match ends_in_text {
        true => was_closed || is_unfinished || ends_in_tag(body),
        false => was_closed && is_unfinished,
    };
    if is_cut {
        Ending::Cut
    } else if ends_in_text || is_unfinished || was_closed {
        Ending::Doubtful
    } else {
        Ending::Whole
    }
}

/// Decides which pages that may have been cut short are fetched again.
pub(super) struct SecondTries {
    most: u32,
    /// For each URL, how often it was fetched again, and the hash of its last body.
    tries: HashMap<Url, (u32, u64)>,
    /// By origin. Asking twice for every page would double the crawl of a minified site.
    needless: HashMap<String, u32>,
}

impl SecondTries {
    pub fn new(retries: u32) -> Self {
        Self {
            most: retries.max(1),
            tries: HashMap::default(),
            needless: HashMap::default(),
        }
    }

    pub fn is_worth_one(&mut self, url: &Url, body: &[u8], ending: Ending) -> bool {
        let origin = url[..Position::BeforePath].to_owned();
        let needless = self.needless.entry(origin).or_default();
        let is_doubtful = ending == Ending::Doubtful;
        if ending == Ending::Whole || (is_doubtful && *needless >= NEEDLESS_TRIES) {
            return false;
        }
        let hash = xxh3_64(body);
        let (tries, last) = self.tries.entry(url.clone()).or_insert((0, !hash));
        let is_settled = *tries >= self.most || (is_doubtful && *last == hash);
        (*tries, *last) = (*tries + 1, hash);
        *needless += u32::from(is_settled && is_doubtful);
        !is_settled
    }
}

fn is_opened(body: &[u8]) -> bool {
    let start = body[..body.len().min(MARGIN)].to_ascii_lowercase();
    memmem::find(&start, b"<html").is_some()
}

fn is_closed(body: &[u8]) -> bool {
    let names_end_tag = |part: &[u8]| {
        let part = part.to_ascii_lowercase();
        ["</html", "</body"]
            .iter()
            .any(|tag| memmem::rfind(&part, tag.as_bytes()).is_some())
    };
    let is_end_tag = |token| match token {
        Token::EndTag(tag) => matches!(tag.name.as_slice(), b"html" | b"body"),
        _ => false,
    };
    // Far from the end, the tag is as likely to be in a script's string.
    names_end_tag(&body[body.len().saturating_sub(MARGIN)..])
        || (names_end_tag(body) && tokens(body).any(is_end_tag))
}

/// Whether `body` is the start of `whole`, and more than end tags are missing.
fn lacks_the_end_of(body: &[u8], whole: &[u8]) -> bool {
    let is_content = |token| match token {
        Token::String(text) => !text.trim_ascii().is_empty(),
        token => matches!(token, Token::StartTag(_)),
    };
    let rest = whole.strip_prefix(body).filter(|_| !body.is_empty());
    rest.is_some_and(|rest| tokens(rest).any(is_content))
}

/// Whether `start`, the start of `whole`, stops where no edit would: inside a word, or inside an
/// element that `whole` closes.
fn breaks_off(start: &[u8], whole: &[u8]) -> bool {
    let around = [start.last(), whole.get(start.len())];
    around
        .iter()
        .all(|it| it.is_some_and(u8::is_ascii_alphanumeric))
        || (ends_in_container(start) && !ends_in_container(whole))
}

fn tokens(html: &[u8]) -> impl Iterator<Item = Token> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

fn ends_with_tag(body: &[u8]) -> bool {
    body.trim_ascii_end().ends_with(b">")
}

fn ends_in_tag(body: &[u8]) -> bool {
    let last = memchr::memrchr2(b'<', b'>', body).map(|at| &body[at..]);
    matches!(last, Some([b'<', b'/' | b'a'..=b'z' | b'A'..=b'Z', ..]))
}

fn ends_in_container(body: &[u8]) -> bool {
    let is_container = |name: &[u8]| CONTAINERS.iter().any(|it| it.as_bytes() == name);
    let mut open = 0_usize;
    for token in tokens(body) {
        match token {
            Token::StartTag(tag) if is_container(&tag.name) && !tag.self_closing => open += 1,
            Token::EndTag(tag) if is_container(&tag.name) => open = open.saturating_sub(1),
            _ => {}
        }
    }
    open > 0
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = "<!doctype html><html><body><p>One</p><main><p>Two</p><p>Three</main>";

    fn is_cut(body: &str, before: Option<&str>) -> bool {
        lacks_end_tag(Some("text/html"), body.as_bytes())
            && judge(body.as_bytes(), before.map(str::as_bytes)) == Ending::Cut
    }

    #[test]
    fn only_html_can_lack_its_end_tag() {
        let notes = "Start a page with `<html>`, and put its text in a <div> or a <main";
        for (content_type, body, lacks) in [
            (Some("text/plain"), notes, false),
            (
                Some("text/markdown; charset=utf-8"),
                "<html> opens a <div",
                false,
            ),
            (None, notes, false),
            (Some("Text/HTML; charset=utf-8"), PAGE, true),
            (None, PAGE, true),
        ] {
            assert_eq!(
                lacks_end_tag(content_type, body.as_bytes()),
                lacks,
                "{content_type:?}"
            );
        }
    }

    #[test]
    fn no_start_of_a_stored_page_replaces_it() {
        let stored = format!("{PAGE}</body></html>");
        for end in 1..PAGE.len() {
            assert!(is_cut(&PAGE[..end], Some(&stored)), "{end}");
        }
    }

    #[test]
    fn a_page_with_no_end_tags_may_lose_its_last_part_but_not_half_of_one() {
        for (next, cut) in [("ne</p>", true), ("<p>Three", true), ("<main>", false)] {
            let start = &PAGE[..PAGE.find(next).unwrap()];
            assert_eq!(is_cut(start, Some(PAGE)), cut, "{start}");
        }
    }

    #[test]
    fn a_stored_page_may_be_minified_emptied_or_replaced() {
        let stored = format!("{PAGE}\n</body>\n</html>\n");
        for body in [PAGE, "", "Removed", "<html><p>Removed</p>"] {
            assert!(!is_cut(body, Some(&stored)), "{body}");
        }
    }

    #[test]
    fn a_changed_page_that_was_closed_may_not_end_in_a_container() {
        let stored = format!("{PAGE}</body></html>");
        assert!(is_cut("<html><main><p>New</p>", Some(&stored)));
    }

    #[test]
    fn an_end_tag_in_a_script_does_not_end_the_page() {
        let text = "word ".repeat(MARGIN);
        let quoted = format!("<html><script>write('</body>')</script><main>{text}");
        assert!(is_cut(&quoted, None));
        let trailed = format!("<html><body></body></html><div>{text}");
        assert!(!is_cut(&trailed, None));
    }
}
