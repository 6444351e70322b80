//! The protocol: what each message does, and what to work on between them.

use std::mem;
use std::time::Duration;

use emend_config::{FILE_NAME, Settings};
use emend_engine::Checker;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId};
use lsp_types::{
    CodeActionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, ExecuteCommandParams, InitializeParams, Uri,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::actions::{self, ADD_TO_DICTIONARY, ADD_TO_PROJECT, FIX_ALL, IGNORE, QUICK_FIX};
use crate::client::{Client, Failure};
use crate::open_document::OpenDocument;
use crate::workspace::{Files, Workspace};

/// Longer than the gap between two keys, so that half a word is not taken for a misspelling.
const TYPING_PAUSE: Duration = Duration::from_millis(250);

/// The state of one editor's session.
///
/// Hand it each message through [`receive`](Self::receive), and call [`work`](Self::work) when none
/// has come for as long as [`pause`](Self::pause) says. After either, send the editor what
/// [`take_messages`](Self::take_messages) gives.
pub struct Server {
    checker: Checker,
    workspace: Workspace,
    client: Client,
    /// The one that was touched last comes last, and is checked first.
    documents: Vec<OpenDocument>,
    /// Requests for code actions that wait for a check.
    waiting: Vec<(RequestId, CodeActionParams)>,
    phase: Phase,
    is_typing: bool,
    has_exited: bool,
}

#[derive(PartialEq)]
enum Phase {
    New,
    Running,
    ShutDown,
}

impl Server {
    /// `dictionary` is the URI of the file for the user's own words, which need not exist.
    pub fn new(checker: Checker, files: impl Files + 'static, dictionary: String) -> Self {
        Self {
            checker,
            workspace: Workspace {
                files: Box::new(files),
                dictionary,
                editor_settings: Settings::default(),
            },
            client: Client::default(),
            documents: Vec::new(),
            waiting: Vec::new(),
            phase: Phase::New,
            is_typing: false,
            has_exited: false,
        }
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Request(request) => {
                let id = request.id.clone();
                if let Some(result) = self.request(request).transpose() {
                    self.client.respond(id, result);
                }
            }
            Message::Notification(notification) => {
                if let Err(Failure(_, cause)) = self.notification(notification) {
                    self.client.show_error(&cause);
                }
            }
            Message::Response(_) => {}
        }
        self.answer_waiting();
    }

    /// How long to wait for a message before working. `None` if there is nothing to do.
    pub fn pause(&self) -> Option<Duration> {
        let has_work = !self.documents.iter().all(OpenDocument::is_done);
        has_work.then_some(if self.is_typing {
            TYPING_PAUSE
        } else {
            Duration::ZERO
        })
    }

    /// Runs at most one batch of the network.
    pub fn work(&mut self) {
        self.is_typing = false;
        if let Some(document) = self.documents.iter_mut().rfind(|open| !open.is_done())
            && document.work(&self.checker, &self.workspace)
        {
            self.client.publish(document);
            self.answer_waiting();
        }
    }

    pub fn take_messages(&mut self) -> Vec<Message> {
        mem::take(&mut self.client.outbox)
    }

    pub fn has_shut_down(&self) -> bool {
        self.phase == Phase::ShutDown
    }

    pub fn has_exited(&self) -> bool {
        self.has_exited
    }

    /// `None` if the answer comes later.
    fn request(&mut self, request: Request) -> Result<Option<Value>, Failure> {
        let Request { id, method, params } = request;
        let refuse = |code, cause: &str| Err(Failure(code, format!("{method}: {cause}")));
        match (&self.phase, method.as_str()) {
            (Phase::New, "initialize") => return Ok(Some(self.initialize(parse(params)?))),
            (Phase::New, _) => return refuse(ErrorCode::ServerNotInitialized, "too early"),
            (Phase::ShutDown, _) | (_, "initialize") => {
                return refuse(ErrorCode::InvalidRequest, "too late");
            }
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                self.documents.clear();
            }
            (_, "textDocument/codeAction") => {
                let params: CodeActionParams = parse(params)?;
                self.bring_forward(&params.text_document.uri);
                self.waiting.push((id, params));
                return Ok(None);
            }
            (_, "workspace/executeCommand") => self.execute(parse(params)?)?,
            _ => return refuse(ErrorCode::MethodNotFound, "not supported"),
        }
        Ok(Some(Value::Null))
    }

    fn notification(&mut self, notification: Notification) -> Result<(), Failure> {
        let Notification { method, mut params } = notification;
        match method.as_str() {
            "exit" => self.has_exited = true,
            _ if self.phase != Phase::Running => {}
            "initialized" => self.client.watch(&format!("**/{FILE_NAME}")),
            "textDocument/didOpen" => {
                let item = parse::<DidOpenTextDocumentParams>(params)?.text_document;
                self.documents.retain(|open| open.uri != item.uri);
                self.documents
                    .push(OpenDocument::new(item, self.client.encoding));
            }
            "textDocument/didChange" => self.change(parse(params)?),
            "textDocument/didClose" => {
                let uri = parse::<DidCloseTextDocumentParams>(params)?
                    .text_document
                    .uri;
                self.documents.retain(|open| open.uri != uri);
                self.client.clear(uri);
            }
            "workspace/didChangeConfiguration" => {
                self.configure(params.get_mut("settings").map(Value::take));
            }
            "workspace/didChangeWatchedFiles" => self.check_all_again(),
            "$/cancelRequest" => {
                let cancelled = RequestId::deserialize(&params["id"]).ok();
                self.drop_waiting(ErrorCode::RequestCanceled, |id, _| {
                    Some(id) == cancelled.as_ref()
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn initialize(&mut self, mut params: InitializeParams) -> Value {
        let settings = params.initialization_options.take();
        self.client = Client::new(params);
        self.phase = Phase::Running;
        self.configure(settings);
        json!({
            "serverInfo": { "name": "emend", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": self.client.encoding.kind(),
                "textDocumentSync": {
                    "openClose": true,
                    "change": lsp_types::TextDocumentSyncKind::Incremental,
                },
                "codeActionProvider": { "codeActionKinds": [QUICK_FIX, FIX_ALL] },
                "executeCommandProvider": {
                    "commands": [IGNORE, ADD_TO_DICTIONARY, ADD_TO_PROJECT],
                },
            },
        })
    }

    /// Some editors put the settings under our name, and some say nothing with an empty value.
    fn configure(&mut self, settings: Option<Value>) {
        let is_given = |value: &Value| value.as_object().is_some_and(|keys| !keys.is_empty());
        let Some(settings) = settings.filter(is_given) else {
            return;
        };
        match Settings::deserialize(settings.get("emend").unwrap_or(&settings)) {
            Ok(settings) => {
                self.workspace.editor_settings = settings;
                self.check_all_again();
            }
            Err(cause) => self.client.show_error(&format!("bad settings: {cause}")),
        }
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) {
        let uri = params.text_document.text_document_identifier.uri;
        if let Some(document) = self.bring_forward(&uri) {
            document.change(params.text_document.version, params.content_changes);
            self.is_typing = true;
        }
        self.drop_waiting(ErrorCode::ContentModified, |_, about| *about == uri);
    }

    fn execute(&mut self, params: ExecuteCommandParams) -> Result<(), Failure> {
        let invalid = |cause: &str| Failure(ErrorCode::InvalidParams, cause.to_owned());
        let (uri, argument): (Uri, String) = parse(json!(params.arguments))?;
        let document = self.documents.iter_mut().find(|open| open.uri == uri);
        let document = document.ok_or_else(|| invalid("the document is not open"))?;
        let file = match params.command.as_str() {
            IGNORE => {
                document.ignore(argument);
                return Ok(());
            }
            ADD_TO_DICTIONARY => Some(&self.workspace.dictionary),
            ADD_TO_PROJECT => document.project.as_ref(),
            _ => return Err(invalid("there is no such command")),
        };
        let file = file.ok_or_else(|| invalid("the document has no emend.toml"))?;
        let added = self.workspace.add_word(file, &argument);
        added.map_err(|cause| Failure(ErrorCode::RequestFailed, cause))?;
        self.check_all_again();
        Ok(())
    }

    fn check_all_again(&mut self) {
        self.documents
            .iter_mut()
            .for_each(OpenDocument::check_again);
    }

    fn bring_forward(&mut self, uri: &Uri) -> Option<&mut OpenDocument> {
        let index = self.documents.iter().position(|open| open.uri == *uri)?;
        self.documents[index..].rotate_left(1);
        self.documents.last_mut()
    }

    fn answer_waiting(&mut self) {
        for (id, request) in mem::take(&mut self.waiting) {
            let uri = &request.text_document.uri;
            let answer = match self.documents.iter().find(|open| open.uri == *uri) {
                Some(document) if !actions::can_answer(document, &request) => {
                    self.waiting.push((id, request));
                    continue;
                }
                Some(document) => actions::answer(document, &request, &self.client),
                None => Vec::new(),
            };
            self.client.respond(id, Ok(answer));
        }
    }

    fn drop_waiting(&mut self, code: ErrorCode, is_void: impl Fn(&RequestId, &Uri) -> bool) {
        let void = self
            .waiting
            .extract_if(.., |(id, request)| is_void(id, &request.text_document.uri));
        for (id, _) in void {
            let failure = Failure(code, "the request is out of date".to_owned());
            self.client.respond(id, Err::<(), _>(failure));
        }
    }
}

/// The parser's own account may quote the user's text, and editors keep errors in their logs.
fn parse<T: DeserializeOwned>(params: Value) -> Result<T, Failure> {
    serde_json::from_value(params).map_err(|_| {
        let cause = "the editor sent parameters that the protocol does not allow";
        Failure(ErrorCode::InvalidParams, cause.to_owned())
    })
}
