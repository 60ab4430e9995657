//! Dates in the path of an address.

use jiff::civil::Date;

/// Other numbers in an address are more likely to be serial numbers than years.
const YEARS: std::ops::RangeInclusive<i16> = 1990..=2099;

/// The day in `/2026/12/08/fees`, `/2026-12-08-fees`, `/20261208/fees` or `/fees-20261208093000.htm`.
pub fn day(path: &str) -> Option<String> {
    let parts: Vec<&str> = path.split(['/', '-', '_', '.']).collect();
    let parted = (parts.array_windows()).find_map(|[year, month, day]| date(year, month, day));
    let joined = |part: &&str| {
        let is_stamp = matches!(part.len(), 8 | 14..=18) && is_number(part);
        is_stamp.then(|| date(&part[..4], &part[4..6], &part[6..8]))?
    };
    let date = parted.or_else(|| parts.iter().find_map(joined))?;
    Some(date.to_string())
}

/// The month in `/2026/12/fees`, as `2026-12`. The address of the month's own archive has none.
pub fn month(path: &str) -> Option<String> {
    let folders: Vec<&str> = path.split('/').collect();
    folders.array_windows().find_map(|[year, month, name]| {
        date(year, month, "01").filter(|_| !matches!(*name, "" | "index.html" | "page"))?;
        Some(format!("{year}-{month}"))
    })
}

fn date(year: &str, month: &str, day: &str) -> Option<Date> {
    let is_written_so = [(year, 4), (month, 2), (day, 2)]
        .iter()
        .all(|(part, digits)| part.len() == *digits && is_number(part));
    let year = year.parse().ok();
    let year = year.filter(|year| is_written_so && YEARS.contains(year))?;
    Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
