/// Why something could not be read, trained or loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the setting `{name}` {problem}")]
    Setting { name: &'static str, problem: String },
    /// The line is counted from 1.
    #[error("line {line} of {file}: {cause}")]
    Parse {
        file: &'static str,
        line: usize,
        cause: String,
    },
    #[error("{0}")]
    TooLittleData(String),
    #[error("this system needs {0}")]
    MissingResource(&'static str),
    #[error("the settings differ in more than thresholds, so the system must be trained again")]
    NeedsTraining,
    #[error("cannot load the {kind}: {cause}")]
    Load { kind: &'static str, cause: String },
}

pub(crate) fn require(holds: bool, name: &'static str, problem: &str) -> Result<(), Error> {
    holds.then_some(()).ok_or_else(|| Error::Setting {
        name,
        problem: problem.to_owned(),
    })
}

pub(crate) fn require_chance(value: f64, name: &'static str) -> Result<(), Error> {
    require(
        0.0 < value && value < 1.0,
        name,
        &format!("must be above 0 and below 1, not {value}"),
    )
}

/// Hands each line that is not blank to `read`, and gives its complaints a place.
pub(crate) fn read_lines<'a>(
    file: &'static str,
    text: &'a str,
    mut read: impl FnMut(&'a str) -> Result<(), String>,
) -> Result<(), Error> {
    (1..)
        .zip(text.trim_start_matches('\u{feff}').lines())
        .filter(|(_, content)| !content.trim().is_empty())
        .try_for_each(|(line, content)| {
            read(content).map_err(|cause| Error::Parse { file, line, cause })
        })
}
