//! What changes from step to step, and its checkpoint.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use burn::optim::{AdamWConfig, AdamWState, AdaptiveMomentumState, Optimizer};
use burn::tensor::{Device, Tensor};
use emend_model::{Floats, Origin, Parameter, Precision, read_floats, write_floats};
use emend_network::{Parameters, download, upload};
use rayon::prelude::*;

use crate::recipe::Training;

const STEP: &str = "step";

/// Gradients are scaled down to this length.
const LONGEST_GRADIENT: f32 = 1.0;

/// Matrices by name: the parameters, and AdamW's two moments of each.
pub struct Checkpoint {
    pub step: usize,
    pub parameters: BTreeMap<String, Floats>,
    moments: [BTreeMap<String, Floats>; 2],
}

impl Checkpoint {
    const PREFIXES: [&str; 3] = ["parameter/", "mean/", "variance/"];

    pub fn first(parameters: &BTreeMap<String, Floats>) -> Self {
        let mut zeros = parameters.clone();
        zeros
            .values_mut()
            .for_each(|floats| floats.values.fill(0.0));
        Self {
            step: 0,
            parameters: parameters.clone(),
            moments: [zeros.clone(), zeros],
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let all = read_floats(bytes).map_err(|cause| anyhow!(cause))?;
        let step = *all
            .get(STEP)
            .and_then(|step| step.values.first())
            .context("it has no step")? as usize;
        let [parameters, mean, variance] = Self::PREFIXES.map(|prefix| {
            let named = all.iter().filter_map(|(name, floats)| {
                Some((name.strip_prefix(prefix)?.to_owned(), floats.clone()))
            });
            named.collect::<BTreeMap<_, _>>()
        });
        Ok(Self {
            step,
            parameters,
            moments: [mean, variance],
        })
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let [mean, variance] = self.moments;
        let groups = Self::PREFIXES
            .into_iter()
            .zip([self.parameters, mean, variance]);
        let named = groups.flat_map(|(prefix, group)| {
            group
                .into_iter()
                .map(move |(name, floats)| (format!("{prefix}{name}"), floats))
        });
        let step = (
            STEP.to_owned(),
            Floats {
                shape: [1, 1],
                values: vec![self.step as f32],
            },
        );
        write_floats(&named.chain([step]).collect(), Precision::Single)
    }
}

/// A checkpoint on the device.
pub struct State {
    pub step: usize,
    pub parameters: Parameters,
    moments: [Parameters; 2],
}

impl State {
    pub fn new(checkpoint: &Checkpoint, device: &Device) -> Self {
        let moments = checkpoint
            .moments
            .each_ref()
            .map(|moment| upload(moment, device));
        Self {
            step: checkpoint.step,
            parameters: upload(&checkpoint.parameters, device),
            moments,
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            step: self.step,
            parameters: download(&self.parameters),
            moments: self.moments.each_ref().map(download),
        }
    }

    /// One step of AdamW, from the gradients of a summed loss, at `pace` times the recipe's rates.
    pub fn update(
        &mut self,
        layout: &[Parameter],
        mut gradients: Parameters,
        recipe: &Training,
        pace: f64,
    ) -> Result<()> {
        // Dividing by a constant, not by the batch's own size, weighs every token the same.
        let subwords = (recipe.batch_subwords.get() * recipe.batches_a_step.get()) as f32;
        let squares = gradients
            .values()
            .map(|gradient| gradient.clone().square().sum());
        let length = Tensor::cat(squares.collect(), 0)
            .sum()
            .into_scalar::<f32>()
            .sqrt()
            / subwords;
        ensure!(
            length.is_finite(),
            "training diverged at step {}; lower the recipe's rates",
            self.step
        );
        let scale = (LONGEST_GRADIENT / length).min(1.0) / subwords;

        let optimizer = AdamWConfig::new()
            .with_beta_2(0.98)
            .with_epsilon(1e-8)
            .with_weight_decay(recipe.weight_decay)
            .build();
        // Tensors are moved out, so that burn may update them in place.
        let taken = layout.iter().filter_map(|parameter| {
            let gradient = gradients.remove(&parameter.name)?;
            let [moment_1, moment_2] = self
                .moments
                .each_mut()
                .map(|moment| moment.remove(&parameter.name));
            let momentum = AdaptiveMomentumState {
                time: self.step,
                moment_1: moment_1?,
                moment_2: moment_2?,
                max_moment_2: None,
            };
            Some((
                parameter,
                self.parameters.remove(&parameter.name)?,
                gradient,
                momentum,
            ))
        });
        let update = |(parameter, values, gradient, momentum): (&Parameter, _, Tensor<2>, _)| {
            let rate = match parameter.origin {
                Origin::Pretrained => recipe.pretrained_rate,
                Origin::LowRank => recipe.low_rank_rate,
                Origin::New => recipe.new_rate,
            };
            (
                parameter.name.clone(),
                optimizer.step(
                    rate * pace,
                    values,
                    gradient.mul_scalar(scale),
                    Some(AdamWState { momentum }),
                ),
            )
        };
        for (name, (values, state)) in taken
            .collect::<Vec<_>>()
            .into_par_iter()
            .map(update)
            .collect::<Vec<_>>()
        {
            let momentum = state.expect("AdamW keeps a state").momentum;
            self.moments[0].insert(name.clone(), momentum.moment_1);
            self.moments[1].insert(name.clone(), momentum.moment_2);
            self.parameters.insert(name, values);
        }
        self.step += 1;
        Ok(())
    }
}
