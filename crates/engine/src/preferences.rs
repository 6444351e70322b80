//! Applies a caller's options to what the network proposes.

use std::collections::HashSet;

use emend_model::{Dialects, Lexicon, Sentence, Thresholds};
use emend_text::{Case, Span, straighten, tokens};

use crate::decode::Candidate;
use crate::steps::Tagger;
use crate::{Category, Dialect, Options, Sensitivity, Suggestion};

/// The word list settles another dialect's spelling, but the word may be in a name or a quotation.
const DIALECT_CONFIDENCE: f32 = 0.9;

pub struct Preferences {
    sensitivity: Sensitivity,
    /// With the name of its spelling.
    dialect: Option<(Dialects, &'static str)>,
    /// In lower case, with straight apostrophes.
    words: HashSet<String>,
    /// Sorted and apart.
    protected: Vec<Span>,
    writes_curly: bool,
}

impl Preferences {
    pub fn new(mut options: Options, text: &str) -> Self {
        options.protected.sort();
        options.protected.dedup_by(|later, earlier| {
            let joins = later.start <= earlier.end;
            earlier.end = earlier.end.max(if joins { later.end } else { 0 });
            joins
        });
        // An entry such as "e-zine" or "Les Paul" reaches the network as several tokens.
        let words = options.words.iter().flat_map(|entry| {
            tokens(entry)
                .into_iter()
                .map(|token| key(token.span.slice(entry)))
        });
        Self {
            sensitivity: options.sensitivity,
            dialect: match options.dialect {
                Dialect::Any => None,
                Dialect::Us => Some((Dialects::US, "American")),
                Dialect::Gb => Some((Dialects::GB, "British")),
                Dialect::Ca => Some((Dialects::CA, "Canadian")),
                Dialect::Au => Some((Dialects::AU, "Australian")),
            },
            words: words
                .filter(|word| word.starts_with(char::is_alphabetic))
                .collect(),
            protected: options.protected,
            writes_curly: options.writes_curly.unwrap_or_else(|| writes_curly(text)),
        }
    }

    /// The first protected span that ends inside `span` or after it.
    fn next_protected(&self, span: Span) -> Option<Span> {
        let index = self
            .protected
            .partition_point(|protected| protected.end <= span.start);
        self.protected.get(index).copied()
    }

    pub fn protects_any(&self, span: Span) -> bool {
        self.next_protected(span)
            .is_some_and(|protected| protected.overlaps(span))
    }

    pub fn protects_all(&self, span: Span) -> bool {
        self.next_protected(span)
            .is_some_and(|protected| protected.cover(span) == protected)
    }

    /// The changes to `sentence` that this caller would want. They may overlap.
    pub fn proposals(
        &self,
        tagger: &Tagger,
        sentence: &str,
        candidates: &[Candidate],
    ) -> Vec<Suggestion> {
        let Thresholds { low, default, high } = tagger.calibration.thresholds;
        let threshold = match self.sensitivity {
            Sensitivity::Low => low,
            Sensitivity::Default => default,
            Sensitivity::High => high,
        };
        let lexicon = &tagger.decoder.vocabulary.lexicon;
        let wanted = |candidate: &Candidate| {
            let confidence = tagger
                .calibration
                .confidence(candidate.category.name(), candidate.score);
            if confidence < threshold
                || candidate
                    .changed_words
                    .iter()
                    .any(|word| self.is_users(word))
            {
                return None;
            }
            let original = candidate.span.slice(sentence);
            let in_dialect = candidate.replacements.iter().filter(|text| {
                self.is_in_dialect(text, lexicon) || !self.is_in_dialect(original, lexicon)
            });
            let replacements: Vec<_> = in_dialect
                .map(|text| self.restyle(text, original))
                .collect();
            (!replacements.is_empty() || candidate.category == Category::Spelling).then(|| {
                Suggestion {
                    start: candidate.span.start,
                    end: candidate.span.end,
                    original: original.to_owned(),
                    replacements,
                    category: candidate.category,
                    message: candidate.message.clone(),
                    confidence,
                }
            })
        };
        let mut proposals: Vec<_> = candidates.iter().filter_map(wanted).collect();
        proposals.extend(self.other_dialects(tagger, sentence));
        proposals
    }

    fn is_users(&self, word: &str) -> bool {
        let word = key(word);
        self.words.contains(&word)
            || word
                .strip_suffix("'s")
                .is_some_and(|owner| self.words.contains(owner))
    }

    fn is_in_dialect(&self, text: &str, lexicon: &Lexicon) -> bool {
        self.dialect.is_none_or(|(dialect, _)| {
            text.split(' ')
                .filter_map(|word| lexicon.find(word))
                .all(|entry| entry.dialects.meets(dialect))
        })
    }

    /// Writes apostrophes as the replaced words do, or else as most of the text does.
    fn restyle(&self, replacement: &str, original: &str) -> String {
        match !original.contains('\'') && (self.writes_curly || original.contains('’')) {
            true => replacement.replace('\'', "’"),
            false => replacement.to_owned(),
        }
    }

    /// Respellings of the words that only other dialects write so.
    fn other_dialects(&self, tagger: &Tagger, text: &str) -> Vec<Suggestion> {
        let Some((dialect, name)) = self.dialect else {
            return Vec::new();
        };
        let (sentence, decoder) = (Sentence::new(text), &tagger.decoder);
        let lexicon = &decoder.vocabulary.lexicon;
        let respell = |index: usize| {
            let (word, span) = (sentence.word(index), sentence.tokens[index].span);
            // "Labor Day" keeps its spelling everywhere.
            let may_be_name = Case::of(&word) != Case::Lower && !sentence.is_initial(index);
            let entry = lexicon
                .get(&word.to_lowercase())
                .filter(|entry| !entry.dialects.meets(dialect))?;
            (!may_be_name && !self.is_users(&word)).then_some(())?;
            let variant = decoder.speller.variant(entry, dialect, lexicon)?;
            Some(Suggestion {
                start: span.start,
                end: span.end,
                original: span.slice(text).to_owned(),
                replacements: vec![Case::of(&word).apply(&variant.word)],
                category: Category::Spelling,
                message: format!("The {name} spelling is “{}”.", variant.word),
                confidence: DIALECT_CONFIDENCE,
            })
        };
        (0..sentence.tokens.len())
            .filter(|&index| sentence.is_word(index))
            .filter_map(respell)
            .collect()
    }
}

pub fn writes_curly(text: &str) -> bool {
    text.matches(['’', '“', '”']).count() > text.matches(['\'', '"']).count()
}

fn key(word: &str) -> String {
    straighten(word).to_lowercase()
}
