//! Slips of the keyboard that need no context. The network learns them slowly, if at all: it has
//! to compare a word with its neighbour, or to read spaces and capitals inside subwords.

use emend_model::{Lexicon, Sentence};
use emend_text::capitalize;

use crate::Category;
use crate::decode::Candidate;
use crate::words::NEVER_TWICE;

const SCORE: f32 = 0.99;

/// Rarer words with two capitals are more often the names of products or types.
const COMMON_COUNT: u32 = 100;

pub fn find(sentence: &Sentence, lexicon: &Lexicon) -> Vec<Candidate> {
    let at = |index| {
        doubled_word(sentence, index)
            .or_else(|| late_shift_key(sentence, index, lexicon))
            .or_else(|| comma_spacing(sentence, index, lexicon))
    };
    (0..sentence.tokens.len()).filter_map(at).collect()
}

fn doubled_word(sentence: &Sentence, index: usize) -> Option<Candidate> {
    let (first, second) = (
        sentence.written(index.checked_sub(1)?),
        sentence.written(index),
    );
    let may_be_name = first != second && !sentence.is_initial(index - 1);
    (NEVER_TWICE.has(second) && first.eq_ignore_ascii_case(second) && !may_be_name).then(|| {
        Candidate {
            span: sentence.tokens[index - 1]
                .span
                .cover(sentence.tokens[index].span),
            replacements: vec![first.to_owned()],
            changed_words: vec![second.to_owned()],
            category: Category::ExtraWord,
            message: format!("The word “{second}” is written twice."),
            score: SCORE,
        }
    })
}

fn late_shift_key(sentence: &Sentence, index: usize, lexicon: &Lexicon) -> Option<Candidate> {
    let word = sentence.word(index);
    let (head, tail) = word.split_at_checked(2)?;
    let lower = word.to_lowercase();
    let is_slip = head.bytes().all(|letter| letter.is_ascii_uppercase())
        // An "s" makes an abbreviation plural.
        && !matches!(tail, "" | "s")
        && tail.bytes().all(|letter| letter.is_ascii_lowercase())
        && lexicon.count(&lower) >= Some(COMMON_COUNT);
    is_slip.then(|| Candidate {
        span: sentence.tokens[index].span,
        replacements: vec![capitalize(&lower)],
        changed_words: vec![lower],
        category: Category::Capitalization,
        message: "Only the first letter needs a capital.".into(),
        score: SCORE,
    })
}

fn comma_spacing(sentence: &Sentence, index: usize, lexicon: &Lexicon) -> Option<Candidate> {
    let (left, right) = (index.checked_sub(1)?, index + 1);
    let is_known = |index| sentence.is_word(index) && lexicon.find(&sentence.word(index)).is_some();
    (sentence.written(index) == "," && is_known(left) && is_known(right)).then_some(())?;
    let gap = |index| sentence.gap(index).slice(sentence.text);
    let (before, after) = (sentence.written(left), sentence.written(right));
    // "name,age,city" and "x,y" are data.
    let is_data = || {
        let is_joined_comma = |comma: usize| {
            comma < sentence.tokens.len()
                && sentence.written(comma) == ","
                && gap(comma + 1).is_empty()
        };
        is_joined_comma(index.wrapping_sub(2))
            || (index + 3 < sentence.tokens.len() && is_joined_comma(index + 2))
            || before.len() == 1
            || (gap(left).is_empty() && gap(right + 1).is_empty())
    };
    let message = match (gap(index), gap(right)) {
        ("", "") if !is_data() => "Put a space after the comma.",
        (" ", "" | " ") => "The space belongs after the comma, not before it.",
        _ => return None,
    };
    Some(Candidate {
        span: sentence.tokens[left]
            .span
            .cover(sentence.tokens[right].span),
        replacements: vec![format!("{before}, {after}")],
        changed_words: Vec::new(),
        category: Category::Punctuation,
        message: message.into(),
        score: SCORE,
    })
}

#[cfg(test)]
mod tests {
    use emend_text::{Edit, apply};

    use super::*;

    fn fixed(text: &str) -> String {
        let words = "a age ask city ids is name now so tea the we x y";
        let list: String = words
            .split(' ')
            .map(|word| format!("{word}\t100\n"))
            .collect();
        let found = find(&Sentence::new(text), &Lexicon::parse(&list).unwrap());
        let edit = |slip: &Candidate| Edit::new(slip.span, &slip.replacements[0]);
        apply(text, &found.iter().map(edit).collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn slips_are_mended() {
        assert_eq!(
            fixed("The the tea is in the  the city."),
            "The tea is in the city."
        );
        assert_eq!(fixed("THe tea"), "The tea");
        assert_eq!(fixed("We ask,so we know"), "We ask, so we know");
        assert_eq!(fixed("Now , we ask ,so we know"), "Now, we ask, so we know");
    }

    #[test]
    fn what_only_looks_like_one_stays() {
        for text in [
            "We had had tea, so log in in the city.",
            "Is vitamin A a drug?",
            "Two IDs of type IList",
            "Type name,age,city or x,y now",
            "The tea,\nthe city",
        ] {
            assert_eq!(fixed(text), text);
        }
    }
}
