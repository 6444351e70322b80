//! The arguments. Their doc comments are the help text.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
use emend_config::Settings;
use emend_engine::{Dialect, Sensitivity, Syntax};

/// Corrects English grammar and spelling on your own device
#[derive(Parser)]
#[command(name = "emend", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show the errors in texts
    #[command(after_help = "Exits with 0 if the texts are clean, 1 with findings, 2 on an error.")]
    Check {
        /// How to print the findings
        #[arg(long, value_enum, default_value_t = Format::Text)]
        format: Format,
        #[command(flatten)]
        shared: Shared,
    },
    /// Print texts with their errors corrected
    #[command(after_help = "Exits with 0, or 2 on an error.")]
    Fix {
        /// Correct the files in place
        #[arg(long, conflicts_with = "diff")]
        write: bool,
        /// Print the corrections as a unified diff
        #[arg(long)]
        diff: bool,
        #[command(flatten)]
        shared: Shared,
    },
    /// Run the language server on standard input and output
    Lsp {
        #[command(flatten)]
        model: Model,
        /// Some editors pass this to every server
        #[arg(long = "stdio", hide = true)]
        _stdio: bool,
    },
    /// Print a script that completes emend's arguments
    Completions { shell: Shell },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The line, an underline and the fix
    Text,
    /// One object a line for each file
    Json,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(clap::Args)]
pub struct Model {
    /// Use the model in this folder, not the built-in one
    #[arg(long = "model", value_name = "DIR")]
    pub folder: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Shared {
    /// Files, or folders to search for documents; - is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    pub paths: Vec<PathBuf>,
    /// How the texts are marked up [default: by each file's name, or else plain]
    #[arg(long, value_parser = one_of::<Syntax>(&Syntax::NAMES))]
    pub syntax: Option<Syntax>,
    /// Higher finds more errors, and raises more false alarms
    #[arg(long, value_name = "LEVEL")]
    #[arg(value_parser = one_of::<Sensitivity>(&["low", "default", "high"]))]
    sensitivity: Option<Sensitivity>,
    /// Whose spelling to accept
    #[arg(long, value_parser = one_of::<Dialect>(&["any", "us", "gb", "ca", "au"]))]
    dialect: Option<Dialect>,
    #[command(flatten)]
    pub model: Model,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Shared {
    pub fn settings(&self) -> Settings {
        Settings {
            dialect: self.dialect,
            sensitivity: self.sensitivity,
            ..Settings::default()
        }
    }

    pub fn threads(&self) -> NonZeroUsize {
        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.threads.unwrap_or_else(cores)
    }
}

/// The engine parses the names. Listing them here puts them in the help and in clap's hints.
fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: ToString> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names)
        .try_map(|name| name.parse().map_err(|error: T::Err| error.to_string()))
}
