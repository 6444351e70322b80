use serde::de::DeserializeOwned;

use crate::ParseError;

/// The lines of a corpus file, without a byte-order mark or line endings.
pub fn lines(text: &str) -> Vec<&str> {
    text.trim_start_matches('\u{feff}').lines().collect()
}

/// Reads one record from each line that is not blank.
pub(crate) fn parse_each<'a, T>(
    text: &'a str,
    parse: impl Fn(&'a str) -> Result<T, String>,
) -> Result<Vec<T>, ParseError> {
    (1..)
        .zip(lines(text))
        .filter(|(_, record)| !record.trim().is_empty())
        .map(|(line, record)| parse(record).map_err(|cause| ParseError { line, cause }))
        .collect()
}

pub(crate) fn from_json<T: DeserializeOwned>(line: &str) -> Result<T, String> {
    // The JSON reader sees one line at a time, so its own line number would mislead.
    serde_json::from_str(line).map_err(|error| {
        error
            .to_string()
            .replace(" at line 1 column ", " at column ")
    })
}
