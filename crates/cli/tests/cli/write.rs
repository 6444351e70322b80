use std::fs;

use crate::sandbox::Sandbox;
use crate::{RIGHT, WRONG};

#[test]
fn only_files_with_errors_are_written() {
    let sandbox = Sandbox::new().with("a.txt", WRONG).with("b.txt", RIGHT);
    let modified = || {
        fs::metadata(sandbox.path("b.txt"))
            .unwrap()
            .modified()
            .unwrap()
    };
    let before = modified();

    let run = sandbox.run("fix --write a.txt b.txt");
    assert_eq!(
        (run.code, &*run.stdout, &*run.stderr),
        (0, "", "Made 1 correction in a.txt\n")
    );
    assert_eq!(sandbox.read("a.txt"), RIGHT);
    assert_eq!(modified(), before);
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 2);
}

#[test]
fn a_read_only_file_is_refused_and_the_next_is_written() {
    let sandbox = Sandbox::new().with("a.txt", WRONG).with("b.txt", WRONG);
    let mut permissions = fs::metadata(sandbox.path("a.txt")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("a.txt"), permissions).unwrap();

    sandbox
        .run("fix --write .")
        .assert_error("a.txt: not written: it is read-only");
    assert_eq!(
        [sandbox.read("a.txt"), sandbox.read("b.txt")],
        [WRONG, RIGHT]
    );
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_its_target_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new().with("d/a.txt", WRONG);
    let (target, link) = (sandbox.path("d/a.txt"), sandbox.path("link.txt"));
    fs::set_permissions(&target, fs::Permissions::from_mode(0o754)).unwrap();
    symlink("d/a.txt", &link).unwrap();

    assert_eq!(sandbox.run("fix --write link.txt").code, 0);
    assert_eq!(sandbox.read("d/a.txt"), RIGHT);
    assert!(link.is_symlink());
    assert_eq!(
        fs::metadata(target).unwrap().permissions().mode() & 0o777,
        0o754
    );
}

#[test]
fn code_is_not_rewritten_as_prose_unless_asked() {
    let sandbox = Sandbox::new().with("a.py", WRONG);
    sandbox
        .run("fix --write a.py")
        .assert_error("pass --syntax");
    assert_eq!(sandbox.read("a.py"), WRONG);
    sandbox.run("fix --write --syntax plain a.py");
    assert_eq!(sandbox.read("a.py"), RIGHT);
}

/// A limit on the size of files ends the process with a signal, in the middle of its write.
#[cfg(unix)]
#[test]
fn a_write_that_is_killed_leaves_the_old_file() {
    let text = format!("{WRONG}{}", "\n".repeat(10_000));
    let sandbox = Sandbox::new().with("a.txt", &text);
    let status = std::process::Command::new("sh")
        .args([
            "-c",
            r#"ulimit -c 0; ulimit -f 1; exec "$0" fix --write "$1""#,
        ])
        .arg(env!("CARGO_BIN_EXE_emend"))
        .arg(sandbox.path("a.txt"))
        .status();
    assert_eq!(status.unwrap().code(), None);
    assert_eq!(sandbox.read("a.txt"), text);
}
