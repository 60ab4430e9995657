//! From bytes to text, in the encoding that the document declares.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252, X_USER_DEFINED};
use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::Refusal;

/// How far into a page its `<meta charset>` is looked for. The standard asks authors for 1,024
/// bytes, but browsers honour one anywhere in the head.
const PRESCAN_BYTES: usize = 64 << 10;

/// Decodes by the byte order mark, or else as `encoding`.
pub(crate) fn decode<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
) -> Result<Cow<'a, str>, Refusal> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((encoding, 0));
    encoding
        .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
        // UTF-16 without its mark is valid UTF-8 in form, with a NUL beside every letter.
        .filter(|text| !text.bytes().take(2).any(|byte| byte == 0))
        .ok_or_else(|| Refusal::Undecodable(encoding.name().to_owned()))
}

/// The encoding in a `Content-Type` value.
pub(crate) fn of_content_type(content_type: &[u8]) -> Option<&'static Encoding> {
    value_of(b"charset", content_type)
}

/// The encoding that a page declares in a `<meta>`, or else in an XML declaration.
pub(crate) fn of_html(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(PRESCAN_BYTES)];
    let encoding = of_meta(head).or_else(|| {
        let declaration = head.strip_prefix(b"<?xml")?.split(|&b| b == b'>').next()?;
        value_of(b"encoding", declaration)
    })?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Some(match encoding {
        encoding if encoding == X_USER_DEFINED => WINDOWS_1252,
        encoding if encoding.name().starts_with("UTF-16") => UTF_8,
        encoding => encoding,
    })
}

fn of_meta(head: &[u8]) -> Option<&'static Encoding> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    for Ok(token) in Tokenizer::new_with_emitter(head, emitter) {
        let Token::StartTag(tag) = token else {
            continue;
        };
        let attribute = |name: &str| tag.attributes.get(name.as_bytes());
        let declared = match tag.name.as_slice() {
            b"meta" => match (attribute("charset"), attribute("http-equiv")) {
                (Some(label), _) => Encoding::for_label(label),
                (None, Some(header)) if header.eq_ignore_ascii_case(b"content-type") => {
                    attribute("content").and_then(|content| of_content_type(content))
                }
                _ => None,
            },
            b"p" | b"h1" => return None,
            _ => None,
        };
        if declared.is_some() {
            return declared;
        }
    }
    None
}

/// The encoding after `name=`, quoted or not.
fn value_of(name: &[u8], text: &[u8]) -> Option<&'static Encoding> {
    let start = text
        .windows(name.len())
        .position(|window| window.eq_ignore_ascii_case(name))?;
    let value = text[start + name.len()..]
        .trim_ascii_start()
        .strip_prefix(b"=")?;
    let mut words = value.split(|byte| b" \t\r\n\"';,".contains(byte));
    Encoding::for_label(words.find(|word| !word.is_empty())?)
}
