//! What shows on a PDF page is read, or the page is named.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};

use crate::documents::{read, words};
use crate::support::Project;

pub const FONT: &str = "/Font <</F <</Type/Font /Subtype/Type1 /BaseFont/Helvetica>>>>";
pub const IMAGE: &str =
    "/Subtype/Image /Width 1 /Height 1 /BitsPerComponent 8 /ColorSpace/DeviceGray";

/// A PDF in the making. Its objects are numbered from 3, in the order in which they are added.
#[derive(Default)]
pub struct Pdf {
    objects: Vec<Vec<u8>>,
    pages: Vec<String>,
    /// More entries for the catalog.
    pub catalog: String,
}

impl Pdf {
    /// Returns a reference to it.
    pub fn add(&mut self, object: impl AsRef<[u8]>) -> String {
        self.objects.push(object.as_ref().to_vec());
        format!("{} 0 R", self.objects.len() + 2)
    }

    pub fn stream(&mut self, keys: &str, data: impl AsRef<[u8]>) -> String {
        let head = format!("<<{keys} /Length {}>>\nstream\n", data.as_ref().len());
        self.add([head.as_bytes(), data.as_ref(), b"\nendstream"].concat())
    }

    pub fn form(&mut self, keys: &str, operators: &str) -> String {
        self.stream(
            &format!("/Subtype/Form /BBox [0 0 600 800] {keys}"),
            operators,
        )
    }

    /// Adds a page with more entries for its dictionary and for its resources.
    pub fn page(&mut self, keys: &str, resources: &str, operators: &str) -> &mut Self {
        let contents = self.stream("", operators);
        self.page_of(keys, resources, &contents)
    }

    pub fn page_of(&mut self, keys: &str, resources: &str, contents: &str) -> &mut Self {
        let page = self.add(format!(
            "<</Type/Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents {contents} {keys} \
             /Resources <<{FONT} {resources}>>>>"
        ));
        self.pages.push(page);
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let (kids, count) = (self.pages.join(" "), self.pages.len());
        let catalog = format!("<</Type/Catalog /Pages 2 0 R {}>>", self.catalog);
        let tree = format!("<</Type/Pages /Kids [{kids}] /Count {count}>>");
        let first = [catalog.into_bytes(), tree.into_bytes()];
        let size = self.objects.len() + 3;
        let mut file = b"%PDF-1.6\n".to_vec();
        let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
        for (number, object) in (1..).zip(first.iter().chain(&self.objects)) {
            table += &format!("{:010} 00000 n \n", file.len());
            file.extend(
                [
                    format!("{number} 0 obj\n").as_bytes(),
                    object,
                    b"\nendobj\n",
                ]
                .concat(),
            );
        }
        let start = file.len();
        let trailer = format!("trailer\n<</Size {size} /Root 1 0 R>>\nstartxref\n{start}\n%%EOF\n");
        [file, table.into(), trailer.into()].concat()
    }

    pub fn words(&self) -> String {
        words(&read("a.pdf", &self.bytes()))
    }
}

pub fn line(y: usize, text: &str) -> String {
    format!("BT /F 12 Tf 50 {y} Td ({text}) Tj ET\n")
}

fn packed(operators: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(operators.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// A sound page, and one that is drawn by a sound stream that calls `form`, and then by `second`.
fn two_pages(form: &[u8], second: &[u8]) -> Vec<u8> {
    let mut pdf = Pdf::default();
    let form = pdf.stream(
        "/Subtype/Form /BBox [0 0 600 800] /Filter/FlateDecode",
        form,
    );
    let first = pdf.stream("", line(700, "Oolong") + "q /X Do Q\n");
    let second = pdf.stream("/Filter/FlateDecode", second);
    pdf.page("", "", &line(700, "Assam"))
        .page_of(
            "",
            &format!("/XObject <</X {form}>>"),
            &format!("[{first} {second}]"),
        )
        .bytes()
}

#[test]
fn every_part_of_a_page_is_read_however_much_it_draws() {
    let project = Project::new();
    let long_start = format!("BT {}", "n ".repeat(1_100_000));
    let mut pdf = Pdf::default();
    let form = pdf.form("", &line(600, "Sencha"));
    let operators =
        line(700, "Oolong") + "q /X Do Q\n" + &line(500, "Matcha").replace("BT", &long_start);
    pdf.page("", &format!("/XObject <</X {form}>>"), &operators);
    project.write("site/map.pdf", pdf.bytes());
    project.build(&["site"]);
    for query in ["oolong", "sencha", "matcha", "oolong sencha matcha"] {
        assert_eq!(project.find(query), ["/map.pdf"], "{query}");
    }
}

#[test]
fn forms_are_read_however_many_or_deep_and_wherever_they_are_drawn() {
    let mut pdf = Pdf::default();
    let (mut names, mut calls) = (String::new(), String::new());
    for number in 0..520 {
        let (x, y) = (number % 10 * 55, 780 - number / 10 * 14);
        let text = format!("BT /F 9 Tf {x} {y} Td (lot{number}) Tj ET");
        names += &format!("/X{number} {} ", pdf.form("", &text));
        calls += &format!("/X{number} Do ");
    }
    pdf.page("", &format!("/XObject <<{names}>>"), &calls);
    let mut form = pdf.form("", &line(700, "Innermost"));
    for _ in 0..15 {
        form = pdf.form(
            &format!("/Resources <<{FONT} /XObject <</X {form}>>>>"),
            "/X Do",
        );
    }
    pdf.page("", &format!("/XObject <</X {form}>>"), "/X Do");
    let legend = pdf.form("", &line(600, "Legend"));
    let map = line(700, "Map") + &"1 1 m 9 9 l S\n".repeat(20_000) + "/X Do";
    pdf.page("", &format!("/XObject <</X {legend}>>"), &map);
    let lots: String = (0..520).map(|number| format!("lot{number} ")).collect();
    let sorted = |text: &str| {
        let mut words: Vec<String> = text.split(' ').map(Into::into).collect();
        words.sort();
        words
    };
    assert_eq!(
        sorted(&pdf.words()),
        sorted(&(lots + "Innermost Map Legend"))
    );
}

#[test]
fn a_page_with_one_damaged_part_is_named_and_the_rest_is_read() {
    let lines = (0..300).map(|number| line(600 - number, &format!("Sencha {number}")));
    let (sound, garbled) = (packed(lines.collect::<String>()), [0xff; 60]);
    let short = packed(line(650, "Matcha"));
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 1;
    let junk = format!("BT {} ET\n", ")".repeat(2000)) + &line(500, "Matcha");
    let long_string = packed(line(500, &"tea ".repeat(9000)).replace("12 Tf", "0.02 Tf"));
    for (name, file) in [
        ("stream", two_pages(&short, &garbled)),
        ("form", two_pages(&garbled, &short)),
        ("flipped", two_pages(&short, &flipped)),
        ("cut", two_pages(&short, &sound[..sound.len() / 2])),
        ("junk", two_pages(&short, &packed(junk))),
        ("string", two_pages(&short, &long_string)),
    ] {
        let page = read("a.pdf", &file);
        assert!(words(&page).starts_with("Assam Oolong"), "{name}");
        assert_eq!(page.warnings.len(), 1, "{name}");
        assert!(page.warnings[0].starts_with("part of page 2 is"), "{name}");
    }
    let without_checksum = two_pages(&short, &sound[..sound.len() - 4]);
    assert_eq!(read("a.pdf", &without_checksum).warnings, [""; 0]);
}

#[test]
fn a_page_whose_object_is_zeroed_is_named() {
    let mut pdf = Pdf::default();
    for text in ["Assam", "Oolong", "Sencha"] {
        pdf.page("", "", &line(700, text));
    }
    let sound = String::from_utf8(pdf.bytes()).unwrap();
    // Its content, its dictionary, and only the operators of its content.
    for (from, to) in [
        ("5 0 obj", "6 0 obj"),
        ("6 0 obj", "7 0 obj"),
        ("700 Td (Oo", "6 0 obj"),
    ] {
        let (from, to) = (sound.find(from).unwrap(), sound.find(to).unwrap());
        let mut file = sound.clone().into_bytes();
        file[from..to].fill(0);
        let page = read("a.pdf", &file);
        assert_eq!(words(&page), "Assam Sencha", "{from}");
        assert!(
            page.warnings[0].starts_with("part of page 2 is"),
            "{:?}",
            page.warnings
        );
    }
}

#[test]
fn scanned_pages_are_counted_though_one_has_a_typed_stamp() {
    let mut pdf = Pdf::default();
    let images = format!("/XObject <</I {}>>", pdf.stream(IMAGE, "x"));
    let scan = "q 600 0 0 800 0 0 cm /I Do Q ";
    pdf.page("", &images, &format!("{scan}{}", line(20, "Received")))
        .page("", &images, scan)
        .page(
            "",
            &images,
            &format!("{scan}3 Tr {}", line(700, "Recognised")),
        );
    let warnings = read("a.pdf", &pdf.bytes()).warnings;
    assert!(
        warnings[0].contains("2 of 3 pages, as in a scan (pages 1, 2)"),
        "{warnings:?}"
    );

    let mut book = Pdf::default();
    let images = format!("/XObject <</I {}>>", book.stream(IMAGE, "x"));
    book.page("", &images, &format!("{scan}{}", line(700, "Cover")))
        .page("", "", &line(700, "Assam"))
        .page("", "", &line(700, "Oolong"));
    assert_eq!(read("a.pdf", &book.bytes()).warnings, [""; 0]);
}

#[test]
fn filled_fields_are_read_unless_they_do_not_show() {
    let mut pdf = Pdf::default();
    let parent = pdf.add("<</FT/Tx /V (Inherited)>>");
    let secret = pdf.add("<</FT/Tx /Ff 8192>>");
    let fields = [
        "/FT/Tx /V (Typed)".to_owned(),
        format!("/Parent {parent}"),
        "/FT/Ch /V (c2) /Opt [[(c1) (Green)] [(c2) (Black)]]".to_owned(),
        "/FT/Btn /V /Yes".to_owned(),
        "/FT/Tx /F 2 /V (Hidden)".to_owned(),
        "/FT/Tx /F 32 /V (Printed)".to_owned(),
        format!("/Parent {secret} /V (Password)"),
    ];
    let fields =
        fields.map(|keys| pdf.add(format!("<</Subtype/Widget /Rect [50 50 200 70] {keys}>>")));
    pdf.page(
        &format!("/Annots [{}]", fields.join(" ")),
        "",
        &line(700, "Order"),
    );
    assert_eq!(pdf.words(), "Order Typed Inherited Black");
}
