//! Documents with errors in their prose, marked `⟦wrong|right⟧`, and in their markup.

use crate::sandbox::Sandbox;

/// The document with one side of each mark.
fn version(marked: &str, side: usize) -> String {
    let choose = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_owned(),
        _ => part.split('|').nth(side).unwrap().to_owned(),
    };
    marked.split(['⟦', '⟧']).enumerate().map(choose).collect()
}

/// As it is, and as Windows might save it.
#[track_caller]
fn check(name: &str, marked: &str) {
    let from_windows = format!("\u{feff}{}", marked.trim_end().replace('\n', "\r\n"));
    let files = [
        (format!("clean/{name}"), marked),
        (format!("windows/{}", name.to_uppercase()), &from_windows),
    ];
    let sandbox = (files.iter()).fold(Sandbox::new(), |sandbox, (name, marked)| {
        sandbox.with(name, version(marked, 0))
    });
    let run = sandbox.run("fix --write .");
    assert_eq!(run.code, 0, "{run:?}");
    for (name, marked) in files {
        assert_eq!(sandbox.read(&name), version(marked, 1));
    }
}

#[test]
fn markdown() {
    check("guide.md", include_str!("documents/guide.md"));
}

#[test]
fn html() {
    check("page.html", include_str!("documents/page.html"));
}

#[test]
fn latex() {
    check("paper.tex", include_str!("documents/paper.tex"));
}

#[test]
fn typst() {
    check("report.typ", include_str!("documents/report.typ"));
}

#[test]
fn a_commit_message() {
    check("COMMIT_EDITMSG", include_str!("documents/COMMIT_EDITMSG"));
}

#[test]
fn the_flag_outranks_the_name() {
    let code = format!("```\n{}```\n", crate::WRONG);
    let sandbox = Sandbox::new().with("a.txt", &code);
    assert_eq!(sandbox.run("fix --syntax markdown a.txt").stdout, code);
}

#[test]
fn typographic_characters_change_no_suggestion() {
    let plain =
        "\"My brother ⟦work|works⟧ in a bank,\" she said. It's late ⟦becuase|because⟧ we waited.";
    let curly = plain
        .replacen('"', "“", 1)
        .replace('"', "”")
        .replace('\'', "’");
    let marked = [plain, &curly, &plain.replace(' ', "\u{a0}")].join("\n\n");
    for arguments in ["fix", "fix --syntax markdown"] {
        let run = Sandbox::new().pipe(arguments, version(&marked, 0));
        assert_eq!(run.stdout, version(&marked, 1));
    }
}
