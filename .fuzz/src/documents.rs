//! Pages in several languages, with every field that the index stores.

use timra_engine::document::{Document, Paragraph, Role, Section, Version};

const PAGES: usize = 120;

/// A language, a title and a text.
const TEXTS: [(&str, &str, &str); 10] = [
    (
        "en",
        "Garden",
        "The vines are climbing the wall of a garden.",
    ),
    (
        "en",
        "pg_dump",
        "Call os.path.join or addFruit in C++ 15.2.",
    ),
    (
        "en",
        "Trellis",
        "A climbing plant's \"trellis\" \\ wall vine",
    ),
    ("vi", "Bệnh viện", "Hòa bình ở Đà Nẵng, mã và má tìm ra."),
    ("fr", "Œuvre", "Les élèves mangeaient à l'école."),
    ("de", "Straße", "Die Häuser stehen in Malmö."),
    ("ru", "Сады", "Красивые книги лежали дома."),
    ("tr", "İstanbul", "Kitaplarımız ılık evlerde."),
    ("zh", "新幹線", "第3章 東京大学 ガス 한글"),
    ("", "กินข้าว", "ภาษาไทย हिन्दी οδός 😀"),
];

pub fn all() -> Vec<Document> {
    (0..PAGES).map(page).collect()
}

fn page(number: usize) -> Document {
    let (language, title, text) = TEXTS[number % TEXTS.len()];
    let values = vec![
        ("size".to_owned(), (number % 7).to_string()),
        ("date".to_owned(), format!("2020-01-{}", 10 + number % 19)),
        ("lang".to_owned(), language.to_owned()),
    ];
    let section = |heading: &str, role, text: String| Section {
        heading: heading.into(),
        role,
        anchor: format!("s{}", text.len()),
        paragraphs: vec![Paragraph {
            text,
            weight: number.is_multiple_of(9).then_some(2.0),
        }],
    };
    let version = |rank: usize| Version {
        manual: 0,
        rank: rank as u32,
        name: format!("v{rank}"),
        folder: format!("/v{rank}/"),
    };
    // A few pages have a section of several passages.
    let repeats = if number.is_multiple_of(23) { 30 } else { 1 };
    Document {
        url: format!("/v{}/{}.html", number % 3, number / 3),
        title: title.into(),
        language: language.into(),
        sections: vec![
            section("", Role::Label, format!("wall vine bo{number}x")),
            section(title, Role::Heading(2), vec![text; repeats].join(" ")),
            section("prune()", Role::Definition, "vine".into()),
        ],
        meta: values[..1].to_vec(),
        sort: values[..2].to_vec(),
        filters: values,
        link_texts: vec!["ivy".into(); number % 2],
        keywords: vec!["trellis".into(); number % 3 / 2],
        numbers: Vec::new(),
        slug: title.into(),
        votes: (number % 5) as f32,
        copied_share: (number % 2) as f32,
        boost: number.is_multiple_of(11).then_some(1.5),
        versions: (number % 3..2).map(version).collect(),
    }
}
