//! Finding a word that was typed otherwise than it is written.

use proptest::prelude::*;
use timra_engine::search::Request;
use timra_engine::write::Settings;

use crate::support::{Site, TINY, names, page, pages, request, seeded, word};

#[test]
fn other_forms_of_a_word_match_even_if_the_site_lacks_the_typed_one() {
    let site = Site::new(&pages(
        "en",
        &["She runs daily", "Running shoes", "A rung of the ladder"],
    ));
    assert_eq!(site.find("running "), "b a");
    let site = Site::new(&pages("en", &["Vacuum the table", "A vacation"]));
    assert_eq!(site.find("vacuumed"), "a");
    assert!(site.search("vacuumed")["correction"].is_null());
    assert_eq!(
        Site::new(&pages("fr", &["Les écoles ferment", "Un écolier"])).find("l'école "),
        "a"
    );
    assert_eq!(
        Site::new(&pages("de", &["Alte Häuser", "Ein Baum"])).find("Hauses "),
        "a"
    );
    assert_eq!(
        Site::new(&pages("ru", &["Новые книги", "Старый дом"])).find("книгами"),
        "a"
    );
}

#[test]
fn a_stop_word_is_no_form_of_another_word() {
    let texts = ["It does what it can, and will", "A doe", "Canned peas"];
    let site = Site::new(&pages("en", &texts));
    assert_eq!(site.find("Doe "), "b");
    assert_eq!(site.find("does "), "a");
    assert_eq!(site.find("cans "), "c");
    assert_eq!(site.find("Wills "), "");
}

#[test]
fn after_other_words_the_start_of_a_stop_word_finds_no_page() {
    let texts = ["It does", "It doesn't", "Kettles should whistle"];
    let site = Site::new(&pages("en", &texts));
    assert_eq!(site.find_set("doe"), "a b");
    for name in ["Jane Doe", "jane doe"] {
        assert_eq!(site.search(name)["total"], 0, "{name}");
    }
    let result = site.search("kettles shoul");
    assert_eq!(names(&result), ["c"]);
    assert!(result["correction"].is_null() && result["suggestion"].is_null());
    assert_eq!(result["hits"][0]["missing"], serde_json::json!([]));
}

#[test]
fn a_known_word_needs_no_stemmer_and_no_spelling() {
    let site = Site::new(&pages("en", &["Trellises hold vines"]));
    let kinds = |query| {
        site.visit(request(query))
            .trips
            .concat()
            .iter()
            .map(|file| file[..1].to_owned())
            .collect::<String>()
    };
    assert_eq!(kinds("vines"), "bthx");
    assert_eq!(kinds("vinse"), "bthwslx");
}

#[test]
fn every_prefix_finds_its_word() {
    let mut documents: Vec<_> = (0..600)
        .map(|number| page("other", "Other", &word(number)))
        .collect();
    documents.push(page("a", "Title", "relational happiness rel_xyz"));
    let site = Site::with(
        &documents,
        Settings {
            sizes: TINY,
            ..Settings::default()
        },
        1 << 30,
    );
    for word in ["relational", "happiness", "rel_xyz"] {
        for length in 2..=word.len() {
            assert_eq!(site.find(&word[..length]), "a", "{}", &word[..length]);
        }
    }
    let first = Request {
        limit: 1,
        ..request("b")
    };
    assert!(site.visit(first).trips.concat().len() < 30);
}

#[test]
fn a_typo_is_corrected_and_said_to_be() {
    let site = Site::new(&pages(
        "en",
        &[
            "Tie the vine to the trellis",
            "The ArrayList in Malmö",
            "internationalization",
        ],
    ));
    assert_eq!(site.search("vine trlelis")["correction"], "vine trellis");
    assert_eq!(site.search("ArrayLsit")["correction"], "ArrayList");
    assert_eq!(site.search("malno")["correction"], "malmo");
    assert_eq!(site.find("internationalisatoin"), "c");
    assert_eq!(site.find("intrenatio"), "c");
    for unlike in ["ornithology", "vnn", "trxllxs", "xyzzy_vine"] {
        assert_eq!(site.find(unlike), "", "{unlike}");
    }
}

#[test]
fn an_exact_word_is_never_corrected() {
    let site = Site::new(&pages("en", &["from from from", "form"]));
    assert_eq!(site.find("form"), "b");
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn any_one_edit_finds_the_word(
        target in "[d-w]{5,11}z",
    ) {
        let mut documents: Vec<_> = (0..1000)
            .map(|number| {
                page(
                    "other",
                    "Other",
                    &format!("{} a{}", word(number), word(number)),
                )
            })
            .collect();
        documents.push(page("a", "Title", &target));
        let site = Site::new(&documents);
        for at in 0..target.len() {
            let (before, letter, after) = (&target[..at], &target[at..=at], &target[at + 1..]);
            let swapped = after
                .get(..1)
                .map(|next| format!("{before}{next}{letter}{} ", &after[1..]));
            let edits = [
                format!("{before}{after} "),
                format!("{before}y{after} "),
                format!("{before}y{letter}{after} "),
            ];
            for typo in edits.into_iter().chain(swapped) {
                prop_assert_eq!(site.find(&typo), "a", "{}", typo);
            }
        }
    }
}

#[test]
fn vietnamese_marks_are_optional_but_preferred() {
    let site = Site::new(&pages(
        "vi",
        &["Con ma ma ma", "Đổi mã khóa", "Thành phố Đà Nẵng"],
    ));
    assert_eq!(site.find("da nang"), "c");
    assert_eq!(site.find_set("ma "), "a b");
    assert_eq!(site.find("mã"), "b a");
    assert_eq!(site.find("khoá"), "b");
    assert_eq!(site.find("\"mã\""), "b");
}

#[test]
fn vietnamese_i_and_y_are_equal() {
    let site = Site::new(&pages("vi", &["Kỹ thuật", "Vật lí"]));
    assert_eq!(site.find("kĩ "), "a");
    assert_eq!(site.find("vật lý"), "b");
    assert_eq!(
        site.search("vật lý")["hits"][0]["score"],
        site.search("vật lí")["hits"][0]["score"]
    );
}

#[test]
fn vietnamese_syllables_that_look_like_english_stop_words_count() {
    let mut documents = pages("vi", &["Toàn bộ toàn cảnh", "Mũ an toàn"]);
    documents.push(page("c", "English", "An apple"));
    assert_eq!(names(&Site::new(&documents).search("an toan"))[0], "b");
}

#[test]
fn raw_telex_and_vni_are_understood() {
    let site = Site::new(&pages(
        "vi",
        &[
            "Chọn định dạng",
            "Dinh thự đang xây",
            "Trường học mưa nắng hoặc quăng",
        ],
    ));
    for typed in [
        "ddinhj dangj",
        "dinh5 dang5",
        "d9inh5 dang5",
        "ddijnh dajng",
    ] {
        assert_eq!(names(&site.search(typed))[0], "a", "{typed}");
        assert_eq!(site.search(typed)["correction"], "định dạng", "{typed}");
    }
    assert_eq!(
        site.search("truwowngf muaw nawngs hoawcj quawng")["correction"],
        "trường mưa nắng hoặc quăng"
    );
}

#[test]
fn one_index_has_all_languages_and_prefers_the_visitors() {
    let mut documents = pages("en", &["Kombucha brews"]);
    documents.extend(pages("vi-VN", &["", "Kombucha ủ"]).pop());
    let site = Site::new(&documents);
    let find = |language: &str| {
        names(
            &site
                .visit(Request {
                    language: language.into(),
                    ..request("kombucha")
                })
                .result,
        )
        .join(" ")
    };
    assert_eq!(find("en-GB"), "a b");
    assert_eq!(find("vi"), "b a");
    assert_eq!(
        site.files
            .keys()
            .filter(|name| name.starts_with('w'))
            .count(),
        1
    );
}

#[test]
fn chinese_and_thai_need_no_spaces() {
    let site = Site::new(&pages("zh", &["我喜欢北京的秋天", "南京的北部"]));
    assert_eq!(site.find("北京"), "a");
    assert_eq!(site.find_set("京"), "a b");
    assert_eq!(site.find("天"), "a");
    assert_eq!(
        Site::new(&pages("th", &["ฉันชอบกินข้าวผัด", "แมวนอน"])).find("ข้าวผัด"),
        "a"
    );
}

#[test]
fn synonyms_find_each_other_below_the_word_itself() {
    let synonyms = vec![
        vec!["car".into(), "automobile".into()],
        vec!["NYC".into(), "New York".into()],
    ];
    let documents = pages(
        "en",
        &[
            "Used cars",
            "An automobile",
            "Visit New York",
            "NYC taxis",
            "York is new",
        ],
    );
    let site = Site::with(
        &documents,
        Settings {
            synonyms,
            ..Settings::default()
        },
        1 << 30,
    );
    assert_eq!(site.find("automobile"), "b a");
    assert_eq!(site.find("nyc"), "d c");
    assert_eq!(site.excerpt("nyc visit"), "[Visit] [New] [York]");
    assert_eq!(site.find_set("new york"), "c d e");
    assert_eq!(site.find_set("new "), "c e");
    assert_eq!(site.find("\"automobile\""), "b");
}

#[test]
fn a_completed_synonym_marks_the_word_that_it_stands_for() {
    let settings = Settings {
        synonyms: vec![vec!["car".into(), "automobile".into()]],
        ..Settings::default()
    };
    assert_eq!(
        Site::with(&pages("en", &["Used cars"]), settings, 1 << 30).excerpt("autom"),
        "Used [cars]"
    );
}

#[test]
fn a_hyphen_may_be_left_out() {
    let site = Site::new(&pages("en", &["Free Wi-Fi and e-mail", "Pages 1-2"]));
    assert_eq!(site.excerpt("wifi email"), "Free [Wi-Fi] and [e-mail]");
    assert_eq!(site.find("12 "), "");
}

#[test]
fn a_vietnamese_typo_keeps_its_marks_and_telex_may_be_unfinished() {
    let site = Site::new(&pages(
        "vi",
        &["đang dạng dùng", "đang dạng đóng", "dạng định", "con đường"],
    ));
    assert_eq!(site.search("địng ")["correction"], "định ");
    assert_eq!(site.excerpt("dduwown"), "con [đường]");
}
