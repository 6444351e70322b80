use serde_json::json;

use crate::editor::{Editor, URI, range};
use crate::{MISSPELT, RIGHT, WRONG};

#[test]
fn columns_are_in_the_encoding_that_the_editor_prefers() {
    for (offered, emoji) in [
        (json!(null), 2),
        (json!(["x", "utf-8"]), 4),
        (json!(["utf-32", "utf-8"]), 1),
    ] {
        let capabilities = json!({ "general": { "positionEncodings": offered } });
        let mut editor = Editor::open_with(capabilities, &format!("# Notes\r\n\r\n😀 {WRONG}\r\n"));
        assert_eq!(editor.shown("range"), [range(2, emoji + 12, emoji + 16)]);
    }
}

#[test]
fn the_changed_paragraph_comes_first_and_only_the_latest_version_is_published() {
    let mut editor = Editor::open(&format!("{MISSPELT}\n\nIt is late.\n\n{RIGHT}"));
    editor.replace(range(4, 11, 16), "wor");
    editor.replace(range(4, 14, 14), "k");
    let first = editor.next_publication();
    assert_eq!(first["diagnostics"][0]["range"], range(4, 11, 15));
    assert_eq!(editor.shown("code"), ["spelling", "agreement"]);
    assert!(
        editor
            .publications()
            .iter()
            .all(|published| published["version"] == 3)
    );
}

#[test]
fn an_edit_costs_only_its_paragraph() {
    let mut editor = Editor::open(&format!("It is late.\n\n{MISSPELT}\n\n{WRONG}"));
    editor.settle();
    editor.replace(range(0, 6, 10), "very\nlate");
    editor.next_publication();
    assert_eq!(editor.server.pause(), None);
    assert_eq!(editor.shown("range"), [range(3, 18, 25), range(5, 11, 15)]);
}

#[test]
fn what_cannot_be_checked_says_why_until_it_can() {
    let mut editor = Editor::open(&format!("{}{WRONG}", ">".repeat(500)));
    let refusal = "Not checked: nested too deeply: the limit is 100 levels";
    assert_eq!(editor.shown("message"), [refusal]);
    editor.replace(range(0, 0, 499), "");
    assert_eq!(editor.shown("code"), ["agreement"]);

    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": URI } }),
    );
    assert!(editor.shown("code").is_empty());
}

#[test]
fn a_bad_request_gets_an_error_and_the_session_goes_on() {
    let mut editor = Editor::open(WRONG);
    for (method, code) in [
        ("textDocument/hover", -32601),
        ("textDocument/codeAction", -32602),
    ] {
        let id = editor.request(method, json!("my secret"));
        let error = &editor.response(id).unwrap()["error"];
        assert!(
            error["code"] == code && !error.to_string().contains("secret"),
            "{error}"
        );
    }
    editor.notify("$/cancelRequest", json!(7));
    assert_eq!(editor.shown("code"), ["agreement"]);
}
