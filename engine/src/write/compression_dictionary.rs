//! Chooses the compression dictionary: the site's most repeated phrases, which every text block can refer to.
//!
//! A block of a few kilobytes repeats little of itself, so this saves a fifth of its bytes.

use rayon::prelude::*;

use super::io::{Corpus, Failure};
use super::numbering::Numbering;
use crate::document::Document;

const SAMPLE_BYTES: usize = 2000;
const DICTIONARY_BYTES: usize = 8192;
const PIECE_BYTES: usize = 64;
/// A piece is valued by how many samples have each of its runs of this many bytes.
const GRAM_BYTES: usize = 8;
const HASH_BITS: u32 = 19;

/// Empty for a site so small that the compression dictionary would cost a visitor more than it saves.
pub fn choose(
    corpus: &dyn Corpus,
    numbering: &Numbering,
    least_text_bytes: usize,
) -> Result<Vec<u8>, Failure> {
    if numbering.text_bytes < least_text_bytes {
        return Ok(Vec::new());
    }
    let sample_page = |offsets: &[(u32, usize)]| {
        let text =
            stored_text(&corpus.document(numbering.documents[offsets[0].0 as usize] as usize)?);
        let sample = |&(_, offset): &(u32, usize)| {
            let start = offset.min(text.len().saturating_sub(SAMPLE_BYTES));
            text[start..text.len().min(start + SAMPLE_BYTES)].to_vec()
        };
        Ok(offsets.iter().map(sample).collect())
    };
    let samples: Vec<Vec<Vec<u8>>> = numbering
        .sample_offsets
        .par_chunk_by(|a, b| a.0 == b.0)
        .map(sample_page)
        .collect::<Result<_, Failure>>()?;
    Ok(best_pieces(&samples.concat()))
}

/// The page's strings in about the order that a text block stores them.
fn stored_text(document: &Document) -> Vec<u8> {
    let mut text = [document.url.as_str(), &document.title].concat();
    for section in &document.sections {
        text.extend([section.anchor.as_str(), &section.heading]);
        text.extend(
            section
                .paragraphs
                .iter()
                .flat_map(|paragraph| [&paragraph.text, "\n"]),
        );
    }
    text.into_bytes()
}

fn grams(text: &[u8]) -> impl Iterator<Item = usize> {
    let hash = |gram: &[u8; GRAM_BYTES]| {
        u64::from_le_bytes(*gram).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS)
    };
    text.array_windows().map(move |gram| hash(gram) as usize)
}

/// Takes the best piece from each stretch of the samples, counting no gram that an earlier piece has.
fn best_pieces(samples: &[Vec<u8>]) -> Vec<u8> {
    // For each gram, how many samples have it, and the last that did.
    let mut counts = vec![(0u8, u8::MAX); 1 << HASH_BITS];
    for (number, sample) in (0..).zip(samples) {
        for gram in grams(sample) {
            if counts[gram].1 != number {
                counts[gram] = (counts[gram].0 + 1, number);
            }
        }
    }
    let text = samples.concat();
    let mut pieces: Vec<(u32, &[u8])> = Vec::new();
    for stretch in text
        .chunks_exact((text.len() / (DICTIONARY_BYTES / PIECE_BYTES)).max(PIECE_BYTES))
        .take(DICTIONARY_BYTES / PIECE_BYTES)
    {
        let mut sum = 0;
        let sums: Vec<u32> = grams(stretch)
            .map(|gram| {
                sum += u32::from(counts[gram].0);
                sum
            })
            .collect();
        let values = sums
            .windows(PIECE_BYTES - GRAM_BYTES + 1)
            .map(|sums| sums[sums.len() - 1] - sums[0]);
        if let Some((value, start)) = values.zip(0..).max() {
            let piece = &stretch[start..start + PIECE_BYTES];
            grams(piece).for_each(|gram| counts[gram].0 = 0);
            pieces.push((value, piece));
        }
    }
    // The end of the compression dictionary is nearest to the text, so references to it have the shortest codes.
    pieces.sort_unstable();
    pieces
        .into_iter()
        .flat_map(|piece| piece.1)
        .copied()
        .collect()
}
