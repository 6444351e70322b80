//! What is read as prose. In the expected text, a bar parts blocks and `X` is the stand-in.

use emend_markup::Syntax::{self, GitCommit, Html, Latex, Markdown, Typst};
use emend_markup::{Prose, Role, STAND_IN};

#[track_caller]
fn check(syntax: Syntax, source: &str, expected: &str) {
    let from_windows = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    let from_old_mac = source.replace('\n', "\r");
    for source in [source, &from_windows, &from_old_mac] {
        let prose = Prose::read(source, syntax).unwrap();
        let blocks: Vec<_> = prose.text().split("\n\n").map(str::trim).collect();
        assert_eq!(
            blocks.join("|").replace(STAND_IN, "X"),
            expected,
            "{source:?}"
        );
    }
}

#[test]
fn markdown_sentences_are_whole() {
    check(
        Markdown,
        "> A *cat* [sat](a.md \"Title\")\n> on `the mat`, $x$ \\* &amp; ![a b](c.png).",
        "A cat sat on X, X * & X.",
    );
    check(
        Markdown,
        "Cats[^1] ~~sit~~ sat at <https://a.example>.\n\n[^1]: Not dogs.",
        "Cats sat at X.|Not dogs.",
    );
    check(
        Markdown,
        "Press <kbd>the *key*</kbd> <b>now</b><br>or <name>.",
        "Press X now|or X.",
    );
}

#[test]
fn markdown_blocks_are_apart() {
    check(
        Markdown,
        "# One {#id}\nTwo\n- [x] Three\n  - Four\n\nFive  \nSix",
        "One|Two|Three|Four|Five|Six",
    );
    check(
        Markdown,
        "| One | Two |\n|--|--|\n| `code` | Three |",
        "One|Two|Three",
    );
}

#[test]
fn markdown_code_and_front_matter_are_left_out() {
    check(
        Markdown,
        "---\ntitle: No\n---\nYes\n```\nno\n```\n\n    no\n\n<div>\nno\n</div>\n\n$$\nno\n$$\n\n[no]: /no 'No'",
        "Yes",
    );
    check(Markdown, "+++\ntitle = 'No'\n+++\n> [!NOTE]\n> Yes", "Yes");
}

#[test]
fn html_sentences_are_whole() {
    check(
        Html,
        "<p title='no'>A <EM>cat</EM>\n  didn&rsquo;t&nbsp;sit<sup>1</sup> on <code>a <b>mat</b></code> &amp; R&D.",
        "A cat didn’t sit on X & R&D.",
    );
    check(
        Html,
        "<title>One</title><ul><li>Two<li>Three<br/>Four</ul>",
        "One|Two|Three|Four",
    );
    check(
        Html,
        "<p>1 < 2, <img alt=no> and <svg><svg/><text>no</text></svg> too",
        "1 < 2, X and X too",
    );
}

#[test]
fn html_code_and_other_languages_are_left_out() {
    check(
        Html,
        "<!doctype html><style>a b</style><script>a<p>b</script><pre>no</pre><!-- no -->Yes",
        "Yes",
    );
    check(
        Html,
        "<div lang=fr><div>Non</div>non</div><p lang=en-GB>Say <i translate=no>no</i>",
        "Say X",
    );
}

#[test]
fn latex_sentences_are_whole() {
    check(
        Latex,
        "A \\emph{cat}\\footnote{Not a dog.} sat % no\n  on ``$x$''~\\cite[p.~1]{no}, {\\bf for} 5\\%.",
        "Not a dog.|A cat sat on \"X\" X, for 5%.",
    );
    check(
        Latex,
        "See \\href{a%20b}{the docs}, \\url{a%20b}, \\verb|no {| and {\\tt no no}.",
        "See the docs, X, X and X.",
    );
    check(
        Latex,
        "So \\[ no \\] where \\mine[no]{no}\n{no} is \\textcolor{no}{red}\\label{no}.",
        "So X|where X is red.",
    );
}

#[test]
fn latex_blocks_are_apart() {
    check(
        Latex,
        "\\section*[no]{One}\nTwo\n\nThree\\begin{itemize}[no]\\item[no] Four\\end{itemize}",
        "One|Two|Three|Four",
    );
    check(
        Latex,
        "\\begin{tabular}{no}One & Two \\\\[no] \\hline Three\\end{tabular}",
        "One|Two|Three",
    );
}

#[test]
fn latex_definitions_and_unknown_environments_are_left_out() {
    check(
        Latex,
        "\\documentclass{no}\nno\\begin{document}\\def\\a#1{no}\\newcommand{\\b}[1]{no}Yes\\end{document}",
        "Yes",
    );
    check(
        Latex,
        "\\begin{mine}\\begin{mine}no\\end{mine}no $\\end{mine}Yes\n\\input no\n",
        "Yes",
    );
    check(Latex, "It costs $5 no\n\nYes", "It costs X|Yes");
}

#[test]
fn typst_sentences_are_whole() {
    check(
        Typst,
        "A _cat_#footnote[Not a dog.] isn't // no\non $x$, `no`, @no <no> or #link(\"no\")[*mats*] -- \\#1.",
        "Not a dog.|A cat isn't on X, X, X or mats – #1.",
    );
}

#[test]
fn typst_code_is_left_out_but_not_its_content() {
    check(
        Typst,
        "#set text(font: \"no\")\n= One\n- Two\n/ Three: Four\n\n```\nno\n```\n#figure(image(\"no\"), caption: [Five])",
        "One|Two|Three|Four|Five",
    );
}

#[test]
fn a_commit_message_is_its_subject_and_body() {
    let message = "fix(cli): keep it\n\nThis line is long enough to have been\twrapped by\nan editor:\n\n    no\n\n- One\n- Two\n\n\
                   Signed-off-by: No\n# No\n# ------------------------ >8 ------------------------\nno";
    check(
        GitCommit,
        message,
        "keep it|This line is long enough to have been wrapped by an editor:|One|Two",
    );
    check(GitCommit, "fixup! no\n\n> no\nYes", "Yes");
}

#[test]
fn blocks_know_their_roles() {
    let prose = Prose::read("# A\n\nB\n\n    code\n\nC\n\n- D\n\n- E", Markdown).unwrap();
    let role = |letter| {
        prose
            .block_at(prose.text().find(letter).unwrap())
            .unwrap()
            .1
    };
    assert_eq!(
        ['A', 'B', 'C', 'E'].map(role),
        [
            Role::Label,
            Role::Paragraph,
            Role::Continuation,
            Role::Label
        ]
    );
}
