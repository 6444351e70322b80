//! Reads CoNLL-U into tokens as `emend_text` cuts them.

pub type Tagged<'a> = Vec<(&'a str, &'a str)>;

/// Each sentence as words and their Penn tags.
pub fn read(conllu: &str) -> Vec<Tagged<'_>> {
    let mut sentences = Vec::new();
    let mut sentence = Tagged::new();
    let mut lines = conllu.lines().chain([""]).map(columns);
    while let Some(line) = lines.next() {
        match line {
            None if !sentence.is_empty() => sentences.push(std::mem::take(&mut sentence)),
            None => {}
            // An empty node stands for a word that is not in the text.
            Some((id, ..)) if id.contains('.') => {}
            // The apostrophe of "dogs'" is a token of its own, as it is in the treebank.
            Some((id, word, _)) if id.contains('-') && word.ends_with(['\'', '’']) => {}
            Some((id, word, _)) if id.contains('-') => {
                let bounds = id.split('-').filter_map(|n| n.parse::<usize>().ok());
                let length = bounds.reduce(usize::abs_diff).unwrap_or(1) + 1;
                let parts = lines.by_ref().take(length).flatten();
                let tags: Vec<_> = parts.map(|(.., tag)| tag).collect();
                sentence.push((word, contraction_tag(&tags)));
            }
            Some((_, word, tag)) => sentence.push((word, tag)),
        }
    }
    sentences
}

fn columns(line: &str) -> Option<(&str, &str, &str)> {
    let mut columns = line.split('\t');
    let id = columns.next().filter(|id| !id.starts_with('#'))?;
    Some((id, columns.next()?, columns.nth(2)?))
}

/// "John's" is an `OWNER`, "it's" is a `SUBJECT+VERB`, and "don't" is tagged like "do".
fn contraction_tag<'a>(parts: &[&'a str]) -> &'a str {
    match parts {
        [_, "POS"] => "OWNER",
        [_, "VBZ" | "VBP" | "VBD" | "MD"] => "SUBJECT+VERB",
        [first, ..] => first,
        [] => "X",
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn contractions_become_one_word() {
        let conllu = "# text = It's Al's\n1-2\tIt's\t_\t_\t_\n1\tIt\t_\t_\tPRP\n2\t's\t_\t_\tVBZ\n\
            3-4\tAl's\t_\t_\t_\n3\tAl\t_\t_\tNNP\n4\t's\t_\t_\tPOS\n\n1\tGo\t_\t_\tVB\n";
        let first = vec![("It's", "SUBJECT+VERB"), ("Al's", "OWNER")];
        assert_eq!(super::read(conllu), [first, vec![("Go", "VB")]]);
    }
}
