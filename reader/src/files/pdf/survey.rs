//! Looks over each page before its words are read: what it hides, and what the library would miss.

use foldhash::HashSet;
use memchr::memmem;
use pdf_oxide::Error;
use pdf_oxide::content::parse_content_stream;
use pdf_oxide::object::ObjectRef;

use super::annotations::Annotation;
use super::canvas::Ink;
use super::geometry::Bounds;
use super::interpreter::{Drawing, Interpreter};
use super::losses::noting_loss;
use super::plain::is_plain;
use super::redraw::{Redrawn, Shown};
use super::resources::{Cache, Resources};
use super::source::Source;
use super::text_run::{Glyph, Run};

/// The library passes over forms past this many on a page, and those nested deeper than this.
const LIBRARY_FORMS: usize = 500;
const LIBRARY_FORM_DEPTH: usize = 10;
/// In content larger than this it looks only near text, and may miss a form.
const LIBRARY_CONTENT_BYTES: usize = 256 << 10;
/// A page with this share in images may be a scan.
const PICTURE_SHARE: f32 = 0.5;
/// A glyph is hidden when all these points of it are, which no underline or strike-through does.
/// Each is a share of its advance and of the size of the type.
const PROBES: [(f32, f32); 3] = [(0.5, 0.3), (0.35, 0.1), (0.65, 0.5)];
/// What a failed disk or download leaves. No writer puts it between operators.
const ZEROED: [u8; 16] = [0; 16];

/// Where the words of a page are to be read.
#[derive(Clone, Copy, Default)]
pub enum Route {
    #[default]
    Original,
    /// At this index in the redrawn file.
    Redrawn(usize),
    /// Nowhere, since what it hides is not known.
    Skipped,
}

#[derive(Default)]
pub struct Survey {
    pub route: Route,
    /// What its form fields show.
    pub fields: Vec<String>,
    /// Whether it is mostly images, with no invisible text for them.
    pub is_picture: bool,
    pub is_damaged: bool,
}

pub struct Surveyor<'a> {
    cache: Cache<'a>,
    redrawn: Redrawn,
    sound_fonts: HashSet<ObjectRef>,
}

impl<'a> Surveyor<'a> {
    pub fn new(source: &'a Source<'a>) -> Self {
        Self {
            cache: Cache::new(source),
            redrawn: Redrawn::new(),
            sound_fonts: HashSet::default(),
        }
    }

    pub fn survey(&mut self, index: usize) -> Survey {
        let (survey, has_lost) = noting_loss(|| self.look_over(index));
        let is_damaged = self.cache.source.take_loss() || has_lost || survey.is_err();
        let skipped = Survey {
            route: Route::Skipped,
            ..Survey::default()
        };
        Survey {
            is_damaged,
            ..survey.unwrap_or(skipped)
        }
    }

    fn look_over(&mut self, index: usize) -> Result<Survey, Error> {
        let source = self.cache.source;
        let page = source.document.get_page(index)?;
        let mut content = Vec::new();
        for stream in source.list(&page, "Contents") {
            content.extend(source.data(&stream));
            content.push(b'\n');
        }
        if memmem::find(&content, &ZEROED).is_some_and(|at| !has_inline_image(&content[..at])) {
            source.note_loss();
        }
        let resources = Resources::of(source, &page).unwrap_or_else(Resources::none);
        self.check_fonts(&resources);
        let annotations = Annotation::all_of(&page, &self.cache);
        let area = |key| Bounds::of(&source.numbers(&page, key)).filter(|it| it.area() > 0.0);
        let media = area("MediaBox").unwrap_or(Bounds::LARGEST_PAGE);
        let cropped = area("CropBox").map(|crop| crop.intersection(media));
        let bounds = cropped.filter(|it| it.area() > 0.0).unwrap_or(media);
        let is_clear = |state| source.number(&source.resolve(state), "ca") == Some(0.0);
        if annotations.is_empty()
            && bounds == media
            && !resources.all("ExtGState").any(is_clear)
            && is_plain(&content, bounds)
        {
            return Ok(Survey::default());
        }
        self.interpret(index, bounds, &resources, &content, &annotations)
    }

    /// The file of the pages that were redrawn, if any were.
    pub fn finish(self) -> Option<Vec<u8>> {
        self.redrawn.finish(self.cache.source)
    }

    /// Without its font, text is read as other letters or not at all.
    fn check_fonts(&mut self, resources: &Resources) {
        let source = self.cache.source;
        for font in resources.all("Font") {
            if let Some(id) = font.as_reference()
                && !self.sound_fonts.contains(&id)
                && !source.require(font).is_null()
            {
                self.sound_fonts.insert(id);
            }
        }
    }

    fn interpret(
        &mut self,
        index: usize,
        bounds: Bounds,
        resources: &Resources,
        content: &[u8],
        annotations: &[Annotation],
    ) -> Result<Survey, Error> {
        let source = self.cache.source;
        self.cache.trim();
        let mut interpreter = Interpreter::new(&mut self.cache, bounds);
        interpreter.run(&parse_content_stream(content)?, resources);
        let depth = interpreter.drawing.canvas.depth();
        for annotation in annotations {
            annotation.draw(&mut interpreter);
        }
        let drawing = interpreter.drawing;
        let canvas = &drawing.canvas;

        let runs = shown(&drawing);
        let loses_forms = drawing.forms_drawn > LIBRARY_FORMS
            || drawing.form_depth > LIBRARY_FORM_DEPTH
            || (drawing.forms_drawn > 0 && content.len() > LIBRARY_CONTENT_BYTES);
        let needs_redrawing = loses_forms
            || drawing.has_hidden_layer
            || annotations.iter().any(Annotation::is_read_by_library)
            || runs.iter().any(|(_, shows)| shows.contains(&false));
        let rotation = source.document.get_page_rotation(index).unwrap_or(0);
        let uncovered = annotations.iter().filter(|field| {
            let centre = field.bounds.centre();
            bounds.contains(centre) && !canvas.hides(centre, depth, Ink::Other)
        });
        let has_text_layer = runs
            .iter()
            .any(|(run, _)| matches!(run.ink, Ink::Invisible));
        let route = if needs_redrawing {
            Route::Redrawn(self.redrawn.add_page(&runs, bounds, rotation))
        } else {
            Route::Original
        };
        Ok(Survey {
            route,
            fields: uncovered.flat_map(|field| field.values(source)).collect(),
            is_picture: canvas.image_share() >= PICTURE_SHARE && !has_text_layer,
            is_damaged: false,
        })
    }
}

fn has_inline_image(content: &[u8]) -> bool {
    memmem::find(content, b"BI").is_some()
}

fn shown(drawing: &Drawing) -> Vec<Shown<'_>> {
    let canvas = &drawing.canvas;
    let is_invisible = |run: &Run| matches!(run.ink, Ink::Invisible);
    // On a typed page with no picture, invisible text stands for nothing that shows.
    let may_be_scan = canvas.may_picture_text() || drawing.runs.iter().all(is_invisible);
    let judge = |run: &Run| {
        let is_stray = is_invisible(run) && !may_be_scan;
        let is_hidden = |glyph: &Glyph, clip: Bounds, ink: Ink| {
            PROBES.iter().all(|&(along, across)| {
                let point = run.point(glyph, along, across);
                !clip.contains(point) || canvas.hides(point, run.depth, ink)
            })
        };
        // Text that starts in view must not be lost by drifting out of its cell.
        let is_trusted = !run.style.font.has_known_widths()
            && run
                .glyphs
                .first()
                .is_some_and(|first| !is_hidden(first, run.clip, run.ink));
        let (clip, ink) = match run.ink {
            Ink::Solid(_) if is_trusted => (Bounds::LARGEST_PAGE, Ink::Other),
            ink => (run.clip, ink),
        };
        let shows = |glyph: &Glyph| {
            !(is_stray || is_hidden(glyph, clip, ink)) || run.style.font.is_space(glyph.code)
        };
        run.glyphs.iter().map(shows).collect()
    };
    drawing.runs.iter().map(|run| (run, judge(run))).collect()
}
