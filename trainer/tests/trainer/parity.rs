//! Holds the engine's integer arithmetic, and training's, to burn's floats on the shipped weights.

use burn::tensor::{Device, Tensor};
use emend_model::{Model, Operation, Sentence, Targets};
use emend_network::{Arithmetic, Example, LossWeights, Parameters, Replacement, Tagger, upload};

use crate::support::{Sandbox, in_project, load};

/// The length of the difference between two results, as a share of the expected one's length.
/// Bytes leave the replacement head about 6% off, and the other two about 2%.
const LOGIT_TOLERANCE: f32 = 0.08;
const TINY_GRADIENT_TOLERANCE: f32 = 0.1;

/// Each of 36 products is off by 2% in each direction, and that adds up.
/// It is noise, and far less of it than the choice of a batch brings.
const SHIPPED_GRADIENT_TOLERANCE: f32 = 0.4;

const SENTENCES: [&str; 3] = [
    "My brother work in a bank.",
    "Thanks!",
    "The list of things that we have to buy for Saturday's party are getting longer evry day.",
];

/// Each says that its first word should be replaced.
fn examples(model: &Model) -> Vec<Example> {
    let example = |text| {
        let (sentence, vocabulary) = (Sentence::new(text), &model.vocabulary);
        let mut operations = vec![Operation::Keep; sentence.tokens.len()];
        operations[0] = Operation::Replace;
        Example {
            input: vocabulary.input(&vocabulary.encode(&sentence)),
            insertions: vec![Targets::NO_INSERTION; operations.len() + 1],
            operations,
            replacements: vec![Replacement {
                token: 0,
                class: vocabulary.targets.replacements.class("our"),
                ruled_out: None,
            }],
        }
    };
    SENTENCES.map(example).into()
}

fn values(tensor: &Tensor<2>) -> Vec<f32> {
    tensor.to_data().try_into_vec().unwrap()
}

fn assert_close(name: &str, found: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(found.len(), expected.len(), "{name}");
    let difference: f32 = found
        .iter()
        .zip(expected)
        .map(|(a, b)| (a - b).powi(2))
        .sum();
    let share = (difference / expected.iter().map(|value| value.powi(2)).sum::<f32>()).sqrt();
    println!("{name}: {share}");
    assert!(share < tolerance, "{name} is off by {share}");
}

#[test]
fn the_cpu_forward_pass_agrees_with_burn() {
    let (model, device) = (load(&in_project("models/en")), Device::flex());
    let examples = examples(&model);
    let expected = Tagger::new(&model, &device, Arithmetic::Float).logits(
        &upload(&model.weights.trained, &device),
        &examples.iter().collect::<Vec<_>>(),
    );

    let mut weights = model.weights.clone();
    let (encoder, heads) = (weights.take_encoder(), model.heads());
    let embeddings = weights.into_embeddings();
    let (mut operations, mut insertions, mut replacements) = (Vec::new(), Vec::new(), Vec::new());
    for Example { input, .. } in &examples {
        let hidden = encoder.forward(&embeddings.embed([input.subwords.as_slice()]));
        let rows: Vec<_> = hidden.chunks(model.weights.architecture.width).collect();
        let states: Vec<_> = input.anchors.iter().map(|&anchor| rows[anchor]).collect();
        operations.extend(
            heads
                .operation
                .logits(&states[1..states.len() - 1].concat()),
        );
        insertions.extend(
            states
                .windows(2)
                .flat_map(|gap| heads.insertion.logits(&gap.concat())),
        );
        replacements.extend(heads.replacement.logits(states[1]));
    }
    assert_close(
        "operations",
        &operations,
        &values(&expected.operations),
        LOGIT_TOLERANCE,
    );
    assert_close(
        "insertions",
        &insertions,
        &values(&expected.insertions),
        LOGIT_TOLERANCE,
    );
    assert_close(
        "replacements",
        &replacements,
        &values(&expected.replacements.unwrap()),
        LOGIT_TOLERANCE,
    );
}

/// burn's own gradient of each parameter, and the fast one.
fn both_gradients(model: &Model) -> [Parameters; 2] {
    let device = Device::flex();
    let (examples, parameters) = (examples(model), upload(&model.weights.trained, &device));
    let batch: Vec<_> = examples.iter().collect();
    let weights = LossWeights {
        edit: 1.5,
        word: 0.5,
    };
    [Arithmetic::Float, Arithmetic::Fast].map(|arithmetic| {
        let (_, gradients) =
            Tagger::new(model, &device, arithmetic).gradients(&parameters, &batch, weights);
        assert!(gradients.keys().eq(parameters.keys()));
        gradients
    })
}

#[test]
fn each_fast_gradient_of_a_tiny_model_agrees_with_burns_own() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("train tiny.toml --pairs pairs.tsv --from SHIPPED --out run --stop-at 10");
    sandbox.succeeds("export run --out model");
    let [expected, found] = both_gradients(&load(&sandbox.path("model")));
    // Softmax ignores what is added to every key, so those gradients are only rounding errors.
    for (name, expected) in expected
        .iter()
        .filter(|(name, _)| !name.ends_with("key.bias"))
    {
        assert_close(
            name,
            &values(&found[name]),
            &values(expected),
            TINY_GRADIENT_TOLERANCE,
        );
    }
}

#[test]
fn the_fast_gradient_of_the_shipped_model_points_the_same_way() {
    let [expected, found] = both_gradients(&load(&in_project("models/en")))
        .map(|gradients| gradients.values().flat_map(values).collect::<Vec<_>>());
    assert_close(
        "the gradient",
        &found,
        &expected,
        SHIPPED_GRADIENT_TOLERANCE,
    );
}
