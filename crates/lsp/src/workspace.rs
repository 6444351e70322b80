//! Where a document's settings come from: its project's file, the user's dictionary, the editor.

use std::io;
use std::path::Path;

use emend_config::{Config, FILE_NAME, Settings, add_word};
use percent_encoding::percent_decode_str;

/// The server's way to the disk. Files go by their `file:` URIs.
pub trait Files {
    /// `None` if there is no such file.
    fn read(&self, uri: &str) -> io::Result<Option<String>>;

    /// Replaces the file all at once, or makes it and its folder. `old` is what was read from it.
    fn write(&self, uri: &str, old: &str, new: &str) -> io::Result<()>;
}

pub struct Workspace {
    pub files: Box<dyn Files>,
    /// The user's own words, in the format of `emend.toml`.
    pub dictionary: String,
    pub editor_settings: Settings,
}

/// What applies to one document.
pub struct Rules {
    pub settings: Settings,
    /// The URI of its `emend.toml`.
    pub project: Option<String>,
    pub is_excluded: bool,
}

impl Workspace {
    /// Reads the files anew, because not every editor can watch them.
    pub fn rules(&self, document: &str) -> Result<Rules, String> {
        let dictionary = self.config(&self.dictionary)?.map(|config| config.settings);
        let mut rules = Rules {
            settings: self.editor_settings.or(&dictionary.unwrap_or_default()),
            project: None,
            is_excluded: false,
        };
        for (folder, below) in folders_above(document) {
            let uri = format!("{folder}/{FILE_NAME}");
            if let Some(config) = self.config(&uri)? {
                rules.settings = config.settings.or(&rules.settings);
                rules.project = Some(uri);
                rules.is_excluded =
                    config.excludes(Path::new(decode(below).trim_start_matches('/')));
                break;
            }
        }
        Ok(rules)
    }

    pub fn add_word(&self, uri: &str, word: &str) -> Result<(), String> {
        let old = self
            .files
            .read(uri)
            .map_err(about(uri))?
            .unwrap_or_default();
        let new = add_word(&old, word).map_err(about(uri))?;
        self.files.write(uri, &old, &new).map_err(about(uri))
    }

    fn config(&self, uri: &str) -> Result<Option<Config>, String> {
        let text = self.files.read(uri).map_err(about(uri))?;
        let config = text.as_deref().map(Config::parse).transpose();
        config.map_err(about(uri))
    }
}

/// From the nearest up: the URI of each folder, and the way from there down to the document.
fn folders_above(document: &str) -> impl Iterator<Item = (&str, &str)> {
    const SCHEME: &str = "file://";
    let slashes = document.rmatch_indices('/');
    slashes
        .take_while(|&(at, _)| document.starts_with(SCHEME) && at >= SCHEME.len())
        .map(|(at, _)| (&document[..at], &document[at + 1..]))
}

pub fn decode(uri: &str) -> String {
    percent_decode_str(uri).decode_utf8_lossy().into_owned()
}

fn about<E: ToString>(uri: &str) -> impl Fn(E) -> String {
    move |cause| {
        let path = decode(uri.trim_start_matches("file://"));
        format!("{path}: {}", cause.to_string())
    }
}
