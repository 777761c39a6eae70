//! Fitting the win/draw/loss model to games of a real length.

use liangyi_core::model::{Model, Odds};
use liangyi_core::{Game, Side};
use liangyi_records::{GameRecord, Outcome, with_game};

use crate::LabError;
use crate::calibration::ScoreStatistics;

/// Fewer games than this say too little about four numbers.
const LEAST_GAMES: usize = 50;

/// The scores and results of some games, which a model's [`Odds`] can be fitted to.
#[derive(Default)]
pub struct OddsSample {
    statistics: ScoreStatistics,
    games: usize,
}

impl OddsSample {
    /// Counts a finished game's moves whose comments begin with the mover's score in pawns and the
    /// depth, as in `+0.35/12`. A match writes them so.
    pub fn add(&mut self, record: &GameRecord) {
        let winner: Option<Side> = match record.outcome {
            Outcome::Win(side) => Some(side),
            Outcome::Draw => None,
            Outcome::Unknown => return,
        };
        let mut has_scores = false;
        with_game!(&mut record.start.clone(), |position| {
            for step in &record.moves {
                let pawns = step.comment.split_once('/').and_then(|it| it.0.parse::<f32>().ok());
                if let Some(pawns) = pawns {
                    let (pieces, mover) =
                        (position.mailbox().pieces().count(), position.side_to_move());
                    let score = (100.0 * pawns).round().clamp(-30_000.0, 30_000.0) as i16;
                    self.statistics.add_result(score, pieces, winner.map(|side| side == mover));
                    has_scores = true;
                }
                step.play(position);
            }
        });
        self.games += usize::from(has_scores);
    }

    /// How many games have been counted.
    pub fn games(&self) -> usize {
        self.games
    }

    /// The odds that make those results likeliest.
    pub fn odds(&self) -> Result<Odds, LabError> {
        if self.games < LEAST_GAMES {
            return Err(LabError::refused(format!(
                "it takes {LEAST_GAMES} finished games with scores such as {{+0.35/12}}, and there are {}",
                self.games
            )));
        }
        Ok(self.statistics.odds(1.0))
    }

    /// The model, with those odds in place of its own.
    pub fn calibrate(&self, model: Model) -> Result<Model, LabError> {
        Ok(model.with_odds(self.odds()?))
    }
}
