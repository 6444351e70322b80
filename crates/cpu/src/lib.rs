//! The network's forward pass on the CPU, in integer SIMD.
//!
//! [`Embeddings`] turn subwords into a [`Batch`], the [`Encoder`] runs its layers over it, and
//! the [`Heads`] read the result. Nearly all the time goes to the product of a [`Matrix`], which
//! keeps weights in 7 bits and rounds each input row to 8.
//!
//! Values are row-major `f32` slices, a row for each subword. No row's result depends on the rest
//! of its batch, or on which instruction set ran it.

mod attention;
mod copy;
mod embeddings;
mod encoder;
mod heads;
mod kernel;
pub mod math;
mod matrix;
mod nibbles;
mod rotation;
mod rounding;
mod vectors;

pub use embeddings::{Embeddings, Subword};
pub use encoder::{Batch, Encoder, Layer};
pub use heads::{Classifier, Heads, WordHead};
pub use kernel::Kernel;
pub use math::Norm;
pub use matrix::Matrix;
pub use nibbles::Nibbles;
