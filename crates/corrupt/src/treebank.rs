//! Reads CoNLL-U into tokens as `emend_text` cuts them.

pub type Tagged<'a> = Vec<(&'a str, &'a str)>;

/// A word and its dependency. A contraction has the number and dependency of its first part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word<'a> {
    pub id: &'a str,
    pub text: &'a str,
    /// From the Penn tag set.
    pub tag: &'a str,
    /// The `id` of the word that this one depends on. Empty if the file stops at the tags.
    pub head: &'a str,
    pub relation: &'a str,
}

/// Each sentence as words and their Penn tags.
pub fn read(conllu: &str) -> Vec<Tagged<'_>> {
    read_trees(conllu)
        .iter()
        .map(|words| tagged(words))
        .collect()
}

pub fn tagged<'a>(words: &[Word<'a>]) -> Tagged<'a> {
    words.iter().map(|word| (word.text, word.tag)).collect()
}

/// Each sentence as words with their tags and dependencies.
pub fn read_trees(conllu: &str) -> Vec<Vec<Word<'_>>> {
    let mut sentences = Vec::new();
    let mut sentence = Vec::new();
    let mut lines = conllu
        .trim_start_matches('\u{feff}')
        .lines()
        .chain([""])
        .map(columns);
    while let Some(line) = lines.next() {
        match line {
            None if !sentence.is_empty() => sentences.push(std::mem::take(&mut sentence)),
            None => {}
            // An empty node stands for a word that is not in the text.
            Some(word) if word.id.contains('.') => {}
            // The apostrophe of "dogs'" is a token of its own, as it is in the treebank.
            Some(word) if word.id.contains('-') && word.text.ends_with(['\'', '’']) => {}
            Some(whole) if whole.id.contains('-') => {
                let bounds = whole.id.split('-').filter_map(|n| n.parse::<usize>().ok());
                let length = bounds.reduce(usize::abs_diff).unwrap_or(1) + 1;
                let parts: Vec<_> = lines.by_ref().take(length).flatten().collect();
                let tags: Vec<_> = parts.iter().map(|part| part.tag).collect();
                sentence.push(Word {
                    text: whole.text,
                    tag: contraction_tag(&tags),
                    ..*parts.first().unwrap_or(&whole)
                });
            }
            Some(word) => sentence.push(word),
        }
    }
    sentences
}

fn columns(line: &str) -> Option<Word<'_>> {
    let mut columns = line.split('\t');
    Some(Word {
        id: columns.next().filter(|id| !id.starts_with('#'))?,
        text: columns.next()?,
        tag: columns.nth(2)?,
        head: columns.nth(1).unwrap_or(""),
        relation: columns.next().unwrap_or(""),
    })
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
