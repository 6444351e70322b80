use std::fmt;
use std::path::Path;
use std::str::FromStr;

use serde::Deserialize;

/// Names that start so and end in `.txt` are code or data, which a correction would break.
const TEXTS_FOR_PROGRAMS: [&str; 5] = [
    "CMakeCache",
    "CMakeLists",
    "constraints",
    "requirements",
    "robots",
];

/// How a document is marked up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub enum Syntax {
    #[default]
    Plain,
    Markdown,
    Html,
    Latex,
    Typst,
    GitCommit,
}

impl Syntax {
    const ALL: [Self; 6] = [
        Self::Plain,
        Self::Markdown,
        Self::Html,
        Self::Latex,
        Self::Typst,
        Self::GitCommit,
    ];

    /// What [`FromStr`] accepts and [`fmt::Display`] prints.
    pub const NAMES: [&str; 6] = ["plain", "markdown", "html", "latex", "typst", "git-commit"];

    /// The syntax that a file's name suggests, if it is the name of a document at all.
    pub fn of_file(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy();
        if let "COMMIT_EDITMSG" | "MERGE_MSG" | "TAG_EDITMSG" = &*name {
            return Some(Self::GitCommit);
        }
        let is_for_programs = TEXTS_FOR_PROGRAMS
            .iter()
            .any(|start| name.starts_with(start));
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" | "text" if !is_for_programs => Some(Self::Plain),
            "md" | "markdown" => Some(Self::Markdown),
            "html" | "htm" | "xhtml" => Some(Self::Html),
            "tex" | "ltx" => Some(Self::Latex),
            "typ" => Some(Self::Typst),
            _ => None,
        }
    }

    /// The syntax for an editor's name of a language. Editors do not agree on these.
    pub fn of_language(id: &str) -> Option<Self> {
        match id.to_ascii_lowercase().as_str() {
            "plaintext" | "text" | "plain text" => Some(Self::Plain),
            "tex" | "plaintex" => Some(Self::Latex),
            "gitcommit" | "git commit" | "scminput" => Some(Self::GitCommit),
            other => other.parse().ok(),
        }
    }
}

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize])
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown syntax {0:?}; use one of {names}", names = Syntax::NAMES.join(", "))]
pub struct UnknownSyntax(String);

impl FromStr for Syntax {
    type Err = UnknownSyntax;

    fn from_str(name: &str) -> Result<Self, UnknownSyntax> {
        let index = Self::NAMES.iter().position(|known| *known == name);
        index
            .map(|index| Self::ALL[index])
            .ok_or_else(|| UnknownSyntax(name.to_owned()))
    }
}

impl TryFrom<String> for Syntax {
    type Error = UnknownSyntax;

    fn try_from(name: String) -> Result<Self, UnknownSyntax> {
        name.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_is_read_back() {
        for syntax in Syntax::ALL {
            assert_eq!(syntax.to_string().parse(), Ok(syntax));
        }
    }

    #[test]
    fn a_name_tells_the_syntax_in_any_letter_case() {
        let of = |name| Syntax::of_file(Path::new(name));
        assert_eq!(of("docs/README.MD"), Some(Syntax::Markdown));
        assert_eq!(of(".git/COMMIT_EDITMSG"), Some(Syntax::GitCommit));
        assert_eq!([of("main.rs"), of("CMakeLists.txt")], [None, None]);
        assert_eq!(Syntax::of_language("LaTeX"), Some(Syntax::Latex));
        assert_eq!(Syntax::of_language("rust"), None);
    }
}
