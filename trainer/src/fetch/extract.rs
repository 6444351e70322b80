//! From a download to lines of text.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use anyhow::{Result, ensure};
use flate2::read::GzDecoder;
use globset::Glob;
use serde::Deserialize;
use serde_json::Value;

/// Which part of a file is wanted.
#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Take {
    #[default]
    Whole,
    /// Of a table with tabs.
    FirstColumn,
    /// Hard-wrapped text, with each paragraph on one line.
    Paragraphs,
    /// Each string under this key, anywhere in a JSON file.
    Field(String),
}

pub fn text(url: &str, content: &[u8], members: Option<&str>, take: &Take) -> Result<String> {
    let files = match members {
        Some(pattern) => unpack(url, content, pattern)?,
        None => vec![content.to_vec()],
    };
    let mut lines = Vec::new();
    for file in files {
        // Old corpora have a few stray bytes, and `prepare` leaves out the sentences with them.
        let text = String::from_utf8_lossy(&file);
        match take {
            Take::Whole => lines.extend(text.lines().map(str::to_owned)),
            Take::FirstColumn => {
                lines.extend(
                    text.lines()
                        .filter_map(|line| line.split('\t').next())
                        .map(str::to_owned),
                );
            }
            Take::Paragraphs => {
                let wrapped: Vec<_> = text.lines().map(str::trim).collect();
                let paragraphs = wrapped.split(|line| line.is_empty());
                lines.extend(
                    paragraphs
                        .filter(|lines| !lines.is_empty())
                        .map(|lines| lines.join(" ")),
                );
            }
            Take::Field(key) => collect(&serde_json::from_str(&text)?, key, &mut lines),
        }
    }
    ensure!(!lines.is_empty(), "no text was found");
    Ok(lines.join("\n") + "\n")
}

/// The members of an archive that fit a pattern, in the order of their names.
fn unpack(url: &str, archive: &[u8], pattern: &str) -> Result<Vec<Vec<u8>>> {
    let pattern = Glob::new(pattern)?.compile_matcher();
    let mut found = BTreeMap::new();
    let mut keep = |name: String, member: &mut dyn Read| match pattern.is_match(&name) {
        true => member.read_to_end(found.entry(name).or_default()),
        false => Ok(0),
    };
    if url.ends_with(".zip") {
        let mut zip = zip::ZipArchive::new(Cursor::new(archive))?;
        for index in 0..zip.len() {
            let mut member = zip.by_index(index)?;
            keep(
                String::from_utf8_lossy(member.name_raw()).into(),
                &mut member,
            )?;
        }
    } else {
        for member in tar::Archive::new(GzDecoder::new(archive)).entries()? {
            let mut member = member?;
            keep(member.path()?.display().to_string(), &mut member)?;
        }
    }
    Ok(found.into_values().collect())
}

fn collect(value: &Value, key: &str, lines: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect(item, key, lines)),
        Value::Object(fields) => {
            lines.extend(fields.get(key).and_then(Value::as_str).map(str::to_owned));
            fields.values().for_each(|field| collect(field, key, lines));
        }
        _ => {}
    }
}
