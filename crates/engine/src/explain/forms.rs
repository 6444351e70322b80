//! Whether two words are forms of one. Words are in lower case.

use emend_model::Lexicon;

use crate::words::{BE, Class, DO, HAVE};

/// A line has a verb and the forms that no ending explains.
const IRREGULAR_VERBS: &str = include_str!("../../data/irregular-verbs.txt");

const IRREGULAR_PLURALS: [(&str, &str); 11] = [
    ("child", "children"),
    ("person", "people"),
    ("man", "men"),
    ("foot", "feet"),
    ("tooth", "teeth"),
    ("mouse", "mice"),
    ("fe", "ves"),
    ("f", "ves"),
    ("sis", "ses"),
    ("non", "na"),
    ("rion", "ria"),
];

/// What is left of `word` without `ending`, in each way that the ending may have been joined on.
fn stems(word: &str, ending: &str) -> Vec<String> {
    let Some(stem) = word
        .strip_suffix(ending)
        .filter(|stem| stem.len() > 1 && stem.is_ascii())
    else {
        return Vec::new();
    };
    let (most, last) = stem.split_at(stem.len() - 1);
    let mut stems = vec![stem.to_owned(), format!("{stem}e")];
    stems.extend(most.ends_with(last).then(|| most.to_owned()));
    stems.extend((last == "i").then(|| format!("{most}y")));
    stems
}

/// Whether `longer` is `shorter` with the -s of plurals and verbs.
pub fn adds_s(shorter: &str, longer: &str) -> bool {
    longer.strip_suffix('s') == Some(shorter)
        || stems(longer, "es").iter().any(|stem| stem == shorter)
}

pub fn is_irregular_plural(singular: &str, plural: &str) -> bool {
    IRREGULAR_PLURALS.iter().any(|(one, many)| {
        singular.strip_suffix(one).is_some_and(|stem| {
            plural.strip_suffix(many) == Some(stem) || (singular.strip_suffix('s') == Some(plural))
        })
    })
}

/// The plain forms that `word` could come from, itself among them.
fn verb_bases(word: &str) -> Vec<String> {
    let mut bases = vec![word.to_owned()];
    bases.extend(word.strip_suffix('s').map(str::to_owned));
    bases.extend(
        ["es", "ed", "ing"]
            .iter()
            .flat_map(|ending| stems(word, ending)),
    );
    let irregular = IRREGULAR_VERBS
        .lines()
        .filter(|forms| Class(forms).has(word));
    bases.extend(
        irregular
            .filter_map(|forms| forms.split(' ').next())
            .map(str::to_owned),
    );
    bases
}

pub fn are_one_verb(a: &str, b: &str) -> bool {
    let others = verb_bases(b);
    [BE, HAVE, DO]
        .iter()
        .any(|class| class.has(a) && class.has(b))
        || verb_bases(a).iter().any(|base| others.contains(base))
}

/// Whether the prose has `base` mostly as a verb, going by how often it takes a verb's endings.
pub fn is_mostly_verb(base: &str, with_s: &str, lexicon: &Lexicon) -> bool {
    let count = |word: &str| lexicon.count(word).unwrap_or(0);
    let bare = base.trim_end_matches(['e', 'y']);
    let doubled = format!("{base}{}", base.chars().last().unwrap_or_default());
    let joined = [
        format!("{base}ing"),
        format!("{bare}ing"),
        format!("{doubled}ing"),
        format!("{bare}ed"),
        format!("{bare}ied"),
        format!("{doubled}ed"),
    ];
    let irregular = IRREGULAR_VERBS
        .lines()
        .filter(|forms| forms.split(' ').next() == Some(base))
        .flat_map(|forms| forms.split(' ').skip(1));
    let most = joined
        .iter()
        .map(String::as_str)
        .chain(irregular)
        .map(count)
        .max()
        .unwrap_or(0);
    2 * most > count(with_s)
}

/// Whether two words start alike enough to be of one family, as "safe" and "safety" are.
pub fn are_related(a: &str, b: &str) -> bool {
    let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let is_good = |word| Class("good well better best").has(word);
    (shared >= 4 && shared + 3 >= a.len().min(b.len()))
        || (shared == 3 && a.len().min(b.len()) <= 4 && a.len().max(b.len()) > 4)
        || (is_good(a) && is_good(b))
}
