//! Random queries, each with the pages that the naive matcher finds for it.

use super::corpus::{AUTHORS, STOP_WORDS, TOPICS, UNWRITTEN, WORDS};
use super::dice::Dice;
use super::matcher::{Page, Pages, Pattern, pages_where, words};

/// A query, or a piece of one.
#[derive(Clone)]
pub struct Clause {
    pub text: String,
    pub pages: Pages,
}

pub struct Query {
    pub text: String,
    pub pages: Pages,
    /// Its plain words, which a hit may lack.
    pub plain: Vec<Clause>,
}

pub struct Queries<'a> {
    pub dice: Dice,
    pages: &'a [Page],
}

impl<'a> Queries<'a> {
    pub fn new(seed: u64, pages: &'a [Page]) -> Self {
        Self {
            dice: Dice::new(seed),
            pages,
        }
    }

    fn clause(&self, text: String, test: impl Fn(&Page) -> bool) -> Clause {
        Clause {
            text,
            pages: pages_where(self.pages, test),
        }
    }

    fn matching(&self, text: String, pattern: &Pattern) -> Clause {
        self.clause(text, |page| page.has(pattern))
    }

    fn any_word(&mut self) -> &'static str {
        loop {
            let word = *match self.dice.below(6) {
                0 => self.dice.pick(&UNWRITTEN),
                1 | 2 => self.dice.skewed(&WORDS),
                _ => self.dice.pick(&WORDS),
            };
            if !STOP_WORDS.contains(&word) && !word.contains('-') {
                return word;
            }
        }
    }

    pub fn word(&mut self) -> Clause {
        let word = self.any_word();
        self.matching(word.into(), &Pattern::word(word))
    }

    /// Two letters or more of a word.
    fn unfinished(&mut self, follows_word: bool) -> Clause {
        let word = self.any_word();
        let length = 2 + self.dice.below(word.len() - 1);
        let start: String = word.chars().take(length).collect();
        let skipped: &[&str] = if follows_word { &STOP_WORDS } else { &[] };
        match start.ends_with(['.', '_']) || start.contains(char::is_uppercase) {
            true => self.unfinished(follows_word),
            false => self.matching(start.clone(), &Pattern::prefix(&start, self.pages, skipped)),
        }
    }

    /// Two to four words that stand together on some page.
    pub fn run(&mut self) -> String {
        loop {
            let texts: Vec<_> = self.dice.pick(self.pages).texts().collect();
            let words: Vec<&str> = self.dice.pick(&texts).written.split(' ').collect();
            let length = *self.dice.pick(&[2, 2, 2, 3, 4]);
            let runs: Vec<_> = words.windows(length).collect();
            if !runs.is_empty() {
                return self.dice.pick(&runs).join(" ");
            }
        }
    }

    fn phrase(&mut self) -> Clause {
        let run = self.run();
        self.matching(format!("\"{run}\""), &Pattern::Exact(words(&run)))
    }

    fn title(&mut self) -> Clause {
        let word = self.any_word();
        let (name, pattern) = (*self.dice.pick(&["title", "Title"]), Pattern::word(word));
        self.clause(format!("{name}:{word}"), |page| page.title.has(&pattern))
    }

    /// What may follow a sign.
    pub fn operand(&mut self) -> Clause {
        match self.dice.below(8) {
            0 => {
                let chain = *self
                    .dice
                    .pick(&["wi-fi", "dry-run", "dry-runs", "iced-tea"]);
                self.matching(chain.into(), &Pattern::AnyForms(words(chain)))
            }
            1 | 2 => {
                let run = self.run();
                self.matching(format!("\"{run}\""), &Pattern::AnyForms(words(&run)))
            }
            3 => self.title(),
            _ => self.word(),
        }
    }

    fn required(&mut self) -> Clause {
        match self.dice.below(4) {
            0 => self.phrase(),
            1 => self.title(),
            _ => {
                let Clause { text, pages } = self.operand();
                let text = format!("+{text}");
                Clause { text, pages }
            }
        }
    }

    fn not(&self, clause: &Clause) -> Clause {
        Clause {
            text: format!("-{}", clause.text),
            pages: &self.all() - &clause.pages,
        }
    }

    fn excluded(&mut self) -> Clause {
        let operand = self.operand();
        self.not(&operand)
    }

    fn value(&mut self, name: &str, values: &[&str]) -> Clause {
        let value = *self.dice.pick(values);
        let text = match self.dice.one_in(3) {
            true => format!("{name}:{value}").to_uppercase(),
            false => format!("{name}:{value}"),
        };
        self.clause(text, |page| page.values(name).contains(&value))
    }

    fn price(&mut self) -> Clause {
        let bound = 5 * self.dice.below(40) as i32;
        let (text, range) = match self.dice.below(5) {
            0 => (format!(">{bound}"), bound + 1..=999),
            1 => (format!(">={bound}"), bound..=999),
            2 => (format!("<{bound}"), -1..=bound - 1),
            3 => (format!("<={bound}"), -1..=bound),
            _ => (format!("{bound}..{}", bound + 60), bound..=bound + 60),
        };
        self.clause(format!("price:{text}"), |page| {
            let prices = page.values("price");
            prices.iter().any(|it| range.contains(&it.parse().unwrap()))
        })
    }

    fn filter(&mut self) -> Clause {
        let filter = match self.dice.below(3) {
            0 => self.value("topic", &TOPICS),
            1 => self.value("author", &AUTHORS),
            _ => self.price(),
        };
        match self.dice.one_in(4) {
            true => self.not(&filter),
            false => filter,
        }
    }

    fn any_clause(&mut self) -> Clause {
        let kinds = [Self::word, Self::required, Self::excluded, Self::filter];
        self.dice.pick(&kinds)(self)
    }

    fn all(&self) -> Pages {
        (0..self.pages.len()).collect()
    }

    /// One to three plain words. The last may be unfinished.
    pub fn plain(&mut self) -> Query {
        let mut plain: Vec<Clause> = (0..self.dice.below(3)).map(|_| self.word()).collect();
        let is_finished = self.dice.one_in(2);
        plain.push(match is_finished {
            true => self.word(),
            false => self.unfinished(!plain.is_empty()),
        });
        let mut texts: Vec<&str> = plain.iter().map(|word| &*word.text).collect();
        if self.dice.one_in(4) {
            texts.insert(0, self.dice.pick::<&str>(&STOP_WORDS));
        }
        Query {
            text: texts.join(" ") + if is_finished { " " } else { "" },
            pages: plain.iter().flat_map(|word| word.pages.clone()).collect(),
            plain,
        }
    }

    pub fn query(&mut self) -> Query {
        let plain = self.plain();
        match self.dice.below(12) {
            0..=2 => plain,
            3 => Query::of(either(self.word(), self.word(), " OR ")),
            4 => plain.narrowed(self.excluded()),
            5 => plain.narrowed(self.filter()),
            6 => plain.narrowed(either(self.filter(), self.filter(), " OR ")),
            7 => {
                let [a, b] = [(); 2].map(|()| self.value("topic", &TOPICS));
                plain.narrowed(either(a, b, " "))
            }
            // Beside a required clause, plain words only rank.
            8 => Query {
                pages: self.all(),
                ..plain
            }
            .narrowed(self.required()),
            9 => Query::of(self.required()).narrowed(self.excluded()),
            10 => {
                let first = self.dice.pick(&[Self::required, Self::filter])(self);
                Query::of(either(first, self.any_clause(), " OR "))
            }
            _ => {
                let first = self.dice.pick(&[Self::required, Self::excluded])(self);
                Query::of(self.required()).narrowed(either(self.any_clause(), first, " OR "))
            }
        }
    }
}

fn either(a: Clause, b: Clause, joiner: &str) -> Clause {
    Clause {
        text: [a.text, b.text].join(joiner),
        pages: &a.pages | &b.pages,
    }
}

impl Query {
    fn of(clause: Clause) -> Self {
        Self {
            text: clause.text + " ",
            pages: clause.pages,
            plain: Vec::new(),
        }
    }

    fn narrowed(self, clause: Clause) -> Self {
        Self {
            text: format!("{} {}", clause.text, self.text),
            pages: &self.pages & &clause.pages,
            plain: self.plain,
        }
    }
}
