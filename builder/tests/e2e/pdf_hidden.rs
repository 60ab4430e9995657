//! Text that does not show on a PDF page is not read.

use crate::documents::{fixture, read, words};
use crate::pdf_pages::{IMAGE, Pdf, line};

/// Covers the line at 600.
const BOX: &str = "45 596 200 16 re";

/// The words of a page that says "Tea", and then draws `operators` with "Leaf" in place of `@`.
fn page(keys: &str, operators: &str) -> String {
    let mut pdf = Pdf::default();
    let image = pdf.stream(IMAGE, "x");
    let cover = pdf.form("", &format!("/Solid gs {BOX} f"));
    let text = pdf.form("", &line(600, "Leaf"));
    let resources = format!(
        "/XObject <</Image {image} /Cover {cover} /Text {text}>> \
         /ExtGState <</Half <</ca 0.5>> /Solid <</ca 1>> /Multiply <</BM/Multiply>>>>"
    );
    let operators = line(700, "Tea") + &operators.replace('@', &line(600, "Leaf"));
    let annotation = pdf.add(format!("<<{}>>", keys.replace("COVER", &cover)));
    pdf.page(&format!("/Annots [{annotation}]"), &resources, &operators)
        .words()
}

#[test]
fn text_that_is_covered_or_has_no_contrast_is_left_out() {
    for operators in [
        "@ BOX f",
        "@ 1 g BOX f",
        "@ 0 1 1 0 k BOX B",
        "@ 45 596 m 245 596 l 245 612 l 45 612 l f*",
        "@ 45 596 m 245 596 l 255 596 255 612 245 612 c 45 612 l f",
        "@ 45 596 14 16 re 300 300 9 9 re f 59 596 90 16 re f",
        "@ 0 2 -2 0 245 596 cm 0 0 8 100 re f",
        "@ /Cover Do",
        "/Text Do BOX f",
        "@ /Multiply gs BOX f",
        "@ 200 0 0 16 45 596 cm /Image Do",
        "BOX f @",
        "1 0 0 rg BOX f 0 1 1 0 k @",
        "1 g @",
        "3 Tr @",
        "0 0 9 9 re W n @",
        "1 0 0 1 0 700 cm 0 0 600 800 re W n 1 0 0 1 0 -700 cm @",
        "/Span <</ActualText (Leaf)>> BDC @ EMC BOX f",
    ] {
        assert_eq!(
            page("", &operators.replace("BOX", BOX)),
            "Tea",
            "{operators}"
        );
    }
}

#[test]
fn text_that_shows_through_or_over_a_shape_is_read() {
    for operators in [
        "q 0.8 g BOX f Q @",
        "BOX f 1 g @",
        "q 20 w 45 604 m 245 604 l S Q 1 g @",
        "q 200 0 0 16 45 596 cm /Image Do Q 1 g @",
        "@ BOX S",
        "@ /Half gs BOX f",
        "@ /Half gs /Cover Do",
        "@ /Multiply gs 1 1 0 rg BOX f",
        "@ 45 603 200 1 re f 45 598 200 1 re f",
        "@ 40 590 210 30 re BOX f*",
        "@ 0 0 9 9 re W n BOX f",
        "@ q 1 g BOX f Q @",
    ] {
        assert_eq!(
            page("", &operators.replace("BOX", BOX)),
            "Tea Leaf",
            "{operators}"
        );
    }
}

#[test]
fn only_the_covered_word_of_a_line_goes_and_what_is_typed_over_it_stays() {
    // In Helvetica at 12 points, "Smith" runs from 76 to 107.
    let covered = line(600, "Paid Smith today") + "q 1 g 76 596 33 16 re f Q ";
    assert_eq!(page("", &covered), "Tea Paid today");
    let retyped = covered + "BT /F 12 Tf 77 600 Td (Lane) Tj ET";
    assert_eq!(page("", &retyped), "Tea Paid Lane today");
}

#[test]
fn the_text_layer_of_a_scan_is_read_except_under_a_box() {
    let scan = "q 600 0 0 650 0 0 cm /Image Do Q";
    for (operators, expected) in [
        (format!("{scan} 3 Tr @"), "Tea Leaf"),
        (format!("3 Tr @ {scan}"), "Tea Leaf"),
        (format!("@ {scan}"), "Tea Leaf"),
        (format!("3 Tr @ 1 g 0 0 600 650 re f {scan}"), "Tea Leaf"),
        (format!("{scan} 3 Tr @ {BOX} f"), "Tea"),
        (format!("{scan} {BOX} f 3 Tr @"), "Tea"),
    ] {
        assert_eq!(page("", &operators), expected, "{operators}");
    }
}

#[test]
fn annotations_cover_text_and_their_comments_are_left_out() {
    for (keys, expected) in [
        ("/Subtype/Redact", "Tea"),
        (
            "/Subtype/Redact /QuadPoints [200 612 240 612 200 596 240 596]",
            "Tea Leaf",
        ),
        ("/Subtype/Square /IC [0]", "Tea"),
        ("/Subtype/Square /IC [0] /CA 0.4", "Tea Leaf"),
        ("/Subtype/Square /IC [0] /F 2", "Tea Leaf"),
        ("/Subtype/Square /C [1 0 0]", "Tea Leaf"),
        (
            "/Subtype/Square /Rect [0 0 600 800] /AP <</N COVER>>",
            "Tea",
        ),
        (
            "/Subtype/Highlight /C [1 1 0] /Contents (Remark)",
            "Tea Leaf",
        ),
        ("/Subtype/Highlight /C [0 0 0]", "Tea"),
        ("/Subtype/FreeText /Contents (Remark)", "Tea Leaf"),
        ("/Subtype/Stamp /Contents (Remark)", "Tea Leaf"),
        ("/Subtype/Text /Contents (Remark)", "Tea Leaf"),
    ] {
        let rectangle = if keys.contains("/Rect") {
            ""
        } else {
            "/Rect [45 596 245 612]"
        };
        assert_eq!(
            page(&format!("{keys} {rectangle}"), "@"),
            expected,
            "{keys}"
        );
    }
}

#[test]
fn the_part_of_a_line_outside_the_crop_box_is_left_out() {
    let mut pdf = Pdf::default();
    let operators = line(600, "Paid Smith today") + &line(100, "Footer");
    pdf.page("/CropBox [0 400 76 800]", "", &operators);
    assert_eq!(pdf.words(), "Paid");
}

#[test]
fn text_with_no_opacity_is_left_out() {
    let mut pdf = Pdf::default();
    let operators = line(700, "Tea") + "/Clear gs " + &line(600, "Leaf");
    pdf.page("", "/ExtGState <</Clear <</ca 0>>>>", &operators);
    assert_eq!(pdf.words(), "Tea");
}

#[test]
fn layers_that_are_off_are_left_out_whatever_their_names() {
    let mut pdf = Pdf::default();
    let [on, off] = [(); 2].map(|()| pdf.add("<</Type/OCG /Name (Layer)>>"));
    pdf.catalog = format!("/OCProperties <</OCGs [{on} {off}] /D <</OFF [{off}]>>>>");
    let both = pdf.add(format!("<</Type/OCMD /P/AllOn /OCGs [{on} {off}]>>"));
    let not_off = pdf.add(format!("<</Type/OCMD /VE [/Not {off}]>>"));
    let form = pdf.form(&format!("/OC {off}"), &line(400, "Form"));
    let resources = format!(
        "/XObject <</X {form}>> /Properties <</On {on} /Off {off} /Both {both} /NotOff {not_off}>>"
    );
    let within = |layer: &str, operators: String| format!("/OC /{layer} BDC {operators} EMC ");
    let operators = [
        within("On", line(700, "Tea")),
        within("Off", within("On", line(700, "Coffee")) + BOX + " f"),
        within("Both", line(500, "Both")),
        within("NotOff", line(600, "Leaf")),
    ];
    pdf.page("", &resources, &(operators.concat() + "/X Do"));
    assert_eq!(pdf.words(), "Tea Leaf");
}

#[test]
fn a_file_that_is_encrypted_without_a_password_hides_the_same() {
    assert_eq!(
        words(&read("a.pdf", &fixture("restricted.pdf"))),
        "Paid today"
    );
}
