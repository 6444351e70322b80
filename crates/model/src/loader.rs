//! Reads a model folder a file at a time, so that a browser can work while the rest arrives.

use std::collections::BTreeMap;

use emend_cpu::Nibbles;

use crate::folder::{BASE_PREFIX, TARGETS, TOKENIZER, TRAINED, WORDS, damaged};
use crate::weights::read_nibbles;
use crate::{
    FileEntry, Floats, Lexicon, LoadError, MANIFEST, Manifest, Model, Subwords, Targets,
    Vocabulary, Weights, read_floats,
};

pub struct Loader {
    manifest: Manifest,
    frozen: BTreeMap<String, Nibbles>,
    trained: Option<BTreeMap<String, Floats>>,
    subwords: Option<Subwords>,
    lexicon: Option<Lexicon>,
    targets: Option<Targets>,
}

impl Loader {
    pub fn new(manifest: &[u8]) -> Result<Self, LoadError> {
        Ok(Self {
            manifest: Manifest::parse(manifest)?,
            frozen: BTreeMap::new(),
            trained: None,
            subwords: None,
            lexicon: None,
            targets: None,
        })
    }

    /// Each of these is to be added, in any order.
    pub fn files(&self) -> &[FileEntry] {
        &self.manifest.files
    }

    /// `checksum` is the [`checksum`](crate::checksum) of `content`.
    pub fn add(&mut self, name: &str, content: &[u8], checksum: &str) -> Result<(), LoadError> {
        let entry = self.files().iter().find(|file| file.name == name);
        listed(entry, name)?.verify(content, checksum)?;
        match name {
            TRAINED => self.trained = Some(read_floats(content).map_err(damaged(name))?),
            TOKENIZER => self.subwords = Some(Subwords::parse(content).map_err(damaged(name))?),
            WORDS => {
                let text = str::from_utf8(content).map_err(damaged(name))?;
                self.lexicon = Some(Lexicon::parse(text).map_err(damaged(name))?);
            }
            TARGETS => self.targets = Some(serde_json::from_slice(content).map_err(damaged(name))?),
            _ if name.starts_with(BASE_PREFIX) => {
                self.frozen
                    .extend(read_nibbles(content).map_err(damaged(name))?);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Model, LoadError> {
        let weights = Weights {
            architecture: self.manifest.architecture,
            frozen: self.frozen,
            trained: listed(self.trained, TRAINED)?,
        };
        let vocabulary = Vocabulary {
            subwords: listed(self.subwords, TOKENIZER)?,
            lexicon: listed(self.lexicon, WORDS)?,
            targets: listed(self.targets, TARGETS)?,
        };
        weights.check(&vocabulary).map_err(damaged(MANIFEST))?;
        Ok(Model {
            weights,
            vocabulary,
            calibration: self.manifest.calibration,
        })
    }
}

fn listed<T>(found: Option<T>, name: &str) -> Result<T, LoadError> {
    found.ok_or_else(|| damaged(MANIFEST)(format!("it does not list {name}")))
}
