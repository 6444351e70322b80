//! The part of a text to show around a finding.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::position::BYTE_ORDER_MARK;
use crate::terminal::visible_prose;

/// With the margin, a row then fits a terminal of 80 columns.
const ROW_COLUMNS: usize = 72;
/// Shown on each side even where the finding fills the row.
const LEAST_CONTEXT_COLUMNS: usize = 10;
/// How far to look on each side. A file may be one line, and must not be read for each finding.
const REACH_BYTES: usize = 1024;
const ELLIPSIS: &str = "...";
const LINE_BREAKS: [char; 2] = ['\n', '\r'];

/// A line, ready to print, cut where its underline starts and ends.
pub struct Row {
    pub before: String,
    pub marked: String,
    pub after: String,
}

/// A row for each line that `range` touches.
pub fn rows(source: &str, range: Range<usize>) -> Vec<Row> {
    let marked = source[range.clone()].replace("\r\n", "\n");
    let lines: Vec<_> = marked.split(LINE_BREAKS).collect();
    let row = |(index, line): (usize, &&str)| {
        let before = if index == 0 {
            &source[..range.start]
        } else {
            ""
        };
        let after = if index + 1 == lines.len() {
            &source[range.end..]
        } else {
            ""
        };
        window(before.trim_start_matches(BYTE_ORDER_MARK), line, after)
    };
    lines.iter().enumerate().map(row).collect()
}

fn window(before: &str, marked: &str, after: &str) -> Row {
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH_BYTES))..];
    let before = before.rsplit(LINE_BREAKS).next().unwrap_or(before);
    let after = &after[..after.floor_char_boundary(REACH_BYTES)];
    let after = after.split(LINE_BREAKS).next().unwrap_or(after);

    let room = ROW_COLUMNS
        .saturating_sub(columns(marked))
        .max(2 * LEAST_CONTEXT_COLUMNS);
    // Each side has half of the room, and whatever the other side does not need.
    let room_beside = |other: &str| room - columns(other).min(room / 2);
    let mut left = fit(before.graphemes(true).rev(), room_beside(after));
    left.reverse();
    let right = fit(after.graphemes(true), room_beside(before));
    Row {
        before: visible_prose(&left.concat()),
        marked: visible_prose(marked),
        after: visible_prose(&right.concat()),
    }
}

/// All the graphemes if they fit, or else the first ones and an ellipsis.
fn fit<'a>(graphemes: impl Iterator<Item = &'a str>, room: usize) -> Vec<&'a str> {
    let mut kept = Vec::new();
    let (mut used, mut kept_if_cut) = (0, 0);
    for grapheme in graphemes {
        used += columns(grapheme);
        if used > room {
            kept.truncate(kept_if_cut);
            kept.push(ELLIPSIS);
            break;
        }
        kept.push(grapheme);
        if used + ELLIPSIS.len() <= room {
            kept_if_cut = kept.len();
        }
    }
    kept
}

fn columns(text: &str) -> usize {
    visible_prose(text).width()
}
