//! Tells the rows of a file from its comments, its row of units and its other lines.

use std::ops::Range;

use super::cells::{SEPARATORS, Splitter};
use super::columns::Column;
use super::lines::comment_mark;
use super::names::Quantity;
use super::units::Units;
use super::{Recording, console, names, number};
use crate::base::error::Result;

impl Recording<'_> {
    /// Goes on to the next line that is meant as a row, and finds its cells.
    pub(super) fn find_row(&mut self) -> Result<bool> {
        while std::mem::take(&mut self.layout.on_first_row) || self.lines.advance()? {
            let mark = comment_mark(&self.lines.text);
            if self.reading.log {
                console::last_numbers(&self.lines.text, self.layout.width, &mut self.cells);
                if self.cells.len() == self.layout.width {
                    return Ok(true);
                }
                self.skip_line(!self.lines.text.trim().is_empty());
            } else if mark > 0 {
                self.splitter.split(&self.lines.text, mark, &mut self.cells);
                // A label may begin with a comment's mark, as `#1` does.
                let is_label = self.layout.columns[0].index > 0 && !self.lines.text[mark..].starts_with(' ');
                if self.has_numbers() && is_label {
                    return Ok(true);
                }
                self.skip_line(self.has_numbers());
            } else if !self.lines.text.trim_start().starts_with("```") {
                // The fence of a Markdown block is no row.
                self.split_row()?;
                if !self.cells.iter().all(Range::is_empty) {
                    return Ok(true);
                }
            }
        }
        self.cells.clear();
        Ok(false)
    }

    fn split_row(&mut self) -> Result<()> {
        let mut split = |line: &str| self.splitter.split(line, 0, &mut self.cells);
        if !split(&self.lines.text) && !self.has_stray_quote && !self.lines.extend_until(&mut split)? {
            self.has_stray_quote = true;
            split(&self.lines.text);
        }
        // NumPy writes a header as it is given, and separates the numbers by blanks.
        if self.cells.len() == 1 && !self.clock.has_begun() {
            for mut splitter in SEPARATORS.map(Splitter::new) {
                let mut cells = Vec::new();
                if splitter.split(&self.lines.text, 0, &mut cells) && cells.len() == self.layout.width {
                    (self.splitter, self.cells) = (splitter, cells);
                    break;
                }
            }
        }
        Ok(())
    }

    pub(super) fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", |cell| &self.lines.text[cell.clone()])
    }

    /// Whether every column that is read has a number.
    fn has_numbers(&self) -> bool {
        self.layout.columns.iter().all(|column| number::parse(self.cell(column.index)).is_some())
    }

    fn skip_line(&mut self, is_counted: bool) {
        if is_counted {
            self.skipped.include(self.lines.number);
        }
    }

    /// Takes up the first row as one of units, if it has words and no number.
    pub(super) fn take_units(&mut self) -> Result<bool> {
        let is_word = |index| number::parse(self.cell(index)).is_none() && !self.cell(index).starts_with('#');
        if !(0..self.cells.len()).all(is_word) {
            return Ok(false);
        }
        let mut is_units = true;
        for place in 0..self.layout.columns.len() {
            let Column { index, role, .. } = self.layout.columns[place];
            let below = names::Role { units: names::units_in(self.cell(index)), ..role };
            if below.unit().zip(role.unit()).is_some_and(|(below, named)| below != named) {
                return Err(self.fault(
                    index,
                    "this unit is not the one in the column's name",
                    "make the two agree",
                ));
            }
            let is_plain = matches!(role.quantity, Quantity::Frame | Quantity::Quaternion | Quantity::Matrix);
            is_units &= is_plain
                || below.units != Units::default()
                || !self.cell(index).contains(char::is_alphabetic);
            self.layout.columns[place].role.units = role.units.or(below.units);
        }
        self.skip_line(!is_units);
        Ok(true)
    }
}
