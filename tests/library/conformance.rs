//! One suite on both games, and each against independent answers.

use std::collections::BTreeSet;

use liangyi_chess::Chess;
use liangyi_core::conformance::{check, wander};
use liangyi_core::{Coordinates, Game, Notation, perft};
use liangyi_xiangqi::Xiangqi;

/// Castling, en passant, promotions, and Chess960 with a rook beside the king or shielding it.
pub const CHESS: &[&str] = &[
    Chess::START_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "1rqbkrbn/1ppppp1p/1n6/p1N3p1/8/2P4P/PP1PPPP1/1RQBKRBN w FBfb - 0 9",
    "rr3kr1/8/8/8/8/8/8/qRK3RR w GBgb - 0 1",
];

/// Screens, pins, open kings and pawns on both banks.
pub const XIANGQI: &[&str] = &[
    Xiangqi::START_FEN,
    "2n3b2/5k3/2nRb1R2/6NC1/r5p2/9/7r1/3N5/2ppcCc2/2p1K4 w - - 0 1",
    "1c5N1/2R3C2/3k1a3/4C4/4p4/4n4/4r4/4r4/4n4/4K4 w - - 0 1",
    "4r4/4a4/3k1a3/9/9/9/9/4B4/4C4/3CK4 w - - 0 1",
];

#[test]
fn chess_conforms() {
    check::<Chess>(CHESS, 6);
}

#[test]
fn xiangqi_conforms() {
    check::<Xiangqi>(XIANGQI, 8);
}

#[test]
fn chess_moves_equal_those_of_cozy_chess() {
    let mut style = Coordinates::default();
    style.king_takes_rook = true;
    for (fen, seed) in CHESS.iter().zip(0..) {
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..100 {
            let (mut ours, mut theirs) =
                (Chess::from_fen(fen).unwrap(), fen.parse::<cozy_chess::Board>().unwrap());
            for _ in 0..100 {
                let mut expected = BTreeSet::new();
                theirs.generate_moves(|moves| {
                    expected.extend(moves.into_iter().map(|mv| mv.to_string()));
                    false
                });
                let found: BTreeSet<String> =
                    ours.legal_moves().iter().map(|&mv| ours.write_move(mv, style)).collect();
                assert_eq!(found, expected, "{theirs:#}");
                let Some(text) = random.choice(&found) else { break };
                ours.make(ours.parse_move(text, style).unwrap());
                theirs.play(text.parse().unwrap());
            }
        }
    }
}

#[test]
fn published_perft_counts() {
    for (fen, paths) in XIANGQI.iter().zip([3_290_240, 2_857_210, 2_410_723]) {
        assert_eq!(perft(&Xiangqi::from_fen(fen).unwrap(), 4), paths, "{fen}");
    }
    assert_eq!(perft(&Chess::from_fen(CHESS[1]).unwrap(), 4), 4_085_603);
    assert_eq!(perft(&Chess::from_fen(CHESS[4]).unwrap(), 4), 287_739);
}

#[test]
fn different_positions_have_different_keys() {
    fn check_keys<G: Notation>() {
        let mut by_key = std::collections::HashMap::new();
        wander(&G::start(), 200, 1, |position| {
            let identity = position.fen().split(' ').take(4).collect::<Vec<_>>().join(" ");
            assert_eq!(by_key.entry(position.key()).or_insert(identity.clone()), &identity);
        });
    }
    check_keys::<Chess>();
    check_keys::<Xiangqi>();
}
