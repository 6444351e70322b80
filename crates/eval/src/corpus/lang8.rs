//! The two releases of Lang-8, in which any number of readers may have corrected a sentence.

use serde::de::IgnoredAny;

use super::{Pair, detokenise};
use crate::ParseError;
use crate::lines::{from_json, parse_each};

/// Readers colour what they add. What they strike out lies between `[sline]` and `[/sline]`.
const STYLE_TAGS: [&str; 7] = [
    "[f-red]",
    "[/f-red]",
    "[f-blue]",
    "[/f-blue]",
    "[f-bold]",
    "[/f-bold]",
    "[/sline]",
];

pub(super) fn parse_entries(text: &str) -> Result<Vec<Pair>, ParseError> {
    Ok(detokenise(&parse_each(text, parse_entry)?.concat()))
}

fn parse_entry(line: &str) -> Result<Vec<Pair>, String> {
    let fields: Vec<_> = line.split('\t').collect();
    let [
        count,
        _serial,
        _address,
        _position,
        source,
        corrections @ ..,
    ] = &fields[..]
    else {
        return Err(format!(
            "expected at least 5 fields between tabs, found {}",
            fields.len()
        ));
    };
    if count.parse::<usize>().is_err() {
        return Err(format!(
            "expected the number of corrections, found {count:?}"
        ));
    }
    Ok(pairs(source, corrections))
}

pub(super) fn parse_journals(text: &str) -> Result<Vec<Pair>, ParseError> {
    Ok(parse_each(text, parse_journal)?.concat())
}

/// Two identifiers, the language learnt, the writer's own, sentences, and corrections of each.
type Journal = (
    IgnoredAny,
    IgnoredAny,
    String,
    IgnoredAny,
    Vec<String>,
    Vec<Vec<Option<String>>>,
);

fn parse_journal(line: &str) -> Result<Vec<Pair>, String> {
    // The release has bare control characters in its strings, which JSON forbids.
    let (_, _, language, _, sentences, corrections): Journal =
        from_json(&line.replace(char::is_control, " "))?;
    if language != "English" {
        return Ok(Vec::new());
    }
    if sentences.len() != corrections.len() {
        return Err(format!(
            "{} sentences have {} lists of corrections",
            sentences.len(),
            corrections.len()
        ));
    }
    let sentences = std::iter::zip(sentences, corrections).flat_map(|(source, marked)| {
        let corrections: Vec<_> = marked.iter().flatten().map(|text| unmarked(text)).collect();
        pairs(&source, &corrections)
    });
    Ok(sentences.collect())
}

fn unmarked(correction: &str) -> String {
    let mut pieces = correction.split("[sline]");
    let first = pieces.next().unwrap_or_default();
    let after_strikes =
        pieces.map(|piece| piece.split_once("[/sline]").map_or("", |(_, kept)| kept));
    let kept: String = std::iter::once(first).chain(after_strikes).collect();
    STYLE_TAGS
        .iter()
        .fold(kept, |text, tag| text.replace(tag, ""))
}

/// A sentence that nobody corrected counts as correct.
fn pairs(source: &str, corrections: &[impl AsRef<str>]) -> Vec<Pair> {
    let corrected = corrections
        .iter()
        .map(|target| Pair::new(source, target.as_ref()));
    let mut pairs: Vec<_> = corrected.filter(|pair| !pair.target.is_empty()).collect();
    if pairs.is_empty() {
        pairs.push(Pair::new(source, source));
    }
    pairs.retain(|pair| !pair.source.is_empty());
    pairs
}
