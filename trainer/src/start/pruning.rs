//! Drops the rarest subwords, whose embeddings would take a fifth of the model's size.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result, anyhow};
use emend_model::{Lexicon, Subwords};
use serde::Deserialize;
use serde_json::json;

/// How byte-level BPE writes the space ahead of a word.
const SPACE: char = 'Ġ';

#[derive(Deserialize)]
struct TokenizerFile {
    model: Bpe,
}

#[derive(Deserialize)]
struct Bpe {
    vocab: BTreeMap<String, usize>,
    merges: Vec<String>,
}

/// About `count` subwords of a `tokenizer.json`, and the number that each had there.
pub fn prune(tokenizer: &[u8], count: usize, lexicon: &Lexicon) -> Result<(Subwords, Vec<usize>)> {
    let TokenizerFile {
        model: Bpe { vocab, merges },
    } = serde_json::from_slice(tokenizer).context("tokenizer.json is not RoBERTa's kind")?;
    let merges: Vec<_> = merges
        .iter()
        .filter_map(|merge| merge.split_once(' '))
        .collect();
    let parts: HashMap<_, _> = merges
        .iter()
        .map(|&(left, right)| (format!("{left}{right}"), [left, right]))
        .collect();

    // RoBERTa numbers its subwords by frequency. Plain words come sooner, since the replacement
    // head can only offer words of one subword; bytes and markers have no parts and come first.
    let mut ranked: Vec<_> = vocab.iter().collect();
    ranked.sort_by_key(|&(subword, &id)| {
        let is_plain_word = subword.strip_prefix(SPACE).is_some_and(|word| {
            word.starts_with(char::is_lowercase) && lexicon.get(word).is_some()
        });
        (
            parts.contains_key(subword),
            if is_plain_word { id / 2 } else { id },
        )
    });
    let mut kept = BTreeSet::new();
    for (subword, _) in ranked {
        let mut needed = vec![subword.as_str()];
        while let Some(subword) = needed.pop() {
            if kept.insert((
                *vocab
                    .get(subword)
                    .context("tokenizer.json merges a subword that it lacks")?,
                subword,
            )) {
                needed.extend(parts.get(subword).into_iter().flatten());
            }
        }
        if kept.len() >= count {
            break;
        }
    }

    let vocab: BTreeMap<_, _> = kept.iter().map(|&(_, subword)| subword).zip(0..).collect();
    let is_kept = |&&(left, right): &&(&str, &str)| {
        [left, right, &format!("{left}{right}")]
            .iter()
            .all(|subword| vocab.contains_key(subword))
    };
    let pruned = json!({ "type": "BPE", "vocab": vocab, "merges": merges.iter().filter(is_kept).collect::<Vec<_>>() });
    let subwords = Subwords::parse(&serde_json::to_vec(&pruned)?)
        .map_err(|cause| anyhow!("tokenizer.json: {cause}"))?;
    Ok((subwords, kept.into_iter().map(|(id, _)| id).collect()))
}
