//! Joined and split forms, symbols, and other spellings of a word.

use crate::support::{Site, page, pages};

/// `query` finds only the page with `text`, marks `marked` in it, and calls no word missing.
#[track_caller]
fn assert_finds(language: &str, text: &str, query: &str, marked: &str) {
    let site = Site::new(&pages(language, &[text, "zzz"]));
    let result = site.search(query);
    assert_eq!(site.find(query), "a", "{query}");
    assert_eq!(
        result["hits"][0]["missing"].as_array().unwrap().len(),
        0,
        "{query}"
    );
    assert!(result["correction"].is_null(), "{query}: {result}");
    let excerpt = site.excerpt(query);
    assert!(excerpt.contains(marked), "{query}: {excerpt}");
}

/// Each form finds the pages of all, with and without a sign, and none lacks a word.
#[track_caller]
fn assert_meet(language: &str, forms: &[&str]) {
    let texts = Vec::from_iter(forms.iter().map(|form| format!("kiwi {form} plum")));
    let site = Site::new(&pages(
        language,
        &Vec::from_iter(texts.iter().map(String::as_str)),
    ));
    for form in forms {
        for query in [form.to_string(), format!("plum {form} kiwi ")] {
            let result = site.search(&query);
            let hits = result["hits"].as_array().unwrap();
            assert_eq!(hits.len(), forms.len(), "{query}: {result}");
            for hit in hits {
                assert_eq!(
                    hit["missing"].as_array().unwrap().len(),
                    0,
                    "{query}: {hit}"
                );
                let mut parts = hit["excerpt"].as_array().unwrap().iter();
                let is_form = |text: &str| !matches!(text, "kiwi" | "plum");
                assert!(
                    parts.any(|it| it["match"] == true && is_form(it["text"].as_str().unwrap())),
                    "{query}: {hit}"
                );
            }
        }
        if !form.contains(' ') {
            let query = format!("+kiwi +{form} ");
            assert_eq!(site.search(&query)["total"], forms.len(), "{query}");
            assert_eq!(site.find(&format!("+kiwi -{form} ")), "", "{form}");
        }
    }
}

#[test]
fn joined_and_split_forms_meet_on_a_site_that_has_them_all() {
    assert_meet("en", &["daycare", "day care", "day-care"]);
    assert_meet("en", &["signin", "sign in", "sign-in"]);
    assert_meet("en", &["ebook", "e-book"]);
    assert_meet("en", &["330ml", "330 ml"]);
    assert_meet("en", &["5kg", "5 kg"]);
    assert_meet("en", &["CHEM101", "CHEM 101", "CHEM-101"]);
    assert_meet("en", &["M.Sc.", "MSc"]);
    assert_meet("en", &["U.S.A.", "USA"]);
    assert_meet("vi", &["TP.HCM", "TPHCM", "TP HCM"]);
    assert_meet("fa", &["خانه\u{200c}ها", "خانهها", "خانه ها"]);
}

#[test]
fn numbers_meet_however_they_are_grouped() {
    assert_meet(
        "en",
        &[
            "1,250,000",
            "1250000",
            "1.250.000",
            "1 250 000",
            "1\u{202f}250\u{202f}000",
        ],
    );
    assert_meet(
        "vi",
        &["0912 345 678", "0912345678", "0912.345.678", "091-234-5678"],
    );
    assert_meet("vi", &["03/2027", "3/2027"]);
    assert_finds(
        "en",
        "Ring +1 (415) 555-0199 now",
        "4155550199",
        "[555]-[0199]",
    );
    assert_finds("en", "It costs $12,500.75 net", "12500 ", "[500.75]");
    let site = Site::new(&pages("en", &["1, 2 and 0.125", "12 125"]));
    assert_eq!(site.find("12 "), "b");
    assert_eq!(site.find("125 "), "b");
}

#[test]
fn split_words_find_the_whole_one() {
    assert_finds(
        "en",
        "Our bookshelf is full",
        "full book shelf",
        "[bookshelf]",
    );
    assert_finds("en", "Send an email", "e-mail", "[email]");
    assert_finds("en", "An M.Sc. takes a year", "msc", "[M.Sc]");
    let site = Site::new(&pages(
        "en",
        &["Take care. Free entry", "carefree", "care free"],
    ));
    assert_eq!(site.find("carefree "), "b c");
    let site = Site::new(&pages("en", &["no table", "notable"]));
    assert_eq!(site.find("notable "), "b");
}

#[test]
fn two_words_prefer_themselves_to_a_name_that_joins_them() {
    let site = Site::new(&[
        page("name", "Parser", ": readfile(path)\nParses it."),
        page("words", "Read a file", "Open the file and read it."),
    ]);
    assert_eq!(site.find("read file "), "words name");
}

#[test]
fn parts_find_their_compound() {
    assert_finds("de", "Ein Wollmantel", "Mantel", "[Wollmantel]");
    assert_finds("de", "Eine Kaffeetasse", "Tassen", "[Kaffeetasse]");
    assert_finds("de", "Die Arbeitszeit", "Arbeit ", "[Arbeitszeit]");
    assert_finds("nl", "De fietsenstalling", "stalling", "[fietsenstalling]");
    assert_finds("sv", "En regnjacka", "jacka", "[regnjacka]");
    let site = Site::new(&pages(
        "de",
        &["Die Haustür", "Eine Tür", "Ein Haus", "verstehen", "stehen"],
    ));
    assert_eq!(site.find("Tür "), "b a");
    assert_eq!(site.find("Haus "), "c a");
    assert_eq!(site.find("stehen "), "e");
    assert_eq!(
        Site::new(&pages("en", &["carpet", "car pet"])).find("pet "),
        "b"
    );
}

#[test]
fn symbols_count_where_the_site_has_them() {
    for symbol in ["===", "??=", "+=", "->>", "?.", "☕", "👍🏽", "€"] {
        let text = format!("Use ({symbol}) here");
        assert_finds("en", &text, symbol, &format!("[{symbol}]"));
    }
    for (name, plain) in [("$props", "props"), ("@import", "import"), (".NET", "net")] {
        let texts = [
            format!("The {plain}"),
            format!("Start with {name} and go on"),
        ];
        let site = Site::new(&pages("en", &[&texts[0], &texts[1]]));
        assert_eq!(site.find(name), "b a", "{name}");
    }
    let site = Site::new(&[
        page("a", "Remainder (%)", "salt & pepper ..... x => y"),
        page("b", "B", "salt % pepper"),
    ]);
    assert_eq!(site.find("%"), "a");
    assert_eq!(site.find("....."), "");
    assert_eq!(site.find_set("\"salt pepper\""), "a b");
    assert_eq!(site.find("salt -🍋 +x"), "a");
    assert_eq!(
        site.search("salt & pepper ?!")["hits"][1]["missing"]
            .as_array()
            .unwrap()
            .len(),
        0
    );
}

#[test]
fn spellings_of_one_word_are_one() {
    for forms in [
        ["colours", "color"],
        ["centre", "centers"],
        ["analysed", "analyze"],
        ["authorisation", "authorizations"],
        ["Schröder", "Schroeder"],
        ["O’Neil", "ONeil"],
        ["donʼt", "don't"],
    ] {
        assert_meet("en", &forms);
    }
    assert_meet("de", &["Größe", "Groesse"]);
    assert_meet("fa", &["یک", "يك"]);
    assert_meet("fa", &["۱۴۰۵", "١٤٠٥", "1405"]);
    assert_meet("ja", &["ミカン", "みかん"]);
    assert_meet("zh", &["电话号码", "電話號碼"]);
    assert_finds("en", "Our favourite", "favorites", "[favourite]");
    assert_finds("en", "Our neighbor", "neighbour", "[neighbor]");
    assert_finds("de", "Herr Jaeger", "Jäger", "[Jaeger]");
    assert_finds("da", "Til Århus", "aarhus", "[Århus]");
    assert_finds("zh", "这是电话", "電話", "[电话]");
    let site = Site::new(&pages("en", &["four guest literal", "gust litre", "for"]));
    assert_eq!(site.find("gust "), "b");
    assert_eq!(site.find("four "), "a");
}
