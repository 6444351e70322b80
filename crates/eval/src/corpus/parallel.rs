use super::Pair;
use crate::error::same_length;
use crate::lines::parse_each;
use crate::{LengthMismatch, ParseError, lines};

/// Pairs two files line by line, leaving out lines that are blank in both.
///
/// If the files are tokenised, pass the result to [`detokenise`](super::detokenise).
pub fn parallel(sources: &str, targets: &str) -> Result<Vec<Pair>, LengthMismatch> {
    let (sources, targets) = (lines(sources), lines(targets));
    same_length("the target file", targets.len(), sources.len())?;
    Ok(std::iter::zip(sources, targets)
        .map(|(source, target)| Pair::new(source, target))
        .filter(|pair| !(pair.source.is_empty() && pair.target.is_empty()))
        .collect())
}

pub(super) fn parse_tsv(text: &str) -> Result<Vec<Pair>, ParseError> {
    parse_each(
        text,
        |line| match line.split('\t').collect::<Vec<_>>()[..] {
            [source, target] => Ok(Pair::new(source, target)),
            ref fields => Err(format!(
                "expected one tab between a source and a target, found {}",
                fields.len() - 1
            )),
        },
    )
}
