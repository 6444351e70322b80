//! The streams and the exit code of `emend lsp`. `crates/lsp` tests what it says.

use crate::sandbox::Sandbox;

fn framed(messages: &[&str]) -> String {
    let frame = |body: &&str| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    messages.iter().map(frame).collect()
}

const INITIALIZE: &str = r#"{"id":1,"method":"initialize","params":{"capabilities":{}}}"#;
const SHUTDOWN: &str = r#"{"id":2,"method":"shutdown"}"#;
const EXIT: &str = r#"{"method":"exit"}"#;

#[test]
fn a_session_ends_well_only_after_a_shutdown() {
    let run = Sandbox::new().pipe("lsp --stdio", framed(&[INITIALIZE, SHUTDOWN, EXIT]));
    assert_eq!((run.code, &*run.stderr), (0, ""));
    assert!(
        run.stdout.contains(r#""positionEncoding":"utf-16""#),
        "{run:?}"
    );
    let run = Sandbox::new().pipe("lsp", framed(&[INITIALIZE]));
    run.assert_error("without a shutdown");
}

#[test]
fn a_malformed_message_is_not_repeated_in_the_log() {
    let run = Sandbox::new().pipe("lsp", framed(&[r#"{"text":"my secret"#]));
    let error = "error: the editor sent a malformed message\n";
    assert_eq!((run.code, &*run.stderr), (2, error));
}
