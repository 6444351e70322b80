//! Converts between the engine's UTF-8 bytes and JavaScript's UTF-16 units.
//!
//! A JavaScript string may hold half of a surrogate pair. That reaches Rust as U+FFFD, which is one
//! unit long too, so it shifts nothing.

use emend_text::Span;
use serde::Deserialize;

/// A half-open range of UTF-16 units.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct UnitSpan {
    start: usize,
    end: usize,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{} to {} is not a range of this text, whose length is {length}", span.start, span.end)]
pub struct NotInText {
    span: UnitSpan,
    length: usize,
}

/// One place in a text, by both counts.
#[derive(Clone, Copy, Default)]
struct Place {
    bytes: usize,
    units: usize,
}

pub struct Offsets {
    /// The start and the end of each character beyond ASCII. Between them the counts keep step.
    wide: Vec<[Place; 2]>,
    units: usize,
}

impl Offsets {
    pub fn of(text: &str) -> Self {
        let mut wide = Vec::new();
        let mut start = Place::default();
        for character in text.chars() {
            let end = Place {
                bytes: start.bytes + character.len_utf8(),
                units: start.units + character.len_utf16(),
            };
            if !character.is_ascii() {
                wide.push([start, end]);
            }
            start = end;
        }
        let units = start.units;
        Self { wide, units }
    }

    /// `bytes` must be at the boundary of a character.
    pub fn to_units(&self, bytes: usize) -> usize {
        let passed = self.wide.partition_point(|[_, end]| end.bytes <= bytes);
        let anchor = self.end_of_first(passed);
        anchor.units + (bytes - anchor.bytes)
    }

    /// A span that cuts a surrogate pair grows to take in all of it.
    pub fn to_bytes(&self, span: UnitSpan) -> Result<Span, NotInText> {
        if span.start > span.end || span.end > self.units {
            let length = self.units;
            return Err(NotInText { span, length });
        }
        let ([start, _], [_, end]) = (self.around(span.start), self.around(span.end));
        Ok(Span::new(start, end))
    }

    /// The nearest boundaries before and after an offset, in bytes. They differ only inside a pair.
    fn around(&self, units: usize) -> [usize; 2] {
        let passed = self.wide.partition_point(|[_, end]| end.units <= units);
        match self.wide.get(passed) {
            Some([start, end]) if start.units < units => [start.bytes, end.bytes],
            _ => {
                let anchor = self.end_of_first(passed);
                [anchor.bytes + (units - anchor.units); 2]
            }
        }
    }

    /// The place after the first `count` wide characters.
    fn end_of_first(&self, count: usize) -> Place {
        let last = self.wide[..count].last();
        last.map_or_else(Place::default, |[_, end]| *end)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Characters of each length, and halves of an emoji, which often meet and often do not.
    fn javascript_string() -> impl Strategy<Value = Vec<u16>> {
        let units = &[
            0x61, 0x0d, 0x0a, 0xe9, 0x301, 0xfeff, 0xfffd, 0xd83d, 0xde00,
        ];
        prop::collection::vec(select(units), 0..24)
    }

    fn cuts_a_pair(units: &[u16], at: usize) -> bool {
        at > 0 && units[at - 1..].starts_with(&[0xd83d, 0xde00])
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_boundary_has_the_same_text_before_it_by_both_counts(units in javascript_string()) {
            let text = String::from_utf16_lossy(&units);
            let offsets = Offsets::of(&text);
            for bytes in (0..=text.len()).filter(|&at| text.is_char_boundary(at)) {
                let before = &units[..offsets.to_units(bytes)];
                prop_assert_eq!(String::from_utf16_lossy(before), &text[..bytes]);
            }
        }

        #[test]
        fn a_span_grows_only_to_keep_a_pair_whole(units in javascript_string(), ends: [Index; 2]) {
            let mut ends = ends.map(|index| index.index(units.len() + 1));
            ends.sort();
            let [start, end] = ends;
            let text = String::from_utf16_lossy(&units);
            let offsets = Offsets::of(&text);

            let span = offsets.to_bytes(UnitSpan { start, end }).unwrap();
            let start = start - usize::from(cuts_a_pair(&units, start));
            let end = end + usize::from(cuts_a_pair(&units, end));
            prop_assert_eq!(span.slice(&text), String::from_utf16_lossy(&units[start..end]));
            prop_assert_eq!([span.start, span.end].map(|at| offsets.to_units(at)), [start, end]);
        }
    }

    #[test]
    fn a_span_that_is_backwards_or_too_long_is_refused() {
        let refusal = |start, end| {
            let result = Offsets::of("a😀").to_bytes(UnitSpan { start, end });
            result.unwrap_err().to_string()
        };
        let reason = "is not a range of this text, whose length is 3";
        assert_eq!(refusal(0, 4), format!("0 to 4 {reason}"));
        assert_eq!(refusal(1, 0), format!("1 to 0 {reason}"));
    }
}
