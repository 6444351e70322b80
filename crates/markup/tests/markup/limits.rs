use emend_markup::Syntax::{Html, Latex, Markdown, Typst};
use emend_markup::{MAX_NESTING, MAX_SOURCE_BYTES, MarkupError, Prose};

fn nested(open: &str, close: &str, levels: usize) -> String {
    format!("{}word{}", open.repeat(levels), close.repeat(levels))
}

#[test]
fn deep_nesting_is_read_up_to_the_limit_and_refused_past_it() {
    for (syntax, open, close) in [
        (Markdown, "> ", ""),
        (Markdown, "**", "**"),
        (Latex, "{", "}"),
        (Latex, "\\footnote{", "}"),
        (Typst, "#[", "]"),
        (Typst, "- ", ""),
    ] {
        let read = |levels| Prose::read(&nested(open, close, levels), syntax);
        assert_eq!(read(MAX_NESTING - 1).unwrap().text(), "word", "{open}");
        assert_eq!(read(50_000).unwrap_err(), MarkupError::TooDeep, "{open}");
    }
}

#[test]
fn nesting_that_is_not_followed_has_no_limit() {
    for (syntax, before, open, close) in [
        (Html, "", "<div><b>", "</b></div>"),
        (Latex, "", "\\begin{quote}", "\\end{quote}"),
        (Latex, "", "\\mine{", "}"),
        (Latex, "", "\\mine[", ""),
        (Markdown, "", "[", "]"),
        (Markdown, "", "a <!--emend-disable-line-->", ""),
        (Typst, "#", "(", ")"),
        (Typst, "#", "", ".a"),
        (Typst, "#", "", "()"),
        (Typst, "$", "a/", ""),
    ] {
        let source = format!("Before.\n\n{before}{}", nested(open, close, 50_000));
        let prose = Prose::read(&source, syntax).unwrap();
        assert!(prose.text().starts_with("Before."), "{open}{close}");
    }
}

#[test]
fn a_source_is_read_up_to_the_limit_and_refused_past_it() {
    let source = format!("%{}", " ".repeat(MAX_SOURCE_BYTES));
    assert!(Prose::read(&source[..MAX_SOURCE_BYTES], Latex).is_ok());
    assert_eq!(
        Prose::read(&source, Latex).unwrap_err(),
        MarkupError::TooLarge
    );
}
