use emend_lsp::Files;
use serde_json::json;

use crate::editor::{DICTIONARY, Editor, PROJECT};
use crate::{MISSPELT, WRONG};

#[test]
fn a_word_goes_into_either_dictionary() {
    for (title, file) in [("your dictionary", DICTIONARY), ("emend.toml", PROJECT)] {
        let mut editor = Editor::open(MISSPELT);
        editor.save_project("# Ours\n");
        editor.run(&format!("Add “becuase” to {title}"));
        assert!(editor.shown("code").is_empty());
        let saved = editor.disk.read(file).unwrap().unwrap();
        assert!(
            saved.ends_with("\nwords = [\n    \"becuase\",\n]\n"),
            "{saved}"
        );
    }
}

#[test]
fn the_editors_settings_apply_at_once_and_bad_ones_change_nothing() {
    let mut editor = Editor::open(&format!("{WRONG} {MISSPELT}"));
    for (settings, expected) in [
        (json!({ "emend": { "disable": ["agreement"] } }), "spelling"),
        (json!({ "words": ["becuase"] }), "agreement"),
        (json!(null), "agreement"),
        (json!({ "dialect": "nz" }), "agreement"),
    ] {
        editor.notify(
            "workspace/didChangeConfiguration",
            json!({ "settings": settings }),
        );
        assert_eq!(editor.shown("code"), [expected]);
    }
    let last = editor.inbox.last().unwrap().to_string();
    assert!(
        last.contains("bad settings: unknown variant `nz`"),
        "{last}"
    );
}

#[test]
fn the_projects_file_applies_when_it_is_saved() {
    let mut editor = Editor::open(WRONG);
    editor.save_project("dialect = 1");
    let message = editor.shown("message")[0].to_string();
    assert!(
        message.contains("Not checked: /my project/emend.toml: line 1"),
        "{message}"
    );
    editor.save_project("exclude = ['/docs/a b.md']");
    assert!(editor.shown("code").is_empty());
    editor.save_project("");
    assert_eq!(editor.shown("code"), ["agreement"]);
}
