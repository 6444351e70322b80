use emend_markup::Syntax;
use emend_text::Span;

/// How to check a text. Start from [`Options::default`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Markdown needs the feature `markdown`, and other markup `all-syntaxes`.
    pub syntax: Syntax,
    pub sensitivity: Sensitivity,
    pub dialect: Dialect,
    /// Words that are never changed, in whatever case they are written.
    pub words: Vec<String>,
    /// Parts of the text that are read as context, but that no suggestion overlaps.
    pub protected: Vec<Span>,
    /// Set for a part of a text, which may not show how the whole writes its apostrophes.
    pub(crate) writes_curly: Option<bool>,
}

/// A name that is none of an enumeration's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not one of {}", expected.join(", "))]
pub struct UnknownName {
    pub(crate) found: String,
    pub(crate) expected: &'static [&'static str],
}

/// Declares an enumeration that is printed, parsed and serialised by the given names.
macro_rules! named_enum {
    ($(#[$attribute:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $text)] $variant,)*
        }

        impl $name {
            /// The name in flags, JSON and JavaScript.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::UnknownName;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                match name {
                    $($text => Ok(Self::$variant),)*
                    _ => Err($crate::UnknownName { found: name.to_owned(), expected: &[$($text),*] }),
                }
            }
        }
    };
}
pub(crate) use named_enum;

named_enum! {
    /// How many suggestions to make. More find more errors, and are wrong more often.
    #[derive(Default)]
    Sensitivity {
        Low = "low",
        #[default]
        Default = "default",
        High = "high",
    }
}

named_enum! {
    /// Whose spelling is right.
    #[derive(Default)]
    Dialect {
        /// That of any of the others.
        #[default]
        Any = "any",
        Us = "us",
        Gb = "gb",
        Ca = "ca",
        Au = "au",
    }
}
