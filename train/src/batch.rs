//! The inputs that the samples of one step switch on.

use fastrand::Rng;
use liangyi_core::network::InputTable;
use rayon::prelude::*;

use crate::sample::Sample;
use crate::slab::Rows;

/// One thread lists the inputs of this many samples at a time.
const PART: usize = 512;

/// A sample, ready to go through the slabs.
pub(super) struct Active<'a> {
    /// For the mover, and for the other.
    pub inputs: [&'a [u16]; 2],
    pub output_bucket: usize,
}

pub(super) struct Batch {
    parts: Vec<Part>,
    /// Every input that some sample has. Only their weights are worked out, and only they learn.
    pub inputs: Vec<usize>,
}

struct Part {
    inputs: Vec<u16>,
    /// For each sample, how many inputs each side has, and the output bucket.
    samples: Vec<(usize, usize)>,
    is_on: Vec<bool>,
}

impl Batch {
    /// With a `seed`, each sample is mirrored or not at random.
    pub fn new(samples: &[&Sample], table: &InputTable, rows: &Rows, seed: Option<u64>) -> Self {
        let list = |(number, samples): (usize, &[&Sample])| {
            let random = seed.map(|seed| Rng::with_seed(seed ^ number as u64).fork());
            Part::new(samples, table, rows, random)
        };
        let parts: Vec<Part> = samples.par_chunks(PART).enumerate().map(list).collect();
        let is_on = |&input: &usize| parts.iter().any(|part| part.is_on[input]);
        Self { inputs: (0..rows.sources.len()).filter(is_on).collect(), parts }
    }

    #[inline(always)]
    pub fn samples(&self) -> impl Iterator<Item = Active<'_>> {
        self.parts.iter().flat_map(|part| {
            part.samples.iter().scan(part.inputs.as_slice(), |rest, &(count, output_bucket)| {
                let inputs = [rest.split_off(..count)?, rest.split_off(..count)?];
                Some(Active { inputs, output_bucket })
            })
        })
    }
}

impl Part {
    fn new(samples: &[&Sample], table: &InputTable, rows: &Rows, mut random: Option<Rng>) -> Self {
        // Copied first, so that the processor waits for many of them at once.
        let samples: Vec<Sample> = samples.iter().map(|&sample| sample.clone()).collect();
        let mut inputs = Vec::<u16>::with_capacity(160 * PART);
        let list = |sample: &Sample| {
            let (before, is_mirrored) = (inputs.len(), random.as_mut().is_some_and(Rng::bool));
            for viewer in 0..2 {
                sample.list_inputs(viewer, is_mirrored, (table, rows.first_threat), &mut inputs);
            }
            ((inputs.len() - before) / 2, sample.output_bucket())
        };
        let samples = samples.iter().map(list).collect();
        let mut is_on = vec![false; rows.sources.len()];
        inputs.iter().for_each(|&input| is_on[usize::from(input)] = true);
        Self { inputs, samples, is_on }
    }
}
