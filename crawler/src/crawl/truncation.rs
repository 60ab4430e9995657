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
        if memmem::find(&start, b"<html").is_none() || !start.trim_ascii_start().starts_with(b"<") {
            return false;
        }
        let closes = |part: &[u8]| {
            let part = part.to_ascii_lowercase();
            memmem::rfind(&part, b"</html").or_else(|| memmem::rfind(&part, b"</body"))
        };
        let end = &body[body.len().saturating_sub(MARGIN)..];
        if closes(end).or_else(|| closes(body)).is_some() {
            self.closed += 1;
            return false;
        }
        self.left_open < 3 + self.closed / 10 && (self.closed > 0 || !ends_with_tag(body))
    }

    /// Decides on a body that was in doubt at every try. It is whole, unless nothing marked its
    /// end and it is unlike the origin's other pages.
    pub fn accept(&mut self, body: &[u8], unframed: bool) -> bool {
        let is_whole = !unframed || self.closed == 0 || ends_with_tag(body);
        self.left_open += u32::from(is_whole);
        is_whole
    }
}

fn ends_with_tag(body: &[u8]) -> bool {
    body.trim_ascii_end().ends_with(b">")
}
