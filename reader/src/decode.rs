//! From bytes to text, in the encoding that the document declares.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252, X_USER_DEFINED};
use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::Refusal;

/// How far into a page the standard looks for a `<meta charset>`, whatever stands before it.
const PRESCAN_BYTES: usize = 1024;
/// Browsers also honour one anywhere in the head.
const HEAD_BYTES: usize = 64 << 10;

/// The text of a document.
pub(crate) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// For the owner, if any bytes were invalid.
    pub warning: Option<String>,
}

impl std::ops::Deref for Decoded<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

/// Decodes by the byte order mark, or else as `encoding`. As in a browser, invalid bytes become
/// U+FFFD.
pub(crate) fn decode<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
) -> Result<Decoded<'a>, Refusal> {
    let (text, encoding, has_errors) = encoding.decode(bytes);
    let name = encoding.name();
    // UTF-16 without its mark is valid UTF-8 in form, with a NUL beside every letter.
    if text.bytes().take(2).any(|byte| byte == 0) {
        return Err(Refusal::Undecodable(name.to_owned()));
    }
    let warning = has_errors.then(|| {
        format!(
            "some bytes are not valid {name}, and words that hold them cannot be found; save it as \
             UTF-8, or name its real encoding in <meta charset> or in the source's `charset` setting"
        )
    });
    Ok(Decoded { text, warning })
}

/// The encoding in a `Content-Type` value.
pub(crate) fn of_content_type(content_type: &[u8]) -> Option<&'static Encoding> {
    value_of(b"charset", content_type)
}

/// The encoding that a page declares in a `<meta>`, or else in an XML declaration.
pub(crate) fn of_html(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [b'<', 0, b'?', 0, b'x', 0, ..] => return Some(UTF_16LE),
        [0, b'<', 0, b'?', 0, b'x', ..] => return Some(UTF_16BE),
        _ => {}
    }
    let [start, head] = [PRESCAN_BYTES, HEAD_BYTES].map(|most| &bytes[..bytes.len().min(most)]);
    let encoding = of_meta(head, &[b"p", b"h1"])
        .or_else(|| of_meta(start, &[]))
        .or_else(|| of_xml_declaration(start))?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Some(match encoding {
        encoding if encoding == X_USER_DEFINED => WINDOWS_1252,
        encoding if encoding.name().starts_with("UTF-16") => UTF_8,
        encoding => encoding,
    })
}

/// The first encoding that a `<meta>` names before any element of the names in `stops`.
fn of_meta(head: &[u8], stops: &[&[u8]]) -> Option<&'static Encoding> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(head, emitter)
        .filter_map(|Ok(token)| match token {
            Token::StartTag(tag) => Some(tag),
            _ => None,
        })
        .take_while(|tag| !stops.contains(&tag.name.as_slice()))
        .filter(|tag| tag.name.as_slice() == b"meta")
        .find_map(|tag| {
            let attribute = |name: &str| tag.attributes.get(name.as_bytes());
            let charset = attribute("charset").and_then(|label| Encoding::for_label(label));
            charset.or_else(|| {
                attribute("http-equiv").filter(|it| it.eq_ignore_ascii_case(b"content-type"))?;
                of_content_type(attribute("content")?)
            })
        })
}

fn of_xml_declaration(start: &[u8]) -> Option<&'static Encoding> {
    let declaration = start.strip_prefix(b"<?xml")?.split(|&b| b == b'>').next()?;
    value_of(b"encoding", declaration)
}

/// The encoding after the first `name=`, quoted or not.
fn value_of(name: &[u8], text: &[u8]) -> Option<&'static Encoding> {
    let value = (0..text.len()).find_map(|start| {
        let (word, rest) = text[start..].split_at_checked(name.len())?;
        let rest = word.eq_ignore_ascii_case(name).then_some(rest)?;
        rest.trim_ascii_start().strip_prefix(b"=")
    })?;
    let mut words = value.split(|byte| byte.is_ascii_whitespace() || b"\"';,".contains(byte));
    Encoding::for_label(words.find(|word| !word.is_empty())?)
}
