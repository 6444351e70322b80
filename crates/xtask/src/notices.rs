//! Gathers the licences of the crates in a wasm module, which must travel with it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::toolchain::TARGET;

const NO_FILE: &str = "These crates come with no licence file. Their terms are on crates.io.";

/// The part of a line from `cargo build --message-format json` that says what was compiled.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
}

impl Artifact {
    /// Build scripts and macros are compiled for the host, and leave none of their own code.
    fn is_linked_third_party(&self) -> bool {
        let is_wasm = |file: &PathBuf| file.iter().any(|folder| folder == TARGET);
        !self.package_id.starts_with("path+") && self.filenames.iter().any(is_wasm)
    }
}

/// Each distinct text once, under the names of the crates that have it.
pub fn gather(cargo_messages: &str) -> Result<String> {
    let artifacts = cargo_messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Artifact>(line).ok());
    let mut crates_by_text = BTreeMap::<String, BTreeSet<String>>::new();
    for artifact in artifacts.filter(Artifact::is_linked_third_party) {
        let folder = artifact.manifest_path.with_file_name("");
        let name = folder.file_name().unwrap_or_default().display().to_string();
        let mut texts = licence_texts(&folder)
            .with_context(|| format!("cannot read the licence in {}", folder.display()))?;
        if texts.is_empty() {
            texts.push(NO_FILE.to_owned());
        }
        for text in texts {
            crates_by_text.entry(text).or_default().insert(name.clone());
        }
    }
    let rule = "=".repeat(80);
    let section = |(text, names): (String, BTreeSet<String>)| {
        let names = Vec::from_iter(names).join("\n");
        format!("{rule}\n{names}\n{rule}\n\n{text}\n\n")
    };
    Ok(crates_by_text.into_iter().map(section).collect())
}

fn licence_texts(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_licence = ["LICEN", "COPYING", "NOTICE"].map(|start| name.starts_with(start));
        if is_licence.contains(&true) && entry.path().is_file() {
            let content = fs::read(entry.path())?;
            texts.push(String::from_utf8_lossy(&content).trim().to_owned());
        }
    }
    Ok(texts)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_linked_crates_are_listed_and_a_shared_text_comes_once() {
        let registry = tempfile::tempdir().unwrap();
        let message = |name: &str, source: &str, platform: &str, licence: Option<&str>| {
            let folder = registry.path().join(name);
            fs::create_dir(&folder).unwrap();
            if let Some(text) = licence {
                fs::write(folder.join("LICENSE-MIT"), text).unwrap();
            }
            let artifact = json!({
                "package_id": format!("{source}+{name}"),
                "manifest_path": folder.join("Cargo.toml"),
                "filenames": [format!("target/{platform}/deps/lib.rlib")],
            });
            format!("{artifact}\n")
        };
        let messages = [
            message("first", "registry", TARGET, Some("Be kind.")),
            message("second", "registry", TARGET, Some("Be kind.\n")),
            message("bare", "registry", TARGET, None),
            message("macro", "registry", "wasm", Some("Host only.")),
            message("ours", "path", TARGET, Some("Our own.")),
            r#"{"reason":"build-finished","success":true}"#.to_owned(),
        ];
        let notices = gather(&messages.concat()).unwrap();
        let is_content = |line: &&str| !line.is_empty() && !line.starts_with('=');
        assert_eq!(
            Vec::from_iter(notices.lines().filter(is_content)),
            ["first", "second", "Be kind.", "bare", NO_FILE]
        );
    }
}
