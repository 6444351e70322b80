use crate::sandbox::{Run, Sandbox};

#[test]
fn an_empty_text_is_clean() {
    let run = Sandbox::new().pipe("check", "");
    assert_eq!((run.code, &*run.stdout), (0, ""));
    assert_eq!(run.stderr, "Checked 1 text: no suggestions.\n");
}

#[test]
fn every_listed_setting_is_accepted() {
    let sandbox = Sandbox::new();
    let levels = ["low", "default", "high"].iter().cycle();
    for (dialect, level) in ["any", "us", "gb", "ca", "au"].iter().zip(levels) {
        let run = sandbox.run(&format!(
            "check --dialect {dialect} --sensitivity {level} --threads 1"
        ));
        assert_eq!(run.code, 0, "{run:?}");
    }
}

#[test]
fn misuse_is_explained() {
    let sandbox = Sandbox::new();
    sandbox
        .run("check --dialect nz")
        .assert_error("any, us, gb, ca, au");
    sandbox.run("check --threads 0").assert_error("--threads");
    sandbox
        .run("fix --write --diff a.txt")
        .assert_error("cannot be used with");
    sandbox
        .run("fix --write")
        .assert_error("--write needs a file or folder");
}

#[test]
fn help_goes_to_standard_output() {
    let run = Sandbox::new().run("check --help");
    assert_eq!(run.code, 0);
    assert!(run.stdout.contains("--sensitivity"), "{run:?}");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new().with("a.txt", "\n");
    for arguments in ["check --format json a.txt", "fix a.txt"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::of(sandbox.command(arguments).stdout(writer));
        assert_eq!((run.code, &*run.stderr), (0, ""));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let sandbox = Sandbox::new().with("a.txt", " ");
    Run::of(sandbox.command("fix a.txt").stdout(full))
        .assert_error("cannot write to standard output");
}

#[test]
fn completions_know_the_flags() {
    let run = Sandbox::new().run("completions bash");
    assert!(run.code == 0 && run.stdout.contains("--syntax"), "{run:?}");
}
