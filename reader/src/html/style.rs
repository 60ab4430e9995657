//! What a `style` attribute says about whether its element shows.

use cssparser::{Delimiter, ParseError, Parser, parse_important};

/// The keywords of `display`, apart from those with a hyphen.
const DISPLAYS: [&str; 14] = [
    "none", "block", "inline", "flex", "grid", "table", "contents", "flow", "ruby", "math",
    "initial", "inherit", "unset", "revert",
];

/// The outcome of the cascade within one `style` attribute.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    /// Whether `display` is `none`.
    pub is_removed: bool,
    /// Whether `visibility` hides the element. `None` inherits.
    pub is_invisible: Option<bool>,
}

impl Style {
    pub fn parse(css: &[u8]) -> Self {
        let mut style = Self::default();
        // Both property names have this letter. The colours of highlighted code do not.
        if memchr::memchr2(b'y', b'Y', css).is_none() {
            return style;
        }
        let css = String::from_utf8_lossy(css);
        let mut parser = Parser::new(&css);
        let (mut display_is_important, mut visibility_is_important) = (false, false);
        while !parser.is_exhausted() {
            let Ok((property, is_important)) =
                parser.parse_until_after(Delimiter::Semicolon, declaration)
            else {
                continue;
            };
            match property {
                Some(Property::Display { is_none }) if is_important >= display_is_important => {
                    (style.is_removed, display_is_important) = (is_none, is_important);
                }
                Some(Property::Visibility { hides }) if is_important >= visibility_is_important => {
                    (style.is_invisible, visibility_is_important) = (hides, is_important);
                }
                _ => {}
            }
        }
        style
    }
}

enum Property {
    Display { is_none: bool },
    Visibility { hides: Option<bool> },
}

/// One declaration, if it is a valid one of the two, and whether it is `!important`.
fn declaration(parser: &mut Parser<'_>) -> Result<(Option<Property>, bool), ParseError<()>> {
    let name = parser.expect_ident()?.to_ascii_lowercase();
    parser.expect_colon()?;
    let value = parser.expect_ident()?.to_ascii_lowercase();
    let is_important = parser.try_parse(parse_important).is_ok();
    let property = match (name.as_str(), value.as_str()) {
        ("display", value) if value.contains('-') || DISPLAYS.contains(&value) => {
            Some(Property::Display {
                is_none: value == "none",
            })
        }
        ("visibility", "hidden" | "collapse") => Some(Property::Visibility { hides: Some(true) }),
        ("visibility", "visible" | "initial") => Some(Property::Visibility { hides: Some(false) }),
        ("visibility", "inherit" | "unset") => Some(Property::Visibility { hides: None }),
        _ => None,
    };
    Ok((property, is_important))
}
