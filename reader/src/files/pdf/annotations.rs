//! What the annotations of a page cover, and what its form fields hold (ISO 32000-1, 12.5, 12.7).

use pdf_oxide::content::Matrix;
use pdf_oxide::object::Object;
use pdf_oxide::optional_content::decode_pdf_text_string;

use super::canvas::{Colour, Paint};
use super::geometry::{Bounds, Path};
use super::interpreter::Interpreter;
use super::resources::{Cache, Resources, XObject};
use super::source::{Source, entry};

/// The annotation flags Hidden and NoView.
const UNSEEN: i64 = 1 << 1 | 1 << 5;
/// A field flag.
const PASSWORD: i64 = 1 << 13;
const FIELD_DEPTH: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Subtype {
    Redact,
    Highlight,
    Shape,
    FreeText,
    Stamp,
    Widget,
}

/// An annotation that has text or may cover some.
pub struct Annotation {
    subtype: Subtype,
    dictionary: Object,
    pub bounds: Bounds,
    is_shown: bool,
}

impl Annotation {
    pub fn all_of(page: &Object, cache: &Cache) -> Vec<Self> {
        let source = cache.source;
        let read = |reference: &Object| {
            let dictionary = source.resolve(reference);
            let subtype = match source.get(&dictionary, "Subtype").as_name()? {
                "Redact" => Subtype::Redact,
                "Highlight" => Subtype::Highlight,
                "Square" | "Circle" | "Polygon" => Subtype::Shape,
                "FreeText" => Subtype::FreeText,
                "Stamp" => Subtype::Stamp,
                "Widget" => Subtype::Widget,
                _ => return None,
            };
            let flags = source.get(&dictionary, "F").as_integer().unwrap_or(0);
            Some(Self {
                subtype,
                bounds: Bounds::of(&source.numbers(&dictionary, "Rect"))?,
                is_shown: flags & UNSEEN == 0 && cache.is_in_view(&dictionary),
                dictionary,
            })
        };
        source
            .list(page, "Annots")
            .iter()
            .filter_map(read)
            .collect()
    }

    /// Whether the library would pass its comment off as text of the page.
    pub fn is_read_by_library(&self) -> bool {
        matches!(self.subtype, Subtype::FreeText | Subtype::Stamp)
    }

    /// Paints it over the page. Of all annotations, only a stamp adds text.
    pub fn draw(&self, interpreter: &mut Interpreter) {
        let source = interpreter.cache.source;
        let colour = |key| Colour::of(&source.numbers(&self.dictionary, key));
        let is_opaque = source
            .number(&self.dictionary, "CA")
            .is_none_or(|alpha| alpha > 0.98);
        let covers = match self.subtype {
            // Marked for removal, whether or not the mark shows.
            Subtype::Redact => true,
            Subtype::Widget => false,
            _ if !self.is_shown || !is_opaque => false,
            Subtype::Highlight => colour("C").is_some_and(|own| own.looks_like(Colour::BLACK)),
            Subtype::Shape | Subtype::FreeText | Subtype::Stamp => {
                !self.draw_appearance(interpreter) && colour("IC").is_some()
            }
        };
        if covers {
            let corners = source.numbers(&self.dictionary, "QuadPoints");
            let mut areas: Vec<Bounds> = corners.chunks(8).filter_map(Bounds::of).collect();
            if areas.is_empty() {
                areas.push(self.bounds);
            }
            for area in areas {
                interpreter
                    .drawing
                    .canvas
                    .paint(Paint::Opaque(None), None, area);
            }
        }
    }

    /// Returns false if it has no appearance stream.
    fn draw_appearance(&self, interpreter: &mut Interpreter) -> bool {
        let appearances = interpreter.cache.source.get(&self.dictionary, "AP");
        let normal = entry(&appearances, "N").unwrap_or(&Object::Null);
        let XObject::Form(form) = interpreter.cache.xobject(normal) else {
            return false;
        };
        let Some(own) = form.bounds else {
            return false;
        };
        let (from, to) = (Path::rectangle(own, &form.matrix).bounds(), self.bounds);
        let fit = Matrix::translation(-from.left, -from.bottom)
            .multiply(&Matrix::scaling(
                to.width() / from.width(),
                to.height() / from.height(),
            ))
            .multiply(&Matrix::translation(to.left, to.bottom));
        let runs = interpreter.drawing.runs.len();
        if from.area() > 0.0 {
            interpreter.draw_form(&form, &fit, &Resources::none());
        }
        if self.subtype != Subtype::Stamp {
            interpreter.drawing.runs.truncate(runs);
        }
        true
    }

    pub fn is_field(&self) -> bool {
        self.subtype == Subtype::Widget
    }

    /// What it shows, if it is a text field or a list of choices.
    pub fn values(&self, source: &Source) -> Vec<String> {
        if !self.is_field() || !self.is_shown || self.bounds.area() == 0.0 {
            return Vec::new();
        }
        let get = |key| source.get(&self.field_with(key, source), key);
        let is_password = get("Ff").as_integer().unwrap_or(0) & PASSWORD != 0;
        if is_password || !matches!(get("FT").as_name(), Some("Tx" | "Ch")) {
            return Vec::new();
        }
        // A choice may be a pair of the value that is stored and the text that is shown.
        let choices = source.list(&self.field_with("Opt", source), "Opt");
        let choices: Vec<Object> = choices.iter().map(|item| source.resolve(item)).collect();
        let shown = |value: &Object| {
            let stored = source.resolve(value);
            let mut pairs = choices.iter().filter_map(Object::as_array);
            let pair = pairs.find(|pair| pair.first() == Some(&stored));
            match source.resolve(pair.and_then(|pair| pair.last()).unwrap_or(&stored)) {
                Object::String(text) => decode_pdf_text_string(&text),
                Object::Stream { .. } => decode_pdf_text_string(&source.data(value)),
                _ => String::new(),
            }
        };
        let values = source.list(&self.field_with("V", source), "V");
        values
            .iter()
            .map(shown)
            .filter(|text| !text.trim().is_empty())
            .collect()
    }

    /// The widget or its nearest ancestor that has an inheritable entry.
    fn field_with(&self, key: &str, source: &Source) -> Object {
        let parent = |field: &Object| Some(source.resolve(entry(field, "Parent")?));
        let mut fields =
            std::iter::successors(Some(self.dictionary.clone()), parent).take(FIELD_DEPTH);
        fields
            .find(|field| entry(field, key).is_some())
            .unwrap_or(Object::Null)
    }
}
