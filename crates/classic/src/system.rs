use emend_text::{Corrector, Edit};
use serde::{Deserialize, Serialize};

use crate::{
    Analyser, Baseline, BaselineSettings, Classifier, ClassifierSettings, Cohesion,
    CohesionSettings, Error, LanguageModel, Statistical, StatisticalSettings, Stored, Thresholds,
    WordNet,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SystemSettings {
    Baseline(BaselineSettings),
    /// Needs sentences and an analyser.
    Classifier(ClassifierSettings),
    /// Needs a language model.
    Statistical(StatisticalSettings),
    /// Needs an analyser and WordNet.
    Cohesion(CohesionSettings),
}

/// What systems are made from. Each copies what it needs, so that a saved system is complete.
#[derive(Clone, Copy, Default)]
pub struct Resources<'a> {
    /// Correct ones.
    pub sentences: Option<&'a [&'a str]>,
    pub analyser: Option<&'a Analyser>,
    pub language_model: Option<&'a LanguageModel>,
    pub wordnet: Option<&'a WordNet>,
}

/// Any of this crate's correctors.
#[derive(Clone, Serialize, Deserialize)]
pub enum System {
    Baseline(Baseline),
    Classifier(Box<Classifier>),
    Statistical(Box<Statistical>),
    Cohesion(Box<Cohesion>),
}

impl SystemSettings {
    /// With defaults for all that [`System::retune`] can change. Settings for which this is equal
    /// can share one trained system.
    pub fn untuned(&self) -> Self {
        let mut settings = self.clone();
        match &mut settings {
            Self::Baseline(_) => {}
            Self::Classifier(classifier) => {
                for target in &mut classifier.targets {
                    target.thresholds = Thresholds::default();
                }
            }
            Self::Statistical(statistical) => *statistical = StatisticalSettings::default(),
            Self::Cohesion(cohesion) => *cohesion = CohesionSettings::default(),
        }
        settings
    }

    /// Finds a bad value before any time is spent on training.
    pub fn check(&self) -> Result<(), Error> {
        match self {
            Self::Baseline(settings) => Baseline::new(settings.clone()).map(drop),
            Self::Classifier(settings) => settings.check(),
            Self::Statistical(settings) => settings.check(),
            Self::Cohesion(settings) => settings.check(),
        }
    }
}

impl System {
    /// The same settings and resources always give the same system.
    pub fn train(settings: &SystemSettings, resources: &Resources) -> Result<Self, Error> {
        let analyser = || needed(resources.analyser, "an analyser").cloned();
        Ok(match settings.clone() {
            SystemSettings::Baseline(settings) => Self::Baseline(Baseline::new(settings)?),
            SystemSettings::Classifier(settings) => {
                let sentences = needed(resources.sentences, "correct sentences")?;
                Self::Classifier(Classifier::train(settings, sentences, analyser()?)?.into())
            }
            SystemSettings::Statistical(settings) => {
                let model = needed(resources.language_model, "a language model")?;
                Self::Statistical(Statistical::new(settings, model.clone())?.into())
            }
            SystemSettings::Cohesion(settings) => {
                let wordnet = needed(resources.wordnet, "WordNet")?;
                Self::Cohesion(Cohesion::new(settings, analyser()?, wordnet.clone())?.into())
            }
        })
    }

    pub fn settings(&self) -> SystemSettings {
        match self {
            Self::Baseline(system) => SystemSettings::Baseline(system.settings.clone()),
            Self::Classifier(system) => SystemSettings::Classifier(system.settings.clone()),
            Self::Statistical(system) => SystemSettings::Statistical(system.settings.clone()),
            Self::Cohesion(system) => SystemSettings::Cohesion(system.settings.clone()),
        }
    }

    /// Takes on other thresholds, or any other setting that training does not depend on.
    pub fn retune(&mut self, settings: &SystemSettings) -> Result<(), Error> {
        settings.check()?;
        if settings.untuned() != self.settings().untuned() {
            return Err(Error::NeedsTraining);
        }
        match (self, settings.clone()) {
            (Self::Classifier(system), SystemSettings::Classifier(new)) => system.settings = new,
            (Self::Statistical(system), SystemSettings::Statistical(new)) => system.settings = new,
            (Self::Cohesion(system), SystemSettings::Cohesion(new)) => system.settings = new,
            // A baseline has nothing to tune.
            _ => {}
        }
        Ok(())
    }
}

fn needed<T>(resource: Option<T>, name: &'static str) -> Result<T, Error> {
    resource.ok_or(Error::MissingResource(name))
}

impl Corrector for System {
    fn edits(&self, text: &str) -> Vec<Edit> {
        match self {
            Self::Baseline(system) => system.edits(text),
            Self::Classifier(system) => system.edits(text),
            Self::Statistical(system) => system.edits(text),
            Self::Cohesion(system) => system.edits(text),
        }
    }
}

impl Stored for System {
    const KIND: &'static str = "system";
}
