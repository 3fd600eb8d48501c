//! Rows and columns, for a terminal or for Markdown.

use std::fmt;

pub(crate) struct Table {
    /// The header, then the rows.
    rows: Vec<Vec<String>>,
    /// The columns that hold numbers, which line up on the right.
    numeric: std::ops::Range<usize>,
}

impl Table {
    pub fn new(header: &[&str], numeric: std::ops::Range<usize>) -> Self {
        Self { rows: vec![header.iter().map(|&cell| cell.to_owned()).collect()], numeric }
    }

    pub fn row<S: Into<String>>(&mut self, cells: impl IntoIterator<Item = S>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }

    /// The table with only the columns whose headers are given.
    pub fn only(&self, headers: &[&str]) -> Self {
        let kept: Vec<_> =
            (0..self.rows[0].len()).filter(|&i| headers.contains(&self.rows[0][i].as_str())).collect();
        let below = |end: usize| kept.partition_point(|&i| i < end);
        let rows = self.rows.iter().map(|row| kept.iter().map(|&i| row[i].clone()).collect()).collect();
        Self { rows, numeric: below(self.numeric.start)..below(self.numeric.end) }
    }

    pub fn without(&self, headers: &[&str]) -> Self {
        self.only(
            &self.rows[0].iter().map(String::as_str).filter(|it| !headers.contains(it)).collect::<Vec<_>>(),
        )
    }

    /// The first column is set as code.
    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rule =
            (0..self.rows[0].len()).map(|i| if self.numeric.contains(&i) { "--:" } else { "---" }.to_owned());
        let row = |row: &Vec<String>| {
            let cell = |(i, cell): (usize, &String)| {
                let cell = cell.replace('|', "\\|");
                if i == 0 { format!("`{cell}`") } else { cell }
            };
            line(row.iter().enumerate().map(cell).collect())
        };
        line(self.rows[0].clone())
            + &line(rule.collect())
            + &self.rows[1..].iter().map(row).collect::<String>()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest =
            |column: usize| self.rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.rows[0].len()).map(widest).collect();
        for row in &self.rows {
            let padded =
                |(column, (cell, &width)): (usize, (&String, &usize))| match self.numeric.contains(&column) {
                    true => format!("  {cell:>width$}"),
                    false => format!("  {cell:<width$}"),
                };
            writeln!(
                f,
                "{}",
                row.iter().zip(&widths).enumerate().map(padded).collect::<String>().trim_end()
            )?;
        }
        Ok(())
    }
}

/// A cell for a number that may be missing.
pub(crate) fn cell<T>(value: Option<T>, written: impl Fn(T) -> String) -> String {
    value.map_or_else(|| "-".to_owned(), written)
}
