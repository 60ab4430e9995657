//! Finds the first page of a list that runs over several, from their addresses and titles.

use foldhash::HashMap;
use timra_address::shortest_spelling;

/// "Page 2 of 9" adds this many words to a title.
const MARKER_WORDS: usize = 4;

/// For each list, given as (URL, title), the position of its first page if it is a later one.
pub fn first_pages(lists: &[(&str, &str)]) -> Vec<Option<usize>> {
    let addresses: Vec<Vec<String>> = lists
        .iter()
        .map(|it| words(&shortest_spelling(it.0)))
        .collect();
    let mut by_address: HashMap<&[String], usize> = HashMap::default();
    for (position, words) in addresses.iter().enumerate() {
        let known = by_address.entry(words).or_insert(position);
        if lists[position].0 < lists[*known].0 {
            *known = position;
        }
    }
    // Each is (first page, where the number stands, the number, whether the titles are equal).
    let follows = |(position, address): (usize, &Vec<String>)| {
        let title = words(lists[position].1);
        let numbers = address.iter().enumerate().rev();
        // Months and days are written with a zero, and pages are not.
        let mut numbers = numbers.filter(|it| !it.1.starts_with('0'));
        numbers.find_map(|(at, text)| {
            let number: u32 = text.parse().ok()?;
            let (before, after) = (&address[..at], &address[at + 1..]);
            let shorter = [
                [before, after].concat(),
                [&before[..at.saturating_sub(1)], after].concat(),
                [before, &["1".to_owned()], after].concat(),
            ];
            let firsts = shorter
                .iter()
                .filter_map(|it| by_address.get(it.as_slice()));
            firsts
                .filter(|&&first| first != position)
                .find_map(|&first| {
                    let added = added_words(&title, &words(lists[first].1))?;
                    // Some count their pages from 0, and some count posts.
                    let is_marker = added.len() <= MARKER_WORDS
                        && (added.iter().filter_map(|it| it.parse::<u32>().ok()))
                            .any(|shown| shown == number || shown.checked_sub(1) == Some(number));
                    (added.is_empty() || is_marker).then_some((first, number, added.is_empty()))
                })
        })
    };
    let found: Vec<_> = addresses.iter().enumerate().map(follows).collect();

    // October adds "10" to the address and title of its year, but no month is page 2.
    let mut lowest: HashMap<usize, u32> = HashMap::default();
    for &(first, number, _) in found.iter().flatten() {
        let known = lowest.entry(first).or_insert(number);
        *known = number.min(*known);
    }
    let is_page = |&(first, _, is_equal): &(usize, u32, bool)| is_equal || lowest[&first] <= 2;
    (found.into_iter())
        .map(|found| found.filter(is_page).map(|it| it.0))
        .collect()
}

/// Runs of letters, and runs of digits.
fn words(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    let class = |c: &char| (c.is_alphabetic(), c.is_ascii_digit());
    let runs = characters.chunk_by(|a, b| class(a) == class(b));
    runs.filter(|run| class(&run[0]) != (false, false))
        .map(String::from_iter)
        .collect()
}

/// The words that `title` has beside those of `first`, if it has all of these in order.
fn added_words<'a>(title: &'a [String], first: &[String]) -> Option<Vec<&'a String>> {
    let mut wanted = first.iter().peekable();
    let mut added = Vec::new();
    for word in title {
        // The first page may say that it is page 1.
        let stands_for_one =
            word.parse::<u32>().is_ok() && wanted.peek().is_some_and(|it| *it == "1");
        if wanted.next_if(|it| *it == word).is_none() {
            wanted.next_if(|_| stands_for_one);
            added.push(word);
        }
    }
    wanted.peek().is_none().then_some(added)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn later_pages_are_told_from_other_lists_with_numbers() {
        for (first, later, is_page) in [
            (
                ("/tag/tea/", "Tea – Shop"),
                ("/tag/tea/page/2/", "Tea – Trang 2 – Shop"),
                true,
            ),
            (
                ("/", "Shop"),
                ("/page2/index.html", "Page 2 of 9 | Shop"),
                true,
            ),
            (("/news.html", "News"), ("/news-2.html", "News"), true),
            (("/?cat=7", "Tea"), ("/?cat=7&paged=2", "Tea (2)"), true),
            (("/news", "News"), ("/news?start=20", "News"), true),
            (("/p/1/", "News, page 1"), ("/p/2/", "News, page 2"), true),
            (("/2024/", "2024"), ("/2024/10/", "Tháng 10 2024"), false),
            (("/2024/", "2024"), ("/2024/02/", "Tháng 2 2024"), false),
            (("/", "Shop"), ("/2024/", "2024 – Shop"), false),
            (("/", "Shop"), ("/?cat=2", "Tea – Shop"), false),
        ] {
            let expected = [None, is_page.then_some(0)];
            assert_eq!(first_pages(&[first, later]), expected, "{later:?}");
        }
    }
}
