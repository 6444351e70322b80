//! Relatives of a word in another part of speech: "different", "difference", "differ".

use crate::entries;
use crate::lexicon::Lexicon;

/// A shorter stem matches by accident, as "pal" and "pant" would.
const SHORTEST_STEM: usize = 4;

/// A Penn tag, and a whole word or an ending that starts with a hyphen.
type Side = (&'static str, &'static str);

#[derive(Default)]
pub struct Derivations(Vec<[Side; 2]>);

impl Derivations {
    pub fn new() -> Self {
        let mut links = Vec::new();
        for line in entries(include_str!("../data/derivations.txt")) {
            let mut pairs = line
                .split_whitespace()
                .filter_map(|pair| pair.split_once('/'));
            let Some((left_tag, right_tag)) = pairs.next() else {
                continue;
            };
            for (left, right) in pairs {
                let (left, right) = ((left_tag, left), (right_tag, right));
                links.extend([[left, right], [right, left]]);
            }
        }
        Self(links)
    }

    /// The common words with the tag `wanted` that are related to `word`.
    pub fn relatives(&self, word: &str, tag: &str, wanted: &str, lexicon: &Lexicon) -> Vec<String> {
        let derive = |&[(_, from), (_, to)]: &[Side; 2]| match from.strip_prefix('-') {
            None => (from == word).then(|| to.to_owned()),
            Some(ending) => {
                let stem = word.strip_suffix(ending)?;
                let shortest = SHORTEST_STEM - usize::from(ending.len().min(to.len() - 1) > 0);
                (stem.len() >= shortest).then(|| [stem, &to[1..]].concat())
            }
        };
        self.0
            .iter()
            .filter(|[from, to]| from.0 == tag && to.0 == wanted)
            .filter_map(derive)
            .filter(|relative| lexicon.words.is_common(relative))
            .filter(|relative| wanted != "VB" || lexicon.is_base_verb(relative))
            .collect()
    }
}
