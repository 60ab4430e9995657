//! Tells at a glance that a page hides none of its text, so that it need not be interpreted.

use super::geometry::Bounds;

/// How far inside the edge of a page, in points, a clip may be and still hide nothing.
const EDGE: f32 = 2.0;

/// Whether `content` has only shapes, or only lines and text in dark colours. It errs towards no.
pub fn is_plain(content: &[u8], page: Bounds) -> bool {
    let lacks = |operator: &&str| memchr::memmem::find(content, operator.as_bytes()).is_none();
    if ["BT", "Do", "BI"].iter().all(lacks) {
        return true;
    }
    let mut rest = content;
    let mut previous: [&[u8]; 5] = [&[]; 5];
    // The page, for as long as the coordinates are its own.
    let mut page = Some(page);
    while let Some(&first) = rest.first() {
        let length = match first {
            b'(' => string_length(rest),
            b'<' if rest.get(1) == Some(&b'<') => 2,
            b'<' => memchr::memchr(b'>', rest).unwrap_or(rest.len()),
            b'%' => memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
            _ if first != b'/' && ends_token(first) => 1,
            _ => {
                let more = rest[1..].iter().take_while(|&&byte| !ends_token(byte));
                let token = &rest[..1 + more.count()];
                if may_hide(token, &previous, page) {
                    return false;
                }
                page = page.filter(|_| token != b"cm");
                previous = [previous[1], previous[2], previous[3], previous[4], token];
                token.len()
            }
        };
        rest = &rest[length..];
    }
    true
}

fn may_hide(token: &[u8], previous: &[&[u8]; 5], page: Option<Bounds>) -> bool {
    match token {
        b"f" | b"F" | b"f*" | b"B" | b"B*" | b"b" | b"b*" => true,
        b"Do" | b"BI" | b"sc" | b"scn" | b"/OC" => true,
        b"g" | b"rg" => number(previous[4]).is_none_or(|light| light > 0.9),
        b"k" => number(previous[4]).is_none_or(|black| black < 0.1),
        b"Tr" => previous[4] != b"0",
        // Word processors clip all their text to the page.
        b"W" | b"W*" => !page
            .zip(rectangle(previous))
            .is_some_and(|(page, clip)| clip.grown(EDGE).intersection(page) == page),
        _ => false,
    }
}

fn rectangle(tokens: &[&[u8]; 5]) -> Option<Bounds> {
    let [x, y, width, height, b"re"] = *tokens else {
        return None;
    };
    let (x, y) = (number(x)?, number(y)?);
    Bounds::of(&[x, y, x + number(width)?, y + number(height)?])
}

fn number(token: &[u8]) -> Option<f32> {
    str::from_utf8(token).ok()?.parse().ok()
}

fn ends_token(byte: u8) -> bool {
    byte <= b' ' || matches!(byte, b'(' | b')' | b'<' | b'>' | b'[' | b']' | b'/' | b'%')
}

/// The length of the literal string that `bytes` begin with.
fn string_length(bytes: &[u8]) -> usize {
    let (mut depth, mut index) = (0, 0);
    while let Some(byte) = bytes.get(index) {
        index += 1;
        match byte {
            b'\\' => index += 1,
            b'(' => depth += 1,
            b')' if depth == 1 => return index,
            b')' => depth -= 1,
            _ => {}
        }
    }
    bytes.len()
}
