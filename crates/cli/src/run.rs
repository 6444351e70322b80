//! What each command does with the checked inputs.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use clap::CommandFactory;
use emend_engine::Syntax;

use crate::args::{Args, Command, Format, Shared};
use crate::checking::{Checked, check_each};
use crate::finding::Finding;
use crate::input::Input;
use crate::{diff, lsp, overwrite, report, terminal};

const CANNOT_PRINT: &str = "cannot write to standard output";

/// What decides the exit code.
#[derive(Default)]
pub struct Tally {
    /// Suggestions that `check` reported.
    pub findings: usize,
    /// Inputs that could not be read, checked or written.
    pub failures: usize,
}

impl Tally {
    /// One bad file must not stop the others, so its error is shown and counted, not passed on.
    fn survive<T>(&mut self, result: Result<T>) -> Option<T> {
        self.failures += usize::from(result.is_err());
        result.inspect_err(terminal::error).ok()
    }
}

/// Fails only where there is no point in going on: a bad model, or nowhere to print.
pub fn run(command: &Command, tally: &mut Tally) -> Result<()> {
    match command {
        Command::Check { shared, format } => check(shared, *format, tally),
        Command::Fix {
            shared,
            write: true,
            ..
        } => fix_in_place(shared, tally),
        Command::Fix { shared, diff, .. } => print_fixed(shared, *diff, tally),
        Command::Lsp { model, .. } => lsp::serve(model.folder.as_deref()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Args::command(), "emend", &mut script);
            print_verbatim(&script).context(CANNOT_PRINT)
        }
    }
}

fn check(shared: &Shared, format: Format, tally: &mut Tally) -> Result<()> {
    let mut files = 0;
    for checked in check_each(shared)? {
        let Some(Checked {
            input,
            document,
            suggestions,
        }) = tally.survive(checked)
        else {
            continue;
        };
        files += 1;
        tally.findings += suggestions.len();
        let findings = Finding::locate(document.source(), suggestions);
        let report = report::render(format, &input, document.source(), &findings);
        terminal::print_styled(&report).context(CANNOT_PRINT)?;
    }
    if format == Format::Text && files > 0 {
        let (findings, files) = (count(tally.findings, "suggestion"), count(files, "text"));
        terminal::note(&format!("Checked {files}: {findings}."));
    }
    Ok(())
}

fn print_fixed(shared: &Shared, as_diff: bool, tally: &mut Tally) -> Result<()> {
    for checked in check_each(shared)? {
        let Some(checked) = tally.survive(checked) else {
            continue;
        };
        let Some(mut output) = tally.survive(checked.fixed()) else {
            continue;
        };
        if as_diff {
            output = diff::unified(&checked.input.name(), checked.document.source(), &output);
        }
        let printed = match (io::stdout().is_terminal(), as_diff) {
            (true, true) => terminal::print_styled(&diff::for_terminal(&output)),
            (true, false) => terminal::print_styled(&terminal::visible_lines(&output)),
            (false, _) => print_verbatim(output.as_bytes()),
        };
        printed.context(CANNOT_PRINT)?;
    }
    Ok(())
}

fn print_verbatim(output: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(output)?;
    stdout.flush()
}

fn fix_in_place(shared: &Shared, tally: &mut Tally) -> Result<()> {
    ensure!(
        !shared.paths.iter().any(|path| Input::is_stdin(path)),
        "--write needs a file or folder: standard input cannot be corrected in place"
    );
    for checked in check_each(shared)? {
        tally.survive(checked.and_then(|checked| write_back(&checked, shared)));
    }
    Ok(())
}

fn write_back(checked: &Checked, shared: &Shared) -> Result<()> {
    let (old, fixed) = (checked.document.source(), checked.fixed()?);
    if let Input::File(path) = &checked.input
        && fixed != old
    {
        let name = checked.input.name();
        // Corrected as if it were prose, code would break, and a glob easily takes some in.
        ensure!(
            shared.syntax.or(Syntax::of_file(path)).is_some() || path.extension().is_none(),
            "{name}: not written: its name is not that of a document; pass --syntax if it is one"
        );
        overwrite::overwrite(path, old, &fixed).with_context(|| format!("{name}: not written"))?;
        let applied = checked
            .suggestions
            .iter()
            .filter(|s| !s.replacements.is_empty());
        terminal::note(&format!(
            "Made {} in {name}",
            count(applied.count(), "correction")
        ));
    }
    Ok(())
}

fn count(number: usize, noun: &str) -> String {
    match number {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{number} {noun}s"),
    }
}
