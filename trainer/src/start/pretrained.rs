//! Turns a RoBERTa masked language model into an untrained tagger.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use emend_cpu::math::add;
use emend_model::{
    Architecture, Calibration, Floats, Lexicon, Model, SUBWORD_TABLE, Vocabulary, Weights,
    read_floats,
};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::Deserialize;

use super::{hub, pruning, targets, untrained};
use crate::recipe::Adaptation;

#[derive(Deserialize)]
struct Config {
    hidden_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: usize,
    intermediate_size: usize,
    pad_token_id: usize,
}

pub fn adapt(base: &str, recipe: &Adaptation, lexicon: Lexicon, seed: u64) -> Result<Model> {
    let config: Config = serde_json::from_slice(&hub::read(base, "config.json")?)
        .context("config.json is not RoBERTa's kind")?;
    let architecture = Architecture {
        width: config.hidden_size,
        layers: config.num_hidden_layers,
        attention_heads: config.num_attention_heads,
        feed_forward: config.intermediate_size,
        rank: recipe.rank,
        head_width: recipe.head_width,
        positions: recipe.positions,
    };
    architecture
        .check()
        .map_err(|cause| anyhow!("the network's {cause}"))?;
    let (subwords, original_ids) = pruning::prune(
        &hub::read(base, "tokenizer.json")?,
        recipe.subwords,
        &lexicon,
    )?;
    let vocabulary = Vocabulary {
        targets: targets::choose(&subwords, &lexicon),
        subwords,
        lexicon,
    };
    let tensors = read_floats(&hub::read(base, "model.safetensors")?)
        .map_err(|cause| anyhow!("model.safetensors: {cause}"))?;
    let get = |name: &str| {
        tensors
            .get(name)
            .with_context(|| format!("model.safetensors lacks {name}"))
    };

    let table = rows(
        get("roberta.embeddings.word_embeddings.weight")?,
        original_ids.iter().copied(),
    )?;
    let mut matrices = vec![(SUBWORD_TABLE.to_owned(), &table)];
    for (name, _) in architecture.projections() {
        let matrix =
            get(&original_name(&format!("{name}.weight")).expect("projections are pretrained"))?;
        matrices.push((name, matrix));
    }
    let frozen: BTreeMap<_, _> = matrices
        .into_par_iter()
        .map(|(name, matrix)| (name, Weights::freeze(&matrix.values, matrix.shape[1])))
        .collect();

    let mut trained = untrained(
        &architecture,
        &vocabulary.targets,
        &mut ChaCha8Rng::seed_from_u64(seed),
    );
    for (name, parameter) in &mut trained {
        if let Some(original) = original_name(name) {
            *parameter = get(&original)?.clone();
        }
    }
    // RoBERTa's positions count from after its padding's number, and it has one token type.
    let mut positions = rows(
        get("roberta.embeddings.position_embeddings.weight")?,
        (config.pad_token_id + 1..).take(recipe.positions),
    )?;
    let token_type = &get("roberta.embeddings.token_type_embeddings.weight")?.values;
    positions
        .values
        .chunks_mut(architecture.width)
        .for_each(|row| add(row, token_type));
    trained.insert("embeddings.positions".into(), positions);

    let subword_biases = &get("lm_head.bias")?.values;
    let biases = (0..vocabulary.targets.replacements.len()).map(|class| {
        subword_biases
            .get(original_ids[vocabulary.replacement_subwords(class)[0] as usize])
            .copied()
    });
    let values: Vec<_> = biases
        .collect::<Option<_>>()
        .context("lm_head.bias is shorter than the vocabulary")?;
    trained.insert(
        "replacement.words.bias".into(),
        Floats {
            shape: [1, values.len()],
            values,
        },
    );

    let weights = Weights {
        architecture,
        frozen,
        trained,
    };
    weights
        .check(&vocabulary)
        .map_err(|cause| anyhow!("model.safetensors does not fit config.json: {cause}"))?;
    Ok(Model {
        weights,
        vocabulary,
        calibration: Calibration::default(),
    })
}

fn rows(matrix: &Floats, indices: impl Iterator<Item = usize>) -> Result<Floats> {
    let [rows, columns] = matrix.shape;
    let mut values = Vec::new();
    for index in indices {
        ensure!(
            index < rows,
            "model.safetensors has an embedding table of only {rows} rows"
        );
        values.extend(&matrix.values[index * columns..][..columns]);
    }
    Ok(Floats {
        shape: [values.len() / columns, columns],
        values,
    })
}

/// What RoBERTa calls one of our tensors, if it has it.
fn original_name(name: &str) -> Option<String> {
    let (module, part) = name.rsplit_once('.')?;
    let part = match part {
        "weight" | "scale" => "weight",
        "bias" | "shift" => "bias",
        _ => return None,
    };
    let module = match module {
        "embeddings.norm" => "roberta.embeddings.LayerNorm".to_owned(),
        "replacement.hidden" => "lm_head.dense".to_owned(),
        "replacement.norm" => "lm_head.layer_norm".to_owned(),
        _ => {
            let (layer, module) = module.strip_prefix("layers.")?.split_once('.')?;
            let module = match module {
                "query" => "attention.self.query",
                "key" => "attention.self.key",
                "value" => "attention.self.value",
                "attended" => "attention.output.dense",
                "attention_norm" => "attention.output.LayerNorm",
                "expand" => "intermediate.dense",
                "contract" => "output.dense",
                "output_norm" => "output.LayerNorm",
                _ => return None,
            };
            format!("roberta.encoder.layer.{layer}.{module}")
        }
    };
    Some(format!("{module}.{part}"))
}
