//! Tables for the terminal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::text::plain;

/// A table whose first column is set to the left, and the rest to the right.
pub(super) struct Columns(Vec<Vec<String>>);

impl Columns {
    pub fn new(headings: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        let mut table = Self(Vec::new());
        table.row(headings);
        table
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl fmt::Display>) {
        self.0.push(cells.into_iter().map(|cell| plain(cell).replace('\n', " ")).collect());
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = |column: usize| {
            self.0.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max()
        };
        let widths: Vec<_> = (0..).map_while(widest).collect();
        for row in &self.0 {
            let mut line = String::new();
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - cell.width());
                line.extend(if column == 0 {
                    [cell, &padding, ""]
                } else {
                    ["  ", &padding, cell]
                });
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
