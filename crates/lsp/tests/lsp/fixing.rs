use serde_json::json;

use crate::editor::{Editor, URI, range};
use crate::{MISSPELT, WRONG};

#[test]
fn a_quick_fix_is_for_one_version() {
    let capabilities = json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } });
    let mut editor = Editor::open_with(capabilities, "My brother *work* in a bank.");
    let expected = json!({ "documentChanges": [{
        "textDocument": { "uri": URI, "version": 1 },
        "edits": [{ "range": range(0, 12, 16), "newText": "works" }],
    }] });
    assert_eq!(editor.action("Change to “works”")["edit"], expected);
}

#[test]
fn a_quick_fix_is_answered_during_a_check_and_fix_all_after_it() {
    let mut editor = Editor::open(&format!("{WRONG}\n\n{MISSPELT}"));
    editor.next_publication();
    let all = editor.ask_for_actions(range(0, 0, 0), json!({ "only": ["source.fixAll"] }));
    let quick = editor.ask_for_actions(range(0, 12, 12), json!({}));
    assert_eq!(
        editor.response(quick).unwrap()["result"][0]["title"],
        "Change to “works”"
    );
    assert_eq!(editor.response(all), None);

    editor.settle();
    let expected = json!([
        { "range": range(0, 11, 15), "newText": "works" },
        { "range": range(2, 18, 25), "newText": "because" },
    ]);
    assert_eq!(
        editor.response(all).unwrap()["result"][0]["edit"]["changes"][URI],
        expected
    );

    let on_save = json!({ "only": ["source.fixAll"], "triggerKind": 2 });
    let on_save = editor.ask_for_actions(range(0, 0, 0), on_save);
    assert_eq!(editor.response(on_save).unwrap()["result"], json!([]));
}

#[test]
fn a_waiting_request_ends_when_it_is_cancelled_or_overtaken() {
    let mut editor = Editor::open(WRONG);
    let ids = [0, 1].map(|_| editor.ask_for_actions(range(0, 12, 12), json!({})));
    editor.notify("$/cancelRequest", json!({ "id": ids[0] }));
    editor.replace(range(0, 0, 0), "\n");
    let code = |id| &editor.response(id).unwrap()["error"]["code"];
    assert_eq!(ids.map(code), [-32800, -32801]);
}

#[test]
fn an_ignored_suggestion_stays_away_and_its_like_does_not() {
    let mut editor = Editor::open(&format!("{WRONG}\n\nMy sister work in a bank."));
    editor.run("Ignore");
    editor.replace(range(0, 0, 0), "\n");
    assert_eq!(editor.shown("range"), [range(3, 10, 14)]);
    let all = editor.action("Apply all");
    assert_eq!(all["edit"]["changes"][URI].as_array().unwrap().len(), 1);
}
