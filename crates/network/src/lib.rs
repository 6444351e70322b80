//! The network in burn: one definition for training and for WebGPU.
//!
//! A [`Network`] holds the frozen matrices and the trained [`Parameters`] on a device, under the
//! names that the model folder uses. [`Network::forward`] runs the encoder's layers. With the
//! `train` feature, `Tagger` adds the embeddings, the heads and the loss.

mod encoder;
#[cfg(feature = "train")]
mod fast;
#[cfg(feature = "train")]
mod floats;
#[cfg(feature = "train")]
mod tagger;
mod tensors;

pub use encoder::Network;
#[cfg(feature = "train")]
pub use tagger::{Arithmetic, Example, Logits, LossWeights, Replacement, Tagger};
pub use tensors::{Parameters, download, upload};
