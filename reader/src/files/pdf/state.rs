//! The part of the graphics state that decides what shows (ISO 32000-1, 8.4).

use pdf_oxide::content::{Matrix, Operator};
use pdf_oxide::object::Object;

use super::canvas::{Colour, Ink, Paint};
use super::geometry::{self, Bounds, Path};
use super::resources::{Cache, Resources};
use super::source::{Source, entry};
use super::text_run::Style;

/// What the components of a fill colour mean.
#[derive(Clone, Copy, PartialEq)]
enum ColourSpace {
    /// Grey, RGB or CMYK, by their number.
    Direct,
    Pattern,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
enum Blend {
    Normal,
    /// Multiply or darken, under which only black hides anything.
    Darken,
    Other,
}

#[derive(Clone)]
pub struct State {
    pub matrix: Matrix,
    pub style: Style,
    pub leading: f32,
    pub line_width: f32,
    /// The bounds of the clipping path.
    pub clip: Bounds,
    /// False when a clipping path or an enclosing group may let less show than is painted.
    is_exact: bool,
    render_mode: u8,
    space: ColourSpace,
    colour: Option<Colour>,
    alpha: f32,
    blend: Blend,
    has_soft_mask: bool,
}

impl State {
    pub fn new(page: Bounds) -> Self {
        Self {
            matrix: Matrix::identity(),
            style: Style::default(),
            leading: 0.0,
            line_width: 1.0,
            clip: page,
            is_exact: true,
            render_mode: 0,
            space: ColourSpace::Direct,
            colour: Some(Colour::BLACK),
            alpha: 1.0,
            blend: Blend::Normal,
            has_soft_mask: false,
        }
    }

    /// Heeds an operator that only sets a parameter, and ignores any other.
    pub fn set(&mut self, operator: &Operator, resources: &Resources, cache: &mut Cache) {
        match *operator {
            Operator::Cm { a, b, c, d, e, f } => {
                self.matrix = geometry::matrix(&[a, b, c, d, e, f]).multiply(&self.matrix);
            }
            Operator::Tf { ref font, size } => {
                self.style.font = cache.font(resources.find("Font", font));
                self.style.size = size;
            }
            Operator::Tc { char_space } => self.style.character_spacing = char_space,
            Operator::Tw { word_space } => self.style.word_spacing = word_space,
            Operator::Tz { scale } => self.style.scale = scale / 100.0,
            Operator::Ts { rise } => self.style.rise = rise,
            Operator::TL { leading } => self.leading = leading,
            Operator::Tr { render } => self.render_mode = render,
            Operator::SetLineWidth { width } => self.line_width = width,
            Operator::SetFillGray { gray } => self.fill_with(ColourSpace::Direct, &[gray]),
            Operator::SetFillRgb { r, g, b } => self.fill_with(ColourSpace::Direct, &[r, g, b]),
            Operator::SetFillCmyk { c, m, y, k } => {
                self.fill_with(ColourSpace::Direct, &[c, m, y, k]);
            }
            Operator::SetFillColorSpace { ref name } => {
                self.fill_with(colour_space(name, resources, cache.source), &[0.0]);
            }
            Operator::SetFillColor { ref components }
            | Operator::SetFillColorN { ref components, .. } => {
                self.fill_with(self.space, components);
            }
            Operator::SetExtGState { ref dict_name } => {
                let parameters = cache.source.resolve(resources.find("ExtGState", dict_name));
                self.set_parameters(&parameters, cache);
            }
            _ => {}
        }
    }

    fn fill_with(&mut self, space: ColourSpace, components: &[f32]) {
        self.space = space;
        self.colour = Colour::of(components).filter(|_| space == ColourSpace::Direct);
    }

    fn set_parameters(&mut self, parameters: &Object, cache: &mut Cache) {
        let source = cache.source;
        self.alpha = source.number(parameters, "ca").unwrap_or(self.alpha);
        self.line_width = source.number(parameters, "LW").unwrap_or(self.line_width);
        if let Some(mode) = source.list(parameters, "BM").first() {
            self.blend = match source.resolve(mode).as_name() {
                Some("Normal" | "Compatible") => Blend::Normal,
                Some("Multiply" | "Darken") => Blend::Darken,
                _ => Blend::Other,
            };
        }
        if let Some(mask) = entry(parameters, "SMask") {
            self.has_soft_mask = mask.as_name() != Some("None");
        }
        if let [font, _] = &source.list(parameters, "Font")[..] {
            self.style.font = cache.font(font);
            self.style.size = source.number(parameters, "Font").unwrap_or(1.0);
        }
    }

    pub fn clip_to(&mut self, path: &Path) {
        self.clip = self.clip.intersection(path.bounds());
        self.is_exact &= path.is_upright_rectangle();
    }

    /// Heeds the rendering modes that make a clipping path of the glyphs just shown.
    pub fn clip_to_text(&mut self) {
        self.is_exact &= self.render_mode < 4;
    }

    /// A form that is drawn translucent stays so, whatever it sets for itself.
    pub fn enter_form(&mut self) {
        self.is_exact = self.is_opaque();
    }

    /// Whether what is painted now replaces what was there.
    pub fn is_opaque(&self) -> bool {
        self.is_solid() && self.blend == Blend::Normal
    }

    fn is_solid(&self) -> bool {
        self.is_exact && self.alpha > 0.98 && !self.has_soft_mask
    }

    pub fn fill(&self) -> Paint {
        let is_black = self.colour.is_some_and(|own| own.looks_like(Colour::BLACK));
        let blackens = self.blend == Blend::Darken && is_black && self.is_solid();
        if blackens || (self.is_opaque() && self.space != ColourSpace::Pattern) {
            Paint::Opaque(self.colour)
        } else {
            Paint::Other
        }
    }

    pub fn ink(&self) -> Ink {
        match (self.render_mode, self.colour) {
            (3, _) => Ink::Invisible,
            (0, _) if self.alpha == 0.0 => Ink::Invisible,
            (0, Some(colour)) if self.blend == Blend::Normal && !self.style.font.is_type_3() => {
                Ink::Solid(colour)
            }
            _ => Ink::Other,
        }
    }
}

fn colour_space(name: &str, resources: &Resources, source: &Source) -> ColourSpace {
    let space = source.resolve(resources.find("ColorSpace", name));
    let family = space.as_array().and_then(|parts| parts.first());
    match family.unwrap_or(&space).as_name().unwrap_or(name) {
        "DeviceGray" | "DeviceRGB" | "DeviceCMYK" | "CalGray" | "CalRGB" | "ICCBased" => {
            ColourSpace::Direct
        }
        "Pattern" => ColourSpace::Pattern,
        _ => ColourSpace::Other,
    }
}
