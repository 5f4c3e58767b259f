//! Stacks rows into grids.
//!
//! The trouble is a *bare* row, such as `,,,,,,,,` or `---|---|---`. Where the grid writes its
//! blanks in another way, it is a ruled line. Where it writes them so, it is a row without clues,
//! or else a *gap* between grids. A gap after the first grid means one between all; anything else
//! that leaves two readings is refused.

use super::row::{self, Blanks, Row, EMPTY_FIELD};
use crate::error::{require, Error, Result};
use crate::sudoku::Grid;

const DOUBT: &str =
    "a row without clues could be a gap or a rule: delete it, or write 0 in its cells";

#[derive(Default)]
pub struct Stack {
    rows: Vec<Row>,
    /// How the rows that are not bare write blanks, and how the latest grid with blanks did.
    blanks: Blanks,
    earlier_blanks: Blanks,
    after: After,
    /// Whether gaps part the grids, once that is known.
    has_gaps: Option<bool>,
    is_gap_due: bool,
}

/// What the next row would come right after.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum After {
    #[default]
    Start,
    Grid,
    /// One with bare rows where a gap or rules would be, so that its last rows may be yet to come.
    DoubtfulGrid,
    Gap,
    Other,
}

impl Stack {
    pub fn is_between_grids(&self) -> bool {
        self.rows.iter().all(Row::is_bare)
    }

    /// Whether the input could end here.
    pub fn is_at_rest(&self) -> bool {
        self.is_between_grids() && !self.has_leftover()
    }

    fn has_leftover(&self) -> bool {
        self.after == After::Gap
            || self.rows.iter().any(|row| row.blanks & self.earlier_blanks != 0)
    }

    /// A blank or ruled line shows that a grid above it was whole.
    pub fn loosen(&mut self) {
        if matches!(self.after, After::Grid | After::DoubtfulGrid) {
            self.after = After::Other;
            self.has_gaps.get_or_insert(false);
        }
    }

    /// So does a title, and the bare rows above it were rules, unless they would fill a grid.
    #[inline]
    pub fn part(&mut self) -> Result<()> {
        self.loosen();
        require(self.has_gaps != Some(false) || !self.has_leftover(), DOUBT)?;
        let is_padding =
            |row: &Row| row.blanks == EMPTY_FIELD && self.earlier_blanks & !EMPTY_FIELD != 0;
        require(self.rows.len() < 9 || self.rows.iter().all(is_padding), DOUBT)?;
        self.rows.clear();
        Ok(())
    }

    /// Returns the grid that this row completes.
    pub fn push(&mut self, row: Row) -> Result<Option<Grid>> {
        if self.is_gap(&row)? {
            (self.after, self.is_gap_due) = (After::Gap, false);
            return Ok(None);
        }
        if row.is_bare() {
            // Any more could only be rules, or be refused.
            let has_room = self.rows.iter().filter(|row| row.is_bare()).count() <= 9;
            self.rows.extend(has_room.then_some(row));
        } else {
            require(!self.is_gap_due, DOUBT)?;
            let (found, first) = (row.cells().len(), self.rows.iter().find(|row| !row.is_bare()));
            if let Some(width) = first.map(|row| row.cells().len()).filter(|&width| width != found)
            {
                return Err(Error::refusal(format!(
                    "expected {width} cells as above, found {found}"
                )));
            }
            self.blanks |= row.blanks;
            row::refuse_mixed(self.blanks)?;
            self.rows.push(row);
        }
        let blanks = self.blanks;
        let is_row = |row: &Row| !row.is_bare() || row.blanks & blanks != 0;
        let cells: usize =
            self.rows.iter().filter(|row| is_row(row)).map(|row| row.cells().len()).sum();
        if cells != 81 {
            return require(cells < 81, DOUBT).map(|()| None);
        }
        self.rows.retain(is_row);
        self.take_grid().map(Some)
    }

    fn is_gap(&mut self, row: &Row) -> Result<bool> {
        let could_be_gap = row.is_bare() && row.blanks & self.earlier_blanks != 0;
        match self.after {
            _ if row.is_bare() && !could_be_gap => self.loosen(),
            After::Start | After::Other => {}
            After::DoubtfulGrid => return Err(Error::refusal(DOUBT)),
            After::Grid if *self.has_gaps.get_or_insert(could_be_gap) => return Ok(could_be_gap),
            After::Grid | After::Gap => self.after = After::Other,
        }
        Ok(false)
    }

    fn take_grid(&mut self) -> Result<Grid> {
        let rows = &self.rows;
        let is_ragged =
            self.blanks == EMPTY_FIELD && rows.iter().any(|row| row.fields != rows[0].fields);
        require(!is_ragged, "the rows of this grid differ in their numbers of fields")?;
        let mut grid = [0; 81];
        for (cells, row) in grid.chunks_exact_mut(81 / rows.len()).zip(rows) {
            cells.copy_from_slice(row.cells());
        }
        let is_bare = |place: usize| rows.get(place).map_or(false, Row::is_bare);
        let is_ruled = self.blanks != EMPTY_FIELD && is_bare(3) && is_bare(7);
        let is_doubtful = is_ruled || is_bare(0) && self.after == After::Start;
        self.after = if is_doubtful { After::DoubtfulGrid } else { After::Grid };
        self.is_gap_due = self.has_gaps == Some(true);
        if self.blanks != 0 {
            self.earlier_blanks = std::mem::take(&mut self.blanks);
        }
        self.rows.clear();
        Ok(grid)
    }

    /// The input has ended, after so many grids. Only that can show that bare rows are a whole
    /// grid's blanks.
    pub fn finish(&mut self, grids: usize) -> Result<Option<Grid>> {
        let is_nine = self.rows.len() == 9 && self.rows.iter().all(|row| row.cells().len() == 9);
        if grids == 0 && self.blanks == 0 && is_nine {
            return self.take_grid().map(Some);
        }
        if !self.is_between_grids() {
            let has_doubt = self.has_gaps == Some(true) || self.rows.iter().any(Row::is_bare);
            let advice = if has_doubt { format!("; {DOUBT}") } else { String::new() };
            return Err(Error::refusal(format!(
                "the input ends inside grid {}{advice}",
                grids + 1
            )));
        }
        require(!self.has_leftover(), DOUBT)?;
        self.part().map(|()| None)
    }
}
