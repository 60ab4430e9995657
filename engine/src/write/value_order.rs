//! The order of a column's values: numbers, then dates and times, then text.

use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use crate::analysis::Analyzer;
use crate::format::column::is_date;

/// Compares as the value that it is made from sorts.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey {
    /// The bits of a float, changed so that they compare as the float does.
    Number(i64),
    /// Nanoseconds since 1970. A date is its midnight, and a time without an offset is in UTC.
    Instant(i128),
    /// Without case or accents.
    Text(Vec<u8>),
}

impl SortKey {
    pub fn new(text: &str, number: Option<f64>, analyzer: &mut Analyzer) -> Self {
        if let Some(number) = number {
            let bits = number.to_bits() as i64;
            return Self::Number(if bits < 0 { bits ^ i64::MAX } else { bits });
        }
        instant(text).map_or_else(|| Self::Text(analyzer.fold(text)), Self::Instant)
    }
}

/// A value that only starts as ISO 8601 does counts as that day, or failing that as that month.
pub fn instant(text: &str) -> Option<i128> {
    if !is_date(text) {
        return None;
    }
    let parse = |text: &str| {
        let pieces = Pieces::parse(text).ok()?;
        let local = pieces.date().to_datetime(pieces.time().unwrap_or_default());
        let offset = pieces.to_numeric_offset().unwrap_or(Offset::UTC);
        let epoch = jiff::civil::date(1970, 1, 1).at(0, 0, 0, 0);
        Some(local.duration_since(epoch).as_nanos() - i128::from(offset.seconds()) * 1_000_000_000)
    };
    parse(text)
        .or_else(|| parse(text.get(..10)?))
        .or_else(|| parse(&format!("{}-01", text.get(..7)?)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Host;
    use crate::analysis::number;

    #[test]
    fn numbers_come_before_instants_and_those_before_text() {
        let ascending = [
            "-12",
            "-3",
            "0",
            "$9.50",
            "$1,200",
            "2025-12",
            "2026-01-30",
            "2026-01-31T01:00:00+07:00",
            "2026-01-30T20:00Z",
            "2026-01-31",
            "2026-01-31 08:00",
            "2026-01-31T04:00:00.5-05:00",
            "2026-02-01 or so",
            "9999-12-31",
            "apple",
            "Éclair",
            "fig",
        ];
        let mut analyzer = Analyzer::new(Host::NATIVE);
        let mut key = |text| SortKey::new(text, number::parse(text, false), &mut analyzer);
        for [earlier, later] in ascending.array_windows() {
            assert!(key(earlier) < key(later), "{earlier} < {later}");
        }
    }
}
