//! Random sites, one for each shape of index.

use std::sync::LazyLock;

use timra_engine::document::Document;
use timra_engine::write::{Settings, Sizes};

use super::dice::Dice;
use super::matcher::Page;
use crate::support::{Site, TINY, page, word};

const PAGES: usize = 160;
pub const STOP_WORDS: [&str; 3] = ["the", "of", "with"];
pub const TOPICS: [&str; 4] = ["farm", "shop", "travel", "news"];
pub const SIZES: [&str; 3] = ["small", "medium", "large"];
pub const AUTHORS: [&str; 3] = ["Lan", "Minh", "Rosa"];

/// The first are on most pages, and the last on a few.
pub static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    "shipping tea the connect of teas brewing ship router with iced run connected Wi-Fi \
     running café contain pg_dump 2.13.90 ships brew happy runs connection team milk dry-run \
     happiness containers 2.13.4 ice cafés relational max_workers studies teapot brewed \
     route study jalapeño 2.14 relate pickup pg_restore addFruit control rung shipment \
     continuous milky naïve copper kettle kettles"
        .split_whitespace()
        .collect()
});

/// Words that pages hold only as a part, as a chain, or with accents.
pub const UNWRITTEN: [&str; 7] = [
    "wifi", "dryrun", "dump", "workers", "fruit", "cafe", "jalapeno",
];

pub struct Sample {
    pub shape: &'static str,
    pub pages: Vec<Page>,
    pub site: Site,
    pub has_long_lists: bool,
}

pub static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let roomy = Sizes {
        text_block: 400,
        files: 100_000,
        ..Sizes::default()
    };
    let sizes = |term_block, long_list| Sizes {
        term_block,
        long_list,
        ..roomy
    };
    let inline = Sizes {
        small_site_pages: 10,
        ..sizes(30, 25)
    };
    let shapes = [
        ("usual", Sizes::default()),
        ("long lists of few blocks", sizes(200, 120)),
        ("long lists with ten best pages", sizes(100, 159)),
        ("long lists of many blocks", sizes(60, 10)),
        ("tiny term blocks", sizes(4, roomy.long_list)),
        ("inline positions", inline),
        ("shared files", TINY),
    ];
    let sample = |(seed, (shape, sizes)): (u64, (_, Sizes))| {
        let documents = documents(seed);
        let settings = Settings {
            sizes,
            ..Settings::default()
        };
        Sample {
            shape,
            pages: documents.iter().map(Page::new).collect(),
            site: Site::with(&documents, settings, 1 << 30),
            has_long_lists: sizes.long_list < PAGES,
        }
    };
    (1..).zip(shapes).map(sample).collect()
});

/// Each page is named by its number.
pub fn documents(seed: u64) -> Vec<Document> {
    let mut dice = Dice::new(seed);
    (0..PAGES)
        .map(|number| document(&mut dice, number))
        .collect()
}

fn text(dice: &mut Dice, least: usize, most: usize) -> String {
    let count = least + dice.below(most - least + 1);
    let words: Vec<String> = (0..count)
        .map(|_| match dice.below(8) {
            // Hundreds of rare words with one start.
            0 => format!("con{}", word(dice.below(400))),
            1 => dice.pick(&WORDS).to_string(),
            _ => dice.skewed(&WORDS).to_string(),
        })
        .collect();
    words.join(" ")
}

fn document(dice: &mut Dice, number: usize) -> Document {
    // Every word is somewhere, so that none is taken for a typo.
    let mut body = format!("{} {}\n", text(dice, 1, 8), WORDS[number % WORDS.len()]);
    for _ in 0..dice.below(3) {
        body += &format!("# {}\n", text(dice, 1, 3));
        for _ in 0..=dice.below(2) {
            let (least, most) = if dice.one_in(50) { (130, 260) } else { (1, 8) };
            body += &(text(dice, least, most) + "\n");
        }
    }
    let field = |name: &str, value: &str| (name.to_owned(), value.to_owned());
    let mut filters = vec![field("size", dice.pick::<&str>(&SIZES))];
    let first_topic = dice.below(TOPICS.len());
    for topic in TOPICS.iter().skip(first_topic).take(dice.below(3)) {
        filters.push(field("topic", topic));
    }
    let price = field("price", &(dice.below(40) * 5).to_string());
    Document {
        filters,
        sort: Vec::from_iter((!dice.one_in(6)).then_some(price)),
        meta: vec![field("author", dice.pick::<&str>(&AUTHORS))],
        ..page(&number.to_string(), &text(dice, 1, 3), &body)
    }
}
