//! `emend.toml`

use crate::WRONG;
use crate::sandbox::Sandbox;

#[test]
fn words_and_categories_come_from_the_nearest_file() {
    let text = "My brother work in a bank. We stayed at home becuase it was raining.\n";
    let run = Sandbox::new()
        .with("emend.toml", "words = ['becuase']")
        .with("d/a.txt", text)
        .with("e/emend.toml", "disable = ['agreement']")
        .with("e/a.txt", text)
        .run("fix d e");
    let expected = text.replace("work", "works") + &text.replace("becuase", "because");
    assert_eq!(run.stdout, expected);
}

#[test]
fn a_flag_outranks_the_file() {
    let sandbox = Sandbox::new().with("emend.toml", "dialect = 'gb'");
    let text = "I like the color of your car.";
    assert_eq!(
        sandbox.pipe("fix", text).stdout,
        text.replace("color", "colour")
    );
    assert_eq!(sandbox.pipe("fix --dialect us", text).stdout, text);
}

#[test]
fn an_excluded_file_is_left_alone_even_when_named() {
    let run = Sandbox::new()
        .with("emend.toml", "exclude = ['/d/vendor']")
        .with("d/vendor/a.md", WRONG)
        .with("d/b.md", "")
        .run("check --format json d d/vendor/a.md");
    assert_eq!(run.paths(), ["d/b.md"]);
    let warning = "warning: d/vendor/a.md: skipped: emend.toml excludes it\n";
    assert_eq!((run.code, &*run.stderr), (0, warning));
}

#[test]
fn a_mistake_stops_the_run_before_anything_is_written() {
    let sandbox = Sandbox::new()
        .with("a.txt", WRONG)
        .with("d/b.txt", WRONG)
        .with("d/emend.toml", "\nexclud = ['b.txt']");
    let run = sandbox.run("fix --write .");
    run.assert_error("emend.toml: line 2: unknown field `exclud`");
    assert_eq!(sandbox.read("a.txt"), WRONG);
}
