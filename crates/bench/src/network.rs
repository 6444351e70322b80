//! The part of a check that ONNX Runtime is given too: from subwords to hidden states.

use emend_cpu::{Embeddings, Encoder, Subword};
use emend_model::{Model, Sentence, Vocabulary};

pub struct Network {
    vocabulary: Vocabulary,
    embeddings: Embeddings,
    encoder: Encoder,
}

impl Network {
    pub fn new(mut model: Model) -> Self {
        Self {
            encoder: model.weights.take_encoder(),
            embeddings: model.weights.into_embeddings(),
            vocabulary: model.vocabulary,
        }
    }

    pub fn subwords(&self, sentence: &str) -> Vec<Subword> {
        let tokens = self.vocabulary.encode(&Sentence::new(sentence));
        self.vocabulary.input(&tokens).subwords
    }

    pub fn encode(&self, sentences: &[Vec<Subword>]) -> Vec<f32> {
        let batch = self.embeddings.embed(sentences.iter().map(Vec::as_slice));
        self.encoder.forward(&batch)
    }
}
