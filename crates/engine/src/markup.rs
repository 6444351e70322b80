//! Takes a document's prose to the checker, and its suggestions back to the document.

use emend_markup::{Prose, Role, STAND_IN, Syntax};
use emend_text::{Edit, Span, apply, is_line_break, sentences};

use crate::preferences::writes_curly;
use crate::{Category, CheckError, MAX_TEXT_BYTES, Options, Suggestion};

/// A part that has grown this many bytes too long is ended even in the middle of a line.
const PART_SLACK_BYTES: usize = 1000;

/// No hard-wrapped line has this many bytes.
const UNWRAPPED_LINE_BYTES: usize = 400;

/// A text and the prose in it.
///
/// To show progress, or to start where someone is typing, check its [`parts`](Self::parts) with
/// [`part_options`](Self::part_options), and [`restore`](Self::restore) what is found.
pub struct Document {
    source: String,
    /// Plain text is its own prose.
    prose: Option<Prose>,
}

impl Document {
    /// # Errors
    /// If the text is too long, or its markup is nested too deeply.
    pub fn new(source: String, syntax: Syntax) -> Result<Self, CheckError> {
        let prose = (syntax != Syntax::Plain).then(|| Prose::read(&source, syntax));
        let prose = prose.transpose()?;
        let document = Self { source, prose };
        // Stand-ins can make the prose longer than its source.
        match document.prose().len() {
            bytes if bytes > MAX_TEXT_BYTES => Err(CheckError::TooLong(bytes)),
            _ => Ok(document),
        }
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn prose(&self) -> &str {
        self.prose.as_ref().map_or(&self.source, Prose::text)
    }

    /// Spans of the prose that have the same sentences alone as they have in it. Each runs to the
    /// first end of a paragraph after `least_bytes`, if that is not far.
    pub fn parts(&self, least_bytes: usize) -> Vec<Span> {
        let prose = self.prose();
        // Were the rest of the line short, it would no longer look wrapped.
        let is_in_long_line = |sentence: Span| {
            let end = prose.floor_char_boundary(sentence.start + UNWRAPPED_LINE_BYTES);
            !prose[sentence.start..end].contains(is_line_break)
        };
        let mut parts = sentences(prose);
        parts.dedup_by(|next, part| {
            let ends = part.len() >= least_bytes
                && prose[part.end..next.start].contains(is_line_break)
                || part.len() >= least_bytes + PART_SLACK_BYTES && is_in_long_line(*next);
            if !ends {
                part.end = next.end;
            }
            !ends
        });
        parts
    }

    /// The options under which a part gets the suggestions that it has in the whole. Protected
    /// spans do not carry over.
    pub fn part_options(&self, options: Options) -> Options {
        Options {
            syntax: Syntax::Plain,
            protected: Vec::new(),
            writes_curly: Some(writes_curly(self.prose())),
            ..options
        }
    }

    /// Where a span of the prose stands in the source.
    pub fn source_span(&self, span: Span) -> Option<Span> {
        self.prose
            .as_ref()
            .map_or(Some(span), |prose| prose.source_span(span))
    }

    /// Moves suggestions to the source, less those that would change markup. `parts` are in
    /// order, each with its start in the prose.
    pub fn restore(
        &self,
        parts: impl IntoIterator<Item = (usize, Vec<Suggestion>)>,
    ) -> Vec<Suggestion> {
        let in_prose = parts.into_iter().flat_map(|(part_start, found)| {
            found.into_iter().map(move |suggestion| Suggestion {
                start: part_start + suggestion.start,
                end: part_start + suggestion.end,
                ..suggestion
            })
        });
        let Some(prose) = &self.prose else {
            return in_prose.collect();
        };
        let mut restored: Vec<_> = in_prose
            .filter(|suggestion| !is_misled(prose, suggestion))
            .filter_map(|suggestion| to_source(prose, &self.source, suggestion))
            .collect();
        // In the prose, a footnote comes before its paragraph.
        restored.sort_by_key(|suggestion| suggestion.start);
        // Two neighbours may both have grown over the markup between them.
        restored.dedup_by(|later, earlier| later.start < earlier.end);
        restored
    }
}

/// The network reads each sentence as a whole one in running text, and the stand-in as a singular.
fn is_misled(prose: &Prose, suggestion: &Suggestion) -> bool {
    let Some((block, role)) = prose.block_at(suggestion.start) else {
        return true;
    };
    let text = prose.text();
    let before = text[block.start..suggestion.start].trim_end();
    let after = text[suggestion.end..block.end.max(suggestion.end)].trim();
    let is_fragment =
        role == Role::Label && !block.slice(text).trim_end().ends_with(['.', '!', '?']);
    let adds_word = |new: &String| new.split(' ').count() > suggestion.original.split(' ').count();
    let is_addition = suggestion.replacements.first().is_some_and(adds_word);
    match suggestion.category {
        Category::Capitalization => {
            let raises = suggestion.original.starts_with(char::is_lowercase);
            let is_first = !before.ends_with(char::is_alphanumeric) && !before.contains(' ');
            suggestion.original != "i"
                && (role != Role::Paragraph && is_first || is_fragment && !raises)
        }
        Category::Article | Category::MissingWord => {
            is_fragment && is_addition || after.starts_with(STAND_IN)
        }
        Category::Agreement => before.ends_with(STAND_IN),
        Category::Punctuation => role == Role::Label && after.is_empty(),
        _ => false,
    }
}

fn to_source(prose: &Prose, source: &str, suggestion: Suggestion) -> Option<Suggestion> {
    let in_prose = suggestion.span();
    let place = |replacement| prose.to_source(source, &Edit::new(in_prose, replacement));
    let placed: Vec<_> = suggestion.replacements.iter().map(place).collect();
    // The message and the confidence are about the best replacement.
    if placed.first().is_some_and(Option::is_none) {
        return None;
    }
    let placed: Vec<_> = placed.into_iter().flatten().collect();

    let edited = placed.iter().flatten().map(|edit| edit.span);
    let span = edited.fold(prose.source_span(in_prose)?, Span::cover);
    if prose.is_muted(span) {
        return None;
    }
    let original = span.slice(source);
    let replace = |mut edits: Vec<Edit>| {
        for edit in &mut edits {
            edit.span = Span::new(edit.span.start - span.start, edit.span.end - span.start);
        }
        apply(original, &edits).ok()
    };
    Some(Suggestion {
        start: span.start,
        end: span.end,
        original: original.to_owned(),
        replacements: placed.into_iter().map(replace).collect::<Option<_>>()?,
        ..suggestion
    })
}

#[cfg(all(test, feature = "markdown"))]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fix;

    /// The Markdown after a suggestion to put `new` for the first `old` in its prose.
    fn fixed(source: &str, category: Category, old: &str, new: &str) -> String {
        let document = Document::new(source.to_owned(), Syntax::Markdown).unwrap();
        let suggestion = Suggestion {
            start: 0,
            end: old.len(),
            original: old.to_owned(),
            replacements: vec![new.to_owned()],
            category,
            message: String::new(),
            confidence: 1.0,
        };
        let start = document.prose().find(old).unwrap();
        fix(source, &document.restore([(start, vec![suggestion])])).unwrap()
    }

    #[test]
    fn a_suggestion_carries_the_markup_inside_it() {
        assert_eq!(
            fixed(
                "She is *engineer*.",
                Category::Article,
                "engineer",
                "an engineer"
            ),
            "She is an *engineer*."
        );
        assert_eq!(
            fixed("> in the\n> the end", Category::ExtraWord, "the the", "the"),
            "> in the\n> end"
        );
    }

    #[test]
    fn fragments_and_code_are_not_held_to_the_rules_of_sentences() {
        for (source, category, old, new) in [
            ("- apples", Category::Capitalization, "apples", "Apples"),
            (
                "    code\n\nwhere it is.",
                Category::Capitalization,
                "where",
                "Where",
            ),
            (
                "# Getting Started",
                Category::Capitalization,
                "Started",
                "started",
            ),
            ("# Add parser", Category::Article, "parser", "a parser"),
            ("It is an `Option`.", Category::Article, "an", "a"),
            ("The `items` are here.", Category::Agreement, "are", "is"),
        ] {
            assert_eq!(fixed(source, category, old, new), source);
        }
        assert_eq!(
            fixed(
                "# In english",
                Category::Capitalization,
                "english",
                "English"
            ),
            "# In English"
        );
        assert_eq!(
            fixed("it is.", Category::Capitalization, "it", "It"),
            "It is."
        );
    }

    proptest! {
        #![proptest_config(crate::draft::tests::seeded())]

        #[test]
        fn parts_have_the_sentences_of_the_whole(
            text in "(((The|cat|café|sat|on|it\\.) ){1,300}(It\\.)?(\n|\r\n|\n\n)|(cat sat on it\\. The ){3}cat\n){0,6}",
            least_bytes in 0..500usize,
        ) {
            let document = Document::new(text.clone(), Syntax::Plain).unwrap();
            let of_part = |part: Span| sentences(part.slice(&text)).into_iter().map(move |span| span.shifted(part.start));
            let in_parts: Vec<_> = document.parts(least_bytes).into_iter().flat_map(of_part).collect();
            prop_assert_eq!(in_parts, sentences(&text));
        }
    }
}
