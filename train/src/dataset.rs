//! A data set that stays on the disk: only a window of its samples is in memory at a time.

use std::sync::Arc;

use fastrand::Rng;
use liangyi_records::Playable;
use rayon::prelude::*;

use crate::LabError;
use crate::corpus::{Corpus, Location};
use crate::labels::{ExactLabels, Labeller};

/// The samples that are shuffled together. They come from so many games that few of a batch share one.
const WINDOW: usize = 1 << 20;
/// The targets of a game share their errors, and a run of steps that all push the same wrong way
/// goes far. So a shuffled epoch sweeps the games this many times, taking a part of each.
const SWEEPS: usize = 8;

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

#[derive(Clone)]
struct Game {
    location: Location,
    exact: Arc<ExactLabels>,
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
    window: usize,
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
            corpus.with_game(location, |record| {
                let (exact, mut quiet) = (labeller.probe(record)?, 0);
                labeller.label(record, &exact, |_, _| quiet += 1).map(|()| (exact, quiet))
            })
        };
        let counts: Vec<Result<_, LabError>> = locations.par_iter().map(count).collect();
        let empty = Self { corpus, labeller, thinning, window: WINDOW, games: Vec::new() };
        let (mut sets, mut earlier) = ([empty.clone(), empty], 0);
        for (&location, count) in locations.iter().zip(counts) {
            let (exact, quiet): (ExactLabels, u64) = count?;
            let numbers = earlier + 1..earlier + 1 + quiet;
            let samples =
                numbers.clone().filter(|&number| is_picked(number, thinning)).count() as u32;
            if samples > 0 {
                sets[usize::from(location.is_held_out)].games.push(Game {
                    location,
                    exact: Arc::new(exact),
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
        (sweep, sweeps): (usize, usize),
        mut sample: impl FnMut(&G, f32) -> S,
    ) -> Result<Vec<S>, LabError> {
        let mut samples = Vec::with_capacity((game.samples as usize).div_ceil(sweeps));
        let (mut number, mut turn) = (game.earlier, game.earlier as usize);
        self.corpus.with_game(game.location, |record| {
            self.labeller.label(record, &game.exact, |position, target| {
                number += 1;
                if is_picked(number, self.thinning) {
                    turn += 1;
                    if turn % sweeps == sweep {
                        samples.push(sample(position, target));
                    }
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
        let (mut random, window) = (seed.map(Rng::with_seed), self.dataset.window);
        let sweeps = if seed.is_some() { self.len().div_ceil(window).min(SWEEPS) } else { 1 };
        Box::new((0..sweeps).flat_map(move |sweep| {
            let mut games = self.dataset.games.clone();
            random.iter_mut().for_each(|random| random.shuffle(&mut games));
            let runs: Vec<Vec<Game>> = runs(&games, window * sweeps).map(Vec::from).collect();
            let load =
                move |game: &Game| self.dataset.samples_of(game, (sweep, sweeps), (self.sampler)());
            runs.into_iter().map(move |games| games.par_iter().map(load).collect())
        }))
    }
}

#[cfg(test)]
mod tests {
    use liangyi_core::Notation;
    use liangyi_core::search::Signals;
    use liangyi_records::GameKind;
    use liangyi_xiangqi::Xiangqi;

    use super::*;
    use crate::SelfPlay;
    use crate::labels::Blend;

    #[test]
    fn an_epoch_takes_each_sample_once_and_few_of_a_game_together() {
        let folder = tempfile::tempdir().unwrap();
        let mut games = SelfPlay::new(GameKind::Xiangqi, folder.path().into());
        games.games = Some(12);
        games.run(&Signals::default(), |_| ()).unwrap();
        let corpus = Corpus::find(&[games.folder], None).unwrap();
        let (locations, _) = corpus.survey::<Xiangqi>(1).unwrap();
        let blend = Blend { hindsight: 0.5, result: 0.0 };
        let labeller = Labeller::<Xiangqi> { blend, spread: 300.0, tables: None };
        let [training, _] = Dataset::split(&corpus, &locations, labeller, 1).unwrap();
        let training = Dataset { window: 20, ..training };
        let source = training.sampled(|| |it: &Xiangqi, target: f32| (it.fen(), target.to_bits()));

        let [(whole, longest), (swept, longest_part)] = [None, Some(1)].map(|seed| {
            let parts: Vec<_> = source.windows(seed).flat_map(Result::unwrap).collect();
            let mut samples = parts.concat();
            samples.sort();
            (samples, parts.iter().map(Vec::len).max().unwrap())
        });
        assert_eq!((&swept, swept.len()), (&whole, source.len()));
        assert_eq!(longest_part, longest.div_ceil(SWEEPS));
    }
}
