//! Writes a second PDF, whose pages have only the visible text of pages in the first.
//!
//! The library merges text that overlaps, so hidden glyphs cannot be taken out of its words
//! afterwards. Read from this file, they never reach it.

use std::fmt::Write;
use std::rc::Rc;

use foldhash::HashMap;
use pdf_oxide::object::{Object, ObjectRef};
use pdf_oxide::writer::ObjectSerializer as Writer;

use super::geometry::Bounds;
use super::source::Source;
use super::text_run::{Font, Glyph, Run};

const CATALOG: u32 = 1;
const PAGE_TREE: u32 = 2;

/// A run, and for each of its glyphs whether it shows.
pub type Shown<'a> = (&'a Run, Vec<bool>);

pub struct Redrawn {
    /// Numbered from 1.
    objects: Vec<Object>,
    pages: Vec<Object>,
    /// The new number of each object of the source that is needed.
    numbers: HashMap<ObjectRef, u32>,
    to_copy: Vec<(ObjectRef, u32)>,
}

impl Redrawn {
    pub fn new() -> Self {
        Self {
            objects: vec![Object::Null; PAGE_TREE as usize],
            pages: Vec::new(),
            numbers: HashMap::default(),
            to_copy: Vec::new(),
        }
    }

    /// Returns the index of the new page.
    pub fn add_page(&mut self, runs: &[Shown], bounds: Bounds, rotation: i32) -> usize {
        let mut names: HashMap<*const Font, String> = HashMap::default();
        let mut fonts = Vec::new();
        // In large content the library heeds only the marks that are inside a text object.
        let mut content = "BT\n".to_owned();
        let share_replacement = |a: &Shown, b: &Shown| match (&a.0.replacement, &b.0.replacement) {
            (Some(a), Some(b)) => Rc::ptr_eq(a, b),
            _ => false,
        };
        for span in runs.chunk_by(share_replacement) {
            // The replacement would give away the glyphs that are hidden.
            let is_whole = span.iter().all(|(_, shows)| !shows.contains(&false));
            let replacement = span[0].0.replacement.as_ref().filter(|_| is_whole);
            if let Some(text) = replacement {
                content += &format!("/Span <</ActualText <{}>>> BDC\n", hex(text));
            }
            for (run, shows) in span {
                let font = &run.style.font;
                let name = names.entry(Rc::as_ptr(font)).or_insert_with(|| {
                    let name = format!("F{}", fonts.len());
                    fonts.push((name.clone(), self.font(font)));
                    name
                });
                let mut rest = &run.glyphs[..];
                for stretch in shows.chunk_by(|a, b| a == b) {
                    let glyphs;
                    (glyphs, rest) = rest.split_at(stretch.len());
                    if stretch[0] {
                        content += &operators(run, glyphs, name);
                    }
                }
            }
            if replacement.is_some() {
                content += "EMC\n";
            }
        }
        let contents = self.add(Object::Stream {
            dict: Default::default(),
            data: (content + "ET").into(),
        });
        let fonts = Object::Dictionary(fonts.into_iter().collect());
        let sides = [bounds.left, bounds.bottom, bounds.right, bounds.top];
        let page = self.add(Writer::dict(vec![
            ("Type", Writer::name("Page")),
            ("Parent", reference(PAGE_TREE)),
            (
                "MediaBox",
                Object::Array(sides.map(|side| Object::Real(side.into())).to_vec()),
            ),
            ("Rotate", Object::Integer(rotation.into())),
            ("Resources", Writer::dict(vec![("Font", fonts)])),
            ("Contents", reference(contents)),
        ]));
        self.pages.push(reference(page));
        self.pages.len() - 1
    }

    /// The file, if it has a page.
    pub fn finish(mut self, source: &Source) -> Option<Vec<u8>> {
        if self.pages.is_empty() {
            return None;
        }
        while let Some((id, number)) = self.to_copy.pop() {
            self.objects[number as usize - 1] = self.renumbered(source.decrypted(id));
        }
        self.objects[CATALOG as usize - 1] = Writer::dict(vec![
            ("Type", Writer::name("Catalog")),
            ("Pages", reference(PAGE_TREE)),
        ]);
        self.objects[PAGE_TREE as usize - 1] = Writer::dict(vec![
            ("Type", Writer::name("Pages")),
            ("Count", Object::Integer(self.pages.len() as i64)),
            ("Kids", Object::Array(self.pages)),
        ]);
        let size = self.objects.len() + 1;
        let mut file = b"%PDF-1.7\n".to_vec();
        let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
        for (number, object) in (1..).zip(self.objects) {
            table += &format!("{:010} 00000 n \n", file.len());
            file.extend(Writer::compact().serialize_indirect(number, 0, &object));
        }
        let start = file.len();
        table += &format!("trailer\n<</Size {size} /Root {CATALOG} 0 R>>\n");
        file.extend(format!("{table}startxref\n{start}\n%%EOF\n").bytes());
        Some(file)
    }

    /// Always a reference, since the library takes direct fonts of one name for one font.
    fn font(&mut self, font: &Font) -> Object {
        match self.renumbered(font.object.clone()) {
            direct @ Object::Dictionary(_) => reference(self.add(direct)),
            other => other,
        }
    }

    fn add(&mut self, object: Object) -> u32 {
        self.objects.push(object);
        self.objects.len() as u32
    }

    /// An object of the source, made to refer to copies in this file.
    fn renumbered(&mut self, mut object: Object) -> Object {
        self.renumber(&mut object);
        object
    }

    fn renumber(&mut self, object: &mut Object) {
        match object {
            Object::Reference(id) => {
                if !self.numbers.contains_key(id) {
                    let number = self.add(Object::Null);
                    self.numbers.insert(*id, number);
                    self.to_copy.push((*id, number));
                }
                *object = reference(self.numbers[id]);
            }
            Object::Array(items) => items.iter_mut().for_each(|item| self.renumber(item)),
            Object::Dictionary(dict) | Object::Stream { dict, .. } => {
                // Decryption changes a length, and a Type 3 font may list all its page's images.
                dict.retain(|key, _| key != "Length" && key != "Resources");
                dict.values_mut().for_each(|value| self.renumber(value));
            }
            _ => {}
        }
    }
}

fn reference(number: u32) -> Object {
    Writer::reference(number, 0)
}

/// Operators that show neighbouring glyphs of a run, whatever the state before them.
fn operators(run: &Run, glyphs: &[Glyph], font: &str) -> String {
    let style = &run.style;
    let m = style.shift(glyphs[0].offset).multiply(&run.matrix);
    let mut text = format!(
        "/{font} {} Tf {} Tc {} Tw {} Tz {} Ts {} {} {} {} {} {} Tm [",
        style.size,
        style.character_spacing,
        style.word_spacing,
        style.scale * 100.0,
        style.rise,
        m.a,
        m.b,
        m.c,
        m.d,
        m.e,
        m.f
    );
    for (index, string) in glyphs
        .chunk_by(|_, next| next.adjustment == 0.0)
        .enumerate()
    {
        if index > 0 {
            text += &string[0].adjustment.to_string();
        }
        let bytes = string[0].bytes.start..string[string.len() - 1].bytes.end;
        text += &format!("<{}>", hex(&run.bytes[bytes]));
    }
    text + "] TJ\n"
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut text, byte| {
        // Writing to a string cannot fail.
        let _ = write!(text, "{byte:02x}");
        text
    })
}
