//! Finds dates as people write them: `08/12/2026`, `8 December 2026`, `ngày 8 tháng 12 năm 2026`.

use std::ops::Range;

use jiff::civil::Date;

use super::months;

/// The languages that write the day before the month wherever they are spoken.
const DAY_FIRST: &str = "ar az be bg bn bs ca cs cy da de el es et fi fr ga gl he hi hr hy id is it \
    ka kk km lo lv mk ms my nb nl nn no pl pt ro ru sk sl sq sr ta th tr uk ur uz vi";
/// The regions that do so in English.
const DAY_FIRST_REGIONS: &str = "au gb hk ie in my ng nz pk sg uk";
/// Words that stand between the parts of a date.
const JOINERS: &str = "st nd rd th of er de del năm 年 月 년 월";
const YEARS: std::ops::RangeInclusive<i16> = 1900..=2199;

/// How a page writes dates.
#[derive(Clone, Copy)]
pub struct Locale<'a> {
    language: &'a str,
    /// Unknown where usage is divided, as in English with no region.
    is_day_first: Option<bool>,
}

impl<'a> Locale<'a> {
    /// `tag` is the whole tag that the page declares, if any.
    pub fn new(language: &'a str, tag: &str) -> Self {
        let tag = tag.trim().to_ascii_lowercase();
        let region = tag.split(['-', '_']).nth(1).unwrap_or_default();
        let is_day_first = match (language, region) {
            ("en", "us") => Some(false),
            ("en", _) => lists(DAY_FIRST_REGIONS, region).then_some(true),
            (_, "us" | "ca") => None,
            _ => lists(DAY_FIRST, language).then_some(true),
        };
        Self {
            language,
            is_day_first,
        }
    }

    pub fn of(language: &'a str) -> Self {
        Self::new(language, "")
    }
}

/// Whether `word` is in a list that spaces part.
pub fn lists(list: &str, word: &str) -> bool {
    let mut words = list.as_bytes().split(|&byte| byte == b' ');
    words.any(|it| it == word.as_bytes())
}

/// A date in a text.
pub struct Printed {
    pub span: Range<usize>,
    /// What it may mean: with the day first, and with the month first. One at least is a date.
    pub readings: [Option<Date>; 2],
}

impl Printed {
    /// `None` if it is ambiguous.
    pub fn day(&self, locale: Locale) -> Option<Date> {
        match self.readings {
            [Some(one), Some(other)] if one != other => {
                Some(if locale.is_day_first? { one } else { other })
            }
            [one, other] => one.or(other),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Year(i16),
    /// Of one or two digits.
    Number(i8),
    Month(i8),
    /// "tháng", which makes a month of the number after it.
    MonthSign,
    Other,
}

/// The whole dates in `text`, in order.
pub fn dates(text: &str, locale: Locale) -> Vec<Printed> {
    let mut numbers = text.as_bytes().split(|byte| !byte.is_ascii_digit());
    if !numbers.any(|digits| matches!(digits, [b'1', b'9', _, _] | [b'2', b'0' | b'1', _, _])) {
        return Vec::new();
    }
    let mut dates: Vec<Printed> = Vec::new();
    for [first, second, third] in parts(text, locale).array_windows() {
        let span = first.1.start..third.1.end;
        let gaps = [first.1.end..second.1.start, second.1.end..third.1.start];
        let gaps = gaps.map(|gap| text[gap].trim());
        let is_ruled = gaps[0] == gaps[1] && matches!(gaps[0], "/" | "-" | ".");
        let is_worded = matches!(gaps, ["年", "月"] | ["년", "월"]);
        let is_close = gaps.iter().all(|gap| !gap.contains([':', '|', '(', ')']));
        let date = |year, month, day| Date::new(year, month, day).ok();
        let readings = match (first.0, second.0, third.0) {
            (Part::Number(a), Part::Number(b), Part::Year(year)) if is_ruled => {
                [date(year, b, a), date(year, a, b)]
            }
            (Part::Year(year), Part::Number(month), Part::Number(day)) if is_ruled || is_worded => {
                [date(year, month, day); 2]
            }
            (Part::Number(day), Part::Month(month), Part::Year(year))
            | (Part::Month(month), Part::Number(day), Part::Year(year))
            | (Part::Year(year), Part::Month(month), Part::Number(day))
                if is_close =>
            {
                [date(year, month, day); 2]
            }
            _ => continue,
        };
        let is_apart = dates.last().is_none_or(|last| last.span.end <= span.start);
        if readings != [None; 2] && is_apart && !is_in_code(text, &span) {
            dates.push(Printed { span, readings });
        }
    }
    dates
}

/// Whether it is part of something longer, such as `12/05/2026/QĐ` or the version `1.2.3.2024`.
fn is_in_code(text: &str, span: &Range<usize>) -> bool {
    matches!(
        text.as_bytes()[..span.start],
        [.., b'0'..=b'9', b'/' | b'.']
    ) || matches!(
        text.as_bytes()[span.end..],
        [b'/', b'0'..=b'9' | b'A'..=b'Z', ..]
    )
}

/// The runs of digits and of letters, without the words that only join them.
fn parts(text: &str, locale: Locale) -> Vec<(Part, Range<usize>)> {
    let mut parts: Vec<(Part, Range<usize>)> = Vec::new();
    let mut end = 0;
    while let Some(skipped) = text[end..].find(|it: char| it.is_ascii_digit() || it.is_alphabetic())
    {
        let start = end + skipped;
        let is_number = text.as_bytes()[start].is_ascii_digit();
        let ends_run = |it: char| {
            !(if is_number {
                it.is_ascii_digit()
            } else {
                it.is_alphabetic()
            })
        };
        end = text[start..]
            .find(ends_run)
            .map_or(text.len(), |at| start + at);
        let word = text[start..end].to_lowercase();
        let number = word.parse::<i8>().ok().filter(|_| word.len() <= 2);
        match (parts.last_mut(), number.or(months::spelt(&word))) {
            (Some((part @ Part::MonthSign, span)), Some(month)) => {
                (*part, span.end) = (Part::Month(month), end);
            }
            // "tháng mười hai"
            (Some((Part::Month(month @ 10), span)), Some(units @ 1..=2)) if !is_number => {
                (*month, span.end) = (10 + units, end);
            }
            // "Th12" is a month, and "12th" a day.
            _ if matches!(&*word, "tháng" | "thg")
                || (word == "th" && !follows_digit(text, start)) =>
            {
                parts.push((Part::MonthSign, start..end));
            }
            _ if lists(JOINERS, &word) => {}
            _ => {
                let year = word.parse().ok().filter(|year| YEARS.contains(year));
                let month = || months::named(&word, locale.language).map(Part::Month);
                let part = (number.map(Part::Number).or(year.map(Part::Year))).or_else(month);
                parts.push((part.unwrap_or(Part::Other), start..end));
            }
        }
    }
    parts
}

fn follows_digit(text: &str, at: usize) -> bool {
    text.as_bytes()[..at].last().is_some_and(u8::is_ascii_digit)
}
