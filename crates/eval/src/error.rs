use thiserror::Error;

/// A line of a corpus that could not be read.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
}

/// Two lists that must go line by line do not.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{what} has {found} lines, but there are {expected} source sentences")]
pub struct LengthMismatch {
    what: String,
    found: usize,
    expected: usize,
}

pub(crate) fn same_length(what: &str, found: usize, expected: usize) -> Result<(), LengthMismatch> {
    if found == expected {
        return Ok(());
    }
    Err(LengthMismatch {
        what: what.to_owned(),
        found,
        expected,
    })
}
