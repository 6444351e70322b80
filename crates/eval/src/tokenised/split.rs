//! Cuts typed text as a corpus would: clitics, and punctuation at the edges of words, come off.

use emend_text::Span;

use super::convention::{CLITICS, Convention, joining_hyphens};

const LEADING: &str = "([{\"'“‘$£€¥#";
const TRAILING: &str = ")]}\"'”’,;:!?%…";
const ABBREVIATIONS: [&str; 12] = [
    "dr", "mr", "mrs", "ms", "prof", "st", "jr", "etc", "vs", "inc", "ltd", "corp",
];

/// The spans of the tokens of one sentence.
pub(super) fn split(text: &str, convention: Convention) -> Vec<Span> {
    let last_word_end = text.trim_end_matches(|c: char| !c.is_alphanumeric()).len();
    let mut spans = Vec::new();
    let mut start = 0;
    for piece in text.split_inclusive(char::is_whitespace) {
        let chunk = piece.trim_end();
        let is_last = start + chunk.len() >= last_word_end;
        let mut cuts = cuts(chunk, is_last, convention);
        cuts.sort_unstable();
        cuts.dedup();
        spans.extend(
            cuts.windows(2)
                .map(|cut| Span::new(cut[0], cut[1]).shifted(start)),
        );
        start += piece.len();
    }
    spans
}

/// The offsets at which tokens start or end in a run of characters without white space.
fn cuts(chunk: &str, is_last: bool, convention: Convention) -> Vec<usize> {
    let mut cuts = vec![0, chunk.len()];
    let mut word = chunk;
    while let Some(length) = ending(word, is_last) {
        word = &word[..word.len() - length];
        cuts.push(word.len());
    }
    let end = word.len();
    while let Some(rest) = word.strip_prefix(|c| LEADING.contains(c)) {
        word = rest;
        cuts.push(end - word.len());
    }
    let start = end - word.len();

    for (first, second) in convention.fused_words() {
        if word.eq_ignore_ascii_case(&[first, second].concat()) {
            cuts.push(start + first.len());
        }
    }
    if convention.splits_hyphens {
        cuts.extend(joining_hyphens(word).flat_map(|offset| [start + offset, start + offset + 1]));
    }
    cuts
}

/// The length of the mark or clitic that comes off the end of `word`.
fn ending(word: &str, is_last: bool) -> Option<usize> {
    let last = word.chars().next_back()?;
    if last == '.' {
        let stem = word.trim_end_matches('.');
        let stops = word.len() - stem.len();
        let stem = stem.trim_start_matches(|c| LEADING.contains(c));
        return (stops > 1 || !keeps_its_stop(stem, is_last)).then_some(stops);
    }
    if TRAILING.contains(last) {
        return Some(last.len_utf8());
    }
    CLITICS.iter().find_map(|clitic| {
        let tail = word.get(word.len().checked_sub(clitic.len())?..)?;
        tail.eq_ignore_ascii_case(clitic).then_some(tail.len())
    })
}

fn keeps_its_stop(stem: &str, is_last: bool) -> bool {
    let is_letters =
        |part: &str| (1..=2).contains(&part.len()) && part.chars().all(char::is_alphabetic);
    let is_dotted = stem.contains('.') && stem.split('.').all(is_letters);
    let is_initial = stem.len() == 1 && stem != "I" && stem.starts_with(char::is_uppercase);
    let is_listed = ABBREVIATIONS
        .iter()
        .any(|known| known.eq_ignore_ascii_case(stem));
    // At the end of the sentence, the stop after "etc" is the sentence's own.
    is_dotted || !is_last && (is_initial || is_listed)
}
