//! A forfeit that the search shows is one that the arbiter upholds.

use fastrand::Rng;
use liangyi_core::search::{Limits, Report, Settings};
use liangyi_core::{Game, Notation, Prospect, Side};
use liangyi_xiangqi::Xiangqi;

use crate::support::search;

/// Whether `winner` can force a win by the arbiter's rules alone. It shares nothing with the search.
fn forces_win(position: &mut Xiangqi, winner: Side, plies: u32, budget: &mut u32) -> Option<bool> {
    *budget = budget.checked_sub(1)?;
    if let Some(verdict) = position.verdict() {
        return Some(verdict.winner == Some(winner));
    }
    let is_winners_turn = position.side_to_move() == winner;
    let mut moves = position.legal_moves();
    moves.retain(|_| plies > 0);
    moves.sort_by_key(|&mv| !position.gives_check(mv));
    for &mv in &moves {
        position.make(mv);
        let wins = forces_win(position, winner, plies - 1, budget);
        position.unmake();
        if wins? == is_winners_turn {
            return wins;
        }
    }
    Some(!is_winners_turn && !moves.is_empty())
}

/// The winner and the plies, if the score is a forfeit. Its line must end in that very ruling.
fn shown_forfeit(position: &Xiangqi, report: &Report) -> Option<(Side, u32)> {
    let line = report.lines.first()?;
    let Prospect::Forfeit { winning, plies } = line.score.prospect() else { return None };
    let (us, mut end) = (position.side_to_move(), position.clone());
    let winner = if winning { us } else { !us };
    line.moves.iter().for_each(|&mv| _ = end.make(mv));
    assert_eq!(
        end.verdict().and_then(|it| it.winner),
        Some(winner),
        "{}: {line:?}",
        position.fen()
    );
    Some((winner, plies))
}

#[test]
fn checks_and_chases_in_turn_are_no_forfeit() {
    let position = Xiangqi::from_fen("3aka3/4n4/9/9/9/9/9/2C6/6r2/3AK4 b").unwrap();
    let report = search(&position, Limits::depth(22), Settings::default());
    assert!(!report.score().unwrap().is_decisive(), "{report:?}");
}

/// Black's king is about to be mated, so only checks keep Black going.
fn desperate_position(random: &mut Rng) -> Option<Xiangqi> {
    let mut rows: Vec<Vec<char>> =
        ["1111k1111", "111P1P111", "1111P1111"].map(|row| row.chars().collect()).into();
    rows.resize(10, vec!['1'; 9]);
    rows[random.usize(8..10)][random.usize(3..6)] = 'K';
    for piece in random.choice(["r", "rR", "rN", "rRA", "rC", "rnR", "rcRA"])?.chars() {
        let (row, file) =
            if piece == 'A' { (9, 3) } else { (random.usize(3..10), random.usize(..9)) };
        rows[row][file] = piece;
    }
    let board: Vec<String> = rows.iter().map(|row| row.iter().collect()).collect();
    let position = Xiangqi::from_fen(&format!("{} b", board.join("/"))).ok()?;
    position.legal_moves().iter().any(|&mv| position.gives_check(mv)).then_some(position)
}

#[test]
fn no_forfeit_score_survives_a_legal_way_out() {
    let (mut random, mut shown, mut proved) = (Rng::with_seed(1), 0, 0);
    for mut position in (0..150).filter_map(|_| desperate_position(&mut random)) {
        let report = search(&position, Limits::nodes(3_000), Settings::default());
        let Some((winner, plies)) = shown_forfeit(&position, &report) else { continue };
        shown += 1;
        // The proof may hold mates that are a little longer than its forfeits.
        let mut attempts = (plies..plies + 8).step_by(2);
        let proof = attempts.find_map(|plies| {
            match forces_win(&mut position.clone(), winner, plies, &mut 5_000) {
                Some(false) => None,
                proof => Some(proof),
            }
        });
        assert!(proof.is_some(), "there is a way out of {}", position.fen());
        proved += usize::from(proof == Some(Some(true)));

        // Whatever the loser tries, the search goes on to win by the arbiter's ruling.
        while position.verdict().is_none() {
            let report = search(&position, Limits::nodes(20_000), Settings::default());
            shown_forfeit(&position, &report);
            position.make(report.best_move().unwrap());
        }
        assert_eq!(position.verdict().unwrap().winner, Some(winner), "{}", position.fen());
    }
    assert!(shown >= 20 && proved >= 10, "{shown} shown, {proved} proved");
}
