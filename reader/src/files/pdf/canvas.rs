//! What a page paints apart from its text, and whether a glyph shows among it.

use pdf_oxide::geometry::Point;

use super::geometry::{Bounds, Path};

/// Marks are filed in a grid of this many cells each way, so that a glyph meets few of them.
const GRID: usize = 24;
/// With this share of a page in images, text under them is taken for the text layer of a scan.
const SCAN_SHARE: f32 = 0.25;
/// The least difference in red, green or blue that shows.
const CONTRAST: f32 = 0.03;

/// Red, green and blue, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Colour([f32; 3]);

impl Colour {
    pub const BLACK: Self = Self([0.0; 3]);
    pub const WHITE: Self = Self([1.0; 3]);

    /// From grey, RGB or CMYK components.
    pub fn of(components: &[f32]) -> Option<Self> {
        match *components {
            [grey] => Some(Self([grey; 3])),
            [r, g, b] => Some(Self([r, g, b])),
            [c, m, y, k] => Some(Self([c, m, y].map(|ink| (1.0 - ink) * (1.0 - k)))),
            _ => None,
        }
    }

    pub fn looks_like(self, other: Self) -> bool {
        (self.0.iter().zip(other.0)).all(|(a, b)| (a - b).abs() < CONTRAST)
    }
}

#[derive(Clone, Copy)]
pub enum Paint {
    /// Hides what is under it. Not every colour space is understood.
    Opaque(Option<Colour>),
    Image {
        is_opaque: bool,
    },
    /// Hides nothing for certain, and sets off text of any colour.
    Other,
}

/// How a glyph is painted.
#[derive(Clone, Copy)]
pub enum Ink {
    /// Filled with one colour.
    Solid(Colour),
    /// Not painted, as in the text layer of a scan.
    Invisible,
    Other,
}

struct Mark {
    paint: Paint,
    bounds: Bounds,
    /// `None` when it fills its bounds.
    outline: Option<Path>,
}

pub struct Canvas {
    pub page: Bounds,
    /// In the order of painting.
    marks: Vec<Mark>,
    cells: Vec<Vec<u32>>,
    image_area: f32,
    has_curves: bool,
}

impl Canvas {
    pub fn new(page: Bounds) -> Self {
        Self {
            page,
            marks: Vec::new(),
            cells: vec![Vec::new(); GRID * GRID],
            image_area: 0.0,
            has_curves: false,
        }
    }

    /// Paints `outline` within `clip`, or with no outline all of `clip`.
    pub fn paint(&mut self, paint: Paint, outline: Option<Path>, clip: Bounds) {
        let bounds = clip.intersection(outline.as_ref().map_or(clip, Path::bounds));
        let bounds = bounds.intersection(self.page);
        if bounds.is_empty() {
            return;
        }
        if let Paint::Image { .. } = paint {
            self.image_area += bounds.area();
        }
        self.has_curves |= outline.as_ref().is_some_and(|path| path.has_curves);
        let [low, _, high, _] = bounds.corners().map(|corner| self.cell(corner));
        for row in low.1..=high.1 {
            for column in low.0..=high.0 {
                self.cells[row * GRID + column].push(self.marks.len() as u32);
            }
        }
        self.marks.push(Mark {
            paint,
            bounds,
            outline: outline.filter(|path| !path.is_upright_rectangle()),
        });
    }

    /// The number of marks so far, which places text in the order of painting.
    pub fn depth(&self) -> usize {
        self.marks.len()
    }

    /// The share of the page that images take. Overlaps count twice.
    pub fn image_share(&self) -> f32 {
        self.image_area / self.page.area()
    }

    /// Whether it may show words as an image or as outlines.
    pub fn may_picture_text(&self) -> bool {
        self.image_area > 0.0 || self.has_curves
    }

    /// Whether ink that was put at `point`, over the first `depth` marks, cannot be seen.
    pub fn hides(&self, point: Point, depth: usize, ink: Ink) -> bool {
        let is_ink = |colour: Colour| matches!(ink, Ink::Solid(own) if own.looks_like(colour));
        let is_scan = matches!(ink, Ink::Invisible) || self.image_share() >= SCAN_SHARE;
        let mut marks = self.marks_at(point);
        while let Some((index, paint)) = marks.next() {
            let is_above = index >= depth;
            match (paint, ink) {
                (Paint::Opaque(_), _) if is_above => return true,
                // A text layer may have been added after the box that covers the scanned word.
                (Paint::Opaque(_), Ink::Invisible) => {
                    return marks.any(|(_, under)| matches!(under, Paint::Image { .. }));
                }
                (Paint::Opaque(colour), _) => return colour.is_some_and(is_ink),
                (Paint::Image { .. }, _) if is_scan => return false,
                (Paint::Image { is_opaque: true }, _) if is_above => return true,
                _ if is_above => {}
                _ => return false,
            }
        }
        is_ink(Colour::WHITE)
    }

    /// From the top down.
    fn marks_at(&self, point: Point) -> impl Iterator<Item = (usize, Paint)> {
        let (column, row) = self.cell(point);
        let indexes = self.cells[row * GRID + column].iter().rev();
        indexes.filter_map(move |&index| {
            let mark = &self.marks[index as usize];
            let is_hit = mark.bounds.contains(point)
                && mark
                    .outline
                    .as_ref()
                    .is_none_or(|path| path.contains(point));
            is_hit.then_some((index as usize, mark.paint))
        })
    }

    fn cell(&self, point: Point) -> (usize, usize) {
        let step = |share: f32| ((share * GRID as f32) as usize).min(GRID - 1);
        (
            step((point.x - self.page.left) / self.page.width()),
            step((point.y - self.page.bottom) / self.page.height()),
        )
    }
}
