use crate::math::gelu;
use crate::{Matrix, Norm};

/// A perceptron with one hidden layer.
pub struct Classifier {
    pub hidden: Matrix,
    pub output: Matrix,
}

impl Classifier {
    pub fn logits(&self, input: &[f32]) -> Vec<f32> {
        let mut hidden = self.hidden.multiply(input);
        gelu(&mut hidden);
        self.output.multiply(&hidden)
    }
}

/// A masked language model's head: it scores words by their embeddings.
pub struct WordHead {
    pub hidden: Matrix,
    pub norm: Norm,
    pub words: Matrix,
}

impl WordHead {
    pub fn logits(&self, input: &[f32]) -> Vec<f32> {
        let mut hidden = self.hidden.multiply(input);
        gelu(&mut hidden);
        self.norm.apply(&mut hidden);
        self.words.multiply(&hidden)
    }
}

pub struct Heads {
    /// What to do with a token, from its hidden state.
    pub operation: Classifier,
    /// What to put in a gap, from the states on both sides of it.
    pub insertion: Classifier,
    /// What to put in a token's place.
    pub replacement: WordHead,
}
