//! The model folder: a manifest, and the files that it lists with their checksums.

use std::borrow::Cow;
use std::io;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::weights::write_nibbles;
use crate::{Architecture, Calibration, Loader, Precision, Vocabulary, Weights, write_floats};

const FORMAT_VERSION: u64 = 1;

pub const MANIFEST: &str = "manifest.json";
pub(crate) const TOKENIZER: &str = "tokenizer.json";
pub(crate) const WORDS: &str = "words.tsv";
pub(crate) const TARGETS: &str = "targets.json";
pub(crate) const TRAINED: &str = "trained.safetensors";
pub(crate) const BASE_PREFIX: &str = "base-";

/// Static hosts and extension stores limit the size of a file; this keeps each under 16 MiB.
const LARGEST_BASE_FILE: usize = 15_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    format_version: u64,
    pub architecture: Architecture,
    pub calibration: Calibration,
    pub files: Vec<FileEntry>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FileEntry {
    pub name: String,
    pub bytes: usize,
    pub sha256: String,
}

/// Why a model folder could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    #[error("cannot read the model's {file}: {cause}")]
    Unreadable { file: String, cause: io::Error },
    #[error(
        "the model is in format {found}, newer than this version of Emend reads ({FORMAT_VERSION}); update Emend"
    )]
    Newer { found: u64 },
    #[error("the model's {file} is cut off: it has {found} of {expected} bytes")]
    CutOff {
        file: String,
        found: usize,
        expected: usize,
    },
    #[error("the model's {file} is damaged: {cause}")]
    Damaged { file: String, cause: String },
}

pub(crate) fn damaged<E: ToString>(file: &str) -> impl Fn(E) -> LoadError {
    move |cause| LoadError::Damaged {
        file: file.to_owned(),
        cause: cause.to_string(),
    }
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Result<Self, LoadError> {
        // A later format may change every other field, so its version is read alone first.
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u64,
        }
        let Versioned { format_version } =
            serde_json::from_slice(bytes).map_err(damaged(MANIFEST))?;
        if format_version > FORMAT_VERSION {
            return Err(LoadError::Newer {
                found: format_version,
            });
        }
        let manifest: Self = serde_json::from_slice(bytes).map_err(damaged(MANIFEST))?;
        // A name with a path in it would have us read outside the folder, or from another host.
        let is_plain = |name: &str| {
            !name.starts_with('.')
                && name
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        match manifest.files.iter().find(|file| !is_plain(&file.name)) {
            Some(file) => Err(damaged(MANIFEST)(format!(
                "{:?} is not a plain file name",
                file.name
            ))),
            None => Ok(manifest),
        }
    }
}

/// SHA-256, in hexadecimal.
pub fn checksum(content: &[u8]) -> String {
    Sha256::digest(content)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

impl FileEntry {
    fn of(name: &str, content: &[u8]) -> Self {
        Self {
            name: name.to_owned(),
            bytes: content.len(),
            sha256: checksum(content),
        }
    }

    pub(crate) fn verify(&self, content: &[u8], checksum: &str) -> Result<(), LoadError> {
        if content.len() < self.bytes {
            Err(LoadError::CutOff {
                file: self.name.clone(),
                found: content.len(),
                expected: self.bytes,
            })
        } else if checksum != self.sha256 {
            Err(damaged(&self.name)(
                "its checksum is not the one in the manifest",
            ))
        } else {
            Ok(())
        }
    }
}

/// The content of a model folder.
#[derive(Clone)]
pub struct Model {
    pub weights: Weights,
    pub vocabulary: Vocabulary,
    pub calibration: Calibration,
}

impl Model {
    /// Loads a model through `read`, which gives the content of a file of the folder by name.
    pub fn load<'a>(
        mut read: impl FnMut(&str) -> io::Result<Cow<'a, [u8]>>,
    ) -> Result<Self, LoadError> {
        let mut read = |name: &str| {
            read(name).map_err(|cause| LoadError::Unreadable {
                file: name.to_owned(),
                cause,
            })
        };
        let mut loader = Loader::new(&read(MANIFEST)?)?;
        for FileEntry { name, .. } in loader.files().to_vec() {
            let content = read(&name)?;
            loader.add(&name, &content, &checksum(&content))?;
        }
        loader.finish()
    }

    /// The name and content of each file of the folder, with the manifest last.
    ///
    /// Only the trained file and the manifest change when a loaded model has been trained on.
    pub fn to_files(&self) -> Vec<(String, Vec<u8>)> {
        let mut parts: Vec<(usize, Vec<_>)> = Vec::new();
        for matrix @ (_, nibbles) in &self.weights.frozen {
            let bytes = nibbles.codes.len() + 4 * nibbles.ranges.len();
            match parts
                .last_mut()
                .filter(|(size, _)| size + bytes <= LARGEST_BASE_FILE)
            {
                Some((size, part)) => {
                    *size += bytes;
                    part.push(matrix);
                }
                None => parts.push((bytes, vec![matrix])),
            }
        }
        let base = (1..).zip(&parts).map(|(number, (_, part))| {
            (
                format!("{BASE_PREFIX}{number}.safetensors"),
                write_nibbles(part),
            )
        });
        let mut files: Vec<_> = base.collect();
        files.extend([
            (
                TRAINED.into(),
                write_floats(&self.weights.trained, Precision::Half),
            ),
            (TOKENIZER.into(), self.vocabulary.subwords.to_json()),
            (
                WORDS.into(),
                self.vocabulary.lexicon.to_string().into_bytes(),
            ),
            (
                TARGETS.into(),
                serde_json::to_vec(&self.vocabulary.targets).expect("words serialise"),
            ),
        ]);
        let manifest = Manifest {
            format_version: FORMAT_VERSION,
            architecture: self.weights.architecture,
            calibration: self.calibration.clone(),
            files: files
                .iter()
                .map(|(name, content)| FileEntry::of(name, content))
                .collect(),
        };
        let json = serde_json::to_string_pretty(&manifest).expect("the manifest serialises") + "\n";
        files.push((MANIFEST.into(), json.into_bytes()));
        files
    }
}
