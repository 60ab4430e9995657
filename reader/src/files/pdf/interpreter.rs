//! Follows the operators of a page, and records its text and what else it paints, in order.

use std::mem;
use std::rc::Rc;

use pdf_oxide::content::{Matrix, Operator, TextElement};
use pdf_oxide::object::Object;

use super::canvas::{Canvas, Paint};
use super::geometry::{self, Bounds, Path};
use super::resources::{Cache, Form, Resources, XObject};
use super::state::State;
use super::text_run::Run;
use crate::limits;

/// A line thinner than this, in points, is no background for text.
const THIN_LINE: f32 = 3.0;
/// An image fills this, before the current matrix.
const UNIT_SQUARE: Bounds = Bounds {
    left: 0.0,
    bottom: 0.0,
    right: 1.0,
    top: 1.0,
};

/// All that a page paints.
pub struct Drawing {
    pub canvas: Canvas,
    pub runs: Vec<Run>,
    /// Whether it left out something for being in a layer that is off.
    pub has_hidden_layer: bool,
    pub forms_drawn: usize,
    /// The deepest nesting of those forms.
    pub form_depth: usize,
}

/// What marked content passes on to all that is inside it.
#[derive(Clone, Default)]
struct Marking {
    is_hidden: bool,
    replacement: Option<Rc<[u8]>>,
}

pub struct Interpreter<'a, 'b> {
    pub cache: &'b mut Cache<'a>,
    pub drawing: Drawing,
    state: State,
    marking: Marking,
    path: Path,
    /// Whether the path will clip once it is painted.
    clips: bool,
    text_matrix: Matrix,
    line_matrix: Matrix,
    open_forms: Vec<Rc<Form>>,
}

impl<'a, 'b> Interpreter<'a, 'b> {
    pub fn new(cache: &'b mut Cache<'a>, page: Bounds) -> Self {
        Self {
            cache,
            drawing: Drawing {
                canvas: Canvas::new(page),
                runs: Vec::new(),
                has_hidden_layer: false,
                forms_drawn: 0,
                form_depth: 0,
            },
            state: State::new(page),
            marking: Marking::default(),
            path: Path::default(),
            clips: false,
            text_matrix: Matrix::identity(),
            line_matrix: Matrix::identity(),
            open_forms: Vec::new(),
        }
    }

    /// Follows one content stream, and leaves the state as it was.
    pub fn run(&mut self, operators: &[Operator], resources: &Resources) {
        let before = (self.state.clone(), self.marking.clone());
        let (mut states, mut markings) = (Vec::new(), Vec::new());
        for operator in operators {
            match operator {
                Operator::SaveState => states.push(self.state.clone()),
                Operator::RestoreState => {
                    if let Some(state) = states.pop() {
                        self.state = state;
                    }
                }
                Operator::BeginMarkedContent { .. } => markings.push(self.marking.clone()),
                Operator::BeginMarkedContentDict { tag, properties } => {
                    markings.push(self.marking.clone());
                    self.mark(tag, properties, resources);
                }
                Operator::EndMarkedContent => {
                    self.marking = markings.pop().unwrap_or_else(|| before.1.clone());
                }
                Operator::Do { name } if !self.marking.is_hidden => {
                    self.draw(resources.find("XObject", name), resources);
                }
                _ => {
                    self.state.set(operator, resources, self.cache);
                    self.set_text(operator);
                    self.build_path(operator);
                    self.paint(operator);
                }
            }
        }
        (self.state, self.marking) = before;
    }

    /// Draws a form, with `matrix` applied after its own.
    pub fn draw_form(&mut self, form: &Rc<Form>, matrix: &Matrix, outer: &Resources) {
        if self.open_forms.iter().any(|open| Rc::ptr_eq(open, form)) {
            return;
        } else if self.open_forms.len() == limits::PDF_FORM_NESTING
            || self.drawing.forms_drawn == limits::PDF_FORMS
        {
            return self.cache.source.note_loss();
        }
        self.open_forms.push(form.clone());
        self.drawing.forms_drawn += 1;
        self.drawing.form_depth = self.drawing.form_depth.max(self.open_forms.len());
        let before = self.state.clone();
        self.state.enter_form();
        self.state.matrix = form.matrix.multiply(matrix);
        if let Some(bounds) = form.bounds {
            self.state
                .clip_to(&Path::rectangle(bounds, &self.state.matrix));
        }
        self.run(&form.operators, form.resources.as_ref().unwrap_or(outer));
        self.state = before;
        self.open_forms.pop();
    }

    fn draw(&mut self, xobject: &Object, resources: &Resources) {
        match self.cache.xobject(xobject) {
            XObject::Form(form) => self.draw_form(&form, &{ self.state.matrix }, resources),
            XObject::Image { is_opaque } => self.draw_image(is_opaque),
            XObject::Hidden => self.drawing.has_hidden_layer = true,
            XObject::Missing => self.cache.source.note_loss(),
        }
    }

    fn draw_image(&mut self, is_opaque: bool) {
        let is_opaque = is_opaque && self.state.is_opaque();
        let outline = Path::rectangle(UNIT_SQUARE, &self.state.matrix);
        self.put(Paint::Image { is_opaque }, Some(outline), self.state.clip);
    }

    fn mark(&mut self, tag: &str, properties: &Object, resources: &Resources) {
        let source = self.cache.source;
        let named = properties
            .as_name()
            .map(|name| resources.find("Properties", name));
        let properties = named.unwrap_or(properties);
        if tag == "OC" && !self.cache.layers.shows(source, properties) {
            self.marking.is_hidden = true;
            self.drawing.has_hidden_layer = true;
        } else if self.marking.replacement.is_none() {
            let text = source.get(&source.resolve(properties), "ActualText");
            self.marking.replacement = text.as_string().map(Rc::from);
        }
    }

    fn set_text(&mut self, operator: &Operator) {
        match *operator {
            Operator::BeginText => self.start_line(Matrix::identity()),
            Operator::Tm { a, b, c, d, e, f } => {
                self.start_line(geometry::matrix(&[a, b, c, d, e, f]));
            }
            Operator::Td { tx, ty } => self.move_line(tx, ty),
            Operator::TD { tx, ty } => {
                self.state.leading = -ty;
                self.move_line(tx, ty);
            }
            Operator::TStar => self.move_line(0.0, -self.state.leading),
            Operator::TJ { ref array } => self.show(array),
            Operator::Tj { ref text } => self.show(&[TextElement::String(text.clone())]),
            Operator::Quote { ref text } => self.show_on_next_line(text),
            Operator::DoubleQuote {
                word_space,
                char_space,
                ref text,
            } => {
                self.state.style.word_spacing = word_space;
                self.state.style.character_spacing = char_space;
                self.show_on_next_line(text);
            }
            _ => {}
        }
    }

    fn start_line(&mut self, matrix: Matrix) {
        (self.line_matrix, self.text_matrix) = (matrix, matrix);
    }

    fn move_line(&mut self, x: f32, y: f32) {
        self.start_line(Matrix::translation(x, y).multiply(&self.line_matrix));
    }

    fn show_on_next_line(&mut self, text: &[u8]) {
        self.move_line(0.0, -self.state.leading);
        self.show(&[TextElement::String(text.to_vec())]);
    }

    fn show(&mut self, elements: &[TextElement]) {
        let mut run = Run {
            style: self.state.style.clone(),
            matrix: self.text_matrix.multiply(&self.state.matrix),
            bytes: Vec::new(),
            glyphs: Vec::new(),
            ink: self.state.ink(),
            clip: self.state.clip,
            depth: self.drawing.canvas.depth(),
            replacement: self.marking.replacement.clone(),
        };
        let end = run.lay_out(elements);
        self.text_matrix = run.style.shift(end).multiply(&self.text_matrix);
        self.state.clip_to_text();
        if !self.marking.is_hidden {
            self.drawing.runs.push(run);
        }
    }

    fn build_path(&mut self, operator: &Operator) {
        let (path, matrix) = (&mut self.path, &self.state.matrix);
        let at = |x, y| matrix.transform_point(x, y);
        match *operator {
            Operator::MoveTo { x, y } => path.move_to(at(x, y)),
            Operator::LineTo { x, y } => path.line_to(at(x, y)),
            Operator::CurveTo {
                x1,
                y1,
                x2,
                y2,
                x3,
                y3,
            } => {
                path.curve_to(Some(at(x1, y1)), at(x2, y2), at(x3, y3));
            }
            Operator::CurveToV { x2, y2, x3, y3 } => path.curve_to(None, at(x2, y2), at(x3, y3)),
            Operator::CurveToY { x1, y1, x3, y3 } => {
                path.curve_to(Some(at(x1, y1)), at(x3, y3), at(x3, y3));
            }
            Operator::Rectangle {
                x,
                y,
                width,
                height,
            } => {
                let sides = Bounds {
                    left: x,
                    bottom: y,
                    right: x + width,
                    top: y + height,
                };
                path.add_rectangle(sides, matrix);
            }
            Operator::ClipNonZero | Operator::ClipEvenOdd => self.clips = true,
            _ => {}
        }
    }

    fn paint(&mut self, operator: &Operator) {
        let clip = self.state.clip;
        match operator {
            Operator::Fill | Operator::FillStroke | Operator::CloseFillStroke => self.fill(false),
            Operator::FillEvenOdd
            | Operator::FillStrokeEvenOdd
            | Operator::CloseFillStrokeEvenOdd => self.fill(true),
            Operator::Stroke | Operator::CloseAndStroke => {
                let width = self.state.line_width * self.state.matrix.stroke_scale();
                let bounds = self.end_path().bounds().grown(width / 2.0);
                if width >= THIN_LINE {
                    self.put(Paint::Other, None, bounds.intersection(clip));
                }
            }
            Operator::EndPath => drop(self.end_path()),
            Operator::PaintShading { .. } => self.put(Paint::Other, None, clip),
            Operator::InlineImage { dict, .. } => {
                self.draw_image(!dict.contains_key("IM") && !dict.contains_key("ImageMask"));
            }
            _ => {}
        }
    }

    fn fill(&mut self, is_even_odd: bool) {
        let (paint, clip) = (self.state.fill(), self.state.clip);
        let mut path = self.end_path();
        path.is_even_odd = is_even_odd;
        self.put(paint, Some(path), clip);
    }

    fn end_path(&mut self) -> Path {
        let path = mem::take(&mut self.path);
        if mem::take(&mut self.clips) && !path.bounds().is_empty() {
            self.state.clip_to(&path);
        }
        path
    }

    fn put(&mut self, paint: Paint, outline: Option<Path>, clip: Bounds) {
        if !self.marking.is_hidden {
            self.drawing.canvas.paint(paint, outline, clip);
        }
    }
}
