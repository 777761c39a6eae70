//! What a switch is worth in games, by the size of the search.

use liangyi_core::search::Limits;
use serde::Serialize;

use super::{Profile, Provenance, Switch};
use crate::matches::{Elo, Match, Player, Standing};
use crate::state::State;
use crate::{LabError, provenance};

/// The rows take turns of this many games, so that a study that is cut short has some of each.
const GAMES_AT_A_TIME: usize = 100;

/// A study of worth that is about to be run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorthStudy {
    /// What is tested.
    pub switch: Switch,
    /// The nodes for a move.
    pub budgets: Vec<u64>,
    /// What else is on.
    pub profiles: Vec<Profile>,
    /// The match that is played for each budget and profile, but for its players and limits.
    pub conditions: Match,
    /// A row ends early once both ends of its interval are within this many Elo of its estimate.
    pub precision: Option<f64>,
}

/// The result of a study of worth.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WorthFindings {
    /// The game.
    pub game: &'static str,
    /// The setting whose Elo is given.
    pub with: String,
    /// The setting that it played against.
    pub without: String,
    /// What the games were played with, in the modern profile.
    pub setup: Provenance,
    /// By profile, and then by budget.
    pub rows: Vec<WorthRow>,
}

/// One match of a study of worth.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct WorthRow {
    /// What else was on.
    pub profile: Profile,
    /// The nodes for a move.
    pub budget: u64,
    /// The results.
    #[serde(flatten)]
    pub standing: Standing,
    /// What they come to.
    #[serde(flatten)]
    pub elo: Elo,
}

impl WorthStudy {
    /// A study of null move in both profiles.
    pub fn new(conditions: Match) -> Self {
        let (budgets, profiles) =
            (vec![250, 1_000, 2_500], vec![Profile::Classical, Profile::Modern]);
        Self { switch: Switch::default(), budgets, profiles, conditions, precision: None }
    }

    /// It is judged only after a whole turn, so that a resumed study ends where an unbroken one does.
    fn is_precise(&self, row: &WorthRow) -> bool {
        let (Elo { elo, elo_low, elo_high }, games) = (row.elo, row.standing.games() as usize);
        let error = (elo - elo_low).max(elo_high - elo);
        games > 0
            && games.is_multiple_of(GAMES_AT_A_TIME)
            && self.precision.is_some_and(|precision| error <= precision)
    }

    /// Runs it, and tells `progress` how many games are done, and how many there are. Stopping the
    /// setup's signals ends it early.
    pub fn run(&self, mut progress: impl FnMut(usize, usize)) -> Result<WorthFindings, LabError> {
        let Match { setup, games: all, seed, .. } = &self.conditions;
        let players = [true, false].map(|is_on| {
            Player::own(
                &self.switch.describe(is_on),
                self.switch.positions[usize::from(is_on)].clone(),
            )
        });
        let mut state =
            State::open(&self.conditions.state, &self.conditions.job("study worth", &players)?)?;
        let mut budgets = self.budgets.clone();
        budgets.sort_unstable();
        budgets.dedup();
        let blank = Standing::default();
        let row = |profile: Profile, budget: u64| WorthRow {
            profile,
            budget,
            standing: blank,
            elo: blank.elo(),
        };
        let mut rows: Vec<WorthRow> = self
            .profiles
            .iter()
            .flat_map(|&profile| budgets.iter().map(move |&it| row(profile, it)))
            .collect();

        for games in (0..*all).step_by(GAMES_AT_A_TIME).chain([*all]) {
            for at in 0..rows.len() {
                if self.is_precise(&rows[at]) {
                    continue;
                }
                let WorthRow { profile, budget, standing: before, .. } = rows[at];
                let planned = |row: &WorthRow| {
                    if self.is_precise(row) { row.standing.games() as usize } else { *all }
                };
                let total = rows.iter().map(planned).sum();
                let others =
                    rows.iter().map(|row| row.standing.games()).sum::<u32>() - before.games();
                let mut plan = Match { players: players.clone(), games, ..self.conditions.clone() };
                plan.setup.limits = Limits::nodes(budget);
                plan.setup.assignments.splice(..0, profile.assignments());
                let label = format!("{profile} {budget}");
                let standing =
                    plan.play_in(&mut state, &label, &setup.signals, &mut |_, now| {
                        progress((others + now.games()) as usize, total);
                        Ok(())
                    })?;
                rows[at] = WorthRow { standing, elo: standing.elo(), ..rows[at] };
            }
            if setup.signals.is_stopped() {
                break;
            }
        }
        rows.retain(|row| row.standing.games() > 0);
        let game = self.conditions.start().game();
        let [with, without] = players.map(|player| player.to_string());
        let openings = provenance::openings(&self.conditions.openings);
        let setup = Provenance::new(&setup.options()?, game, openings, *seed)?;
        Ok(WorthFindings { game: game.name(), with, without, setup, rows })
    }
}
