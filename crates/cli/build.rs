//! Lists the files of the default model, so that `src/model.rs` can embed them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let variable = |name| PathBuf::from(env::var_os(name).expect("Cargo sets this variable"));
    let folder = variable("CARGO_MANIFEST_DIR").join("../../models/en");
    println!("cargo::rerun-if-changed={}", folder.display());

    let mut names = if folder.is_dir() {
        model_files(&folder)?
    } else {
        // The binary is still of use with `--model`, as when the first model is being trained.
        println!("cargo::warning=models/en is missing, so emend will need --model");
        Vec::new()
    };
    names.sort();
    let entry = |name: &String| format!("({name:?}, include_bytes!({:?})),", folder.join(name));
    let entries: String = names.iter().map(entry).collect();
    fs::write(
        variable("OUT_DIR").join("embedded_model.rs"),
        format!("&[{entries}]"),
    )
}

fn model_files(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_file() && !name.ends_with(".md") && !name.starts_with('.') {
            names.push(name);
        }
    }
    Ok(names)
}
