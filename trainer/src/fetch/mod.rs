//! Downloads the corpora of a list into a data folder.

mod extract;

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use extract::Take;
use serde::Deserialize;

use crate::download::download;
use crate::files;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    corpus: Vec<Corpus>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Corpus {
    url: String,
    licence: String,
    files: Vec<Wanted>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wanted {
    /// Where it goes in the data folder.
    path: PathBuf,
    /// If the download is an archive: a pattern for the members to read.
    members: Option<String>,
    #[serde(default)]
    take: Take,
}

/// Files that are already there are kept, so a second run fetches only what failed.
pub fn run(list: &Path, out: &Path) -> Result<()> {
    let List { corpus: corpora } = files::read_toml(list)?;
    let failures = corpora.iter().filter_map(|corpus| fetch(corpus, out).err());
    let failed = failures
        .inspect(|error| eprintln!("error: {error:#}"))
        .count();
    ensure!(
        failed == 0,
        "{failed} of {} corpora could not be fetched",
        corpora.len()
    );
    Ok(())
}

fn fetch(corpus: &Corpus, out: &Path) -> Result<()> {
    for Wanted { path, .. } in &corpus.files {
        let is_inside = path
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        ensure!(is_inside, "{} is outside the data folder", path.display());
    }
    let missing: Vec<_> = corpus
        .files
        .iter()
        .filter(|file| !out.join(&file.path).exists())
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    let content = download(&corpus.url)?;
    for Wanted {
        path,
        members,
        take,
    } in missing
    {
        let text = extract::text(&corpus.url, &content, members.as_deref(), take)
            .with_context(|| format!("cannot make {} from {}", path.display(), corpus.url))?;
        files::write_text(&out.join(path), &text)?;
        eprintln!("{}: {}", path.display(), corpus.licence);
    }
    Ok(())
}
