//! The text format in which toolkits such as KenLM and SRILM exchange models.

use std::io::{self, Write};

use super::{LanguageModel, MARKERS, State, WordId};
use crate::Error;
use crate::error::read_lines;

const FILE: &str = "the ARPA file";

impl LanguageModel {
    /// Writes in small pieces, so a file should be buffered.
    pub fn write_arpa(&self, mut out: impl Write) -> io::Result<()> {
        let of_length = |length| {
            self.ngrams
                .iter()
                .filter(move |ngram| ngram.length == length)
        };
        writeln!(out, "\\data\\")?;
        for length in 1..=self.order {
            writeln!(out, "ngram {length}={}", of_length(length).count())?;
        }
        for length in 1..=self.order {
            writeln!(out, "\n\\{length}-grams:")?;
            for ngram in of_length(length) {
                let prefixes =
                    std::iter::successors(Some(ngram), |ngram| Some(self.ngram(ngram.context)));
                let mut words: Vec<_> = prefixes
                    .take(length.into())
                    .map(|prefix| self.word(prefix.word))
                    .collect();
                words.reverse();
                write!(out, "{}\t{}", ngram.probability, words.join(" "))?;
                if length < self.order {
                    write!(out, "\t{}", ngram.backoff)?;
                }
                writeln!(out)?;
            }
        }
        writeln!(out, "\n\\end\\")?;
        out.flush()
    }

    /// If the file has no `<unk>`, an unknown word gets a probability of 10^-99.
    pub fn from_arpa(text: &str) -> Result<Self, Error> {
        let mut reader = Reader {
            model: Self::empty(0),
            part: Part::Preamble,
            announced: Vec::new(),
        };
        read_lines(FILE, text, |line| reader.read(line.trim_ascii()))?;
        let cause = match reader.part {
            Part::Done => return Ok(reader.model),
            Part::Preamble => "there is no `\\data\\` line",
            _ => "the file stops before `\\end\\`",
        };
        Err(Error::Parse {
            file: FILE,
            line: text.lines().count().max(1),
            cause: cause.to_owned(),
        })
    }
}

struct Reader {
    model: LanguageModel,
    part: Part,
    /// How many n-grams of each length the header promises.
    announced: Vec<usize>,
}

#[derive(Clone, Copy)]
enum Part {
    Preamble,
    Header,
    Ngrams { length: usize, read: usize },
    Done,
}

impl Reader {
    fn read(&mut self, line: &str) -> Result<(), String> {
        match self.part {
            Part::Preamble if line == "\\data\\" => self.part = Part::Header,
            Part::Preamble | Part::Done => {}
            Part::Header if line.starts_with('\\') && !self.announced.is_empty() => {
                self.open_section(1, line)?
            }
            Part::Header => self.announce(line)?,
            Part::Ngrams { length, read } if line.starts_with('\\') => {
                let announced = self.announced[length - 1];
                if read != announced {
                    return Err(format!(
                        "the header announces {announced} {length}-grams, but there are {read}"
                    ));
                }
                self.open_section(length + 1, line)?;
            }
            Part::Ngrams { length, read } => {
                self.add(length, line)?;
                self.part = Part::Ngrams {
                    length,
                    read: read + 1,
                };
            }
        }
        Ok(())
    }

    fn announce(&mut self, line: &str) -> Result<(), String> {
        let length = self.announced.len() + 1;
        let compact = line.replace(char::is_whitespace, "");
        let count = compact
            .strip_prefix(&format!("ngram{length}="))
            .and_then(|count| count.parse().ok());
        self.announced
            .push(count.ok_or_else(|| format!("expected `ngram {length}=COUNT`"))?);
        self.model.order = u8::try_from(length).map_err(|_| "the order is above 255")?;
        Ok(())
    }

    fn open_section(&mut self, length: usize, line: &str) -> Result<(), String> {
        let (expected, part) = if length > self.announced.len() {
            ("\\end\\".to_owned(), Part::Done)
        } else {
            (
                format!("\\{length}-grams:"),
                Part::Ngrams { length, read: 0 },
            )
        };
        if line != expected {
            return Err(format!("expected `{expected}`"));
        }
        self.part = part;
        Ok(())
    }

    fn add(&mut self, length: usize, line: &str) -> Result<(), String> {
        let fields: Vec<_> = line.split_ascii_whitespace().collect();
        if !(length + 1..=length + 2).contains(&fields.len()) {
            return Err(format!(
                "expected a probability, a {length}-gram and perhaps a back-off weight"
            ));
        }
        let state = self.place(&fields[1..=length])?;
        let ngram = &mut self.model.ngrams[state.index()];
        ngram.probability = logarithm(fields[0])?;
        ngram.backoff = fields
            .get(length + 1)
            .map_or(Ok(0.0), |field| logarithm(field))?;
        Ok(())
    }

    /// Adds an n-gram to the trie.
    fn place(&mut self, words: &[&str]) -> Result<State, String> {
        let model = &mut self.model;
        if let [word] = words {
            model.vocabulary.add(word);
        }
        let id = |word: &&str| {
            model
                .vocabulary
                .id(word)
                .map(WordId)
                .ok_or_else(|| format!("{word:?} is not among the 1-grams"))
        };
        let ids = words.iter().map(id).collect::<Result<Vec<_>, _>>()?;
        let (word, before) = (ids[ids.len() - 1], &ids[..ids.len() - 1]);
        let context = before
            .iter()
            .try_fold(State::EMPTY, |context, &word| {
                model.extension(context, word)
            })
            .ok_or_else(|| {
                format!(
                    "the context {:?} is not listed",
                    words[..before.len()].join(" ")
                )
            })?;
        match model.extension(context, word) {
            Some(state) if matches!(words, [word] if MARKERS.contains(word)) => Ok(state),
            Some(_) => Err(format!("{:?} is listed twice", words.join(" "))),
            None if before.is_empty() => Ok(model.add(context, word, State::EMPTY)),
            None => {
                // Pruning may have taken the n-gram that is just one word shorter.
                let (_, suffix) = model.longest_match(model.ngram(context).suffix, word);
                Ok(model.add(context, word, suffix))
            }
        }
    }
}

fn logarithm(field: &str) -> Result<f32, String> {
    let number = field
        .parse::<f32>()
        .ok()
        .filter(|&number| number < f32::INFINITY);
    number
        .map(|number| number.max(super::NEVER))
        .ok_or_else(|| format!("expected a logarithm, found {field:?}"))
}
