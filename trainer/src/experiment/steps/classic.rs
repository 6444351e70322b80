//! Steps for the systems of `emend_classic`, and for what they are made from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use emend_classic::{
    Analyser, LanguageModel, NgramSettings, Resources, Stored, System, SystemSettings, Treebank,
    WordNet,
};
use emend_text::straighten;
use emend_translation::Level;
use serde::{Deserialize, Serialize};

use super::{Outcome, Settings};
use crate::experiment::inputs::{Input, Product, file_inputs};
use crate::files;
use crate::systems::{CLASSIC, LANGUAGE_MODEL, read_stored};

const ANALYSER: &str = "analyser.bin";

/// One sentence in this many is kept from the analyser, to measure it on.
const HELD_OUT: usize = 10;

fn read_prose(paths: &[PathBuf]) -> Result<String> {
    let mut prose = String::new();
    for path in paths {
        for file in files::text_files(path)? {
            prose += &files::read_text(&file)?;
            prose += "\n\n";
        }
    }
    Ok(prose)
}

/// Each line is a paragraph, however much it may look like a wrapped one.
fn sentences(prose: &str) -> Vec<&str> {
    prose.lines().flat_map(emend_classic::sentences).collect()
}

fn size_of_prose(prose: &str) -> Outcome {
    match prose.split_whitespace().count() {
        0 => Outcome::default(),
        words => Outcome::default().with_size(words, "words"),
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ngrams {
    prose: Vec<PathBuf>,
    arpa: Option<PathBuf>,
    level: Level,
    ngrams: NgramSettings,
    write_arpa: bool,
}

impl Settings for Ngrams {
    fn product(&self) -> Product {
        Product::LanguageModel
    }

    fn inputs(&mut self) -> Vec<Input<'_>> {
        file_inputs(self.prose.iter_mut().chain(&mut self.arpa))
    }

    fn check(&self) -> Result<()> {
        ensure!(
            self.prose.is_empty() == self.arpa.is_some(),
            "a language model needs either `prose` or `arpa`"
        );
        Ok(())
    }

    fn run(&self, _: u64, folder: &Path) -> Result<Outcome> {
        let prose = read_prose(&self.prose)?;
        let model = match (&self.arpa, self.level) {
            (Some(path), _) => LanguageModel::from_arpa(&files::read_text(path)?)?,
            (None, Level::Word) => LanguageModel::from_sentences(&self.ngrams, &sentences(&prose))?,
            (None, Level::Character) => {
                let characters = sentences(&prose).into_iter().map(|sentence| {
                    let spans = Level::Character.cut(sentence).into_iter();
                    spans.map(|span| straighten(span.slice(sentence)))
                });
                LanguageModel::from_tokens(&self.ngrams, characters)?
            }
        };
        if self.write_arpa {
            let mut arpa = Vec::new();
            model.write_arpa(&mut arpa)?;
            files::write(&folder.join("language-model.arpa"), arpa)?;
        }
        files::write(&folder.join(LANGUAGE_MODEL), model.to_bytes())?;
        Ok(size_of_prose(&prose))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Analysis {
    treebank: PathBuf,
}

impl Settings for Analysis {
    fn product(&self) -> Product {
        Product::Analyser
    }

    fn inputs(&mut self) -> Vec<Input<'_>> {
        vec![Input::File(&mut self.treebank)]
    }

    fn run(&self, seed: u64, folder: &Path) -> Result<Outcome> {
        let conllu = files::read_text(&self.treebank)?;
        let (training, test) = Treebank::parse(&conllu)?.hold_out(HELD_OUT)?;
        let analyser = Analyser::train(&training, seed);
        let accuracy = analyser.accuracy(&test);
        files::write(&folder.join(ANALYSER), analyser.to_bytes())?;
        let sentences = conllu.lines().filter(|line| line.starts_with("1\t"));
        Ok(Outcome::default()
            .with_size(sentences.count(), "sentences")
            .with_share("Tags", accuracy.tags)
            .with_share("Chunks", accuracy.chunks))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Classic {
    system: SystemSettings,
    /// A trained system that differs only in its thresholds.
    from: Option<PathBuf>,
    #[serde(default)]
    prose: Vec<PathBuf>,
    analyser: Option<PathBuf>,
    language_model: Option<PathBuf>,
    wordnet: Option<PathBuf>,
}

impl Settings for Classic {
    fn product(&self) -> Product {
        Product::Classic
    }

    fn inputs(&mut self) -> Vec<Input<'_>> {
        let mut inputs = file_inputs(self.prose.iter_mut().chain(&mut self.wordnet));
        inputs.extend(Product::Classic.inputs(&mut self.from));
        inputs.extend(Product::Analyser.inputs(&mut self.analyser));
        inputs.extend(Product::LanguageModel.inputs(&mut self.language_model));
        inputs
    }

    fn check(&self) -> Result<()> {
        let (has_all, needs) = match self.system {
            SystemSettings::Baseline(_) => (true, ""),
            SystemSettings::Classifier(_) => (
                !self.prose.is_empty() && self.analyser.is_some(),
                "`prose` and an `analyser`",
            ),
            SystemSettings::Statistical(_) => (self.language_model.is_some(), "a `language_model`"),
            SystemSettings::Cohesion(_) => (
                self.wordnet.is_some() && self.analyser.is_some(),
                "`wordnet` and an `analyser`",
            ),
        };
        ensure!(has_all || self.from.is_some(), "this system needs {needs}");
        Ok(self.system.check()?)
    }

    fn run(&self, seed: u64, folder: &Path) -> Result<Outcome> {
        let mut settings = self.system.clone();
        if let SystemSettings::Classifier(classifier) = &mut settings {
            classifier.seed = classifier.seed.wrapping_add(seed);
        }
        let (system, outcome) = match &self.from {
            Some(from) => {
                let mut system: System = read_stored(&from.join(CLASSIC))?;
                system.retune(&settings)?;
                (system, Outcome::default())
            }
            None => self.train(&settings)?,
        };
        files::write(&folder.join(CLASSIC), system.to_bytes())?;
        Ok(outcome)
    }
}

impl Classic {
    fn train(&self, settings: &SystemSettings) -> Result<(System, Outcome)> {
        let prose = read_prose(&self.prose)?;
        let analyser = made_by(&self.analyser, ANALYSER)?;
        let language_model = made_by(&self.language_model, LANGUAGE_MODEL)?;
        let wordnet = self.wordnet.as_deref().map(read_wordnet).transpose()?;
        let resources = Resources {
            sentences: Some(&sentences(&prose)),
            analyser: analyser.as_ref(),
            language_model: language_model.as_ref(),
            wordnet: wordnet.as_ref(),
        };
        Ok((System::train(settings, &resources)?, size_of_prose(&prose)))
    }
}

fn made_by<T: Stored>(step: &Option<PathBuf>, name: &str) -> Result<Option<T>> {
    let read = |step: &PathBuf| read_stored(&step.join(name));
    step.as_ref().map(read).transpose()
}

fn read_wordnet(folder: &Path) -> Result<WordNet> {
    let [nouns, plurals] =
        ["data.noun", "noun.exc"].map(|name| files::read_text(&folder.join(name)));
    WordNet::parse(&nouns?, &plurals?).with_context(|| format!("cannot read {}", folder.display()))
}
