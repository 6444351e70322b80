use std::fs;
use std::sync::LazyLock;

use emend_classic::NgramSettings;
use emend_eval::m2::Score;
use emend_network::translator::{Copying, Decoder, Encoder, Example, Shape, Token, Translator};
use emend_network::{Arithmetic, download};
use emend_text::apply;
use emend_translation::{Model, Source, Symbols, is_writable};
use tempfile::TempDir;

use super::edit_weights::Comparison;
use super::risk::{Expected, Risk};
use super::*;
use crate::pairs::Pair;
use crate::train::state::{Checkpoint, State};

const PAIRS: [(&str, &str); 6] = [
    ("She go home.", "She goes home."),
    ("She is engineer.", "She is an engineer."),
    ("We go to home.", "We go home."),
    ("We saw Ann.", "We saw Ann."),
    ("We saw Bob.", "We saw Bob."),
    ("She saw Eve at home.", "She saw Eve at home."),
];

fn pairs() -> Vec<Pair> {
    let pair = |(source, target): (&str, &str)| Pair {
        source: source.into(),
        target: target.into(),
    };
    PAIRS.map(pair).into()
}

fn settings(more: &str) -> Settings {
    let tiny = "network = { embedding = 16, hidden = 16 }\nrate = 0.02\nwarm_up_steps = 1\n";
    toml::from_str(&format!("{tiny}batches_a_step = 1\n{more}")).unwrap()
}

fn trained(more: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    train(&settings(more), &pairs(), 1, folder.path()).unwrap();
    folder
}

/// Still unsure of every edit.
static BEGINNER: LazyLock<Model> =
    LazyLock::new(|| model::read(trained("steps = 8").path()).unwrap());

fn examples(settings: &Settings, symbols: &Symbols) -> Vec<Example> {
    let example = |pair| settings.example(pair, symbols).unwrap();
    pairs().iter().map(example).collect()
}

fn greedy(network: &Translator, source: &[Token]) -> Option<Vec<Token>> {
    let (mut decoder, mut tokens) = (Decoder::new(network, source), Vec::new());
    for _ in 0..source.len() * 3 / 2 + 8 {
        let last = tokens.last().copied().unwrap_or(Token::END);
        let chances = on_cpu(decoder.advance(&[(0, last)]));
        let writable = chances[0].iter().filter(|(token, _)| is_writable(*token));
        tokens.push(writable.max_by(|a, b| a.1.total_cmp(&b.1))?.0);
        if tokens.ends_with(&[Token::END]) {
            return Some(tokens);
        }
    }
    None
}

/// From the decoder that searches use, one token and one sentence at a time.
fn cross_entropy(network: &Translator, example: &Example) -> f32 {
    let (mut decoder, mut last) = (Decoder::new(network, &example.source), Token::END);
    let surprise = |&token: &Token| {
        let chances = on_cpu(decoder.advance(&[(0, last)]));
        last = token;
        let total: f32 = chances[0].iter().map(|(_, chance)| chance).sum();
        assert!((total - 1.0).abs() < 1e-4, "the chances sum to {total}");
        let found = chances[0].iter().find(|(offered, _)| *offered == token);
        -found.unwrap().1.ln()
    };
    example.target.iter().map(surprise).sum()
}

#[test]
fn an_edit_weight_of_one_is_plain_cross_entropy() {
    let model = settings("vocabulary = 6").first_model(&pairs(), 1).unwrap();
    let network = model::network(&model);
    for comparison in ["position", "aligned"] {
        let weighed = |weight: f32| {
            let more = format!("edit_weight = {weight}\ncomparison = '{comparison}'");
            examples(&settings(&more), &model.symbols)
        };
        let loss = |weight| (network.gradients(&weighed(weight).iter().collect::<Vec<_>>())).0;
        let each = |example| cross_entropy(&network, example);
        let plain: f32 = weighed(1.0).iter().map(each).sum();
        assert!((loss(1.0) / plain - 1.0).abs() < 1e-4, "{plain}");
        assert!(loss(3.0) > 1.1 * plain);
    }
}

#[test]
fn only_the_aligned_comparison_forgives_a_shift() {
    let weights = |comparison: Comparison, index: usize| {
        let (source, target) = PAIRS[index];
        let source = Source::new(source, &BEGINNER.symbols);
        comparison.weights(&source.tokens, &source.encode(target), 5.0)
    };
    assert_eq!(weights(Comparison::Position, 0), [1., 5., 1., 1., 1.]);
    assert_eq!(weights(Comparison::Aligned, 0), [1., 5., 1., 1., 1.]);
    assert_eq!(weights(Comparison::Position, 1), [1., 1., 5., 5., 5., 5.]);
    assert_eq!(weights(Comparison::Aligned, 1), [1., 1., 5., 1., 1., 1.]);
    assert_eq!(weights(Comparison::Aligned, 2), [1., 1., 5., 1., 1.]);
}

#[test]
fn the_fused_gradients_are_those_of_burn() {
    for (encoder, copying) in [
        (Encoder::OneWay, Copying::Unknown),
        (Encoder::TwoWay, Copying::Any),
    ] {
        let mut settings = settings("vocabulary = 6\nedit_weight = 2");
        settings.network = settings.network.map(|shape| Shape {
            encoder,
            copying,
            ..shape
        });
        let model = settings.first_model(&pairs(), 1).unwrap();
        let examples = examples(&settings, &model.symbols);
        let [fused, plain] = [Arithmetic::Fast, Arithmetic::Float].map(|arithmetic| {
            let network = Translator {
                arithmetic,
                ..model::network(&model)
            };
            download(&network.gradients(&examples.iter().collect::<Vec<_>>()).1)
        });
        assert_eq!(fused.len(), model.layout().len());
        for (name, plain) in plain {
            for (fused, plain) in fused[&name].values.iter().zip(plain.values) {
                let tolerance = 1e-4 + 1e-3 * plain.abs();
                assert!((fused - plain).abs() < tolerance, "{name}: {fused} {plain}");
            }
        }
    }
}

#[test]
fn a_beam_of_one_is_greedy_search() {
    let network = model::network(&BEGINNER);
    let search = Search {
        beam: 1,
        ..Search::default()
    };
    for (text, _) in PAIRS {
        let source = Source::new(text, &BEGINNER.symbols);
        let expected = greedy(&network, &source.tokens).expect("the network comes to an end");
        assert_eq!(on_cpu(search.run(&network, &source, &())), [expected]);
    }
}

#[test]
fn a_wider_beam_ranks_its_corrections_by_likelihood() {
    let network = model::network(&BEGINNER);
    let source = Source::new(PAIRS[1].0, &BEGINNER.symbols);
    let surprise = |target| {
        let example = Example {
            source: source.tokens.clone(),
            target,
            weights: Vec::new(),
        };
        cross_entropy(&network, &example)
    };
    let found = on_cpu(Search::default().run(&network, &source, &()));
    let surprises: Vec<_> = found.into_iter().map(surprise).collect();
    assert!(
        surprises.len() == 4 && surprises.is_sorted(),
        "{surprises:?}"
    );
}

#[test]
fn a_step_of_minimum_risk_training_lowers_the_risk() {
    let (risk, before) = (Risk::default(), model::network(&BEGINNER));
    let measure = |network: &Translator| {
        let candidates = |pair| risk.candidates(&before, &BEGINNER.symbols, pair);
        risk.gradients(network, pairs().iter().map(candidates).collect())
    };
    let (old, gradients) = measure(&before);
    let mut state = State::new(&Checkpoint::first(&BEGINNER.weights), &before.device);
    let optimiser = settings("").optimiser();
    (state.update(&BEGINNER.layout(), gradients, &optimiser, 0.1)).unwrap();
    let (new, _) = measure(&Translator {
        parameters: state.parameters,
        ..before.clone()
    });
    assert!(new < 0.99 * old, "from {old} to {new}");
}

fn counts(correct: usize, proposed: usize, gold: usize) -> Score {
    Score {
        correct,
        proposed,
        gold,
    }
}

#[test]
fn the_risk_is_that_of_the_pooled_counts_and_a_cost_is_its_slope() {
    let rest = counts(9, 19, 39);
    let risk = Expected::new([(1.0, rest)]).risk();
    assert!((f64::from(risk) - (1.0 - counts(10, 20, 40).f_half())).abs() < 1e-6);
    for score in [counts(0, 0, 2), counts(1, 1, 2), counts(1, 3, 1)] {
        let with = |share| Expected::new([(1.0, rest), (share, score)]);
        let slope = with(1.0).risk() - with(0.0).risk();
        assert!((with(0.5).cost(score) / slope - 1.0).abs() < 0.01);
    }
}

#[test]
fn an_edit_that_is_right_one_time_in_three_pays_only_in_a_weak_system() {
    let pays = |rest| {
        let expected = Expected::new([(1.0, rest)]);
        expected.cost(counts(1, 3, 3)) < expected.cost(counts(0, 0, 3))
    };
    assert!(pays(counts(15, 50, 100)));
    assert!(!pays(counts(60, 80, 100)));
}

fn corrected(translation: &CpuTranslation, text: &str) -> String {
    apply(text, &translation.edits(text)).unwrap()
}

#[test]
fn each_level_learns_its_pairs_and_a_word_model_copies_unknown_words() {
    for level in ["word", "character"] {
        let folder = trained(&format!("steps = 120\nlevel = '{level}'"));
        let translation = CpuTranslation::load(folder.path(), Search::default(), None).unwrap();
        for (source, target) in PAIRS {
            assert_eq!(corrected(&translation, source), target);
        }
        if level == "word" {
            assert_eq!(
                corrected(&translation, " We saw  Zoë.\r\n\r\nShe go home.\n"),
                " We saw  Zoë.\r\n\r\nShe goes home.\n"
            );
        }
    }
}

#[test]
fn a_heavy_language_model_overrules_the_network() {
    let folder = trained("steps = 8");
    let prose = ["We saw Bob."; 20];
    let fused = |weight| {
        let model = LanguageModel::from_sentences(&NgramSettings::default(), &prose).unwrap();
        let search = Search {
            weight,
            ..Search::default()
        };
        let translation = CpuTranslation::load(folder.path(), search, Some(model)).unwrap();
        corrected(&translation, "We saw Ann.")
    };
    assert_eq!([fused(0.0), fused(20.0)], ["We saw Ann.", "We saw Bob."]);
}

#[test]
fn a_resumed_run_matches_one_that_was_not_stopped() {
    // The run's only checkpoint is two steps short of its end.
    let more = "steps = 7\ncheckpoint_steps = 5\nbatch_tokens = 12";
    let folder = trained(more);
    let weights = folder.path().join("translator.safetensors");
    let whole = fs::read(&weights).unwrap();
    fs::write(&weights, &whole[..100]).unwrap();
    let refusal = model::read(folder.path()).err().unwrap();
    assert!(format!("{refusal:#}").contains("damaged or cut off"));
    train(&settings(more), &pairs(), 1, folder.path()).unwrap();
    assert!(fs::read(weights).unwrap() == whole);

    fs::write(folder.path().join("checkpoint.safetensors"), "cut").unwrap();
    let refusal = train(&settings(more), &pairs(), 1, folder.path()).err();
    assert!(refusal.unwrap().to_string().contains("is damaged"));
}

#[test]
fn new_words_and_marks_are_spaced_as_people_type_them() {
    for (source, target) in [
        ("Well I said “cat”.", "Well, I said “the cat”."),
        ("and she\ngo\nhome", "and she\ngoes\nhome"),
        ("It is part time , (really)", "It is part-time , really."),
        ("He said no to it’s price", "He said \"no\" to its price"),
    ] {
        let symbols = Symbols::count(Level::Word, [target].into_iter(), 100);
        let source = Source::new(source, &symbols);
        assert_eq!(source.write(&source.encode(target)), target);
    }
}
