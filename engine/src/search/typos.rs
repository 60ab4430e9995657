//! Finds the site's words nearest to one that it does not have.

use alloc::vec::Vec;

use super::store::Store;
use crate::analysis::is_spelt;
use crate::format::envelope::Kind;
use crate::format::spelling::{for_each_word, reversed_key};

const ONE_EDIT_LETTERS: usize = 4;
const TWO_EDIT_LETTERS: usize = 8;
const MAX_CORRECTIONS: usize = 4;
/// The most blocks to read for one half of a word.
const MAX_BLOCKS: usize = 24;

/// Each letter's bytes as one number.
fn letters(key: &[u8], letters: &mut Vec<u32>) {
    letters.clear();
    for &byte in key {
        match letters.last_mut() {
            Some(last) if byte & 0xc0 == 0x80 => *last = *last << 8 | u32::from(byte),
            _ => letters.push(byte.into()),
        }
    }
}

fn bytes(letters: &[u32]) -> Vec<u8> {
    let mut key = Vec::new();
    for byte in letters.iter().flat_map(|letter| letter.to_be_bytes()) {
        if byte != 0 {
            key.push(byte);
        }
    }
    key
}

/// The words that are fewest edits from `key`, most common first. A prefix may also start one.
pub fn nearest(store: &mut Store, key: &[u8], is_prefix: bool, has_marks: bool) -> Vec<Vec<u8>> {
    let mut typed = Vec::new();
    letters(key, &mut typed);
    if typed.len() < ONE_EDIT_LETTERS || !is_spelt(key) {
        return Vec::new();
    }
    let most_edits = if typed.len() >= TWO_EDIT_LETTERS {
        2
    } else {
        1
    };
    let middle = typed.len() / 2;
    // A swap across the middle spoils both halves, so it is undone and looked up whole.
    let mut swapped = typed.clone();
    swapped.swap(middle - 1, middle);
    let (first_half, second_half) = typed.split_at(middle);
    let mut blocks = Vec::new();
    for prefix in [
        bytes(first_half),
        reversed_key(&bytes(second_half)),
        bytes(&swapped),
    ] {
        for number in store.find_prefix(Kind::Spelling, &prefix).take(MAX_BLOCKS) {
            if !blocks.contains(&number) {
                blocks.push(number);
            }
        }
    }

    let (mut best, mut best_cost) = (Vec::<(u8, Vec<u8>)>::new(), u8::MAX);
    let (mut candidate, mut rows) = (Vec::new(), Vec::new());
    for block in blocks
        .into_iter()
        .filter_map(|number| store.get(Kind::Spelling, number))
    {
        for_each_word(&block, &mut |word, commonness| {
            letters(word, &mut candidate);
            let (whole, start) = distances(&typed, &candidate, most_edits, &mut rows);
            // A whole word at one edit beats the start of one, which beats a word at two.
            let cost = match (whole, start) {
                (..=1, _) => 0,
                (_, ..=1) if is_prefix && typed.len() > ONE_EDIT_LETTERS + 1 => 1,
                _ if whole <= most_edits => 2,
                _ => return,
            };
            if cost < best_cost {
                best.clear();
                best_cost = cost;
            }
            if cost == best_cost && best.iter().all(|known| known.1 != word) {
                // A swap keeps every letter, and so is the likeliest of the edits.
                let sum = |letters: &[u32]| {
                    letters
                        .iter()
                        .fold(0u32, |sum, letter| sum.wrapping_add(*letter))
                };
                let commonness =
                    commonness.saturating_add(if sum(&typed) == sum(&candidate) { 4 } else { 0 });
                let place = best
                    .iter()
                    .take_while(|known| known.0 >= commonness)
                    .count();
                best.insert(place, (commonness, word.to_vec()));
                // Keys have no marks, so the caller needs more to choose from.
                best.truncate(if has_marks {
                    3 * MAX_CORRECTIONS
                } else {
                    MAX_CORRECTIONS
                });
            }
        });
    }
    let mut words = Vec::new();
    for (_, word) in best {
        words.push(word);
    }
    words
}

/// The edits, swaps included, from `typed` to `word` and to the nearest start of it. Both are only
/// exact up to `most`.
fn distances(typed: &[u32], word: &[u32], most: u8, rows: &mut Vec<[u8; 3]>) -> (u8, u8) {
    let (mut whole, mut start) = (u8::MAX, u8::MAX);
    if word.len() + usize::from(most) < typed.len() {
        return (whole, start);
    }
    // For each start of `typed`, its distance from the last three starts of `word`.
    rows.clear();
    (0..=typed.len()).for_each(|length| rows.push([length as u8; 3]));
    let mut previous_letter = 0;
    for (column, &letter) in word.iter().enumerate() {
        let (mut above, mut two_above, mut previous_typed) = ([0; 3], [0; 3], 0);
        let mut least = u8::MAX;
        for (row, cell) in rows.iter_mut().enumerate() {
            let mut distance = (column + 1).min(200) as u8;
            if let Some(&typed_letter) = typed.get(row.wrapping_sub(1)) {
                distance = (above[1] + u8::from(typed_letter != letter))
                    .min(above[0] + 1)
                    .min(cell[0] + 1);
                if (typed_letter, previous_typed) == (previous_letter, letter) {
                    distance = distance.min(two_above[2] + 1);
                }
                previous_typed = typed_letter;
            }
            *cell = [distance, cell[0], cell[1]];
            (two_above, above) = (above, *cell);
            least = least.min(distance);
        }
        if least > most + 1 {
            return (u8::MAX, start);
        }
        whole = above[0];
        start = start.min(whole);
        previous_letter = letter;
    }
    (whole, start)
}
