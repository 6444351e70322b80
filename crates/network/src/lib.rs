//! The network in burn: one definition for training and for WebGPU.
//!
//! A [`Network`] holds the frozen matrices and the trained [`Parameters`] on a device, under the
//! names that the model folder uses. [`Network::forward`] runs the encoder's layers. With the
//! `train` feature, `Tagger` adds the embeddings, the heads and the loss. [`translator`] holds
//! the LSTM encoder-decoder that it is compared with.

mod encoder;
#[cfg(feature = "train")]
mod fast;
#[cfg(feature = "train")]
mod floats;
#[cfg(feature = "train")]
mod tagger;
mod tensors;
pub mod translator;

pub use encoder::Network;
#[cfg(feature = "train")]
pub use tagger::{Example, Logits, LossWeights, Replacement, Tagger};
pub use tensors::{Parameters, download, upload};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    /// burn's own operations, on any device.
    Float,
    /// Integer products and fused operations, on the CPU only.
    #[cfg(feature = "train")]
    Fast,
}
