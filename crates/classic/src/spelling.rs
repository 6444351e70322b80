use std::collections::BTreeSet;

/// What `is_word` accepts among the strings one letter off: dropped, added, replaced or swapped.
pub(crate) fn near_spellings(word: &str, is_word: impl Fn(&str) -> bool) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let mut offer = |before: &str, middle: &[char], after: &str| {
        let spelling: String = before
            .chars()
            .chain(middle.iter().copied())
            .chain(after.chars())
            .collect();
        if spelling != word && !spelling.is_empty() && is_word(&spelling) {
            found.insert(spelling);
        }
    };
    for offset in (0..=word.len()).filter(|&offset| word.is_char_boundary(offset)) {
        let (before, after) = word.split_at(offset);
        ('a'..='z').for_each(|letter| offer(before, &[letter], after));
        let mut rest = after.chars();
        let Some(first) = rest.next() else { break };
        offer(before, &[], rest.as_str());
        ('a'..='z').for_each(|letter| offer(before, &[letter], rest.as_str()));
        if let Some(second) = rest.next() {
            offer(before, &[second, first], rest.as_str());
        }
    }
    found
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_kind_of_slip_is_undone() {
        let words = ["farm", "for", "form", "forms", "frame", "from"];
        let found = super::near_spellings("form", |word| words.contains(&word));
        assert_eq!(Vec::from_iter(found), ["farm", "for", "forms", "from"]);
    }
}
