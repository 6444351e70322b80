//! Turns a path from the command line into inputs.

use std::path::Path;

use anyhow::{Result, anyhow};
use emend_engine::Syntax;
use ignore::{DirEntry, Walk, WalkBuilder};

use crate::input::Input;
use crate::terminal;

/// The path itself, or if it is a folder, the documents below it in sorted order.
pub fn inputs(path: &Path) -> Vec<Result<Input>> {
    if Input::is_stdin(path) {
        return vec![Ok(Input::Stdin)];
    }
    if !path.is_dir() {
        return vec![Ok(Input::File(path.to_owned()))];
    }
    let found: Vec<_> = walk(path)
        .filter_map(|entry| match entry {
            Ok(entry) => is_document(&entry).then(|| Ok(Input::File(entry.into_path()))),
            Err(error) => Some(Err(anyhow!("{error}"))),
        })
        .collect();
    if found.is_empty() {
        terminal::warn(&path.to_string_lossy(), "no documents to check");
    }
    found
}

fn walk(folder: &Path) -> Walk {
    // A .gitignore counts outside a repository too, but then only from the folder down. With no
    // root to stop at, a `*` in the home folder's would hide everything.
    let in_repository = folder
        .canonicalize()
        .is_ok_and(|folder| folder.ancestors().any(|above| above.join(".git").exists()));
    WalkBuilder::new(folder)
        .require_git(in_repository)
        .parents(in_repository)
        .git_global(in_repository)
        .sort_by_file_name(Ord::cmp)
        .build()
}

/// Links are passed over, so that `fix --write` on a folder changes nothing outside it.
fn is_document(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_file()) && Syntax::of_file(entry.path()).is_some()
}
