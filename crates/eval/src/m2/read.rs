use std::ops::Range;

use super::{Annotation, GoldEdit, Sentence};
use crate::tokenised::Convention;
use crate::{ParseError, lines};

/// Reads a corpus in the M2 format.
///
/// An edit past the end of its sentence is left out, as the official scorer leaves it out.
/// JFLEG has some.
pub fn parse(text: &str) -> Result<Vec<Sentence>, ParseError> {
    let mut sentences = Vec::new();
    let mut open: Option<Block> = None;
    for (index, line) in lines(text).into_iter().enumerate() {
        let read = match line.split_once(' ').unwrap_or((line, "")) {
            _ if line.trim().is_empty() => {
                sentences.extend(open.take().map(Block::finish));
                Ok(())
            }
            ("S", tokens) => {
                sentences.extend(open.replace(Block::new(tokens)).map(Block::finish));
                Ok(())
            }
            ("A", fields) => match &mut open {
                Some(block) => block.annotate(fields),
                None => Err("an `A` line must follow an `S` line".to_owned()),
            },
            _ => Err("expected a line that starts with `S ` or `A `".to_owned()),
        };
        read.map_err(|cause| ParseError {
            line: index + 1,
            cause,
        })?;
    }
    sentences.extend(open.map(Block::finish));

    let convention = Convention::of(sentences.iter().flat_map(|sentence| &sentence.tokens));
    for sentence in &mut sentences {
        sentence.convention = convention;
    }
    Ok(sentences)
}

/// An `S` line and the `A` lines read so far.
struct Block {
    tokens: Vec<String>,
    /// The index in `tokens` for each offset that an `A` line may give. They differ where spaCy
    /// made a token of white space, which shows as three or more spaces and is dropped here.
    positions: Vec<usize>,
    annotations: Vec<Annotation>,
}

impl Block {
    fn new(line: &str) -> Self {
        let mut tokens = Vec::new();
        let mut positions = vec![0];
        for stretch in line
            .split("   ")
            .filter(|stretch| !stretch.trim().is_empty())
        {
            if !tokens.is_empty() {
                positions.push(tokens.len());
            }
            for token in stretch.split_whitespace() {
                tokens.push(token.to_owned());
                positions.push(tokens.len());
            }
        }
        Self {
            tokens,
            positions,
            annotations: Vec::new(),
        }
    }

    fn annotate(&mut self, line: &str) -> Result<(), String> {
        let fields: Vec<_> = line.split("|||").map(str::trim).collect();
        let [offsets, kind, corrections, _required, _comment, annotator] = fields[..] else {
            return Err(format!(
                "expected 6 fields between `|||`, found {}",
                fields.len()
            ));
        };
        let annotator = annotator
            .parse()
            .map_err(|_| format!("expected an annotator's number, found {annotator:?}"))?;
        let edit = parse_offsets(offsets)?
            .filter(|_| kind != "noop")
            .and_then(|offsets| self.edit(offsets, kind, corrections));

        let known = self
            .annotations
            .binary_search_by_key(&annotator, |a| a.annotator);
        let index = known.unwrap_or_else(|index| {
            self.annotations.insert(
                index,
                Annotation {
                    annotator,
                    edits: Vec::new(),
                },
            );
            index
        });
        self.annotations[index].edits.extend(edit);
        Ok(())
    }

    fn edit(&self, offsets: Range<usize>, kind: &str, corrections: &str) -> Option<GoldEdit> {
        let range = *self.positions.get(offsets.start)?..*self.positions.get(offsets.end)?;
        let corrections: Vec<_> = corrections.split("||").map(parse_correction).collect();
        let deletes_only_space =
            range.is_empty() && !offsets.is_empty() && corrections.iter().all(Vec::is_empty);
        (!deletes_only_space).then(|| GoldEdit {
            range,
            kind: kind.to_owned(),
            corrections,
        })
    }

    fn finish(mut self) -> Sentence {
        if self.annotations.is_empty() {
            self.annotations.push(Annotation {
                annotator: 0,
                edits: Vec::new(),
            });
        }
        Sentence {
            tokens: self.tokens,
            annotations: self.annotations,
            convention: Convention::default(),
        }
    }
}

/// `None` for "-1 -1", with which an annotator says that there is nothing to change.
fn parse_offsets(field: &str) -> Result<Option<Range<usize>>, String> {
    let malformed = || format!("expected a start and an end offset, found {field:?}");
    let offset = |number: &str| number.parse::<usize>().map_err(|_| malformed());
    let range = match field.split_whitespace().collect::<Vec<_>>()[..] {
        ["-1", "-1"] => return Ok(None),
        [start, end] => offset(start)?..offset(end)?,
        _ => return Err(malformed()),
    };
    if range.start > range.end {
        return Err(format!("the edit {field:?} ends before it starts"));
    }
    Ok(Some(range))
}

fn parse_correction(field: &str) -> Vec<String> {
    let tokens = field.split_whitespace().filter(|token| *token != "-NONE-");
    tokens.map(str::to_owned).collect()
}
