//! What the editor can do, and the messages on their way to it.

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::{
    DocumentChange, Edit, InitializeParams, MessageType, OptionalVersionedTextDocumentIdentifier,
    PublishDiagnosticsParams, ShowMessageParams, TextDocumentEdit, TextDocumentIdentifier,
    TextEdit, Uri, WorkspaceEdit,
};
use serde::Serialize;
use serde_json::json;

use crate::buffer::Encoding;
use crate::open_document::OpenDocument;

#[derive(Default)]
pub struct Client {
    pub encoding: Encoding,
    pub outbox: Vec<Message>,
    takes_versioned_edits: bool,
    watches_files: bool,
    shows_status: bool,
}

/// Why a request failed.
pub struct Failure(pub ErrorCode, pub String);

impl Client {
    pub fn new(params: InitializeParams) -> Self {
        let capabilities = params.capabilities;
        let encodings = capabilities.general.and_then(|can| can.position_encodings);
        let workspace = capabilities.workspace.unwrap_or_default();
        let watched_files = workspace.did_change_watched_files.unwrap_or_default();
        let edits = workspace.workspace_edit.unwrap_or_default();
        Self {
            encoding: Encoding::negotiate(&encodings.unwrap_or_default()),
            outbox: Vec::new(),
            takes_versioned_edits: edits.document_changes == Some(true),
            watches_files: watched_files.dynamic_registration == Some(true),
            shows_status: capabilities.experimental.unwrap_or_default()["emendStatus"] == true,
        }
    }

    pub fn respond(&mut self, id: RequestId, result: Result<impl Serialize, Failure>) {
        let response = match result {
            Ok(result) => Response::new_ok(id, result),
            Err(Failure(code, message)) => Response::new_err(id, code as i32, message),
        };
        self.outbox.push(response.into());
    }

    pub fn watch(&mut self, pattern: &str) {
        if self.watches_files {
            let params = json!({ "registrations": [{
                "id": pattern,
                "method": "workspace/didChangeWatchedFiles",
                "registerOptions": { "watchers": [{ "globPattern": pattern }] },
            }] });
            let (id, method) = (pattern.to_owned(), "client/registerCapability".to_owned());
            self.outbox
                .push(Request::new(id.into(), method, params).into());
        }
    }

    pub fn show_error(&mut self, cause: &str) {
        let params = ShowMessageParams::new(MessageType::Error, format!("Emend: {cause}"));
        self.notify("window/showMessage", params);
    }

    pub fn publish(&mut self, document: &OpenDocument) {
        let (uri, version) = (document.uri.clone(), Some(document.version));
        let params = PublishDiagnosticsParams::new(uri, version, document.diagnostics());
        self.notify("textDocument/publishDiagnostics", params);
        if self.shows_status {
            let state = match (document.is_skipped(), document.is_done()) {
                (true, _) => "skipped",
                (false, true) => "done",
                (false, false) => "checking",
            };
            let status = json!({
                "uri": document.uri,
                "version": document.version,
                "state": state,
                "suggestions": document.suggestions.len(),
                "reason": document.refusal,
            });
            self.notify("emend/status", status);
        }
    }

    pub fn clear(&mut self, uri: Uri) {
        let params = PublishDiagnosticsParams::new(uri, None, Vec::new());
        self.notify("textDocument/publishDiagnostics", params);
    }

    /// With the version where the editor takes one, so that it refuses an edit that comes too late.
    pub fn edit(&self, document: &OpenDocument, edits: Vec<TextEdit>) -> WorkspaceEdit {
        let (uri, mut edit) = (document.uri.clone(), WorkspaceEdit::default());
        if self.takes_versioned_edits {
            let change = TextDocumentEdit {
                text_document: OptionalVersionedTextDocumentIdentifier {
                    version: Some(document.version),
                    text_document_identifier: TextDocumentIdentifier { uri },
                },
                edits: edits.into_iter().map(Edit::TextEdit).collect(),
            };
            edit.document_changes = Some(vec![DocumentChange::TextDocumentEdit(change)]);
        } else {
            edit.changes = Some([(uri, edits)].into());
        }
        edit
    }

    fn notify(&mut self, method: &str, params: impl Serialize) {
        let notification = Notification::new(method.to_owned(), params);
        self.outbox.push(notification.into());
    }
}
