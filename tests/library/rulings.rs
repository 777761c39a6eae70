//! How games end, and that the search knows it.

use liangyi_chess::Chess;
use liangyi_core::search::{Limits, Settings, Technique};
use liangyi_core::{Game, Notation, Prospect, Reason, Score, Side, Verdict};
use liangyi_xiangqi::{RuleSet, Rules, Xiangqi};

use crate::support::{after, best_move, search};

/// Red is a rook behind, and has checks for ever.
const PERPETUAL: &str = "4k4/R8/9/9/9/9/9/7rr/9/3K5 w";
const CHECKS: &str = "a8a9 e9e8 a9a8 e8e9 ";
/// Red's rook follows a cannon that nothing protects.
const CHASE: &str = "3k5/9/9/9/c8/9/9/1R7/9/4K4 w";
const CHASES: &str = "b2a2 a5b5 a2b2 b5a5 ";

fn verdict<G: Notation>(fen: &str, moves: &str) -> Option<Verdict> {
    after::<G>(fen, moves).verdict()
}

#[test]
fn chess_endings() {
    let draw = |reason| Some(Verdict::draw(reason));
    let shuffle = "g1f3 g8f6 f3g1 f6g8 ";
    assert_eq!(
        verdict::<Chess>(Chess::START_FEN, "f2f3 e7e5 g2g4 d8h4"),
        Some(Verdict::win(Side::Second, Reason::Checkmate))
    );
    assert_eq!(verdict::<Chess>("7k/5Q2/6K1/8/8/8/8/8 b", ""), draw(Reason::Stalemate));
    assert_eq!(verdict::<Chess>(Chess::START_FEN, shuffle), None);
    assert_eq!(verdict::<Chess>(Chess::START_FEN, &shuffle.repeat(2)), draw(Reason::Repetition));
    // The first occurrence had a right to castle that the others lack.
    assert_eq!(
        verdict::<Chess>("4k3/8/8/8/8/8/8/4K2R w K", &"h1h2 e8d8 h2h1 d8e8 ".repeat(2)),
        None
    );
    assert_eq!(
        verdict::<Chess>("7k/8/6K1/8/8/8/P7/1R6 w - - 99 80", "b1b2"),
        draw(Reason::MoveLimit)
    );
    assert_eq!(verdict::<Chess>("7k/8/6K1/8/8/8/P7/1R6 w - - 99 80", "a2a3"), None);
    assert_eq!(
        verdict::<Chess>("7k/8/6K1/8/8/8/P7/1R6 w - - 99 80", "b1b8"),
        Some(Verdict::win(Side::First, Reason::Checkmate))
    );
    for (pieces, is_dead) in [
        ("8", true),
        ("N7", true),
        ("B7", true),
        ("B1b1B3", true),
        ("Bb6", false),
        ("NN6", false),
        ("Nn6", false),
        ("BN6", false),
        ("P7", false),
    ] {
        assert_eq!(
            verdict::<Chess>(&format!("4k3/8/8/8/8/8/{pieces}/7K w"), ""),
            draw(Reason::DeadMaterial).filter(|_| is_dead),
            "{pieces}"
        );
    }
}

#[test]
fn xiangqi_endings() {
    let black_wins = |reason| Some(Verdict::win(Side::Second, reason));
    assert_eq!(
        verdict::<Xiangqi>("4k4/9/9/9/9/9/9/9/2p1p4/3K5 w", ""),
        black_wins(Reason::Stalemate)
    );
    assert_eq!(
        verdict::<Xiangqi>("3aka3/9/4b4/9/9/9/9/4B4/9/3K5 w", ""),
        Some(Verdict::draw(Reason::DeadMaterial))
    );
    assert_eq!(verdict::<Xiangqi>("3aka3/9/4b4/9/9/9/P8/4B4/9/3K5 w", ""), None);
    assert_eq!(verdict::<Xiangqi>(PERPETUAL, CHECKS), None);
    assert_eq!(
        verdict::<Xiangqi>(PERPETUAL, &CHECKS.repeat(2)),
        black_wins(Reason::PerpetualCheck)
    );
    assert_eq!(verdict::<Xiangqi>(CHASE, &CHASES.repeat(2)), black_wins(Reason::PerpetualChase));
    assert_eq!(
        verdict::<Xiangqi>(Xiangqi::START_FEN, &"b0c2 b9c7 c2b0 c7b9 ".repeat(2)),
        Some(Verdict::draw(Reason::Repetition))
    );
}

#[test]
fn the_no_capture_limit_counts_pawn_moves_but_only_ten_checks() {
    let mut position = after::<Xiangqi>("3k5/9/9/9/9/9/P8/9/9/4K4 w - - 99 70", "a3a4");
    assert_eq!(position.verdict(), Some(Verdict::draw(Reason::MoveLimit)));
    position.set_rules(Rules::new(RuleSet::Computer));
    assert_eq!((position.verdict(), position.plies_to_move_limit()), (None, 20));

    assert_eq!(after::<Xiangqi>(PERPETUAL, &CHECKS.repeat(5)).plies_to_move_limit(), 80);
    assert_eq!(after::<Xiangqi>(PERPETUAL, &CHECKS.repeat(9)).plies_to_move_limit(), 80);
    assert_eq!(
        after::<Xiangqi>(PERPETUAL, &(CHECKS.repeat(9) + "a8a7 i2i3")).plies_to_move_limit(),
        78
    );
}

/// The move would complete the third occurrence, or let the opponent do so. In two of these cases
/// every other move is mated, and is still preferred.
#[test]
fn no_search_is_too_short_to_avoid_a_forfeit() {
    for (fen, moves, forfeit) in [
        (PERPETUAL, format!("{CHECKS} a8a9 e9e8"), "a9a8"),
        (CHASE, format!("{CHASES} b2a2 a5b5"), "a2b2"),
        ("R3k4/9/9/9/9/9/9/7rr/9/3K5 b", "e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9".into(), "a8a9"),
    ] {
        let position = after::<Xiangqi>(fen, &moves);
        for limits in (0..60).map(Limits::nodes).chain((1..8).map(Limits::depth)) {
            for uses_hash_move in [true, false] {
                let mut settings = Settings::default();
                settings.techniques = settings.techniques.with(Technique::HashMove, uses_hash_move);
                assert_ne!(
                    best_move(&position, &search(&position, limits, settings)),
                    forfeit,
                    "{limits:?}"
                );
            }
        }
    }
}

#[test]
fn a_win_by_the_rules_is_taken_and_is_no_mate() {
    let position = after::<Xiangqi>(CHASE, &format!("{CHASES} b2a2 a5b5 a2b2"));
    let report = search(&position, Limits::depth(8), Settings::default());
    assert_eq!(best_move(&position, &report), "b5a5");
    assert_eq!(report.score().unwrap().prospect(), Prospect::Forfeit { winning: true, plies: 1 });
}

#[test]
fn perpetual_check_saves_a_game_of_chess_but_not_of_xiangqi() {
    let chess = Chess::from_fen("6k1/6p1/8/7Q/8/8/qr6/7K w").unwrap();
    assert_eq!(search(&chess, Limits::depth(10), Settings::default()).score(), Some(Score::DRAW));
    let xiangqi = Xiangqi::from_fen(PERPETUAL).unwrap();
    assert!(
        search(&xiangqi, Limits::depth(10), Settings::default()).score()
            < Some(Score::estimate(-500))
    );
}

#[test]
fn the_search_wins_by_stalemate_in_xiangqi() {
    let position = Xiangqi::from_fen("3k5/9/4P4/9/9/9/9/9/9/4K4 w").unwrap();
    let report = search(&position, Limits::depth(4), Settings::default());
    assert!(["e7e8", "e7d7"].contains(&best_move(&position, &report).as_str()));
    assert_eq!(report.score(), Some(Score::mate_in(1)));
}

#[test]
fn play_stays_sound_where_the_arbiter_lets_the_move_limit_pass() {
    for plies in [99, 100, 110] {
        let position =
            Xiangqi::from_fen(&format!("3k5/9/9/4r4/9/9/1n7/9/2R1A4/4K4 w - - {plies} 90"))
                .unwrap();
        let report = search(&position, Limits::depth(6), Settings::default());
        let next = after::<Xiangqi>(&position.fen(), &best_move(&position, &report));
        assert!(
            next.legal_moves().iter().all(|&reply| next.gain(reply) < 900),
            "the rook hangs at {plies}"
        );
    }
}
