//! Choosing among the threads' results.

use super::Report;

/// What even the lowest score counts for, in hundredths of a pawn.
const LEAST_VOTE: i32 = 8;

/// The main thread's report, with the line of a helper if the threads prefer its move. Each votes
/// for its own, with more weight the deeper it has searched and the higher it scores.
pub(super) fn elect(main: Report, helpers: Vec<Report>) -> Report {
    let voters: Vec<&Report> =
        [&main].into_iter().chain(&helpers).filter(|report| report.depth > 0).collect();
    let scores = || voters.iter().filter_map(|report| report.score());
    // A proved result is no matter of opinion, and the main thread will come to it.
    let Some(lowest) = scores().min().filter(|_| !scores().any(|score| score.is_decisive())) else {
        return main;
    };
    let weight = |report: &Report| {
        report.score().map_or(0, |score| (score - lowest + LEAST_VOTE) * report.depth as i32)
    };
    let votes = |report: &Report| {
        let agreeing = voters.iter().filter(|other| other.best_move() == report.best_move());
        agreeing.map(|other| weight(other)).sum::<i32>()
    };
    match helpers.iter().max_by_key(|helper| (votes(helper), weight(helper))) {
        Some(helper) if votes(helper) > votes(&main) => {
            Report { depth: helper.depth, lines: helper.lines.clone(), ..main }
        }
        _ => main,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Line;
    use crate::{Move, Score, Square};

    fn report(file: u8, depth: u32, score: Score) -> Report {
        let moves = vec![Move::new(Square::new(file, 0), Square::new(file, 1))];
        let lines = vec![Line { moves, score, is_lower_bound: false, is_draw: false }];
        Report { depth, lines, ..Report::default() }
    }

    #[test]
    fn depth_score_and_numbers_win_but_nothing_outvotes_a_mate() {
        let at = |file, depth, score| report(file, depth, Score::estimate(score));
        assert_eq!(elect(at(0, 10, 20), vec![at(1, 11, 20)]), at(1, 11, 20));
        assert_eq!(elect(at(0, 10, 20), vec![at(1, 10, 20)]), at(0, 10, 20));
        assert_eq!(elect(at(0, 10, 20), vec![at(1, 9, 60)]), at(1, 9, 60));
        assert_eq!(elect(at(0, 12, 20), vec![at(1, 10, 20), at(1, 9, 20)]), at(1, 10, 20));
        assert_eq!(elect(at(0, 10, 20), vec![at(1, 0, 900), Report::default()]), at(0, 10, 20));
        let mated = report(0, 10, -Score::mate_in(4));
        assert_eq!(elect(mated.clone(), vec![at(1, 9, 20)]), mated);
    }
}
