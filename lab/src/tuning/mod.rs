//! Tuning the search's margins by SPSA, in games between two settings of them.

mod spsa;

use std::collections::BTreeSet;

use liangyi_core::search::{Margins, Memory, Signals};
use liangyi_engine::Options;
use liangyi_records::{GameKind, Playable, Position, with_game};
use serde::{Deserialize, Serialize};

use self::spsa::{Parameter, Spsa};
use crate::matches::{Match, Openings, Player};
use crate::state::State;
use crate::{Assignment, LabError, parallel};

/// A margin is perturbed by this part of its first value, or of its range if that is more.
const PART_OF_VALUE: f64 = 0.25;
const PART_OF_RANGE: f64 = 0.01;
/// Less than this would often be rounded away.
const LEAST_PERTURBATION: f64 = 0.7;
/// With the usual rate, luck alone moves a margin by about this part of its perturbation.
const DRIFT: f64 = 0.35;

/// A tuning that is about to be run. Margins change with the search, so their names are not promised.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// Margins, beginnings of their names, or `all`. `NAME=STEP` says how far to perturb them.
    pub names: Vec<String>,
    /// How the games are played, and how many, but not by whom.
    pub conditions: Match,
    /// How many pairs of games are played between two steps. It bounds the jobs.
    pub batch: usize,
    /// The part of its perturbation that a margin moves for each game won, at the end of the run.
    /// The default is smaller the more games there are.
    pub rate: Option<f64>,
}

/// Where a tuning has got to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tuned {
    /// The games that it has learned from.
    pub games: usize,
    /// The margins.
    pub margins: Vec<TunedMargin>,
}

/// Where a margin has got to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TunedMargin {
    /// Its name, which is also that of an option.
    pub name: &'static str,
    /// Its value before.
    pub start: i32,
    /// Its value now.
    pub value: i32,
}

/// What is kept of a pair of games.
#[derive(Deserialize, Serialize)]
struct Trial {
    seed: u64,
    half_points: usize,
}

/// Each margin's name, with its value in a game under these options.
pub fn margins(game: GameKind, options: &Options) -> Vec<(&'static str, i32)> {
    fn of<G: Playable>(_: &G, options: &Options) -> Margins {
        options.settings().margins_of::<G>()
    }
    let mut margins = with_game!(&Position::start(game), |start| of(start, options));
    Margins::RANGES.iter().map(|range| range.0).zip(margins.values_mut().map(|it| *it)).collect()
}

impl Tuning {
    /// A tuning with every default.
    pub fn new(names: Vec<String>, conditions: Match) -> Self {
        Self { names, conditions, batch: 16, rate: None }
    }

    /// Runs it, and tells `progress` of each step. With states of other seeds, the result is the
    /// mean of all the runs, weighted by their games.
    pub fn run(
        &self,
        signals: &Signals,
        mut progress: impl FnMut(&Tuned),
    ) -> Result<Tuned, LabError> {
        let (names, start) = self.start()?;
        let mut job = self.conditions.job("tune", &[Player::own("self", Vec::new())])?;
        let schedule = format!("{} pairs by {} at {}", start.trials, self.batch, start.rate);
        job.extend([("margins".into(), self.names.join(" ")), ("schedule".into(), schedule)]);
        let mut state = State::open(&self.conditions.state, &job)?;
        let result = |runs: &[(usize, Spsa)]| combine(&names, &start, runs);

        let mut own = (0, start.clone());
        while replay(&mut own, self.batch, &state)? && !signals.is_stopped() {
            progress(&result(std::slice::from_ref(&own)));
            self.play_batch(&names, &own, &mut state, signals)?;
        }
        let seeds: BTreeSet<u64> = state.all::<Trial>("pair ")?.iter().map(|it| it.seed).collect();
        let run = |seed: u64| {
            let mut run = (0, Spsa { seed, ..start.clone() });
            replay(&mut run, self.batch, &state).map(|_| run)
        };
        Ok(result(&seeds.into_iter().map(run).collect::<Result<Vec<(usize, Spsa)>, LabError>>()?))
    }

    fn start(&self) -> Result<(Vec<&'static str>, Spsa), LabError> {
        let all = margins(self.conditions.start().game(), &self.conditions.setup.options()?);
        let (mut names, mut parameters) = (Vec::<&str>::new(), Vec::<Parameter>::new());
        for text in &self.names {
            let (asked, step) = parse_name(text)?;
            let is_exact = all.iter().any(|margin| margin.0 == asked);
            let fits = |name: &str| {
                asked == "all" || name == asked || (!is_exact && name.starts_with(&asked))
            };
            if !all.iter().any(|margin| fits(margin.0)) {
                let advice = "`liangyi tune --list` names them";
                return Err(LabError::refused(format!("there is no margin '{asked}'; {advice}")));
            }
            for (&(name, value), (_, range)) in all.iter().zip(Margins::RANGES) {
                let [value, least, most] = [value, *range.start(), *range.end()].map(f64::from);
                let usual = (PART_OF_VALUE * value).max(PART_OF_RANGE * (most - least));
                if fits(name) && !names.contains(&name) {
                    let perturbation = step.unwrap_or(usual.max(LEAST_PERTURBATION));
                    names.push(name);
                    parameters.push(Parameter { value, least, most, perturbation });
                }
            }
        }
        let trials = self.conditions.games.div_ceil(2).max(1);
        let rate = self.rate.unwrap_or(DRIFT / (trials as f64).sqrt());
        Ok((names, Spsa { parameters, seed: self.conditions.seed, trials, rate }))
    }

    fn play_batch(
        &self,
        names: &[&str],
        (done, spsa): &(usize, Spsa),
        state: &mut State,
        signals: &Signals,
    ) -> Result<(), LabError> {
        let mut trials = Vec::<usize>::new();
        for trial in *done..spsa.trials.min(done + self.batch.max(1)) {
            trials.extend(state.get::<Trial>(&key(spsa.seed, trial))?.is_none().then_some(trial));
        }
        let Match { game, openings, seed, setup, .. } = &self.conditions;
        let openings = Openings::new(*game, openings, *seed);
        let work = |index: usize, memory: &mut Memory| {
            let players = spsa.players(trials[index]).map(|values| {
                let assign = |(name, value): (&&str, f64)| Assignment::new(name, value.round());
                Player::own("self", names.iter().zip(values).map(assign).collect())
            });
            let pair = Match {
                players,
                openings: Vec::new(),
                game: self.conditions.start().game(),
                ..self.conditions.clone()
            };
            pair.play_pair(&openings, trials[index], memory, signals)
        };
        let jobs = setup.jobs(setup.options()?.settings().threads);
        parallel::as_finished(jobs, trials.len(), work, |index, half_points| {
            let Some(half_points) = half_points else { return Ok(()) };
            state.add(key(*seed, trials[index]), &Trial { seed: *seed, half_points })
        })
    }
}

fn key(seed: u64, trial: usize) -> String {
    format!("pair {seed} {trial}")
}

fn parse_name(text: &str) -> Result<(String, Option<f64>), LabError> {
    let (name, step) = text.split_once('=').map_or((text, None), |(name, step)| (name, Some(step)));
    let parse = |step: &str| {
        let number = step.trim().parse().ok().filter(|step: &f64| step.is_finite() && *step > 0.0);
        number.ok_or_else(|| LabError::refused(format!("the step in '{text}' must be above 0")))
    };
    Ok((name.trim().to_ascii_lowercase().replace('-', "_"), step.map(parse).transpose()?))
}

/// Learns from each further batch that `state` has whole. Gives whether there are more to play.
fn replay((done, spsa): &mut (usize, Spsa), batch: usize, state: &State) -> Result<bool, LabError> {
    while *done < spsa.trials {
        let trials = *done..spsa.trials.min(*done + batch.max(1));
        let results = trials.clone().map(|trial| state.get::<Trial>(&key(spsa.seed, trial)));
        let Some(results) = results.collect::<Result<Option<Vec<Trial>>, LabError>>()? else {
            return Ok(true);
        };
        *done = trials.end;
        trials.zip(results).for_each(|(trial, it)| spsa.learn(trial, it.half_points as f64 - 2.0));
    }
    Ok(false)
}

fn combine(names: &[&'static str], start: &Spsa, runs: &[(usize, Spsa)]) -> Tuned {
    let trials: usize = runs.iter().map(|run| run.0).sum();
    let margin = |(at, &name): (usize, &&'static str)| {
        let first = start.parameters[at].value;
        let moved =
            runs.iter().map(|(done, run)| *done as f64 * (run.parameters[at].value - first));
        let value = first + moved.sum::<f64>() / trials.max(1) as f64;
        TunedMargin { name, start: first as i32, value: value.round() as i32 }
    };
    Tuned { games: 2 * trials, margins: names.iter().enumerate().map(margin).collect() }
}
