//! Correct text that is not a well-formed sentence: headings, chat, greetings.
//!
//! Published prose has little of it, and a model that never saw it would try to fix it.

use emend_text::{TokenKind, capitalize, straighten};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::entries;
use crate::sentence::{Sentence, Word};

pub enum Restyled {
    /// Still follows grammar, so errors can be made in it.
    Prose(String),
    /// A heading or a formula, where articles and capitals are a matter of taste.
    Label(String),
}

pub fn restyle(sentence: &Sentence, rng: &mut impl Rng) -> Restyled {
    use Restyled::{Label, Prose};
    let text = sentence.text;
    let unstopped = without_full_stop(sentence);
    let restyled = match rng.random_range(0..20) {
        0..7 => Some(Prose(unstopped.to_owned())),
        7..9 => heading(sentence, rng).map(|words| Label(join(words, |_| false))),
        9 => heading(sentence, rng).map(|words| Label(join(words, takes_title_case))),
        10 => title(sentence).map(Label),
        11 => Some(Label(phrase("formula", rng))),
        12..14 => Some(Prose(format!(
            "{} {}",
            if rng.random() { text } else { unstopped },
            phrase("ending", rng)
        ))),
        14 => Some(Prose(format!("{} {text}", phrase("opening", rng)))),
        15 => after_greeting(sentence, rng).map(Prose),
        _ => Some(Prose(switch_quotes(text))),
    };
    restyled.unwrap_or_else(|| Prose(text.to_owned()))
}

fn without_full_stop<'a>(sentence: &Sentence<'a>) -> &'a str {
    match sentence.words.as_slice() {
        [.., word, stop] if stop.text == "." && word.text.len() > 1 => {
            &sentence.text[..word.span.end]
        }
        _ => sentence.text,
    }
}

/// A noun phrase of the sentence, without its determiner.
fn heading<'a>(sentence: &'a Sentence, rng: &mut impl Rng) -> Option<&'a [Word<'a>]> {
    let is_outside = |word: &Word| {
        word.kind != TokenKind::Word || !(word.tag.starts_with("NN") || word.tag == "JJ")
    };
    let phrases: Vec<_> = sentence
        .words
        .split(|word| is_outside(word) && word.text != "-")
        .filter(|run| run.iter().all(|word| word.text != "-"))
        .filter(|run| run.len() < 6 && run.last().is_some_and(|word| word.tag.starts_with("NN")))
        .collect();
    phrases
        .choose_weighted(rng, |run| run.len().pow(2))
        .ok()
        .copied()
}

fn title(sentence: &Sentence) -> Option<String> {
    let (stop, words) = sentence.words.split_last()?;
    let is_simple = words.iter().all(|word| word.kind == TokenKind::Word);
    (is_simple && stop.text == "." && (2..12).contains(&words.len()))
        .then(|| join(words, takes_title_case))
}

fn takes_title_case(word: &Word) -> bool {
    word.text.len() > 4 || !matches!(word.tag, "DT" | "IN" | "CC" | "TO")
}

fn join(words: &[Word], needs_capital: fn(&Word) -> bool) -> String {
    let write = |word: &Word| {
        if needs_capital(word) {
            capitalize(word.text)
        } else {
            word.text.to_owned()
        }
    };
    capitalize(&words.iter().map(write).collect::<Vec<_>>().join(" "))
}

fn after_greeting(sentence: &Sentence, rng: &mut impl Rng) -> Option<String> {
    let first = sentence.words.first()?;
    let opening = match first.tag {
        _ if first.is_pronoun_i() => first.text.to_owned(),
        "PRP" | "PRP$" | "DT" | "MD" | "UH" | "WRB" | "WP" | "EX" => first.text.to_lowercase(),
        _ => return None,
    };
    Some(format!(
        "{} {opening}{}",
        phrase("greeting", rng),
        &sentence.text[first.span.end..]
    ))
}

fn phrase(kind: &str, rng: &mut impl Rng) -> String {
    let mut pick = |kind: &str| {
        let options: Vec<_> = entries(include_str!("../data/phrases.txt"))
            .filter_map(|line| line.strip_prefix(kind))
            .flat_map(|line| line.split('|').map(str::trim))
            .collect();
        options.choose(rng).copied().unwrap_or_default()
    };
    let (template, name) = (pick(kind), pick("name"));
    template
        .replace("NAME", name)
        .replace("HANDLE", &name.to_lowercase())
}

fn switch_quotes(text: &str) -> String {
    if text.contains(['’', '‘', '“', '”']) {
        return straighten(text).into_owned();
    }
    let before = std::iter::once(' ').chain(text.chars());
    let curl = |(before, mark): (char, char)| match (mark, matches!(before, ' ' | '(' | '[' | '—'))
    {
        ('"', true) => '“',
        ('"', false) => '”',
        ('\'', true) => '‘',
        ('\'', false) => '’',
        _ => mark,
    };
    before.zip(text.chars()).map(curl).collect()
}

#[cfg(test)]
mod tests {
    use super::switch_quotes;

    #[test]
    fn quotes_switch_both_ways() {
        let (straight, curly) = ("\"It's 'fine',\" I said.", "“It’s ‘fine’,” I said.");
        assert_eq!(switch_quotes(straight), curly);
        assert_eq!(switch_quotes(curly), straight);
    }
}
