//! A check as a step machine, for callers that run the encoder's layers themselves.
//!
//! A [`Check`] hands out a batch and takes back its hidden states, so one engine serves a blocking
//! CPU and an asynchronous GPU, and a stale check can be dropped between batches. This module is
//! for Emend's own crates, and may change in any release.

pub(crate) mod check;
mod tagger;
mod windows;

pub use check::{Check, Request};
pub use tagger::Tagger;
