//! Reads a file or standard input, and refuses what is not UTF-8 text.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use emend_engine::MAX_TEXT_BYTES;

use crate::position::Cursor;
use crate::terminal;

pub enum Input {
    Stdin,
    File(PathBuf),
}

impl Input {
    pub fn is_stdin(path: &Path) -> bool {
        path.as_os_str() == "-"
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdin => None,
            Self::File(path) => Some(path),
        }
    }

    /// What reports call it. May hold control characters.
    pub fn name(&self) -> String {
        let name = self.path().map(Path::to_string_lossy);
        name.unwrap_or("<stdin>".into()).into_owned()
    }

    /// Stops just past the limit, so that [`into_text`] can refuse any amount at once.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        match self {
            Self::File(path) => read_capped(File::open(path)?),
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                    terminal::note(&format!("Type a text, then press {key} on a new line."));
                }
                read_capped(io::stdin())
            }
        }
    }
}

fn read_capped(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader
        .take(MAX_TEXT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// UTF-16 is full of NUL bytes too, but someone meant it to be read, and must be told.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.contains(&0) && !matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

pub fn into_text(bytes: Vec<u8>) -> Result<String> {
    ensure!(
        bytes.len() <= MAX_TEXT_BYTES,
        "too large: the limit is {} MiB; split it into smaller files",
        MAX_TEXT_BYTES >> 20
    );
    let text = String::from_utf8(bytes).map_err(|error| {
        let (valid, invalid) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
        let place = Cursor::new(&String::from_utf8_lossy(valid)).advance_to(valid.len());
        anyhow!(
            "not UTF-8: invalid byte {:#04X} at {place}; save it as UTF-8",
            invalid[0]
        )
    })?;
    if let Some(offset) = text.find('\0') {
        let place = Cursor::new(&text).advance_to(offset);
        bail!("not text: NUL byte at {place}; if this is UTF-16, save it as UTF-8");
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_input_is_refused() {
        let error = into_text(read_capped(io::repeat(b'a')).unwrap()).unwrap_err();
        assert!(error.to_string().starts_with("too large"), "{error}");
    }

    #[test]
    fn input_of_the_largest_size_is_read() {
        let bytes = read_capped(io::repeat(b'a').take(MAX_TEXT_BYTES as u64)).unwrap();
        assert_eq!(into_text(bytes).unwrap().len(), MAX_TEXT_BYTES);
    }
}
