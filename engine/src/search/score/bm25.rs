//! Counts a query's features over one page, passage or heading, and scores them with BM25.

use alloc::vec::Vec;

use crate::ranking::saturation;

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub amount: f32,
    /// The factor of the best spelling seen.
    pub best: f32,
}

/// One cell for each feature. Emptying it takes time only for the cells in use.
pub struct Tally {
    cells: Vec<Cell>,
    touched: Vec<u16>,
}

impl Tally {
    pub fn new(features: usize) -> Self {
        Self {
            cells: alloc::vec![Cell::default(); features],
            touched: Vec::new(),
        }
    }

    #[inline(always)]
    fn touch(&mut self, feature: usize) -> Option<&mut Cell> {
        let cell = self.cells.get_mut(feature)?;
        if cell.best == 0.0 {
            self.touched.push(feature as u16);
        }
        Some(cell)
    }

    /// Counts occurrences of a spelling. Poor spellings fade beside a better one.
    pub fn add(&mut self, feature: usize, count: f32, factor: f32) {
        if let Some(cell) = self.touch(feature) {
            cell.amount += count * factor * factor;
            cell.best = if factor > cell.best {
                factor
            } else {
                cell.best
            };
        }
    }

    /// Keeps `amount` if no spelling with a higher factor has been seen.
    pub fn raise(&mut self, feature: usize, amount: f32, factor: f32) {
        if let Some(cell) = self.touch(feature).filter(|cell| factor > cell.best) {
            (cell.amount, cell.best) = (amount, factor);
        }
    }

    /// Empties the tally, passing each cell that was used to `visit` with its feature's idf.
    pub fn drain(&mut self, idfs: &[f32], mut visit: impl FnMut(f32, Cell)) {
        for feature in self.touched.iter().map(|&it| usize::from(it)) {
            if let (Some(cell), Some(&idf)) = (self.cells.get_mut(feature), idfs.get(feature))
                && cell.best > 0.0
            {
                visit(idf, core::mem::take(cell));
            }
        }
        self.touched.clear();
    }

    /// Empties the tally into a score.
    pub fn drain_bm25(&mut self, idfs: &[f32], k1: f32) -> f32 {
        let mut score = 0.0;
        self.drain(idfs, |idf, Cell { amount, best }| {
            score += idf * best * saturation(amount, k1 * best * best);
        });
        score
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_score_is_bm25_times_the_factor_of_the_spelling() {
        let mut tally = Tally::new(2);
        tally.add(1, 3.0, 1.0);
        let whole = tally.drain_bm25(&[9.0, 2.0], 0.6);
        assert!((whole - 2.0 * 3.0 / 3.6).abs() < 1e-5);
        tally.add(1, 3.0, 0.5);
        assert!((tally.drain_bm25(&[9.0, 2.0], 0.6) - whole / 2.0).abs() < 1e-5);
        assert_eq!(tally.drain_bm25(&[9.0, 2.0], 0.6), 0.0);
    }
}
