use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::{fs, io};

use emend_engine::Checker;
use emend_lsp::{Files, Server};
use serde_json::{Value, json};

pub const URI: &str = "file:///my%20project/docs/a%20b.md";
pub const PROJECT: &str = "file:///my%20project/emend.toml";
pub const DICTIONARY: &str = "file:///dictionary.toml";

#[derive(Clone, Default)]
pub struct Disk(Rc<RefCell<HashMap<String, String>>>);

impl Files for Disk {
    fn read(&self, uri: &str) -> io::Result<Option<String>> {
        Ok(self.0.borrow().get(uri).cloned())
    }

    fn write(&self, uri: &str, _old: &str, new: &str) -> io::Result<()> {
        self.0.borrow_mut().insert(uri.to_owned(), new.to_owned());
        Ok(())
    }
}

/// An editor with one Markdown document open.
pub struct Editor {
    pub server: Server,
    pub disk: Disk,
    pub inbox: Vec<Value>,
    version: u32,
    requests: u32,
}

impl Editor {
    pub fn open(text: &str) -> Self {
        Self::open_with(json!({}), text)
    }

    pub fn open_with(capabilities: Value, text: &str) -> Self {
        let model = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../models/en");
        let checker = Checker::load(|name| fs::read(model.join(name)).map(Into::into)).unwrap();
        let disk = Disk::default();
        let mut editor = Self {
            server: Server::new(checker, disk.clone(), DICTIONARY.to_owned()),
            disk,
            inbox: Vec::new(),
            version: 1,
            requests: 0,
        };
        editor.request("initialize", json!({ "capabilities": capabilities }));
        let item = json!({ "uri": URI, "languageId": "markdown", "version": 1, "text": text });
        editor.notify("textDocument/didOpen", json!({ "textDocument": item }));
        editor
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    /// Returns the request's id.
    pub fn request(&mut self, method: &str, params: Value) -> u32 {
        self.requests += 1;
        self.send(json!({ "id": self.requests, "method": method, "params": params }));
        self.requests
    }

    pub fn response(&self, id: u32) -> Option<&Value> {
        self.inbox.iter().find(|message| message["id"] == id)
    }

    pub fn replace(&mut self, range: Value, text: &str) {
        self.version += 1;
        let params = json!({
            "textDocument": { "uri": URI, "version": self.version },
            "contentChanges": [{ "range": range, "text": text }],
        });
        self.notify("textDocument/didChange", params);
    }

    pub fn save_project(&mut self, text: &str) {
        self.disk.write(PROJECT, "", text).unwrap();
        self.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    }

    pub fn ask_for_actions(&mut self, range: Value, mut context: Value) -> u32 {
        context["diagnostics"] = json!([]);
        let params = json!({ "textDocument": { "uri": URI }, "range": range, "context": context });
        self.request("textDocument/codeAction", params)
    }

    /// The action on the first line whose title starts so.
    pub fn action(&mut self, title: &str) -> Value {
        let id = self.ask_for_actions(range(0, 0, 999), json!({}));
        self.settle();
        let actions = &self.response(id).unwrap()["result"];
        let is_it = |action: &&Value| action["title"].as_str().unwrap().starts_with(title);
        let action = actions.as_array().unwrap().iter().find(is_it);
        action.unwrap_or_else(|| panic!("{actions}")).clone()
    }

    pub fn run(&mut self, title: &str) {
        let command = self.action(title)["command"].take();
        self.request("workspace/executeCommand", command);
    }

    /// Works until the next diagnostics, and returns their parameters.
    pub fn next_publication(&mut self) -> Value {
        let before = self.publications().len();
        while self.publications().len() == before {
            assert!(self.server.pause().is_some(), "nothing more will come");
            self.server.work();
            self.collect();
        }
        self.publications()[before].clone()
    }

    pub fn publications(&self) -> Vec<&Value> {
        let all = self.inbox.iter();
        let published =
            all.filter(|message| message["method"] == "textDocument/publishDiagnostics");
        published.map(|message| &message["params"]).collect()
    }

    /// Works until there is nothing to do, and returns one field of each diagnostic.
    pub fn shown(&mut self, field: &str) -> Vec<Value> {
        self.settle();
        let diagnostics = self.publications().last().unwrap()["diagnostics"].as_array();
        let field = |diagnostic: &Value| diagnostic[field].clone();
        diagnostics.unwrap().iter().map(field).collect()
    }

    pub fn settle(&mut self) {
        while self.server.pause().is_some() {
            self.next_publication();
        }
    }

    fn send(&mut self, message: Value) {
        self.server
            .receive(serde_json::from_value(message).unwrap());
        self.collect();
    }

    fn collect(&mut self) {
        let messages = self.server.take_messages();
        self.inbox
            .extend(messages.iter().map(|message| json!(message)));
    }
}

pub fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}
