//! How an edit of the prose comes back to the source.

use emend_markup::Prose;
use emend_markup::Syntax::{self, GitCommit, Html, Latex, Markdown, Typst};
use emend_text::{Edit, Span, apply};

/// The source after each `old` in its prose has become `new`, where that is allowed.
fn edited(syntax: Syntax, source: &str, old: &str, new: &str) -> String {
    let prose = Prose::read(source, syntax).unwrap();
    assert!(prose.text().contains(old), "{:?}", prose.text());
    let edit = |(at, _)| Edit::new(Span::new(at, at + old.len()), new);
    let edits = prose.text().match_indices(old).map(edit);
    let placed: Vec<_> = edits
        .filter_map(|edit| prose.to_source(source, &edit))
        .flatten()
        .collect();
    apply(source, &placed).unwrap()
}

#[track_caller]
fn refused(syntax: Syntax, source: &str, old: &str, new: &str) {
    assert_eq!(edited(syntax, source, old, new), source);
}

#[test]
fn a_word_changes_inside_its_markup() {
    assert_eq!(
        edited(Markdown, "She **go**.", "go", "went"),
        "She **went**."
    );
    assert_eq!(
        edited(Latex, "She \\emph{go}.", "go", "goes"),
        "She \\emph{goes}."
    );
    assert_eq!(
        edited(Html, "She don&rsquo;t.", "don’t", "doesn’t"),
        "She doesn&rsquo;t."
    );
}

#[test]
fn additions_go_outside_markup() {
    assert_eq!(
        edited(Markdown, "It is [apple](a).", "apple", "an apple"),
        "It is an [apple](a)."
    );
    assert_eq!(
        edited(Typst, "_However_ we", "However", "However,"),
        "_However_, we"
    );
    assert_eq!(edited(Markdown, "- cat sat", "cat", "A cat"), "- A cat sat");
}

#[test]
fn a_hard_wrap_stays() {
    assert_eq!(
        edited(Markdown, "> in the\r\n> the end", "the the", "the"),
        "> in the\r\n> end"
    );
    assert_eq!(
        edited(Markdown, "go to\nhome now", "to home", "home"),
        "go\nhome now"
    );
    assert_eq!(
        edited(Latex, "She goes\n  often", "goes often", "often goes"),
        "She often\n  goes"
    );
    refused(Markdown, "any\none", "any one", "anyone");
}

#[test]
fn markup_is_never_emptied_or_loosened() {
    refused(Markdown, "go *to* home", "to home", "home");
    refused(Html, "go <b>to</b> home", "go to", "go");
    refused(Markdown, "a *big one* here", "one", "");
    refused(Latex, "\\LaTeX is", " is", "is");
    refused(Typst, "#name is", " is", "-is");
}

#[test]
fn no_markup_is_made() {
    refused(Markdown, "the - sign", "the -", "-");
    refused(Markdown, "2020 was it", "2020", "2020.");
    refused(Latex, "five percent", " percent", "%");
    refused(Latex, "a -b", "b", "-b");
}

#[test]
fn what_something_depends_on_stays() {
    refused(Markdown, "a `cat`", "`x`", "`y`");
    refused(Markdown, "See [teh docs].\n\n[teh docs]: /a", "teh", "the");
    refused(Markdown, "See [[teh docs]].", "teh", "the");
    refused(Html, "{% if teh user %}", "teh", "the");
}

#[test]
fn comments_switch_checking_off() {
    for (syntax, open, close) in [
        (Markdown, "<!-- ", " -->"),
        (Html, "<!--", "-->"),
        (Latex, "% ", ""),
        (Typst, "// ", ""),
        (Typst, "/* ", " */"),
    ] {
        let document = |word: &str| {
            format!(
                "{word}\n\nteh {open}emend-disable-line{close}\n{word}\n\n\
                 {open}emend-disable-next-line: a quotation{close}\n\nteh\n{word}\n\n\
                 {open}emend-disable{close}\n\nteh\n\nteh {open}emend-enable{close}\n{word}\n\n\
                 {open}not emend-disable{close}\n\n{word} {open}emend-disable{close}\nteh"
            )
        };
        assert_eq!(
            edited(syntax, &document("teh"), "teh", "the"),
            document("the")
        );
    }
    let message = "teh\n\n# emend-disable-next-line\nteh";
    assert_eq!(
        edited(GitCommit, message, "teh", "the"),
        message.replacen("teh", "the", 1)
    );
}
