//! Noticing a page that was cut short where HTTP cannot: under a false length, or with none.

use memchr::memmem;

/// How far from either end of a page its `<html>` tags are first looked for.
const MARGIN: usize = 1024;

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
        self.left_open < 3 + self.closed / 10 && (self.closed > 0 || !ends_with_tag(body))
    }

    /// Decides on a body that was in doubt at every try. It is whole, unless it stops in a tag, or
    /// stops in its text and there is a further sign. `before` is the stored version of the page.
    pub fn accept(&mut self, body: &[u8], unframed: bool, before: Option<&[u8]>) -> bool {
        let has_sign = (unframed && self.closed > 0) || before.is_some_and(is_closed);
        let is_whole = ends_with_tag(body) || !(has_sign || ends_in_tag(body));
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
