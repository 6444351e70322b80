use std::path::Path;

use emend_engine::{Category, Dialect, Sensitivity};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::Settings;

/// The nearest file of this name above a document is the one that applies to it.
pub const FILE_NAME: &str = "emend.toml";

const VERSION: u64 = 1;

/// The content of an `emend.toml`.
#[derive(Debug)]
pub struct Config {
    pub settings: Settings,
    excluded: Gitignore,
}

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("line {line}: {cause}")]
    Invalid { line: usize, cause: String },
    #[error("it is in version {0} of the format, and this Emend reads {VERSION}; update Emend")]
    Newer(u64),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keys {
    #[serde(rename = "version")]
    _version: Option<u64>,
    dialect: Option<Dialect>,
    sensitivity: Option<Sensitivity>,
    words: Option<Spanned<Vec<Spanned<String>>>>,
    disable: Vec<Category>,
    exclude: Vec<Spanned<String>>,
}

impl Config {
    pub fn parse(text: &str) -> Result<Self, ConfigError> {
        let keys = Keys::parse(text)?;
        let mut excluded = GitignoreBuilder::new("");
        for pattern in &keys.exclude {
            excluded
                .add_line(None, pattern.get_ref())
                .map_err(|cause| invalid(text, pattern.span().start, cause))?;
        }
        let words = keys.words.into_iter().flat_map(Spanned::into_inner);
        Ok(Self {
            settings: Settings {
                dialect: keys.dialect,
                sensitivity: keys.sensitivity,
                words: words.map(Spanned::into_inner).collect(),
                disable: keys.disable,
            },
            excluded: excluded.build().map_err(|cause| invalid(text, 0, cause))?,
        })
    }

    /// # Panics
    /// If `file` is not relative to the folder of the `emend.toml`.
    pub fn excludes(&self, file: &Path) -> bool {
        let matched = self.excluded.matched_path_or_any_parents(file, false);
        matched.is_ignore()
    }
}

/// The file with `word` at the end of its `words`. Every other byte stays as it was.
pub fn add_word(text: &str, word: &str) -> Result<String, ConfigError> {
    let quoted = toml::Value::from(word).to_string();
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let Some(list) = Keys::parse(text)?.words else {
        let start = match text {
            "" => format!("version = {VERSION}\n"),
            _ if text.ends_with('\n') => text.to_owned(),
            _ => format!("{text}{newline}"),
        };
        let list = format!("words = [{newline}    {quoted},{newline}]{newline}");
        return Ok(start + &list);
    };
    let words = list.get_ref();
    if words.iter().any(|known| known.get_ref() == word) {
        return Ok(text.to_owned());
    }
    let (at, addition) = match words.last().map(Spanned::span) {
        None => (list.span().start + 1, quoted),
        Some(last) => {
            let before = text[..last.start].rsplit('\n').next().unwrap_or_default();
            let rest = text[last.end..].lines().next().unwrap_or_default();
            let has_own_line = before.trim().is_empty() && last.end + rest.len() < list.span().end;
            if has_own_line && rest.starts_with(',') {
                // After the whole line, so that a comment stays with the word it is about.
                (last.end + rest.len(), format!("{newline}{before}{quoted},"))
            } else {
                (last.end, format!(", {quoted}"))
            }
        }
    };
    Ok([&text[..at], &addition, &text[at..]].concat())
}

impl Keys {
    fn parse(text: &str) -> Result<Self, ConfigError> {
        // A later format may change every other key, so its version is read alone first.
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u64>,
        }
        match from_toml::<Versioned>(text)?.version {
            Some(version) if version > VERSION => Err(ConfigError::Newer(version)),
            _ => from_toml(text),
        }
    }
}

fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, ConfigError> {
    toml::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        invalid(text, offset, error.message())
    })
}

fn invalid(text: &str, offset: usize, cause: impl ToString) -> ConfigError {
    let before = &text[..text.floor_char_boundary(offset)];
    ConfigError::Invalid {
        line: before.matches('\n').count() + 1,
        cause: cause.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_from_windows_is_read() {
        let text = "\u{feff}dialect = 'gb'\r\nwords = ['Emend']\r\ndisable = ['word-order']";
        let expected = Settings {
            dialect: Some(Dialect::Gb),
            sensitivity: None,
            words: vec!["Emend".to_owned()],
            disable: vec![Category::WordOrder],
        };
        assert_eq!(Config::parse(text).unwrap().settings, expected);
    }

    #[test]
    fn exclusions_are_written_as_for_git() {
        let config = Config::parse("exclude = ['vendor/', '/NEWS.md', '*.txt', '!a.txt']").unwrap();
        let excludes = |name| config.excludes(Path::new(name));
        assert_eq!(
            ["x/vendor/a.md", "NEWS.md", "x/b.txt"].map(excludes),
            [true; 3]
        );
        assert_eq!(
            ["vendor.md", "x/NEWS.md", "a.txt"].map(excludes),
            [false; 3]
        );
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, expected) in [
            ("\nword = []", "line 2: unknown field `word`"),
            ("dialect = 'nz'", "line 1: unknown variant `nz`"),
            ("\n\nexclude = ['{a']", "line 3: error parsing glob '{a'"),
            ("version = 2\nnew = 1", "it is in version 2"),
        ] {
            let error = Config::parse(text).unwrap_err().to_string();
            assert!(error.starts_with(expected), "{error}");
        }
    }

    #[test]
    fn a_word_is_added_in_the_style_of_the_file() {
        // Braces mark what is added.
        for marked in [
            "{version = 1\nwords = [\n    \"it's\",\n]\n}",
            "# Ours\r\ndialect = 'us'{\r\nwords = [\r\n    \"it's\",\r\n]\r\n}",
            "\u{feff}words = [{\"it's\"}] # none",
            "words = ['a'{, \"it's\"}]\ndialect = 'us'",
            "words = [\n'a'{, \"it's\"},]\n",
            "words = [\r\n\t'a', # a name{\r\n\t\"it's\",}\r\n]",
            "words = [\"it's\"]{}",
        ] {
            let parts: Vec<_> = marked.split(['{', '}']).collect();
            let added = add_word(&[parts[0], parts[2]].concat(), "it's").unwrap();
            assert_eq!(added, parts.concat());
        }
    }
}
