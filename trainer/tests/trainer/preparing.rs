use crate::support::Sandbox;

const RECIPE: &str = r#"seed = 1
[prepare]
prose = [{ path = "prose" }]
real = [{ path = "real.m2" }]
written = [{ path = "written.txt", whole = 1, correct = 1 }]
rates = { overall = 3, restyle = 0 }
[prepare.resources]
scowl = "scowl"
treebank = "treebank"
inflections = "inflections"
pronunciations = "pronunciations"
misspellings = []
"#;

const PROSE: &str = "The dog likes the cat. The cat likes the dog.\nThe dog likes two cats.\n";

fn prepared(prose: &str, flags: &str) -> String {
    prepared_by(RECIPE, prose, flags)
}

fn prepared_by(recipe: &str, prose: &str, flags: &str) -> String {
    let sandbox = Sandbox::new();
    let tagged = [
        ("The", "DT"),
        ("dog", "NN"),
        ("likes", "VBZ"),
        ("the", "DT"),
        ("cat", "NN"),
        (".", "."),
    ];
    sandbox.write(
        "treebank",
        tagged
            .map(|(word, tag)| format!("1\t{word}\t_\t_\t{tag}\n"))
            .concat(),
    );
    sandbox.write(
        "scowl/english-words.10",
        "the dog dogs cat cats like likes two".replace(' ', "\n"),
    );
    sandbox.write(
        "inflections",
        "dog N: dogs\ncat N: cats\nlike V: liked | liking | likes\n",
    );
    sandbox.write("pronunciations", "dog D AO1 G\n");
    sandbox.write(
        "real.m2",
        "S Two dog like the cat .\nA 1 2|||Nn|||dogs|||REQUIRED|||-NONE-|||0\n",
    );
    sandbox.write("written.txt", "The {cats|cat} likes dogs.\n");
    sandbox.write("prose/a.txt", prose);
    sandbox.write("recipe.toml", recipe);
    sandbox.succeeds(&format!("prepare recipe.toml --data . --out out{flags}"));
    assert!(
        String::from_utf8(sandbox.read("out/words.tsv"))
            .unwrap()
            .contains("dog\t3")
    );
    String::from_utf8(sandbox.read("out/pairs.tsv")).unwrap()
}

#[test]
fn each_source_gives_its_pairs() {
    let pairs = prepared(PROSE, "");
    let pairs: Vec<_> = pairs
        .lines()
        .map(|line| line.split_once('\t').unwrap())
        .collect();
    let (made_up, given) = pairs.split_at(3);
    assert!(made_up.iter().all(|(_, target)| PROSE.contains(target)));
    assert!(made_up.iter().any(|(source, target)| source != target));
    let expected = [
        ("Two dog like the cat.", "Two dogs like the cat."),
        ("The cats likes dogs.", "The cat likes dogs."),
        ("The cat likes dogs.", "The cat likes dogs."),
    ];
    assert_eq!(given, expected);
}

#[test]
fn the_pairs_depend_on_the_seed_and_not_on_how_the_prose_was_saved() {
    let clean = prepared(PROSE, "");
    assert_eq!(
        prepared(&format!("\u{feff}{}", PROSE.replace('\n', "\r\n")), ""),
        clean
    );
    assert_ne!(prepared(PROSE, " --seed 2"), clean);
}

#[test]
fn a_source_has_its_own_rate_of_errors() {
    let recipe = RECIPE.replace(r#""prose" }"#, r#""prose", errors = 0 }"#);
    for line in prepared_by(&recipe, PROSE, "").lines().take(3) {
        let (source, target) = line.split_once('\t').unwrap();
        assert_eq!(source, target);
    }
}
