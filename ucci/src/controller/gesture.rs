//! When to offer or accept a draw, and when to resign.

use liangyi_core::{Prospect, Score};

use super::think::Choice;
use crate::event::{Decision, Gesture};

/// A draw is welcome when this far behind, in hundredths of a pawn.
const WELCOME_DRAW_DEFICIT: i32 = 60;

/// The engine offers a draw only when the rules give one, and resigns only to a mate that it sees.
pub(super) fn decide(
    choice: Choice,
    draw_offered: bool,
    may_resign: bool,
    contempt: i32,
) -> Decision {
    let draw = Score::DRAW - contempt;
    let welcomes_draw = choice.score == draw || choice.score <= draw - WELCOME_DRAW_DEFICIT;
    let is_mated = matches!(choice.score.prospect(), Prospect::Mate { winning: false, .. });
    let gesture = if (choice.draws && choice.score <= draw) || (draw_offered && welcomes_draw) {
        Some(Gesture::Draw)
    } else {
        (may_resign && is_mated).then_some(Gesture::Resign)
    };
    Decision { best_move: choice.best_move, ponder_move: choice.ponder_move, gesture }
}
