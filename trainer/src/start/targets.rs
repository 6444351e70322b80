use emend_model::{Lexicon, Subwords, Targets};

/// Writers leave out small words and marks; nobody can tell which long word is missing.
const INSERTIONS: &str = include_str!("../../data/insertions.txt");

/// Rarer ones, such as "shan't", are not what anybody meant.
const COMMON_CONTRACTION: u32 = 20;

/// The replacements are the words of one subword, the common contractions, and the insertions.
pub fn choose(subwords: &Subwords, lexicon: &Lexicon) -> Targets {
    let insertions = INSERTIONS.split_whitespace().map(str::to_owned);
    let words = lexicon.entries().iter().filter_map(|entry| {
        let is_plain = entry.word.len() > 1 && entry.word.chars().all(|c| c.is_ascii_lowercase());
        let is_contraction = entry.word.contains('\'') && entry.count >= COMMON_CONTRACTION;
        let is_contraction = is_contraction
            && (entry.word.starts_with("I'") || entry.word.starts_with(char::is_lowercase));
        ((is_plain && subwords.encode(&entry.word, true).len() == 1) || is_contraction)
            .then(|| entry.word.to_lowercase())
    });
    let mut replacements: Vec<_> = words.chain(insertions.clone()).collect();
    replacements.sort();
    replacements.dedup();
    Targets {
        replacements: replacements.into(),
        insertions: [String::new()]
            .into_iter()
            .chain(insertions)
            .collect::<Vec<_>>()
            .into(),
    }
}
