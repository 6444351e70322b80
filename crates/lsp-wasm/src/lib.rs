//! The language server for JavaScript. `extension/vscode/src/server.ts` drives it.
//!
//! Messages cross as JSON. The methods are those of [`emend_lsp::Server`].

use std::borrow::Cow;
use std::io;

use emend_engine::Checker;
use emend_lsp::Files;
use js_sys::Error;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = "
export interface Host {
  readModel(name: string): Uint8Array
  /** Gives nothing if there is no such file. */
  read(uri: string): Uint8Array | undefined
  /** Replaces the file all at once, or makes it and its folder. */
  write(uri: string, text: string): void
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Host")]
    pub type Host;

    #[wasm_bindgen(method, catch, js_name = readModel)]
    fn read_model(host: &Host, name: &str) -> Result<Vec<u8>, Error>;

    #[wasm_bindgen(method, catch, js_name = read)]
    fn read_bytes(host: &Host, uri: &str) -> Result<Option<Vec<u8>>, Error>;

    #[wasm_bindgen(method, catch, js_name = write)]
    fn write_text(host: &Host, uri: &str, text: &str) -> Result<(), Error>;
}

impl Files for Host {
    fn read(&self, uri: &str) -> io::Result<Option<String>> {
        let bytes = self.read_bytes(uri).map_err(to_io)?;
        bytes.map(|bytes| io::read_to_string(&*bytes)).transpose()
    }

    fn write(&self, uri: &str, _old: &str, new: &str) -> io::Result<()> {
        self.write_text(uri, new).map_err(to_io)
    }
}

fn to_io(error: Error) -> io::Error {
    io::Error::other(String::from(error.message()))
}

#[wasm_bindgen]
pub struct Server(emend_lsp::Server);

#[wasm_bindgen]
impl Server {
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, dictionary: String) -> Result<Self, JsError> {
        let checker = Checker::load(|name| host.read_model(name).map(Cow::Owned).map_err(to_io))?;
        Ok(Self(emend_lsp::Server::new(checker, host, dictionary)))
    }

    pub fn receive(&mut self, message: &str) -> Result<(), JsError> {
        self.0.receive(serde_json::from_str(message)?);
        Ok(())
    }

    /// In milliseconds.
    pub fn pause(&self) -> Option<f64> {
        self.0.pause().map(|pause| pause.as_secs_f64() * 1000.0)
    }

    pub fn work(&mut self) {
        self.0.work();
    }

    /// An array.
    #[wasm_bindgen(js_name = takeMessages)]
    pub fn take_messages(&mut self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.take_messages())?)
    }

    #[wasm_bindgen(js_name = hasExited)]
    pub fn has_exited(&self) -> bool {
        self.0.has_exited()
    }
}
