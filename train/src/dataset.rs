//! A data set that stays on the disk: only a window of its samples is in memory at a time.

use fastrand::Rng;
use liangyi_records::Playable;
use rayon::prelude::*;

use crate::LabError;
use crate::corpus::{Corpus, Location};
use crate::labels::Labeller;

/// The samples that are shuffled together. They come from so many games that few of a batch share one.
const WINDOW: usize = 1 << 20;

/// The samples of some games, game by game.
pub(super) type Window<S> = Vec<Vec<S>>;

/// Where samples come from.
pub(super) trait Source<S> {
    fn len(&self) -> usize;

    /// All the samples, a window at a time. A `seed` shuffles the games.
    fn windows(
        &self,
        seed: Option<u64>,
    ) -> Box<dyn Iterator<Item = Result<Window<S>, LabError>> + '_>;
}

#[derive(Clone, Copy)]
struct Game {
    location: Location,
    /// The quiet positions in the games before it.
    earlier: u64,
    samples: u32,
}

/// Some games of a corpus, of whose quiet positions one in every `thinning` is a sample.
#[derive(Clone)]
pub(super) struct Dataset<'a, G> {
    corpus: &'a Corpus,
    labeller: Labeller<'a, G>,
    thinning: u64,
    games: Vec<Game>,
}

/// The golden ratio spreads the picks evenly, and over both sides.
fn is_picked(number: u64, thinning: u64) -> bool {
    number.wrapping_mul(0x9E37_79B9_7F4A_7C15) <= u64::MAX / thinning
}

impl<'a, G: Playable> Dataset<'a, G> {
    /// The training set, and the validation set from other games.
    pub fn split(
        corpus: &'a Corpus,
        locations: &[Location],
        labeller: Labeller<'a, G>,
        thinning: u64,
    ) -> Result<[Self; 2], LabError> {
        let count = |&location: &Location| {
            let mut quiet = 0;
            corpus
                .with_game(location, |record| labeller.label(record, |_, _| quiet += 1))
                .map(|()| quiet)
        };
        let counts: Vec<Result<u64, LabError>> = locations.par_iter().map(count).collect();
        let empty = Self { corpus, labeller, thinning, games: Vec::new() };
        let (mut sets, mut earlier) = ([empty.clone(), empty], 0);
        for (&location, quiet) in locations.iter().zip(counts) {
            let numbers = earlier + 1..earlier + 1 + quiet?;
            let samples =
                numbers.clone().filter(|&number| is_picked(number, thinning)).count() as u32;
            if samples > 0 {
                sets[usize::from(location.is_held_out)].games.push(Game {
                    location,
                    earlier,
                    samples,
                });
            }
            earlier = numbers.end - 1;
        }
        // Among a few games, none may have a checksum that holds it out.
        let [training, held_out] = &mut sets;
        if held_out.games.is_empty() {
            held_out.games.extend(training.games.pop());
        }
        if sets.iter().any(|set| set.games.is_empty()) {
            Err(LabError::TooLittleData)
        } else {
            Ok(sets)
        }
    }

    /// Its first games, with about this many samples.
    pub fn beginning(&self, samples: usize) -> Self {
        let games = runs(&self.games, samples).next().unwrap_or_default().to_vec();
        Self { games, labeller: self.labeller.clone(), ..*self }
    }

    /// Its positions as samples. Each game gets a new `sampler`.
    pub fn sampled<S, F, M>(&'a self, sampler: F) -> impl Source<S>
    where
        S: Send,
        F: Fn() -> M + Sync,
        M: FnMut(&G, f32) -> S,
    {
        Sampled { dataset: self, sampler }
    }

    fn samples_of<S>(
        &self,
        game: &Game,
        mut sample: impl FnMut(&G, f32) -> S,
    ) -> Result<Vec<S>, LabError> {
        let (mut samples, mut number) = (Vec::with_capacity(game.samples as usize), game.earlier);
        self.corpus.with_game(game.location, |record| {
            self.labeller.label(record, |position, target| {
                number += 1;
                if is_picked(number, self.thinning) {
                    samples.push(sample(position, target));
                }
            })
        })?;
        Ok(samples)
    }
}

/// The games in runs of about so many samples each.
fn runs(games: &[Game], samples: usize) -> std::slice::Chunks<'_, Game> {
    let total: usize = games.iter().map(|game| game.samples as usize).sum();
    games.chunks(games.len().div_ceil(total.div_ceil(samples)))
}

struct Sampled<'a, G, F> {
    dataset: &'a Dataset<'a, G>,
    sampler: F,
}

impl<G: Playable, S: Send, F: Fn() -> M + Sync, M: FnMut(&G, f32) -> S> Source<S>
    for Sampled<'_, G, F>
{
    fn len(&self) -> usize {
        self.dataset.games.iter().map(|game| game.samples as usize).sum()
    }

    fn windows(
        &self,
        seed: Option<u64>,
    ) -> Box<dyn Iterator<Item = Result<Window<S>, LabError>> + '_> {
        let mut games = self.dataset.games.clone();
        seed.into_iter().for_each(|seed| Rng::with_seed(seed).shuffle(&mut games));
        let runs: Vec<Vec<Game>> = runs(&games, WINDOW).map(<[Game]>::to_vec).collect();
        let load = |game: &Game| self.dataset.samples_of(game, (self.sampler)());
        Box::new(runs.into_iter().map(move |games| games.par_iter().map(load).collect()))
    }
}
