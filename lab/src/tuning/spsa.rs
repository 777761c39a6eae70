//! Simultaneous perturbation stochastic approximation (SPSA), after Spall.
//!
//! Every parameter is moved up or down at random for one player, and the opposite way for the other.
//! Then all of them take a small step towards the winner's.

use fastrand::Rng;

/// How fast the steps and the perturbations shrink: Spall's exponents.
const STEP_DECAY: f64 = 0.602;
const PERTURBATION_DECAY: f64 = 0.101;
/// The first steps are as small as they would be after this part of the run.
const STABILITY: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Parameter {
    pub value: f64,
    pub least: f64,
    pub most: f64,
    /// How far it is moved each way, at the end of the run.
    pub perturbation: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Spsa {
    pub parameters: Vec<Parameter>,
    pub seed: u64,
    /// How many trials there are in all.
    pub trials: usize,
    /// The part of its perturbation that a parameter moves for a lead of 1, at the end of the run.
    pub rate: f64,
}

impl Spsa {
    /// How far each parameter is moved for the first player of a trial.
    fn perturbations(&self, trial: usize) -> impl Iterator<Item = f64> + use<> {
        let mut random = Rng::with_seed(Rng::with_seed(!self.seed).u64(..) ^ trial as u64).fork();
        let size = (self.trials as f64 / (trial + 1) as f64).powf(PERTURBATION_DECAY);
        let signed =
            move |it: Parameter| it.perturbation * if random.bool() { size } else { -size };
        self.parameters.clone().into_iter().map(signed)
    }

    /// The parameters of a trial's two players.
    pub fn players(&self, trial: usize) -> [Vec<f64>; 2] {
        [1.0, -1.0].map(|sign| {
            let moved = self.parameters.iter().zip(self.perturbations(trial));
            moved.map(|(it, by)| (it.value + sign * by).clamp(it.least, it.most)).collect()
        })
    }

    /// Learns from a trial in which the first player won `lead` more games than the second.
    pub fn learn(&mut self, trial: usize, lead: f64) {
        let (all, stability) = (self.trials as f64, STABILITY * self.trials as f64);
        let gain =
            self.rate * ((stability + all) / (stability + (trial + 1) as f64)).powf(STEP_DECAY);
        let perturbations = self.perturbations(trial);
        for (it, by) in self.parameters.iter_mut().zip(perturbations) {
            it.value =
                (it.value + gain * it.perturbation.powi(2) * lead / by).clamp(it.least, it.most);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_optimum_is_found_from_wins_and_losses_alone() {
        let optimum = [70.0, -30.0, 100.0];
        // The last is best beyond its bound.
        let parameter = |value, most| Parameter { value, least: -100.0, most, perturbation: 12.0 };
        let parameters = vec![parameter(20.0, 200.0), parameter(10.0, 200.0), parameter(0.0, 50.0)];
        let mut spsa = Spsa { parameters, seed: 1, trials: 30_000, rate: 0.002 };
        let elo = |values: &Vec<f64>| -> f64 {
            values.iter().zip(optimum).map(|(value, best)| -(value - best).powi(2) / 40.0).sum()
        };
        let mut random = Rng::with_seed(2);
        for trial in 0..spsa.trials {
            let [first, second] = spsa.players(trial).each_ref().map(elo);
            let chance = 1.0 / (1.0 + 10f64.powf((second - first) / 400.0));
            spsa.learn(trial, (0..2).map(|_| if random.f64() < chance { 1.0 } else { -1.0 }).sum());
        }
        for (parameter, best) in spsa.parameters.iter().zip([70.0, -30.0, 50.0]) {
            assert!((parameter.value - best).abs() < 8.0, "{:?}", spsa.parameters);
        }
    }
}
