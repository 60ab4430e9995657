//! The words of a page's address.

use timra_address::{decoded, folder_of_index, split_origin, split_path};
use timra_reader::clean;

/// Shorter ones are language codes and the like.
const MIN_LETTERS: usize = 3;

/// The words of the last name in a URL's path. Folders are left out, as they name many pages, and
/// so are numbers and hashes.
pub fn slug(url: &str) -> String {
    let url = url.split(['?', '#']).next().unwrap_or(url);
    let path = split_origin(folder_of_index(url).unwrap_or(url)).1;
    let name = decoded(split_path(path.trim_end_matches('/')).1);
    let stem = match name.rsplit_once('.') {
        Some((stem, extension)) if !path.ends_with('/') && extension.len() <= 4 => stem,
        _ => &name,
    };
    let is_word =
        |word: &&str| word.chars().count() >= MIN_LETTERS && !word.contains(char::is_numeric);
    let words = stem.split(['-', '_', '+', '.', ' ']).filter(is_word);
    clean(&words.collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_words_of_the_last_name_count() {
        for (url, words) in [
            ("/docs/pricing.html", "pricing"),
            ("/blog/2026/05/cold-brew/index.html", "cold brew"),
            ("https://a.test/h%E1%BB%8Dc-ph%C3%AD/?p=tea", "học phí"),
            ("/files/annual_report_2026.pdf", "annual report"),
            ("/p/9f3ab21c", ""),
            ("/vi/", ""),
            ("https://a.test/index.html", ""),
        ] {
            assert_eq!(super::slug(url), words, "{url}");
        }
    }
}
