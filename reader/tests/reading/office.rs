//! What does not show in an office file is not read, and all that does is.

use std::io::{Cursor, Write};

use timra_reader::{Kind, Options, Reader, SiteProfile};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{url, words};

const SCHEMAS: &str = "http://schemas.openxmlformats.org";

/// A part's root element, the markup inside that, and the type of its relationship and content.
struct Part<'a>(&'a str, &'a str, &'a str, &'a str);

/// The words of a package whose first part is the main one. Part N has the ID `rN` in all others.
fn package(name: &str, parts: &[Part]) -> String {
    // Only a workbook must have a certain name.
    let file = |number: usize| match number {
        0 => "workbook.xml".to_owned(),
        _ => format!("{number}.xml"),
    };
    let links = |wanted: &[Part]| {
        let link = |(number, part): (usize, &Part)| {
            let kind = format!("{SCHEMAS}/officeDocument/2006/relationships/{}", part.2);
            format!(
                r#"<Relationship Id="r{number}" Type="{kind}" Target="/xl/{}"/>"#,
                file(number)
            )
        };
        let links: String = wanted.iter().enumerate().map(link).collect();
        format!(
            r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{links}</Relationships>"#
        )
    };
    let namespaces = format!(
        r#"xmlns="{SCHEMAS}/spreadsheetml/2006/main" xmlns:w="{SCHEMAS}/wordprocessingml/2006/main"
        xmlns:p="{SCHEMAS}/presentationml/2006/main" xmlns:a="{SCHEMAS}/drawingml/2006/main"
        xmlns:m="{SCHEMAS}/officeDocument/2006/math" xmlns:v="urn:schemas-microsoft-com:vml"
        xmlns:wp="{SCHEMAS}/drawingml/2006/wordprocessingDrawing"
        xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"
        xmlns:xdr="{SCHEMAS}/drawingml/2006/spreadsheetDrawing"
        xmlns:c="{SCHEMAS}/drawingml/2006/chart" xmlns:r="{SCHEMAS}/officeDocument/2006/relationships""#
    );
    let mut files = vec![("_rels/.rels".to_owned(), links(&parts[..1]))];
    let mut types = String::new();
    for (number, Part(root, markup, _, kind)) in parts.iter().enumerate() {
        files.push((
            format!("xl/{}", file(number)),
            format!("<{root} {namespaces}>{markup}</{root}>"),
        ));
        files.push((format!("xl/_rels/{}.rels", file(number)), links(parts)));
        let kind = format!("application/vnd.openxmlformats-officedocument.{kind}+xml");
        types += &format!(
            r#"<Override PartName="/xl/{}" ContentType="{kind}"/>"#,
            file(number)
        );
    }
    let types = format!(r#"<Types xmlns="{SCHEMAS}/package/2006/content-types">{types}</Types>"#);
    files.push(("[Content_Types].xml".to_owned(), types));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, markup) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(markup.as_bytes()).unwrap();
    }
    let options = Options {
        types: vec![Kind::Word, Kind::PowerPoint, Kind::Excel],
        ..Options::default()
    };
    let bytes = zip.finish().unwrap().into_inner();
    let page = Reader::new(options)
        .unwrap()
        .read(&bytes, &url(name), None)
        .unwrap();
    words(&SiteProfile::default().document(&page)).replace('|', " ")
}

fn paragraph(text: &str) -> String {
    format!("<w:p><w:r><w:t>{text}</w:t></w:r></w:p>")
}

/// A Word file that says "Tea" and then has `body`, with a note, a header and a hidden style.
fn word(body: &str, settings: &str) -> String {
    let body = format!("<w:body>{}{body}</w:body>", paragraph("Tea"));
    let note = format!(r#"<w:footnote w:id="2">{}</w:footnote>"#, paragraph("Leaf"));
    let style =
        r#"<w:style w:type="character" w:styleId="Draft"><w:rPr><w:vanish/></w:rPr></w:style>"#;
    package(
        "a.docx",
        &[
            Part(
                "w:document",
                &body,
                "officeDocument",
                "wordprocessingml.document.main",
            ),
            Part(
                "w:hdr",
                &paragraph("Top"),
                "header",
                "wordprocessingml.header",
            ),
            Part(
                "w:footnotes",
                &note,
                "footnotes",
                "wordprocessingml.footnotes",
            ),
            Part("w:styles", style, "styles", "wordprocessingml.styles"),
            Part(
                "w:settings",
                settings,
                "settings",
                "wordprocessingml.settings",
            ),
        ],
    )
}

#[test]
fn all_that_a_hidden_or_deleted_run_holds_is_left_out() {
    let text_box = format!("<w:txbxContent>{}</w:txbxContent>", paragraph("Leaf"));
    let picture = format!("<w:pict><v:shape><v:textbox>{text_box}</v:textbox></v:shape></w:pict>");
    for markup in [
        r#"[<w:r>@<w:footnoteReference w:id="2"/></w:r>]"#,
        "<m:oMath>[<m:r>@<m:t>Leaf</m:t></m:r>]</m:oMath>",
        &format!("[<w:r>@{picture}</w:r>]"),
    ] {
        for (properties, [before, after], expected) in [
            ("", ["", ""], "Tea Leaf"),
            (r#"<w:vanish w:val="0"/>"#, ["", ""], "Tea Leaf"),
            ("<w:vanish/>", ["", ""], "Tea"),
            (r#"<w:rStyle w:val="Draft"/>"#, ["", ""], "Tea"),
            ("", ["<w:del>", "</w:del>"], "Tea"),
            ("", ["<w:moveFrom>", "</w:moveFrom>"], "Tea"),
        ] {
            let markup = markup.replace('@', &format!("<w:rPr>{properties}</w:rPr>"));
            let markup = markup.replace('[', before).replace(']', after);
            assert_eq!(
                word(&format!("<w:p>{markup}</w:p>"), ""),
                expected,
                "{markup}"
            );
        }
    }
}

#[test]
fn hidden_text_boxes_are_left_out() {
    let text = format!("<w:txbxContent>{}</w:txbxContent>", paragraph("Leaf"));
    for (visibility, hidden, expected) in [("visible", 0, "Tea Leaf"), ("hidden", 1, "Tea")] {
        let old = format!(
            r#"<w:pict><v:shape style="width:9pt; visibility: {visibility}">
            <v:textbox>{text}</v:textbox></v:shape></w:pict>"#
        );
        let new = format!(
            r#"<w:drawing><wp:anchor><wp:docPr id="1" hidden="{hidden}"/><a:graphic><a:graphicData>
            <wps:wsp><wps:txbx>{text}</wps:txbx></wps:wsp></a:graphicData></a:graphic></wp:anchor></w:drawing>"#
        );
        for shape in [old, new] {
            assert_eq!(
                word(&format!("<w:p><w:r>{shape}</w:r></w:p>"), ""),
                expected,
                "{shape}"
            );
        }
    }
}

#[test]
fn a_header_is_read_only_when_it_is_switched_on() {
    for (kind, in_section, in_settings, expected) in [
        ("default", "", "", "Tea Top"),
        ("first", "", "", "Tea"),
        ("first", "<w:titlePg/>", "", "Tea Top"),
        ("even", "", "", "Tea"),
        ("even", "", "<w:evenAndOddHeaders/>", "Tea Top"),
    ] {
        let section = format!(
            r#"<w:sectPr><w:headerReference w:type="{kind}" r:id="r1"/>{in_section}</w:sectPr>"#
        );
        assert_eq!(word(&section, in_settings), expected, "{section}");
    }
}

/// A shape of a slide or a sheet, by the prefix of its elements.
fn shape(prefix: &str, hidden: u8, text: &str) -> String {
    let shape = r#"<@:sp><@:nvSpPr><@:cNvPr id="2" name="" hidden="?"/></@:nvSpPr>
        <@:txBody><a:p><a:r><a:t>TEXT</a:t></a:r></a:p></@:txBody></@:sp>"#;
    shape
        .replace('@', prefix)
        .replace('?', &hidden.to_string())
        .replace("TEXT", text)
}

#[test]
fn hidden_shapes_and_groups_of_a_slide_are_left_out() {
    let slide = format!(
        r#"<p:cSld><p:spTree>{}{}<p:grpSp><p:nvGrpSpPr><p:cNvPr id="3" name="" hidden="1"/></p:nvGrpSpPr>
        {}</p:grpSp></p:spTree></p:cSld>"#,
        shape("p", 0, "Tea"),
        shape("p", 1, "Lone"),
        shape("p", 0, "Grouped")
    );
    let list = r#"<p:sldIdLst><p:sldId id="256" r:id="r1"/></p:sldIdLst>"#;
    let parts = [
        Part(
            "p:presentation",
            list,
            "officeDocument",
            "presentationml.presentation.main",
        ),
        Part("p:sld", &slide, "slide", "presentationml.slide"),
    ];
    assert_eq!(package("a.pptx", &parts), "Tea");
}

#[test]
fn every_visible_cell_of_a_long_sheet_is_read_and_no_other() {
    let row = |number: usize, keys: &str, texts: &[&str]| {
        let cell = |(column, text)| {
            format!(r#"<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>"#)
        };
        format!(
            r#"<row r="{number}" {keys}>{}</row>"#,
            ('A'..).zip(texts).map(cell).collect::<String>()
        )
    };
    let mut rows = row(1, "", &["Tea", "Cost", "Margin", "Leaf"])
        + &row(2, r#"hidden="true""#, &["Withdrawn"])
        + &row(3, "", &["", "Merged", "", "Overlaid"]);
    rows.extend((4..10_104).map(|number| row(number, "", &["lot"])));
    let sheet = format!(
        r#"<cols><col min="2" max="3" hidden="1"/></cols><sheetData>{rows}</sheetData>
        <mergeCells><mergeCell ref="B3:D3"/></mergeCells><drawing r:id="r2"/>"#
    );
    let chart = |hidden: u8, id: &str| {
        format!(
            r#"<xdr:graphicFrame><xdr:nvGraphicFramePr><xdr:cNvPr id="4" name="" hidden="{hidden}"/>
            </xdr:nvGraphicFramePr><a:graphic><a:graphicData><c:chart r:id="{id}"/></a:graphicData>
            </a:graphic></xdr:graphicFrame>"#
        )
    };
    let drawing = [
        shape("xdr", 0, "Box"),
        shape("xdr", 1, "Aside"),
        chart(0, "r3"),
        chart(1, "r4"),
    ]
    .map(|shape| format!("<xdr:twoCellAnchor>{shape}</xdr:twoCellAnchor>"))
    .concat();
    let [sales, losses] = ["Sales", "Losses"].map(|title| {
        format!("<c:chart><c:title><c:tx><c:rich><a:p><a:r><a:t>{title}</a:t></a:r></a:p></c:rich></c:tx></c:title></c:chart>")
    });
    let list = r#"<sheets><sheet name="Prices" sheetId="1" r:id="r1"/></sheets>"#;
    let parts = [
        Part(
            "workbook",
            list,
            "officeDocument",
            "spreadsheetml.sheet.main",
        ),
        Part("worksheet", &sheet, "worksheet", "spreadsheetml.worksheet"),
        Part("xdr:wsDr", &drawing, "drawing", "drawing"),
        Part("c:chartSpace", &sales, "chart", "drawingml.chart"),
        Part("c:chartSpace", &losses, "chart", "drawingml.chart"),
    ];
    let words = package("a.xlsx", &parts);
    assert_eq!(
        words.replace("lot ", ""),
        "Prices Tea Leaf Merged Box Sales"
    );
    assert_eq!(words.matches("lot ").count(), 10_100);
}
