//! Replaces a file's contents all at once, or not at all.

use std::fs::{self, File, Metadata};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Puts `new` in the file, provided that it still holds `old`.
pub fn overwrite(path: &Path, old: &str, new: &str) -> Result<()> {
    // Renaming over a link would replace the link, and leave its target uncorrected.
    let path = path.canonicalize()?;
    let metadata = fs::metadata(&path)?;
    ensure!(metadata.is_file(), "it is not a regular file");
    // A rename needs no permission on the file itself, so that has to be asked for separately.
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    File::options().write(true).open(&path)?;

    let folder = path.parent().context("it is not in a folder")?;
    let mut draft = tempfile::Builder::new()
        .prefix(".emend-")
        .tempfile_in(folder)
        .context("cannot make a temporary file beside it")?;
    draft.write_all(new.as_bytes())?;
    copy_owner(&metadata, draft.as_file());
    draft.as_file().set_permissions(metadata.permissions())?;
    draft.as_file().sync_all()?;

    // A check takes long enough for someone to save the file. Looking last leaves the least time.
    let mut current = Vec::new();
    File::open(&path)?
        .take(old.len() as u64 + 1)
        .read_to_end(&mut current)?;
    ensure!(
        current == old.as_bytes(),
        "it changed while it was being checked; run emend again"
    );
    draft.persist(&path).map_err(|failed| failed.error)?;
    Ok(())
}

/// As far as this user may: only root can give a file away, but a member can keep its group.
#[cfg(unix)]
fn copy_owner(from: &Metadata, to: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};

    let _ = fchown(to, None, Some(from.gid()));
    let _ = fchown(to, Some(from.uid()), None);
}

#[cfg(not(unix))]
fn copy_owner(_from: &Metadata, _to: &File) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_saved_during_the_check_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.txt");
        for saved in ["She be", "She go home"] {
            fs::write(&path, saved).unwrap();
            let error = overwrite(&path, "She go", "She goes").unwrap_err();
            assert!(error.to_string().contains("changed while"), "{error}");
            assert_eq!(fs::read_to_string(&path).unwrap(), saved);
            assert_eq!(
                fs::read_dir(&folder).unwrap().count(),
                1,
                "the draft is removed"
            );
        }
    }
}
