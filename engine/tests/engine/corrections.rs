//! What is corrected, what is only suggested, and what is left alone.

use timra_engine::search::Request;

use crate::support::{Site, pages, request};

/// `=` and the correction, `?` and the suggestion, or nothing.
fn check(site: &Site, cases: &[(&str, &str)]) {
    for (query, expected) in cases {
        let result = site.search(query);
        let said = [("=", "correction"), ("?", "suggestion")]
            .map(|(sign, field)| result[field].as_str().map(|text| format!("{sign}{text}")));
        let said: String = said.into_iter().flatten().collect();
        assert_eq!(said, *expected, "{query}");
    }
}

#[test]
fn digits_and_codes_never_change() {
    let texts = ["The X300 and CHEM101", "See int4range", "Python pumps"];
    let cases = [
        ("X400", ""),
        ("Y300", ""),
        ("CHEM102", ""),
        ("CHEF101", ""),
        ("python3", ""),
        ("int8range", ""),
        ("int4rnage", "=int4range"),
    ];
    check(&Site::new(&pages("en", &texts)), &cases);
}

#[test]
fn a_real_word_is_never_replaced() {
    let texts = ["Rest dough overnight", "Warm ovens", "Call setTimer or get"];
    let cases = [
        ("best dough", "?rest dough"),
        ("best ovens", ""),
        ("cough overnight", "?dough overnight"),
        ("worm ", "?warm "),
        ("getTimer", "?setTimer"),
        ("setTiimer", "=setTimer"),
        ("rezt dough", "=rest dough"),
    ];
    check(&Site::new(&pages("en", &texts)), &cases);
    let site = Site::new(&pages("vi", &["Bánh mì Sài Gòn"]));
    check(&site, &[("bánh mì ngon ", ""), ("bnah mì", "=banh mì")]);
    let site = Site::new(&pages("de", &["Die Maus im Garten"]));
    check(&site, &[("haus ", "?maus "), ("gatren", "=garten")]);
}

#[test]
fn a_name_is_replaced_only_by_the_whole_name() {
    let texts = ["Ilka Brandt met Tomek Varga", "Radek came"];
    let cases = [
        ("Ilko Brandt", "=Ilka Brandt"),
        ("Ilko Varga", "?Ilka Varga"),
        ("ilko zubrin", "?ilka zubrin"),
        ("Radko Zubrin", ""),
        ("Radik Varga", ""),
        ("Zadek", "?radek"),
    ];
    check(&Site::new(&pages("en", &texts)), &cases);
}

#[test]
fn a_word_is_split_only_into_words_that_stand_side_by_side() {
    let texts = [
        "Free child care, a 330 ml can, and ART 120",
        "Childcar seats for ART121. The log is landed in a box. It is land",
    ];
    let cases = [
        ("freechild", "=free child"),
        ("330ml", "=330 ml"),
        ("ART120", "=ART 120"),
        ("can OR freechild", "=can OR \"free child\""),
        ("+ART120", "=+\"ART 120\""),
        ("art -ART120 ", "=art -\"ART 120\" "),
        ("+freechild ", "=+\"free child\" "),
        ("\"ART120\"", ""),
        ("+ART122", ""),
        ("freecare", ""),
        ("island ", ""),
    ];
    let site = Site::new(&pages("en", &texts));
    check(&site, &cases);
    assert_eq!(site.find("+ART120"), "a");
    assert_eq!(site.find("free OR seats -ART120 "), "b");
    let site = Site::new(&pages("vi", &["Ký túc xá có trạm y tế", "Ho an"]));
    let cases = [
        ("kytucxa", "=ky tuc xa"),
        ("Trạmytế", "=Trạm y tế"),
        ("xatuc", ""),
        ("hoan ", ""),
    ];
    check(&site, &cases);
}

#[test]
fn only_a_misprint_among_rare_words_costs_more_downloads() {
    let mut texts = vec!["Steep the leaves in a kettle"; 8];
    texts.push("A ketle, a sheep and a samovar");
    let site = Site::new(&pages("en", &texts));
    check(&site, &[("ketle", "?kettle"), ("+ketle", "")]);
    assert_eq!(site.find("ketle"), "i");
    for rare in ["sheep", "samovar"] {
        let files = site.visit(request(rare)).trips.concat();
        assert!(!files.iter().any(|it| it.starts_with(['s', 'l'])), "{rare}");
    }
}

#[test]
fn a_verbatim_search_only_suggests() {
    let site = Site::new(&pages("en", &["A copper kettle"]));
    let verbatim = Request {
        is_verbatim: true,
        ..request("copper ketlte")
    };
    let result = site.visit(verbatim).result;
    assert!(result["correction"].is_null());
    assert_eq!(result["suggestion"], "copper kettle");
    assert_eq!(result["hits"][0]["missing"][0], "ketlte");
}

#[test]
fn keystrokes_are_told_from_codes_and_english() {
    let mut documents = pages("en", &["Tables", "Lamps"]);
    documents.extend(pages("vi", &["", "", "Bàn chải, cò và ã"]).pop());
    let cases = [
        ("chair ", "?chai "),
        ("CO2 ", ""),
        ("a4 ", ""),
        ("banf chair ", "=bàn chải "),
        ("banf ghees ", "=bàn ghế "),
    ];
    check(&Site::new(&documents), &cases);
    let mut documents = pages("vi", &["Ghi chú", "Chú ý"]);
    documents.extend(pages("en", &["", "", "Chu wrote"]).pop());
    check(&Site::new(&documents), &[("ghi chus", "=ghi chú")]);
}
