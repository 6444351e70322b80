use std::collections::VecDeque;
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use emend_cpu::Batch;
use emend_model::{Input, Sentence};
use emend_text::{Span, sentences};

use super::{Tagger, windows};
use crate::decode::Candidate;
use crate::draft::Draft;
use crate::preferences::Preferences;
use crate::{Document, MarkupError, Options, Suggestion, guards};

/// The longest text that is checked: several long books.
pub const MAX_TEXT_BYTES: usize = 16 << 20;

/// Why a text could not be checked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    #[error("the text has {0} bytes, over the limit of {MAX_TEXT_BYTES}")]
    TooLong(usize),
    #[error("the protected range {}..{} is not a part of the text", .0.start, .0.end)]
    BadProtectedSpan(Span),
    #[error(transparent)]
    Markup(#[from] MarkupError),
}

/// A check under way.
pub struct Check {
    document: Arc<Document>,
    preferences: Arc<Preferences>,
    waiting: VecDeque<Draft>,
    /// How many requests have not been supplied yet.
    unanswered: usize,
    found: Vec<Suggestion>,
}

/// Run the encoder on the batch, and call [`Check::supply`].
pub struct Request {
    pub batch: Batch,
    drafts: Vec<(Draft, Input)>,
}

impl Check {
    pub fn new(text: String, options: Options) -> Result<Self, CheckError> {
        let document = Document::new(text, options.syntax)?;
        if let Some(span) = options
            .protected
            .iter()
            .find(|span| document.source().get(span.range()).is_none())
        {
            return Err(CheckError::BadProtectedSpan(*span));
        }
        let text = document.prose();
        let preferences = Preferences::new(options, text);
        let is_protected = |span| preferences.protects_all(span);
        let mut open = sentences(text);
        open.retain(|span| !document.source_span(*span).is_some_and(is_protected));
        // A GPU pads a batch to its longest sentence, and threads get even shares this way.
        open.sort_by_key(|span| span.range().len());
        Ok(Self {
            waiting: open
                .into_iter()
                .map(|span| Draft::new(span.slice(text), span.start))
                .collect(),
            preferences: Arc::new(preferences),
            document: Arc::new(document),
            unanswered: 0,
            found: Vec::new(),
        })
    }

    /// Deals the sentences out among at most `hands` checks, and returns all but this one.
    pub(crate) fn share(&mut self, tagger: &Tagger, hands: usize) -> Vec<Self> {
        let mut drafts = Vec::new();
        for draft in self.waiting.drain(..) {
            // It may be the whole text, which would leave all the work to one hand.
            let windows = draft.is_run_on().then(|| {
                let sentence = Sentence::new(draft.text());
                let sizes = sizes_of(&tagger.decoder.vocabulary.encode(&sentence));
                windows_on(tagger, &draft, &sentence, &sizes)
            });
            drafts.extend(windows.flatten().unwrap_or_else(|| vec![draft]));
        }
        let hands = hands.min(drafts.len()).max(1);
        let empty = || Self {
            document: Arc::clone(&self.document),
            preferences: Arc::clone(&self.preferences),
            waiting: VecDeque::new(),
            unanswered: 0,
            found: Vec::new(),
        };
        let mut checks: Vec<_> = (0..hands).map(|_| empty()).collect();
        for (index, draft) in drafts.into_iter().enumerate() {
            checks[index % hands].waiting.push_back(draft);
        }
        *self = checks.swap_remove(0);
        checks
    }

    /// Does all that needs no encoder, until a batch has `size` subwords. Several requests may be
    /// out at once, and answering one may give rise to more.
    pub fn request(&mut self, tagger: &Tagger, size: usize) -> Option<Request> {
        let (mut drafts, mut subwords) = (Vec::new(), 0);
        while subwords < size
            && let Some(draft) = self.waiting.pop_front()
        {
            let cached = tagger.cache().get(draft.text());
            if let Some(candidates) = cached {
                self.revise(tagger, draft, &candidates);
            } else if let Some(input) = self.prepare(tagger, &draft) {
                subwords += input.subwords.len();
                drafts.push((draft, input));
            }
        }
        if drafts.is_empty() {
            return None;
        }
        self.unanswered += 1;
        let batch = tagger
            .embeddings
            .embed(drafts.iter().map(|(_, input)| input.subwords.as_slice()));
        Some(Request { batch, drafts })
    }

    /// The suggestions, once nothing is left to do.
    pub fn finish(&mut self) -> Option<Vec<Suggestion>> {
        (self.waiting.is_empty() && self.unanswered == 0).then(|| {
            self.found.sort_by_key(|suggestion| suggestion.start);
            let mut found = self.document.restore([(0, mem::take(&mut self.found))]);
            // A suggestion may have grown over markup on its way back.
            found.retain(|suggestion| !self.preferences.protects_any(suggestion.span()));
            found
        })
    }

    /// Takes a row of hidden state for each row of the request's batch.
    pub fn supply(&mut self, tagger: &Tagger, request: Request, mut hidden: &[f32]) {
        assert_eq!(hidden.len(), request.batch.values.len());
        self.unanswered -= 1;
        let width = tagger.architecture.width;
        for (draft, input) in request.drafts {
            let rows;
            (rows, hidden) = hidden.split_at(input.subwords.len() * width);
            let anchored = input
                .anchors
                .iter()
                .flat_map(|anchor| &rows[anchor * width..][..width]);
            let states: Vec<f32> = anchored.copied().collect();
            let candidates: Arc<[_]> = tagger
                .decoder
                .candidates(&Sentence::new(draft.text()), &states)
                .into();
            if fits_whole(tagger, input.subwords.len() - MARKERS) {
                tagger.cache().insert(draft.text(), Arc::clone(&candidates));
            }
            self.revise(tagger, draft, &candidates);
        }
    }

    /// The network's input for a draft, unless it has been dealt with in another way.
    fn prepare(&mut self, tagger: &Tagger, draft: &Draft) -> Option<Input> {
        let vocabulary = &tagger.decoder.vocabulary;
        let sentence = Sentence::new(draft.text());
        let tokens = vocabulary.encode(&sentence);
        let sizes = sizes_of(&tokens);
        if let Some(windows) = windows_on(tagger, draft, &sentence, &sizes) {
            for window in windows {
                self.waiting.push_front(window);
            }
            None
        } else if sizes.iter().sum::<usize>() + MARKERS > tagger.architecture.positions
            || !guards::is_english(&sentence, &vocabulary.lexicon)
        {
            self.found.extend(draft.suggestions());
            None
        } else {
            Some(vocabulary.input(&tokens))
        }
    }

    fn revise(&mut self, tagger: &Tagger, mut draft: Draft, candidates: &[Candidate]) {
        let proposals = self.preferences.proposals(tagger, draft.text(), candidates);
        let is_protected = |span| {
            let in_source = self.document.source_span(span);
            in_source.is_some_and(|span| self.preferences.protects_any(span))
        };
        if draft.revise(proposals, is_protected) {
            self.waiting.push_front(draft);
        } else {
            self.found.extend(draft.suggestions());
        }
    }
}

/// The subwords that mark a sentence's start and end.
const MARKERS: usize = 2;

/// Only such sentences are cached, or a long one's result would depend on what came before it.
fn fits_whole(tagger: &Tagger, subwords: usize) -> bool {
    subwords <= windows::capacity(tagger.architecture.positions)
}

fn sizes_of<T>(tokens: &[Vec<T>]) -> Vec<usize> {
    tokens.iter().map(Vec::len).collect()
}

/// What is read in place of a sentence that does not fit whole.
fn windows_on(
    tagger: &Tagger,
    draft: &Draft,
    sentence: &Sentence,
    sizes: &[usize],
) -> Option<Vec<Draft>> {
    let span = |tokens: Range<usize>| {
        let (first, last) = (
            &sentence.tokens[tokens.start],
            &sentence.tokens[tokens.end - 1],
        );
        first.span.cover(last.span)
    };
    (draft.is_fresh_sentence() && !fits_whole(tagger, sizes.iter().sum())).then(|| {
        windows::cut(sizes, tagger.architecture.positions)
            .into_iter()
            .map(|window| draft.window(span(window.read), span(window.owned)))
            .collect()
    })
}
