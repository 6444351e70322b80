use crate::sandbox::Sandbox;

fn sandbox_of(names: &[&str]) -> Sandbox {
    names
        .iter()
        .fold(Sandbox::new(), |sandbox, name| sandbox.with(name, ""))
}

#[test]
fn a_folder_gives_its_documents_in_order() {
    let sandbox = sandbox_of(&[
        "d/z.txt",
        "d/b/c.md",
        "d/requirements.txt",
        "d/a.TXT",
        "d/x.rs",
        "d/.hidden.txt",
    ]);
    let run = sandbox.run("check --format json d");
    assert_eq!(run.paths(), ["d/a.TXT", "d/b/c.md", "d/z.txt"]);
    assert_eq!(run.code, 0);
}

#[test]
fn an_ignored_file_is_read_only_when_named() {
    let sandbox = sandbox_of(&["d/a.txt", "d/out.txt", "d/README"]).with("d/.gitignore", "out.txt");
    assert_eq!(sandbox.run("check --format json d").paths(), ["d/a.txt"]);
    let named = sandbox.run("check --format json d/out.txt - d/README");
    assert_eq!(named.paths(), ["d/out.txt", "<stdin>", "d/README"]);
}

#[test]
fn ignore_files_count_up_to_the_root_of_the_repository() {
    let sandbox = sandbox_of(&["repo/.git/HEAD", "repo/d/a.txt", "repo/d/out.txt"])
        .with("repo/.gitignore", "out.txt")
        .with(".gitignore", "*");
    assert_eq!(
        sandbox.run("check --format json repo/d").paths(),
        ["repo/d/a.txt"]
    );
}

#[test]
fn a_folder_without_documents_gets_a_warning() {
    let run = sandbox_of(&["d/a.rs"]).run("check d");
    assert_eq!(
        (run.code, &*run.stderr),
        (0, "warning: d: no documents to check\n")
    );
}

#[cfg(unix)]
#[test]
fn a_walk_follows_no_links() {
    let sandbox = sandbox_of(&["d/a.txt", "outside.txt"]);
    std::os::unix::fs::symlink("../outside.txt", sandbox.path("d/link.txt")).unwrap();
    std::os::unix::fs::symlink("..", sandbox.path("d/up")).unwrap();
    assert_eq!(sandbox.run("check --format json d").paths(), ["d/a.txt"]);
}
