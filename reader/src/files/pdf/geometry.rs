//! Rectangles and paths, in the coordinates of a page.

use pdf_oxide::content::Matrix;
use pdf_oxide::geometry::Point;

/// The straight lines that stand for one Bézier curve.
const CURVE_STEPS: u8 = 4;

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub left: f32,
    pub bottom: f32,
    pub right: f32,
    pub top: f32,
}

impl Bounds {
    /// Holds any page (ISO 32000-1, C.2).
    pub const LARGEST_PAGE: Self = Self {
        left: -14_400.0,
        bottom: -14_400.0,
        right: 14_400.0,
        top: 14_400.0,
    };

    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let empty = Self {
            left: f32::INFINITY,
            bottom: f32::INFINITY,
            right: f32::NEG_INFINITY,
            top: f32::NEG_INFINITY,
        };
        points.into_iter().fold(empty, |bounds, point| Self {
            left: bounds.left.min(point.x),
            bottom: bounds.bottom.min(point.y),
            right: bounds.right.max(point.x),
            top: bounds.top.max(point.y),
        })
    }

    /// From the numbers of a PDF rectangle, or of a quadrilateral.
    pub fn of(numbers: &[f32]) -> Option<Self> {
        let points = numbers.as_chunks().0.iter().map(|&[x, y]| Point { x, y });
        (numbers.len() >= 4).then(|| Self::around(points))
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.min(other.right),
            top: self.top.min(other.top),
        }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self {
            left: self.left - margin,
            bottom: self.bottom - margin,
            right: self.right + margin,
            top: self.top + margin,
        }
    }

    pub fn is_empty(self) -> bool {
        self.left > self.right || self.bottom > self.top
    }

    pub fn contains(self, point: Point) -> bool {
        (self.left..=self.right).contains(&point.x) && (self.bottom..=self.top).contains(&point.y)
    }

    pub fn width(self) -> f32 {
        (self.right - self.left).max(0.0)
    }

    pub fn height(self) -> f32 {
        (self.top - self.bottom).max(0.0)
    }

    pub fn area(self) -> f32 {
        self.width() * self.height()
    }

    pub fn centre(self) -> Point {
        Point::new(
            self.left.midpoint(self.right),
            self.bottom.midpoint(self.top),
        )
    }

    pub fn corners(self) -> [Point; 4] {
        [
            Point::new(self.left, self.bottom),
            Point::new(self.right, self.bottom),
            Point::new(self.right, self.top),
            Point::new(self.left, self.top),
        ]
    }
}

/// Closed polygons that stand for a path.
#[derive(Clone, Default)]
pub struct Path {
    polygons: Vec<Vec<Point>>,
    pub has_curves: bool,
    /// The fill rule. The other is nonzero winding.
    pub is_even_odd: bool,
}

impl Path {
    pub fn rectangle(bounds: Bounds, matrix: &Matrix) -> Self {
        let mut path = Self::default();
        path.add_rectangle(bounds, matrix);
        path
    }

    /// The sides may be in either order, which sets the direction of winding.
    pub fn add_rectangle(&mut self, bounds: Bounds, matrix: &Matrix) {
        let corners = bounds.corners().map(|p| matrix.transform_point(p.x, p.y));
        self.polygons.push(corners.to_vec());
    }

    pub fn move_to(&mut self, point: Point) {
        self.polygons.push(vec![point]);
    }

    pub fn line_to(&mut self, point: Point) {
        if let Some(polygon) = self.polygons.last_mut() {
            polygon.push(point);
        }
    }

    /// With no `first` control point, the current point is taken.
    pub fn curve_to(&mut self, first: Option<Point>, second: Point, end: Point) {
        let Some(&start) = self.polygons.last().and_then(|polygon| polygon.last()) else {
            return;
        };
        self.has_curves = true;
        let first = first.unwrap_or(start);
        for step in 1..=CURVE_STEPS {
            let t = f32::from(step) / f32::from(CURVE_STEPS);
            let u = 1.0 - t;
            let blend = |a: f32, b: f32, c: f32, d: f32| {
                u * u * (u * a + 3.0 * t * b) + t * t * (3.0 * u * c + t * d)
            };
            self.line_to(Point::new(
                blend(start.x, first.x, second.x, end.x),
                blend(start.y, first.y, second.y, end.y),
            ));
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.polygons.iter().flatten().copied())
    }

    fn edges(&self) -> impl Iterator<Item = (&Point, &Point)> {
        let polygons = self.polygons.iter();
        polygons.flat_map(|polygon| polygon.iter().zip(polygon.iter().cycle().skip(1)))
    }

    /// Whether it fills all of its bounds.
    pub fn is_upright_rectangle(&self) -> bool {
        let is_upright = |(a, b): (&Point, &Point)| (a.x - b.x).abs().min((a.y - b.y).abs()) < 0.01;
        matches!(&self.polygons[..], [polygon] if matches!(polygon.len(), 4 | 5))
            && self.edges().all(is_upright)
    }

    pub fn contains(&self, point: Point) -> bool {
        let mut winding = 0;
        for (a, b) in self.edges() {
            let crosses = (a.y <= point.y) != (b.y <= point.y);
            if crosses && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) {
                winding += if a.y < b.y { 1 } else { -1 };
            }
        }
        if self.is_even_odd {
            winding % 2 != 0
        } else {
            winding != 0
        }
    }
}

/// From the six numbers of a PDF matrix. Any others give the identity.
pub fn matrix(numbers: &[f32]) -> Matrix {
    match *numbers {
        [a, b, c, d, e, f] => Matrix { a, b, c, d, e, f },
        _ => Matrix::identity(),
    }
}
