//! Reads numbers and prices as people write them, for the writer and for bounds in a query.

/// Currencies without a minor unit in use, so that their prices have no fraction.
const WHOLE_CURRENCIES: &str = "đ Đ ₫ đồng vnđ vnĐ vnd ¥ 円 jpy ₩ 원 krw rp idr ft huf clp";
/// The other names that may stand beside a number. Currency signs need no entry.
const UNITS: &str = "% usd eur gbp chf cad aud nzd sgd hkd twd cny rmb inr thb myr php brl mxn ars cop zar \
    sek nok dkk pln czk ron rub uah try aed sar ils kr zł kč lei tl rm rs fr руб грн 元 ฿";

/// The value of a plain decimal such as `-12.5`.
pub fn plain(text: &str) -> Option<f64> {
    let (sign, digits) = match text.as_bytes() {
        [b'-', rest @ ..] => (-1.0, rest),
        all => (1.0, all),
    };
    let (mut value, mut divisor, mut in_fraction) = (0.0, 1.0, false);
    for &byte in digits {
        match byte {
            b'.' if !in_fraction => in_fraction = true,
            b'0'..=b'9' => {
                value = value * 10.0 + f64::from(byte - b'0');
                divisor *= if in_fraction { 10.0 } else { 1.0 };
            }
            _ => return None,
        }
    }
    (digits.len() > usize::from(in_fraction)).then_some(sign * value / divisor)
}

/// The value of a number such as `-3`, `15%`, `$1,200.50`, `1 200 kr` or `VND 120.000`.
///
/// `decimal_comma` decides only what could be read both ways: one separator before three digits.
pub fn parse(text: &str, decimal_comma: bool) -> Option<f64> {
    let text = text.as_bytes();
    let first = text.iter().position(u8::is_ascii_digit)?;
    let end = text.iter().rposition(u8::is_ascii_digit)? + 1;
    let (before, after) = (text.get(..first)?, text.get(end..)?);
    // `.5` starts at its point, but `Rs.5` at its digit.
    let starts_at_point = matches!(before, [b'.'] | [.., b'-' | b'$', b'.']);
    let (before, digits) = text
        .get(..end)?
        .split_at_checked(first - usize::from(starts_at_point))?;

    // In `1.200,- kr` the dash stands for the fraction.
    let (mut sign, mut is_whole) = (1.0, matches!(after, [_, b'-', ..]));
    let mut group_separator = if decimal_comma { b'.' } else { b',' };
    for (affix, is_prefix) in [(before, true), (after, false)] {
        let (is_negative, unit) = read_affix(affix, is_prefix);
        if is_negative {
            sign = -1.0;
        }
        if is_prefix && matches!(unit, b"$" | [0xc2, 0xa3]) && digits.contains(&b',') {
            group_separator = b',';
        }
        if is_listed(unit, WHOLE_CURRENCIES) {
            is_whole = true;
        } else if !is_currency_sign(unit) && !unit.is_empty() && !is_listed(unit, UNITS) {
            return None;
        }
    }
    let value = read_digits(digits, (!is_whole).then_some(group_separator))?;
    value.is_finite().then_some(sign * value)
}

/// Whether the text before or after the digits has a minus sign, and its unit.
fn read_affix(mut affix: &[u8], is_prefix: bool) -> (bool, &[u8]) {
    let mut is_negative = false;
    loop {
        affix = match affix {
            [b'-', rest @ ..] | [0xe2, 0x88, 0x92, rest @ ..] | [rest @ .., b'-']
                if is_prefix && !is_negative =>
            {
                is_negative = true;
                rest
            }
            [b'+', rest @ ..] if is_prefix => rest,
            [b',' | b'.', b'-', rest @ ..] if !is_prefix => rest,
            [b' ', rest @ ..]
            | [0xc2, 0xa0, rest @ ..]
            | [0xe2, 0x80, 0x89 | 0xaf, rest @ ..]
            | [rest @ .., b' ' | b'.']
            | [rest @ .., 0xc2, 0xa0] => rest,
            _ => return (is_negative, affix),
        };
    }
}

/// `$` with up to two letters of its country, or a sign from Latin-1 or the Currency Symbols block.
fn is_currency_sign(unit: &[u8]) -> bool {
    matches!(
        unit,
        [b'$']
            | [b'A'..=b'Z', b'$']
            | [b'A'..=b'Z', b'A'..=b'Z', b'$']
            | [0xc2, 0xa2..=0xa5]
            | [0xe2, 0x82, 0xa0..=0xbf]
    )
}

fn is_listed(unit: &[u8], list: &str) -> bool {
    let mut names = list.as_bytes().split(|&byte| byte == b' ');
    names.any(|name| name.eq_ignore_ascii_case(unit))
}

/// Digits in groups, and perhaps a fraction. A lone `.` or `,` before three digits starts a
/// fraction if `group_separator` names the other one.
fn read_digits(mut rest: &[u8], group_separator: Option<u8>) -> Option<f64> {
    // The separator of the groups so far, and the one before the digits being read. Zero is none.
    let (mut grouping, mut separator) = (0, 0);
    let (mut value, mut can_group) = (0.0, rest.first() != Some(&b'0'));
    loop {
        let (mut length, mut divisor) = (0, 1.0);
        while let [digit @ b'0'..=b'9', later @ ..] = rest {
            value = value * 10.0 + f64::from(digit - b'0');
            (length, divisor, rest) = (length + 1, divisor * 10.0, later);
        }
        let is_last = rest.is_empty();
        if separator == 0 {
            can_group &= matches!(length, 1..=3);
        } else {
            // India writes `1,20,000`.
            let is_group = can_group
                && (length == 3 || length == 2 && separator == b',' && !is_last)
                && (grouping == 0 || grouping == separator);
            let is_fraction = is_last && separator != b' ' && separator != grouping;
            let prefers_fraction = group_separator.is_some_and(|usual| usual != separator);
            if is_fraction && (!is_group || prefers_fraction) {
                return Some(value / divisor);
            }
            if !is_group {
                return None;
            }
            grouping = separator;
        }
        (separator, rest) = match rest {
            [] => return Some(value),
            [mark @ (b'.' | b','), later @ ..] => (*mark, later),
            [b' ' | b'\'', later @ ..]
            | [0xc2, 0xa0, later @ ..]
            | [0xe2, 0x80, 0x89 | 0x99 | 0xaf, later @ ..] => (b' ', later),
            _ => return None,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unambiguous_form_reads_the_same_in_any_language() {
        for (value, forms) in [
            (
                1200.0,
                "1200|$1,200|£1,200|1 200 kr|1\u{a0}200\u{a0}€|1\u{202f}200|1.200,- kr|1,200円|+1200",
            ),
            (
                1200.5,
                "1,200.50|1.200,50 €|CHF 1'200.50|R$ 1.200,5|1 200,50 zł|1200.500|USD1200.5",
            ),
            (
                120_000.0,
                "120.000 đ|120.000đ|VND 120.000|120,000 VNĐ|120.000₫|₹1,20,000|Rp. 120.000",
            ),
            (1_200_000.0, "1.200.000|1,200,000|1 200 000"),
            (-3.0, "-3|−3|-$3|$-3|-3,00 €"),
            (15.0, "15%|15 %|015|Rs.15"),
            (0.125, "0.125|0,125|.125|$0.125"),
            (4.5, "4.5|4,5"),
        ] {
            for form in forms.split('|') {
                assert_eq!(
                    [parse(form, false), parse(form, true)],
                    [Some(value); 2],
                    "{form}"
                );
            }
        }
    }

    #[test]
    fn the_language_decides_one_separator_before_three_digits() {
        let read = |text| [parse(text, false), parse(text, true)];
        assert_eq!(read("1.234"), [Some(1.234), Some(1234.0)]);
        assert_eq!(read("1,234 €"), [Some(1234.0), Some(1.234)]);
    }

    #[test]
    fn codes_versions_and_dates_are_not_numbers() {
        let forms = "|-|$|3.11.2|A4|4K|Room 12|ISO 9001|2026-01-31|2026-01|31.01.2026|1/2|12:30|1, 2|1 2|1..2|1,2,3|10-20|--3|1.200.50";
        for form in forms.split('|').chain(["9".repeat(400).as_str()]) {
            assert_eq!([parse(form, false), parse(form, true)], [None; 2], "{form}");
        }
    }
}
