//! The text that one operator shows, and where each of its glyphs stands (ISO 32000-1, 9.4).

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use pdf_oxide::content::{Matrix, TextElement};
use pdf_oxide::fonts::{Encoding, FontInfo};
use pdf_oxide::geometry::Point;
use pdf_oxide::object::Object;

use super::canvas::Ink;
use super::geometry::Bounds;

pub struct Font {
    /// Its dictionary or a reference to that.
    pub object: Object,
    /// `None` when it is missing or does not parse.
    pub info: Option<Arc<FontInfo>>,
}

impl Font {
    /// Whether its glyphs are drawings, with their own colours and scale.
    pub fn is_type_3(&self) -> bool {
        self.info
            .as_ref()
            .is_some_and(|info| info.subtype == "Type3")
    }

    pub fn is_vertical(&self) -> bool {
        self.info.as_ref().is_some_and(|info| info.wmode == 1)
    }

    /// False when its widths go by other numbers than its codes, so that positions drift.
    pub fn has_known_widths(&self) -> bool {
        self.info.as_ref().is_some_and(|info| match &info.encoding {
            Encoding::Standard(name) if info.subtype == "Type0" => name.contains("Identity"),
            _ => true,
        })
    }

    pub fn is_space(&self, code: u16) -> bool {
        let text = self
            .info
            .as_ref()
            .and_then(|info| info.char_to_unicode(code.into()));
        text.is_some_and(|text| text.trim().is_empty())
    }

    /// The bytes in the character code that begins with `first`.
    fn code_length(&self, first: u8) -> usize {
        let Some(info) = self.info.as_ref().filter(|info| info.subtype == "Type0") else {
            return 1;
        };
        let Encoding::Standard(name) = &info.encoding else {
            return 2;
        };
        let is_single = if name.contains("RKSJ") {
            matches!(first, 0..=0x80 | 0xa0..=0xdf)
        } else if ["EUC", "GBK", "B5", "UHC"]
            .iter()
            .any(|mixed| name.contains(mixed))
        {
            first <= 0x80
        } else {
            name.contains("OneByte")
        };
        if is_single { 1 } else { 2 }
    }

    /// How far a glyph moves the pen, at size 1.
    fn advance(&self, code: u16) -> f32 {
        match &self.info {
            Some(info) if info.wmode == 1 => info.get_vertical_metrics(code).w1y / 1000.0,
            Some(info) if info.subtype == "Type0" => {
                let width = info
                    .cid_widths
                    .as_ref()
                    .and_then(|widths| widths.get(&code));
                width.unwrap_or(&info.cid_default_width) / 1000.0
            }
            Some(info) => info.get_glyph_width(code) * info.font_matrix_a,
            None => 0.5,
        }
    }
}

/// The text state.
#[derive(Clone)]
pub struct Style {
    pub font: Rc<Font>,
    pub size: f32,
    pub character_spacing: f32,
    pub word_spacing: f32,
    /// Horizontal, where 1 is normal.
    pub scale: f32,
    pub rise: f32,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            font: Rc::new(Font {
                object: Object::Null,
                info: None,
            }),
            size: 1.0,
            character_spacing: 0.0,
            word_spacing: 0.0,
            scale: 1.0,
            rise: 0.0,
        }
    }
}

impl Style {
    /// The move from the start of a run to `offset` along it.
    pub fn shift(&self, offset: f32) -> Matrix {
        if self.font.is_vertical() {
            Matrix::translation(0.0, offset)
        } else {
            Matrix::translation(offset * self.scale, 0.0)
        }
    }
}

pub struct Glyph {
    pub code: u16,
    /// Its place in the bytes of the run.
    pub bytes: Range<usize>,
    /// The number that stands before it in a `TJ` array.
    pub adjustment: f32,
    /// Along the run, before horizontal scaling.
    pub offset: f32,
    advance: f32,
}

pub struct Run {
    pub style: Style,
    /// From the text space at its start to the page.
    pub matrix: Matrix,
    pub bytes: Vec<u8>,
    pub glyphs: Vec<Glyph>,
    pub ink: Ink,
    pub clip: Bounds,
    /// How many marks were painted before it.
    pub depth: usize,
    /// The `/ActualText` of the marked content that it is in.
    pub replacement: Option<Rc<[u8]>>,
}

impl Run {
    /// Adds the glyphs of a `TJ` array, and returns the offset of their end.
    pub fn lay_out(&mut self, elements: &[TextElement]) -> f32 {
        let style = &self.style;
        let (mut offset, mut adjustment) = (0.0, 0.0);
        for element in elements {
            match element {
                TextElement::Offset(thousandths) => {
                    offset -= thousandths / 1000.0 * style.size;
                    adjustment += thousandths;
                }
                TextElement::String(string) => {
                    let mut start = self.bytes.len();
                    self.bytes.extend(string);
                    while let Some(&first) = self.bytes.get(start) {
                        let end = self.bytes.len().min(start + style.font.code_length(first));
                        let bytes = &self.bytes[start..end];
                        let code = bytes
                            .iter()
                            .fold(0, |code, &byte| code << 8 | u16::from(byte));
                        let advance = style.font.advance(code) * style.size;
                        self.glyphs.push(Glyph {
                            code,
                            bytes: start..end,
                            adjustment: std::mem::take(&mut adjustment),
                            offset,
                            advance,
                        });
                        offset += advance + style.character_spacing;
                        if bytes == b" " {
                            offset += style.word_spacing;
                        }
                        start = end;
                    }
                }
            }
        }
        offset
    }

    /// A point of a glyph on the page, by shares of its advance and of the type's size.
    pub fn point(&self, glyph: &Glyph, along: f32, across: f32) -> Point {
        let style = &self.style;
        let along = glyph.offset + along * glyph.advance;
        // The size of a Type 3 font says nothing of its glyphs' height.
        let size = if style.font.is_type_3() {
            2.0 * glyph.advance
        } else {
            style.size
        };
        if style.font.is_vertical() {
            self.matrix.transform_point((across - 0.3) * size, along)
        } else {
            let height = across * size + style.rise;
            self.matrix.transform_point(along * style.scale, height)
        }
    }
}
