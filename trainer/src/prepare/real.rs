//! Pairs from an M2 file of errors that people made.

use std::path::Path;

use anyhow::Result;
use emend_eval::Detokenised;
use emend_eval::m2::Sentence;

use crate::files;
use crate::pairs::Pair;

/// Some corpora have lost the apostrophes of their contractions.
const STRAY_CLITICS: [&str; 8] = ["m", "s", "t", "d", "nt", "ve", "ll", "re"];

const FINAL_MARKS: [char; 3] = ['.', '?', '!'];

pub fn read(path: &Path) -> Result<Vec<Pair>> {
    Ok(files::read_m2(path)?.iter().filter_map(pair).collect())
}

fn pair(sentence: &Sentence) -> Option<Pair> {
    let is_stray = |token: &String| STRAY_CLITICS.contains(&token.as_str());
    (!sentence.tokens.iter().any(is_stray)).then_some(())?;
    let corrected = sentence.corrected(sentence.annotations.first()?.annotator)?;
    let target = Detokenised::new(&corrected).text().to_owned();
    let mut source = sentence.detokenised().text().to_owned();
    // A sentence without its final mark may be a heading, or still being typed.
    if !source.ends_with(FINAL_MARKS) {
        source += &target[target.trim_end_matches(FINAL_MARKS).len()..];
    }
    Some(Pair { source, target })
}
