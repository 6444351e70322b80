//! Lines and columns for byte offsets.

use std::fmt;

use serde::Serialize;

pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// Both count from 1. Columns are in code points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Only moves forward, so that placing every finding in a text takes one pass over it.
pub struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    position: Position,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            offset: 0,
            position: Position { line: 1, column: 1 },
        }
    }

    /// As in editors, a line ends with LF, CRLF or CR, and a byte-order mark takes no column.
    ///
    /// # Panics
    /// If `offset` is before the last one.
    pub fn advance_to(&mut self, offset: usize) -> Position {
        for (index, character) in self.text[self.offset..offset].char_indices() {
            let index = self.offset + index;
            match character {
                BYTE_ORDER_MARK if index == 0 => {}
                '\n' if self.text[..index].ends_with('\r') => {}
                '\n' | '\r' => {
                    self.position = Position {
                        line: self.position.line + 1,
                        column: 1,
                    }
                }
                _ => self.position.column += 1,
            }
        }
        self.offset = offset;
        self.position
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The line and column of each "x".
    fn places(text: &str) -> Vec<(usize, usize)> {
        let mut cursor = Cursor::new(text);
        let positions = text
            .match_indices('x')
            .map(|(offset, _)| cursor.advance_to(offset));
        positions
            .map(|position| (position.line, position.column))
            .collect()
    }

    #[test]
    fn each_kind_of_line_ending_counts_once() {
        assert_eq!(
            places("x\nx\r\nx\rx\r\n\r\n x"),
            [(1, 1), (2, 1), (3, 1), (4, 1), (6, 2)]
        );
    }

    #[test]
    fn columns_are_code_points_after_the_byte_order_mark() {
        assert_eq!(places("\u{feff}x你👍\te\u{301}x"), [(1, 1), (1, 7)]);
    }
}
