use std::path::Path;

use anyhow::{Context, Result};

use crate::download::download;
use crate::files;

/// A file of a pretrained model, given as a folder or by its name on huggingface.co.
pub fn read(base: &str, file: &str) -> Result<Vec<u8>> {
    let is_hub_name =
        base.split('/').count() == 2 && !base.starts_with(['.', '/']) && !Path::new(base).exists();
    match is_hub_name {
        true => download(&format!(
            "https://huggingface.co/{base}/resolve/main/{file}"
        ))
        .with_context(|| format!("{base} is not a folder")),
        false => files::read(&Path::new(base).join(file)),
    }
}
