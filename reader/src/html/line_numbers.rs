//! Finds the numbers of the lines of a listing.

use std::ops::Range;

/// The numbers that count up in a listing, each in markup of its own at the start of a line.
#[derive(Debug, Default)]
pub struct LineNumbers {
    places: Vec<Range<usize>>,
    count: Count,
}

impl LineNumbers {
    /// Notes the text of a node, which is about to be added to the listing `raw`.
    pub fn text(&mut self, raw: &[u8], text: &[u8]) {
        let may_follow = raw.is_empty() || !self.places.is_empty();
        let Some(next) = may_follow.then(|| Count::of(text)).flatten() else {
            return;
        };
        let end = raw.iter().rposition(|&byte| byte != b' ');
        let starts_line = end.is_none_or(|end| {
            raw[end] == b'\n' || self.places.last().is_some_and(|last| end < last.end)
        });
        if let Some(count) = self.count.then(next).filter(|_| starts_line) {
            self.count = count;
            self.places.push(raw.len()..raw.len() + text.len());
        }
    }

    /// Blanks the numbers in the whole listing, if they number it. Returns how many digits that was.
    pub fn remove(&self, raw: &mut [u8]) -> usize {
        let Some(after) = self.places.first().and_then(|first| raw.get(first.end..)) else {
            return 0;
        };
        let has_code = |line: &&[u8]| !line.iter().all(|&it| it.is_ascii_digit() || it <= b' ');
        let lines = raw.split(|&byte| byte == b'\n').filter(has_code).count();
        let are_numbers = match self.count.len {
            // A line of code may begin with a number, but not with one that touches a word.
            1 => lines == 1 && matches!(after, [b'a'..=b'z' | b'A'..=b'Z' | b'$', ..]),
            len => (lines..=lines * 2).contains(&len),
        };
        let mut digits = 0;
        for place in self.places.iter().filter(|_| are_numbers) {
            let number = raw.get_mut(place.clone()).unwrap_or_default();
            for digit in number.iter_mut().filter(|it| it.is_ascii_digit()) {
                *digit = b' ';
                digits += 1;
            }
        }
        digits
    }
}

/// A run of numbers, each one more than the last.
#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    pub first: usize,
    pub len: usize,
}

impl Count {
    /// The run that is all of a text.
    pub fn of(text: &[u8]) -> Option<Self> {
        text.trim_ascii_start()
            .first()
            .filter(|it| it.is_ascii_digit())?;
        let mut words = str::from_utf8(text).ok()?.split_whitespace();
        words.try_fold(Self::default(), |count, word| {
            let first = word.parse::<u32>().ok()? as usize;
            count.then(Self { first, len: 1 })
        })
    }

    /// This run and the next as one, if they are one.
    pub fn then(self, next: Self) -> Option<Self> {
        let len = self.len + next.len;
        match self.len {
            0 => Some(next),
            _ => (self.first + self.len == next.first).then_some(Self { len, ..self }),
        }
    }
}
