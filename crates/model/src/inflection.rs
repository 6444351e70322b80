//! The regular -s of plurals and verbs. Words are in lower case.

use crate::Lexicon;

/// The most frequent of `forms` that is a word; among equals, the first.
pub(crate) fn likeliest(
    forms: impl IntoIterator<Item = String>,
    lexicon: &Lexicon,
) -> Option<String> {
    let counted = forms.into_iter().filter_map(|form| {
        Some((
            lexicon
                .count(&form)
                .or_else(|| Some(lexicon.as_name(&form)?.count))?,
            form,
        ))
    });
    counted
        .min_by_key(|(count, _)| std::cmp::Reverse(*count))
        .map(|(_, form)| form)
}

pub fn with_s(word: &str, lexicon: &Lexicon) -> Option<String> {
    let after_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'i', 'o', 'u']);
    let forms = match word.strip_suffix('y').filter(after_consonant) {
        Some(stem) => vec![format!("{stem}ies")],
        None if word.ends_with(['s', 'x', 'z']) || word.ends_with("sh") => {
            vec![format!("{word}es")]
        }
        None if word.ends_with('o') || word.ends_with("ch") => {
            vec![format!("{word}es"), format!("{word}s")]
        }
        None => vec![format!("{word}s")],
    };
    likeliest(forms, lexicon).filter(|_| word.len() > 2 || matches!(word, "do" | "go"))
}

pub fn without_s(word: &str, lexicon: &Lexicon) -> Option<String> {
    let stems = [("s", ""), ("es", ""), ("ies", "y")]
        .map(|(ending, instead)| Some(format!("{}{instead}", word.strip_suffix(ending)?)));
    // "informations" is no word, so the way back cannot be asked of the lexicon.
    let is_regular = |stem: &String| {
        with_s(stem, lexicon).map_or(stem.len() > 2 && lexicon.find(word).is_none(), |form| {
            form == word
        })
    };
    likeliest(stems.into_iter().flatten().filter(is_regular), lexicon)
}
