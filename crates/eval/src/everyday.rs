//! Short texts as people type them, each with one error or none, in JSON Lines.
//!
//! ```json
//! {"kind": "error/agreement", "text": "She go home.", "accept": ["She goes home."]}
//! {"kind": "correct/chat", "text": "ok, see you", "accept": ["ok, see you"]}
//! ```

use std::collections::BTreeMap;
use std::fmt;

use emend_text::{Corrector, EditError, apply};
use serde::Deserialize;

use crate::ParseError;
use crate::lines::{from_json, parse_each};

/// A text, and what may become of it.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq)]
pub struct Case {
    /// Groups the failures in a [`Report`].
    pub kind: String,
    pub text: String,
    /// Every right result. A correct text lists itself.
    pub accept: Vec<String>,
}

/// How a corrector did. Displays as one line, or with `{:#}` followed by the failures.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Texts with an error.
    pub errors: usize,
    /// Those of them that came out exactly right.
    pub fixed: usize,
    /// Texts without an error.
    pub correct: usize,
    /// Those of them that were changed into something not accepted.
    pub flagged: usize,
    /// By kind.
    pub failures: BTreeMap<String, Vec<Failure>>,
}

/// A text that did not come out right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub text: String,
    pub result: String,
}

/// Reads one case from each line that is not blank.
pub fn parse(text: &str) -> Result<Vec<Case>, ParseError> {
    parse_each(text, parse_case)
}

fn parse_case(json: &str) -> Result<Case, String> {
    let case: Case = from_json(json)?;
    if case.accept.is_empty() {
        return Err("`accept` lists no result".to_owned());
    }
    Ok(case)
}

/// Runs a corrector on each case. Fails only if its edits cannot be applied.
pub fn score(corrector: &(impl Corrector + ?Sized), cases: &[Case]) -> Result<Report, EditError> {
    let mut report = Report::default();
    for Case { kind, text, accept } in cases {
        let result = apply(text, &corrector.edits(text))?;
        let accepted = accept.contains(&result);
        if accept.contains(text) {
            report.correct += 1;
            report.flagged += usize::from(!accepted);
        } else {
            report.errors += 1;
            report.fixed += usize::from(accepted);
        }
        if !accepted {
            let failure = Failure {
                text: text.clone(),
                result,
            };
            report
                .failures
                .entry(kind.clone())
                .or_default()
                .push(failure);
        }
    }
    Ok(report)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            errors,
            fixed,
            correct,
            flagged,
            failures,
        } = self;
        write!(
            f,
            "fixed {fixed} of {errors} errors, flagged {flagged} of {correct} correct texts"
        )?;
        if !f.alternate() {
            return Ok(());
        }
        for (kind, failures) in failures {
            write!(f, "\n{kind}")?;
            for Failure { text, result } in failures {
                let result = if result == text {
                    "(unchanged)"
                } else {
                    result
                };
                write!(f, "\n  {text}\n    -> {result}")?;
            }
        }
        Ok(())
    }
}
