//! What the name of a folder says about the version in it.

use std::cmp::Reverse;

/// From the one that visitors most likely want.
const RELEASED: [&str; 5] = ["stable", "latest", "current", "release", "lts"];
const UNRELEASED: [&str; 16] = [
    "next",
    "dev",
    "devel",
    "develop",
    "development",
    "main",
    "master",
    "trunk",
    "nightly",
    "canary",
    "edge",
    "unstable",
    "unreleased",
    "preview",
    "beta",
    "alpha",
];

/// They order from the current version to the oldest, and then those that are not released.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    /// The pages outside every named folder.
    Parent,
    /// By its place in [`RELEASED`].
    Released(usize),
    Numbered {
        is_prerelease: bool,
        numbers: Reverse<Vec<u32>>,
        /// It is one number and nothing else.
        is_plain: bool,
    },
    /// Any other word, which its pages declare as their version.
    Declared,
    Unreleased,
}

impl Name {
    /// Reads a folder's name, if it may be a version's. `declared` is that of a page in it.
    pub fn of(folder: &str, declared: Option<&str>) -> Option<Self> {
        let is = |word: &&str| word.eq_ignore_ascii_case(folder);
        if let Some(place) = RELEASED.iter().position(is) {
            Some(Self::Released(place))
        } else if UNRELEASED.iter().any(is) {
            Some(Self::Unreleased)
        } else {
            numbered(folder).or(declared.filter(is).map(|_| Self::Declared))
        }
    }

    /// Whether two folders with these names are unlikely to be anything but versions.
    pub fn vouches_with(&self, other: &Self) -> bool {
        let is_full = |name: &Self| {
            matches!(
                name,
                Self::Numbered {
                    is_plain: false,
                    ..
                }
            )
        };
        let is_word = |name: &Self| !matches!(name, Self::Numbered { .. });
        let names = [self, other];
        names.into_iter().any(is_full)
            || !names.contains(&&Self::Parent) && names.into_iter().any(is_word)
    }
}

/// `16`, `v2`, `1.x`, `release-2.4` or `3.0.0-rc.1`, but not a year, an ID or `chapter-2`.
fn numbered(folder: &str) -> Option<Name> {
    let (prefix, rest) = folder.split_at(folder.find(|it: char| it.is_ascii_digit())?);
    let end = rest.find(|it: char| !it.is_ascii_digit() && it != '.' && it != 'x');
    let (number, suffix) = rest.split_at(end.unwrap_or(rest.len()));
    let part = |part: &str| {
        if part == "x" {
            Some(u32::MAX)
        } else {
            part.parse().ok()
        }
    };
    let numbers: Vec<u32> = number.split('.').map(part).collect::<Option<_>>()?;
    let prefix = prefix.trim_end_matches(['-', '_']).to_ascii_lowercase();
    let is_marked = matches!(&*prefix, "v" | "ver" | "version" | "release");
    let is_plain = numbers.len() == 1 && !is_marked;
    let is_small = suffix.is_empty() && number.len() <= 2;
    let mut stage = suffix
        .trim_start_matches(['-', '_'])
        .split(|it: char| !it.is_alphabetic());
    let is_prerelease = (stage.next())
        .is_some_and(|it| ["a", "b", "rc", "pre"].contains(&it) || UNRELEASED.contains(&it));
    let is_version = (prefix.is_empty() || is_marked)
        && (!is_plain || is_small && !number.starts_with('0'))
        && (suffix.is_empty() || is_prerelease || suffix.eq_ignore_ascii_case("-lts"));
    is_version.then_some(Name::Numbered {
        is_prerelease,
        numbers: Reverse(numbers),
        is_plain,
    })
}

#[cfg(test)]
mod tests {
    use super::Name;

    #[test]
    fn versions_order_from_the_current_one() {
        let folders = [
            "stable",
            "latest",
            "16",
            "v10",
            "3.x",
            "3.10",
            "release-3.9",
            "0.1",
            "17.0-rc.1",
            "humble",
            "next",
        ];
        let names = folders.map(|it| Name::of(it, Some("Humble")).unwrap());
        assert!(names.is_sorted_by(|a, b| a < b), "{names:?}");
    }

    #[test]
    fn years_ids_and_chapters_are_no_versions() {
        for folder in [
            "2026",
            "05",
            "4711",
            "chapter-2",
            "lesson-1.1",
            "usb-3.0",
            "1.2-setup",
            "3d",
            "en",
            "2026-05",
        ] {
            assert_eq!(Name::of(folder, None), None, "{folder}");
        }
    }
}
