//! An experiment file, before its steps' settings are looked into.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::{Result, ensure};
use serde::Deserialize;
use toml::{Table, Value};

use crate::files;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Experiment {
    pub title: String,
    pub seed: u64,
    #[serde(default)]
    include: Vec<String>,
    #[serde(default, rename = "step")]
    pub entries: Vec<Entry>,
}

/// A file of steps that several experiments have in common.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Included {
    step: Vec<Entry>,
}

#[derive(Deserialize)]
pub struct Entry {
    pub name: String,
    /// An earlier step, whose settings are this one's defaults.
    pub like: Option<String>,
    #[serde(default)]
    pub sweep: BTreeMap<String, Vec<Value>>,
    #[serde(flatten)]
    pub settings: Table,
}

impl Experiment {
    pub fn read(path: &Path) -> Result<Self> {
        let mut experiment: Self = files::read_toml(path)?;
        let mut entries = Vec::new();
        for name in &experiment.include {
            // That way a path means the same in both files.
            ensure!(
                !name.contains(std::path::is_separator),
                "`include` takes the names of files beside {}, not {name}",
                path.display()
            );
            entries.extend(files::read_toml::<Included>(&path.with_file_name(name))?.step);
        }
        entries.append(&mut experiment.entries);
        ensure!(!entries.is_empty(), "{} has no [[step]]", path.display());

        let mut names = HashSet::new();
        for Entry { name, .. } in &entries {
            let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
            ensure!(
                !name.is_empty() && name.chars().all(is_plain),
                "a step's name takes small letters, digits and hyphens, not {name:?}"
            );
            ensure!(names.insert(name), "two steps are named `{name}`");
        }
        experiment.entries = entries;
        Ok(experiment)
    }
}
