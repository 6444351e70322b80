use emend_corrupt::treebank::{Word, read_trees};

use crate::Error;
use crate::error::{read_lines, require};

/// Sentences with Penn tags and Universal Dependencies, such as UD English EWT's. Never empty.
pub struct Treebank<'a> {
    pub(super) sentences: Vec<Vec<Word<'a>>>,
}

impl<'a> Treebank<'a> {
    pub fn parse(conllu: &'a str) -> Result<Self, Error> {
        read_lines("the treebank", conllu, check_line)?;
        Self::new(read_trees(conllu), "the treebank holds no sentences")
    }

    /// A part to train on, and one of every `one_in` sentences to test on.
    ///
    /// Sentences are held out in runs of up to 100, so that few documents are on both sides.
    pub fn hold_out(self, one_in: usize) -> Result<(Self, Self), Error> {
        require(one_in > 1, "one_in", "must be at least 2")?;
        let run = (self.sentences.len() / one_in).clamp(1, 100);
        let mut parts = [Vec::new(), Vec::new()];
        for (index, sentence) in self.sentences.into_iter().enumerate() {
            parts[usize::from(index / run % one_in == one_in - 1)].push(sentence);
        }
        let [training, test] =
            parts.map(|part| Self::new(part, "the treebank is too small to hold a part out"));
        Ok((training?, test?))
    }

    fn new(sentences: Vec<Vec<Word<'a>>>, if_empty: &str) -> Result<Self, Error> {
        if sentences.is_empty() {
            return Err(Error::TooLittleData(if_empty.to_owned()));
        }
        Ok(Self { sentences })
    }
}

fn check_line(line: &str) -> Result<(), String> {
    match line.split('\t').collect::<Vec<_>>()[..] {
        _ if line.starts_with('#') => Ok(()),
        // Contractions and empty nodes have no dependency of their own.
        [id, _, _, _, _, _, _, _, _, _] if id.contains(['-', '.']) => Ok(()),
        [_, _, _, _, "_", _, _, _, _, _] => Err("the fifth column has no Penn tag".to_owned()),
        [_, _, _, _, _, _, head, _, _, _] => match head.parse::<usize>() {
            Ok(_) => Ok(()),
            Err(_) => Err(format!("expected the number of a head, found {head:?}")),
        },
        ref columns => Err(format!(
            "expected 10 columns between tabs, found {}",
            columns.len()
        )),
    }
}
