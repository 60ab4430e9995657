//! Finds the fonts, images and forms that content names, and parses each once.

use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use pdf_oxide::content::{Matrix, Operator, parse_content_stream};
use pdf_oxide::extractors::TextExtractor;
use pdf_oxide::fonts::FontInfo;
use pdf_oxide::object::{Object, ObjectRef};
use pdf_oxide::writer::ObjectSerializer as Writer;

use super::geometry::{self, Bounds};
use super::layers::Layers;
use super::source::{Source, entry};
use super::text_run::Font;

/// Past these, what was parsed for earlier pages is let go.
const CACHED_OPERATORS: usize = 200_000;
const CACHED_FONTS: usize = 200;

/// A resource dictionary, with the dictionary of each category resolved.
pub struct Resources(HashMap<String, Object>);

impl Resources {
    /// Those of a page or form, if it has its own.
    pub fn of(source: &Source, owner: &Object) -> Option<Self> {
        let resources = source.require(entry(owner, "Resources")?);
        let categories = resources.as_dict()?.iter();
        let resolved = categories.map(|(name, value)| (name.clone(), source.require(value)));
        Some(Self(resolved.collect()))
    }

    pub fn none() -> Self {
        Self(HashMap::default())
    }

    /// They may be references.
    pub fn all(&self, category: &str) -> impl Iterator<Item = &Object> {
        let names = self.0.get(category).and_then(Object::as_dict);
        names.into_iter().flat_map(|names| names.values())
    }

    /// It may be a reference.
    pub fn find(&self, category: &str, name: &str) -> &Object {
        let found = self.0.get(category).and_then(|names| entry(names, name));
        found.unwrap_or(&Object::Null)
    }
}

pub struct Form {
    pub operators: Vec<Operator>,
    pub resources: Option<Resources>,
    pub matrix: Matrix,
    pub bounds: Option<Bounds>,
}

#[derive(Clone)]
pub enum XObject {
    Form(Rc<Form>),
    Image {
        is_opaque: bool,
    },
    /// In a layer that is off.
    Hidden,
    Missing,
}

pub struct Cache<'a> {
    pub source: &'a Source<'a>,
    pub layers: Layers,
    fonts: HashMap<ObjectRef, Rc<Font>>,
    /// Those of this page that are not objects of their own.
    direct_fonts: Vec<Rc<Font>>,
    xobjects: HashMap<ObjectRef, XObject>,
    operators: usize,
}

impl<'a> Cache<'a> {
    pub fn new(source: &'a Source<'a>) -> Self {
        Self {
            source,
            layers: Layers::of(source),
            fonts: HashMap::default(),
            direct_fonts: Vec::new(),
            xobjects: HashMap::default(),
            operators: 0,
        }
    }

    /// Call between pages.
    pub fn trim(&mut self) {
        self.direct_fonts.clear();
        if self.operators > CACHED_OPERATORS {
            self.xobjects.clear();
            self.operators = 0;
        }
        if self.fonts.len() > CACHED_FONTS {
            self.fonts.clear();
        }
    }

    pub fn font(&mut self, object: &Object) -> Rc<Font> {
        let document = self.source.document;
        let font = |info| {
            Rc::new(Font {
                object: object.clone(),
                info,
            })
        };
        let Some(id) = object.as_reference() else {
            if let Some(known) = self
                .direct_fonts
                .iter()
                .find(|known| known.object == *object)
            {
                return known.clone();
            }
            let new = font(FontInfo::from_dict(object, document).ok().map(Arc::new));
            self.direct_fonts.push(new.clone());
            return new;
        };
        // This way the library keeps the font, and need not parse it again for the words.
        let load = || {
            let fonts = Writer::dict(vec![("F", object.clone())]);
            let mut extractor = TextExtractor::new();
            document
                .load_fonts_public(&Writer::dict(vec![("Font", fonts)]), &mut extractor)
                .ok()?;
            extractor.get_font_set().pop().map(|(_, info)| info)
        };
        self.fonts.entry(id).or_insert_with(|| font(load())).clone()
    }

    pub fn xobject(&mut self, reference: &Object) -> XObject {
        let Some(id) = reference.as_reference() else {
            return XObject::Hidden;
        };
        if let Some(known) = self.xobjects.get(&id) {
            return known.clone();
        }
        let xobject = self.parse_xobject(reference);
        self.xobjects.insert(id, xobject.clone());
        xobject
    }

    /// Whether an XObject or annotation is in no layer that is off.
    pub fn is_in_view(&self, object: &Object) -> bool {
        entry(object, "OC").is_none_or(|owner| self.layers.shows(self.source, owner))
    }

    fn parse_xobject(&mut self, reference: &Object) -> XObject {
        let source = self.source;
        let stream = source.resolve(reference);
        if stream.is_null() {
            return XObject::Missing;
        } else if !self.is_in_view(&stream) {
            return XObject::Hidden;
        } else if source.get(&stream, "Subtype").as_name() == Some("Image") {
            let masks = ["SMask", "Mask", "SMaskInData"];
            let is_opaque = masks.iter().all(|key| entry(&stream, key).is_none())
                && source.get(&stream, "ImageMask").as_bool() != Some(true);
            return XObject::Image { is_opaque };
        }
        let operators = parse_content_stream(&source.data(reference)).unwrap_or_default();
        self.operators += operators.len();
        XObject::Form(Rc::new(Form {
            operators,
            resources: Resources::of(source, &stream),
            matrix: geometry::matrix(&source.numbers(&stream, "Matrix")),
            bounds: Bounds::of(&source.numbers(&stream, "BBox")),
        }))
    }
}
