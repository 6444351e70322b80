//! A document's text, addressed as the editor addresses it.

use lsp_types::{Position, PositionEncodingKind, Range};
use ropey::Rope;

/// What a column counts.
#[derive(Clone, Copy, Debug, Default)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    /// The editor's favourite among those that the protocol defines.
    pub fn negotiate(offered: &[PositionEncodingKind]) -> Self {
        let known = |kind| {
            let mut all = [Self::Utf8, Self::Utf16, Self::Utf32].into_iter();
            all.find(|encoding| &encoding.kind() == kind)
        };
        offered.iter().find_map(known).unwrap_or_default()
    }

    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }
}

/// A line ends with LF, CRLF or CR. Offsets are in UTF-8 bytes.
pub struct Buffer {
    rope: Rope,
    encoding: Encoding,
}

impl Buffer {
    pub fn new(text: &str, encoding: Encoding) -> Self {
        let rope = Rope::from_str(text);
        Self { rope, encoding }
    }

    pub fn text(&self) -> String {
        String::from(&self.rope)
    }

    /// Puts `text` in the place of `range`, or of everything. Returns the offset of its start.
    pub fn replace(&mut self, range: Option<Range>, text: &str) -> usize {
        let [start, end] = range.map_or([0, self.rope.len_chars()], |range| {
            [range.start, range.end].map(|position| self.character_at(position))
        });
        self.rope.remove(start..end.max(start));
        self.rope.insert(start, text);
        self.rope.char_to_byte(start)
    }

    pub fn offset(&self, position: Position) -> usize {
        self.rope.char_to_byte(self.character_at(position))
    }

    pub fn range(&self, start: usize, end: usize) -> Range {
        Range::new(self.position(start), self.position(end))
    }

    fn position(&self, offset: usize) -> Position {
        let character = self.rope.byte_to_char(offset);
        let line = self.rope.char_to_line(character);
        let column = self.units_before(character) - self.units_before(self.rope.line_to_char(line));
        Position::new(line as u32, column as u32)
    }

    /// A position past the end of its line, or of the text, means that end.
    fn character_at(&self, position: Position) -> usize {
        let Some(line) = self.rope.get_line(position.line as usize) else {
            return self.rope.len_chars();
        };
        let from_end = line.chars_at(line.len_chars()).reversed();
        let line_break = from_end.take_while(|c| matches!(c, '\r' | '\n')).count();
        let start = self.rope.line_to_char(position.line as usize);
        let end = start + line.len_chars() - line_break;

        let units = self
            .units_before(start)
            .saturating_add(position.character as usize);
        let units = units.min(self.units_before(end));
        match self.encoding {
            Encoding::Utf8 => self.rope.byte_to_char(units),
            Encoding::Utf16 => self.rope.utf16_cu_to_char(units),
            Encoding::Utf32 => units,
        }
    }

    fn units_before(&self, character: usize) -> usize {
        match self.encoding {
            Encoding::Utf8 => self.rope.char_to_byte(character),
            Encoding::Utf16 => self.rope.char_to_utf16_cu(character),
            Encoding::Utf32 => character,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    use super::*;

    const TEXT: &str = "[aé你😀\u{301}\u{2028}\u{c}\r\n]{0,12}";

    /// Each place where a cursor can stand, counted the slow way.
    fn places(text: &str, encoding: Encoding) -> Vec<(usize, Position)> {
        let mut places = vec![(0, Position::new(0, 0))];
        for (offset, character) in text.char_indices() {
            let Position {
                line,
                character: column,
            } = places[places.len() - 1].1;
            let position = match (character, encoding) {
                _ if text[offset..].starts_with("\r\n") => continue,
                ('\r' | '\n', _) => Position::new(line + 1, 0),
                (_, Encoding::Utf8) => Position::new(line, column + character.len_utf8() as u32),
                (_, Encoding::Utf16) => Position::new(line, column + character.len_utf16() as u32),
                (_, Encoding::Utf32) => Position::new(line, column + 1),
            };
            places.push((offset + character.len_utf8(), position));
        }
        places
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_buffer_keeps_step_with_the_editor(
            encoding in select(&[Encoding::Utf8, Encoding::Utf16, Encoding::Utf32]),
            edits in prop::collection::vec((any::<[Index; 2]>(), TEXT), 1..8),
        ) {
            let (mut buffer, mut text) = (Buffer::new("", encoding), String::new());
            for (ends, typed) in edits {
                let mut ends = ends.map(|end| *end.get(&places(&text, encoding)));
                ends.sort();
                let [(start, from), (end, to)] = ends;
                prop_assert_eq!(buffer.range(start, end), Range::new(from, to));
                prop_assert_eq!(buffer.replace(Some(Range::new(from, to)), &typed), start);
                text.replace_range(start..end, &typed);
                prop_assert_eq!(&buffer.text(), &text);
            }
        }
    }

    #[test]
    fn a_position_that_does_not_exist_means_the_nearest_before_it() {
        let buffer = Buffer::new("a😀\r\nb", Encoding::Utf16);
        let offset = |(line, column)| buffer.offset(Position::new(line, column));
        assert_eq!([(0, 2), (0, u32::MAX), (9, 0)].map(offset), [1, 5, 8]);
    }
}
