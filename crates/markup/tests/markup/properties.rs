//! Fuzzes the readers with documents made of markup in any order, well-formed or not.
//! `PROPTEST_CASES=1000000` makes a long run of it.

use emend_markup::{Prose, STAND_IN, Syntax};
use emend_text::{Edit, Span, TokenKind, apply, tokens};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const WORDS: &[&str] = &[
    "cat", "The", "dogs,", "café", "end.", "it’s", "2020", "👍🏽", "e\u{301}", "-",
];
const GAPS: &[&str] = &[
    " ", " ", " ", " ", "\n", "\r\n", "\r", "\n\n", "  ", "\u{a0}",
];

/// Each syntax, with what may stand around a stretch of words in it.
const WRAPPERS: &[(Syntax, &[(&str, &str)])] = &[
    (
        Syntax::Markdown,
        &[
            ("*", "*"),
            ("__", "__"),
            ("[", "](a)"),
            ("`", "`"),
            ("$", "$"),
            ("\n> ", "\n\n"),
            ("\n- ", "\n\n"),
            ("\n# ", "\n"),
            ("<b>", "</b>"),
            ("<!--", "-->"),
            ("&amp;", "\\*"),
            ("\n\n|a|\n|-|\n|", "|\n\n"),
            ("\n```\n", "\n```\n"),
        ],
    ),
    (
        Syntax::Html,
        &[
            ("<p>", "</p>"),
            ("<b>", "</b>"),
            ("<a href='", "'>"),
            ("<code>", "</code>"),
            ("<!--", "-->"),
            ("&rsquo;", "&amp;"),
            ("<title>", "</title>"),
            ("<script>", "</script>"),
            ("<br>", "<wbr>"),
        ],
    ),
    (
        Syntax::Latex,
        &[
            ("\\emph{", "}"),
            ("{\\bf ", "}"),
            ("\\footnote{", "}"),
            ("\\mine[", "]"),
            ("$", "$"),
            ("% ", "\n"),
            ("``", "''"),
            ("\\item ", "\\\\"),
            ("\\begin{quote}", "\\end{quote}"),
            ("\\LaTeX ", "~"),
            ("\\verb|", "|"),
        ],
    ),
    (
        Syntax::Typst,
        &[
            ("*", "*"),
            ("_", "_"),
            ("#emph[", "]"),
            ("#footnote[", "]"),
            ("$", "$"),
            ("/*", "*/"),
            ("\n= ", "\n"),
            ("\n- ", "\n"),
            ("#name ", " @label"),
            ("#f(\"", "\")"),
        ],
    ),
    (
        Syntax::GitCommit,
        &[
            ("\n# ", "\n"),
            ("\n- ", "\n"),
            ("\nFixes: ", "\n"),
            ("`", "`"),
        ],
    ),
];

fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_global_rejects: u32::MAX,
        ..ProptestConfig::default()
    }
}

fn well_formed() -> impl Strategy<Value = (Syntax, String)> {
    select(WRAPPERS).prop_flat_map(|(syntax, wrappers)| {
        let words = prop::collection::vec(select(WORDS), 1..4).prop_map(|words| words.join(" "));
        let stretch = (words, prop::option::of(select(wrappers)), select(GAPS));
        let stretch = stretch.prop_map(|(words, wrapper, gap)| {
            let (open, close) = wrapper.unwrap_or_default();
            format!("{open}{words}{close}{gap}")
        });
        prop::collection::vec(stretch, 1..8).prop_map(move |parts| (syntax, parts.concat()))
    })
}

fn scrambled() -> impl Strategy<Value = (Syntax, String)> {
    select(WRAPPERS).prop_flat_map(|(syntax, wrappers)| {
        let halves: Vec<_> = wrappers
            .iter()
            .flat_map(|&(open, close)| [open, close])
            .collect();
        let part = prop_oneof![
            3 => select(halves).prop_map(str::to_owned),
            2 => select([WORDS, GAPS].concat()).prop_map(str::to_owned),
            2 => "[ -/:-@\\[-`{-~\r\t\0é\u{feff}]",
            1 => "emend-(disable|enable)(-line|-next-line)?",
        ];
        prop::collection::vec(part, 0..30).prop_map(move |parts| (syntax, parts.concat()))
    })
}

/// An edit of each kind that the checker makes, at each word.
fn edits_of(text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for token in tokens(text)
        .iter()
        .filter(|token| token.kind == TokenKind::Word)
    {
        let (span, word) = (token.span, token.span.slice(text));
        let changed = [
            "mice".to_owned(),
            format!("a {word}"),
            format!("{word},"),
            format!("{word}s"),
        ];
        edits.extend(changed.map(|new| Edit::new(span, new)));
        if text[span.end..].starts_with([' ', ',']) {
            edits.push(Edit::new(Span::new(span.start, span.end + 1), word));
        }
        if text[span.end..].starts_with(' ') {
            edits.push(Edit::new(Span::new(span.start, span.end + 1), ""));
        }
    }
    edits
}

/// Without the blocks that have no letter, which a reader leaves out.
fn words(text: &str) -> Vec<&str> {
    let has_letter = |block: &&str| block.replace(STAND_IN, "").contains(char::is_alphabetic);
    text.split("\n\n")
        .filter(has_letter)
        .flat_map(str::split_whitespace)
        .collect()
}

/// In a commit message a short line ends its block, and an edit may rightly make it long.
fn wrapped_lines(message: &str) -> Vec<bool> {
    message
        .lines()
        .map(|line| line.trim_end().len() >= 40)
        .collect()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_source_is_read_and_every_word_is_found_in_it((syntax, source) in scrambled()) {
        let prose = Prose::read(&source, syntax).unwrap();
        for edit in edits_of(prose.text()) {
            let span = prose.source_span(edit.span).unwrap();
            prop_assert!(source.get(span.range()).is_some());
            if let Some(placed) = prose.to_source(&source, &edit) {
                prop_assert!(apply(&source, &placed).is_ok());
            }
        }
    }

    #[test]
    fn an_edited_source_reads_as_the_edited_prose((syntax, source) in well_formed(), pick: Index) {
        let prose = Prose::read(&source, syntax).unwrap();
        let placed = edits_of(prose.text()).into_iter().filter_map(|edit| {
            Some((prose.to_source(&source, &edit)?, edit))
        });
        let placed: Vec<_> = placed.collect();
        if !placed.is_empty() {
            let (in_source, in_prose) = pick.get(&placed).clone();
            let edited = apply(&source, &in_source).unwrap();
            prop_assume!(syntax != Syntax::GitCommit || wrapped_lines(&source) == wrapped_lines(&edited));
            let (reread, expected) = (Prose::read(&edited, syntax).unwrap(), apply(prose.text(), &[in_prose]).unwrap());
            prop_assert_eq!(words(reread.text()), words(&expected), "{:?}", edited);
        }
    }
}
