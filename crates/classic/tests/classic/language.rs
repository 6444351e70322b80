//! A language of a few sentences, as a treebank and as prose.

use std::sync::LazyLock;

use emend_classic::{Analyser, LanguageModel, NgramSettings, Treebank};

/// Words are `text/tag`, or `text/tag/relation` if they modify the next word.
const SENTENCES: [&str; 10] = [
    "She/PRP ate/VBD an/DT apple/NN ./.",
    "We/PRP saw/VBD a/DT big/JJ/amod dog/NN ./.",
    "The/DT sun/NN rose/VBD ./.",
    "They/PRP like/VBP music/NN ./.",
    "It/PRP depends/VBZ on/IN luck/NN ./.",
    "We/PRP live/VBP in/IN town/NN ./.",
    "They/PRP discuss/VBP politics/NNS ./.",
    "Cats/NNS are/VBP smaller/JJR than/IN horses/NNS ./.",
    "We/PRP ate/VBD and/CC then/RB slept/VBD ./.",
    "We/PRP saw/VBD a/DT hose/NN and/CC a/DT pony/NN ./.",
];

pub fn conllu() -> String {
    let mut conllu = String::new();
    for sentence in SENTENCES {
        for (id, word) in (1..).zip(sentence.split(' ')) {
            let fields: Vec<_> = word.split('/').collect();
            let (head, relation) = fields
                .get(2)
                .map_or((0, "dep"), |&relation| (id + 1, relation));
            conllu += &format!(
                "{id}\t{}\t_\t_\t{}\t_\t{head}\t{relation}\t_\t_\n",
                fields[0], fields[1]
            );
        }
        conllu.push('\n');
    }
    conllu.repeat(4)
}

pub static ANALYSER: LazyLock<Analyser> =
    LazyLock::new(|| Analyser::train(&Treebank::parse(&conllu()).unwrap(), 0));

static TEXT: LazyLock<String> = LazyLock::new(|| {
    let typed = SENTENCES.map(|sentence| {
        let words: Vec<_> = sentence
            .split(' ')
            .filter_map(|word| word.split('/').next())
            .collect();
        words.join(" ").replace(" .", ".\n")
    });
    typed.concat().repeat(40)
});

pub fn prose() -> Vec<&'static str> {
    emend_classic::sentences(&TEXT)
}

pub fn language_model() -> LanguageModel {
    LanguageModel::from_sentences(&NgramSettings::default(), &prose()).unwrap()
}
