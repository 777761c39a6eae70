//! How games are played: the arguments that `match`, `tournament` and `tune` share.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use liangyi_core::{MAX_GAME_PLIES, Side};
use liangyi_lab::matches::{Match, Played, Player, TimeControl};
use liangyi_lab::study::Profile;
use liangyi_records::GameKind;
use liangyi_records::epd::Record;

use crate::arguments::{Experiment, StateFiles, Tables};
use crate::positions::Positions;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Conditions {
    /// xiangqi or chess; needed only without --openings [default: xiangqi]
    #[arg(long)]
    game: Option<GameKind>,
    /// The clock, as [MOVES/]SECONDS[+INCREMENT] [default: 2+0.02, if there is no other limit]
    #[arg(long)]
    tc: Option<TimeControl>,
    /// Start from the FEN or EPD lines of this file, instead of from random openings
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Decides which openings are played
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The techniques of this engine: classical has no forward pruning but null move, and no reductions or extensions [default: modern]
    #[arg(long)]
    pub profile: Option<Profile>,
    /// Call a win once both players' scores have been this great for three moves
    #[arg(long, value_name = "CENTIPAWNS", value_parser = clap::value_parser!(u32).range(1..))]
    win_score: Option<u32>,
    /// Call a draw after move 40 once both players' scores have been this small for eight moves
    #[arg(long, value_name = "CENTIPAWNS")]
    draw_score: Option<u32>,
    /// Call a draw after this many plies
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u16).range(1..=MAX_GAME_PLIES as i64))]
    max_plies: u16,
    #[command(flatten)]
    state: StateFiles,
    #[command(flatten)]
    tables: Tables,
    #[command(flatten)]
    pub experiment: Experiment,
}

/// What a match and a tournament have, and a tuning has not.
#[derive(clap::Args)]
pub struct Contest {
    /// Let the players think on each other's time
    #[arg(long)]
    ponder: bool,
    /// Add each game to this file as it ends
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Teach this opening book each game as it ends
    #[arg(long, value_name = "BOOK")]
    learn: Option<PathBuf>,
    /// With no clock, how long an outside engine may take over a move [default: by the limit]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<u64>,
}

impl Conditions {
    /// The match, and the file of openings, which has a last word if some lines were bad.
    pub fn plan(&self, players: [Player; 2]) -> anyhow::Result<(Match, Positions)> {
        let openings =
            Positions::read_if_any(self.openings.as_deref(), self.game, Record::require_ongoing)?;
        let mut plan = Match::new(players, self.game.unwrap_or_default());
        plan.openings = openings.records.iter().map(|record| record.position.clone()).collect();
        plan.setup = self.tables.add_to(self.experiment.setup()?)?;
        plan.setup.assignments.splice(..0, self.profile.unwrap_or(Profile::Modern).assignments());
        (plan.time_control, plan.seed, plan.state) = (self.tc, self.seed, self.state.state.clone());
        (plan.adjudication.win_score, plan.adjudication.draw_score) =
            (self.win_score, self.draw_score);
        plan.adjudication.max_plies = self.max_plies.into();
        Ok((plan, openings))
    }
}

impl Contest {
    /// Also settles how many games there are: those that were `asked` for, or else the `usual` number.
    pub fn add_to(self, plan: &mut Match, asked: Option<u32>, usual: usize) {
        (plan.ponder, plan.timeout) = (self.ponder, self.timeout.map(Duration::from_secs));
        (plan.pgn, plan.learn) = (self.pgn, self.learn);
        plan.games = count_games(asked, usual, plan.distinct_games());
    }
}

/// Unless more are `asked` for, there are only as many games as can be `distinct`.
pub fn count_games(asked: Option<u32>, usual: usize, distinct: Option<usize>) -> usize {
    let distinct = distinct.unwrap_or(usize::MAX);
    let games = asked.map_or(usual.min(distinct), |games| games as usize);
    if games > distinct {
        crate::progress::complain(format!(
            "without a clock the games after number {distinct} may only repeat earlier ones, and the interval is then too narrow"
        ));
    }
    games
}

/// Prints each of the games' warnings once.
#[derive(Default)]
pub struct Warnings(HashSet<String>);

impl Warnings {
    pub fn tell(&mut self, played: &Played, progress: &Progress) {
        for warning in played.warnings.iter().filter(|&warning| self.0.insert(warning.clone())) {
            let _ = progress.print(&mut io::stderr(), format!("liangyi: {warning}"));
        }
    }
}

pub fn describe(played: &Played) -> String {
    let [first, second] = Side::BOTH.map(|side| played.record.player(side).unwrap_or_default());
    let (number, result) = (played.number, played.record.outcome.text());
    format!("game {number}: {first} vs {second}, {result} ({})", played.reason)
}
