//! Tells which cells of a sheet show.

use std::ops::RangeInclusive;

use foldhash::HashSet;

/// The columns of a sheet.
const COLUMNS: u32 = 16_384;

/// A row and a column, from 0.
pub type Position = (u32, u32);

#[derive(Default)]
pub struct Grid {
    hidden_rows: HashSet<u32>,
    hidden_columns: HashSet<u32>,
    /// The first and last cell of each merged range.
    pub merges: Vec<(Position, Position)>,
}

impl Grid {
    pub fn hide_row(&mut self, row: u32) {
        self.hidden_rows.insert(row);
    }

    pub fn hide_columns(&mut self, columns: RangeInclusive<u32>) {
        self.hidden_columns
            .extend(columns.take_while(|&column| column < COLUMNS));
    }

    /// The cells that show, row by row.
    pub fn visible<T>(&self, mut cells: Vec<(Position, T)>) -> impl Iterator<Item = T> + use<T> {
        cells.sort_by_key(|cell| cell.0);
        let mut shows: Vec<bool> = cells
            .iter()
            .map(|cell| self.shows(cell.0, cell.0))
            .collect();
        let seek = |position: Position| cells.partition_point(|cell| cell.0 < position);
        // A merged range shows its first cell and no other, in whatever part of it is in view.
        for &(first, last) in &self.merges {
            let mut index = seek(first);
            while let Some(&((row, column), _)) = cells.get(index).filter(|cell| cell.0 <= last) {
                index = if column < first.1 {
                    seek((row, first.1))
                } else if column > last.1 {
                    seek((row + 1, first.1))
                } else {
                    shows[index] = (row, column) == first && self.shows(first, last);
                    index + 1
                };
            }
        }
        let cells = cells.into_iter().zip(shows);
        cells.filter_map(|((_, cell), shows)| shows.then_some(cell))
    }

    fn shows(&self, first: Position, last: Position) -> bool {
        (first.0..=last.0).any(|row| !self.hidden_rows.contains(&row))
            && (first.1..=last.1).any(|column| !self.hidden_columns.contains(&column))
    }
}
