//! Noticing a page that was cut short where HTTP cannot: under a false length, or with none.

use html5gum::{DefaultEmitter, Token, Tokenizer};
use memchr::memmem;

/// How far from either end of a page its `<html>` tags are first looked for.
const MARGIN: usize = 1024;

/// Elements that hold content, and whose end tags may not be left out.
const CONTAINERS: [&str; 14] = [
    "article", "aside", "div", "dl", "footer", "header", "main", "nav", "ol", "pre", "script",
    "section", "table", "ul",
];

/// Whether an origin's pages close their `<html>`. The end tag is optional, and minifiers drop it.
#[derive(Default)]
pub(super) struct Habits {
    closed: u32,
    left_open: u32,
}

impl Habits {
    /// Whether `body` is worth fetching again, to see if there is more of it.
    pub fn doubt(&mut self, body: &[u8]) -> bool {
        let start = body[..body.len().min(MARGIN)].to_ascii_lowercase();
        if memmem::find(&start, b"<html").is_none() || start.starts_with(b"%pdf") {
            return false;
        }
        if is_closed(body) {
            self.closed += 1;
            return false;
        }
        let is_unusual = self.left_open < 3 + self.closed / 10;
        match ends_with_tag(body) {
            true => is_unusual && self.closed > 0,
            false => is_unusual || ends_in_tag(body) || ends_in_container(body),
        }
    }

    /// Decides on a body that was in doubt at every try. It is whole, unless it stops in a tag or
    /// shows two signs of a cut. `before` is the stored version of the page.
    pub fn accept(&mut self, body: &[u8], unframed: bool, before: Option<&[u8]>) -> bool {
        let was_closed = before.is_some_and(is_closed);
        let is_cut = if ends_with_tag(body) {
            (was_closed || self.closed > 0) && ends_in_container(body)
        } else {
            was_closed
                || (unframed && self.closed > 0)
                || ends_in_tag(body)
                || ends_in_container(body)
        };
        let is_whole = !is_cut;
        self.left_open += u32::from(is_whole);
        is_whole
    }
}

fn is_closed(body: &[u8]) -> bool {
    let has_end_tag = |part: &[u8]| {
        let part = part.to_ascii_lowercase();
        ["</html", "</body"]
            .iter()
            .any(|tag| memmem::rfind(&part, tag.as_bytes()).is_some())
    };
    has_end_tag(&body[body.len().saturating_sub(MARGIN)..]) || has_end_tag(body)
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
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut open = 0_usize;
    for Ok(token) in Tokenizer::new_with_emitter(body, emitter) {
        match token {
            Token::StartTag(tag) if is_container(&tag.name) && !tag.self_closing => open += 1,
            Token::EndTag(tag) if is_container(&tag.name) => open = open.saturating_sub(1),
            _ => {}
        }
    }
    open > 0
}
