use crate::sandbox::Sandbox;

#[test]
fn another_encoding_is_refused_with_the_place() {
    let sandbox = Sandbox::new().with("a.txt", b"Hello.\r\nA caf\xe9.");
    for arguments in ["check a.txt", "fix a.txt", "fix --write a.txt"] {
        let run = sandbox.run(arguments);
        run.assert_error("a.txt: not UTF-8: invalid byte 0xE9 at line 2, column 6");
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn a_nul_byte_is_not_text() {
    let run = Sandbox::new().pipe("check", b"H\0i\0");
    run.assert_error("<stdin>: not text: NUL byte at line 1, column 2");
}

#[test]
fn a_huge_file_is_refused() {
    let sandbox = Sandbox::new();
    let file = std::fs::File::create(sandbox.path("a.txt")).unwrap();
    file.set_len(emend_engine::MAX_TEXT_BYTES as u64 + 1)
        .unwrap();
    sandbox.run("check a.txt").assert_error("a.txt: too large");
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let sandbox = Sandbox::new().with("d/a.txt", b"\xff").with("d/b.txt", "");
    let run = sandbox.run("check --format json missing.txt d");
    run.assert_error("error: missing.txt: ");
    run.assert_error("a.txt: not UTF-8");
    assert_eq!(run.paths(), ["d/b.txt"]);
}

#[test]
fn an_error_spells_out_control_characters_in_a_name() {
    let run = Sandbox::new().run("check a\x1b[2J\n\u{9b}.txt");
    run.assert_error(r"a\u{1b}[2J\n\u{9b}.txt");
    Sandbox::new()
        .run("check --a\u{9b}.txt")
        .assert_error(r"--a\u{9b}.txt");
}

#[test]
fn a_folder_may_hold_binary_files_but_not_utf_16() {
    let sandbox = Sandbox::new()
        .with("d/a.txt", b"\x89PNG\0")
        .with("e/a.txt", b"\xff\xfeH\0");
    let run = sandbox.run("check d");
    assert!(
        run.code == 0 && run.stderr.contains("a.txt: skipped"),
        "{run:?}"
    );
    sandbox.run("check e").assert_error("a.txt: not UTF-8");
}

#[test]
fn extreme_texts_are_answered_or_refused() {
    let run = Sandbox::new()
        .with("deep.md", ">".repeat(50_000))
        .with("deep.tex", "{".repeat(50_000))
        .with("deep.typ", "#[".repeat(50_000))
        .with("deep.html", "<div>".repeat(50_000))
        .with("marks.txt", format!("Caf{}", "\u{301}".repeat(50_000)))
        .with("word.txt", "a".repeat(1 << 20))
        .run("check --format json .");
    for name in ["deep.md", "deep.tex", "deep.typ"] {
        run.assert_error(&format!(
            "{name}: nested too deeply: the limit is 100 levels"
        ));
    }
    assert_eq!(run.paths(), ["./deep.html", "./marks.txt", "./word.txt"]);
}
