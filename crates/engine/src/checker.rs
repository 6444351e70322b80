use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::{io, panic, thread};

use emend_cpu::Encoder;
use emend_model::{Calibration, LoadError, Model, Sentence};
use emend_text::{Corrector, Edit, Span};

use crate::difference::Difference;
use crate::explain::explain;
use crate::steps::{Check, Tagger};
use crate::{Category, CheckError, Options, Suggestion};

/// A batch is closed at this many subwords. It is enough to keep the kernels busy, and few enough
/// that a caller soon gets the chance to drop the check.
const BATCH_SUBWORDS: usize = 192;

/// A loaded model, on the CPU.
///
/// It remembers recent sentences in memory, so checking a text again costs only what changed.
pub struct Checker {
    tagger: Tagger,
    encoder: Encoder,
    threads: NonZeroUsize,
}

impl Checker {
    /// Loads a model through `read`, which gives the content of a file of its folder by name.
    ///
    /// # Errors
    /// If a file is missing, cut off or damaged, or the format is newer than this version.
    pub fn load<'a>(
        read: impl FnMut(&str) -> io::Result<Cow<'a, [u8]>>,
    ) -> Result<Self, LoadError> {
        Model::load(read).map(Self::from_model)
    }

    #[doc(hidden)]
    pub fn from_model(mut model: Model) -> Self {
        Self {
            encoder: model.weights.take_encoder(),
            tagger: Tagger::new(model),
            threads: NonZeroUsize::MIN,
        }
    }

    /// Shares each text's sentences among this many threads, not one. Results stay the same.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Lets the trainer try a calibration without running the network again.
    #[doc(hidden)]
    pub fn calibrate(&mut self, calibration: Calibration) {
        self.tagger.calibration = calibration;
    }

    /// Lets the trainer sort an annotator's change as the engine would sort its own.
    #[doc(hidden)]
    pub fn categorize(&self, before: &str, after: &str) -> Category {
        let (sentence, edit) = (
            Sentence::new(before),
            Edit::new(Span::new(0, before.len()), after),
        );
        explain(
            &Difference::new(&sentence, &edit),
            &self.tagger.decoder.vocabulary.lexicon,
        )
        .0
    }

    /// The suggestions for a text.
    ///
    /// # Errors
    /// If the text is too long, or a protected span is not a part of it.
    pub fn check(&self, text: &str, options: &Options) -> Result<Vec<Suggestion>, CheckError> {
        let mut first = Check::new(text.to_owned(), options.clone())?;
        let others = first.share(&self.tagger, self.threads.get());
        if others.is_empty() {
            return Ok(self.finish(first));
        }
        let mut suggestions = thread::scope(|scope| {
            let threads: Vec<_> = others
                .into_iter()
                .map(|check| scope.spawn(|| self.finish(check)))
                .collect();
            let mut all = self.finish(first);
            for thread in threads {
                all.extend(
                    thread
                        .join()
                        .unwrap_or_else(|cause| panic::resume_unwind(cause)),
                );
            }
            all
        });
        suggestions.sort_by_key(|suggestion| suggestion.start);
        Ok(suggestions)
    }

    fn finish(&self, mut check: Check) -> Vec<Suggestion> {
        loop {
            if let Some(suggestions) = self.step(&mut check) {
                return suggestions;
            }
        }
    }

    /// Runs one batch, for a caller that has other work between them.
    #[doc(hidden)]
    pub fn step(&self, check: &mut Check) -> Option<Vec<Suggestion>> {
        if let Some(request) = check.request(&self.tagger, BATCH_SUBWORDS) {
            let hidden = self.encoder.forward(&request.batch);
            check.supply(&self.tagger, request, &hidden);
        }
        check.finish()
    }
}

/// With the default options. A text over [`crate::MAX_TEXT_BYTES`] gets no edits.
impl Corrector for Checker {
    fn edits(&self, text: &str) -> Vec<Edit> {
        let suggestions = self.check(text, &Options::default()).unwrap_or_default();
        suggestions.iter().filter_map(Suggestion::edit).collect()
    }
}
